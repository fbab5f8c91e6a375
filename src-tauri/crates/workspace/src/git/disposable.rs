//! The untracked folders that hold nobody's work, since an installer or a compiler makes them again.

use std::fs;
use std::path::Path;

use crate::platform;

/// All that is at the top of a Python environment which holds nothing else.
const ENVIRONMENT: [&str; 10] =
    [".gitignore", ".lock", "CACHEDIR.TAG", "bin", "etc", "include", "lib", "lib64", "pyvenv.cfg", "share"];
/// Tools write these at the top of `node_modules` whenever they run.
const TOOL_CACHES: [&str; 4] = [".cache", ".tmp", ".vite", ".vite-temp"];
const BYTECODE: &str = "__pycache__";

/// When the worktree's setup began and ended, in milliseconds since the Unix epoch. None if it has never run.
#[derive(Debug, Clone, Copy)]
pub struct Installed(pub Option<[u64; 2]>);

pub(super) fn holds_dependencies(path: &Path) -> bool {
    !path.is_symlink() && (path.ends_with("node_modules") || path.join("pyvenv.cfg").is_file())
}

impl Installed {
    pub(super) fn is_disposable(self, path: &Path) -> bool {
        let is_tagged = || {
            fs::read(path.join("CACHEDIR.TAG"))
                .is_ok_and(|tag| tag.starts_with(b"Signature: 8a477f597d28d172789f06886806bc55"))
        };
        let is_bare = |mut entries: fs::ReadDir| {
            entries.all(|entry| entry.is_ok_and(|entry| ENVIRONMENT.iter().any(|name| entry.file_name() == *name)))
        };
        match path {
            _ if path.is_symlink() || !path.is_dir() || path.join(".git").exists() => false,
            _ if path.join("pyvenv.cfg").is_file() => path.read_dir().is_ok_and(is_bare) && self.wrote_all_of(path),
            _ if path.ends_with("node_modules") => self.wrote_all_of(path),
            _ => path.ends_with(BYTECODE) || (path.join("CACHEDIR.TAG").is_file() && is_tagged()),
        }
    }

    /// People patch their dependencies in place. A file's time of change, which no program can set, tells such a file.
    fn wrote_all_of(self, top: &Path) -> bool {
        let Some([began, ended]) = self.0.filter(|_| platform::STAMPS_ARE_SURE) else { return false };
        let mut pending = vec![top.to_owned()];
        while let Some(folder) = pending.pop() {
            let Ok(entries) = folder.read_dir() else { return false };
            for entry in entries {
                let Ok((found, path)) = entry.and_then(|it| Ok((it.metadata()?, it.path()))) else { return false };
                let [.., seconds, nanoseconds] = platform::stamp(&found);
                let changed = (seconds * 1000 + nanoseconds / 1_000_000) as u64;
                let is_cache =
                    path.ends_with(BYTECODE) || (folder == top && TOOL_CACHES.iter().any(|name| path.ends_with(name)));
                match found.is_dir() {
                    true => pending.extend((!is_cache).then_some(path)),
                    false if (began..=ended).contains(&changed) => {}
                    false => return false,
                }
            }
        }
        true
    }
}

//! What is hidden or read-only whatever the rules say, for commands and file tools alike.

use std::path::{Path, PathBuf};

use treadle_api::RuleKind;
use treadle_config::PROJECT_FILES;

use super::{Access, real_paths};

/// In the home folder.
const CREDENTIALS: &[&str] = &[
    ".Xauthority",
    ".aws",
    ".azure",
    ".bash_history",
    ".cache/huggingface/token",
    ".cargo/credentials",
    ".cargo/credentials.toml",
    ".claude",
    ".claude.json",
    ".codex",
    ".config/BraveSoftware",
    ".config/chromium",
    ".config/gcloud",
    ".config/gh",
    ".config/git/credentials",
    ".config/github-copilot",
    ".config/glab-cli",
    ".config/google-chrome",
    ".config/op",
    ".config/rclone",
    ".config/treadle",
    ".docker",
    ".gem/credentials",
    ".gemini",
    ".git-credentials",
    ".gnupg",
    ".kube",
    ".local/share/fish",
    ".local/share/keyrings",
    ".local/share/kwalletd",
    ".local/share/treadle",
    ".mozilla",
    ".my.cnf",
    ".netrc",
    ".password-store",
    ".pgpass",
    ".pki",
    ".pypirc",
    ".ssh",
    ".terraform.d/credentials.tfrc.json",
    ".vault-token",
    ".zsh_history",
    "Library/Keychains",
];
/// People export keys in these.
const SHELL_FILES: [&str; 7] =
    [".bash_profile", ".bashrc", ".config/fish", ".profile", ".zprofile", ".zshenv", ".zshrc"];
/// Builds need these, so each is hidden only if it has this word, in any case.
const MAYBE_CREDENTIALS: [(&str, &str); 4] = [
    (".npmrc", "_auth"),
    (".yarnrc.yml", "npmauth"),
    (".m2/settings.xml", "<password"),
    (".gradle/gradle.properties", "password"),
];
const SYSTEM: [&str; 5] = ["/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/ssl/private", "/proc"];
/// At the top of the workspace, they hold what Git and agents obey.
const RESERVED: [&str; 3] = [".git", ".treadle", ".claude"];

/// No path in it leads through a link.
pub struct Guarded {
    pub hidden: Vec<PathBuf>,
    /// Inside hidden folders.
    pub readable: Vec<PathBuf>,
    /// Read-only folders that may not exist yet.
    pub reserved: Vec<PathBuf>,
    pub read_only: Vec<PathBuf>,
}

impl Access {
    pub fn guarded(&self) -> &Guarded {
        self.guarded.get_or_init(|| {
            let (folders, root) = (&self.engine.folders, &self.places.workspace);
            let mut readable =
                real_paths(self.resolved.of(RuleKind::Readable).map(|listed| &listed.rule), &self.places);
            let mut hidden = self.credentials();
            hidden.retain(|path| !readable.contains(path));
            if let Some(apart) = &self.apart {
                hidden.extend(apart.checkout.clone());
                readable.extend(
                    [apart.git_folder.clone()]
                        .into_iter()
                        .chain(Some(apart.worktree.top.clone()).filter(|top| top != root)),
                );
            }
            readable.extend(self.skill_folders().into_iter().filter(|folder| !folder.starts_with(root)));
            let runtime = self.engine.environment.raw("XDG_RUNTIME_DIR").map(Path::new);
            let own = [Some(folders.data.as_path()), folders.settings_file.parent(), runtime];
            hidden.extend(own.into_iter().flatten().chain(SYSTEM.map(Path::new)).filter_map(real));
            let given = self.engine.given.file.iter().chain([&folders.managed_file, &folders.settings_file]).cloned();
            let settings = PROJECT_FILES.iter().map(|name| root.join(name)).chain(given).filter_map(|file| real(&file));
            let reserved =
                RESERVED.iter().map(|name| root.join(name)).map(|path| real(&path).unwrap_or(path)).collect();
            Guarded {
                hidden,
                readable,
                reserved,
                read_only: settings.chain(git_folder(root)).chain(self.guards()).collect(),
            }
        })
    }

    /// The scripts of hooks that judge calls. A change would withdraw their trust, and so let every call pass.
    fn guards(&self) -> Vec<PathBuf> {
        let judges = self.extensions.active_hooks().iter().filter(|hook| hook.value.is_guard());
        let scripts = judges.flat_map(|hook| &hook.claim).flat_map(|claim| &claim.scripts);
        scripts.filter_map(|script| real(&self.places.workspace.join(script))).collect()
    }

    /// Where the user's skills and plugins are, whose other files an agent must be able to read.
    fn skill_folders(&self) -> Vec<PathBuf> {
        let own = self.engine.folders.users_skills().into_iter().chain([self.engine.folders.plugins()]);
        own.chain(self.engine.given.plugins.clone()).filter_map(|folder| real(&folder)).collect()
    }

    pub(super) fn is_of_a_skill(&self, path: &Path) -> bool {
        self.skill_folders().iter().any(|folder| path.starts_with(folder))
    }

    fn credentials(&self) -> Vec<PathBuf> {
        let Some(home) = &self.places.home else { return Vec::new() };
        let has_secret = |(name, word): &(&str, &str)| {
            std::fs::read_to_string(home.join(name)).is_ok_and(|text| text.to_lowercase().contains(word))
        };
        let certain =
            CREDENTIALS.iter().copied().chain(MAYBE_CREDENTIALS.into_iter().filter(has_secret).map(|(name, _)| name));
        // One that is linked into a repository of dotfiles is the user's work there.
        let is_work = |path: &PathBuf| self.places.hold(path) && !self.places.hold(home);
        let shell_files = SHELL_FILES.iter().filter_map(|name| real(&home.join(name))).filter(|path| !is_work(path));
        certain.filter_map(|name| real(&home.join(name))).chain(shell_files).collect()
    }

    /// A folder that the thread works in can be used even inside a hidden one.
    pub fn is_hidden(&self, path: &Path) -> bool {
        let Guarded { hidden, readable, .. } = self.guarded();
        hidden.iter().filter(|hidden| path.starts_with(hidden)).any(|hidden| {
            let temp = self.temp();
            let mut open = self.places.roots().chain(readable).chain([&temp]);
            !open.any(|open| path.starts_with(open) && open.starts_with(hidden) && open != hidden)
        })
    }

    pub(super) fn is_read_only(&self, path: &Path) -> bool {
        let Guarded { reserved, read_only, .. } = self.guarded();
        let top = path.strip_prefix(&self.places.workspace).ok().and_then(|name| name.iter().next());
        top.is_some_and(|top| RESERVED.iter().chain(&PROJECT_FILES).any(|name| top.eq_ignore_ascii_case(name)))
            || reserved.iter().chain(read_only).any(|guarded| path.starts_with(guarded))
    }
}

/// None if it does not exist, which one system call shows.
fn real(path: &Path) -> Option<PathBuf> {
    path.symlink_metadata().and_then(|_| path.canonicalize()).ok()
}

/// Where a `.git` file leads.
fn git_folder(root: &Path) -> Option<PathBuf> {
    let marker = Some(root.join(".git")).filter(|marker| marker.is_file())?;
    real(&root.join(std::fs::read_to_string(marker).ok()?.strip_prefix("gitdir:")?.trim()))
}

//! Keeps file access inside one folder.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::platform;

/// As many links as Linux follows in one path.
const MAX_LINKS: u32 = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Workspace {
    root: PathBuf,
    /// Those that count as part of it.
    folders: Vec<PathBuf>,
}

/// A path with every link followed. It need not exist.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InsidePath {
    absolute: PathBuf,
    /// Absolute if it is not under the root.
    relative: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum PathError {
    #[error("{} is outside the workspace. File tools change files only inside it, and in folders that the user has added.", .0.display())]
    Outside(PathBuf),
    #[error("{} leads through too many symbolic links.", .0.display())]
    Loop(PathBuf),
    #[error("{} is inside Git's own folder, which file tools never change.", .0.display())]
    GitFolder(PathBuf),
    #[error("{} is in the project's checkout, and this thread works in a worktree. Use {}.", .0.display(), .1.display())]
    InCheckout(PathBuf, PathBuf),
    #[error("The path is empty or holds a NUL character.")]
    Invalid,
}

impl Workspace {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let root = fs::canonicalize(folder)?;
        if root.is_dir() { Ok(Self { root, folders: Vec::new() }) } else { Err(io::ErrorKind::NotADirectory.into()) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// With folders that count as part of it. None leads through a link.
    pub fn with_folders(self, folders: Vec<PathBuf>) -> Self {
        Self { folders, ..self }
    }

    /// Resolves a path that is absolute or relative to the workspace.
    pub fn resolve(&self, path: &str) -> Result<InsidePath, PathError> {
        let found = self.resolve_anywhere(path)?;
        let is_inside = self.folders.iter().chain([&self.root]).any(|folder| found.absolute.starts_with(folder));
        if is_inside { Ok(found) } else { Err(PathError::Outside(path.into())) }
    }

    /// As `resolve`, for a caller that judges for itself whether a path outside may be read.
    pub fn resolve_anywhere(&self, path: &str) -> Result<InsidePath, PathError> {
        if path.is_empty() || path.contains('\0') {
            return Err(PathError::Invalid);
        }
        // A tilde names the home folder to whoever wrote it, not a new folder called "~".
        if path == "~" || path.starts_with("~/") {
            return Err(PathError::Outside(path.into()));
        }
        let mut absolute = self.root.clone();
        follow(&mut absolute, Path::new(path), &mut 0).ok_or_else(|| PathError::Loop(path.into()))?;
        let absolute = platform::respell(absolute);
        Ok(InsidePath { relative: absolute.strip_prefix(&self.root).unwrap_or(&absolute).into(), absolute })
    }

    /// Resolves a path that is to be changed. Git's folder is refused, as a hook or a setting there runs code.
    pub fn resolve_for_writing(&self, path: &str) -> Result<InsidePath, PathError> {
        self.resolve(path)?.outside_git(path)
    }

    /// Resolves a name that is to be removed or moved. If it is a link, that is the link itself.
    pub fn resolve_entry(&self, path: &str) -> Result<InsidePath, PathError> {
        let given = Path::new(path);
        let (Some(folder), Some(name)) = (given.parent().and_then(Path::to_str), given.file_name()) else {
            return self.resolve_for_writing(path);
        };
        if name == "~" || path.contains('\0') {
            return self.resolve_for_writing(path);
        }
        let folder = self.resolve(if folder.is_empty() { "." } else { folder })?;
        InsidePath { absolute: folder.absolute.join(name), relative: folder.relative.join(name) }.outside_git(path)
    }
}

impl Workspace {
    /// A name from a listing, with no link followed. Changing it fails if a folder above it is a link.
    pub fn listed(&self, name: &Path) -> InsidePath {
        InsidePath { absolute: self.root.join(name), relative: name.into() }
    }
}

impl InsidePath {
    pub fn absolute(&self) -> &Path {
        &self.absolute
    }

    /// The name relative to the workspace.
    pub fn name(&self) -> String {
        if self.relative.as_os_str().is_empty() { ".".into() } else { self.relative.to_string_lossy().into() }
    }

    /// If it is in `folder`, it is named as if that were `alias`.
    pub fn named_under(self, folder: &Path, alias: &Path) -> Self {
        let relative =
            self.absolute.strip_prefix(folder).map_or(self.relative, |rest| alias.iter().chain(rest).collect());
        Self { relative, absolute: self.absolute }
    }

    /// The name of something at or under it.
    pub(crate) fn name_of(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.absolute)
            .map_or_else(|_| path.into(), |rest| self.relative.iter().chain(rest).collect())
    }

    /// Whether no folder above it has become a link since it was resolved.
    pub(crate) fn is_in_place(&self) -> bool {
        !self.absolute.ancestors().skip(1).any(Path::is_symlink)
    }

    fn outside_git(self, given: &str) -> Result<Self, PathError> {
        let is_inside = self.relative.iter().any(|name| name.eq_ignore_ascii_case(".git"));
        if is_inside { Err(PathError::GitFolder(given.into())) } else { Ok(self) }
    }
}

/// Walks `path` from `at` as the kernel would, but goes on past names that do not exist yet.
fn follow(at: &mut PathBuf, path: &Path, links: &mut u32) -> Option<()> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(at.pop()),
            Component::RootDir | Component::Prefix(_) => at.push(component),
            Component::Normal(name) => match fs::read_link(at.join(name)) {
                Ok(_) if *links >= MAX_LINKS => return None,
                Ok(target) => {
                    *links += 1;
                    follow(at, &target, links)?;
                }
                Err(_) => at.push(name),
            },
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    fn workspace() -> (tempfile::TempDir, Workspace) {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("shop/src")).unwrap();
        let workspace = Workspace::open(&folder.path().join("shop")).unwrap();
        (folder, workspace)
    }

    #[test]
    fn absolute_relative_and_linked_names_of_one_file_agree() {
        let (_folder, workspace) = workspace();
        symlink("src", workspace.root().join("code")).unwrap();
        let absolute = workspace.root().join("src/new/a.rs");
        for path in [absolute.to_str().unwrap(), "./src/new/a.rs", "code/new/../new/a.rs", "../shop/src/new/a.rs"] {
            assert_eq!(workspace.resolve(path).unwrap().name(), "src/new/a.rs");
        }
    }

    #[test]
    fn no_spelling_leads_outside() {
        let (folder, workspace) = workspace();
        symlink(folder.path(), workspace.root().join("up")).unwrap();
        symlink("../not-yet", workspace.root().join("dangling")).unwrap();
        for path in ["..", "../shop2/a", "/etc/hostname", "up/a", "dangling", "new/../up/a", "new/../../a", "~/a"] {
            assert!(matches!(workspace.resolve(path), Err(PathError::Outside(_))), "{path}");
        }
    }

    #[test]
    fn a_loop_of_links_ends() {
        let (_folder, workspace) = workspace();
        symlink("a", workspace.root().join("a")).unwrap();
        assert!(matches!(workspace.resolve("a"), Err(PathError::Loop(_))));
    }

    #[test]
    fn git_folders_can_be_read_but_not_changed() {
        let (_folder, workspace) = workspace();
        symlink(".git/hooks", workspace.root().join("hooks")).unwrap();
        for path in [".git/config", "vendor/x/.GIT/config", "hooks/pre-commit"] {
            assert!(workspace.resolve(path).is_ok() && workspace.resolve_entry(path).is_err());
            assert!(matches!(workspace.resolve_for_writing(path), Err(PathError::GitFolder(_))), "{path}");
        }
        assert!(workspace.resolve_for_writing(".github/ci.yml").is_ok());
    }
}

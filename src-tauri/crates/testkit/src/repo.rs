use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const GIT_CONFIG: &str = "\
[user]\n\tname = Test\n\temail = test@example.com
[init]\n\tdefaultBranch = main
[maintenance]\n\tauto = false
";

/// A throwaway home folder with a project in it. The project's name has a space, to catch bad quoting.
pub struct Repo {
    home: PathBuf,
    root: PathBuf,
    _folder: TempDir,
}

impl Repo {
    /// A Git repository on `main`, with no commit yet.
    pub fn new() -> Self {
        let repo = Self::plain();
        repo.git(&["init", "--quiet"]);
        repo
    }

    /// A folder without Git.
    pub fn plain() -> Self {
        let folder = TempDir::with_prefix("treadle-").expect("a temporary folder");
        let home = folder.path().canonicalize().expect("a real path").join("home");
        let root = home.join("my project");
        fs::create_dir_all(&root).expect("the project folder");
        fs::write(home.join(".gitconfig"), GIT_CONFIG).expect("the Git config");
        Self { home, root, _folder: folder }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    /// Writes a file, and makes the folders above it.
    #[track_caller]
    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().expect("a parent folder")).expect("the folders above the file");
        fs::write(&path, content).unwrap_or_else(|error| panic!("writing {}: {error}", path.display()));
        self
    }

    #[track_caller]
    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        let path = self.path(relative);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("reading {}: {error}", path.display()))
    }

    /// Commits everything, even if that is nothing.
    #[track_caller]
    pub fn commit(&self, message: &str) -> &Self {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message", message]);
        self
    }

    /// Runs Git in the project and returns its output without the last line break.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let output = self.command("git").args(arguments).output().expect("git on the PATH");
        assert!(output.status.success(), "git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned()
    }

    /// A command that runs in the project, with this home and nothing of the machine's environment but `PATH`.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.root).env_clear().env("HOME", &self.home).env("GIT_CONFIG_NOSYSTEM", "1");
        // Without the ceiling, a plain folder would belong to any repository above the temporary folder.
        command.env("GIT_CEILING_DIRECTORIES", &self.home);
        command.envs(["PATH", "SYSTEMROOT"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command
    }
}

impl Default for Repo {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_is_made_on_main_with_the_throwaway_identity() {
        let repo = Repo::new();
        repo.write("src/a.txt", "one").commit("First");
        assert_eq!(repo.git(&["log", "--format=%an %s", "main"]), "Test First");
        assert_eq!(repo.git(&["show", "HEAD:src/a.txt"]), repo.read("src/a.txt"));
    }

    #[test]
    fn a_plain_folder_is_in_no_repository() {
        assert!(!Repo::plain().command("git").arg("status").output().unwrap().status.success());
    }
}

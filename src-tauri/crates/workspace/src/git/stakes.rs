//! What a destructive command would take away.

use super::{GitError, NO_DESCENT, Repository};

/// No name in it starts with a hyphen.
#[derive(Debug, Clone, PartialEq)]
pub enum Stake {
    /// Uncommitted changes under these paths, or anywhere.
    Changes(Vec<String>),
    /// What `git clean` removes with these of its letters `d`, `x` and `X`.
    Untracked {
        letters: String,
        paths: Vec<String>,
    },
    /// The untracked files that a checkout of this revision would replace.
    InTheWay(String),
    /// The commits that only this branch has.
    Branch(String),
    /// The commits that only the current branch has, and that this revision has not.
    Beyond(String),
    Stashes,
}

impl Repository {
    /// A line for each file, commit or stash.
    pub async fn at_stake(&self, stake: &Stake) -> Result<Vec<String>, GitError> {
        let log = ["log", "--no-show-signature", "--format=%h %s"];
        let (exclusion, options);
        let (mut arguments, paths): (Vec<&str>, &[String]) = match stake {
            Stake::Changes(paths) => (vec!["diff", "--name-only", "--no-ext-diff", NO_DESCENT, "HEAD"], paths),
            Stake::Untracked { letters, paths } => {
                options = format!("-n{letters}");
                (vec!["clean", &options], paths)
            }
            Stake::InTheWay(revision) => {
                let missing = ["diff", "--cached", "--name-only", "--relative", "--no-renames", "--diff-filter=D"];
                ([&missing[..], &[revision]].concat(), &[])
            }
            Stake::Branch(name) => {
                exclusion = format!("--exclude={name}");
                ([&log[..], &[name, "--not", &exclusion, "--branches", "--remotes"]].concat(), &[])
            }
            Stake::Beyond(revision) => {
                let branch = self.query(["rev-parse", "--abbrev-ref", "HEAD"]).await?;
                exclusion = format!("--exclude={}", String::from_utf8_lossy(&branch).trim());
                ([&log[..], &["HEAD", "--not", revision, &exclusion, "--branches", "--remotes"]].concat(), &[])
            }
            Stake::Stashes => (vec!["stash", "list", "--no-show-signature"], &[]),
        };
        arguments
            .extend(["--"].into_iter().filter(|_| *stake != Stake::Stashes).chain(paths.iter().map(String::as_str)));
        let output = self.query(["-c", "core.quotePath=false"].into_iter().chain(arguments)).await?;
        Ok(String::from_utf8_lossy(&output)
            .lines()
            .filter(|name| !matches!(stake, Stake::InTheWay(_)) || self.workspace.root().join(name).exists())
            .map(|line| line.trim_start_matches("Would remove ").into())
            .collect())
    }
}

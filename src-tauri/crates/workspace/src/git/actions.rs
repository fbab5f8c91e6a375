//! What the user can do to the repository: first what it would come to, then doing exactly that.

use tokio_util::sync::CancellationToken;
use treadle_api::{CommitId, GitAction, GitOperation};
use treadle_exec::End;

use super::{BranchRecord, Change, CommitRecord, GitError, Repository, State};
use crate::ContentHash;

const LISTED: u32 = 100;
/// Git would otherwise replace an ignored file without a word, and no checkpoint has those.
const CAREFULLY: &str = "--no-overwrite-ignore";

#[derive(Default)]
pub struct Plan {
    /// Each is the arguments of one `git`.
    pub commands: Vec<Vec<String>>,
    pub commits: Vec<CommitRecord>,
    pub lost: Vec<CommitRecord>,
    pub files: Vec<Change>,
    head: Option<String>,
}

/// How a bisect stands after a verdict.
pub enum Bisection {
    Going,
    Found(CommitRecord),
    /// Only commits that could not be tested are left.
    Stuck,
}

impl Plan {
    fn of(arguments: &[&str]) -> Self {
        Self::default().then(arguments)
    }

    fn then(mut self, arguments: &[&str]) -> Self {
        self.commands.push(arguments.iter().filter(|word| !word.is_empty()).map(|&word| word.into()).collect());
        self
    }

    /// It changes whenever the action would do something else.
    pub fn fingerprint(&self) -> ContentHash {
        let files: Vec<_> = self.files.iter().map(|file| (&file.path, file.version)).collect();
        ContentHash::of(format!("{:?}", (&self.commands, &self.commits, &self.lost, files, &self.head)).as_bytes())
    }
}

fn refusal<T>(why: impl Into<String>) -> Result<T, GitError> {
    Err(GitError::Refused(why.into()))
}

fn branch<'a>(state: &'a State, name: &str) -> Result<&'a BranchRecord, GitError> {
    state
        .branches
        .iter()
        .find(|branch| branch.name == name && !name.starts_with('-'))
        .map_or_else(|| refusal(format!("There is no branch {name}.")), Ok)
}

/// Its name for Git, and the stash itself.
fn stash(state: &State, id: &CommitId) -> Result<(String, CommitRecord), GitError> {
    let found = state.stashes.iter().enumerate().find(|(_, stash)| stash.id == id.as_str());
    found.map_or_else(
        || refusal("That stash is not there any more."),
        |(nth, stash)| Ok((format!("stash@{{{nth}}}"), stash.clone())),
    )
}

impl Repository {
    pub async fn plan(&self, action: &GitAction) -> Result<Plan, GitError> {
        self.refuse_embedded_repositories().await?;
        let state = self.state().await?;
        let plan = match action {
            GitAction::Fetch if state.remotes.is_empty() => refusal("This repository has no remote.")?,
            GitAction::Fetch => Plan::of(&["fetch", "--all"]),
            GitAction::Continue | GitAction::Skip | GitAction::Abort => self.plan_going_on(action, &state).await?,
            _ if state.operation.is_some() => {
                refusal("Another operation has stopped halfway. Continue or abort that first.")?
            }
            GitAction::CreateBranch { name } => {
                match self.query(["check-ref-format", &format!("refs/heads/{name}")]).await {
                    _ if branch(&state, name).is_ok() => refusal(format!("There is a branch {name} already."))?,
                    Ok(_) if !name.starts_with('-') && name != "HEAD" && name.chars().count() <= 200 => {
                        Plan::of(&["switch", "--no-track", "--create", name])
                    }
                    _ => refusal(
                        "That cannot be a branch's name. It has up to 200 characters, with no spaces and none of ~ ^ : ? * [ \\.",
                    )?,
                }
            }
            GitAction::SwitchBranch { name } => self.plan_switch(branch(&state, name)?, &state).await?,
            GitAction::DeleteBranch { name } => match branch(&state, name)? {
                found if found.is_remote || state.branch.as_ref() == Some(name) => {
                    refusal("Only a local branch that is not checked out can be deleted.")?
                }
                found => {
                    let alone = [
                        &found.reference(),
                        "--not",
                        &format!("--exclude={name}"),
                        "--branches",
                        "--remotes",
                        "--tags",
                    ];
                    Plan { lost: self.log(&alone, 0, LISTED).await?, ..Plan::of(&["branch", "-D", name]) }
                }
            },
            GitAction::Stash { message } => match (self.existing("HEAD").await?, self.changes().await?.files) {
                (_, files) if files.is_empty() => refusal("There is nothing to stash.")?,
                _ if message.chars().count() > 1000 || message.contains(char::is_control) => {
                    refusal("A stash's message is one line of up to 1,000 characters.")?
                }
                (_, files) => {
                    let message =
                        if message.trim().is_empty() { String::new() } else { format!("--message={message}") };
                    let only_here = if self.prefix.as_os_str().is_empty() { "" } else { "." };
                    Plan { files, ..Plan::of(&["stash", "push", "--include-untracked", &message, only_here]) }
                }
            },
            GitAction::ApplyStash { stash: id, pop } => {
                self.refuse_replacing_ignored(&["-1", &stash(&state, id)?.1.id]).await?;
                let verb = if *pop { "pop" } else { "apply" };
                Plan {
                    files: self.commit_changes(id.as_str()).await?.files,
                    ..Plan::of(&["stash", verb, &stash(&state, id)?.0])
                }
            }
            GitAction::DropStash { stash: id } => stash(&state, id)
                .map(|(name, stash)| Plan { lost: vec![stash], ..Plan::of(&["stash", "drop", &name]) })?,
            GitAction::Pull => self.plan_pull(&state).await?,
            GitAction::Push { force } => self.plan_push(*force, &state).await?,
            GitAction::Rebase { onto } => {
                let onto = branch(&state, onto)?;
                let (reference, head) = (onto.reference(), self.existing("HEAD").await?);
                self.refuse_replacing_ignored(&[&format!("{head}...{reference}")]).await?;
                let commits = self.log(&[&head, "--not", &reference], 0, LISTED).await?;
                Plan { commits, files: self.brought_by(&reference).await?, ..Plan::of(&["rebase", &reference]) }
            }
            GitAction::CherryPick { commit } => {
                let id = self.existing(commit.as_str()).await?;
                self.refuse_replacing_ignored(&["-1", &id]).await?;
                Plan {
                    commits: self.log(&[&id], 0, 1).await?,
                    files: self.commit_changes(&id).await?.files,
                    ..Plan::of(&["cherry-pick", &id])
                }
            }
            GitAction::Bisect { good, .. } => self.plan_bisect(&self.existing(good.as_str()).await?).await?,
        };
        Ok(Plan { head: state.head.map(|head| head.id), ..plan })
    }

    async fn plan_going_on(&self, action: &GitAction, state: &State) -> Result<Plan, GitError> {
        let (verb, stopped_at) = match (state.operation, action) {
            (None, _) => refusal("Nothing has stopped halfway.")?,
            (Some(GitOperation::Bisect), GitAction::Abort) => return Ok(Plan::of(&["bisect", "reset"])),
            (Some(GitOperation::Bisect), _) => refusal("A bisect can only be aborted.")?,
            (Some(GitOperation::Merge), GitAction::Skip) => refusal("A merge has nothing to skip.")?,
            (Some(GitOperation::Merge), _) => ("merge", "MERGE_HEAD"),
            (Some(GitOperation::Rebase), _) => ("rebase", "REBASE_HEAD"),
            (Some(GitOperation::CherryPick), _) => ("cherry-pick", "CHERRY_PICK_HEAD"),
            (Some(GitOperation::Revert), _) => ("revert", "REVERT_HEAD"),
        };
        let (commit, files) = (
            self.log(&[stopped_at], 0, 1).await?,
            self.changes().await?.files.into_iter().filter(|file| !file.is_untracked).collect(),
        );
        match action {
            GitAction::Continue if !state.conflicts.is_empty() => refusal("Some files still have conflicts."),
            GitAction::Continue => Ok(Plan { commits: commit, ..Plan::of(&[verb, "--continue"]) }),
            GitAction::Skip => Ok(Plan { lost: commit, files, ..Plan::of(&[verb, "--skip"]) }),
            _ => Ok(Plan { files, ..Plan::of(&[verb, "--abort"]) }),
        }
    }

    async fn plan_switch(&self, wanted: &BranchRecord, state: &State) -> Result<Plan, GitError> {
        let tracking = state.branches.iter().find(|local| {
            local
                .upstream
                .as_ref()
                .is_some_and(|(name, _)| *name == wanted.name && name.ends_with(&format!("/{}", local.name)))
        });
        let target = tracking.filter(|_| wanted.is_remote).unwrap_or(wanted);
        let from = self.commit_named("HEAD").await?.unwrap_or(self.empty_tree().await?);
        Ok(Plan {
            lost: self.log(&["HEAD", "--not", "--branches", "--remotes", "--tags"], 0, LISTED).await?,
            files: self.between(&from, &target.reference()).await?,
            ..Plan::of(&["switch", CAREFULLY, if target.is_remote { "--track" } else { "--no-guess" }, &target.name])
        })
    }

    async fn plan_pull(&self, state: &State) -> Result<Plan, GitError> {
        let Some((_, remote)) =
            state.upstream.as_ref().and(state.current().and_then(|branch| branch.upstream.as_ref()))
        else {
            return refusal("This branch has no upstream to pull from.");
        };
        Ok(Plan {
            commits: self.log(&["HEAD..@{upstream}"], 0, LISTED).await?,
            files: self.brought_by("@{upstream}").await?,
            ..Plan::of(&["fetch", "--", remote]).then(&["merge", "--ff-only", CAREFULLY, "@{upstream}"])
        })
    }

    /// A branch goes to the one of its own name, even if it was started from another.
    async fn plan_push(&self, is_forced: bool, state: &State) -> Result<Plan, GitError> {
        self.existing("HEAD").await?;
        let Some(branch) = state.current() else { return refusal("No branch is checked out.") };
        let Some(remote) = state.push_remote() else { return refusal("This repository has no remote.") };
        let (reference, there) = (branch.reference(), format!("{remote}/{}", branch.name));
        let known = self.commit_named(&format!("refs/remotes/{there}")).await?.unwrap_or_default();
        let lost = if known.is_empty() { Vec::new() } else { self.log(&[&known, "--not", "HEAD"], 0, LISTED).await? };
        if !lost.is_empty() && !is_forced {
            return refusal(format!("{there} has commits that this branch lacks. Pull or rebase first."));
        }
        let lease = if is_forced { format!("--force-with-lease={reference}:{known}") } else { String::new() };
        let tracks =
            if branch.upstream.as_ref().is_some_and(|(name, _)| *name == there) { "" } else { "--set-upstream" };
        let commits = self.log(&["HEAD", "--not", &format!("--remotes={remote}")], 0, LISTED).await?;
        Ok(Plan {
            commits,
            lost,
            ..Plan::of(&["push", tracks, &lease, "--", remote, &format!("{reference}:{reference}")])
        })
    }

    async fn plan_bisect(&self, good: &str) -> Result<Plan, GitError> {
        let commits = self.log(&["HEAD", "--not", good], 0, LISTED).await?;
        if commits.is_empty() || self.answer(["merge-base", "--is-ancestor", good, "HEAD"]).await?.is_none() {
            return refusal("The good commit must be an earlier one of this branch.");
        }
        if self.changes().await?.files.iter().any(|file| !file.is_untracked) {
            return refusal("A bisect checks out other commits. Commit or stash your changes first.");
        }
        self.refuse_replacing_ignored(&["HEAD", "--not", good]).await?;
        // The check is tried on what is checked out first, so that commit is not taken for bad unseen.
        Ok(Plan {
            commits,
            ..Plan::of(&["-C", &self.top(), "bisect", "start"]).then(&["-C", &self.top(), "bisect", "good", good])
        })
    }

    /// The way from the workspace to the top, where a bisect must run.
    fn top(&self) -> String {
        format!("./{}", "../".repeat(self.prefix.iter().count()))
    }

    /// What a revision has changed since it parted from what is checked out.
    async fn brought_by(&self, revision: &str) -> Result<Vec<Change>, GitError> {
        let fork = self.answer(["merge-base", "HEAD", revision]).await?.unwrap_or(self.empty_tree().await?);
        self.between(&fork, revision).await
    }

    /// Says whether all of them worked, and adds what they printed.
    pub async fn perform(
        &self,
        commands: &[Vec<String>],
        printed: &mut String,
        cancel: &CancellationToken,
    ) -> Result<bool, GitError> {
        for arguments in commands {
            let (end, output) = self
                .run_as_user(["git".into()].into_iter().chain(arguments.iter().map(Into::into)).collect(), cancel)
                .await?;
            printed.extend([if printed.is_empty() || output.is_empty() { "" } else { "\n" }, &output]);
            if end != End::Exited(0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `verdict` is `good`, `bad` or `skip`.
    pub async fn judge_commit(&self, verdict: &str) -> Result<Bisection, GitError> {
        // Where it gives up, it says so on standard output alone.
        match self.answer(["-C", &self.top(), "bisect", verdict]).await? {
            None => Ok(Bisection::Stuck),
            Some(said) if !said.lines().next().is_some_and(|line| line.contains(" is the first ")) => {
                Ok(Bisection::Going)
            }
            Some(_) => Ok(self.log(&["refs/bisect/bad"], 0, 1).await?.pop().map_or(Bisection::Stuck, Bisection::Found)),
        }
    }

    pub async fn end_bisect(&self) -> Result<(), GitError> {
        self.query(["-C", &self.top(), "bisect", "reset"]).await.map(drop)
    }
}

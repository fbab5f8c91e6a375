//! Managed worktrees: making them, putting them away, and knowing how each would merge.

mod apply;
mod archive;
mod common;
mod create;
mod outlook;
mod survey;
mod update;

use std::path::PathBuf;

use tokio_util::sync::CancellationToken;
use treadle_api::{ErrorCode, ThreadId, Version};
use treadle_store::{FileLock, List, ProjectRecord, ThreadRecord, WorktreeRecord};
use treadle_workspace::ContentHash;
use treadle_workspace::git::{Repository, Work};

pub use self::archive::kept_folder;
pub use self::survey::Surveys;
use crate::engine::open_workspace;
use crate::review::changed;
use crate::{Engine, Error, Result};

/// A thread's worktree, ready for Git.
pub struct Opened {
    pub thread: ThreadRecord,
    pub worktree: WorktreeRecord,
    /// Seen from the worktree's top.
    pub repository: Repository,
}

impl Opened {
    /// All of its work, and the commit that its target is at. It fails unless the work is still that of `version`.
    pub async fn work(&self, version: Option<&Version>) -> Result<(Work, String)> {
        let target = self.repository.branch_tip(&self.worktree.body.target).await;
        let target = target
            .map_err(|error| Error::from(error).hint("If it has been renamed, make a branch of its old name."))?;
        let work = self.repository.whole_work(&target).await?;
        if version.is_some_and(|version| *version != version_of(&work)) { Err(changed()) } else { Ok((work, target)) }
    }
}

pub fn version_of(work: &Work) -> Version {
    Version::from_hash(ContentHash::of(format!("{} {}", work.head, work.tree).as_bytes()).0)
}

impl Engine {
    /// The project's repository from its top, and the project's place in it.
    pub(crate) async fn repository_of(&self, project: &ProjectRecord) -> Result<(Repository, PathBuf)> {
        let found = Repository::find(&self.processes, &open_workspace(&project.path)?).await?;
        let missing = || Error::new(ErrorCode::NoRepository, "A worktree needs the project to be in a Git repository.");
        Ok(found.ok_or_else(missing)?.at_top()?)
    }

    /// The right to change the repository's list of worktrees, or the settings that they share.
    pub(crate) async fn git_turn(&self, repository: &Repository) -> Result<FileLock> {
        let folder = repository.common_folder();
        let name = ContentHash::of(folder.canonicalize().unwrap_or(folder).as_os_str().as_encoded_bytes());
        Ok(self.store.lock(&format!("git-{name}")).await?)
    }

    pub(crate) async fn open_worktree(&self, thread: &ThreadId) -> Result<Opened> {
        let thread = self.store.thread(thread)?;
        let site = self.site(&thread.workspace_id())?;
        site.open()?;
        let worktree = site.worktree.filter(|worktree| worktree.body.branch.is_some());
        let worktree = worktree
            .ok_or_else(|| Error::invalid("That thread has no worktree. Its changes are in the checkout already."))?;
        let repository = self.repository_of(&site.project).await?.0.beside(&worktree.top).await?;
        Ok(Opened { thread, worktree, repository })
    }

    /// As `open_worktree`, for what must not meet work that is half done.
    pub(crate) async fn open_idle_worktree(&self, thread: &ThreadId) -> Result<Opened> {
        let opened = self.open_worktree(thread).await?;
        let is_busy = self.store.threads_in(&opened.worktree.id)?.iter().any(ThreadRecord::is_running);
        if is_busy { Err(Error::still_working()) } else { Ok(opened) }
    }

    /// The command, and whether it is from a settings file. One from there wins over a saved one.
    pub(crate) fn worktree_setup(&self, project: &ProjectRecord) -> Result<Option<(String, bool)>> {
        let set = self.standing(Some(project), None)?.resolved.worktree_setup.map(|command| (command, true));
        let saved = self.store.list(List::Setup(&project.id))?.pop().filter(|_| !self.flags.is_safe_mode);
        let saved = saved.map(|(_, command)| (String::from_utf8_lossy(&command).into(), false));
        Ok(set.or(saved).filter(|(command, _)| !command.trim().is_empty()))
    }

    pub(crate) async fn fetch_submodules(&self, worktree: &WorktreeRecord, cancel: &CancellationToken) -> Result<()> {
        let own = self.repository_of(&self.store.project(&worktree.project)?).await?.0.beside(&worktree.top).await?;
        if !own.has_submodules() {
            return Ok(());
        }
        let turn = self.git_turn(&own).await?;
        let target = own.branch_tip(&worktree.body.target).await?;
        own.register_submodules(&[&target, &own.fork_point(&target, "HEAD").await?]).await?;
        drop(turn);
        Ok(own.fetch_submodules(cancel).await?)
    }
}

fn unusable(error: std::io::Error) -> Error {
    Error::new(ErrorCode::Storage, format!("A worktree's folder cannot be used: {error}."))
}

async fn remove_folder(folder: PathBuf) -> Result<()> {
    tokio::task::spawn_blocking(move || treadle_workspace::folders::remove(&folder)).await?.map_err(unusable)
}

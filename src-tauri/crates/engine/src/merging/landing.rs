//! One merge, from its turn to its end. Nothing that the user has changes until the target moves, which is one step of Git's.

use std::path::PathBuf;

use treadle_api::{ErrorCode, MergeState, Place};
use treadle_store::{FileLock, MergeRecord, ProjectRecord};
use treadle_workspace::git::{GitError, Repository, Work};

use super::{Order, cancelled, interrupted};
use crate::secrets::masked_json;
use crate::timeline::named;
use crate::worktrees::Opened;
use crate::{Engine, Error, Result};

/// How often it starts over because the target has moved while it was being checked.
const ATTEMPTS: usize = 3;

pub struct Landing {
    pub engine: Engine,
    pub merge: MergeRecord,
    pub order: Order,
    pub lock: FileLock,
}

/// The work on top of its target.
struct Built {
    work: Work,
    base: String,
    tree: String,
    commit: String,
}

impl Landing {
    pub async fn see_through(mut self) {
        self.order.error = self.land().await.err();
        let state = match (&self.order.error, self.merge.state) {
            (None, _) => MergeState::Merged,
            (Some(error), MergeState::Building) if error.code == ErrorCode::Conflict => MergeState::Conflict,
            (Some(error), _) if error.code == ErrorCode::ChecksFailed => MergeState::ChecksFailed,
            _ => MergeState::Failed,
        };
        if let Err(error) = self.advance(state) {
            tracing::warn!(%error, "a merge's end could not be stored");
        }
    }

    /// It fails if the merge has been cancelled.
    pub(super) fn advance(&mut self, state: MergeState) -> Result<()> {
        (self.merge.state, self.merge.body) = (state, masked_json(&self.engine.masker, &self.order)?);
        if self.engine.store.advance_merge(&self.merge)? { Ok(()) } else { Err(cancelled()) }
    }

    async fn land(&mut self) -> Result<()> {
        let engine = self.engine.clone();
        engine.await_first_place(&self.merge).await?;
        let (opened, project) =
            (engine.open_worktree(&self.merge.thread).await?, engine.store.project(&self.merge.project)?);
        for _ in 0..ATTEMPTS {
            self.advance(MergeState::Building)?;
            let built = self.build(&opened).await?;
            if built.commit != built.base {
                self.check(&project, &opened.thread, &built.commit).await?;
            }
            if self.move_target(&project, &opened, &built).await? {
                if let Err(error) = self.settle(&opened, &built).await {
                    tracing::warn!(%error, "a worktree stays behind its merge");
                }
                return Ok(());
            }
        }
        Err(Error::new(
            ErrorCode::Busy,
            format!("{} kept moving while the merge was checked. Nothing was changed.", self.order.target),
        ))
    }

    async fn build(&self, opened: &Opened) -> Result<Built> {
        let ((work, base), git, Order { target, message, .. }) =
            (opened.work(None).await?, &opened.repository, &self.order);
        if work.tree != self.order.tree {
            return Err(
                Error::stale("The work has changed since it was queued. Nothing was changed.").hint("Merge it again.")
            );
        }
        let merged = git.merge(&base, &git.tip(&work).await?).await?;
        if !merged.conflicts.is_empty() {
            let files = named(merged.conflicts.iter().map(PathBuf::as_path));
            return Err(Error::new(
                ErrorCode::Conflict,
                format!("The work conflicts with {target} in {files}. Nothing was changed."),
            ));
        }
        let commit = if merged.tree == git.tree_of(&base).await? {
            base.clone()
        } else if self.order.squash {
            git.commit_tree(&merged.tree, &[&base], message).await?
        } else {
            let own = if work.is_clean {
                work.head.clone()
            } else {
                git.commit_tree(&work.tree, &work.parents(), message).await?
            };
            let subject = format!("Merge branch '{}'", opened.thread.branch.as_deref().unwrap_or_default());
            if git.is_ancestor(&base, &own).await? {
                own
            } else {
                git.commit_tree(&merged.tree, &[&base, &own], &subject).await?
            }
        };
        Ok(Built { work, base, tree: merged.tree, commit })
    }

    /// False, with nothing changed, if the target is no longer where the merge was built on.
    async fn move_target(&mut self, project: &ProjectRecord, opened: &Opened, built: &Built) -> Result<bool> {
        let (engine, target) = (self.engine.clone(), self.order.target.clone());
        let timeline = engine.timeline(&Place { workspace: project.id.clone().into(), thread: None }).await?;
        let turn = engine.quit.run_until_cancelled(timeline.await_turn()).await.ok_or_else(interrupted)??;
        let (repository, _) = engine.repository_of(project).await?;
        if repository.branch_tip(&target).await? != built.base {
            return Ok(false);
        }
        self.order.commit = Some(built.commit.clone());
        self.advance(MergeState::Moving)?;
        let subject = format!("Merge “{}”", opened.thread.title);
        // A checkpoint that fails afterwards does not make the merge any less done.
        let mut is_done = false;
        let moving = async { self.fast_forward(&repository, built).await.inspect(|()| is_done = true) };
        match timeline.around_git(turn, subject, moving).await {
            _ if is_done => Ok(true),
            _ if repository.branch_tip(&target).await? != built.base => Ok(false),
            moved => moved.map(|_| true),
        }
    }

    async fn fast_forward(&self, repository: &Repository, Built { base, commit, .. }: &Built) -> Result<()> {
        let (turn, target) = (self.engine.git_turn(repository).await?, &self.order.target);
        let checkout = repository.checkout_of(target).await?;
        drop(turn);
        match checkout {
            Some(top) => {
                repository.beside(&top).await?.fast_forward(commit, self.lock.share().map_err(GitError::from)?).await?
            }
            None => repository.move_branch(target, base, commit).await?,
        }
        Ok(())
    }

    /// Puts the worktree at the commit that has landed, so that its thread can go on from there.
    async fn settle(&self, opened: &Opened, Built { work, tree, commit, .. }: &Built) -> Result<()> {
        let (engine, Opened { thread, worktree, repository }) = (&self.engine, opened);
        let shift = async {
            let timeline = engine.timeline(&engine.place_of(&thread.id)?).await?;
            let shift = async {
                repository.keep_staged(&format!("refs/treadle/staged/{}", self.merge.id), work).await?;
                repository.shift(work, tree, commit).await?;
                engine.follow_submodules(opened).await;
                Ok(engine.store.edit_worktree(&worktree.id, |body| (body.shared, body.applied) = (None, None))?)
            };
            match repository.branch().await? == thread.branch {
                true => {
                    // The thread may have been given more to do meanwhile. Left behind, it would conflict with its own work.
                    let turn =
                        engine.quit.run_until_cancelled(timeline.await_turn()).await.ok_or_else(interrupted)??;
                    timeline.around_git(turn, format!("Merge into {}", self.order.target), shift).await.map(drop)
                }
                false => Ok(()),
            }
        };
        let (shifted, changed) = (shift.await, [worktree.id.clone(), thread.project.clone().into()].into());
        engine.survey(&thread.project, Some(&changed)).await.and(shifted)
    }
}

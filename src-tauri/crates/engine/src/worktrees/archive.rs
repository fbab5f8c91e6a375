//! Putting a worktree away, and bringing it back. A host can die at any step, and nothing is lost.
//!
//! Its files and its index go into a commit under `refs/treadle/archive`. Those that a checkout would not bring back byte
//! for byte, such as ignored ones, are moved into a folder beside it.

use std::path::PathBuf;

use treadle_api::{ErrorCode, ThreadId, WorkspaceId};
use treadle_config::extensions::HookEvent;
use treadle_store::{FileLock, Stage, ThreadRecord, WorktreeRecord};
use treadle_workspace::folders::pour;
use treadle_workspace::git::Installed;

use super::{remove_folder, unusable};
use crate::site::Site;
use crate::{Engine, Error, Result};

fn reference(worktree: &WorktreeRecord) -> String {
    format!("refs/treadle/archive/{}", worktree.id)
}

/// Where its loose files are while it is archived.
pub fn kept_folder(worktree: &WorktreeRecord) -> PathBuf {
    worktree.top.with_added_extension("kept")
}

impl Engine {
    /// Its subagents' worktrees go with it.
    pub(crate) async fn archive(&self, thread: &ThreadId) -> Result<()> {
        let thread = self.store.thread(thread)?;
        if thread.is_running() {
            return Err(Error::still_working());
        }
        if self.store.latest_merge(&thread.workspace_id())?.is_some_and(|merge| merge.is_open()) {
            return Err(Error::new(ErrorCode::Busy, "The thread is in the merge queue.")
                .hint("Wait for it, or cancel the merge."));
        }
        self.check_terminals_are_idle(|place| place.thread.as_ref() == Some(&thread.id))?;
        let (family, _running) = ([self.store.subagents(&thread.id)?, vec![thread]].concat(), self.running.subscribe());
        for member in &family {
            self.stop_jobs(&member.id, None).await?;
            // What a thread has asked is there again after a restore.
            if !member.is_waiting {
                self.stop(&member.id)?;
            }
            self.store.set_archived(&member.id, true)?;
        }
        for ThreadRecord { id, placement, .. } in family {
            if let Some(worktree) = placement.worktree {
                self.put_away(&worktree).await?;
                self.survey_soon(&self.site(&worktree)?.project.id, &worktree);
            }
            let engine = self.clone();
            tokio::task::spawn_blocking(move || engine.remove_scratch(&id));
        }
        Ok(())
    }

    /// Why its worktree is still on disk, though it is archived.
    pub fn why_kept(&self, thread: &ThreadId) -> Result<Option<String>> {
        Ok(self.site(&self.store.thread(thread)?.workspace_id())?.worktree.and_then(|worktree| worktree.body.kept))
    }

    /// Makes sure that the thread's worktree is on disk. An archived thread comes back, with its subagents.
    pub(crate) async fn restore(&self, thread: &ThreadRecord) -> Result<()> {
        self.restore_worktree(thread).await?;
        if thread.archived {
            self.store.set_archived(&thread.id, false)?;
            for subagent in self.store.subagents(&thread.id)? {
                self.restore_worktree(&subagent).await?;
            }
        }
        Ok(())
    }

    async fn restore_worktree(&self, thread: &ThreadRecord) -> Result<()> {
        let Some(id) = &thread.placement.worktree else { return Ok(()) };
        let (_lock, site, worktree) = self.lock_worktree(id).await?;
        if worktree.body.stage != Stage::Ready || !worktree.top.exists() {
            self.bring_back(&site, &worktree).await?;
        } else if !thread.archived {
            return Ok(());
        }
        self.store.edit_worktree(id, |body| body.kept = None)?;
        self.store.set_archived(&thread.id, false)?;
        self.survey_soon(&thread.project, id);
        Ok(())
    }

    async fn lock_worktree(&self, id: &WorkspaceId) -> Result<(FileLock, Site, WorktreeRecord)> {
        let (lock, site) = (self.store.lock(&format!("worktree-{id}")).await?, self.site(id)?);
        let worktree = site.worktree.clone().ok_or_else(|| Error::invalid("That is no worktree."))?;
        Ok((lock, site, worktree))
    }

    /// Does nothing while a thread still uses it. If not all of it can be saved, it stays whole and says why.
    async fn put_away(&self, id: &WorkspaceId) -> Result<()> {
        let (_lock, site, worktree) = self.lock_worktree(id).await?;
        let threads = self.store.threads_in(id)?;
        if worktree.body.stage == Stage::Archived || threads.iter().any(|thread| !thread.archived) {
            return Ok(());
        }
        let mut leases = Vec::new();
        for thread in &threads {
            leases.push(self.lease_unless_running(&thread.id).await?.ok_or_else(Error::still_working)?);
        }
        self.announce_worktree(HookEvent::WorktreeRemove, &worktree).await;
        if let Err(error) = self.save(&site, &worktree).await {
            self.pour_back(&worktree).await?;
            return Ok(self
                .store
                .edit_worktree(id, |body| body.kept = Some(self.masker.mask(&error.message).into()))?);
        }
        self.store.edit_worktree(id, |body| (body.stage, body.kept) = (Stage::Archived, None))?;
        self.uproot(&site.project, &worktree).await?;
        self.forget_scans(&site)
    }

    async fn save(&self, site: &Site, worktree: &WorktreeRecord) -> Result<()> {
        if !worktree.top.exists() {
            return Ok(());
        }
        // A host may have died in the middle of this.
        self.pour_back(worktree).await?;
        let own = self.repository_of(&site.project).await?.0.beside(&worktree.top).await?;
        let target = own.commit_named(&format!("refs/heads/{}", worktree.body.target)).await?;
        // The setup might wipe a patch, so after one it does not run again, and all that it has installed is kept.
        let installed = Installed(worktree.body.installed);
        let is_altered = installed.0.is_some() && own.has_altered_dependencies(installed).await?;
        let installed = if is_altered { Installed(None) } else { installed };
        own.shelve(&reference(worktree), target.as_deref().unwrap_or("HEAD"), installed).await?;
        self.store
            .edit_worktree(&worktree.id, |body| (body.stage, body.keeps_installed) = (Stage::Moving, is_altered))?;
        Ok(own.set_aside(&kept_folder(worktree), installed).await?)
    }

    async fn pour_back(&self, worktree: &WorktreeRecord) -> Result<()> {
        let (kept, top) = (kept_folder(worktree), worktree.top.clone());
        tokio::task::spawn_blocking(move || pour(&kept, &top)).await?.map_err(unusable)?;
        Ok(self.store.edit_worktree(&worktree.id, |body| body.stage = Stage::Ready)?)
    }

    async fn bring_back(&self, site: &Site, worktree: &WorktreeRecord) -> Result<()> {
        let ((repository, _), reference) = (self.repository_of(&site.project).await?, reference(worktree));
        if worktree.body.stage == Stage::Archived || !worktree.top.exists() {
            let mut branch = worktree.body.branch.clone().unwrap_or_default();
            let tip = repository.commit_named(&format!("refs/heads/{branch}")).await?;
            let [files, head, staged] = match repository.commit_named(&reference).await? {
                Some(saved) => [saved.clone(), repository.existing(&format!("{saved}^1")).await?, format!("{saved}^2")],
                // Its folder was deleted from outside, so the commits are all that is left.
                None => match tip.clone() {
                    Some(tip) => [tip.clone(), tip.clone(), tip],
                    None => {
                        repository.branch_tip(&worktree.body.target).await.map(|tip| [tip.clone(), tip.clone(), tip])?
                    }
                },
            };
            self.store.edit_worktree(&worktree.id, |body| body.stage = Stage::Archived)?;
            remove_folder(worktree.top.clone()).await?;
            let turn = self.git_turn(&repository).await?;
            repository.forget_worktree(&worktree.top).await?;
            // The user may have gone on with the branch.
            if tip.is_some_and(|tip| tip != head) || repository.checkout_of(&branch).await?.is_some() {
                branch = repository.free_branch(&branch).await?;
            }
            repository.add_worktree(&worktree.top, Some(&branch), &head).await?;
            drop(turn);
            self.store.edit_worktree(&worktree.id, |body| body.branch = Some(branch.clone()))?;
            repository.beside(&worktree.top).await?.fill(&files, &staged).await?;
            std::fs::create_dir_all(&worktree.path).map_err(unusable)?;
            self.store.edit_worktree(&worktree.id, |body| (body.stage, body.needs_setup) = (Stage::Moving, true))?;
        }
        self.pour_back(worktree).await?;
        Ok(repository.keep(&reference, None).await?)
    }
}

//! Making a worktree: for a new thread, a subagent, a fork or the merge queue.

use treadle_api::{CheckpointId, NewWorktree, Place, ThreadId, WorkspaceId};
use treadle_config::extensions::HookEvent;
use treadle_store::{ProjectRecord, ThreadRecord, Worktree, WorktreeRecord};
use treadle_workspace::checkpoint::{Id, restore};
use treadle_workspace::git::Repository;

use super::{remove_folder, unusable};
use crate::timeline::Timeline;
use crate::{Engine, Error, Result};

const BRANCH_PREFIX: &str = "treadle/";
const NAME_BYTES: usize = 100;
const SLUG_WORDS: usize = 5;
const SLUG_BYTES: usize = 40;

/// What a worktree starts as.
struct Seed<'a> {
    /// For its branch. The merge queue's has none.
    name: Option<&'a str>,
    target: String,
    commit: String,
    /// A commit with its files, where they differ from that one's.
    changes: Option<String>,
}

/// The title's first words, fit for a branch or a folder. A path is left out, since the window sees the name.
fn slug(title: &str) -> String {
    let plain = title.split_whitespace().filter(|word| !word.contains('/'));
    let words = plain.flat_map(|word| word.split(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty());
    let slug = words.take(SLUG_WORDS).collect::<Vec<_>>().join("-").to_lowercase();
    if slug.is_empty() {
        "task".into()
    } else {
        slug[..slug.floor_char_boundary(SLUG_BYTES)].trim_end_matches('-').into()
    }
}

async fn checked_out(repository: &Repository) -> Result<String> {
    let detached = || Error::invalid("No branch is checked out, so a worktree would have none to be merged into.");
    repository.branch().await?.ok_or_else(|| detached().hint("Switch to a branch, or choose one as the base."))
}

impl Engine {
    pub(crate) async fn new_worktree(
        &self,
        project: &ProjectRecord,
        new: &NewWorktree,
        title: &str,
    ) -> Result<WorktreeRecord> {
        let name = new
            .name
            .as_deref()
            .map_or_else(|| slug(title), |name| name.trim().trim_start_matches(BRANCH_PREFIX).into());
        if !(1..=NAME_BYTES).contains(&name.len()) || self.masker.mask(&name) != name {
            return Err(Error::invalid(format!("A worktree's name has 1 to {NAME_BYTES} bytes, and no secret.")));
        }
        let (repository, _) = self.repository_of(project).await?;
        let target = match &new.base {
            Some(base) => base.clone(),
            None => repository.existing("HEAD").await.map(|_| checked_out(&repository))?.await?,
        };
        let (commit, mut changes) = (repository.branch_tip(&target).await?, None);
        if new.with_changes {
            if repository.branch().await?.as_ref() != Some(&target) {
                return Err(Error::invalid(
                    "Uncommitted changes can be included only with the branch that is checked out.",
                ));
            }
            changes = Some(repository.tip(&repository.work().await?).await?).filter(|tip| *tip != commit);
        }
        self.plant(project, Seed { name: Some(&name), target, commit, changes }).await
    }

    /// The repository that the thread works in, and the branch that its work is for.
    async fn source_of(&self, thread: &ThreadRecord) -> Result<(Repository, String)> {
        let site = self.site(&thread.workspace_id())?;
        let (checkout, _) = self.repository_of(&site.project).await?;
        match site.worktree {
            Some(worktree) => Ok((checkout.beside(&worktree.top).await?, worktree.body.target)),
            None => checked_out(&checkout).await.map(|target| (checkout, target)),
        }
    }

    /// A worktree with the thread's files as they are now.
    pub(crate) async fn copy_workspace(&self, thread: &ThreadRecord, title: &str) -> Result<WorktreeRecord> {
        let (source, target) = self.source_of(thread).await?;
        let work = source.work().await?;
        let changes = Some(source.tip(&work).await?).filter(|_| !work.is_clean);
        self.plant(
            &self.store.project(&thread.project)?,
            Seed { name: Some(&slug(title)), target, commit: work.head, changes },
        )
        .await
    }

    pub(crate) async fn fork_checkpoint_of(&self, thread: &ThreadId, checkpoint: &CheckpointId) -> Result<ThreadId> {
        let (thread, timeline) = (self.users_thread(thread)?, self.timeline(&self.place_of(thread)?).await?);
        let (rows, (source, target)) = (timeline.rows(u64::MAX)?, self.source_of(&thread).await?);
        let (row, project) = (timeline.find(&rows, checkpoint)?, self.store.project(&thread.project)?);
        let commit = match source.commit_named(row.mark.head.as_deref().unwrap_or("HEAD")).await? {
            Some(commit) => commit,
            None => source.existing("HEAD").await?,
        };
        let (name, tree) = (slug(&thread.title), row.step()?.after);
        let worktree = self.plant(&project, Seed { name: Some(&name), target, commit, changes: None }).await?;
        let fill = async {
            // The checkpoint has their files too, and Git clones only into an empty folder.
            self.fetch_submodules(&worktree, &self.quit).await?;
            let own = self.timeline(&Place { workspace: worktree.id.clone(), thread: None }).await?;
            own.work(move |own| own.become_like(tree)).await?;
            self.fork_through(&thread.id, row.record.seq, Some(&worktree.id))
        };
        match fill.await {
            Ok(fork) => Ok(fork).inspect(|_| self.survey_soon(&project.id, &worktree.id)),
            Err(error) => self.uproot(&project, &worktree).await.and(Err(error)),
        }
    }

    /// The merge queue's own worktree, with the files of `commit`.
    pub(crate) async fn stage(&self, project: &ProjectRecord, target: &str, commit: &str) -> Result<WorktreeRecord> {
        let (repository, _) = self.repository_of(project).await?;
        let known =
            self.store.worktrees(Some(&project.id))?.into_iter().find(|worktree| worktree.body.branch.is_none());
        let Some(staging) = known else {
            return self
                .plant(project, Seed { name: None, target: target.into(), commit: commit.into(), changes: None })
                .await;
        };
        let own = match repository.beside(&staging.top).await {
            Ok(own) if own.common_folder().canonicalize().ok() == repository.common_folder().canonicalize().ok() => own,
            // It never holds anyone's work, so one that is broken can be made anew.
            _ => {
                remove_folder(staging.top.clone()).await?;
                let _turn = self.git_turn(&repository).await?;
                repository.forget_worktree(&staging.top).await?;
                repository.add_worktree(&staging.top, None, commit).await?;
                repository.beside(&staging.top).await?
            }
        };
        own.start_over_at(commit).await?;
        own.include_from(&repository).await?;
        std::fs::create_dir_all(&staging.path).map_err(unusable)?;
        self.store.edit_worktree(&staging.id, |body| (body.target, body.needs_setup) = (target.into(), true))?;
        Ok(staging)
    }

    /// If it fails, it leaves no folder and no branch behind.
    async fn plant(
        &self,
        project: &ProjectRecord,
        Seed { name, target, commit, changes }: Seed<'_>,
    ) -> Result<WorktreeRecord> {
        let ((repository, prefix), id) = (self.repository_of(project).await?, WorkspaceId::random());
        let all = self.data_folder().join("worktrees");
        let all = treadle_store::create_private_folder(&all).and_then(|()| all.canonicalize()).map_err(unusable)?;
        if all.starts_with(repository.folder()) {
            return Err(Error::invalid("Treadle's data folder is inside this repository, so a worktree would be too.")
                .hint("Set TREADLE_HOME to a folder outside it."));
        }
        let top = all.join(format!("{}-{}", slug(&name.unwrap_or("merge queue").replace('/', " ")), &id.as_str()[..8]));
        let (turn, mut branch) = (self.git_turn(&repository).await?, None);
        if let Some(name) = name {
            branch = Some(
                repository
                    .free_branch(&format!("{BRANCH_PREFIX}{name}"))
                    .await
                    .map_err(|error| Error::invalid(error.to_string()))?,
            );
        }
        repository.add_worktree(&top, branch.as_deref(), &commit).await?;
        drop(turn);
        let body = Worktree { branch, target, needs_setup: true, shared: changes.clone(), ..Worktree::default() };
        let path = top.iter().chain(&prefix).collect();
        let worktree = WorktreeRecord { id, project: project.id.clone(), top, path, body, outlook: "{}".into() };
        let fill = async {
            let own = repository.beside(&worktree.top).await?;
            own.fill(changes.as_ref().unwrap_or(&commit), &commit).await?;
            own.include_from(&repository).await?;
            std::fs::create_dir_all(&worktree.path).map_err(unusable)?;
            Ok(self.store.add_worktree(&worktree)?)
        };
        match fill.await {
            Ok(()) => {
                self.announce_worktree(HookEvent::WorktreeCreate, &worktree).await;
                Ok(worktree)
            }
            Err(error) => self.uproot(project, &worktree).await.and(Err(error)),
        }
    }

    /// Removes its folder, and its branch if that has nothing of its own. Whatever else it held must have been saved.
    pub(super) async fn uproot(&self, project: &ProjectRecord, worktree: &WorktreeRecord) -> Result<()> {
        let (repository, _) = self.repository_of(project).await?;
        remove_folder(worktree.top.clone()).await?;
        let _turn = self.git_turn(&repository).await?;
        repository.forget_worktree(&worktree.top).await?;
        if let Some(branch) = &worktree.body.branch
            && let Err(error) = repository.drop_merged_branch(branch, &worktree.body.target).await
        {
            tracing::info!(%error, "a worktree's branch stays");
        }
        Ok(())
    }
}

impl Timeline {
    /// Makes the files those of `tree`, wherever both that and the workspace are covered.
    fn become_like(&self, tree: Id) -> Result<()> {
        let (now, objects) = (self.snapshot(&[], true)?.tree, self.checkpoints.objects()?);
        let mut changes = self.checkpoints.compare(&objects, now, tree)?.to_vec();
        changes.retain(|change| change.gap().is_none());
        Ok(restore(&self.workspace, &objects, now, objects.with(now, &changes, &mut |_| Ok(false))?, true)?)
    }
}

#[cfg(test)]
mod tests {
    use super::slug;

    #[test]
    fn a_name_is_the_first_words_and_holds_no_path() {
        let titles = ["Fix the tax: it's 19% now, not 16", "Look at /home/ada/shop please", "…", &"é".repeat(30)];
        assert_eq!(titles.map(slug), ["fix-the-tax-it-s", "look-at-please", "task", &"é".repeat(20)]);
    }
}

//! Worktrees: what they start from, their setup and their disk use.

use treadle_api::*;
use treadle_store::{List, WorktreeRecord};
use treadle_workspace::checkpoint::disk_use;

use crate::worktrees::kept_folder;
use crate::{Engine, Error, Result};

const COMMAND_BYTES: usize = 2000;

pub async fn worktree_bases(engine: &Engine, OfProject { project }: OfProject) -> Result<WorktreeBases> {
    let project = engine.store.project(&project)?;
    let repository = match engine.repository_of(&project).await {
        Err(error) if error.code == ErrorCode::NoRepository => {
            return Ok(WorktreeBases { branches: Vec::new(), current: None, changed_files: 0 });
        }
        found => found?.0,
    };
    let ((mut state, changes), projection) =
        (tokio::try_join!(repository.state(), repository.changes())?, engine.projection(None));
    // Landing on one of these would change another thread's files under it.
    let managed: Vec<_> =
        engine.store.worktrees(Some(&project.id))?.into_iter().filter_map(|worktree| worktree.body.branch).collect();
    state.branches.retain(|branch| {
        !branch.is_remote && (!managed.contains(&branch.name) || state.branch.as_ref() == Some(&branch.name))
    });
    state.branches.sort_by_key(|branch| std::cmp::Reverse(branch.at));
    Ok(WorktreeBases {
        branches: state.branches.iter().map(|branch| projection.text(&branch.name)).collect(),
        current: state.branch.map(|branch| projection.text(&branch)),
        changed_files: (changes.files.len() + changes.omitted) as u32,
    })
}

pub async fn fork_checkpoint(
    engine: &Engine,
    ForkCheckpoint { thread, checkpoint }: ForkCheckpoint,
) -> Result<ThreadId> {
    engine.fork_checkpoint_of(&thread, &checkpoint).await
}

pub async fn set_worktree_setup(
    engine: &Engine,
    SetWorktreeSetup { project, command }: SetWorktreeSetup,
) -> Result<()> {
    let project = engine.store.project(&project)?;
    let command = engine.projection(Some(&project.path)).restore(command.trim());
    Err(Error::invalid(match engine.worktree_setup(&project)? {
        Some((_, true)) => "The setup command is in a settings file. Change it there.".into(),
        _ if command.len() > COMMAND_BYTES || command.contains('\0') => {
            format!("A setup command has at most {COMMAND_BYTES} bytes of text.")
        }
        _ if engine.masker.mask(&command) != command || !engine.masker.placeholders(&command).is_empty() => {
            "The command holds a secret, and a secret is never written to a file.".into()
        }
        _ => {
            return Ok(engine.store.edit_list(
                List::Setup(&project.id),
                &[(Vec::new(), (!command.is_empty()).then(|| command.into()))],
            )?);
        }
    }))
}

pub async fn skip_setup(engine: &Engine, input: OfThread) -> Result<()> {
    let worktree = engine
        .users_thread(&input.thread)?
        .placement
        .worktree
        .ok_or_else(|| Error::invalid("That thread has no worktree."))?;
    engine.store.edit_worktree(&worktree, |body| body.needs_setup = false)?;
    super::messages::resume_thread(engine, input).await
}

pub async fn list_worktrees(engine: &Engine, (): ()) -> Result<Vec<WorktreeUse>> {
    let engine = engine.clone();
    let measure = move || {
        let mut all = engine
            .store
            .worktrees(None)?
            .iter()
            .map(|worktree| measured(&engine, worktree))
            .collect::<Result<Vec<_>>>()?;
        all.retain(|used| used.bytes > 0);
        all.sort_by_key(|used| std::cmp::Reverse(used.bytes));
        Ok(all)
    };
    tokio::task::spawn_blocking(measure).await?
}

fn measured(engine: &Engine, worktree: &WorktreeRecord) -> Result<WorktreeUse> {
    let (projection, branch) = (engine.projection(Some(&worktree.path)), worktree.body.branch.as_deref());
    let owner = engine
        .store
        .threads_in(&worktree.id)?
        .into_iter()
        .filter(|_| branch.is_some())
        .min_by_key(|thread| thread.archived);
    Ok(WorktreeUse {
        project: worktree.project.clone(),
        title: projection.text(owner.as_ref().map(|owner| owner.title.as_str()).or(branch).unwrap_or("Merge queue")),
        branch: projection.text(branch.unwrap_or(&worktree.body.target)),
        bytes: disk_use(&worktree.top) + disk_use(&kept_folder(worktree)),
        archived: owner.as_ref().is_some_and(|owner| owner.archived),
        kept: worktree.body.kept.as_deref().map(|why| projection.text(why)),
        thread: owner.map(|owner| owner.id),
    })
}

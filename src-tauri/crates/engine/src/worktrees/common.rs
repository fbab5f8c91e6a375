//! What a worktree and the checkout have in common, beyond their commits.

use std::path::PathBuf;

use treadle_store::Worktree;
use treadle_workspace::git::{Change, Merged, Repository};

use crate::Result;

fn paths(changes: Vec<Change>) -> Vec<PathBuf> {
    changes.into_iter().flat_map(|file| file.renamed_from.into_iter().chain([file.path])).collect()
}

/// Merges the worktree's tree into the checkout's, where both come from the commit `base`.
///
/// The changes that the worktree was made with are not its work. Neither are those of an earlier apply, in each file where
/// the checkout still has them.
pub async fn merge_into_checkout(
    git: &Repository,
    [checkout, work]: [&str; 2],
    base: &str,
    body: &Worktree,
) -> Result<Merged> {
    let mut common = match on_top(git, base, body.shared.as_deref()).await? {
        Some(inherited) => git.stand_in(&inherited, &[]).await?,
        None => base.to_owned(),
    };
    if let Some(applied) = on_top(git, base, body.applied.as_deref()).await? {
        let again = git.merge_trees([checkout, &applied], &common).await?;
        let lacking = [paths(git.between(checkout, &again.tree).await?), again.conflicts].concat();
        let mut kept = paths(git.between(&common, &applied).await?);
        kept.retain(|path| !lacking.contains(path));
        common = git.stand_in(&git.with_files_of(&common, &applied, &kept).await?, &[]).await?;
    }
    Ok(git.merge_trees([checkout, work], &common).await?)
}

/// The commit's tree, with what `base` has gained since. Nothing refers to the commit, so Git may have collected it.
async fn on_top(git: &Repository, base: &str, commit: Option<&str>) -> Result<Option<String>> {
    let Some(commit) = commit else { return Ok(None) };
    if git.commit_named(commit).await?.is_none() {
        return Ok(None);
    }
    let merged = git.merge(base, commit).await?;
    Ok(Some(if merged.conflicts.is_empty() { merged.tree } else { git.tree_of(commit).await? }))
}

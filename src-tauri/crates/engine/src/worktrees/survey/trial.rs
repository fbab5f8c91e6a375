//! Trial merges of each worktree with its target, with each other and with the checkout's uncommitted changes.
//!
//! They write to a private object folder, so the user's repository gains nothing. Results are kept by the trees that they
//! came from, so a checkpoint costs only the merges that it takes part in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use treadle_api::{ProjectId, Tally, WorkspaceId};
use treadle_store::Worktree;
use treadle_workspace::checkpoint::disk_use;
use treadle_workspace::git::{Repository, head_of};

use super::Contender;
use crate::review::tally;
use crate::timeline::Mark;
use crate::worktrees::common::merge_into_checkout;
use crate::worktrees::outlook::{Clash, Outlook, Side};
use crate::worktrees::{remove_folder, unusable};
use crate::{Engine, Result};

const LISTED_FILES: usize = 50;
/// Past this, the objects and all that is known of them are thrown away.
const OBJECT_BYTES: u64 = 64 << 20;
/// How far back the checkout's threads are looked at for who has changed a file.
const THREADS: usize = 20;
const CHECKPOINTS: u64 = 200;

#[derive(Default, Serialize, Deserialize)]
struct Known {
    /// A commit of each workspace's files.
    tips: BTreeMap<WorkspaceId, String>,
    /// By the tip and the target's commit.
    standings: BTreeMap<String, Standing>,
    /// The files that conflict, by the two trees and their base.
    pairs: BTreeMap<String, Vec<String>>,
}

/// Some work against its target.
#[derive(Clone, Serialize, Deserialize)]
struct Standing {
    base: String,
    /// The target's with the work merged in, so that two are compared on their own changes alone.
    tree: String,
    changes: [u32; 3],
    behind: u32,
    conflicts: Vec<String>,
    paths: BTreeSet<String>,
    has_renames: bool,
}

pub struct Trial<'a> {
    engine: &'a Engine,
    project: &'a ProjectId,
    folder: PathBuf,
    repository: Repository,
    prefix: PathBuf,
    before: Known,
    /// Only what this survey has used is kept.
    now: Known,
}

impl Standing {
    /// Whether a merge of the two could conflict at all. A renamed folder can conflict with a file that is added to it.
    fn meets(&self, other: &Self) -> bool {
        let is_under = |one: &Self, other: &Self| {
            one.paths
                .iter()
                .any(|path| Path::new(path).ancestors().any(|it| other.paths.contains(&*it.to_string_lossy())))
        };
        let have_work = !self.paths.is_empty() && !other.paths.is_empty();
        self.base == other.base
            && have_work
            && (self.has_renames || other.has_renames || is_under(self, other) || is_under(other, self))
    }
}

impl<'a> Trial<'a> {
    pub async fn begin(
        engine: &'a Engine,
        project: &'a ProjectId,
        changed: Option<&BTreeSet<WorkspaceId>>,
    ) -> Result<Self> {
        let folder = engine.data_folder().join("surveys").join(project.as_str());
        let measured = folder.clone();
        if tokio::task::spawn_blocking(move || disk_use(&measured)).await? > OBJECT_BYTES {
            remove_folder(folder.clone()).await?;
        }
        treadle_store::create_private_folder(&folder).map_err(unusable)?;
        let (repository, prefix) = engine.repository_of(&engine.store.project(project)?).await?;
        let stored = std::fs::read(folder.join("known.json")).unwrap_or_default();
        let mut before: Known = serde_json::from_slice(&stored).unwrap_or_default();
        before.tips.retain(|workspace, _| changed.is_some_and(|changed| !changed.contains(workspace)));
        let repository = repository.writing_to(&folder.join("objects"))?;
        Ok(Self { engine, project, folder, repository, prefix, before, now: Known::default() })
    }

    /// One for each contender.
    pub(super) async fn outlooks(mut self, contenders: &[Contender]) -> Result<Vec<Outlook>> {
        let (mut outlooks, mut standings, mut bases) = (Vec::new(), Vec::new(), BTreeMap::new());
        for Contender { worktree, .. } in contenders {
            let target = &worktree.body.target;
            if !bases.contains_key(target) {
                bases.insert(target, self.repository.branch_tip(target).await.map_err(crate::Error::from));
            }
            let standing = async { self.standing(&worktree.id, &worktree.top, &bases[target].clone()?).await }.await;
            outlooks.push(
                standing
                    .as_ref()
                    .map_or_else(|error| Outlook { error: Some(error.clone()), ..Outlook::default() }, outlook),
            );
            standings.push(standing.ok());
        }
        let mut known: Vec<_> = contenders
            .iter()
            .zip(&standings)
            .enumerate()
            .filter_map(|(nth, (it, own))| Some((nth, it, own.as_ref()?)))
            .collect();
        for (count, &(nth, one, ours)) in known.iter().enumerate() {
            for &(other_nth, other, theirs) in &known[..count] {
                // Attempts at one task are meant to differ, and only one of them lands.
                let are_attempts = one.owner.placement.contest.is_some()
                    && one.owner.placement.contest == other.owner.placement.contest;
                if !are_attempts && one.worktree.body.target == other.worktree.body.target {
                    let files = self.clash(ours, theirs, &Worktree::default()).await?;
                    outlooks[nth].note(Side::Thread(other.owner.id.clone()), &files);
                    outlooks[other_nth].note(Side::Thread(one.owner.id.clone()), &files);
                }
            }
        }
        if let Some((branch, Ok(base))) = self.repository.branch().await?.and_then(|branch| bases.remove_entry(&branch))
        {
            let (workspace, top) = (self.project.clone().into(), self.repository.folder().to_owned());
            let theirs = self.standing(&workspace, &top, &base).await?;
            known.retain(|(_, it, _)| it.worktree.body.target == *branch);
            for (nth, one, ours) in known {
                for file in self.clash(ours, &theirs, &one.worktree.body).await? {
                    outlooks[nth].note(self.author_of(&file)?, &[file]);
                }
            }
        }
        std::fs::write(self.folder.join("known.json"), serde_json::to_vec(&self.now)?).map_err(unusable)?;
        Ok(outlooks)
    }

    async fn standing(&mut self, workspace: &WorkspaceId, top: &Path, base: &str) -> Result<Standing> {
        let tip = match self.before.tips.remove(workspace) {
            Some(tip) => tip,
            None => {
                let own = self.repository.beside(top).await?;
                own.tip(&own.work().await?).await?
            }
        };
        let key = format!("{tip} {base}");
        let standing = match self.before.standings.get(&key).or(self.now.standings.get(&key)) {
            Some(known) => known.clone(),
            None => self.merge_with_target(&tip, base).await?,
        };
        self.now.tips.insert(workspace.clone(), tip);
        self.now.standings.insert(key, standing.clone());
        Ok(standing)
    }

    async fn merge_with_target(&self, tip: &str, base: &str) -> Result<Standing> {
        let (merged, behind) =
            (self.repository.merge(base, tip).await?, self.repository.count_commits(tip, base).await?);
        let changes = self.repository.between(base, &merged.tree).await?;
        let Tally { files, added, removed } = tally(changes.iter().map(|file| (file.added, file.removed)));
        let paths = changes.iter().flat_map(|file| file.renamed_from.iter().chain([&file.path]));
        Ok(Standing {
            base: base.into(),
            changes: [files, added, removed],
            behind,
            conflicts: self.names(&merged.conflicts),
            paths: paths.map(|path| path.to_string_lossy().into()).collect(),
            has_renames: changes.iter().any(|file| file.renamed_from.is_some()),
            tree: merged.tree,
        })
    }

    async fn clash(&mut self, ours: &Standing, theirs: &Standing, own: &Worktree) -> Result<Vec<String>> {
        if !ours.meets(theirs) {
            return Ok(Vec::new());
        }
        let key = format!("{} {} {} {:?}", ours.tree, theirs.tree, ours.base, [&own.shared, &own.applied]);
        let files = match self.before.pairs.get(&key) {
            Some(known) => known.clone(),
            None => self.names(
                &merge_into_checkout(&self.repository, [&theirs.tree, &ours.tree], &ours.base, own).await?.conflicts,
            ),
        };
        self.now.pairs.insert(key, files.clone());
        Ok(files)
    }

    /// As the project's threads name them.
    fn names(&self, paths: &[PathBuf]) -> Vec<String> {
        paths
            .iter()
            .take(LISTED_FILES)
            .map(|path| path.strip_prefix(&self.prefix).unwrap_or(path).to_string_lossy().into())
            .collect()
    }

    /// The thread in the checkout that has changed the file since the last commit, if there is one.
    fn author_of(&self, file: &str) -> Result<Side> {
        let (store, head) = (&self.engine.store, head_of(self.repository.folder()));
        let has_changed_it =
            |mark: Mark| mark.head == head && mark.item.is_some() && mark.files.iter().any(|(name, _)| name == file);
        let threads = store
            .threads()?
            .into_iter()
            .filter(|it| it.project == *self.project && !it.archived && it.placement.worktree.is_none());
        for thread in threads.take(THREADS) {
            let rows = store.checkpoints(self.project, Some(&thread.id), CHECKPOINTS)?;
            if rows.iter().any(|row| serde_json::from_str(&row.body).is_ok_and(has_changed_it)) {
                return Ok(Side::Thread(thread.id));
            }
        }
        Ok(Side::Checkout)
    }
}

fn outlook(standing: &Standing) -> Outlook {
    let mut outlook = Outlook { changes: Some(standing.changes), behind: standing.behind, ..Outlook::default() };
    outlook.note(Side::Target, &standing.conflicts);
    outlook
}

impl Outlook {
    fn note(&mut self, with: Side, files: &[String]) {
        match self.conflicts.iter_mut().find(|clash| clash.with == with) {
            Some(clash) => clash.files.extend_from_slice(files),
            None => self.conflicts.extend((!files.is_empty()).then(|| Clash { with, files: files.into() })),
        }
    }
}

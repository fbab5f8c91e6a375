//! How a worktree would merge, as it is stored and shown.

use serde::{Deserialize, Serialize};
use serde_json::json;
use treadle_api::{MergeConflict, MergeState, Projection, Rival, Tally, ThreadId, WorktreeStatus};
use treadle_store::{List, ThreadRecord, WorktreeRecord};

use crate::secrets::masked_json;
use crate::{Engine, Error, Result, view};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outlook {
    /// Files, added lines and removed lines.
    pub changes: Option<[u32; 3]>,
    pub behind: u32,
    pub conflicts: Vec<Clash>,
    pub error: Option<Error>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    pub with: Side,
    pub files: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Target,
    Checkout,
    Thread(ThreadId),
}

impl Outlook {
    /// It is only a cache, so one that cannot be read is not known yet.
    pub fn of(worktree: &WorktreeRecord) -> Self {
        serde_json::from_str(&worktree.outlook).unwrap_or_default()
    }
}

impl Engine {
    /// Stores it, and has the agents involved told of each conflict that is new.
    pub(super) fn set_outlook(&self, worktree: &WorktreeRecord, owner: &ThreadRecord, new: &Outlook) -> Result<()> {
        let old = Outlook::of(worktree);
        if masked_json(&self.masker, new)? == worktree.outlook {
            return Ok(());
        }
        let is_over = |clash: &&Clash| new.conflicts.iter().all(|new| new.with != clash.with);
        let is_known = |clash: &Clash| {
            old.conflicts
                .iter()
                .any(|old| old.with == clash.with && clash.files.iter().all(|file| old.files.contains(file)))
        };
        let over = old.conflicts.iter().filter(is_over).map(|clash| (&clash.with, None));
        for (side, files) in over
            .chain(new.conflicts.iter().filter(|clash| !is_known(clash)).map(|clash| (&clash.with, Some(&clash.files))))
        {
            self.tell_of_conflict(&owner.id, side, files)?;
            // A thread in the checkout has no outlook of its own.
            if let Side::Thread(other) = side
                && self.store.thread(other)?.placement.worktree.is_none()
            {
                self.tell_of_conflict(other, &Side::Thread(owner.id.clone()), files)?;
            }
        }
        Ok(self.store.set_outlook(&worktree.id, &masked_json(&self.masker, new)?)?)
    }

    /// With no `files`, it takes back a notice that the agent has not had yet.
    fn tell_of_conflict(&self, thread: &ThreadId, side: &Side, files: Option<&Vec<String>>) -> Result<()> {
        let rival = match side {
            Side::Target => "newer commits on the branch that they are merged into".into(),
            Side::Checkout => "the user's uncommitted changes".into(),
            Side::Thread(other) => format!("those of the thread {} ({other})", json!(self.store.thread(other)?.title)),
        };
        let notice = files.map(|files| {
            let text = format!(
                "Your changes would conflict with {rival}, in {}. Nothing has been merged. Go on with your task, change no \
                 more there than it needs, and mention the conflict when you finish.",
                json!(files)
            );
            self.masker.mask(&text).as_bytes().into()
        });
        Ok(self.store.edit_list(List::Notices(thread), &[(format!("conflict {side:?}").into(), notice)])?)
    }

    pub(crate) fn worktree_status(
        &self,
        thread: &ThreadRecord,
        projection: &Projection,
    ) -> Result<Option<WorktreeStatus>> {
        let worktree = thread.placement.worktree.as_ref().map(|id| self.store.worktree(id)).transpose()?.flatten();
        let Some((worktree, branch)) = worktree.zip(thread.branch.as_ref()) else { return Ok(None) };
        let Outlook { changes, behind, conflicts, error } = Outlook::of(&worktree);
        let conflict = |Clash { with, files }| {
            let with = match with {
                Side::Target => Rival::Target,
                Side::Checkout => Rival::Checkout,
                Side::Thread(thread) => {
                    Rival::Thread { title: projection.text(&self.store.thread(&thread)?.title), thread }
                }
            };
            Ok(MergeConflict { with, files: files.iter().map(|file| projection.text(file)).collect() })
        };
        let merge = self
            .store
            .latest_merge(&worktree.id)?
            .filter(|merge| !merge.is_cleared || merge.state == MergeState::Merged);
        Ok(Some(WorktreeStatus {
            branch: projection.text(branch),
            target: projection.text(&worktree.body.target),
            changes: changes.map(|[files, added, removed]| Tally { files, added, removed }),
            behind,
            conflicts: conflicts.into_iter().map(conflict).collect::<Result<_>>()?,
            error: error.map(|error| view::error(&error, projection)),
            merge: merge.map(|merge| merge.state),
        }))
    }
}

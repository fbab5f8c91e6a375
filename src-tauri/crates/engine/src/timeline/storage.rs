//! Keeping a project's checkpoints whole, and within their cap.

use std::collections::HashMap;

use treadle_api::{ErrorCode, ProjectId, WorkspaceId};
use treadle_store::List;
use treadle_workspace::checkpoint::{Node, disk_use};

use super::{Intent, Timeline};
use crate::review::Kept;
use crate::{Engine, Result};

impl Timeline {
    /// If `work` fails over a damaged store, as after a power cut, it gives up what is damaged and tries once more.
    pub fn mending<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        match work() {
            Err(error) if error.code == ErrorCode::Storage && self.mend()? => work(),
            result => result,
        }
    }

    /// Says whether anything was damaged.
    fn mend(&self) -> Result<bool> {
        let (store, objects, mut known) = (&self.engine.store, self.checkpoints.objects()?, HashMap::new());
        let mut is_whole = |tree: &String| Result::Ok(objects.is_whole(Node::Folder(tree.parse()?), &mut known)?);
        let (mut damaged, mut is_lost) = (Vec::new(), false);
        for record in store.live_checkpoints(&self.project)? {
            damaged.extend((!is_whole(&record.base)? || !is_whole(&record.tree)?).then_some(record.id));
        }
        for tree in self.engine.intent(&self.site)?.iter().flat_map(Intent::trees) {
            is_lost |= !is_whole(tree)?;
        }
        drop(objects);
        if is_lost {
            store.conclude_intent(&self.project, &self.site, &[])?;
        } else if damaged.is_empty() {
            return Ok(false);
        }
        tracing::warn!(count = damaged.len(), "damaged checkpoints are given up");
        self.engine.clean_up(&self.project, &damaged).map(|()| true)
    }

    /// Frees what nothing refers to, and then the older half of the checkpoints, until there is room to grow again.
    pub(super) fn keep_within_cap(&self) -> Result<()> {
        let (engine, cap) = (&self.engine, u64::from(self.engine.settings()?.checkpoints.project_mb()) << 20);
        let used = || disk_use(&engine.checkpoint_folder(&self.project));
        if used() <= cap {
            return Ok(());
        }
        engine.clean_up(&self.project, &[])?;
        while used() > cap / 5 * 4 {
            let live: Vec<_> = engine.store.live_checkpoints(&self.project)?.iter().map(|record| record.id).collect();
            if live.is_empty() {
                break;
            }
            engine.clean_up(&self.project, &live[..live.len().div_ceil(2)])?;
        }
        Ok(())
    }
}

impl Engine {
    pub(super) fn intent(&self, workspace: &WorkspaceId) -> Result<Option<Intent>> {
        Ok(self.store.intent(workspace)?.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    /// Gives up these checkpoints, and frees the disk that no other needs. It may block.
    pub(crate) fn clean_up(&self, project: &ProjectId, expiring: &[u64]) -> Result<()> {
        self.checkpoints_of(&self.site(&project.clone().into())?)?.collect(|| {
            self.store.expire_checkpoints(expiring)?;
            let workspaces = self.store.worktrees(Some(project))?.into_iter().map(|worktree| worktree.id);
            let intents = workspaces.chain([project.clone().into()]).map(|workspace| self.intent(&workspace));
            let (intents, live) = (intents.collect::<Result<Vec<_>>>()?, self.store.live_checkpoints(project)?);
            let trees = live
                .iter()
                .flat_map(|record| [&record.base, &record.tree])
                .chain(intents.iter().flatten().flat_map(Intent::trees));
            let mut roots = trees.map(|tree| Ok(Node::Folder(tree.parse()?))).collect::<Result<Vec<_>>>()?;
            for thread in self.store.all_threads()?.iter().filter(|thread| thread.project == *project) {
                let kept = self.store.list(List::Kept(&thread.id))?;
                if live.iter().any(|record| record.thread.as_ref() == Some(&thread.id)) {
                    roots.extend(
                        kept.iter()
                            .map(|(_, value)| Kept::decode(value))
                            .flat_map(|kept| [kept.baseline, kept.then])
                            .flatten(),
                    );
                } else if !kept.is_empty() {
                    self.store.edit_list(
                        List::Kept(&thread.id),
                        &kept.into_iter().map(|(path, _)| (path, None)).collect::<Vec<_>>(),
                    )?;
                }
            }
            Ok(roots)
        })
    }
}

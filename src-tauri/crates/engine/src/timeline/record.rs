//! From a change that is about to be made to its rows in the timeline.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use treadle_api::{CheckpointId, CheckpointKind, ErrorCode, FileChange, ItemId, RunId, ThreadId};
use treadle_store::{CheckpointRecord, Lease, List};
use treadle_workspace::checkpoint::{Difference, Gap, Id, Node, Snapshot, Step, restore};
use treadle_workspace::git::head_of;

use super::{Timeline, Turn};
use crate::secrets::masked_json;
use crate::{Error, Result};

const LISTED_FILES: usize = 20;

/// What a row says of itself, as it is stored. Add to it, and never change a meaning.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mark {
    pub kind: CheckpointKind,
    pub subject: Option<String>,
    pub item: Option<ItemId>,
    pub run: Option<RunId>,
    pub prompt: Option<(ItemId, String)>,
    pub files: Vec<(String, FileChange)>,
    pub more_files: u32,
    /// For a rewind that moved the conversation: its last event before that.
    pub left_seq: Option<u64>,
    /// Its host died, so it has all that changed until the next one started.
    #[serde(default)]
    pub is_interrupted: bool,
    /// The commit that was checked out.
    #[serde(default)]
    pub head: Option<String>,
}

/// A change that has begun. It is stored, so that whoever has the turn next can see it through.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Intent {
    pub mark: Mark,
    /// A rewind's: where the conversation goes.
    pub through: Option<u64>,
    /// What the agent is to be told once it is made.
    pub notice: Option<String>,
    /// The conversation's last event before it.
    pub seq: u64,
    /// Its last event after it, where it is recorded later than it ended.
    #[serde(skip)]
    pub ended: Option<u64>,
    thread: Option<ThreadId>,
    base: String,
    content: String,
    /// The tree that Treadle itself is writing. With none, the change is whatever happens meanwhile.
    target: Option<String>,
}

/// What a change has come to.
#[derive(Clone, Copy)]
pub struct Taken {
    pub tree: Id,
    pub now: Snapshot,
}

pub struct Row {
    pub record: CheckpointRecord,
    pub mark: Mark,
}

impl Mark {
    pub fn new(kind: CheckpointKind, subject: Option<String>) -> Self {
        Self {
            kind,
            subject,
            item: None,
            run: None,
            prompt: None,
            files: Vec::new(),
            more_files: 0,
            left_seq: None,
            is_interrupted: false,
            head: None,
        }
    }
}

impl Row {
    pub fn id(&self) -> Result<CheckpointId> {
        checkpoint_id(self.record.id)
    }

    pub fn step(&self) -> Result<Step> {
        Ok(Step { before: self.record.base.parse()?, after: self.record.tree.parse()? })
    }

    pub fn is_agents(&self) -> bool {
        matches!(self.mark.kind, CheckpointKind::Edit | CheckpointKind::Command)
    }

    /// Whether a rewind takes it back. An earlier rewind is taken back too, which is how one goes forward again.
    pub fn is_threads(&self) -> bool {
        self.is_agents() || matches!(self.mark.kind, CheckpointKind::Rewind | CheckpointKind::Revert)
    }
}

fn checkpoint_id(number: u64) -> Result<CheckpointId> {
    number.to_string().parse().map_err(|_| Error::invalid("That is no checkpoint."))
}

pub fn change_of(before: Option<Node>, after: Option<Node>) -> FileChange {
    match (before, after) {
        (None, _) => FileChange::Added,
        (_, None) => FileChange::Deleted,
        _ => FileChange::Modified,
    }
}

/// Builds leave new ignored files behind all the time, and that alone is not worth a row.
fn is_news(change: &Difference) -> bool {
    change.gap() != Some(Gap::Ignored) || change.before.is_some()
}

impl Timeline {
    /// Oldest first.
    pub fn rows(&self, count: u64) -> Result<Vec<Row>> {
        let records = self.engine.store.checkpoints(&self.project, self.thread.as_ref(), count)?;
        records.into_iter().map(|record| Ok(Row { mark: serde_json::from_str(&record.body)?, record })).collect()
    }

    pub fn last_seq(&self) -> Result<u64> {
        Ok(self.thread.as_ref().map_or(Ok(0), |thread| self.engine.store.last_seq(thread))?)
    }

    pub fn intent(&self, mark: Mark, now: Snapshot) -> Result<Intent> {
        let (base, content, thread) = (now.tree.to_string(), now.content.to_string(), self.thread.clone());
        Ok(Intent {
            mark,
            through: None,
            notice: None,
            ended: None,
            seq: self.last_seq()?,
            thread,
            base,
            content,
            target: None,
        })
    }

    pub fn begin(&self, _: &Turn, intent: &Intent) -> Result<()> {
        Ok(self.engine.store.set_intent(&self.site, &masked_json(&self.engine.masker, intent)?)?)
    }

    /// Adds a checkpoint of the files as they are.
    pub async fn save(&self, turn: Turn, title: String) -> Result<CheckpointId> {
        let save = move |timeline: &Self| {
            let (_turn, now) = (turn, timeline.snapshot(&[], true)?);
            timeline.conclude(
                &timeline.intent(Mark::new(CheckpointKind::Saved, Some(title)), now)?,
                Taken { tree: now.tree, now },
            )
        };
        self.work(save).await?.ok_or_else(|| Error::new(ErrorCode::Internal, "The checkpoint was not recorded."))
    }

    /// What has changed outside `owned`, as far as checkpoints cover it.
    pub fn strays(&self, intent: &Intent, taken: Taken, owned: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let changes = self.checkpoints.compare(&self.checkpoints.objects()?, intent.base.parse()?, taken.tree)?;
        let strays =
            changes.iter().filter(|it| it.gap().is_none() && !owned.iter().any(|own| it.path.starts_with(own)));
        Ok(strays.map(|it| it.path.clone()).collect())
    }

    /// With `only`, changes to other files are left to be found as outside ones.
    pub fn take(&self, intent: &Intent, only: Option<&[PathBuf]>) -> Result<Taken> {
        let (now, base) = (self.snapshot(&[], false)?, intent.base.parse()?);
        let Some(only) = only else { return Ok(Taken { tree: now.tree, now }) };
        let objects = self.checkpoints.objects()?;
        let all = self.checkpoints.compare(&objects, base, now.tree)?;
        let own: Vec<_> = all.iter().filter(|change| only.contains(&change.path)).cloned().collect();
        let tree = if own.len() == all.len() { now.tree } else { objects.with(base, &own, &mut |_| Ok(true))? };
        Ok(Taken { tree, now })
    }

    /// Adds the change's row, after one for the state before it where that is new. None if nothing changed.
    pub fn conclude(&self, intent: &Intent, taken: Taken) -> Result<Option<CheckpointId>> {
        let added = self.mending(|| self.add_rows(intent, taken))?;
        Ok(added.inspect(|_| self.engine.survey_soon(&self.project, &self.site)))
    }

    fn add_rows(&self, intent: &Intent, Taken { tree, now }: Taken) -> Result<Option<CheckpointId>> {
        let (store, objects, base) = (&self.engine.store, self.checkpoints.objects()?, intent.base.parse::<Id>()?);
        let row = |mark: Mark, from: Id, to: Id, content: String, seq| {
            let changes = self.checkpoints.compare(&objects, from, to)?;
            let is_outside = mark.kind == CheckpointKind::Outside;
            let mut news = changes.iter().filter(|change| is_news(change) && !(is_outside && change.gap().is_some()));
            let name =
                |change: &Difference| (change.path.to_string_lossy().into(), change_of(change.before, change.after));
            let mark = Mark {
                files: news.by_ref().take(LISTED_FILES).map(name).collect(),
                more_files: news.count() as u32,
                head: head_of(self.workspace.root()),
                ..mark
            };
            let is_needed = !mark.files.is_empty()
                || mark.left_seq.is_some()
                || matches!(mark.kind, CheckpointKind::Start | CheckpointKind::Saved);
            let (base, tree, body) = (from.to_string(), to.to_string(), masked_json(&self.engine.masker, &mark)?);
            let record = CheckpointRecord {
                id: 0,
                at: 0,
                thread: self.thread.clone(),
                seq,
                base,
                tree,
                content,
                is_expired: false,
                body,
            };
            Result::Ok(is_needed.then_some(record))
        };
        let Some(own) = row(
            intent.mark.clone(),
            base,
            tree,
            now.content.to_string(),
            intent.ended.map_or_else(|| self.last_seq(), Ok)?,
        )?
        else {
            store.conclude_intent(&self.project, &self.site, &[])?;
            return Ok(None);
        };
        let lead =
            match store.checkpoints(&self.project, self.thread.as_ref(), 1)?.pop().filter(|last| !last.is_expired) {
                Some(last) => Some((CheckpointKind::Outside, last.tree.parse()?)),
                None => (intent.mark.kind != CheckpointKind::Saved).then_some((CheckpointKind::Start, base)),
            };
        let mark = |kind| Mark { prompt: intent.mark.prompt.clone(), ..Mark::new(kind, None) };
        let lead = lead
            .map(|(kind, from)| row(mark(kind), from, base, intent.content.clone(), intent.seq))
            .transpose()?
            .flatten();
        if let Some((thread, notice)) = self.thread.as_ref().zip(intent.notice.as_ref()) {
            let key = format!("{} {base} {tree}", intent.seq);
            store.edit_list(
                List::Notices(thread),
                &[(key.into(), Some(self.engine.masker.mask(notice).as_bytes().into()))],
            )?;
        }
        store
            .conclude_intent(&self.project, &self.site, &lead.into_iter().chain([own]).collect::<Vec<_>>())?
            .map(checkpoint_id)
            .transpose()
    }

    /// Writes `changes` over the intent's base: all of them, or none. A folder that they empty stays if `origin` has it.
    pub fn write(
        &self,
        turn: &Turn,
        mut intent: Intent,
        changes: &[Difference],
        origin: Option<Id>,
        lease: Option<Lease>,
    ) -> Result<Option<CheckpointId>> {
        let (objects, base) = (self.checkpoints.objects()?, intent.base.parse()?);
        let mut origin = origin.map(|tree| objects.browse(tree));
        let target = objects.with(base, changes, &mut |folder: &Path| {
            origin.as_mut().map_or(Ok(false), |origin| origin.is_folder(folder))
        })?;
        intent.target = Some(target.to_string());
        self.begin(turn, &intent)?;
        if let Err(error) = restore(&self.workspace, &objects, base, target, true) {
            restore(&self.workspace, &objects, target, base, false)?;
            self.engine.store.conclude_intent(&self.project, &self.site, &[])?;
            return Err(Error::from(error).hint("Nothing was changed."));
        }
        drop(objects);
        self.finish(&intent, target, lease)
    }

    fn finish(&self, intent: &Intent, tree: Id, lease: Option<Lease>) -> Result<Option<CheckpointId>> {
        lease.zip(intent.through).map_or(Ok(()), |(lease, through)| self.engine.rewind_conversation(lease, through))?;
        self.conclude(intent, Taken { tree, now: self.snapshot(&[], false)? })
    }

    pub(super) fn finish_abandoned(&self, mut intent: Intent) -> Result<()> {
        let timeline = Self { thread: intent.thread.clone(), ..self.clone() };
        let Some(target) = intent.target.as_deref().map(str::parse).transpose()? else {
            // Anyone may have changed anything since, so even a file tool's changes are only probable.
            (intent.mark.is_interrupted, intent.ended) = (true, Some(intent.seq + 1));
            if intent.mark.kind == CheckpointKind::Edit {
                intent.mark.kind = CheckpointKind::Command;
            }
            return timeline.conclude(&intent, timeline.take(&intent, None)?).map(drop);
        };
        restore(&self.workspace, &self.checkpoints.objects()?, intent.base.parse()?, target, false)?;
        // A conversation that has gone on since, or has been rewound already, stays as it is.
        let is_waiting = intent.through.is_some() && timeline.last_seq()? == intent.seq;
        let lease = intent
            .thread
            .as_ref()
            .filter(|_| is_waiting)
            .map(|thread| self.engine.store.lease(thread))
            .transpose()?
            .flatten();
        timeline.finish(&intent, target, lease).map(drop)
    }
}

impl Intent {
    pub(super) fn trees(&self) -> impl Iterator<Item = &String> {
        self.target.iter().chain([&self.base])
    }
}

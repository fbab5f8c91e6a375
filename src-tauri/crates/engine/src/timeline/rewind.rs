//! What a rewind would do, and doing it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use treadle_api::{
    CheckpointId, CheckpointKind, ErrorCode, RewindConflict, RewindRequest, RewindTarget, UncoveredReason, Version,
};
use treadle_store::Lease;
use treadle_workspace::ContentHash;
use treadle_workspace::checkpoint::{Difference, Gap, Id, Snapshot, Undone};

use super::{Mark, Row, Timeline, Turn};
use crate::log::{Event, Logged};
use crate::{Error, Result};

const NAMED_FILES: usize = 30;

pub struct Rewinding {
    pub files: Vec<Planned>,
    pub uncovered: BTreeMap<PathBuf, UncoveredReason>,
    /// The event that the conversation would end with.
    pub through: Option<u64>,
    /// The user's message that it goes back to.
    pub message: Option<Event>,
    subject: String,
    now: Snapshot,
    /// The tree before the first of the changes.
    origin: Option<Id>,
}

#[derive(Debug)]
pub struct Planned {
    /// From what the file is now.
    pub change: Difference,
    pub is_probable: bool,
    pub conflict: Option<RewindConflict>,
}

/// The first few, for a sentence.
pub fn named<'a>(paths: impl Iterator<Item = &'a Path>) -> String {
    let names: Vec<_> = paths.map(Path::to_string_lossy).collect();
    let more =
        if names.len() > NAMED_FILES { format!(" and {} more", names.len() - NAMED_FILES) } else { String::new() };
    names[..names.len().min(NAMED_FILES)].join(", ") + &more
}

fn reason(gap: Gap) -> UncoveredReason {
    match gap {
        Gap::Ignored => UncoveredReason::Ignored,
        Gap::TooLarge => UncoveredReason::TooLarge,
        Gap::OverCap => UncoveredReason::OverCap,
        Gap::Unreadable => UncoveredReason::Unreadable,
        Gap::GitFolder => UncoveredReason::GitFolder,
    }
}

impl Rewinding {
    pub fn version(&self) -> Version {
        Version::from_hash(ContentHash::of(format!("{:?}", (&self.files, self.through)).as_bytes()).0)
    }
}

impl Timeline {
    /// The row of that id, if its content is still there.
    pub fn find<'a>(&self, rows: &'a [Row], id: &CheckpointId) -> Result<&'a Row> {
        match rows.iter().find(|row| row.record.id.to_string() == id.as_str()) {
            Some(row) if !row.record.is_expired => Ok(row),
            Some(_) => Err(Error::new(ErrorCode::NotFound, "That checkpoint has been cleaned up.")),
            None => Err(Error::new(ErrorCode::NotFound, "The thread has no such checkpoint.")),
        }
    }

    pub fn plan_rewind(&self, RewindRequest { target, files, conversation, .. }: &RewindRequest) -> Result<Rewinding> {
        if !files && !conversation {
            return Err(Error::invalid("Choose the files, the conversation or both."));
        }
        let (rows, mut message) = (self.rows(u64::MAX)?, None);
        let (undone, through, subject): (Vec<_>, _, _) = match target {
            RewindTarget::Checkpoint { checkpoint } => {
                let to = &self.find(&rows, checkpoint)?.record;
                (
                    rows.iter().filter(|row| row.record.id > to.id && row.is_threads()).collect(),
                    Some(to.seq),
                    "To an earlier checkpoint",
                )
            }
            RewindTarget::Undo { checkpoint } => {
                let row = self.find(&rows, checkpoint)?;
                (
                    vec![row],
                    row.mark.left_seq,
                    if row.mark.kind == CheckpointKind::Rewind { "Undid a rewind" } else { "Took back one checkpoint" },
                )
            }
            RewindTarget::Message { item } => {
                let thread = self.thread.as_ref().ok_or_else(|| Error::invalid("Only a thread has messages."))?;
                let Logged { seq, event: event @ (Event::User { .. } | Event::Commanded { .. }) } =
                    self.engine.event_of(thread, item)?
                else {
                    return Err(Error::invalid("Only a message of yours can be rewound to."));
                };
                message = Some(event);
                (
                    rows.iter().filter(|row| row.record.seq >= seq && row.is_threads()).collect(),
                    Some(seq - 1),
                    "To before a message",
                )
            }
        };
        let last = self.last_seq()?;
        let (expired, undone): (Vec<_>, Vec<_>) =
            undone.into_iter().filter(|_| *files).partition(|row| row.record.is_expired);
        let mut plan = self.plan_files(&undone)?;
        let lost =
            expired.iter().flat_map(|row| &row.mark.files).map(|(name, _)| (name.into(), UncoveredReason::Expired));
        plan.uncovered.extend(lost);
        Ok(Rewinding {
            through: through.filter(|&through| *conversation && through < last),
            message,
            subject: subject.into(),
            ..plan
        })
    }

    fn plan_files(&self, undone: &[&Row]) -> Result<Rewinding> {
        let steps = undone.iter().map(|row| row.step()).collect::<Result<Vec<_>>>()?;
        let histories = self.checkpoints.histories(&self.checkpoints.objects()?, &steps)?;
        let now = self.snapshot_with(histories.files.keys().chain(histories.hidden.keys()), true)?;
        let objects = self.checkpoints.objects()?;
        let (mut browser, mut files) = (objects.browse(now.tree), Vec::new());
        let mut uncovered: BTreeMap<_, _> = histories.gaps.into_iter().map(|(path, gap)| (path, reason(gap))).collect();
        for (path, &after) in &histories.hidden {
            let before = browser.file(path)?;
            if before.and_then(|node| node.gap()).is_none() {
                uncovered.remove(path);
                let (change, conflict) =
                    (Difference { path: path.clone(), before, after }, before.map(|_| RewindConflict::Edited));
                files.extend((before != after).then_some(Planned { change, is_probable: true, conflict }));
            }
        }
        for (path, edits) in histories.files.into_iter().filter(|(path, _)| !histories.hidden.contains_key(path)) {
            let before = browser.file(&path)?;
            // A file whose history has a hole in it is left alone.
            if let Some(gap) = before
                .and_then(|node| node.gap())
                .map(reason)
                .or(uncovered.get(&path).copied().filter(|it| *it == UncoveredReason::TooLarge))
            {
                uncovered.insert(path, gap);
                continue;
            }
            let result = objects.undo(&edits, before)?;
            let is_probable = edits.iter().any(|edit| undone[edit.step].mark.kind == CheckpointKind::Command);
            let conflict = match result {
                Undone::Conflict(_) => Some(RewindConflict::Edited),
                _ if edits.iter().any(|edit| undone[edit.step].mark.is_interrupted) => {
                    Some(RewindConflict::Interrupted)
                }
                Undone::Merged(None) if is_probable && histories.removing.contains(&edits[0].step) => {
                    Some(RewindConflict::Moved)
                }
                Undone::Merged(_) => None,
            };
            files.extend((result.node() != before).then(|| Planned {
                change: Difference { path, before, after: result.node() },
                is_probable,
                conflict,
            }));
        }
        let removed: BTreeSet<_> = files
            .iter()
            .filter(|file| file.change.after.is_none() && file.conflict.is_none())
            .map(|file| file.change.path.clone())
            .collect();
        for file in files.iter_mut().filter(|file| file.change.before.is_none()) {
            if !browser.has_room(&file.change.path, &removed)? {
                file.conflict = Some(RewindConflict::Blocked);
            }
        }
        let origin = steps.first().map(|step| step.before);
        Ok(Rewinding { files, uncovered, through: None, message: None, subject: String::new(), now, origin })
    }

    /// A snapshot that covers these files even where they are ignored.
    pub fn snapshot_with<'a>(&self, paths: impl Iterator<Item = &'a PathBuf>, is_thorough: bool) -> Result<Snapshot> {
        let (now, mut extras) = (self.snapshot(&[], is_thorough)?, Vec::new());
        {
            let objects = self.checkpoints.objects()?;
            let mut browser = objects.browse(now.tree);
            for path in paths {
                extras.extend(
                    (browser.get(path)?.and_then(|node| node.gap()) == Some(Gap::Ignored)).then(|| path.clone()),
                );
            }
        }
        if extras.is_empty() { Ok(now) } else { self.snapshot(&extras, false) }
    }

    /// `choice` says of a file whether to go ahead with it. It returns the rewind's checkpoint and its number of files.
    pub fn rewind(
        &self,
        turn: &Turn,
        plan: &Rewinding,
        choice: impl Fn(&Path) -> Option<bool>,
        lease: Option<Lease>,
    ) -> Result<(CheckpointId, usize)> {
        let is_open = |file: &&Planned| match choice(&file.change.path) {
            Some(overwrites) => overwrites && file.conflict == Some(RewindConflict::Blocked),
            None => file.conflict.is_some(),
        };
        if plan.files.iter().any(|file| is_open(&file)) {
            let names = named(plan.files.iter().filter(is_open).map(|file| file.change.path.as_path()));
            return Err(Error::new(
                ErrorCode::Conflict,
                format!("Nothing was changed, because taking these back could lose something else: {names}."),
            )
            .hint("Choose for each whether to keep it or to overwrite it."));
        }
        let changes: Vec<_> = plan
            .files
            .iter()
            .filter(|file| choice(&file.change.path) != Some(false))
            .map(|file| file.change.clone())
            .collect();
        let mut intent = self.intent(Mark::new(CheckpointKind::Rewind, Some(plan.subject.clone())), plan.now)?;
        (intent.through, intent.mark.left_seq) = (plan.through, plan.through.map(|_| intent.seq));
        let names = named(changes.iter().map(|change| change.path.as_path()));
        intent.notice = Some(match (changes.is_empty(), plan.through) {
            (true, _) => {
                "The user has rewound this conversation. Files may still have changes from the part that is gone."
                    .into()
            }
            (false, Some(_)) => format!(
                "The user has rewound this conversation, and with it these files: {names}. Read a file again before you change it."
            ),
            (false, None) => format!(
                "The user has rewound changes to these files: {names}. Read a file again before you change it, and don't redo what was taken back unless you are asked to."
            ),
        });
        let checkpoint = self.write(turn, intent, &changes, plan.origin, lease)?;
        Ok((checkpoint.ok_or_else(|| Error::invalid("There is nothing to take back."))?, changes.len()))
    }
}

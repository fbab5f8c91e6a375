//! One file's diff, and what is known of each hunk.

use std::collections::HashMap;
use std::path::Path;

use treadle_api::{DataUrl, DiffImage, ErrorCode, FileDiff, HunkFacts, HunkId, Projection, Share, StepLink};
use treadle_workspace::diff::Diff;
use treadle_workspace::lines::{Authors, Lines, Swap, meet};
use treadle_workspace::{ContentHash, FileError, Text, images};

use super::stored::text_of;
use super::{File, LINK, Reader, Side};
use crate::{Error, Result, view};

const TEXT_BYTES: usize = 4 * 1024 * 1024;
const MAX_BYTES: u64 = 32 * 1024 * 1024;
/// A file's lines are followed through this many of its latest edits.
const TRACED_EDITS: usize = 50;
const LINKED_STEPS: usize = 3;

/// One side of a file.
#[derive(Default)]
pub struct Content {
    /// None if it does not exist.
    pub bytes: Option<Vec<u8>>,
    /// Masked. None if it is binary or too large.
    pub text: Option<String>,
    size: u64,
}

/// Two sides that are text, and their diff.
pub(super) struct Compared {
    pub old: Content,
    pub new: Content,
    pub diff: Diff,
    /// One for each hunk.
    pub ids: Vec<Option<HunkId>>,
}

impl Content {
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::of(self.bytes.as_deref().unwrap_or_default())
    }

    /// Whether lines can be moved between the two by their numbers.
    pub fn goes_with(&self, other: &Self) -> bool {
        let fits = |one: &Self, other: &Self| {
            one.text.as_ref().is_some_and(|text| one.lines().goes_with(text, &other.lines()))
        };
        fits(self, other) && fits(other, self)
    }

    /// Git may convert line endings, so they make no difference here.
    pub fn swaps_to(&self, new: &Self) -> Result<Vec<Swap>> {
        Ok(Swap::between(&self.text().replace("\r\n", "\n"), &new.text().replace("\r\n", "\n"))?)
    }
}

pub fn image(bytes: &[u8]) -> Option<DiffImage> {
    let image = images::prepare(bytes)?.ok()?;
    Some(DiffImage { url: DataUrl::new(image.media_type, &image.bytes), bytes: bytes.len() as u64 })
}

impl Reader {
    pub(super) async fn content(&self, side: &Side, path: &Path) -> Result<Content> {
        let from_git = match (side, &self.listing.repository) {
            (Side::Git(blob), Some(repository)) => Some(repository.content(blob, path).await?),
            _ => None,
        };
        let (side, file) = (side.clone(), self.timeline.workspace.listed(path));
        let load = move |timeline: &crate::timeline::Timeline| {
            let bytes = match side {
                Side::Stored(node) => node.blob().map(|id| timeline.checkpoints.objects()?.read(id)).transpose()?,
                Side::Disk(_) => match file.content(MAX_BYTES) {
                    Ok(bytes) => Some(bytes),
                    Err(FileError::Missing | FileError::Folder) => None,
                    Err(FileError::TooLarge(size)) => return Ok(Content { size, ..Content::default() }),
                    Err(error) => return Err(Error::new(ErrorCode::NotFound, format!("{} {error}.", file.name()))),
                },
                Side::Absent | Side::Git(_) => from_git,
            };
            let raw = bytes.as_deref().unwrap_or_default();
            // It is masked whole, as a secret can span lines.
            let text = (raw.len() <= TEXT_BYTES)
                .then(|| Text::decode(raw).ok())
                .flatten()
                .map(|text| timeline.engine.masker.mask(text.as_str()).into());
            Ok(Content { size: raw.len() as u64, text, bytes })
        };
        self.timeline.work(load).await
    }

    /// The old, then the new.
    pub async fn sides(&self, file: &File) -> Result<[Content; 2]> {
        Ok([self.content(&file.old, file.old_path()).await?, self.content(&file.new, &file.path).await?])
    }

    pub(super) async fn compare(&self, file: &File, ignores_whitespace: bool) -> Result<Compared> {
        let [old, new] = self.sides(file).await?;
        let counted = file.change.as_ref().map(|change| change.added + change.removed);
        let has_hunks = [file.old.mode(), file.new.mode()].iter().all(|mode| *mode != Some(LINK));
        let compare = move || {
            let diff = match old.text.as_ref().zip(new.text.as_ref()) {
                None => Diff::default(),
                Some((old, new)) if ignores_whitespace => Diff::ignoring_whitespace(old, new)?,
                Some((old, new)) => as_git_sees(old, new, counted)?,
            };
            let whole = diff.hunks.len().saturating_sub(usize::from(diff.omitted_lines > 0));
            let mut ids: Vec<_> =
                names(&diff).take(if has_hunks && old.goes_with(&new) { whole } else { 0 }).map(Some).collect();
            ids.resize(diff.hunks.len(), None);
            Ok(Compared { old, new, diff, ids })
        };
        tokio::task::spawn_blocking(compare).await?
    }

    pub async fn diff(&self, file: &File, ignores_whitespace: bool, projection: &Projection) -> Result<FileDiff> {
        if file.is_repository() {
            return Ok(FileDiff::Repository);
        }
        let Compared { old, new, diff, ids } = self.compare(file, ignores_whitespace).await?;
        if old.text.is_none() || new.text.is_none() {
            return Ok(tokio::task::spawn_blocking(move || not_text(&old, &new)).await?);
        }
        let unstaged = match file.staged {
            Some(Share::Part) => self.staged_content(file).await?.1.swaps_to(&new)?,
            _ => Vec::new(),
        };
        let unkept = match file.kept {
            Some(Share::Part) => self.content(&file.baselines[0].into(), &file.path).await?.swaps_to(&new)?,
            _ => Vec::new(),
        };
        let authors = self.authors(file, &new).await?;
        let facts = diff.hunks.iter().zip(ids).map(|(hunk, id)| {
            let swaps = Swap::in_hunk(hunk);
            let share = |whole: Option<Share>, pending: &[Swap]| match swaps
                .iter()
                .filter(|swap| pending.iter().any(|other| meet(&swap.new, &other.new)))
                .count()
            {
                _ if whole != Some(Share::Part) => whole,
                0 => Some(Share::All),
                count => Some(if count == swaps.len() { Share::None } else { Share::Part }),
            };
            let steps = authors
                .iter()
                .flat_map(|authors| swaps.iter().flat_map(|swap| authors.of_lines(&swap.new)))
                .collect::<std::collections::BTreeSet<_>>();
            let steps =
                steps.into_iter().rev().filter_map(|step| self.link(step, projection)).take(LINKED_STEPS).collect();
            HunkFacts { id, staged: share(file.staged, &unstaged), kept: share(file.kept, &unkept), steps }
        });
        Ok(FileDiff::Text {
            facts: facts.collect(),
            diff: view::diff(&diff, projection),
            new_lines: new.text().lines().count() as u32,
        })
    }

    /// For a model.
    pub async fn patch(&self, file: &File) -> Result<String> {
        if file.is_repository() || super::flags::is_lock_file(&file.path) {
            return Ok(String::new());
        }
        let hunks = self.compare(file, false).await?.diff.hunks;
        Ok(hunks
            .iter()
            .map(|hunk| format!("\n@@ {} {}\n{}", file.path.display(), hunk.heading, hunk.lines.concat()))
            .collect())
    }

    /// For a reviewer, with the number of each line on the new side.
    pub async fn numbered_patch(&self, file: &File) -> Result<String> {
        if file.is_repository() || super::flags::is_lock_file(&file.path) {
            return Ok(String::new());
        }
        let mut text = String::new();
        for hunk in self.compare(file, false).await?.diff.hunks {
            let mut numbers = hunk.new_start..;
            text += "@@\n";
            for line in &hunk.lines {
                let number = (!line.starts_with('-')).then(|| numbers.next()).flatten();
                text += &format!(
                    "{}\t{}\n",
                    number.map(|it| it.to_string()).unwrap_or_default(),
                    line.trim_end_matches('\n')
                );
            }
        }
        Ok(text)
    }

    /// What the index has of the file.
    pub(super) async fn staged_content(&self, file: &File) -> Result<(Side, Content)> {
        let [staged, ..] = self.repository()?.in_index(&file.path).await?;
        let side = staged.map_or(Side::Absent, Side::Git);
        Ok((side.clone(), self.content(&side, &file.path).await?))
    }

    /// Which of the thread's steps each line of the new side comes from.
    async fn authors(&self, file: &File, new: &Content) -> Result<Option<Authors<usize>>> {
        let Some(edits) = self.listing.histories.files.get(&file.path) else { return Ok(None) };
        let (edits, listing, now) =
            (edits[edits.len().saturating_sub(TRACED_EDITS)..].to_vec(), self.listing.clone(), new.text().to_owned());
        let trace = move |timeline: &crate::timeline::Timeline| {
            let objects = timeline.checkpoints.objects()?;
            let text = |node| {
                Result::Ok(timeline.engine.masker.mask(&text_of(&objects, node)?.unwrap_or_default()).into_owned())
            };
            let mut last = text(edits[0].before)?;
            let mut authors = Authors::of(&last);
            for edit in edits {
                let (before, after) = (text(edit.before)?, text(edit.after)?);
                authors.follow(&last, &before, None)?;
                authors.follow(&before, &after, Some(edit.step).filter(|&step| listing.steps[step].is_agents()))?;
                last = after;
            }
            authors.follow(&last, &now, None)?;
            Ok(Some(authors))
        };
        self.timeline.work(trace).await
    }

    fn link(&self, step: usize, projection: &Projection) -> Option<StepLink> {
        let row = &self.listing.steps[step];
        Some(StepLink {
            checkpoint: row.id().ok()?,
            item: row.mark.item.clone()?,
            prompt: row.mark.prompt.as_ref().map(|prompt| view::prompt(prompt, projection)),
        })
    }
}

fn not_text(old: &Content, new: &Content) -> FileDiff {
    let sides = [old, new].map(|side| (side.size > 0 || side.bytes.is_some()).then_some(side));
    let [old_bytes, new_bytes] = sides.map(|side| Some(side?.size));
    match sides.map(|side| side.map(|side| image(side.bytes.as_deref()?))) {
        [old @ (None | Some(Some(_))), new @ (None | Some(Some(_)))] => {
            FileDiff::Image { old: old.flatten(), new: new.flatten() }
        }
        _ if old.size.max(new.size) > TEXT_BYTES as u64 => FileDiff::TooLarge { bytes: old.size.max(new.size) },
        _ => FileDiff::Binary { old_bytes, new_bytes },
    }
}

/// A hunk is named by its lines. Twins also have their places in the name, so that acting on one renames the others.
fn names(diff: &Diff) -> impl Iterator<Item = HunkId> {
    let mut twins = HashMap::<_, u32>::new();
    diff.hunks.iter().for_each(|hunk| *twins.entry(&hunk.lines).or_default() += 1);
    diff.hunks.iter().map(move |hunk| {
        let place = (twins[&hunk.lines] > 1).then_some(hunk.new_start);
        HunkId::from_hash(ContentHash::of(format!("{place:?}{}", hunk.lines.concat()).as_bytes()).0)
    })
}

/// Git's own count of changed lines tells whether it converts this file's line endings, in either direction.
fn as_git_sees(old: &str, new: &str, counted: Option<u32>) -> Result<Diff> {
    let exact = Diff::between(old, new)?;
    let distance = |diff: &Diff| counted.map_or(0, |counted| (diff.added + diff.removed).abs_diff(counted));
    if distance(&exact) == 0 || !(old.contains("\r\n") || new.contains("\r\n")) {
        return Ok(exact);
    }
    let converted = Diff::between(&old.replace("\r\n", "\n"), &new.replace("\r\n", "\n"))?;
    Ok(std::cmp::min_by_key(exact, converted, distance))
}

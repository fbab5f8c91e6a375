//! Finds the deleted and the added file that are one.

use std::collections::{HashMap, HashSet};

use treadle_api::FileChange;
use treadle_workspace::checkpoint::{Node, Objects};

use super::File;
use super::stored::text_of;
use crate::Result;

/// With more pairs than this, only a file that is unchanged is followed.
const COMPARED_PAIRS: usize = 400;

pub(super) fn pair(files: &mut Vec<File>, objects: &Objects) -> Result<()> {
    let of_kind = |kind| files.iter().enumerate().filter(move |(_, file)| file.kind == kind).map(|(nth, _)| nth);
    let (deleted, added): (Vec<_>, Vec<_>) =
        (of_kind(FileChange::Deleted).collect(), of_kind(FileChange::Added).collect());
    let content = |nth: usize| files[nth].old.node().or(files[nth].new.node());
    let mut by_content: HashMap<_, _> = deleted.iter().map(|&nth| (content(nth).and_then(Node::blob), nth)).collect();
    let mut pairs: HashMap<usize, usize> =
        added.iter().filter_map(|&new| Some((by_content.remove(&content(new).and_then(Node::blob))?, new))).collect();
    if (1..=COMPARED_PAIRS).contains(&(deleted.len() * added.len())) {
        let texts = deleted
            .iter()
            .chain(&added)
            .map(|&nth| Ok((nth, text_of(objects, content(nth))?.unwrap_or_default())))
            .collect::<Result<HashMap<_, _>>>()?;
        let lines: HashMap<_, HashSet<_>> =
            texts.iter().map(|(&nth, text)| (nth, text.lines().map(str::trim).collect())).collect();
        let size = |nth: &usize| lines[nth].iter().map(|line| line.len()).sum::<usize>();
        for &old in &deleted {
            let shared = |new: &&usize| {
                100 * lines[&old].intersection(&lines[new]).map(|line| line.len()).sum::<usize>()
                    / size(&old).max(size(new)).max(1)
            };
            let best = added
                .iter()
                .filter(|new| !pairs.values().any(|taken| taken == *new))
                .max_by_key(shared)
                .filter(|new| shared(new) >= 50);
            if let Some(&new) = best {
                pairs.entry(old).or_insert(new);
            }
        }
    }
    for (&old, &new) in &pairs {
        let (old, file) = (&files[old], &files[new]);
        files[new] = File {
            renamed_from: Some(old.path.clone()),
            kind: FileChange::Renamed,
            kept: file.kept,
            is_mixed: file.is_mixed || old.is_mixed,
            baselines: [file.baselines[0], old.baselines[0]],
            ..File::stored(file.path.clone(), old.old.node(), file.new.node())
        };
    }
    let mut places = 0..;
    files.retain(|_| places.next().is_none_or(|nth| !pairs.contains_key(&nth)));
    Ok(())
}

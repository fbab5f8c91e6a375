//! A range of a file that is too large to hold.

use std::ops::Range;

use tokio_util::sync::CancellationToken;
use treadle_net::Masker;
use treadle_workspace::stream::Wanted;
use treadle_workspace::{FileError, InsidePath};

use super::{LINE_BYTES, number};
use crate::log::{Detail, Outcome};
use crate::tools::{RESULT_BYTES, Refusal};

/// The masker needs what comes before the range, as a private key is known by its first line, and what follows a cut.
const LINES_BEFORE: usize = 200;
const BYTES_AFTER: usize = 2000;

pub fn read(
    path: &InsidePath,
    lines: Range<usize>,
    masker: &Masker,
    cancel: &CancellationToken,
) -> Result<Outcome, Refusal> {
    let (name, first, bytes_per_line) =
        (path.name(), lines.start.saturating_sub(LINES_BEFORE), LINE_BYTES + BYTES_AFTER);
    let bytes_in_all = (LINES_BEFORE + 1) * bytes_per_line + 2 * RESULT_BYTES;
    let wanted = Wanted { lines: first..lines.end, bytes_per_line, bytes_in_all };
    let excerpt = path.excerpt(&wanted, cancel).map_err(|error: FileError| super::unreadable(&name, error))?;
    if let Some(total) = excerpt.total.filter(|&total| total <= lines.start) {
        return Err(super::too_short(&name, total));
    }
    let text: String = excerpt.lines.iter().flat_map(|(line, _)| [line.as_str(), "\n"]).collect();
    let masked = masker.mask(&text);
    let all = (first..).zip(masked.lines().zip(&excerpt.lines)).map(|(index, (line, (_, more)))| (index, line, *more));
    let (mut page, count) = number(all.skip(lines.start - first));
    let end = lines.start + count;
    if excerpt.total != Some(end) {
        page += &format!("[Lines {} to {end} of a very large file. Read on with offset {}.]", lines.start + 1, end + 1);
    }
    Ok(Outcome::succeeded(page).with(Detail::Read { lines: count as u32 }))
}

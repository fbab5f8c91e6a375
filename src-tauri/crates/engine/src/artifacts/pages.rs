//! Cuts an artifact into pages for the window.

use treadle_api::{ArtifactPage, Projection};

use super::masking::safe_cut;
use crate::view;

const PAGE: usize = 64 * 1024;
/// As long as a path can be.
const REACH: usize = 4096;

/// Whole lines from `offset` on. Only a line that is longer than a page is cut, and never inside a span.
pub fn page(text: &str, offset: u64, projection: &Projection) -> ArtifactPage {
    let boundary = |at: usize| {
        let at = text.ceil_char_boundary(at);
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let end = text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
        match end - start {
            _ if at == start => at,
            ..=PAGE => end,
            _ => safe_cut(text, at, REACH, |text| view::output(text, projection)).unwrap_or(end).min(end),
        }
    };
    let start = boundary(usize::try_from(offset).unwrap_or(usize::MAX).min(text.len()));
    let end = boundary(start + PAGE);
    ArtifactPage {
        text: view::output(&text[start..end], projection),
        next: (end < text.len()).then_some(end as u64),
        kept_bytes: text.len() as u64,
    }
}

//! Any text as a patch, applied to any file. The file follows the first `=====`.

use treadle_workspace::Text;
use treadle_workspace::edit::patch::{Action, Sign, apply, parse};

/// A patch that applies loses no line that it did not remove. Says whether one applied.
pub fn check(data: &[u8]) -> bool {
    let at = data.windows(5).position(|part| part == b"=====").unwrap_or(data.len());
    let (patch, before) = (String::from_utf8_lossy(&data[..at]), data.get(at + 5..).unwrap_or_default());
    let (Ok(files), Ok(text)) = (parse(&patch), Text::decode(before)) else { return false };
    let mut has_applied = false;
    for file in files {
        let Action::Update { hunks, .. } = file.action else { continue };
        let Ok(after) = apply(&text, &hunks) else { continue };
        has_applied = true;
        // Lines can be told apart as bytes only where the encoding extends ASCII.
        if before == text.as_str().as_bytes() {
            let removed = hunks.iter().flat_map(|hunk| &hunk.lines).filter(|(sign, _)| *sign == Sign::Removed).count();
            assert!(lost_lines(before, &after) <= removed);
        }
    }
    has_applied
}

fn lost_lines(before: &[u8], after: &[u8]) -> usize {
    fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty())
    }
    let mut left: Vec<_> = lines(after).collect();
    lines(before)
        .filter(|line| left.iter().position(|other| other == line).map(|at| left.swap_remove(at)).is_none())
        .count()
}

//! Reads text files of any size and encoding without holding them whole.

use std::fs::OpenOptions;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tokio_util::sync::CancellationToken;

use crate::text::{self, SNIFFED};
use crate::{FileError, InsidePath, TextError, platform};

/// How much of a file's start tells its encoding.
const SAMPLE: u64 = 1024 * 1024;
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// Which lines to read, and how much of them.
pub struct Wanted {
    /// Counted from 0.
    pub lines: Range<usize>,
    pub bytes_per_line: usize,
    pub bytes_in_all: usize,
}

#[derive(Default)]
pub struct Excerpt {
    /// The start of each line without its ending, and how many more bytes it has.
    pub lines: Vec<(String, usize)>,
    /// How many lines the file has, if its end was reached.
    pub total: Option<usize>,
}

/// The file's text as UTF-8, though stray bytes in a UTF-8 file are passed on. None if it is binary.
pub(crate) fn open(path: &Path) -> io::Result<Option<impl Read + use<>>> {
    let mut file = platform::open_plainly(path, OpenOptions::new().read(true))?;
    let mut sample = Vec::with_capacity(SNIFFED);
    file.by_ref().take(SNIFFED as u64).read_to_end(&mut sample)?;
    let mut sound = sample.len();
    // A NUL settles it: the file is UTF-16 or binary.
    if sample.len() == SNIFFED && !sample.contains(&0) {
        let is_cut = file.by_ref().take(SAMPLE).read_to_end(&mut sample)? as u64 == SAMPLE;
        // Half a character at the cut would speak against the right encoding. No encoding has these bytes inside one.
        sound = sample.iter().rposition(|&byte| byte < b'0').filter(|_| is_cut).unwrap_or(sample.len());
    }
    let marked = Encoding::for_bom(&sample).map(|(encoding, _)| encoding);
    let Some(encoding) = marked.or_else(|| text::detect(&sample[..sound]).ok()) else { return Ok(None) };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding).filter(|&encoding| encoding != UTF_8)).utf8_passthru(true).strip_bom(true);
    Ok(Some(decoder.build(Cursor::new(sample).chain(file))))
}

impl InsidePath {
    /// Some lines of a file that is too large to read whole.
    pub fn excerpt(&self, wanted: &Wanted, cancel: &CancellationToken) -> Result<Excerpt, FileError> {
        let mut reader = BufReader::with_capacity(256 * 1024, open(self.absolute())?.ok_or(TextError::Binary)?);
        let (began, mut excerpt, mut room) = (Instant::now(), Excerpt::default(), wanted.bytes_in_all);
        let (mut number, mut line, mut length) = (0, Vec::new(), 0);
        loop {
            if cancel.is_cancelled() || began.elapsed() > TIME_LIMIT {
                return Err(FileError::TooSlow);
            }
            let block = reader.fill_buf()?;
            let (size, is_last) = (block.len(), block.is_empty());
            let block = if is_last && length > 0 { b"\n" } else { block };
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', block).chain([block.len()]) {
                if start < block.len() && (number >= wanted.lines.end || room == 0) {
                    return Ok(excerpt);
                }
                let is_wanted = number >= wanted.lines.start;
                if is_wanted {
                    line.extend_from_slice(&block[start..end.min(start + wanted.bytes_per_line - line.len())]);
                }
                length += end - start;
                if end < block.len() {
                    if is_wanted {
                        room = room.saturating_sub(line.len() + 1);
                        let text = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line));
                        excerpt.lines.push((text.into(), length - line.len()));
                        line.clear();
                    }
                    (number, length, start) = (number + 1, 0, end + 1);
                }
            }
            if is_last {
                return Ok(Excerpt { total: Some(number), ..excerpt });
            }
            reader.consume(size);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Workspace;

    #[test]
    fn an_excerpt_is_decoded_and_bounded_and_knows_the_end() {
        let folder = tempfile::tempdir().unwrap();
        let text = format!("\u{FEFF}één\r\n{}\n\nlast", "x".repeat(600_000));
        std::fs::write(folder.path().join("f"), text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>())
            .unwrap();
        let path = Workspace::open(folder.path()).unwrap().resolve("f").unwrap();
        let read = |lines| {
            let wanted = Wanted { lines, bytes_per_line: 6, bytes_in_all: 100 };
            path.excerpt(&wanted, &CancellationToken::new()).map(|excerpt| (excerpt.lines, excerpt.total)).unwrap()
        };
        assert_eq!(read(0..2), (vec![("één".into(), 0), ("xxxxxx".into(), 599_994)], None));
        assert_eq!(read(2..4), (vec![(String::new(), 0), ("last".into(), 0)], Some(4)));
        assert_eq!(read(7..9), (Vec::new(), Some(4)));
    }
}

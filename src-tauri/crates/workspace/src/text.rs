//! Text in whatever encoding a file has, with a way back to its exact bytes.

use std::borrow::Cow;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file is looked at to tell binary from text, as Git does.
pub(crate) const SNIFFED: usize = 8000;
/// With fewer bytes outside ASCII than this, several encodings fit equally well.
const TELLING: usize = 12;

pub struct Text<'a> {
    bytes: &'a [u8],
    /// The length of the byte order mark.
    mark: usize,
    encoding: &'static Encoding,
    text: Cow<'a, str>,
    is_lossy: bool,
}

/// Each message continues a sentence that starts with the file's name.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TextError {
    #[error("is a binary file")]
    Binary,
    #[error("is encoded as {encoding}, which cannot hold {character:?}")]
    Unencodable { encoding: &'static str, character: char },
    #[error("has bytes there that are not valid {0}, and the change would destroy them")]
    Undecodable(&'static str),
    #[error("has too little text outside ASCII to tell its encoding, so no more can be added")]
    Unsure,
}

impl<'a> Text<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self, TextError> {
        let (encoding, mark) = match Encoding::for_bom(bytes) {
            Some(marked) => marked,
            None => (detect(bytes)?, 0),
        };
        let (text, is_lossy) = encoding.decode_without_bom_handling(&bytes[mark..]);
        Ok(Self { bytes, mark, encoding, text, is_lossy })
    }

    /// The text without its byte order mark.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> Cow<'a, str> {
        self.text
    }

    /// The file with some ranges of its text replaced. Every other byte is copied, never encoded again.
    ///
    /// The ranges are in order and do not overlap.
    pub(crate) fn splice(&self, changes: &[(Range<usize>, String)]) -> Result<Vec<u8>, TextError> {
        let changes: Vec<_> = changes.iter().map(|(range, new)| narrowed(&self.text, range, new)).collect();
        // A character that the file has already is written as the file has it, whatever it really is.
        let is_new = |c: char| !c.is_ascii() && !self.text.contains(c);
        if self.is_unsure() && changes.iter().any(|(_, new)| new.contains(is_new)) {
            return Err(TextError::Unsure);
        }
        let offsets = self.byte_offsets(changes.iter().flat_map(|(range, _)| [range.start, range.end]));
        let mut bytes = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        for ((range, new), span) in changes.iter().zip(offsets.chunks_exact(2)) {
            if self.is_lossy && self.text[range.clone()].contains('\u{FFFD}') {
                return Err(TextError::Undecodable(self.encoding.name()));
            }
            bytes.extend_from_slice(&self.bytes[copied..span[0]]);
            bytes.extend(self.encode(new)?);
            copied = span[1];
        }
        bytes.extend_from_slice(&self.bytes[copied..]);
        // Next to a broken sequence, new bytes can combine with old ones. Reading it back proves that none did.
        let (mut intended, mut kept) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in &changes {
            intended.extend([&self.text[kept..range.start], new]);
            kept = range.end;
        }
        intended += &self.text[kept..];
        if self.encoding.decode_without_bom_handling(&bytes[self.mark..]).0 != intended {
            return Err(TextError::Undecodable(self.encoding.name()));
        }
        Ok(bytes)
    }

    fn is_unsure(&self) -> bool {
        ![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
            && has_few_high_bytes(self.bytes)
            && !is_western(self.bytes)
    }

    /// Maps ascending offsets in the text to offsets in the file.
    fn byte_offsets(&self, offsets: impl Iterator<Item = usize>) -> Vec<usize> {
        if self.encoding == UTF_8 && !self.is_lossy {
            return offsets.map(|offset| self.mark + offset).collect();
        }
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut read, mut written) = (self.mark, 0);
        let mut advance_to = |offset: usize| {
            while written < offset && read < self.bytes.len() {
                let is_last = read + 1 == self.bytes.len();
                written += decoder.decode_to_utf8(&self.bytes[read..=read], &mut [0; 16], is_last).2;
                read += 1;
            }
            // A broken sequence is reported only with the byte after it, which belongs to the next character.
            read - usize::from(written > offset)
        };
        offsets.map(&mut advance_to).collect()
    }

    fn encode(&self, text: &str) -> Result<Vec<u8>, TextError> {
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let order = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(order).collect());
        }
        let survives = |text: &str| self.encoding.decode_without_bom_handling(&self.encoding.encode(text).0).0 == text;
        if !survives(text) {
            let character = text.chars().find(|c| !survives(c.encode_utf8(&mut [0; 4]))).unwrap_or('\u{FFFD}');
            return Err(TextError::Unencodable { encoding: self.encoding.name(), character });
        }
        Ok(self.encoding.encode(text).0.into_owned())
    }
}

pub(crate) fn detect(bytes: &[u8]) -> Result<&'static Encoding, TextError> {
    let start = &bytes[..bytes.len().min(SNIFFED)];
    if start.contains(&0) {
        return unmarked_utf16(start).filter(|_| bytes.len().is_multiple_of(2)).ok_or(TextError::Binary);
    }
    if str::from_utf8(bytes).is_ok() {
        return Ok(UTF_8);
    }
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    // A UTF-8 file with a stray byte is still UTF-8. Other encodings form a valid sequence only by chance.
    if sound > 2 * broken {
        return Ok(UTF_8);
    }
    if has_few_high_bytes(bytes) && is_western(bytes) {
        return Ok(WINDOWS_1252);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    Ok(detector.guess(None, Utf8Detection::Deny))
}

fn has_few_high_bytes(bytes: &[u8]) -> bool {
    bytes.iter().filter(|byte| !byte.is_ascii()).nth(TELLING - 1).is_none()
}

/// Western text has its accents and signs mostly one by one among ASCII. Other scripts, and UTF-8, come in runs.
fn is_western(bytes: &[u8]) -> bool {
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    // Shift-JIS starts its kana with these, and may follow them with an ASCII byte.
    runs().all(|run| run.len() <= 2 && str::from_utf8(run).is_err() && !(0x81..=0x83).contains(&run[0]))
        && runs().filter(|run| run.len() == 1).count() >= runs().filter(|run| run.len() == 2).count()
}

/// Recognises UTF-16 without a mark where it is mostly ASCII, as source code is.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let is_ascii_text = |low: u8, high: u8| high == 0 && (low.is_ascii_graphic() || low.is_ascii_whitespace());
    let fits = |low: usize| {
        let units = start.chunks_exact(2);
        let ascii = units.clone().filter(|unit| is_ascii_text(unit[low], unit[1 - low])).count();
        ascii >= 4 && ascii * 4 >= units.len() * 3 && !units.clone().any(|unit| unit == [0, 0])
    };
    [(0, UTF_16LE), (1, UTF_16BE)].into_iter().find(|&(low, _)| fits(low)).map(|(_, encoding)| encoding)
}

/// The part of a replacement that really differs.
fn narrowed<'n>(text: &str, range: &Range<usize>, new: &'n str) -> (Range<usize>, &'n str) {
    let old = &text[range.clone()];
    let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let head: usize = old.chars().zip(new.chars()).map_while(same).sum();
    let tail: usize = old[head..].chars().rev().zip(new[head..].chars().rev()).map_while(same).sum();
    (range.start + head..range.end - tail, &new[head..new.len() - tail])
}

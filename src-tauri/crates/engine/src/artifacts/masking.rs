//! Masks long output a part at a time, with the result that masking it whole would have.

use treadle_exec::{Piece, cut, without_colours};
use treadle_net::Masker;

use crate::secrets::through_colours;

/// Longer than any secret, a private key with its header included.
const CONTEXT: usize = 16 * 1024;
/// How much text gathers before a part of it is passed on.
const PART: usize = 256 * 1024;
/// Places to cut are tried this far apart, and this many of them.
const STRIDE: usize = 61;
const TRIES: usize = 64;

/// Yields no empty part. A gap becomes a line that says what is missing.
pub fn masked(pieces: impl Iterator<Item = Piece>, masker: &Masker) -> impl Iterator<Item = String> {
    let mask = |text: &str| through_colours(text, |text| masker.mask(text).into_owned());
    let (mut pending, mut gap) = (String::new(), None);
    let parts = pieces.map(Some).chain([None]).map(move |piece| {
        let (end, next_gap) = match piece {
            Some(Piece::Text(text)) => {
                pending += &text;
                let is_due = pending.len() > PART;
                match is_due.then(|| safe_cut(&pending, pending.len() - 2 * CONTEXT, CONTEXT, mask)).flatten() {
                    Some(at) => (at, None),
                    None => return String::new(),
                }
            }
            Some(Piece::Gap(bytes)) => (pending.len(), Some(bytes)),
            None => (pending.len(), None),
        };
        let mut part = mask(&pending[..end]);
        pending.drain(..end);
        // What lies next to the gap may be the rest of a secret that began or ends inside it, so it goes too.
        let spare = |part: &str| part.len() - part.len().saturating_sub(2 * CONTEXT).min(CONTEXT);
        if let Some(bytes) = gap.take() {
            let kept = cut::tail(&part, spare(&part));
            let missing = bytes + (part.len() - kept.len()) as u64;
            part = format!("[… about {missing} bytes were not kept, as the output was too long …]\n{kept}");
        }
        if let Some(bytes) = next_gap {
            let kept = cut::head(&part, spare(&part));
            gap = Some(bytes + (part.len() - kept.len()) as u64);
            part = format!("{}\n", kept.trim_end_matches('\n'));
        }
        part
    });
    parts.filter(|part| !part.is_empty())
}

/// A place at or soon after `from` that splits no colour, and nothing that `hide` would hide within `reach` bytes.
pub fn safe_cut<T: AsRef<str>>(text: &str, from: usize, reach: usize, hide: impl Fn(&str) -> T) -> Option<usize> {
    let plain = |text: &str| without_colours(hide(text).as_ref()).into_owned();
    (0..TRIES).map(|nth| text.ceil_char_boundary(from + nth * STRIDE)).find(|&at| {
        let (start, end) = (text.floor_char_boundary(at.saturating_sub(reach)), text.ceil_char_boundary(at + reach));
        let in_colour =
            |(_, rest): (&str, &str)| rest.bytes().all(|byte| byte.is_ascii_digit() || b"[;".contains(&byte));
        !text[start..at].rsplit_once('\x1b').is_some_and(in_colour)
            && plain(&text[start..at]) + &plain(&text[at..end]) == plain(&text[start..end])
    })
}

#[cfg(test)]
mod tests {
    use treadle_net::Secret;

    use super::*;

    const KEY: &str = "made-up key 0123456789";
    const BODY: &str = "bWFkZS11cCBrZXkgdGhhdCBvcGVucyBub3RoaW5nIGF0IGFsbCwgZXZlciBhZ2Fp\n";

    fn through(pieces: impl Iterator<Item = Piece>) -> (Masker, Vec<String>) {
        let masker = Masker::new(b"salt");
        masker.learn(&Secret::new(KEY));
        let parts = masked(pieces, &masker).collect();
        (masker, parts)
    }

    fn private_key() -> String {
        format!("-----BEGIN PRIVATE KEY-----\n{}-----END PRIVATE KEY-----\n", BODY.repeat(5))
    }

    #[test]
    fn no_cut_between_parts_lets_a_secret_through() {
        for unit in [format!("{KEY}."), KEY.replace("key", "\x1b[31mkey\x1b[0m") + "\n", private_key()] {
            let text = unit.repeat(600_000 / unit.len());
            let pieces = text.as_bytes().chunks(50_021).map(|bytes| Piece::Text(String::from_utf8_lossy(bytes).into()));
            let (masker, parts) = through(pieces);
            assert!(parts.len() > 1 && without_colours(&parts.concat()) == masker.mask(&without_colours(&text)));
        }
    }

    #[test]
    fn the_rest_of_a_key_that_began_in_the_gap_is_not_kept() {
        let filler = "a line\n".repeat(20_000);
        let pieces = [format!("{filler}{}", &KEY[..15]), format!("{}{filler}last", BODY.repeat(20))].map(Piece::Text);
        let [head, tail] = pieces;
        let text = through([head, Piece::Gap(7), tail].into_iter()).1.concat();
        let odd: Vec<_> = text.lines().filter(|line| *line != "a line").collect();
        assert!(matches!(odd[..], [marker, "last"] if marker.contains("bytes were not kept")), "{odd:?}");
    }
}

//! The form `[secret:<12 hex>]`: eight digits name the value, and four show that this installation wrote them.

use std::ops::Range;

use sha2::{Digest, Sha256};

const OPEN: &str = "[secret:";
const NAME_DIGITS: usize = 8;
const DIGITS: usize = NAME_DIGITS + 4;
const LENGTH: usize = OPEN.len() + DIGITS + 1;

pub(super) struct Placeholders {
    salted: Sha256,
}

impl Placeholders {
    pub fn new(salt: &[u8]) -> Self {
        Self { salted: Sha256::new_with_prefix(Sha256::digest(salt)) }
    }

    pub fn of(&self, value: &str) -> String {
        let hash = self.salted.clone().chain_update("name:").chain_update(value).finalize();
        self.named(&format!("{:08x}", u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])))
    }

    fn named(&self, name: &str) -> String {
        let check = self.salted.clone().chain_update("check:").chain_update(name).finalize();
        format!("{OPEN}{name}{:02x}{:02x}]", check[0], check[1])
    }

    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let is_genuine =
            |found: &str| found.get(OPEN.len()..OPEN.len() + NAME_DIGITS).is_some_and(|name| self.named(name) == found);
        text.match_indices(OPEN)
            .map(|(start, _)| start..start + LENGTH)
            .filter(|range| text.get(range.clone()).is_some_and(is_genuine))
            .collect()
    }
}

/// The start of a tail that is the beginning of a placeholder.
pub(super) fn unfinished_at(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    (bytes.len().saturating_sub(LENGTH - 1)..bytes.len()).find(|&start| {
        match bytes[start..].strip_prefix(OPEN.as_bytes()) {
            Some(digits) => digits.iter().all(u8::is_ascii_hexdigit),
            None => OPEN.as_bytes().starts_with(&bytes[start..]),
        }
    })
}

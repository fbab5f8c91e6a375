//! Replaces secrets in text with stable placeholders, and puts them back into the file they came from.

mod pem;
mod placeholder;
mod shapes;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use self::placeholder::Placeholders;
use self::shapes::Candidate;
use crate::Secret;

/// Shorter values are dummy keys such as `ollama`, and masking them would garble ordinary text.
const MIN_LEARNED_BYTES: usize = 12;

/// The text holds the placeholder of a secret that the source does not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{placeholder} stands for a secret that is not in this file")]
pub struct ForeignPlaceholder {
    pub placeholder: String,
}

/// Masks the values it has learned and tokens of well-known shapes.
pub struct Masker {
    placeholders: Placeholders,
    learned: RwLock<Vec<Secret>>,
}

impl Masker {
    /// The same salt gives the same placeholders, in any process.
    pub fn new(salt: &[u8]) -> Self {
        Self { placeholders: Placeholders::new(salt), learned: RwLock::default() }
    }

    /// Masks this value from now on, without the white space around it. One under 12 bytes is ignored.
    pub fn learn(&self, secret: &Secret) {
        let secret = Secret::new(secret.expose().trim());
        let mut learned = self.learned.write().unwrap_or_else(PoisonError::into_inner);
        if secret.expose().len() >= MIN_LEARNED_BYTES && !learned.contains(&secret) {
            learned.push(secret);
        }
    }

    /// Replaces each secret with its placeholder. Masking twice changes nothing more.
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let secrets = self.secrets(text);
        if secrets.is_empty() {
            return Cow::Borrowed(text);
        }
        Cow::Owned(splice(text, secrets.into_iter().map(|range| (range.clone(), self.placeholders.of(&text[range])))))
    }

    /// Finds the placeholders that a masker with this salt wrote, in order.
    pub fn placeholders(&self, text: &str) -> Vec<Range<usize>> {
        self.placeholders.find(text)
    }

    /// Where the tail starts that more text could turn into a secret or a placeholder.
    ///
    /// What comes before it can be masked and shown by itself.
    pub fn unfinished_at(&self, text: &str) -> Option<usize> {
        let learned = self.learned().iter().filter_map(|secret| begun_at(text, secret.expose())).min();
        let start =
            [learned, shapes::unfinished_at(text), placeholder::unfinished_at(text)].into_iter().flatten().min()?;
        // The end of one secret can look like the beginning of another, and a cut there would hide neither.
        let mut whole = self.secrets(text).into_iter().chain(self.placeholders(text));
        Some(whole.find(|range| range.contains(&start)).map_or(start, |range| range.start))
    }

    /// Puts back the secrets that occur in `source`. A placeholder that `source` itself holds stays as it is.
    pub fn restore(&self, text: &str, source: &str) -> Result<String, ForeignPlaceholder> {
        let wanted = self.placeholders(text);
        if wanted.is_empty() {
            return Ok(text.to_owned());
        }
        let secrets = self.secrets(source).into_iter().map(|range| &source[range]);
        let mut values: HashMap<String, &str> = secrets.map(|value| (self.placeholders.of(value), value)).collect();
        for literal in self.placeholders(source).into_iter().map(|range| &source[range]) {
            // With both in the file, either reading could be wrong, but only this one cannot lose the secret.
            values.entry(literal.to_owned()).or_insert(literal);
        }
        let replacements = wanted.into_iter().map(|range| match values.get(&text[range.clone()]) {
            Some(value) => Ok((range, *value)),
            None => Err(ForeignPlaceholder { placeholder: text[range].to_owned() }),
        });
        Ok(splice(text, replacements.collect::<Result<Vec<_>, _>>()?))
    }

    /// The secrets in `text`, in order. Overlapping ones become one, so that no part of either is left.
    fn secrets(&self, text: &str) -> Vec<Range<usize>> {
        let mut candidates: Vec<Candidate> = shapes::candidates(text).collect();
        candidates.extend(pem::lines(text).map(|range| Candidate { range, needs_word_start: false }));
        for secret in self.learned().iter() {
            let found = text.match_indices(secret.expose());
            candidates
                .extend(found.map(|(at, value)| Candidate { range: at..at + value.len(), needs_word_start: false }));
        }
        candidates.sort_by_key(|candidate| candidate.range.start);

        let mut secrets: Vec<Range<usize>> = Vec::new();
        for Candidate { range, needs_word_start } in candidates {
            // The end of a secret starts a word too, as it will once a placeholder stands there.
            let follows_secret = secrets.last().is_some_and(|last| last.end == range.start);
            let inside_word = text.as_bytes()[..range.start].last().is_some_and(u8::is_ascii_alphanumeric);
            if needs_word_start && inside_word && !follows_secret {
                continue;
            }
            match secrets.last_mut() {
                Some(last) if range.start < last.end => last.end = last.end.max(range.end),
                _ => secrets.push(range),
            }
        }
        secrets
    }

    fn learned(&self) -> RwLockReadGuard<'_, Vec<Secret>> {
        self.learned.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The start of the longest tail of `text` that is a part of `value` from its beginning.
fn begun_at(text: &str, value: &str) -> Option<usize> {
    (text.len().saturating_sub(value.len() - 1)..text.len())
        .find(|&start| text.get(start..).is_some_and(|tail| value.starts_with(tail)))
}

fn splice(text: &str, replacements: impl IntoIterator<Item = (Range<usize>, impl AsRef<str>)>) -> String {
    let mut spliced = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, replacement) in replacements {
        spliced.push_str(&text[copied..range.start]);
        spliced.push_str(replacement.as_ref());
        copied = range.end;
    }
    spliced.push_str(&text[copied..]);
    spliced
}

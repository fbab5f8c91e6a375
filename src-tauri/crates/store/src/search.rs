//! The full-text index of every thread.
//!
//! Scripts without spaces between words are indexed one character at a time and searched as phrases. A trigram index
//! would not find the two-character words that are most common in Chinese and Japanese.

use std::collections::HashMap;

use rusqlite::params;
use treadle_api::{ItemId, ThreadId};

use crate::columns::{named, signed, unsigned};
use crate::{Result, Store, Writer};

/// How many matches are looked at, newest first, to find some in other threads.
const MAX_SCANNED: u32 = 20_000;
const MAX_TERMS: usize = 16;

/// Words and quoted phrases, all of which must occur.
#[derive(Debug)]
pub struct Query {
    pub terms: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Found {
    pub thread: ThreadId,
    /// The event that holds the text.
    pub seq: u64,
    pub item: ItemId,
}

impl Query {
    pub fn parse(text: &str) -> Self {
        let pieces = text.split(['"', '“', '”']).enumerate();
        let terms = pieces.flat_map(|(nth, piece)| match nth % 2 {
            0 => piece.split_whitespace().collect(),
            _ => vec![piece.trim()],
        });
        let terms = terms.filter(|term| term.contains(char::is_alphanumeric));
        Self { terms: terms.take(MAX_TERMS).map(String::from).collect() }
    }

    /// Every term is a quoted string, so nothing typed is taken for FTS5's own syntax.
    fn expression(&self) -> String {
        let phrase = |term: &String| {
            // A prefix of one letter would match nearly everything, slowly.
            let is_prefix = term.chars().rev().take_while(|&c| c.is_alphanumeric() && !is_unspaced(c)).count() >= 2;
            format!("\"{}\"{}", spaced(term), if is_prefix { "*" } else { "" })
        };
        self.terms.iter().map(phrase).collect::<Vec<_>>().join(" ")
    }
}

/// Whether the character's script runs words together, or as Korean does, words and their endings.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{0E00}'..='\u{0EFF}' // Thai and Lao
        | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' // Burmese and Khmer
        | '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' // Han and kana
        | '\u{AC00}'..='\u{D7AF}' // Hangul
        | '\u{FF66}'..='\u{FF9F}' // Half-width kana
    )
}

fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if is_unspaced(c) => spaced.extend([' ', c, ' ']),
            _ if c.is_alphanumeric() || ('\u{300}'..='\u{36F}').contains(&c) => spaced.push(c),
            // SQLite takes any character that its tables lack, such as a newer emoji, for a letter.
            _ => spaced.push(' '),
        }
    }
    spaced
}

impl Writer<'_> {
    /// Makes `item` be found by `text`, which is in the event numbered `seq`.
    pub fn index(&self, seq: u64, item: &ItemId, text: &str) -> Result<()> {
        let mut name = self.db.prepare_cached("INSERT INTO search_items (thread, seq, item) VALUES (?, ?, ?)")?;
        let id = name.insert(params![self.thread.as_str(), signed(seq), item.as_str()])?;
        self.db.prepare_cached("INSERT INTO search (rowid, text) VALUES (?, ?)")?.execute(params![id, spaced(text)])?;
        Ok(())
    }
}

impl Store {
    /// The newest matches, each item once.
    pub fn search(&self, query: &Query, most: usize, most_per_thread: usize) -> Result<Vec<Found>> {
        if query.terms.is_empty() {
            return Ok(Vec::new());
        }
        let db = self.connection();
        let mut select = db.prepare_cached(
            "SELECT i.thread, i.seq, i.item FROM search JOIN search_items i ON i.id = search.rowid
             WHERE search MATCH ? ORDER BY search.rowid DESC LIMIT ?",
        )?;
        let mut rows = select.query(params![query.expression(), MAX_SCANNED])?;
        let (mut found, mut counts) = (Vec::<Found>::new(), HashMap::<String, usize>::new());
        while found.len() < most
            && let Some(row) = rows.next()?
        {
            let count = counts.entry(row.get(0)?).or_default();
            if *count < most_per_thread {
                let next = Found { thread: named(row, 0)?, seq: unsigned(row, 1)?, item: named(row, 2)? };
                if !found.iter().any(|other| other.thread == next.thread && other.item == next.item) {
                    *count += 1;
                    found.push(next);
                }
            }
        }
        Ok(found)
    }
}

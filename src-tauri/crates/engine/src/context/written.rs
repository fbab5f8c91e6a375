//! A conversation as plain text, which any model can read without tools. Pruning it needs no model.

use treadle_exec::keep_ends;
use treadle_llm::{Block, Message};

use crate::prompt::delimited;

/// How much of a call's arguments, and of its result, is kept.
const DETAIL_BYTES: usize = 2000;

/// One entry for each message, oldest first.
pub struct Written(pub Vec<String>);

impl Written {
    /// Reasoning, images and the middles of calls and results are left out.
    pub fn pruned(messages: &[Message]) -> Self {
        let block = |block: &Block| match block {
            Block::Text { text } => Some(text.clone()),
            Block::Call(call) => Some(format!("Calls {} {}", call.name, keep_ends(&call.arguments, DETAIL_BYTES))),
            Block::Reasoning { .. } => None,
        };
        let entry = |message: &Message| match message {
            Message::User { text, .. } => delimited("user", text),
            Message::Assistant { blocks, .. } => {
                delimited("agent", &blocks.iter().filter_map(block).collect::<Vec<_>>().join("\n"))
            }
            Message::Result { text, .. } => delimited("result", &keep_ends(text, DETAIL_BYTES)),
        };
        Self(messages.iter().map(entry).collect())
    }

    pub fn whole(&self) -> String {
        self.0.join("\n")
    }

    /// As many of the last entries as fit in `bytes`.
    pub fn ending(entries: &[String], bytes: usize) -> String {
        let mut size = 0;
        let fits = |entry: &&String| {
            size += entry.len() + 1;
            size <= bytes
        };
        entries[entries.len() - entries.iter().rev().take_while(fits).count()..].join("\n")
    }
}

/// The first part of `text` within `bytes`, and the rest. The cut is at a line's end if one is near.
pub fn parts(text: &str, bytes: usize) -> (&str, &str) {
    let end = text.floor_char_boundary(bytes);
    let at_line = text[..end].rfind('\n').map(|at| at + 1).filter(|&at| end < text.len() && at > end / 2);
    text.split_at(at_line.unwrap_or(end))
}

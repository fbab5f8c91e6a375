//! What a model answers, and the rules that every protocol's answer is held to.

use std::collections::HashSet;
use std::ops::AddAssign;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Block, Error};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// Only the tokens that were neither read from the cache nor written to it.
    pub input_tokens: u64,
    pub cache_read_tokens: u64,
    pub cache_write_tokens: u64,
    /// Reasoning included.
    pub output_tokens: u64,
}

impl Usage {
    /// The size of the whole prompt.
    pub fn prompt_tokens(&self) -> u64 {
        self.input_tokens.saturating_add(self.cache_read_tokens).saturating_add(self.cache_write_tokens)
    }

    /// From OpenAI's form, where `details` says how much of `prompt` was cached.
    pub(crate) fn from_prompt(prompt: u64, details: &Value, output_tokens: u64) -> Self {
        let cache_read_tokens = details["cached_tokens"].as_u64().unwrap_or(0).min(prompt);
        let cache_write_tokens = details["cache_write_tokens"].as_u64().unwrap_or(0).min(prompt - cache_read_tokens);
        let input_tokens = prompt - cache_read_tokens - cache_write_tokens;
        Self { input_tokens, cache_read_tokens, cache_write_tokens, output_tokens }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.cache_read_tokens = self.cache_read_tokens.saturating_add(other.cache_read_tokens);
        self.cache_write_tokens = self.cache_write_tokens.saturating_add(other.cache_write_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StopReason {
    Finished,
    ToolUse,
    /// The limit on output tokens.
    Length,
    Refusal,
    /// The context window filled up during the reply.
    ContextFull,
    /// The server paused a long turn; another request continues it.
    Paused,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub blocks: Vec<Block>,
    pub stop: StopReason,
    pub usage: Usage,
}

/// What happens while a reply is awaited.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    Text(&'a str),
    Reasoning(&'a str),
    Calling {
        name: &'a str,
    },
    /// More of a call's arguments. It is billed even if the call never ends.
    Arguments(&'a str),
    /// Attempt number `attempt` starts after `wait`. Earlier deltas are void.
    Retrying {
        attempt: u32,
        max_attempts: u32,
        wait: Duration,
        error: &'a Error,
    },
}

impl Reply {
    /// Makes the promises on [`crate::Call`] true, and the stop reason agree with the blocks.
    pub(crate) fn settled(mut self) -> Self {
        self.blocks.retain(|block| match block {
            Block::Text { text } => !text.trim().is_empty(),
            Block::Reasoning { text, opaque } => !text.trim().is_empty() || opaque.is_some(),
            Block::Call(call) => !call.name.trim().is_empty() || !call.arguments.trim().is_empty(),
        });
        let stopped_early = matches!(self.stop, StopReason::Length | StopReason::ContextFull | StopReason::Refusal);
        let count = self.blocks.len();
        let mut ids = HashSet::new();
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let Block::Call(call) = block else { continue };
            while call.id.trim().is_empty() || !ids.insert(call.id.clone()) {
                // Nine letters or digits is the one form that every vendor takes back.
                call.id = std::iter::repeat_with(fastrand::alphanumeric).take(9).collect();
            }
            if call.name.trim().is_empty() {
                call.name = "unnamed".into();
            }
            // The last call counts as cut even if it parses: some servers close the JSON themselves.
            call.cut |=
                stopped_early && (index + 1 == count || serde_json::from_str::<Value>(&call.arguments).is_err());
            if call.arguments.trim().is_empty() {
                call.arguments = "{}".into();
            }
        }
        if matches!(self.stop, StopReason::Finished | StopReason::ToolUse) {
            self.stop = if ids.is_empty() { StopReason::Finished } else { StopReason::ToolUse };
        }
        self
    }
}

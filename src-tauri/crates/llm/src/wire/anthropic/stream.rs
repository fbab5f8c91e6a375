use serde_json::{Value, json};

use crate::wire::{Decoder, Flow, Report, append, arguments, check_count, text};
use crate::{Block, Call, Error, Progress, Reply, StopReason, Usage, frames};

#[derive(Default)]
pub(in crate::wire) struct Stream {
    /// By the index that the server gave each.
    drafts: Vec<(Option<u64>, Draft)>,
    stop: Option<StopReason>,
    usage: Usage,
}

enum Draft {
    Text(String),
    Thinking {
        thinking: String,
        signature: String,
    },
    Redacted(Value),
    Call {
        call: Call,
        initial_input: String,
    },
    /// A server tool's call or result, or a kind that is newer than this code.
    Skipped,
}

impl Decoder for Stream {
    fn read(&mut self, data: &str, report: &mut Report<'_>) -> Result<Flow, Error> {
        let event = frames::parse(data)?;
        let index = event["index"].as_u64();
        match text(&event["type"]) {
            "message_start" => self.count(&event["message"]["usage"]),
            "content_block_start" => {
                self.drafts.push((index, Draft::start(&event["content_block"], report)));
                check_count(self.drafts.len())?;
            }
            "content_block_delta" => {
                if let Some((_, draft)) = self.drafts.iter_mut().rfind(|(at, _)| *at == index) {
                    draft.extend(&event["delta"], report);
                }
            }
            "content_block_stop" => {}
            "message_delta" => {
                self.stop = event["delta"]["stop_reason"].as_str().map(stop_reason).or(self.stop);
                self.count(&event["usage"]);
            }
            "message_stop" => return Ok(Flow::Ended),
            kind if kind == "error" || !event["error"].is_null() => return Err(Error::reported(None, &event)),
            _ => return Ok(Flow::KeepAlive),
        }
        Ok(Flow::Advanced)
    }

    fn finish(self: Box<Self>) -> Reply {
        let blocks = self.drafts.into_iter().filter_map(|(_, draft)| draft.into_block()).collect();
        Reply { blocks, stop: self.stop.unwrap_or(StopReason::Finished), usage: self.usage }
    }
}

impl Stream {
    /// Counts are cumulative, and an event can leave some out.
    fn count(&mut self, usage: &Value) {
        for (name, count) in [
            ("input_tokens", &mut self.usage.input_tokens),
            ("cache_read_input_tokens", &mut self.usage.cache_read_tokens),
            ("cache_creation_input_tokens", &mut self.usage.cache_write_tokens),
            ("output_tokens", &mut self.usage.output_tokens),
        ] {
            *count = usage[name].as_u64().unwrap_or(*count);
        }
    }
}

impl Draft {
    fn start(block: &Value, report: &mut Report<'_>) -> Self {
        let mut draft = match text(&block["type"]) {
            "text" => Self::Text(String::new()),
            "thinking" => Self::Thinking { thinking: String::new(), signature: String::new() },
            "redacted_thinking" => Self::Redacted(block.clone()),
            "tool_use" => {
                let name = text(&block["name"]);
                report(Progress::Calling { name });
                let call =
                    Call { id: text(&block["id"]).into(), name: name.into(), arguments: String::new(), cut: false };
                Self::Call { call, initial_input: arguments(&block["input"]) }
            }
            _ => Self::Skipped,
        };
        draft.extend(block, report);
        draft
    }

    fn extend(&mut self, delta: &Value, report: &mut Report<'_>) {
        match self {
            Self::Text(whole) => append(whole, text(&delta["text"]), Progress::Text, report),
            Self::Thinking { thinking, signature } => {
                append(thinking, text(&delta["thinking"]), Progress::Reasoning, report);
                signature.push_str(text(&delta["signature"]));
            }
            Self::Call { call, .. } => {
                append(&mut call.arguments, text(&delta["partial_json"]), Progress::Arguments, report)
            }
            Self::Redacted(_) | Self::Skipped => {}
        }
    }

    fn into_block(self) -> Option<Block> {
        Some(match self {
            Self::Text(text) => Block::Text { text },
            Self::Thinking { thinking, signature } => {
                let signed = || json!({"type": "thinking", "thinking": thinking, "signature": signature});
                let opaque = (!signature.is_empty()).then(signed);
                Block::Reasoning { text: thinking, opaque }
            }
            Self::Redacted(block) => Block::Reasoning { text: String::new(), opaque: Some(block) },
            Self::Call { call, initial_input } if call.arguments.is_empty() => {
                Block::Call(Call { arguments: initial_input, ..call })
            }
            Self::Call { call, .. } => Block::Call(call),
            Self::Skipped => return None,
        })
    }
}

fn stop_reason(reason: &str) -> StopReason {
    match reason {
        "max_tokens" => StopReason::Length,
        "refusal" => StopReason::Refusal,
        "pause_turn" => StopReason::Paused,
        "model_context_window_exceeded" => StopReason::ContextFull,
        _ => StopReason::Finished,
    }
}

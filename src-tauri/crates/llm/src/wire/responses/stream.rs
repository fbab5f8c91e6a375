use serde_json::{Value, json};

use crate::wire::{Decoder, Flow, Report, append, arguments, check_count, items, text};
use crate::{Block, Call, Error, Progress, Reply, StopReason, Usage, frames};

/// Builds the reply from finished items. Item ids and indexes are not used, since compatible servers change them.
#[derive(Default)]
pub(in crate::wire) struct Stream {
    blocks: Vec<Block>,
    /// Deltas and calls that no finished item has covered yet.
    open_text: String,
    open_reasoning: String,
    open_calls: Vec<Call>,
    stop: Option<StopReason>,
    usage: Usage,
}

impl Decoder for Stream {
    fn read(&mut self, data: &str, report: &mut Report<'_>) -> Result<Flow, Error> {
        let event = frames::parse(data)?;
        let (delta, item) = (text(&event["delta"]), &event["item"]);
        match text(&event["type"]) {
            "response.output_text.delta" | "response.refusal.delta" => {
                append(&mut self.open_text, delta, Progress::Text, report);
            }
            "response.reasoning_summary_text.delta" | "response.reasoning_text.delta" => {
                append(&mut self.open_reasoning, delta, Progress::Reasoning, report);
            }
            "response.reasoning_summary_part.added" if !self.open_reasoning.is_empty() => {
                append(&mut self.open_reasoning, "\n\n", Progress::Reasoning, report);
            }
            "response.output_item.added" if item["type"] == "function_call" => {
                report(Progress::Calling { name: text(&item["name"]) });
                self.open_calls.push(Call { cut: true, ..call(item) });
            }
            "response.function_call_arguments.delta" => report(Progress::Arguments(delta)),
            "response.output_item.done" => self.take(item),
            "response.completed" | "response.incomplete" if event["response"]["error"].is_null() => {
                self.end(&event["response"], event["type"] == "response.incomplete");
                return Ok(Flow::Ended);
            }
            "response.completed" | "response.incomplete" | "response.failed" => {
                return Err(Error::reported(None, &event["response"]["error"]));
            }
            kind if kind == "error" || !event["error"].is_null() => return Err(Error::reported(None, &event)),
            "response.in_progress" | "response.queued" => return Ok(Flow::KeepAlive),
            kind if !kind.starts_with("response.") => return Ok(Flow::KeepAlive),
            _ => {}
        }
        check_count(self.blocks.len() + self.open_calls.len())?;
        Ok(Flow::Advanced)
    }

    fn finish(mut self: Box<Self>) -> Reply {
        self.blocks.push(Block::Reasoning { text: self.open_reasoning, opaque: None });
        self.blocks.push(Block::Text { text: self.open_text });
        self.blocks.extend(self.open_calls.into_iter().map(Block::Call));
        Reply { blocks: self.blocks, stop: self.stop.unwrap_or(StopReason::Finished), usage: self.usage }
    }
}

impl Stream {
    fn take(&mut self, item: &Value) {
        match text(&item["type"]) {
            "message" => self.take_message(item),
            "reasoning" => self.take_reasoning(item),
            "function_call" => {
                let call = call(item);
                if !self.open_calls.is_empty() {
                    self.open_calls.remove(self.open_calls.iter().position(|open| open.id == call.id).unwrap_or(0));
                }
                self.blocks.push(Block::Call(call));
            }
            _ => {}
        }
    }

    fn take_message(&mut self, item: &Value) {
        let parts = items(&item["content"]);
        if parts.iter().any(|part| part["type"] == "refusal") {
            self.stop = Some(StopReason::Refusal);
        }
        let whole: String = parts.iter().flat_map(|part| [text(&part["text"]), text(&part["refusal"])]).collect();
        let streamed = std::mem::take(&mut self.open_text);
        let text = if whole.is_empty() { streamed } else { whole };
        // The phase is state that only this model wants back, which is what an opaque block holds.
        if item["phase"].is_string() && !text.trim().is_empty() {
            let opaque = Some(json!({"type": "message", "phase": item["phase"]}));
            self.blocks.push(Block::Reasoning { text: String::new(), opaque });
        }
        self.blocks.push(Block::Text { text });
    }

    fn take_reasoning(&mut self, item: &Value) {
        let summary = items(&item["summary"]);
        let parts: Vec<&str> = summary.iter().chain(items(&item["content"])).map(|part| text(&part["text"])).collect();
        let streamed = std::mem::take(&mut self.open_reasoning);
        let encrypted = text(&item["encrypted_content"]);
        let opaque = (!encrypted.is_empty())
            .then(|| json!({"type": "reasoning", "summary": summary, "encrypted_content": encrypted}));
        self.blocks
            .push(Block::Reasoning { text: if parts.is_empty() { streamed } else { parts.join("\n\n") }, opaque });
    }

    fn end(&mut self, response: &Value, is_incomplete: bool) {
        // Some servers send items only here, or leave the last one unfinished until here.
        let output = items(&response["output"]);
        if self.blocks.is_empty() {
            output.iter().for_each(|item| self.take(item));
        }
        for item in output {
            if self.open_calls.iter().any(|open| item["call_id"] == open.id.as_str()) {
                self.take(item);
            }
        }
        if is_incomplete || response["status"] == "incomplete" {
            let is_filtered = response["incomplete_details"]["reason"] == "content_filter";
            self.stop = Some(if is_filtered { StopReason::Refusal } else { StopReason::Length });
        }
        let usage = &response["usage"];
        let count = |name: &str| usage[name].as_u64().unwrap_or(0);
        self.usage = Usage::from_prompt(count("input_tokens"), &usage["input_tokens_details"], count("output_tokens"));
    }
}

fn call(item: &Value) -> Call {
    Call {
        id: text(&item["call_id"]).into(),
        name: text(&item["name"]).into(),
        arguments: arguments(&item["arguments"]),
        cut: item["status"] == "incomplete",
    }
}

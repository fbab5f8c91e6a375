use serde_json::{Value, json};

use crate::wire::{Decoder, Flow, Report, append, arguments, check_count, items, text};
use crate::{Block, Call, Error, ErrorKind, Progress, Reply, StopReason, Usage, frames};

#[derive(Default)]
pub(super) struct Stream {
    /// Each with its signature.
    drafts: Vec<(Draft, Option<String>)>,
    /// The draft that more words of its kind continue.
    open: Option<usize>,
    stop: Option<StopReason>,
    usage: Usage,
}

enum Draft {
    Words { whole: String, is_thought: bool },
    Call(Call),
}

impl Decoder for Stream {
    fn read(&mut self, data: &str, report: &mut Report<'_>) -> Result<Flow, Error> {
        let event = frames::parse(data)?;
        if !event["error"].is_null() {
            return Err(Error::reported(None, &event));
        }
        if let Some(reason) = event["promptFeedback"]["blockReason"].as_str() {
            let message = format!("Google blocked the prompt ({reason}). Reword the task, or choose another model.");
            return Err(Error::new(ErrorKind::Rejected, message));
        }
        if event["usageMetadata"]["promptTokenCount"].is_u64() {
            self.usage = count(&event["usageMetadata"]);
        }
        let candidate = &event["candidates"][0];
        let mut flow = Flow::KeepAlive;
        for part in items(&candidate["content"]["parts"]) {
            let signature = part["thoughtSignature"].as_str().filter(|signature| !signature.is_empty());
            match (&part["functionCall"], text(&part["text"])) {
                (Value::Null, "") if signature.is_none() => continue,
                (Value::Null, words) => self.read_words(words, part["thought"] == true, signature, report),
                (call, _) => self.read_call(call, signature, report),
            }
            check_count(self.drafts.len())?;
            flow = Flow::Advanced;
        }
        if let Some(reason) = candidate["finishReason"].as_str() {
            self.stop = stop_reason(reason, text(&candidate["finishMessage"]))?.or(self.stop);
        }
        Ok(flow)
    }

    /// No event ends the stream, and an error can still follow the finish reason.
    fn is_whole(&self) -> bool {
        self.stop.is_some()
    }

    fn finish(self: Box<Self>) -> Reply {
        let mut blocks = Vec::new();
        for (draft, signature) in self.drafts {
            let block = match draft {
                Draft::Words { whole, is_thought } if is_thought || whole.trim().is_empty() => {
                    let opaque = signature.map(|signature| signed_part(&whole, is_thought, &signature));
                    blocks.push(Block::Reasoning { text: whole, opaque });
                    continue;
                }
                Draft::Words { whole, .. } => Block::Text { text: whole },
                Draft::Call(call) => Block::Call(call),
            };
            let opaque = signature.map(|signature| json!({"signs_next": signature}));
            blocks.extend([Block::Reasoning { text: String::new(), opaque }, block]);
        }
        Reply { blocks, stop: self.stop.unwrap_or(StopReason::Finished), usage: self.usage }
    }
}

impl Stream {
    /// The deltas of one text are one part. A signature without words is a part of its own, and does not split them.
    fn read_words(&mut self, words: &str, is_thought: bool, signature: Option<&str>, report: &mut Report<'_>) {
        let continues = |at: &usize| match &self.drafts[*at] {
            (Draft::Words { is_thought: was_thought, .. }, earlier) => {
                !words.is_empty() && *was_thought == is_thought && (earlier.is_none() || signature.is_none())
            }
            (Draft::Call(_), _) => false,
        };
        let at = self.open.filter(continues).unwrap_or_else(|| {
            self.drafts.push((Draft::Words { whole: String::new(), is_thought }, None));
            self.drafts.len() - 1
        });
        if !words.is_empty() {
            self.open = Some(at);
        }
        if let (Draft::Words { whole, .. }, slot) = &mut self.drafts[at] {
            append(whole, words, if is_thought { Progress::Reasoning } else { Progress::Text }, report);
            *slot = slot.take().or(signature.map(String::from));
        }
    }

    /// Arguments come in pieces only on request. If they do anyway, the call counts as cut and the pieces are skipped.
    fn read_call(&mut self, call: &Value, signature: Option<&str>, report: &mut Report<'_>) {
        let name = text(&call["name"]);
        if name.trim().is_empty() {
            return;
        }
        report(Progress::Calling { name });
        let cut = call["willContinue"] == true || !call["partialArgs"].is_null();
        let call = Call { id: text(&call["id"]).into(), name: name.into(), arguments: arguments(&call["args"]), cut };
        report(Progress::Arguments(&call.arguments));
        self.drafts.push((Draft::Call(call), signature.map(String::from)));
        self.open = None;
    }
}

fn signed_part(words: &str, is_thought: bool, signature: &str) -> Value {
    let mut part = json!({"text": words, "thoughtSignature": signature});
    if is_thought {
        part["thought"] = true.into();
    }
    json!({"part": part})
}

/// Cached tokens are a part of the prompt's count, and thoughts are billed as output.
fn count(usage: &Value) -> Usage {
    let count = |name: &str| usage[name].as_u64().unwrap_or(0);
    let output = count("candidatesTokenCount").saturating_add(count("thoughtsTokenCount"));
    Usage::from_prompt(count("promptTokenCount"), &json!({"cached_tokens": count("cachedContentTokenCount")}), output)
}

fn stop_reason(reason: &str, detail: &str) -> Result<Option<StopReason>, Error> {
    let kind = match reason {
        "" | "FINISH_REASON_UNSPECIFIED" => return Ok(None),
        "STOP" => return Ok(Some(StopReason::Finished)),
        "MAX_TOKENS" | "CONTINUATION" => return Ok(Some(StopReason::Length)),
        // The next sample may be fine.
        "MALFORMED_FUNCTION_CALL" | "MALFORMED_RESPONSE" | "UNEXPECTED_TOOL_CALL" | "TOO_MANY_TOOL_CALLS" | "OTHER" => {
            ErrorKind::Malformed
        }
        "MISSING_THOUGHT_SIGNATURE" | "PUP_LIMITED_DISABLED" => ErrorKind::Rejected,
        // The rest are filters: safety, recitation, language, personal data and more.
        _ => return Ok(Some(StopReason::Refusal)),
    };
    Err(Error::new(kind, format!("Gemini ended the reply with the reason {reason}. {detail}")))
}

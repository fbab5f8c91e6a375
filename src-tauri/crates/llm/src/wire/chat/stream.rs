use serde_json::{Value, json};

use crate::wire::{Decoder, Flow, Report, append, arguments, check_count, items, text};
use crate::{Block, Call, Error, Progress, Reply, StopReason, Usage, frames};

#[derive(Default)]
pub(in crate::wire) struct Stream {
    text: String,
    reasoning: String,
    /// Where the reasoning came from, and so where it goes back.
    reasoning_field: Option<&'static str>,
    /// OpenRouter's signed or encrypted reasoning.
    details: Vec<Value>,
    calls: Vec<Draft>,
    is_refusal: bool,
    stop: Option<StopReason>,
    /// Whether a count came with or after the finish reason.
    has_final_usage: bool,
    usage: Usage,
}

struct Draft {
    index: Option<u64>,
    call: Call,
    /// Gemini's signature of the call.
    extra_content: Option<Value>,
}

impl Decoder for Stream {
    fn read(&mut self, data: &str, report: &mut Report<'_>) -> Result<Flow, Error> {
        if data == "[DONE]" {
            return Ok(Flow::Ended);
        }
        let chunk = frames::parse(data)?;
        let choice = &chunk["choices"][0];
        if let Some(failed) = [&chunk, choice].into_iter().find(|part| !part["error"].is_null()) {
            return Err(Error::reported(None, failed));
        }
        if chunk["object"] == "error" {
            return Err(Error::reported(None, &chunk));
        }
        match text(&choice["finish_reason"]) {
            "" => {}
            reason @ ("error" | "insufficient_system_resource") => {
                return Err(Error::reported(None, &format!("the reply ended with the reason {reason}").into()));
            }
            reason => self.stop = Some(stop_reason(reason)),
        }
        if let Some(usage) = [&chunk["usage"], &chunk["x_groq"]["usage"]].into_iter().find(|usage| usage.is_object()) {
            self.usage = count(usage);
            self.has_final_usage = self.stop.is_some();
        }

        let delta = &choice["delta"];
        let before = (self.text.len(), self.reasoning.len());
        self.read_reasoning(delta, report);
        self.read_content(delta, report);
        let fragments = items(&delta["tool_calls"]);
        for fragment in fragments {
            self.read_call(fragment, report);
            check_count(self.calls.len())?;
        }
        let has_news = !fragments.is_empty() || !items(&delta["reasoning_details"]).is_empty();
        Ok(if has_news || before != (self.text.len(), self.reasoning.len()) { Flow::Advanced } else { Flow::KeepAlive })
    }

    /// Some servers never send `[DONE]`. Nothing but that follows the final count.
    fn is_whole(&self) -> bool {
        self.has_final_usage
    }

    fn finish(self: Box<Self>) -> Reply {
        let opaque = match self.details.is_empty() {
            true => self.reasoning_field.map(|field| json!({"field": field})),
            false => Some(json!({"field": "reasoning_details", "value": self.details})),
        };
        let mut blocks = vec![Block::Reasoning { text: self.reasoning, opaque }, Block::Text { text: self.text }];
        for draft in self.calls {
            let opaque = draft.extra_content.map(|extra| json!({"field": "extra_content", "value": extra}));
            blocks.extend([Block::Reasoning { text: String::new(), opaque }, Block::Call(draft.call)]);
        }
        let stop = if self.is_refusal { StopReason::Refusal } else { self.stop.unwrap_or(StopReason::Finished) };
        Reply { blocks, stop, usage: self.usage }
    }
}

impl Stream {
    fn read_reasoning(&mut self, delta: &Value, report: &mut Report<'_>) {
        // A server that fills several fields puts the same text in each.
        let plain = ["reasoning_content", "reasoning"].into_iter().find(|field| !text(&delta[field]).is_empty());
        if let Some(field) = plain {
            self.reason(field, text(&delta[field]), report);
        }
        for detail in items(&delta["reasoning_details"]).iter().filter(|detail| detail.is_object()) {
            if plain.is_none() {
                let readable = detail["text"].as_str().unwrap_or(text(&detail["summary"]));
                append(&mut self.reasoning, readable, Progress::Reasoning, report);
            }
            self.add_detail(detail);
        }
    }

    fn reason(&mut self, field: &'static str, delta: &str, report: &mut Report<'_>) {
        self.reasoning_field = Some(field);
        append(&mut self.reasoning, delta, Progress::Reasoning, report);
    }

    /// Joins the fragments of one detail, since its signature covers the whole text.
    fn add_detail(&mut self, detail: &Value) {
        let continues = |last: &&mut Value| {
            last["type"] == detail["type"]
                && last["index"] == detail["index"]
                && last["data"].is_null()
                && text(&last["signature"]).is_empty()
        };
        let Some(last) = self.details.last_mut().filter(continues) else { return self.details.push(detail.clone()) };
        for (key, value) in detail.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            match &mut last[key] {
                Value::String(whole) if key == "text" || key == "summary" => whole.push_str(text(value)),
                slot => *slot = value.clone(),
            }
        }
    }

    fn read_content(&mut self, delta: &Value, report: &mut Report<'_>) {
        let refusal = text(&delta["refusal"]);
        self.is_refusal |= !refusal.is_empty();
        append(&mut self.text, refusal, Progress::Text, report);
        append(&mut self.text, text(&delta["content"]), Progress::Text, report);
        for part in items(&delta["content"]) {
            for thought in items(&part["thinking"]) {
                self.reason("content", text(&thought["text"]), report);
            }
            append(&mut self.text, text(&part["text"]), Progress::Text, report);
        }
    }

    fn read_call(&mut self, fragment: &Value, report: &mut Report<'_>) {
        let (index, id, name) =
            (fragment["index"].as_u64(), text(&fragment["id"]), text(&fragment["function"]["name"]));
        let position = self.continued_call(index, id, name).unwrap_or_else(|| {
            let call = Call { id: String::new(), name: String::new(), arguments: String::new(), cut: false };
            self.calls.push(Draft { index, call, extra_content: None });
            self.calls.len() - 1
        });
        let draft = &mut self.calls[position];
        if draft.call.id.is_empty() {
            draft.call.id = id.into();
        }
        if draft.call.name.is_empty() && !name.is_empty() {
            draft.call.name = name.into();
            report(Progress::Calling { name });
        }
        append(&mut draft.call.arguments, &arguments(&fragment["function"]["arguments"]), Progress::Arguments, report);
        if fragment["extra_content"].is_object() {
            draft.extra_content = Some(fragment["extra_content"].clone());
        }
    }

    /// The call that a fragment belongs to, or `None` if it begins one.
    ///
    /// Some servers give all calls one index or none, and some a new id to each fragment, so neither decides alone.
    fn continued_call(&self, index: Option<u64>, id: &str, name: &str) -> Option<usize> {
        let same_id = self.calls.iter().rposition(|draft| !id.is_empty() && draft.call.id == id);
        let position = match index {
            Some(_) => self.calls.iter().rposition(|draft| draft.index == index)?,
            None => same_id.or(self.calls.len().checked_sub(1))?,
        };
        let call = &self.calls[position].call;
        let is_named_again = !name.is_empty() && !call.name.is_empty();
        let is_another = match id.is_empty() || call.id.is_empty() {
            true => index.is_none() || name != call.name,
            false => id != call.id,
        };
        (!(is_named_again && is_another)).then_some(position)
    }
}

fn count(usage: &Value) -> Usage {
    let count = |name: &str| usage[name].as_u64().unwrap_or(0);
    let prompt = count("prompt_tokens");
    // xAI leaves reasoning out of `completion_tokens`, but not out of the total.
    let output = count("completion_tokens").max(count("total_tokens").saturating_sub(prompt));
    Usage::from_prompt(prompt, &usage["prompt_tokens_details"], output)
}

fn stop_reason(reason: &str) -> StopReason {
    match reason {
        "length" => StopReason::Length,
        "model_length" => StopReason::ContextFull,
        "content_filter" => StopReason::Refusal,
        _ => StopReason::Finished,
    }
}

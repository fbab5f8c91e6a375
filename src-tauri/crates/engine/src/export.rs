//! A thread as a document. It has passed the projection, so it can be shared: no secret and no host path is in it.

use std::collections::HashMap;

use serde_json::{Value, json};
use treadle_api::{CallStatus, EndReason, ExportFormat, ItemId, ThreadId};
use treadle_llm::Call;

use crate::log::{Event, Logged, agents_item, call_items, reasoning_of, text_of};
use crate::markdown::{fenced, plain, quoted};
use crate::{Engine, Error, Result, tools};

impl Engine {
    pub fn export(&self, thread: &ThreadId, format: ExportFormat) -> Result<String> {
        let record = self.store.thread(thread)?;
        let items = items(Logged::read(&self.store, thread, 0..u64::MAX)?);
        let document =
            json!({"version": 1, "id": thread, "title": record.title, "model": record.model, "items": items});
        let document = self.projection(Some(&record.workspace)).spelled_json(document);
        Ok(match format {
            ExportFormat::Json => format!("{document:#}\n"),
            ExportFormat::Markdown => markdown(&document),
        })
    }
}

/// Scripts read these, so they are written out here rather than derived from types that may change.
fn items(events: Vec<Logged>) -> Vec<Value> {
    let (mut items, mut calls) = (Vec::new(), HashMap::new());
    let mut add_call = |items: &mut Vec<Value>, item: ItemId, call: &Call, by: &str| {
        calls.insert(item, items.len());
        let name = tools::name_of(call);
        let input = tools::input_of(call)
            .or_else(|| serde_json::from_str(&call.arguments).ok())
            .unwrap_or_else(|| json!(call.arguments));
        items.push(json!({"type": "tool", "by": by, "name": name, "input": input, "status": "open", "result": null}));
    };
    let (mut ends, mut rewritten) = (Vec::new(), Vec::new());
    for Logged { seq, event } in events {
        match event {
            Event::User { text, images, .. } => {
                items.push(json!({"type": "user", "text": text, "images": images.len()}))
            }
            Event::UserCall { call } | Event::LaunchCall { call } => {
                add_call(&mut items, ItemId::of(seq, 0), &call, "user")
            }
            Event::CheckCall { call, .. } => add_call(&mut items, ItemId::of(seq, 0), &call, "check"),
            Event::SetupCall { call } => add_call(&mut items, ItemId::of(seq, 0), &call, "setup"),
            Event::AgentCall { call } => add_call(&mut items, agents_item(seq), &call, "agent"),
            Event::InnerCall { call } => add_call(&mut items, agents_item(seq), &call, "script"),
            Event::Commanded { text } => items.push(json!({"type": "user", "text": text, "images": 0})),
            Event::Concluded { text } | Event::Judged { reason: text, .. } => {
                items.push(json!({"type": "notice", "text": text}))
            }
            Event::Rewritten { item, call } => rewritten.push((item, tools::input_of(&call))),
            Event::Notice { text } => items.push(json!({"type": "notice", "text": text})),
            Event::Monitored { source, text } => {
                items.push(json!({"type": "monitored", "source": source, "text": text}))
            }
            Event::Received { from, title, text, .. } => {
                items.push(json!({"type": "received", "from": from, "title": title, "text": text}))
            }
            Event::Reply { model, blocks, .. } => {
                let words = [("thinking", reasoning_of(&blocks)), ("assistant", text_of(&blocks))];
                let words = words.into_iter().filter(|(_, text)| !text.trim().is_empty());
                items.extend(words.map(|(kind, text)| json!({"type": kind, "text": text, "model": model})));
                call_items(seq, &blocks).for_each(|(item, call)| add_call(&mut items, item, call, "agent"));
            }
            Event::CallEnded { item, outcome } => ends.push((item, outcome.status, outcome.text)),
            Event::Compacted { summary, .. } => items.push(json!({"type": "compaction", "text": summary})),
            Event::RunEnded { reason, error, budget, .. } => {
                let error = error.or(budget.map(Error::from)).map(|error| error.message);
                items.push(json!({"type": "end", "reason": reason_name(reason), "error": error}));
            }
            _ => {}
        }
    }
    for (at, input) in rewritten.into_iter().filter_map(|(item, input)| calls.get(&item).zip(input)) {
        items[*at]["input"] = input;
    }
    for (item, status, result) in ends {
        if let Some(&at) = calls.get(&item) {
            (items[at]["status"], items[at]["result"]) = (status_name(status).into(), result.into());
        }
    }
    items
}

pub(crate) fn status_name(status: CallStatus) -> &'static str {
    match status {
        CallStatus::Waiting | CallStatus::Running => "open",
        CallStatus::Succeeded => "succeeded",
        CallStatus::Failed => "failed",
        CallStatus::Denied => "denied",
        CallStatus::Unanswered => "unanswered",
        CallStatus::Skipped => "skipped",
        CallStatus::Stopped => "stopped",
        CallStatus::Unknown => "unknown",
    }
}

pub(crate) fn reason_name(reason: EndReason) -> &'static str {
    match reason {
        EndReason::Completed => "completed",
        EndReason::Stopped => "stopped",
        EndReason::Interrupted => "interrupted",
        EndReason::Failed => "failed",
        EndReason::OverBudget => "over_budget",
        EndReason::NoProgress => "no_progress",
        EndReason::ChecksFailed => "checks_failed",
        EndReason::Blocked => "blocked",
    }
}

fn markdown(document: &Value) -> String {
    fn text(value: &Value) -> &str {
        value.as_str().unwrap_or_default()
    }
    let section = |item: &Value| match text(&item["type"]) {
        "user" => {
            let images = item["images"].as_u64().filter(|&count| count > 0);
            let images = images.map(|count| format!("\n\n*Images attached: {count}*")).unwrap_or_default();
            Some(format!("## User\n\n{}{images}", fenced("text", text(&item["text"]))))
        }
        "assistant" => Some(format!("## Agent\n\n{}", quoted(text(&item["text"])))),
        "received" => Some(format!("## From {}\n\n{}", plain(text(&item["title"])), quoted(text(&item["text"])))),
        "compaction" => Some(format!("## Compacted\n\n{}", quoted(text(&item["text"])))),
        "tool" => {
            let input = match item["input"]["command"].as_str() {
                Some(command) => fenced("sh", command),
                None => fenced("json", &format!("{:#}", item["input"])),
            };
            let by = if item["by"] == "user" { ", run by the user" } else { "" };
            let heading = format!("### {} ({}{by})", plain(text(&item["name"])), text(&item["status"]));
            Some(format!("{heading}\n\n{input}\n\n{}", fenced("text", text(&item["result"]))))
        }
        "end" if item["reason"] != "completed" => {
            let line = format!(
                "*The run ended: {}.* {}",
                text(&item["reason"]).replace('_', " "),
                plain(text(&item["error"]))
            );
            Some(line.trim_end().into())
        }
        _ => None,
    };
    let sections = document["items"].as_array().into_iter().flatten().filter_map(section);
    let title = format!("# {}", plain(text(&document["title"])));
    [title].into_iter().chain(sections).collect::<Vec<_>>().join("\n\n") + "\n"
}

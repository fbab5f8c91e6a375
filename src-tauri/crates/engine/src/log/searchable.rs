//! The text by which an event's items are found.

use serde_json::Value;
use treadle_api::{CallStatus, ItemId};
use treadle_llm::Call;

use super::{Detail, Event, Logged, TEXT_PART, THINKING_PART, agents_item, call_items, reasoning_of, text_of};

/// What the transcript shows. The content of files that were only read is left out, as it would drown the rest.
pub fn searchable(Logged { seq, event }: &Logged) -> Vec<(ItemId, String)> {
    let only = |text: String| vec![(ItemId::of(*seq, 0), text)];
    let mut texts = match event {
        Event::User { text, .. }
        | Event::Received { text, .. }
        | Event::Monitored { text, .. }
        | Event::Notice { text }
        | Event::Commanded { text }
        | Event::Concluded { text }
        | Event::Judged { reason: text, .. }
        | Event::Compacted { summary: text, .. } => only(text.clone()),
        Event::UserCall { call }
        | Event::LaunchCall { call }
        | Event::CheckCall { call, .. }
        | Event::SetupCall { call } => only(arguments(call)),
        Event::AgentCall { call } | Event::InnerCall { call } => vec![(agents_item(*seq), arguments(call))],
        Event::Reply { blocks, .. } => {
            let words = [(THINKING_PART, reasoning_of(blocks)), (TEXT_PART, text_of(blocks))];
            let calls = call_items(*seq, blocks).map(|(item, call)| (item, arguments(call)));
            words.into_iter().map(|(part, text)| (ItemId::of(*seq, part), text)).chain(calls).collect()
        }
        Event::CallEnded { item, outcome } => match &outcome.detail {
            Some(Detail::Command { .. } | Detail::Answers { .. }) => vec![(item.clone(), outcome.text.clone())],
            Some(Detail::Denied { reason: Some(text) } | Detail::Delegated { result: text }) => {
                vec![(item.clone(), text.clone())]
            }
            None if outcome.status == CallStatus::Failed => vec![(item.clone(), outcome.text.clone())],
            _ => Vec::new(),
        },
        Event::RunEnded { error: Some(error), .. } => only(error.message.clone()),
        _ => Vec::new(),
    };
    texts.retain(|(_, text)| !text.trim().is_empty());
    texts
}

/// The strings among a call's arguments, one on each line.
fn arguments(call: &Call) -> String {
    fn strings(value: &Value) -> Vec<&str> {
        match value {
            Value::String(text) => vec![text],
            Value::Array(values) => values.iter().flat_map(strings).collect(),
            Value::Object(fields) => fields.values().flat_map(strings).collect(),
            _ => Vec::new(),
        }
    }
    serde_json::from_str(&call.arguments).map(|value| strings(&value).join("\n")).unwrap_or_default()
}

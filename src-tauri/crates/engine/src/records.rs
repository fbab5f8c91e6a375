//! A thread's log for scripts, one record at a time. They read these, so they are written out here.

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use treadle_api::{ItemId, ThreadId};
use treadle_llm::{Block, Call};
use treadle_store::Store;

use crate::export::{reason_name, status_name};
use crate::log::{Event, Logged, agents_item, call_items};
use crate::{Engine, Error, Result, tools};

fn call(item: &ItemId, call: &Call) -> Value {
    let input = tools::input_of(call).or_else(|| call.arguments.parse().ok()).unwrap_or_else(|| json!(call.arguments));
    json!({"type": "tool_use", "item": item, "id": call.id, "name": tools::name_of(call), "input": input})
}

/// None for an event that only the model or the engine needs.
fn record(Logged { seq, event }: Logged) -> Option<Value> {
    let own = |item: ItemId, made: &Call, by: &str| json!({"type": "call", "by": by, "call": call(&item, made)});
    let mut record = match event {
        Event::RunStarted { .. } => json!({"type": "run_started"}),
        Event::User { text, .. } | Event::Commanded { text } => json!({"type": "user", "text": text}),
        Event::Reply { model, blocks, usage, .. } => {
            let mut calls = call_items(seq, &blocks);
            let block = |block: &Block| match block {
                Block::Text { text } if !text.is_empty() => Some(json!({"type": "text", "text": text})),
                Block::Reasoning { text, .. } if !text.is_empty() => {
                    Some(json!({"type": "thinking", "thinking": text}))
                }
                Block::Call(_) => calls.next().map(|(item, made)| call(&item, made)),
                _ => None,
            };
            let usage = json!({"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens});
            json!({"type": "assistant", "model": model, "content": blocks.iter().filter_map(block).collect::<Value>(), "usage": usage})
        }
        Event::UserCall { call } | Event::LaunchCall { call } => own(ItemId::of(seq, 0), &call, "user"),
        Event::CheckCall { call, .. } => own(ItemId::of(seq, 0), &call, "check"),
        Event::SetupCall { call } => own(ItemId::of(seq, 0), &call, "setup"),
        Event::AgentCall { call } => own(agents_item(seq), &call, "agent"),
        Event::InnerCall { call } => own(agents_item(seq), &call, "script"),
        Event::Rewritten { item, call: made } => json!({"type": "rewritten", "call": call(&item, &made)}),
        Event::CallEnded { item, outcome } => {
            json!({"type": "result", "item": item, "status": status_name(outcome.status), "text": outcome.text})
        }
        Event::Received { from, text, .. } => json!({"type": "received", "from": from, "text": text}),
        Event::Notice { text } | Event::Concluded { text } | Event::Judged { reason: text, .. } => {
            json!({"type": "notice", "text": text})
        }
        Event::Compacted { summary, .. } => json!({"type": "compaction", "text": summary}),
        Event::Rewound { through } => json!({"type": "rewound", "through": through}),
        Event::RunEnded { reason, error, budget, .. } => {
            json!({"type": "run_ended", "reason": reason_name(reason), "error": error.or(budget.map(Error::from)).map(|it| it.message)})
        }
        _ => return None,
    };
    record.as_object_mut()?.shift_insert(0, "seq".into(), seq.into());
    Some(record)
}

/// The events that are read at once.
const PAGE: u64 = 200;

/// Secrets are masked in them.
pub struct Records {
    pub records: Vec<Value>,
    /// More is there already.
    pub has_more: bool,
}

/// The records after `after`, and the number up to which the log has been read.
fn page(store: &Store, thread: &ThreadId, mut after: u64) -> Result<(Records, u64)> {
    let (end, mut records) = (store.last_seq(thread)?, Vec::new());
    while records.is_empty() && after < end {
        let through = end.min(after + PAGE);
        records.extend(Logged::read(store, thread, after + 1..through + 1)?.into_iter().filter_map(record));
        after = through;
    }
    Ok((Records { records, has_more: after < end }, after))
}

impl Engine {
    /// What is there after the event numbered `after`, and then what comes. Only what is asked for is read, so a slow
    /// reader holds up nobody. It ends after an error.
    pub fn records(&self, thread: &ThreadId, after: u64) -> Result<BoxStream<'static, Result<Records>>> {
        let start = (self.clone(), self.store.thread(thread)?.id, self.store.bus().listen(), after, true);
        let pages = stream::try_unfold(start, |(engine, thread, mut listener, mut after, mut is_due)| async move {
            loop {
                if !is_due {
                    listener.change_to(&thread).await;
                    while listener.ready().is_some() {}
                }
                let (page, through) = page(&engine.store, &thread, after)?;
                if is_due || !page.records.is_empty() {
                    is_due = page.has_more;
                    return Ok(Some((page, (engine, thread, listener, through, is_due))));
                }
                after = through;
            }
        });
        Ok(pages.boxed())
    }
}

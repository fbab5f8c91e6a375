//! What the model is sent, as a function of the log.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use treadle_api::{CallStatus, EndReason, ItemId};
use treadle_llm::{Call, Image, Message};
use treadle_store::Store;

use super::{Event, ImageRef, Logged, Outcome, Seen, call_items};
use crate::Result;

#[derive(Default)]
pub struct History {
    pub system: Option<Arc<str>>,
    /// Shared with the request in flight, so that a step copies nothing.
    pub messages: Arc<Vec<Message>>,
    /// Each file as the model last saw it.
    pub seen: Arc<HashMap<String, Seen>>,
    pub last_seq: u64,
    /// The latest reply's calls, in order.
    calls: Vec<(OpenCall, bool)>,
    /// Where their results go in `messages`.
    results_at: usize,
}

#[derive(Clone)]
pub struct OpenCall {
    pub item: ItemId,
    pub call: Call,
    pub is_started: bool,
}

impl History {
    /// The calls that have no recorded end.
    pub fn open_calls(&self) -> Vec<OpenCall> {
        self.calls.iter().filter(|(_, is_ended)| !is_ended).map(|(call, _)| call.clone()).collect()
    }

    pub fn call(&self, item: &ItemId) -> Option<&Call> {
        self.calls.iter().find(|(open, _)| open.item == *item).map(|(open, _)| &open.call)
    }

    pub fn apply(&mut self, Logged { seq, event }: Logged, store: &Store) -> Result<()> {
        self.last_seq = seq;
        match event {
            Event::Opened { system } => self.system = Some(system.into()),
            Event::User { text } => self.push_user(text),
            Event::Note { text } => self.push_note(&text),
            Event::Reply { model, blocks, .. } => {
                let open = |(item, call): (_, &Call)| (OpenCall { item, call: call.clone(), is_started: false }, false);
                self.calls = call_items(seq, &blocks).map(open).collect();
                Arc::make_mut(&mut self.messages).push(Message::Assistant { origin: model, blocks });
                self.results_at = self.messages.len();
            }
            Event::CallStarted { item, .. } => {
                self.calls
                    .iter_mut()
                    .filter(|(open, _)| open.item == item)
                    .for_each(|(open, _)| open.is_started = true);
            }
            Event::CallEnded { item, outcome } => self.add_result(&item, outcome, store)?,
            Event::RunEnded { reason: EndReason::Stopped, .. } => self.push_note("The user stopped you here."),
            Event::RunStarted { .. } | Event::RunEnded { .. } => {}
        }
        Ok(())
    }

    fn push_user(&mut self, text: String) {
        Arc::make_mut(&mut self.messages).push(Message::User { text, images: Vec::new() });
    }

    fn push_note(&mut self, text: &str) {
        self.push_user(format!("<treadle-note>{text}</treadle-note>"));
    }

    /// Results keep the order of their calls, whichever finished first.
    fn add_result(&mut self, item: &ItemId, outcome: Outcome, store: &Store) -> Result<()> {
        let Some(nth) = self.calls.iter().position(|(open, is_ended)| open.item == *item && !is_ended) else {
            return Ok(());
        };
        self.calls[nth].1 = true;
        let earlier = self.calls[..nth].iter().filter(|(_, is_ended)| *is_ended).count();
        let result = Message::Result {
            call_id: self.calls[nth].0.call.id.clone(),
            images: outcome.image.map(|image| load(image, store)).transpose()?.flatten().into_iter().collect(),
            is_error: outcome.status != CallStatus::Succeeded,
            text: outcome.text,
        };
        Arc::make_mut(&mut self.messages).insert(self.results_at + earlier, result);
        for seen in outcome.seen {
            let (path, earlier) = (seen.path.clone(), self.seen.get(&seen.path));
            let seen = seen.after(earlier);
            Arc::make_mut(&mut self.seen).insert(path, seen);
        }
        Ok(())
    }
}

fn load(image: ImageRef, store: &Store) -> Result<Option<Image>> {
    Ok(store
        .blob(&image.blob)?
        .map(|bytes| Image { media_type: image.media_type, base64: BASE64_STANDARD.encode(bytes) }))
}

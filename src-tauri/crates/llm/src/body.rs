//! A request's body that grows with its conversation, so that an old turn is repaired and written only once.

use std::sync::Arc;

use bytes::Bytes;
use serde_json::Value;

use crate::concession::Conceded;
use crate::history::{self, Bookmark};
use crate::prompt::Prompt;
use crate::{Facts, Protocol, Tool};

/// The last two user turns, which carry cache marks, and the assistant's turn before each.
const OPEN_TURNS: usize = 4;

pub(crate) struct Body {
    basis: Basis,
    /// The request in flight shares it. That has ended when the next is written, so nothing is copied.
    json: Arc<Vec<u8>>,
    /// How much of `json` no later request changes: the prefix, and the turns before `bookmark`.
    settled_bytes: usize,
    bookmark: Bookmark,
}

/// All that the settled bytes depend on, beside the messages.
struct Basis {
    protocol: Protocol,
    model: String,
    origin: String,
    facts: Facts,
    system: String,
    tools: Vec<Tool>,
    is_cached: bool,
    conceded: Conceded,
}

struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Body {
    pub fn new(prompt: &Prompt<'_>) -> Self {
        let Prompt { protocol, request, conceded } = *prompt;
        let mut json = (protocol.wire().prefix)(prompt).to_string().into_bytes();
        json.truncate(json.len() - "]}".len());
        let basis = Basis {
            protocol,
            model: request.model.into(),
            origin: request.origin.into(),
            facts: *request.facts,
            system: request.system.into(),
            tools: request.tools.into(),
            is_cached: request.cache_key.is_some(),
            conceded: conceded.clone(),
        };
        Self { basis, settled_bytes: json.len(), json: Arc::new(json), bookmark: Bookmark::default() }
    }

    /// Whether what is settled is also the start of `prompt`.
    pub fn leads_to(&self, prompt: &Prompt<'_>) -> bool {
        let Basis { protocol, model, origin, facts, system, tools, is_cached, conceded } = &self.basis;
        let request = prompt.request;
        (*protocol, facts, conceded) == (prompt.protocol, request.facts, prompt.conceded)
            && [model, origin, system] == [request.model, request.origin, request.system]
            && (&tools[..], *is_cached) == (request.tools, request.cache_key.is_some())
            && self.bookmark.is_in(request.messages)
    }

    /// The whole body for `prompt`, which it must lead to.
    pub fn write(&mut self, prompt: &Prompt<'_>) -> Bytes {
        let (wire, messages) = (prompt.protocol.wire(), prompt.request.messages);
        let (mut turns, starts) = history::repair(messages, prompt.target(), &self.bookmark);
        let settling = turns.len().saturating_sub(OPEN_TURNS);
        let json = Arc::make_mut(&mut self.json);
        json.truncate(self.settled_bytes);
        for (index, turn) in turns.iter().enumerate() {
            for item in (wire.items)(prompt, turn, index >= settling) {
                push_item(json, &item);
            }
            if index < settling {
                self.settled_bytes = json.len();
            }
        }
        if settling > 0 {
            turns.truncate(settling);
            self.bookmark.advance(turns, starts[starts.len() - OPEN_TURNS / 2], messages);
        }
        let options = (wire.options)(prompt).to_string();
        json.extend_from_slice(if options == "{}" { b"]" } else { b"]," });
        json.extend_from_slice(&options.as_bytes()[1..]);
        Bytes::from_owner(Shared(self.json.clone()))
    }
}

fn push_item(json: &mut Vec<u8>, item: &Value) {
    if !json.ends_with(b"[") {
        json.push(b',');
    }
    json.extend_from_slice(item.to_string().as_bytes());
}

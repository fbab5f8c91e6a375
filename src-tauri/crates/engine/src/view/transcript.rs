//! The transcript as a function of the log.

use std::collections::HashMap;

use treadle_api::{Artifact, CallStatus, Item, ItemBody, ItemId, ItemPage, Mention, Projection, ThreadId, ToolCall};
use treadle_llm::Call;
use treadle_store::Store;

use crate::log::{
    Detail, Event, ImageRef, Logged, Mentioned, Outcome, TEXT_PART, THINKING_PART, agents_item, call_items,
    reasoning_of, text_of,
};
use crate::run::Live;
use crate::secrets::through_colours;
use crate::{Result, tools};

/// Messages and replies in one page. Each yields one item or a few.
const PAGE: u32 = 100;
/// The thread is not drawn until this one has come.
const LAST_PAGE: u32 = 25;

/// Reads events in order from any that starts an item.
pub struct Transcript {
    pub projection: Projection,
    /// The last event read.
    pub cursor: u64,
    /// The calls that have not ended, and whether each has started.
    open: HashMap<ItemId, (Call, bool)>,
    /// The latest call that the engine made, and its name if it is a check.
    own: Option<(ItemId, Option<String>)>,
}

impl Transcript {
    /// The page that ends just before the event numbered `before`, and a reader to go on from there.
    pub fn page(store: &Store, thread: &ThreadId, before: u64, projection: Projection) -> Result<(ItemPage, Self)> {
        let start = store.item_start(thread, before, if before == u64::MAX { LAST_PAGE } else { PAGE })?;
        let has_older = start.map(|start| store.item_start(thread, start, 1)).transpose()?.flatten().is_some();
        let mut transcript = Self { projection, cursor: 0, open: HashMap::new(), own: None };
        let items = transcript.read(Logged::read(store, thread, start.unwrap_or(0)..before)?);
        Ok((ItemPage { items, has_older }, transcript))
    }

    /// The items that these events add or change, each in its latest form.
    pub fn read(&mut self, events: Vec<Logged>) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for logged in events {
            let is_change =
                matches!(logged.event, Event::CallStarted { .. } | Event::CallEnded { .. } | Event::Rewritten { .. });
            for item in self.apply(logged) {
                match items.iter_mut().rev().filter(|_| is_change).find(|earlier| earlier.id == item.id) {
                    Some(earlier) => *earlier = item,
                    None => items.push(item),
                }
            }
        }
        items
    }

    fn apply(&mut self, Logged { seq, event }: Logged) -> Vec<Item> {
        self.cursor = seq;
        match &event {
            Event::CheckCall { name, .. } => self.own = Some((ItemId::of(seq, 0), Some(name.clone()))),
            Event::SetupCall { .. } => self.own = Some((ItemId::of(seq, 0), None)),
            _ => {}
        }
        let projection = &self.projection;
        let only = |body| vec![Item { id: ItemId::of(seq, 0), body }];
        match event {
            Event::User { text, images, mentions, .. } => {
                let mention = |Mentioned { path, lines, .. }: &Mentioned| Mention {
                    path: projection.text(path),
                    first_line: lines.map(|lines| lines.0),
                    last_line: lines.map(|lines| lines.1),
                };
                only(ItemBody::User {
                    text: projection.text(&text),
                    images: images.iter().filter_map(ImageRef::view).collect(),
                    mentions: mentions.iter().map(mention).collect(),
                })
            }
            Event::Loaded { kind, name, text } => {
                only(ItemBody::Loaded { kind, name: projection.text(&name), text: projection.text(&text) })
            }
            Event::Notice { text } => only(ItemBody::Notice { text: projection.text(&text) }),
            Event::Commanded { text } => {
                only(ItemBody::User { text: projection.text(&text), images: Vec::new(), mentions: Vec::new() })
            }
            Event::Concluded { text } => only(ItemBody::Concluded { text: projection.text(&text) }),
            Event::Judged { state, reason } => only(ItemBody::Judged { state, reason: projection.text(&reason) }),
            Event::AgentCall { call } | Event::InnerCall { call } => {
                let item = self.tool(agents_item(seq), &call, CallStatus::Waiting, None);
                self.open.insert(item.id.clone(), (call, false));
                vec![item]
            }
            Event::Rewritten { item, call } => {
                let Some(&(_, is_started)) = self.open.get(&item) else { return Vec::new() };
                let shown = self.tool(
                    item.clone(),
                    &call,
                    if is_started { CallStatus::Running } else { CallStatus::Waiting },
                    None,
                );
                self.open.insert(item, (call, is_started));
                vec![shown]
            }
            Event::Rewound { .. } => only(ItemBody::Rewound),
            Event::Bisected { check, commit, problem } => only(ItemBody::Bisected {
                check: projection.text(&check),
                commit: commit.and_then(|commit| super::commit(&commit, projection)),
                problem: problem.map(|problem| projection.text(&problem)),
            }),
            Event::UserCall { call }
            | Event::LaunchCall { call }
            | Event::CheckCall { call, .. }
            | Event::SetupCall { call } => {
                let item = self.tool(ItemId::of(seq, 0), &call, CallStatus::Waiting, None);
                self.open.insert(item.id.clone(), (call, false));
                vec![item]
            }
            Event::Received { from, title, text, is_subagent } => only(ItemBody::Received {
                from,
                title: projection.text(&title),
                text: projection.text(&text),
                subagent: is_subagent,
            }),
            Event::Monitored { source, text } => {
                only(ItemBody::Monitored { source: projection.text(&source), text: projection.text(&text) })
            }
            Event::Nudged { .. } => only(ItemBody::Nudged),
            Event::FellBack { from, to } => {
                only(ItemBody::FellBack { from: projection.text(&from), to: projection.text(&to) })
            }
            Event::Compacted { summary, tokens_before, tokens_after, .. } => {
                only(ItemBody::Compacted { summary: projection.text(&summary), tokens_before, tokens_after })
            }
            Event::Reply { blocks, .. } => {
                let mut items = self.words(seq, &reasoning_of(&blocks), &text_of(&blocks), false);
                for (id, call) in call_items(seq, &blocks) {
                    items.push(self.tool(id.clone(), call, CallStatus::Waiting, None));
                    self.open.insert(id, (call.clone(), false));
                }
                items
            }
            Event::CallStarted { item, .. } => {
                self.open.entry(item.clone()).and_modify(|(_, is_started)| *is_started = true);
                self.open
                    .get(&item)
                    .map(|(call, _)| self.tool(item.clone(), call, CallStatus::Running, None))
                    .into_iter()
                    .collect()
            }
            Event::CallEnded { item, outcome } => self
                .open
                .remove(&item)
                .map(|(call, _)| self.tool(item, &call, outcome.status, Some(&outcome)))
                .into_iter()
                .collect(),
            Event::RunEnded { reason, error, budget, duration_ms } => only(ItemBody::RunEnded {
                reason,
                budget,
                error: error.map(|error| super::error(&error, projection)),
                duration_ms,
            }),
            Event::Opened { .. }
            | Event::Offered { .. }
            | Event::Handed { .. }
            | Event::Listed { .. }
            | Event::Briefed { .. }
            | Event::Forked { .. }
            | Event::RunStarted { .. }
            | Event::Note { .. }
            | Event::Doing { .. }
            | Event::CompactionStarted { .. } => Vec::new(),
        }
    }

    /// The items that are streaming, as they stand.
    pub fn live(&self, live: &Live) -> Vec<Item> {
        let mut items =
            if live.seq > self.cursor { self.words(live.seq, &live.thinking, &live.text, true) } else { Vec::new() };
        if let Some((id, text)) = &live.output
            && let Some((call, true)) = self.open.get(id)
        {
            let mut item = self.tool(id.clone(), call, CallStatus::Running, None);
            if let ItemBody::Tool { call: ToolCall::Command { output, .. }, .. } = &mut item.body {
                *output = through_colours(text, |text| self.projection.unfinished_text(text));
            }
            items.push(item);
        }
        items
    }

    fn words(&self, seq: u64, thinking: &str, text: &str, streaming: bool) -> Vec<Item> {
        let show = |text| if streaming { self.projection.unfinished_text(text) } else { self.projection.text(text) };
        let has_text = !text.trim().is_empty();
        let thinking = (!thinking.trim().is_empty())
            .then(|| (THINKING_PART, ItemBody::Thinking { text: show(thinking), streaming: streaming && !has_text }));
        let text = has_text.then(|| (TEXT_PART, ItemBody::Assistant { text: show(text), streaming }));
        thinking.into_iter().chain(text).map(|(part, body)| Item { id: ItemId::of(seq, part), body }).collect()
    }

    fn tool(&self, id: ItemId, call: &Call, status: CallStatus, outcome: Option<&Outcome>) -> Item {
        let detail = outcome.and_then(|outcome| outcome.detail.as_ref());
        let problem = match detail {
            Some(Detail::Denied { reason }) => reason.as_deref(),
            None if status == CallStatus::Failed => outcome.map(|outcome| outcome.text.as_str()),
            _ => None,
        };
        let call = match tools::parse(call) {
            Ok((_, tool)) => match tool.view(detail, &self.projection) {
                // Until it is taken, the list is only the model's word for what is completed.
                ToolCall::Todos { .. } if status != CallStatus::Succeeded => ToolCall::Todos { todos: Vec::new() },
                view => view,
            },
            Err(_) => ToolCall::Other { name: self.projection.text(&call.name).clipped(64) },
        };
        let artifact = outcome.and_then(|outcome| outcome.artifact.clone());
        let own = self.own.as_ref().filter(|(item, _)| *item == id).map(|(_, name)| name.as_deref());
        let body = ItemBody::Tool {
            call,
            status,
            problem: problem.map(|text| self.projection.text(text)),
            artifact: artifact.map(|artifact| Artifact { id: artifact.id, bytes: artifact.bytes }),
            // A model's calls come after its words in a reply.
            by_user: own.is_none() && id.seq().is_some_and(|seq| id == ItemId::of(seq, 0)),
            check: own.flatten().map(|name| self.projection.text(name)),
            setup: own == Some(None),
        };
        Item { id, body }
    }
}

//! `ListThreads` and `SendMessage`. Neither reaches beyond the thread's project.

use serde::Deserialize;
use serde_json::json;
use treadle_api::{LookupKind, Projection, ToolCall};
use treadle_store::ThreadRecord;

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};
use crate::prompt::delimited;
use crate::view;

const LISTED: usize = 50;
const MESSAGE_BYTES: usize = 8000;

pub const LIST: Spec = Spec {
    name: "ListThreads",
    effect: Effect::Mail,
    offer: Offer::OnRequest,
    description: "Lists the other threads (agents) of this project, with their ids, states and branches.",
    schema: || json!({"type": "object", "properties": {}}),
    parse: parser::<ListThreads>,
};

pub const SEND: Spec = Spec {
    name: "SendMessage",
    effect: Effect::Mail,
    offer: Offer::OnRequest,
    description: "Sends a short message to another thread (agent) of this project, such as to settle who changes a file. \
        It gets it at its next step, and is not woken for it. No answer is awaited.",
    schema: || {
        json!({"type": "object", "required": ["to", "message"], "properties": {
            "to": {"type": "string", "description": "An id from ListThreads"},
            "message": {"type": "string"},
        }})
    },
    parse: parser::<SendMessage>,
};

#[derive(Deserialize)]
struct ListThreads {}

#[derive(Deserialize)]
struct SendMessage {
    to: String,
    message: String,
}

fn others(Context { run, paths, .. }: &Context) -> Result<impl Iterator<Item = ThreadRecord>, Refusal> {
    let is_other = |thread: &ThreadRecord| {
        thread.project == paths.access.project.id && !thread.archived && thread.id != *run.thread()
    };
    Ok(run.engine.store.threads()?.into_iter().filter(is_other))
}

impl Tool for ListThreads {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let line = |it: ThreadRecord| {
            json!({"id": it.id, "title": it.title, "state": view::state(&it), "branch": it.branch}).to_string()
        };
        let lines: Vec<_> = others(&context)?.take(LISTED).map(line).collect();
        let text =
            if lines.is_empty() { "There is no other thread.".into() } else { delimited("threads", &lines.join("\n")) };
        Ok(Prepared::new(None, async move |_| Ok(Outcome::succeeded(text))))
    }

    fn view(&self, _: Option<&Detail>, _: &Projection) -> ToolCall {
        ToolCall::Lookup { kind: LookupKind::Threads, subject: None }
    }
}

impl Tool for SendMessage {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        if self.message.trim().is_empty() || self.message.len() > MESSAGE_BYTES {
            return Err(Refusal(format!("A message has 1 to {MESSAGE_BYTES} bytes.")));
        }
        let to = others(&context)?.find(|thread| thread.id.as_str() == self.to.trim());
        let to = to.ok_or_else(|| Refusal("This project has no such thread. Take an id from ListThreads.".into()))?;
        Ok(Prepared::blocking(None, move || {
            context.run.send_mail(&to.id, &self.message)?;
            let text = if to.is_running() {
                "Sent."
            } else {
                "Sent. That thread is not working, and gets it once the user sets it going."
            };
            Ok(Outcome::succeeded(text).with(Detail::Sent { to: to.title }))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let to = if let Some(Detail::Sent { to }) = detail { Some(projection.text(to)) } else { None };
        ToolCall::Message { to, text: projection.text(&self.message) }
    }
}

use serde::Deserialize;
use serde_json::json;
use treadle_api::{NoteScope, OfMemory, Projection, ToolCall};

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};

pub const SPEC: Spec = Spec {
    name: "Remember",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Proposes a note for your memory in later work, which the user keeps or dismisses. Use it for a lasting \
        fact or preference that the project's files do not say.",
    schema: || {
        json!({"type": "object", "required": ["text"], "properties": {
            "text": {"type": "string", "description": "A sentence or two"},
            "scope": {"type": "string", "enum": ["thread", "project", "user"], "description": "Default: project"},
        }})
    },
    parse: parser::<Remember>,
};

#[derive(Deserialize)]
struct Remember {
    text: String,
    scope: Option<NoteScope>,
}

impl Remember {
    fn scope(&self) -> NoteScope {
        self.scope.unwrap_or(NoteScope::Project)
    }
}

impl Tool for Remember {
    fn prepare(self: Box<Self>, Context { run, .. }: Context) -> Result<Prepared, Refusal> {
        Ok(Prepared::blocking(None, move || {
            let place = OfMemory { project: None, thread: Some(run.thread().clone()) };
            let note = run.engine.remember(&place, self.scope(), None, &self.text, true)?;
            let text = if note.is_proposed {
                "It counts once the user keeps it."
            } else {
                "The user keeps that note already."
            };
            Ok(Outcome::succeeded(text).with(Detail::Noted { note: note.id }))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let note = if let Some(Detail::Noted { note }) = detail { Some(note.clone()) } else { None };
        ToolCall::Note { scope: self.scope(), text: projection.text(&self.text).clipped(1000), note }
    }
}

//! `StructuredOutput`: a run's answer in a form that its caller has fixed.

use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{Projection, ThreadId, ToolCall, UseKind};
use treadle_config::Schema;

use super::cards::use_card;
use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, input_of, parser};
use crate::log::{Detail, Event, Logged, Outcome, agents_item, call_items};
use crate::subagents::RESULT_BYTES;
use crate::work::Proof;
use crate::{Engine, Result};

/// The fields by which a call is named as evidence.
const SUBJECTS: [&str; 7] = ["command", "file_path", "pattern", "url", "query", "name", "action"];

pub const SPEC: Spec = Spec {
    name: "StructuredOutput",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Gives your final answer, and ends your work. Call it once, by itself, when you are done.",
    schema: || json!({}),
    parse: parser::<Answer>,
};

#[derive(Deserialize)]
pub struct Answer(pub Value);

pub fn definition(form: &Schema) -> treadle_llm::Tool {
    treadle_llm::Tool { schema: form.written.clone(), ..SPEC.definition() }
}

/// Where a form has this as its field `evidence`, each entry must name a call that was really made.
pub fn evidence_schema() -> Value {
    json!({"type": "array", "maxItems": 20, "items": {"type": "object", "required": ["call", "shows"], "properties": {
        "call": {"type": "string", "description": "The exact command, file_path, pattern, url or query of a call that you have made"},
        "shows": {"type": "string", "maxLength": 500},
    }}})
}

/// The calls that the thread's agent has made and that have ended, the latest first. None says yet what it shows.
fn calls_made(engine: &Engine, thread: &ThreadId) -> Result<Vec<Proof>> {
    let (mut inputs, mut made) = (std::collections::HashMap::new(), Vec::new());
    for Logged { seq, event } in Logged::read(&engine.store, thread, 0..u64::MAX)? {
        match event {
            Event::Reply { blocks, .. } => {
                inputs.extend(call_items(seq, &blocks).map(|(item, call)| (item, input_of(call))))
            }
            Event::InnerCall { call } => drop(inputs.insert(agents_item(seq), input_of(&call))),
            Event::Rewritten { item, call } => drop(inputs.insert(item, input_of(&call))),
            Event::CallEnded { item, outcome } => {
                let input = inputs.remove(&item).flatten().unwrap_or_default();
                let subjects = SUBJECTS.iter().filter_map(|key| input[key].as_str());
                let status = outcome.status;
                made.extend(subjects.map(|call| Proof {
                    call: call.trim().into(),
                    shows: String::new(),
                    thread: thread.clone(),
                    item: item.clone(),
                    status,
                }));
            }
            _ => {}
        }
    }
    made.reverse();
    Ok(made)
}

impl Answer {
    fn checked(mut self, Context { run, .. }: &Context) -> std::result::Result<Value, Refusal> {
        let form = run.form().ok_or_else(|| Refusal("This run has no form for its answer. Answer in words.".into()))?;
        form.check(&self.0).map_err(|problem| Refusal(format!("That does not fit the schema. {problem}.")))?;
        if form.written["properties"]["evidence"] == evidence_schema() {
            let made = calls_made(&run.engine, run.thread())?;
            let proof = |claim: &Value| {
                let (call, shows) =
                    (claim["call"].as_str().unwrap_or_default().trim(), claim["shows"].as_str().unwrap_or_default());
                let unknown = || {
                    Refusal(format!(
                        "You have made no call with {}. Evidence is a call of your own, named exactly.",
                        json!(call)
                    ))
                };
                made.iter()
                    .find(|it| it.call == call)
                    .map(|it| Proof { shows: shows.into(), ..it.clone() })
                    .ok_or_else(unknown)
            };
            let proofs = self.0["evidence"]
                .as_array()
                .into_iter()
                .flatten()
                .map(proof)
                .collect::<std::result::Result<Vec<_>, _>>()?;
            let has_run =
                |it: &Proof| matches!(it.status, treadle_api::CallStatus::Succeeded | treadle_api::CallStatus::Failed);
            if !proofs.iter().any(has_run) && self.0["status"] != "blocked" {
                return Err(Refusal(
                    "Give at least one call that has run as evidence. Make one first if you have not.".into(),
                ));
            }
            self.0["evidence"] = json!(proofs);
        }
        match self.0.to_string().len() {
            ..=RESULT_BYTES => Ok(self.0),
            _ => Err(Refusal(format!("An answer has at most {RESULT_BYTES} bytes."))),
        }
    }
}

impl Tool for Answer {
    fn prepare(self: Box<Self>, context: Context) -> std::result::Result<Prepared, Refusal> {
        let value = context.run.counting_slips(self.checked(&context))?;
        Ok(Prepared::blocking(None, move || {
            context.run.hand_in_answer(&value)?;
            Ok(Outcome::succeeded("Your answer is handed in.").with(Detail::Answered { value }))
        }))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        let title = if self.0.get("next_step").is_some() { "Hand-off" } else { "Answer" };
        use_card(UseKind::Answer, title, &self.0, None, projection)
    }
}

//! The tools a model can call. Only the gate runs them.

mod arguments;
mod ask;
mod bash;
mod change;
mod edit;
mod glob;
mod grep;
mod proposal;
pub mod read;
mod todo;
mod write;

use std::collections::HashMap;
use std::fmt::Display;
use std::future::Future;
use std::sync::{Arc, LazyLock};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde_json::Value;
use treadle_api::{ActivityKind, CallStatus, Choice, ItemId, Projection, ToolCall};
use treadle_llm::Call;

pub use proposal::Proposal;
pub use todo::TodoEntry;

use crate::log::{Detail, Outcome, Seen};
use crate::run::Run;

/// The most that the model is told of one call, in bytes. A tool that can page stays below it by itself.
pub const RESULT_BYTES: usize = 50_000;

/// In order of name, which keeps the start of each request the same.
const SPECS: [Spec; 8] =
    [ask::SPEC, bash::SPEC, edit::SPEC, glob::SPEC, grep::SPEC, read::SPEC, todo::SPEC, write::SPEC];

static DEFINITIONS: LazyLock<Vec<treadle_llm::Tool>> = LazyLock::new(|| {
    let define = |spec: &Spec| treadle_llm::Tool {
        name: spec.name.into(),
        description: spec.description.into(),
        schema: (spec.schema)(),
    };
    SPECS.iter().map(define).collect()
});

#[derive(Clone, Copy)]
pub struct Spec {
    pub name: &'static str,
    pub effect: Effect,
    description: &'static str,
    schema: fn() -> Value,
    parse: fn(Value) -> serde_json::Result<Box<dyn Tool>>,
}

/// What a tool can do, which is all that the gate judges it by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Looks at the workspace. Neighbouring reads run together.
    Read,
    /// Changes only the thread.
    Thread,
    Question,
    Edit,
    Command,
}

/// One call's input.
pub trait Tool: Send {
    /// Works out exactly what the call would do, and does none of it. It may block.
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal>;

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall;

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Thinking, None)
    }

    /// The to-do list, if the call replaces it.
    fn todos(&self) -> Option<Vec<TodoEntry>> {
        None
    }
}

pub struct Context {
    pub run: Arc<Run>,
    pub item: ItemId,
    /// Each file as the model last saw it.
    pub seen: Arc<HashMap<String, Seen>>,
}

type Action = Box<dyn FnOnce(Vec<Choice>) -> BoxFuture<'static, Result<Outcome, Refusal>> + Send>;

pub struct Prepared {
    /// What a person is shown, if one is asked.
    pub proposal: Option<Proposal>,
    /// It takes the person's choices, which only questions have.
    pub action: Action,
}

/// Why a call cannot be carried out. It goes to the model, and the run goes on.
#[derive(Debug)]
pub struct Refusal(pub String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Refusal {
    /// For the errors whose message continues a sentence about a file.
    fn about<E: Display>(name: &str) -> impl Fn(E) -> Self {
        move |error| Self(format!("{name} {error}."))
    }
}

impl From<Refusal> for Outcome {
    fn from(refusal: Refusal) -> Self {
        Self::new(CallStatus::Failed, refusal.0)
    }
}

impl Prepared {
    fn new<F>(proposal: Option<Proposal>, action: impl FnOnce(Vec<Choice>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Outcome, Refusal>> + Send + 'static,
    {
        Self { proposal, action: Box::new(|choices| action(choices).boxed()) }
    }

    fn blocking(
        proposal: Option<Proposal>,
        action: impl FnOnce() -> Result<Outcome, Refusal> + Send + 'static,
    ) -> Self {
        Self::new(proposal, |_| async { tokio::task::spawn_blocking(action).await? })
    }
}

fn parser<T: Tool + DeserializeOwned + 'static>(arguments: Value) -> serde_json::Result<Box<dyn Tool>> {
    Ok(Box::new(serde_json::from_value::<T>(arguments)?))
}

/// The tools that a new thread offers its model, for good.
pub fn definitions(_prefers_patches: bool) -> Vec<treadle_llm::Tool> {
    DEFINITIONS.clone()
}

/// The to-do list, if the call replaces it.
pub fn plan_in(call: &Call) -> Option<Vec<TodoEntry>> {
    (effect_of(call)? == Effect::Thread).then(|| parse(call).ok()?.1.todos())?
}

pub fn names() -> impl Iterator<Item = &'static str> {
    SPECS.iter().map(|spec| spec.name)
}

pub fn effect_of(call: &Call) -> Option<Effect> {
    SPECS.iter().find(|spec| spec.name == call.name).map(|spec| spec.effect)
}

pub fn parse(call: &Call) -> Result<(Spec, Box<dyn Tool>), Refusal> {
    let Some((spec, definition)) = SPECS.iter().zip(DEFINITIONS.iter()).find(|(spec, _)| spec.name == call.name) else {
        return Err(Refusal(format!(
            "There is no such tool. The tools are {}.",
            names().collect::<Vec<_>>().join(", ")
        )));
    };
    if call.cut {
        return Err(Refusal("The output limit cut this call off, so it was not run. Do it in smaller parts.".into()));
    }
    let invalid = |error| Refusal(format!("The arguments for {} are not valid: {error}.", spec.name));
    let arguments = arguments::repair(serde_json::from_str(&call.arguments).map_err(invalid)?, &definition.schema);
    Ok((*spec, (spec.parse)(arguments).map_err(invalid)?))
}

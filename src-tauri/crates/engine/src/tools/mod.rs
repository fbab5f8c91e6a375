//! The tools a model can call. Only the gate runs them.

mod agent;
pub mod answer;
mod arguments;
mod ask;
mod background;
mod bash;
mod board;
mod browser;
mod calls;
mod cards;
mod change;
mod command;
mod dispatch;
mod edit;
pub mod foreign;
mod git;
mod glob;
mod grep;
mod jobs;
mod lsp;
mod mcp;
mod notebook_edit;
mod patch;
pub mod plan;
mod proposal;
mod propose_check;
pub mod read;
pub mod read_output;
mod remember;
mod repo_map;
mod schedule;
mod script;
mod skill;
mod target;
mod threads;
mod todo;
mod tool_search;
mod verify;
mod web;
mod write;

use std::collections::HashMap;
use std::future::Future;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde_json::Value;
use treadle_api::{ActivityKind, Answer, CallStatus, ItemId, Projection, ToolCall};
use treadle_config::Rule;

pub use ask::QuestionInput;
pub use browser::save_screenshot;
pub use calls::{definitions, effect_of, input_of, name_of, parse, todos_after, withheld};
pub use cards::spelled;
pub use proposal::Proposal;
pub use todo::{Stage, TodoEntry};

use crate::access::{Access, Paths, Way};
use crate::log::{Detail, Outcome, Seen};
use crate::run::Run;

/// The most that the model is told of one call, in bytes. A tool that can page stays below it by itself.
pub const RESULT_BYTES: usize = 50_000;
pub const VERIFY: &str = verify::SPEC.name;
pub const ANSWER: &str = answer::SPEC.name;
/// Only a team has these.
pub const TEAMS: [&str; 2] = [board::SPEC.name, dispatch::SPEC.name];
/// A subagent has none of these.
pub const THREADS_OWN: [&str; 6] =
    [plan::EDITS.name, plan::ENTER.name, plan::SUBMIT.name, remember::SPEC.name, SCHEDULE, script::WORKFLOW.name];
pub const SCHEDULE: &str = schedule::SPEC.name;
pub const GIT: &str = git::SPEC.name;

/// A tool is its own file and one line here.
const SPECS: &[Spec] = &[
    agent::SPEC,
    ask::SPEC,
    bash::SPEC,
    board::SPEC,
    browser::SPEC,
    browser::EVALUATE,
    dispatch::SPEC,
    edit::SPEC,
    git::SPEC,
    glob::SPEC,
    grep::SPEC,
    jobs::INPUT,
    jobs::LIST,
    jobs::MONITOR,
    jobs::OUTPUT,
    jobs::STOP,
    lsp::SPEC,
    mcp::LIST,
    mcp::READ,
    notebook_edit::SPEC,
    patch::SPEC,
    plan::EDITS,
    plan::ENTER,
    plan::SUBMIT,
    propose_check::SPEC,
    read::SPEC,
    read_output::SPEC,
    remember::SPEC,
    repo_map::SPEC,
    schedule::SPEC,
    script::SPEC,
    script::WORKFLOW,
    skill::SPEC,
    threads::LIST,
    threads::SEND,
    todo::SPEC,
    tool_search::SPEC,
    verify::SPEC,
    web::FETCH,
    web::SEARCH,
    write::SPEC,
];

#[derive(Clone, Copy)]
pub struct Spec {
    /// It is empty for the one that stands for all MCP servers' tools.
    pub name: &'static str,
    pub effect: Effect,
    offer: Offer,
    /// Its first sentence stands alone in the list of rarer tools.
    description: &'static str,
    schema: fn() -> Value,
    parse: fn(Value) -> serde_json::Result<Box<dyn Tool>>,
}

/// Whether a tool is in the list that every request carries. Any tool can be called, in the list or not.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Always,
    /// To the models that were trained on it. Others find it as they do the rest.
    ToPatchers,
    /// Through `ToolSearch`.
    OnRequest,
}

impl Spec {
    /// Whether the rule is for every call of this tool. `Edit` stands for every way to edit, `Bash` to run something and
    /// `Agent` to start an agent.
    pub fn is_covered_by(&self, rule: &Rule) -> bool {
        let family = [edit::SPEC, bash::SPEC, agent::SPEC].into_iter().filter(|head| head.effect == self.effect);
        // Older settings call the `Agent` tool `Task`.
        family.chain([*self]).any(|spec| rule.covers(spec.name))
            || (self.effect == Effect::Delegation && rule.covers("Task"))
    }

    fn definition(&self) -> treadle_llm::Tool {
        treadle_llm::Tool { name: self.name.into(), description: self.description.into(), schema: (self.schema)() }
    }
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
    /// Acts in the agent's browser.
    Browse,
    /// Starts a subagent, whose own calls are judged. Neighbouring ones run together.
    Delegation,
    /// Is carried out by a program that no sandbox confines.
    Outside,
    /// Asks another machine or a server, and changes nothing. Neighbouring ones run together.
    Web,
    /// Concerns the project's other threads.
    Mail,
}

impl Effect {
    pub fn runs_beside_its_kind(self) -> bool {
        matches!(self, Self::Read | Self::Delegation | Self::Web)
    }

    pub fn reaches_other_agents(self) -> bool {
        matches!(self, Self::Delegation | Self::Mail)
    }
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
    /// Every path that a tool is given is resolved here, so that the gate can judge it.
    pub paths: Paths,
}

/// The terms on which the gate has let a call through.
pub struct Clearance {
    pub access: Arc<Access>,
    pub way: Way,
    /// It holds a person's choices or their amendment, if there are any.
    pub answer: Answer,
}

type Action = Box<dyn FnOnce(Clearance) -> BoxFuture<'static, Result<Outcome, Refusal>> + Send>;

pub struct Prepared {
    /// What a person is shown, if one is asked.
    pub proposal: Option<Proposal>,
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

impl From<Refusal> for Outcome {
    fn from(refusal: Refusal) -> Self {
        Self::new(CallStatus::Failed, refusal.0)
    }
}

impl Prepared {
    fn new<F>(proposal: Option<Proposal>, action: impl FnOnce(Clearance) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Outcome, Refusal>> + Send + 'static,
    {
        Self { proposal, action: Box::new(|clearance| action(clearance).boxed()) }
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

//! What the gate is told to do with a call.

use serde::{Deserialize, Serialize};
use treadle_api::{AskReason, LossKind, Projection, RuleId};
use treadle_config::Listed;

use super::By;

#[derive(Debug, Clone, PartialEq)]
pub enum Ruling {
    /// `by` is none for what is harmless. Each of the `grants` has one use less afterwards.
    Allow { by: Option<By>, grants: Vec<RuleId> },
    /// `rules` would allow it from now on.
    Ask { reason: Reason, rules: Vec<String> },
    /// `why` is a sentence for the model and the user.
    Refuse { by: By, why: String },
}

/// How a command is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Sandboxed,
    Free,
    /// A command that the user has let out by its name, which must then mean no program of the workspace.
    Excluded,
    /// As `Excluded`, for Git alone, and with its hooks off.
    PlainGit,
}

/// Why a person is asked, as it is stored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    #[default]
    Mode,
    Rule(String),
    Outside,
    EnvFile,
    EnvironmentDump,
    DestructiveGit(Vec<Loss>),
    LeavesSandbox,
    NoSandbox,
    NewHost,
    Hook(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    pub kind: LossKind,
    pub items: Option<Vec<String>>,
    pub more: u32,
}

impl Ruling {
    pub const HARMLESS: Self = Self::Allow { by: None, grants: Vec::new() };

    pub fn allow(by: By) -> Self {
        Self::Allow { by: Some(by), grants: Vec::new() }
    }

    /// The first is named in the ledger.
    pub fn allowed_by(rules: &[&Listed]) -> Self {
        let mut grants: Vec<_> = rules.iter().filter_map(|listed| listed.grant.clone()).collect();
        grants.sort_by(|a, b| a.as_str().cmp(b.as_str()));
        grants.dedup();
        Self::Allow { by: rules.first().map(|&listed| listed.into()), grants }
    }

    /// With nothing to save.
    pub fn ask(reason: Reason) -> Self {
        Self::Ask { reason, rules: Vec::new() }
    }

    pub fn asked_by(listed: &Listed) -> Self {
        Self::ask(Reason::Rule(listed.rule.to_string()))
    }

    pub fn denied_by(listed: &Listed) -> Self {
        Self::Refuse { by: listed.into(), why: format!("The rule {} denies it.", listed.rule) }
    }

    pub fn by_policy(why: impl Into<String>) -> Self {
        Self::Refuse { by: By::Policy, why: why.into() }
    }

    pub fn by_plan_mode() -> Self {
        Self::Refuse {
            by: By::Mode(treadle_api::Mode::Plan),
            why: "Plan mode allows only reading, Grep, Glob and plain read-only commands.".into(),
        }
    }
}

impl Reason {
    /// For the model, after "this needs approval".
    pub fn clause(&self) -> String {
        let cause = match self {
            Self::Mode | Self::NewHost => return String::new(),
            Self::Rule(rule) => return format!(" because of the rule {rule}"),
            Self::Hook(_) => "a hook asks for that",
            Self::Outside => "it reads outside the workspace",
            Self::EnvFile => "it reads a .env file",
            Self::EnvironmentDump => "it prints the environment outside the sandbox",
            Self::DestructiveGit(_) => "it can destroy work",
            Self::LeavesSandbox => "it leaves the sandbox",
            Self::NoSandbox => "this machine has no sandbox",
        };
        format!(" because {cause}")
    }

    pub fn view(&self, projection: &Projection) -> AskReason {
        let loss = |loss: &Loss| treadle_api::Loss {
            kind: loss.kind,
            items: loss.items.as_ref().map(|items| items.iter().map(|item| projection.text(item)).collect()),
            more: loss.more,
        };
        match self {
            Self::Mode => AskReason::Mode,
            Self::Rule(rule) => AskReason::Rule { rule: projection.text(rule) },
            Self::Outside => AskReason::Outside,
            Self::EnvFile => AskReason::EnvFile,
            Self::EnvironmentDump => AskReason::EnvironmentDump,
            Self::DestructiveGit(losses) => AskReason::DestructiveGit { losses: losses.iter().map(loss).collect() },
            Self::LeavesSandbox => AskReason::LeavesSandbox,
            Self::NoSandbox => AskReason::NoSandbox,
            Self::NewHost => AskReason::NewHost,
            Self::Hook(reason) => AskReason::Hook { reason: projection.text(reason) },
        }
    }
}

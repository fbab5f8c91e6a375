//! Entries of the approval ledger, as they are stored. Add to them, and never change a meaning.

use serde::{Deserialize, Serialize};
use treadle_api::{Confinement, Mode};
use treadle_config::{Listed, Origin};

/// The log has the whole of a longer one.
const SUBJECT_BYTES: usize = 4000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    pub tool: String,
    pub subject: String,
    pub allowed: bool,
    pub by: By,
    pub confinement: Option<Confinement>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    User,
    Mode(Mode),
    Rule { rule: String, origin: Origin },
    ReadOnly,
    Check,
    Plan,
    Hook,
    Timeout,
    Nobody,
    Policy,
}

impl Decided {
    pub fn new(tool: &str, subject: &str, allowed: bool, by: By) -> Self {
        let subject = treadle_exec::keep_ends(subject, SUBJECT_BYTES).into();
        Self { tool: tool.into(), subject, allowed, by, confinement: None }
    }
}

impl From<&Listed> for By {
    fn from(listed: &Listed) -> Self {
        Self::Rule { rule: listed.rule.to_string(), origin: listed.origin.clone() }
    }
}

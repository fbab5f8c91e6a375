//! A lead's team: the roles, which task goes to which, who does what, and the board.

use serde::{Deserialize, Serialize};
use treadle_api::{HandOffStatus, ItemId, Role, RunId};
use treadle_config::Profile;

use super::{Proof, Record};

/// With no `ToolSearch` among them, each is in its list of tools.
pub const LEADS_TOOLS: [&str; 15] = [
    "AskUserQuestion",
    "Dispatch",
    "Glob",
    "Grep",
    "ProposePlanEdits",
    "Read",
    "ReadOutput",
    "Remember",
    "RepoMap",
    "Skill",
    "SubmitPlan",
    "TeamBoard",
    "TodoWrite",
    "WebFetch",
    "WebSearch",
];
const EVERY_ROLES_TOOLS: [&str; 6] = ["Glob", "Grep", "LSP", "Read", "RepoMap", "TeamBoard"];

/// The roles that each kind of task can go to, the usual one first.
pub const ROUTES: [(&str, &[Role]); 8] = [
    ("design", &[Role::Architect]),
    ("feature", &[Role::Implementer]),
    ("bug", &[Role::Implementer, Role::Tester]),
    ("refactor", &[Role::Implementer, Role::Architect]),
    ("docs", &[Role::Implementer]),
    ("review", &[Role::Reviewer, Role::Architect]),
    ("test", &[Role::Tester]),
    ("research", &[Role::Researcher]),
];

pub const LEADS_BRIEF: &str = "You lead a team, and change no file yourself. Give each piece of work to a teammate with \
Dispatch. One dispatch needs no plan. For more, first call SubmitPlan and wait for the user to approve it. Dispatch \
independent work in one reply, each with files of its own. Trust a hand-off only as far as its evidence goes.";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Team {
    pub is_on: bool,
    pub assignments: Vec<Assignment>,
    /// How many of them were for earlier tasks.
    pub earlier: usize,
    pub board: Vec<Deliverable>,
}

impl Record for Team {
    const KEY: &str = "team";
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Assignment {
    /// The lead's call.
    pub item: ItemId,
    /// The lead's run, for as long as the teammate works. Its files are taken until then.
    pub during: Option<RunId>,
    pub role: Role,
    pub kind: String,
    pub files: Vec<String>,
    pub hand_off: Option<HandOff>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HandOff {
    pub status: HandOffStatus,
    pub changes: Vec<String>,
    pub findings: Vec<String>,
    pub evidence: Vec<Proof>,
    pub next_step: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Deliverable {
    pub name: String,
    pub version: u32,
    pub author: Role,
    pub at: u64,
    pub bytes: u64,
    /// The hash of the stored text.
    pub text: String,
}

impl Team {
    /// With no version, the latest.
    pub fn deliverable(&self, name: &str, version: Option<u32>) -> Option<&Deliverable> {
        self.board.iter().rfind(|it| it.name == name && version.is_none_or(|version| version == it.version))
    }
}

pub fn may_edit(role: Role) -> bool {
    matches!(role, Role::Implementer | Role::Tester)
}

pub fn profile(role: Role) -> Profile {
    let (tools, task): (&[&str], _) = match role {
        Role::Architect | Role::Lead => {
            (&["Bash"], "Design the change: the parts, their interfaces, the order and the risks.")
        }
        Role::Implementer => (
            &["Bash", "Edit", "JobOutput", "JobStop", "NotebookEdit", "Write", "apply_patch"],
            "Make the change in your own files, and run the checks for it.",
        ),
        Role::Reviewer => (&["Bash"], "Find real faults in the work, each with its file, its line and how it shows."),
        Role::Tester => (
            &["Bash", "Browser", "Edit", "JobOutput", "JobStop", "Verify", "Write"],
            "Try the work as a user would, in the browser too, and write tests in your own files.",
        ),
        Role::Researcher => {
            (&["WebFetch", "WebSearch"], "Answer the question from the project and the web, with your sources.")
        }
    };
    let name = format!("{role:?}").to_lowercase();
    Profile {
        prompt: format!(
            "You are the team's {name}. {task} Put anything long on the TeamBoard. End with your hand-off."
        ),
        tools: Some(EVERY_ROLES_TOOLS.iter().chain(tools).map(|&tool| tool.into()).collect()),
        is_read_only: !may_edit(role),
        name,
        ..Profile::default()
    }
}

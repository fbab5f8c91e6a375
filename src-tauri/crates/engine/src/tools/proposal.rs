//! What a person is asked about.

use std::path::Path;

use serde::{Deserialize, Serialize};
use treadle_api::{ActivityKind, Argument, Confinement, Projection, RequestBody};
use treadle_workspace::diff::Diff;

use super::ask::QuestionInput;
use super::patch;
use crate::log::PatchedFile;
use crate::view;

/// The main part of a stored request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Proposal {
    /// `fingerprint` covers the bytes before and after, so an approval holds for those alone.
    Edit {
        path: String,
        created: bool,
        diff: Diff,
        fingerprint: String,
    },
    Patch {
        files: Vec<PatchedFile>,
        fingerprint: String,
    },
    Command {
        command: String,
        description: Option<String>,
        /// The agent asks to leave the sandbox.
        #[serde(default)]
        unsandboxed: bool,
    },
    Check {
        name: String,
        command: String,
    },
    Read {
        path: String,
    },
    Network {
        host: String,
        port: u16,
        command: String,
    },
    /// For a job, whose command is `running`, or for a lent terminal.
    Input {
        target: String,
        running: Option<String>,
        text: String,
        /// The request that holds this has a `confinement` of its own.
        #[serde(rename = "target_confinement")]
        confinement: Confinement,
    },
    /// Any other call.
    Use {
        tool: String,
        arguments: Vec<(String, String)>,
    },
    Questions {
        questions: Vec<QuestionInput>,
    },
    /// It is open after its run has ended.
    Plan {
        revision: u32,
        title: String,
        has_cards: bool,
    },
    PlanMode {
        why: String,
    },
}

impl Proposal {
    pub fn activity(self) -> (ActivityKind, Option<String>) {
        match self {
            Self::Edit { path, .. } => (ActivityKind::WantsToEdit, Some(path)),
            Self::Patch { files, .. } => (ActivityKind::WantsToEdit, files.into_iter().next().map(|file| file.path)),
            Self::Command { command, .. } | Self::Check { command, .. } => (ActivityKind::WantsToRun, Some(command)),
            Self::Read { path } => (ActivityKind::WantsToRead, Some(path)),
            Self::Network { host, .. } => (ActivityKind::WantsToConnect, Some(host)),
            Self::Input { text, .. } => (ActivityKind::WantsToRun, Some(text)),
            Self::Use { tool, .. } => (ActivityKind::WantsToUse, Some(tool)),
            Self::Plan { title, .. } => (ActivityKind::HasPlan, Some(title)),
            Self::PlanMode { .. } => (ActivityKind::WantsToPlan, None),
            Self::Questions { .. } => (ActivityKind::HasQuestion, None),
        }
    }

    pub fn view(&self, projection: &Projection) -> RequestBody {
        match self {
            Self::Edit { path, created, diff, .. } => RequestBody::Edit {
                path: projection.path(Path::new(path)),
                created: *created,
                diff: view::diff(diff, projection),
            },
            Self::Patch { files, .. } => RequestBody::Patch { files: patch::view(files, projection) },
            Self::Command { command, description, .. } => RequestBody::Command {
                command: projection.text(command),
                description: description.as_deref().map(|text| projection.text(text)),
                confinement: Confinement::Unsandboxed,
            },
            Self::Check { name, command } => {
                RequestBody::Check { name: projection.text(name), command: projection.text(command) }
            }
            Self::Read { path } => RequestBody::Read { path: projection.path(Path::new(path)) },
            Self::Network { host, port, command } => RequestBody::Network {
                host: projection.text(host),
                port: (*port).into(),
                command: projection.text(command),
                registries: Vec::new(),
            },
            Self::Input { target, running, text, confinement } => RequestBody::Input {
                target: projection.text(target),
                running: running.as_deref().map(|text| projection.text(text)),
                text: projection.text(text),
                confinement: *confinement,
            },
            Self::Use { tool, arguments } => {
                let argument = |(name, value): &(String, String)| Argument {
                    name: projection.text(name),
                    value: projection.text(value),
                };
                RequestBody::Use { tool: projection.text(tool), arguments: arguments.iter().map(argument).collect() }
            }
            Self::Plan { revision, title, has_cards } => {
                RequestBody::Plan { revision: *revision, title: projection.text(title), has_cards: *has_cards }
            }
            Self::PlanMode { why } => RequestBody::PlanMode { reason: projection.text(why) },
            Self::Questions { questions } => {
                RequestBody::Questions { questions: questions.iter().map(|asked| asked.view(projection)).collect() }
            }
        }
    }
}

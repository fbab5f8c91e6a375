//! A call that another agent makes by itself. Treadle shows it, and judges it if it is asked to.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use treadle_api::{ActivityKind, CallStatus, Confinement, FileChange, Projection, ToolCall, UseKind};
use treadle_exec::keep_ends;
use treadle_llm::Call;
use treadle_workspace::ContentHash;
use treadle_workspace::diff::Diff;

use super::cards::{spelled, use_card};
use super::{
    Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, bash, command, edit, parser, patch, read,
};
use crate::access::Paths;
use crate::log::{Detail, Outcome, PatchedFile};

const RESULT_BYTES: usize = 20_000;

pub const SPEC: Spec = Spec {
    name: "AgentCall",
    effect: Effect::Outside,
    offer: Offer::OnRequest,
    description: "",
    schema: || json!({}),
    parse: parser::<AgentCall>,
};

/// As it is stored. It only gains fields.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentCall {
    pub title: String,
    /// One of the protocol's, such as `read`, `edit` or `execute`.
    kind: String,
    paths: Vec<String>,
    input: Value,
}

fn content<'a>(said: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    said["content"].as_array().into_iter().flatten().filter(move |part| part["type"] == kind)
}

fn diffs(said: &Value) -> Vec<PatchedFile> {
    let one = |part: &Value| {
        let (old, new) = (part["oldText"].as_str(), part["newText"].as_str()?);
        let change = if old.is_some() { FileChange::Modified } else { FileChange::Added };
        Some(PatchedFile {
            path: part["path"].as_str()?.into(),
            renamed_from: None,
            change,
            diff: Diff::between(old.unwrap_or_default(), new).ok()?,
        })
    };
    content(said, "diff").filter_map(one).collect()
}

impl AgentCall {
    /// From all that the agent has said of it.
    pub fn of(said: &Value) -> Self {
        let text = |key: &str| said[key].as_str().unwrap_or_default().to_owned();
        let places = said["locations"].as_array().into_iter().flatten().chain(content(said, "diff"));
        let mut paths: Vec<String> = places.filter_map(|place| Some(place["path"].as_str()?.into())).collect();
        paths.dedup();
        Self { title: text("title"), kind: text("kind"), paths, input: said["rawInput"].clone() }
    }

    pub fn call(&self) -> Call {
        Call { id: String::new(), name: SPEC.name.into(), arguments: json!(self).to_string(), cut: false }
    }

    pub fn may_change_files(&self) -> bool {
        !["read", "search", "think", "fetch"].contains(&self.kind.as_str())
    }

    fn command(&self) -> Option<String> {
        match self.input.get("command").filter(|_| self.kind == "execute")? {
            Value::Array(words) => Some(shell_words::join(words.iter().filter_map(Value::as_str))),
            line => line.as_str().map(String::from),
        }
    }

    /// Which of Treadle's own tools it is judged as. What fits none is always put to a person, or else to the mode.
    pub fn proposal(&self, said: &Value, paths: &Paths) -> (Spec, Option<Proposal>) {
        let is_edit = ["edit", "delete", "move"].contains(&self.kind.as_str());
        let resolve = |path: &String| {
            if is_edit { paths.for_writing(path).or_else(|_| paths.for_reading(path)) } else { paths.for_reading(path) }
        };
        let found: Vec<_> = self
            .paths
            .iter()
            .map(|path| resolve(path).is_ok_and(|it| paths.access.places.hold(it.absolute())))
            .collect();
        let is_inside = !found.is_empty()
            && !found.contains(&false)
            && paths.touches().iter().all(|it| !is_edit || it.usage == treadle_config::FileUse::Edit);
        let arguments = [("action".into(), self.title.clone())].into_iter().chain(spelled(&self.input)).collect();
        let (other, files) = (Proposal::Use { tool: SPEC.name.into(), arguments }, diffs(said));
        match (self.command(), self.kind.as_str()) {
            (Some(command), _) => (
                bash::SPEC,
                Some(Proposal::Command { command, description: Some(self.title.clone()), unsandboxed: false }),
            ),
            (_, "read" | "search") if is_inside => (read::SPEC, None),
            _ if is_edit && is_inside && !files.is_empty() => (
                edit::SPEC,
                Some(Proposal::Patch { fingerprint: ContentHash::of(said.to_string().as_bytes()).to_string(), files }),
            ),
            _ if is_edit && is_inside => (edit::SPEC, Some(other)),
            _ => (SPEC, Some(other)),
        }
    }

    /// The agent's word for it, so no exit code is claimed.
    pub fn outcome(&self, status: CallStatus, said: &Value) -> Outcome {
        let texts: Vec<_> = content(said, "content").filter_map(|part| part["content"]["text"].as_str()).collect();
        let raw = said.get("rawOutput").map(|raw| raw.as_str().map_or_else(|| format!("{raw:#}"), String::from));
        let text: String =
            keep_ends(&if texts.is_empty() { raw.unwrap_or_default() } else { texts.join("\n") }, RESULT_BYTES).into();
        let detail = match (self.command(), diffs(said)) {
            (Some(_), _) => {
                let output = treadle_exec::clean(text.as_bytes());
                Detail::Command {
                    output,
                    end: None,
                    duration_ms: 0,
                    confinement: Some(Confinement::Unsandboxed),
                    job: None,
                }
            }
            (_, files) if !files.is_empty() && status == CallStatus::Succeeded => Detail::Patch { files },
            _ => Detail::Observed { text: text.clone(), screenshot: None },
        };
        Outcome::new(status, text).with(detail)
    }
}

impl Tool for AgentCall {
    fn prepare(self: Box<Self>, _: Context) -> Result<Prepared, Refusal> {
        Err(Refusal("Only another agent makes this call, and the one that asked for it has ended.".into()))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        match (self.command(), detail, &self.paths[..]) {
            (Some(line), ..) => match command::view(&line, Some(&self.title), detail, projection) {
                ToolCall::Command { command, description, output, confinement, .. } => ToolCall::Command {
                    command,
                    description,
                    output,
                    confinement,
                    end: None,
                    duration_ms: None,
                    job: None,
                },
                other => other,
            },
            (_, Some(Detail::Patch { files }), _) => ToolCall::Patch { files: patch::view(files, projection) },
            (.., [path]) if self.kind == "read" => {
                ToolCall::Read { path: projection.path(Path::new(path)), lines: None }
            }
            _ => use_card(UseKind::Agent, &self.title, &self.input, detail, projection),
        }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Using, Some(&self.title))
    }
}

//! Git runs outside the sandbox with its hooks off. The hooks, which the agent can edit, run inside it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, RunId, ToolCall};
use treadle_config::quoted;
use treadle_exec::End;
use treadle_workspace::Workspace;
use treadle_workspace::git::Repository;

use super::command::{self, ARGUMENT_BYTES, Ran, Script};
use super::{Clearance, Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};

const HOOKS: &str = include_str!("hooks.sh");
/// Hooks may run a whole test suite.
const HOOK_TIME: Duration = Duration::from_secs(30 * 60);
const NAMED_FILES: usize = 20;
pub const POINTER: &str = r#"To stage, commit or start a branch, use the Git tool: UseTool with the name Git and an input such as {"action": "commit", "paths": ["."], "message": "…"}."#;

pub const SPEC: Spec = Spec {
    name: "Git",
    effect: Effect::Command,
    offer: Offer::OnRequest,
    description: "Stages files, commits, starts a branch or makes a repository, which Git cannot do from inside the \
        sandbox. A commit takes all that is staged, and runs the project's hooks. Use Bash for status, diff and log.",
    schema: || {
        json!({"type": "object", "required": ["action"], "properties": {
            "action": {"type": "string", "enum": ["stage", "commit", "branch", "init"]},
            "paths": {"type": "array", "items": {"type": "string"}, "description": "For stage and commit: files or folders to stage"},
            "message": {"type": "string", "description": "For commit"},
            "name": {"type": "string", "description": "For branch: a new branch, to make here and move to"},
        }})
    },
    parse: parser::<Git>,
};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    #[serde(alias = "add")]
    Stage {
        paths: Vec<String>,
    },
    Commit {
        #[serde(default)]
        paths: Vec<String>,
        message: String,
    },
    Branch {
        name: String,
    },
    Init,
}

#[derive(Deserialize)]
#[serde(from = "Action")]
struct Git {
    action: Action,
    /// The same as a command line, which is what rules judge and people see.
    command: String,
}

impl From<Action> for Git {
    fn from(action: Action) -> Self {
        let add = |paths: &[String]| {
            format!("git add -- {}", paths.iter().map(|path| quoted(path)).collect::<Vec<_>>().join(" "))
        };
        let command = match &action {
            Action::Stage { paths } => add(paths),
            Action::Commit { paths, message } if paths.is_empty() => format!("git commit -m {}", quoted(message)),
            Action::Commit { paths, message } => format!("{} && git commit -m {}", add(paths), quoted(message)),
            Action::Branch { name } => format!("git switch -c {}", quoted(name)),
            Action::Init => "git init".into(),
        };
        Self { action, command }
    }
}

impl Tool for Git {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let problem = match &self.action {
            _ if self.command.len() > ARGUMENT_BYTES || self.command.contains('\0') => {
                "That is over 100 KB, or holds a NUL character."
            }
            _ if !context.run.engine.masker.placeholders(&self.command).is_empty() => {
                "A secret's placeholder cannot go into Git."
            }
            Action::Stage { paths } if paths.is_empty() => "Name the files to stage in paths.",
            Action::Commit { message, .. } if message.trim().is_empty() => "The message is empty.",
            _ => {
                let proposal =
                    Proposal::Command { command: self.command.clone(), description: None, unsandboxed: false };
                return Ok(Prepared::new(Some(proposal), |clearance| self.run(context, clearance)));
            }
        };
        Err(Refusal(problem.into()))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        command::view(&self.command, None, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Running, Some(&self.command))
    }
}

/// One call in a repository.
struct Work<'a> {
    repository: Repository,
    command: &'a str,
    context: &'a Context,
    clearance: &'a Clearance,
}

impl Git {
    async fn run(self, context: Context, clearance: Clearance) -> Result<Outcome, Refusal> {
        let (began, processes, workspace) = (Instant::now(), &context.run.engine.processes, &context.run.workspace);
        let found = Repository::find(processes, workspace).await?;
        let work = found.map(|repository| Work {
            repository,
            command: &self.command,
            context: &context,
            clearance: &clearance,
        });
        let said = match (&self.action, work) {
            (Action::Init, None) => {
                Repository::init(processes, workspace).await.map(|()| "Made an empty repository.".into())?
            }
            (Action::Init, Some(_)) => return Err(Refusal("The workspace is in a repository already.".into())),
            (_, None) => return Err(Refusal("The workspace is in no repository. The action init makes one.".into())),
            (Action::Stage { paths }, Some(work)) => work.stage(paths).await?,
            (Action::Branch { name }, Some(work)) => {
                work.repository.start_branch(name).await.map(|()| format!("On the new branch {name}."))?
            }
            (Action::Commit { paths, message }, Some(work)) => {
                return work.commit(paths, message).await?.outcome(&context, &clearance).await;
            }
        };
        Ran::done(&said, began.elapsed()).outcome(&context, &clearance).await
    }
}

impl Work<'_> {
    /// What is staged can be read back through Git, so a file that the agent may not read is left out.
    async fn stage(&self, paths: &[String]) -> Result<String, Refusal> {
        if paths.is_empty() {
            return Ok(String::new());
        }
        let paths: Vec<PathBuf> = paths.iter().map(PathBuf::from).collect();
        let [staged, left_out] =
            self.repository.stage_under(&paths, |path| !self.clearance.access.is_open(path)).await?;
        let is_known = |path: &&PathBuf| {
            self.context.run.workspace.root().join(path).exists()
                || staged.iter().any(|name| Path::new(".").join(name).starts_with(Path::new(".").join(path)))
        };
        if let Some(path) = paths.iter().find(|path| !is_known(path)) {
            return Err(Refusal(format!(
                "There is no {} to stage. Name files or folders, not patterns.",
                path.display()
            )));
        }
        let line = |label: &str, names: &[PathBuf]| {
            let shown: Vec<_> = names.iter().take(NAMED_FILES).map(|name| name.to_string_lossy()).collect();
            let more = if names.len() > shown.len() {
                format!(" and {} more", names.len() - shown.len())
            } else {
                String::new()
            };
            (!names.is_empty()).then(|| format!("{label}: {}{more}\n", shown.join(", ")))
        };
        let staged = line("Staged", &staged).unwrap_or_else(|| "There was nothing new to stage there.\n".into());
        Ok(staged + &line("Left out, as protected or a repository of its own", &left_out).unwrap_or_default())
    }

    async fn commit(&self, paths: &[String], message: &str) -> Result<Ran, Refusal> {
        let (began, staged) = (Instant::now(), self.stage(paths).await?);
        if !self.repository.has_staged().await? {
            return Err(Refusal(format!(
                "{staged}Nothing is staged, so there is nothing to commit. Name the files in paths."
            )));
        }
        let (access, name) = (&self.clearance.access, format!("commit-{}", RunId::random()));
        treadle_store::create_private_folder(&access.temp())?;
        let folder = access.temp_as_seen(self.clearance.way).join(&name);
        let before = self.repository.staged_tree().await?;
        let mut ran = self.hooks(["before".into(), folder.into(), message.into(), before.clone().into()]).await?;
        // A hook could leave a link in place of a file.
        let read =
            |file: &str| Ok::<_, Refusal>(Workspace::open(&access.temp())?.resolve(&format!("{name}/{file}"))?.read()?);
        let [message, tree, pack] = ["message", "tree", "pack"].map(read);
        if let Err(error) = std::fs::remove_dir_all(access.temp().join(&name)) {
            tracing::debug!(%error, "a commit's temporary files stay");
        }
        if ran.end != End::Exited(0) {
            ran.output.push(format!("\n{staged}The hooks did not pass, so nothing was committed.\n").as_bytes());
            return Ok(ran);
        }
        let (message, after) = (message?, String::from_utf8_lossy(&tree?).trim().to_owned());
        if after != before {
            self.repository.adopt_staged(&before, &after, &pack?).await?;
        }
        let summary = self.repository.commit_staged(&message).await?;
        // The commit stands, whatever becomes of this hook.
        let after = self.hooks(["after".into()]).await.map_or_else(|Refusal(why)| why, |after| after.output.text());
        ran.output.push(format!("{staged}{summary}{after}").as_bytes());
        ran.duration = began.elapsed();
        Ok(ran)
    }

    async fn hooks<const N: usize>(&self, arguments: [OsString; N]) -> Result<Ran, Refusal> {
        let arguments = [HOOKS.into(), "hooks".into()].into_iter().chain(arguments).collect();
        let git_advice = "Only pre-commit gets a copy that it can write to.";
        Script { shown: self.command, arguments, deadline: HOOK_TIME, git_advice }
            .run(self.context, self.clearance)
            .await
    }
}

//! `treadle mcp serve`: another agent lists, starts and reads this project's threads. It can approve nothing.

use std::process::Stdio;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::io::AsyncWriteExt;
use treadle_api::{Commands, ErrorCode, ProjectId, ThreadId, ThreadState};
use treadle_engine::{Engine, Error, Flags};

use crate::arguments::PermissionMode;
use crate::checkpoints::name;
use crate::{current_project, follow, headless, spelled_out, system_error};

const LISTED: usize = 100;
const TRANSCRIPT_BYTES: usize = 40_000;
const LONGEST_WAIT: u64 = 600;

struct Threads {
    engine: Engine,
    project: ProjectId,
    /// Those of `treadle -p` that the user has chosen for all of its threads.
    flags: Vec<std::ffi::OsString>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct List {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Start {
    /// The whole task. The agent sees nothing else of your conversation.
    task: String,
    /// As provider/model. Default: the user's.
    model: Option<String>,
    /// The name of a new Git worktree for it. Default: it works in the project's checkout.
    worktree: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Read {
    #[schemars(with = "String")]
    thread: ThreadId,
    /// Wait up to this long, at most 600, while it is working.
    wait_seconds: Option<u64>,
}

pub async fn run(engine: &Engine, host: &Flags, mode: PermissionMode) -> Result<(), Error> {
    let mode = clap::ValueEnum::to_possible_value(&mode).map(|mode| format!("--permission-mode={}", mode.get_name()));
    let flags = crate::arguments::spelled(host).into_iter().chain(mode.map(Into::into)).collect();
    let threads = Threads { engine: engine.clone(), project: current_project(engine)?, flags };
    let serve = async {
        threads
            .serve((tokio::io::stdin(), tokio::io::stdout()))
            .await
            .map_err(system_error)?
            .waiting()
            .await
            .map_err(system_error)
    };
    headless::unless_signalled(Box::pin(serve)).await?.transpose().map(drop)
}

fn tool<T: JsonSchema + 'static>(name: &'static str, description: &'static str, only_reads: bool) -> Tool {
    Tool::new(name, description, Map::new())
        .with_input_schema::<T>()
        .with_annotations(ToolAnnotations::new().read_only(only_reads))
}

fn input<T: serde::de::DeserializeOwned>(arguments: Value) -> Result<T, Error> {
    serde_json::from_value(arguments).map_err(|error| Error::invalid(format!("The arguments are wrong: {error}.")))
}

impl ServerHandler for Threads {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("treadle", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(vec![
            tool::<List>("list_threads", "Lists the project's newest Treadle threads, with their states.", true),
            tool::<Start>(
                "start_thread",
                "Starts a Treadle agent on a task in the background. Its approvals go to the user.",
                false,
            ),
            tool::<Read>("read_thread", "Gives a thread's state and the end of its transcript.", true),
        ]))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = Value::from(call.arguments.unwrap_or_default());
        let result = match &*call.name {
            "list_threads" => self.list(input(arguments)).await,
            "start_thread" => self.start(input(arguments)).await,
            "read_thread" => self.read(input(arguments)).await,
            _ => return Err(ErrorData::invalid_params("There is no such tool.", None)),
        };
        Ok(result
            .map_or_else(
                |error| CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
                CallToolResult::structured,
            )
            .into())
    }
}

impl Threads {
    async fn list(&self, input: Result<List, Error>) -> Result<Value, Error> {
        let List {} = input?;
        let own = self
            .engine
            .list_threads(())
            .await
            .map_err(spelled_out)?
            .into_iter()
            .filter(|row| row.project == self.project);
        let threads = own
            .take(LISTED)
            .map(|row| json!({"id": row.id, "title": row.title.spelled_out(), "state": name(row.state)}));
        Ok(json!({"threads": threads.collect::<Value>()}))
    }

    /// A worker hosts it, so it goes on when the other agent has gone.
    async fn start(&self, input: Result<Start, Error>) -> Result<Value, Error> {
        let Start { task, model, worktree } = input?;
        if model.as_deref().is_some_and(|model| model.trim().starts_with("agent/")) {
            return Err(Error::invalid("Another agent runs outside the sandbox, so only the user can choose one."));
        }
        let chosen =
            model.map(|it| format!("--model={it}")).into_iter().chain(worktree.map(|it| format!("--worktree={it}")));
        let mut command = tokio::process::Command::new(std::env::current_exe().map_err(system_error)?);
        command.args(["-p", "-", "--bg", "--output-format=json"]).args(&self.flags).args(chosen);
        let mut worker = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(system_error)?;
        if let Some(mut input) = worker.stdin.take() {
            // If it refuses the task before it has read it all, its result says why.
            input.write_all(task.as_bytes()).await.ok();
        }
        let result: Value = serde_json::from_slice(&worker.wait_with_output().await.map_err(system_error)?.stdout)
            .map_err(system_error)?;
        match result["session_id"].as_str().filter(|_| result["is_error"] != true) {
            Some(thread) => Ok(json!({"thread": thread})),
            None => Err(Error::invalid(result["result"].as_str().unwrap_or("It has not started."))),
        }
    }

    async fn read(&self, input: Result<Read, Error>) -> Result<Value, Error> {
        let Read { thread, wait_seconds } = input?;
        let rest = follow::wait_while(&self.engine, thread.clone(), |row| row.state == ThreadState::Working);
        // If it is still working, its state says so.
        tokio::time::timeout(Duration::from_secs(wait_seconds.unwrap_or(0).min(LONGEST_WAIT)), rest)
            .await
            .unwrap_or(Ok(()))?;
        let (_, status, items) = follow::open(&self.engine, &thread, false).await?;
        if status.row.project != self.project {
            return Err(Error::new(ErrorCode::NotFound, "This project has no such thread."));
        }
        let transcript = items.iter().filter_map(follow::text_of).collect::<Vec<_>>().join("\n");
        let transcript = treadle_exec::keep_ends(transcript.trim(), TRANSCRIPT_BYTES);
        Ok(json!({"title": status.row.title.spelled_out(), "state": name(status.row.state), "transcript": transcript}))
    }
}

//! Listing and steering threads, whichever process hosts them.

use std::time::Duration;

use clap::Subcommand;
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::checkpoints::name;
use crate::prompts::choice_in;
use crate::{current_folder, follow, spelled_out, terminal};

/// How long `stop` waits to see the run end.
const STOPPING: Duration = Duration::from_secs(10);

#[derive(Subcommand)]
pub enum AgentCommand {
    /// List the agents that are working or need you, with their open requests
    Agents {
        /// List those that have ended too
        #[arg(long)]
        all: bool,
        /// Print [{id, title, state, branch, cost_usd, requests: [{id, kind, text}]}]
        #[arg(long)]
        json: bool,
    },
    /// Print a thread's transcript
    Logs {
        thread: ThreadId,
        /// Go on printing until its run has ended
        #[arg(short, long)]
        follow: bool,
    },
    /// Follow a thread, answer its requests and type messages to it. Ctrl+C leaves it working
    Attach { thread: ThreadId },
    /// Send a thread a message. One that is not working starts in the background
    Send {
        /// Its id, or last for this folder's most recently active thread
        thread: ThreadId,
        /// The message, or - to read it from standard input
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// A file or some of its lines to go with it. It can be given more than once
        #[arg(long, value_name = "PATH[#L5-10]")]
        file: Vec<String>,
    },
    /// Allow a request once
    Approve { request: RequestId },
    /// Deny a request
    Deny {
        request: RequestId,
        /// What the agent is told
        reason: Option<String>,
    },
    /// Answer an agent's questions
    Answer {
        request: RequestId,
        /// One for each question: the number of an option, or your own words
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Stop a thread's run
    Stop { thread: ThreadId },
}

impl AgentCommand {
    /// Whether it can start a run, which must then outlive the call.
    pub fn needs_worker(&self) -> bool {
        matches!(self, Self::Send { .. } | Self::Approve { .. } | Self::Deny { .. } | Self::Answer { .. })
    }
}

pub async fn run(engine: &Engine, command: AgentCommand) -> Result<(), Error> {
    let reply =
        async |request, answer| engine.answer_request(AnswerRequest { request, answer }).await.map_err(spelled_out);
    match command {
        AgentCommand::Agents { all, json } => list(engine, all, json).await,
        AgentCommand::Logs { thread, follow } => follow::logs(engine, thread, follow).await,
        AgentCommand::Attach { thread } => follow::attach(engine, thread).await,
        AgentCommand::Send { thread, text, file } => {
            let thread = if thread.as_str() == "last" { engine.latest_thread(&current_folder()?)? } else { thread };
            let text = if text == "-" { terminal::read_input(limits::MESSAGE_BYTES)? } else { text };
            let mentions = file
                .iter()
                .map(|file| selection(file).and_then(|(path, lines)| engine.mention(&thread, path.as_ref(), lines)));
            let text = [Ok(text)].into_iter().chain(mentions).collect::<Result<Vec<_>, _>>()?.join("\n");
            let message =
                SendMessage { thread, text, kind: MessageKind::Prompt, delivery: Delivery::Steer, images: Vec::new() };
            engine.send_message(message).await.map_err(spelled_out)
        }
        AgentCommand::Approve { request } => reply(request, Answer::Allow).await,
        AgentCommand::Deny { request, reason } => reply(request, Answer::Deny { reason }).await,
        AgentCommand::Answer { request, text } => reply(request.clone(), choices(engine, &request, &text).await?).await,
        AgentCommand::Stop { thread } => {
            engine.stop_thread(OfThread { thread: thread.clone() }).await.map_err(spelled_out)?;
            let slow = |_| Error::new(ErrorCode::Busy, "The thread is still stopping.");
            tokio::time::timeout(STOPPING, follow::wait_while(engine, thread, follow::is_live)).await.map_err(slow)?
        }
    }
}

/// A path, and the first and the last of its lines.
type Selection<'a> = (&'a str, Option<(u32, u32)>);

fn selection(text: &str) -> Result<Selection<'_>, Error> {
    let Some((path, lines)) = text.rsplit_once("#L").filter(|_| !std::path::Path::new(text).exists()) else {
        return Ok((text, None));
    };
    let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
    let lines = first
        .parse()
        .ok()
        .zip(last.trim_start_matches('L').parse().ok())
        .filter(|(first, last)| (1..=*last).contains(first));
    Ok((path, Some(lines.ok_or_else(|| Error::invalid("Lines are written as #L5 or #L5-10."))?)))
}

async fn choices(engine: &Engine, id: &RequestId, texts: &[String]) -> Result<Answer, Error> {
    let entry =
        engine.list_agents(()).await.map_err(spelled_out)?.inbox.into_iter().find(|entry| entry.request.id == *id);
    match entry.map(|entry| entry.request.body) {
        Some(RequestBody::Questions { questions }) if questions.len() == texts.len() => {
            let choices =
                questions.iter().zip(texts).map(|(question, text)| choice_in(question, text)).collect::<Option<_>>();
            choices
                .map(|choices| Answer::Choices { choices })
                .ok_or_else(|| Error::invalid("Each question needs one option or some text."))
        }
        Some(RequestBody::Questions { questions }) => {
            Err(Error::invalid(format!("The request has {} questions. Give an answer for each.", questions.len())))
        }
        Some(_) => Err(Error::invalid("That request is no question.").hint("Use treadle approve or treadle deny.")),
        None => Err(Error::new(ErrorCode::Stale, "That request is not open any more.")),
    }
}

/// Its kind, and what it is about.
fn gist(request: &Request) -> (&'static str, String) {
    let list = |texts: Vec<String>| texts.join(", ");
    let question = |question: &Question| {
        let options = question
            .options
            .iter()
            .zip(1..)
            .map(|(option, number)| format!(" [{number}] {}", option.label.spelled_out()));
        question.question.spelled_out() + &options.collect::<String>()
    };
    match &request.body {
        RequestBody::Command { command, confinement: Confinement::Sandboxed, .. } => ("command", command.spelled_out()),
        RequestBody::Command { command, .. } => ("unsandboxed_command", command.spelled_out()),
        RequestBody::Check { command, .. } => ("check", command.spelled_out()),
        RequestBody::Input { target, text, confinement, .. } => (
            if *confinement == Confinement::Sandboxed { "input" } else { "unsandboxed_input" },
            format!("{}: {}", target.spelled_out(), text.spelled_out()),
        ),
        RequestBody::Use { tool, arguments } => (
            "use",
            format!("{} {}", tool.spelled_out(), list(arguments.iter().map(|it| it.value.spelled_out()).collect())),
        ),
        RequestBody::Plan { revision, title, has_cards } => {
            (if *has_cards { "plan_cards" } else { "plan" }, format!("{} (revision {revision})", title.spelled_out()))
        }
        RequestBody::PlanMode { reason } => ("plan_mode", reason.spelled_out()),
        RequestBody::Read { path } => ("read", path.spelled_out()),
        RequestBody::Network { host, .. } => ("network", host.spelled_out()),
        RequestBody::Edit { path, .. } => ("edit", path.spelled_out()),
        RequestBody::Patch { files } => ("edit", list(files.iter().map(|file| file.path.spelled_out()).collect())),
        RequestBody::Questions { questions } => ("question", list(questions.iter().map(question).collect())),
    }
}

async fn list(engine: &Engine, all: bool, is_json: bool) -> Result<(), Error> {
    let Board { mut agents, inbox, .. } = engine.list_agents(()).await.map_err(spelled_out)?;
    agents.retain(|agent| all || follow::is_live(&agent.row));
    let requests = |row: &ThreadRow| {
        inbox
            .iter()
            .filter(|entry| entry.row.id == row.id)
            .map(|entry| (&entry.request.id, gist(&entry.request)))
            .collect::<Vec<_>>()
    };
    if is_json {
        let object = |Agent { row, cost_micros, .. }: &Agent| {
            json!({
                "id": row.id,
                "title": row.title.spelled_out(),
                "state": name(row.state),
                "branch": row.branch.as_ref().map(Shown::spelled_out),
                "cost_usd": cost_micros.map(|micros| micros as f64 / 1e6),
                "requests": requests(row).iter().map(|(id, (kind, text))| json!({"id": id, "kind": kind, "text": text})).collect::<Value>(),
            })
        };
        return terminal::print(&agents.iter().map(object).collect::<Value>().to_string());
    }
    if agents.is_empty() {
        terminal::tell(if all {
            "There are no agents yet. Start one with: treadle -p \"TASK\" --bg"
        } else {
            "No agent is working. See the others with --all."
        });
    }
    for Agent { row, .. } in &agents {
        let is_queued = row.activity.as_ref().is_some_and(|activity| activity.kind == ActivityKind::Queued);
        let state = if is_queued { "queued".into() } else { name(row.state) };
        let branch = row.branch.as_ref().map(|branch| format!("  ({})", branch.spelled_out())).unwrap_or_default();
        terminal::print(&terminal::one_line(&format!("{}  {state:11}  {}{branch}", row.id, row.title.spelled_out())))?;
        for (id, (kind, text)) in requests(row) {
            terminal::print(&terminal::one_line(&format!("  {id}  {}: {text}", kind.replace('_', " "))))?;
        }
    }
    Ok(())
}

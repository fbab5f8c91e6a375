//! `treadle threads`.

use std::io::IsTerminal;

use clap::{Subcommand, ValueEnum};
use futures_util::StreamExt;
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error, Target, Task};

use crate::checkpoints::name;
use crate::{spelled_out, terminal};

#[derive(Subcommand)]
pub enum ThreadsCommand {
    /// List the threads that are not archived, newest first
    List {
        /// Print [{id, title, state}]
        #[arg(long)]
        json: bool,
    },
    /// Search the titles and content of all threads, archived ones too
    Search {
        #[arg(required = true)]
        words: Vec<String>,
        /// Print [{id, title, archived, excerpt}]
        #[arg(long)]
        json: bool,
    },
    /// Print a thread, without secrets or host paths
    Export {
        thread: ThreadId,
        #[arg(long, default_value = "markdown")]
        format: Format,
    },
    /// Replace what the model has of a thread with a summary
    Compact {
        thread: ThreadId,
        /// What the summary should keep above all
        focus: Option<String>,
    },
    /// Ask a side question that the thread never sees
    Btw { thread: ThreadId, question: String },
    /// Sum up a thread without changing it
    Recap { thread: ThreadId },
    /// Take a thread off the list. Its worktree's work is saved, and the folder is removed
    Archive { thread: ThreadId },
    /// Bring an archived thread back, with its worktree
    Restore { thread: ThreadId },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Markdown,
    Json,
}

pub async fn run(engine: &Engine, command: ThreadsCommand) -> Result<(), Error> {
    match command {
        ThreadsCommand::List { json } => list(engine, json).await,
        ThreadsCommand::Search { words, json } => search(engine, &words, json).await,
        ThreadsCommand::Export { thread, format } => {
            let format = if matches!(format, Format::Json) { ExportFormat::Json } else { ExportFormat::Markdown };
            print_text(engine.export(&thread, format)?.trim_end())
        }
        ThreadsCommand::Compact { thread, focus } => compact(engine, thread, focus.unwrap_or_default()).await,
        ThreadsCommand::Btw { thread, question } => aside(engine, thread, Some(question)).await,
        ThreadsCommand::Recap { thread } => aside(engine, thread, None).await,
        ThreadsCommand::Archive { thread } => archive(engine, thread).await,
        ThreadsCommand::Restore { thread } => {
            engine.archive_thread(ArchiveThread { thread, archived: false }).await.map_err(spelled_out)
        }
    }
}

async fn archive(engine: &Engine, thread: ThreadId) -> Result<(), Error> {
    engine.archive_thread(ArchiveThread { thread: thread.clone(), archived: true }).await.map_err(spelled_out)?;
    if let Some(why) = engine.why_kept(&thread)? {
        terminal::tell(&format!("The thread is archived, and its worktree stays on disk. {why}"));
    }
    Ok(())
}

fn print_text(text: &str) -> Result<(), Error> {
    terminal::print(&if std::io::stdout().is_terminal() { terminal::harmless(text) } else { text.into() })
}

async fn search(engine: &Engine, words: &[String], json: bool) -> Result<(), Error> {
    let hits = engine.search(Search { query: words.join(" ") }).await.map_err(spelled_out)?;
    let excerpt = |hit: &Hit| hit.excerpt.iter().map(|fragment| fragment.text.spelled_out()).collect::<String>();
    if json {
        let object = |hit: &Hit| json!({"id": hit.thread, "title": hit.title.spelled_out(), "archived": hit.archived, "excerpt": excerpt(hit)});
        return terminal::print(&hits.iter().map(object).collect::<Value>().to_string());
    }
    if hits.is_empty() {
        terminal::tell("Nothing was found.");
    }
    let line =
        |hit: &Hit| terminal::harmless(&format!("{}  {}: {}", hit.thread, hit.title.spelled_out(), excerpt(hit)));
    hits.iter().try_for_each(|hit| terminal::print(&line(hit)))
}

async fn compact(engine: &Engine, thread: ThreadId, text: String) -> Result<(), Error> {
    let task = Task {
        text,
        kind: MessageKind::Compact,
        target: Target::Thread(thread),
        is_unattended: true,
        ..Task::default()
    };
    let report = engine.start_task(task).await?.report.await?;
    match (report.reason, report.error.or(report.budget.map(Error::from))) {
        (EndReason::Completed, _) => terminal::tell("The thread is compacted."),
        (_, error) => return Err(error.unwrap_or_else(|| Error::new(ErrorCode::Busy, "The compaction was stopped."))),
    }
    Ok(())
}

async fn aside(engine: &Engine, thread: ThreadId, question: Option<String>) -> Result<(), Error> {
    let mut updates = engine.ask_aside(AskAside { thread, question }).await.map_err(spelled_out)?;
    while let Some(Aside { text, done, error }) = updates.next().await {
        if done {
            return error.map_or_else(|| print_text(&text.spelled_out()), |error| Err(spelled_out(error)));
        }
    }
    Ok(())
}

async fn list(engine: &Engine, json: bool) -> Result<(), Error> {
    let threads = engine.list_threads(()).await.map_err(spelled_out)?;
    if json {
        let object = |thread: &ThreadRow| json!({"id": thread.id, "title": thread.title.spelled_out(), "state": name(thread.state)});
        return terminal::print(&threads.iter().map(object).collect::<Value>().to_string());
    }
    if threads.is_empty() {
        terminal::tell("There are no threads yet. Start one with: treadle -p \"TASK\"");
    }
    let line = |thread: &ThreadRow| {
        format!("{}  {:11}  {}", thread.id, name(thread.state), terminal::harmless(&thread.title.spelled_out()))
    };
    threads.iter().try_for_each(|thread| terminal::print(&line(thread)))
}

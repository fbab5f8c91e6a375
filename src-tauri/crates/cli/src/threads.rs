//! `treadle threads`.

use serde_json::{Value, json};
use treadle_api::{Commands, ThreadRow, ThreadState};
use treadle_engine::{Engine, Error};

use crate::arguments::ThreadsCommand;
use crate::{spelled_out, terminal};

pub async fn run(engine: &Engine, ThreadsCommand::List { json }: ThreadsCommand) -> Result<(), Error> {
    let threads = engine.list_threads(()).await.map_err(spelled_out)?;
    if json {
        let object = |thread: &ThreadRow| json!({"id": thread.id, "title": thread.title.spelled_out(), "state": state(thread.state)});
        return terminal::print(&threads.iter().map(object).collect::<Value>().to_string());
    }
    if threads.is_empty() {
        terminal::tell("There are no threads yet. Start one with: treadle -p \"TASK\"");
    }
    let line = |thread: &ThreadRow| {
        format!("{}  {:11}  {}", thread.id, state(thread.state), terminal::harmless(&thread.title.spelled_out()))
    };
    threads.iter().try_for_each(|thread| terminal::print(&line(thread)))
}

fn state(state: ThreadState) -> &'static str {
    match state {
        ThreadState::Working => "working",
        ThreadState::NeedsInput => "needs_input",
        ThreadState::Done => "done",
        ThreadState::Failed => "failed",
        ThreadState::Stopped => "stopped",
        ThreadState::Interrupted => "interrupted",
    }
}

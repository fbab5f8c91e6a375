//! Runs JavaScript that can do nothing but compute and ask its host for calls.
//!
//! Some built-in functions cannot be interrupted, so it runs in a process of its own. The two talk in lines of JSON.

mod interpreter;

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

pub use self::interpreter::interpreter_main;
use crate::{Invocation, Piped, Processes, Variables};

/// The hidden first argument that makes a program call [`interpreter_main`].
pub const SCRIPT_ARGUMENT: &str = "__script";

/// A call's text or a script's, or else why it has failed.
pub type Answer = Result<String, String>;

#[derive(Serialize, Deserialize)]
pub struct Script {
    /// The body of an async function.
    pub code: String,
    pub args: String,
    /// Waiting for calls does not count.
    pub computing: Duration,
    pub memory_bytes: usize,
    pub calls: u32,
}

pub struct Call {
    pub name: String,
    /// JSON.
    pub input: String,
    /// Dropping it fails the call.
    pub reply: oneshot::Sender<Answer>,
}

#[derive(Serialize, Deserialize)]
enum Said {
    Call { number: u32, name: String, input: String },
    End(Answer),
}

fn line(message: &impl Serialize) -> String {
    serde_json::to_string(message).unwrap_or_default() + "\n"
}

impl Script {
    /// Dropping it ends the script.
    pub async fn run(self, processes: &Processes, calls: mpsc::UnboundedSender<Call>) -> Answer {
        let argv = vec![processes.launcher().into(), SCRIPT_ARGUMENT.into()];
        let invocation =
            Invocation { variables: Some(Variables::new()), ..Invocation::new(argv, Path::new("/"), Duration::MAX) };
        let Piped { mut input, output, tree: _tree, .. } =
            processes.pipe(invocation).await.map_err(|error| format!("It could not be started: {error}."))?;
        let (told, mut to_tell) = mpsc::unbounded_channel();
        told.send(line(&self)).ok();
        let mut tasks = JoinSet::new();
        tasks.spawn(async move {
            // If it has ended, its output says how.
            while let Some(line) = to_tell.recv().await {
                input.write_all(line.as_bytes()).await.ok();
            }
        });
        let mut lines = BufReader::new(output).lines();
        while let Some(said) = lines.next_line().await.ok().flatten().and_then(|line| serde_json::from_str(&line).ok())
        {
            let (number, name, input) = match said {
                Said::Call { number, name, input } => (number, name, input),
                Said::End(answer) => return answer,
            };
            let ((reply, replied), told) = (oneshot::channel(), told.clone());
            calls.send(Call { name, input, reply }).ok();
            tasks.spawn(async move {
                told.send(line(&(number, replied.await.unwrap_or_else(|_| Err("The call was not made.".into()))))).ok();
            });
        }
        Err("It has crashed.".into())
    }
}

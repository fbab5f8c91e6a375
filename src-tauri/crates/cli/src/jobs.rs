//! `treadle jobs`.

use clap::Subcommand;
use futures_util::StreamExt;
use serde_json::json;
use treadle_api::{CommandEnd, Commands, Job, JobState, OfJob, OfThread, ThreadId};
use treadle_engine::{Engine, Error};
use treadle_exec::without_colours;

use crate::{spelled_out, terminal};

#[derive(Subcommand)]
pub enum JobsCommand {
    /// List a thread's jobs, the newest first
    List {
        thread: ThreadId,
        /// Print [{job, command, state, exit_code, ports}]
        #[arg(long)]
        json: bool,
    },
    /// Print the last output of a job that has ended
    Output { thread: ThreadId, job: u32 },
    /// Stop a job, and wait until all of its processes are gone
    Stop { thread: ThreadId, job: u32 },
}

pub async fn run(engine: &Engine, command: JobsCommand) -> Result<(), Error> {
    let jobs = async |thread: &ThreadId| {
        Ok::<_, Error>(engine.list_jobs(OfThread { thread: thread.clone() }).await.map_err(spelled_out)?.jobs)
    };
    match command {
        JobsCommand::List { thread, json: true } => {
            let object = |job: &Job| {
                let (state, exit_code) = state(job);
                json!({"job": job.number, "command": job.command.spelled_out(), "state": state, "exit_code": exit_code, "ports": job.ports})
            };
            terminal::print(&json!(jobs(&thread).await?.iter().map(object).collect::<Vec<_>>()).to_string())
        }
        JobsCommand::List { thread, json: false } => match &jobs(&thread).await?[..] {
            [] => terminal::print("The thread has no jobs."),
            jobs => jobs.iter().try_for_each(|job| terminal::print(&terminal::one_line(&line(job)))),
        },
        JobsCommand::Output { thread, job } => {
            if jobs(&thread).await?.iter().any(|it| it.number == job && it.state == JobState::Running) {
                return Err(
                    Error::invalid("The job is still running.").hint("Until it ends, its output is in the window.")
                );
            }
            let output = engine.watch_job_output(OfJob { thread, job }).await.map_err(spelled_out)?.next().await;
            output.iter().try_for_each(|output| terminal::print(without_colours(&output.spelled_out()).trim_end()))
        }
        JobsCommand::Stop { thread, job } => engine.stop_job(OfJob { thread, job }).await.map_err(spelled_out),
    }
}

fn state(job: &Job) -> (&'static str, Option<i32>) {
    match job.state {
        JobState::Running => ("running", None),
        JobState::Ended { end: Some(CommandEnd::Exited { code }) } => ("exited", Some(code)),
        JobState::Ended { end: Some(CommandEnd::Signalled { .. }) } => ("killed", None),
        JobState::Ended { end: Some(CommandEnd::Stopped | CommandEnd::TimedOut) } => ("stopped", None),
        JobState::Ended { end: None } => ("unknown", None),
    }
}

fn line(job: &Job) -> String {
    let (state, code) = state(job);
    let state = code.map_or(state.into(), |code| format!("{state} {code}"));
    let ports: String = job.ports.iter().map(|port| format!("  :{port}")).collect();
    format!("{:>3}  {state:10}  {}{ports}", job.number, job.command.spelled_out())
}

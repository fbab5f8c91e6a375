//! Worktrees, their conflicts, and landing their work.

use clap::Subcommand;
use futures_util::StreamExt;
use serde_json::json;
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::{current_project, spelled_out, terminal};

#[derive(Subcommand)]
pub enum MergeCommand {
    /// List what would conflict among this project's unmerged threads, with their targets and with your own changes
    Conflicts {
        /// Print [{threads, with, files}]. Where `with` is target or checkout, there is one thread
        #[arg(long)]
        json: bool,
    },
    /// Land threads' worktrees in this order, each after its checks. It stops at the first that cannot land
    Merge {
        #[arg(required = true)]
        threads: Vec<ThreadId>,
        /// Keep each branch's commits, in place of one for all its work
        #[arg(long)]
        keep_commits: bool,
        /// The commit message. Default: the thread's title
        #[arg(short, long)]
        message: Option<String>,
    },
    /// Bring the target's new commits into a thread's worktree
    Update { thread: ThreadId },
    /// Write a thread's work into the checkout as unstaged changes: all of it, or none
    Apply { thread: ThreadId },
    /// List the worktrees by the disk that they take
    Worktrees {
        /// Print [{thread, title, branch, bytes, archived, kept}]
        #[arg(long)]
        json: bool,
    },
}

fn spelled(paths: &[Shown]) -> Vec<String> {
    paths.iter().map(Shown::spelled_out).collect()
}

pub async fn run(engine: &Engine, command: MergeCommand) -> Result<(), Error> {
    match command {
        MergeCommand::Conflicts { json } => conflicts(engine, json).await,
        MergeCommand::Merge { threads, keep_commits, message } => {
            // A mistyped id is found before anything lands.
            threads.iter().try_for_each(|thread| engine.place_of(thread).map(drop))?;
            for thread in threads {
                merge(engine, MergeThread { thread, squash: !keep_commits, message: message.clone(), version: None })
                    .await?;
            }
            Ok(())
        }
        MergeCommand::Update { thread } => {
            match &engine.update_worktree(OfThread { thread }).await.map_err(spelled_out)?.conflicts[..] {
                [] => terminal::print("The worktree is up to date."),
                files => Err(Error::new(
                    ErrorCode::Conflict,
                    format!("These files now have conflict markers: {}.", spelled(files).join(", ")),
                )
                .hint("Have the agent resolve them with treadle send.")),
            }
        }
        MergeCommand::Apply { thread } => {
            let Applied { files, .. } =
                engine.apply_thread(ApplyThread { thread, version: None }).await.map_err(spelled_out)?;
            terminal::print(&format!("Files changed in the checkout: {files}."))
        }
        MergeCommand::Worktrees { json } => {
            let entry = |WorktreeUse { thread, title, branch, bytes, archived, kept, .. }| {
                let (title, branch, kept) =
                    (title.spelled_out(), branch.spelled_out(), kept.map(|why| why.spelled_out()));
                let remark = kept.as_ref().map_or_else(
                    || if archived { "  (archived)".into() } else { String::new() },
                    |why| format!("  (archived, and kept: {why})"),
                );
                let line = format!(
                    "{:36}  {:8.1} MB  {branch}  {title}{remark}",
                    thread.as_ref().map_or("", ThreadId::as_str),
                    bytes as f64 / 1e6
                );
                (
                    json!({"thread": thread, "title": title, "branch": branch, "bytes": bytes, "archived": archived, "kept": kept}),
                    line,
                )
            };
            let entries = engine.list_worktrees(()).await.map_err(spelled_out)?.into_iter().map(entry).collect();
            terminal::print_list(entries, json, "There are no worktrees.")
        }
    }
}

async fn conflicts(engine: &Engine, is_json: bool) -> Result<(), Error> {
    let project = current_project(engine)?;
    engine.find_conflicts(OfProject { project: project.clone() }).await.map_err(spelled_out)?;
    let (agents, mut entries) = (engine.list_agents(()).await.map_err(spelled_out)?.agents, Vec::new());
    // Oldest first. Threads that share a worktree count as their first, and a pair is listed once.
    let (mut workspaces, mut listed) = (Vec::new(), Vec::new());
    for Agent { row, worktree, .. } in agents.into_iter().rev().filter(|agent| agent.row.project == project) {
        let Some(worktree) = worktree.filter(|_| !workspaces.contains(&row.workspace)) else { continue };
        if let Some(error) = worktree.error {
            terminal::tell(&format!("treadle: Nothing is known of {}. {}", row.id, error.message.spelled_out()));
        }
        for MergeConflict { with, files } in worktree.conflicts {
            let (kind, other, rival) = match with {
                Rival::Thread { thread, .. } if listed.contains(&thread) => continue,
                Rival::Thread { thread, .. } => ("thread", Some(thread.clone()), thread.to_string()),
                Rival::Target => ("target", None, worktree.target.spelled_out()),
                Rival::Checkout => ("checkout", None, "your uncommitted changes".into()),
            };
            let (threads, files): (Vec<_>, _) = ([row.id.clone()].into_iter().chain(other).collect(), spelled(&files));
            entries.push((
                json!({"threads": threads, "with": kind, "files": files}),
                format!("{} and {rival}: {}", row.id, files.join(", ")),
            ));
        }
        workspaces.push(row.workspace);
        listed.push(row.id);
    }
    terminal::print_list(entries, is_json, "Nothing conflicts.")
}

/// Ctrl+C cancels it, unless it has begun to move the target.
async fn merge(engine: &Engine, input: MergeThread) -> Result<(), Error> {
    let merge = engine.merge_thread(input).await.map_err(spelled_out)?;
    let mut updates = engine.watch_merge(OfMerge { merge: merge.clone() }).await.map_err(spelled_out)?;
    loop {
        let update = tokio::select! {
            update = updates.next() => update.ok_or_else(|| crate::system_error("The merge could not be followed"))?,
            _ = tokio::signal::ctrl_c() => {
                engine.clear_merge(OfMerge { merge: merge.clone() }).await.unwrap_or_else(|error| terminal::tell(&error.message.spelled_out()));
                continue;
            }
        };
        let Merge { title, state, error, log, commit, .. } = update;
        match (state, error.map(spelled_out), log) {
            (MergeState::Merged, ..) => {
                let commit = commit.map(|commit| commit.spelled_out()).unwrap_or_default();
                return terminal::print(&terminal::one_line(&format!("Merged “{}” as {commit}.", title.spelled_out())));
            }
            (MergeState::ChecksFailed, Some(Error { code, message, hint }), Some(log)) => {
                let see = format!("See their output with: treadle threads export {log}");
                return Err(Error { code, message, hint: hint.or(Some(see)) });
            }
            (_, Some(error), _) => return Err(error),
            (MergeState::Checking, ..) => terminal::tell(&format!("Running the checks on “{}”.", title.spelled_out())),
            _ => {}
        }
    }
}

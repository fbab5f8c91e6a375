//! `treadle plan`.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::arguments::PermissionMode;
use crate::checkpoints::name;
use crate::{first_of, spelled_out, terminal, wording};

#[derive(Subcommand)]
pub enum PlanCommand {
    /// Show a thread's revisions, edit cards and progress
    Status { thread: ThreadId },
    /// Print the plan as YAML
    Export {
        thread: ThreadId,
        /// Default: the latest
        #[arg(long)]
        revision: Option<u32>,
        /// Print JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Add a revision from JSON or YAML
    Import {
        thread: ThreadId,
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Compare two revisions
    Diff { thread: ThreadId, from: u32, to: u32 },
    /// Ask the agent for changes, which come back as edit cards
    Revise { thread: ThreadId, feedback: String },
    /// Make one revision of these edit cards
    Apply {
        thread: ThreadId,
        #[arg(required = true)]
        cards: Vec<CardId>,
    },
    /// Dismiss edit cards
    Dismiss {
        thread: ThreadId,
        #[arg(required = true)]
        cards: Vec<CardId>,
    },
    /// Allow the plan's commands, and carry it out in the background
    Approve {
        thread: ThreadId,
        /// The revision that you have read. It must be the latest
        revision: u32,
        /// Counted from 1
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=3))]
        direction: u32,
        /// What the thread goes on in
        #[arg(long, value_name = "MODE", default_value = "ask")]
        permission_mode: PermissionMode,
        /// Who carries it out
        #[arg(long, default_value = "agent")]
        by: By,
    },
    /// Take the approval back
    Withdraw { thread: ThreadId },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum By {
    Agent,
    Team,
    Batch,
}

impl PlanCommand {
    /// Whether it can start a run, which must then outlive the call.
    pub fn needs_worker(&self) -> bool {
        matches!(self, Self::Approve { .. } | Self::Revise { .. })
    }
}

async fn plans(engine: &Engine, thread: &ThreadId) -> Result<Plans, Error> {
    first_of(engine.watch_plans(OfThread { thread: thread.clone() }).await).await
}

pub async fn run(engine: &Engine, command: PlanCommand) -> Result<(), Error> {
    let added =
        |number: Result<u32, ApiError>| terminal::print(&format!("That is revision {}.", number.map_err(spelled_out)?));
    match command {
        PlanCommand::Status { thread } => status(&plans(engine, &thread).await?),
        PlanCommand::Export { thread, revision, json } => terminal::print_document(
            engine.plan_text(&thread, revision, if json { PlanFormat::Json } else { PlanFormat::Yaml })?.trim_end(),
        ),
        PlanCommand::Import { thread, file } => {
            let text = if file.as_os_str() == "-" {
                terminal::read_input(limits::MESSAGE_BYTES)?
            } else {
                treadle_engine::read_text(&file)?
            };
            added(engine.save_plan(SavePlan { thread, edited: None, text }).await)
        }
        PlanCommand::Diff { thread, from, to } => {
            let diff = engine.compare_plans(ComparePlans { thread, from, to }).await.map_err(spelled_out)?;
            wording::diff_lines(&diff).iter().try_for_each(|line| terminal::print(&terminal::one_line(line)))
        }
        PlanCommand::Revise { thread, feedback } => {
            let revision = plans(engine, &thread).await?.revisions.len() as u32;
            engine.ask_for_changes(AskForChanges { thread, revision, feedback }).await.map_err(spelled_out)
        }
        PlanCommand::Apply { thread, cards } => added(engine.apply_cards(OfCards { thread, cards }).await),
        PlanCommand::Dismiss { thread, cards } => {
            engine.dismiss_cards(OfCards { thread, cards }).await.map_err(spelled_out)
        }
        PlanCommand::Approve { thread, revision, direction, permission_mode, by } => {
            let crew = [Crew::Agent, Crew::Team, Crew::Batch][by as usize];
            let approval = ApprovePlan {
                thread,
                revision,
                direction: direction - 1,
                mode: permission_mode.into(),
                confirmed: true,
                crew,
            };
            engine.approve_plan(approval).await.map_err(spelled_out)
        }
        PlanCommand::Withdraw { thread } => engine.withdraw_plan(OfThread { thread }).await.map_err(spelled_out),
    }
}

fn status(Plans { revisions, latest, code_has_moved, cards, approval }: &Plans) -> Result<(), Error> {
    let title = latest.as_ref().map_or("The thread has no plan.".into(), |plan| {
        format!("{} (revision {})", plan.title.spelled_out(), revisions.len())
    });
    let mut lines = vec![title];
    lines.extend((*code_has_moved == Some(true)).then(|| "The code has moved since it was made.".into()));
    for card in cards {
        let state = if card.revision as usize == revisions.len() { "" } else { " (stale)" };
        lines.push(format!("Card {}{state}: {}", card.id, card.summary.spelled_out()));
        lines.extend(wording::diff_lines(&card.diff));
    }
    if let Some(PlanApproval { revision, direction, items }) = approval {
        lines.push(format!("Approved: direction {} of revision {revision}", direction + 1));
        for ItemProgress { item, state, problem, .. } in items {
            let problem = problem.as_ref().map(|it| format!("  ({})", it.spelled_out())).unwrap_or_default();
            lines.push(format!("{:11}  {}: {}{problem}", name(state), item.id.spelled_out(), item.title.spelled_out()));
        }
    }
    lines.iter().try_for_each(|line| terminal::print(&terminal::one_line(line)))
}

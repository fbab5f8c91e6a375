//! The slash commands that the engine carries out by itself.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde_json::json;
use treadle_api::{ErrorCode, Mode, NoteScope, OfMemory, ReviewKind};

use super::{Halt, Run, Step};
use crate::access::Access;
use crate::extensions::{agent_in, skills};
use crate::log::{Detail, Event};
use crate::work::goal::Goal;
use crate::work::plans::Planning;
use crate::work::team::Team;
use crate::{Error, Result, lock};

/// Each with a hint at its arguments and what it does.
pub const COMMANDS: [(&str, &str, &str); 9] = [
    ("batch", "", "Give each item of the approved plan to an agent in a worktree, and merge their work"),
    ("goal", "CONDITION | clear", "Keep working until the checks pass and a judge finds this met"),
    ("plan", "[TASK]", "Research in Plan mode, and submit a plan"),
    ("remember", "NOTE", "Keep a note for this project"),
    ("review", "[FOLDER | --base BRANCH]", "Have several reviewers look for bugs, and verify each finding"),
    ("security-review", "[FOLDER | --base BRANCH]", "Have several reviewers look for vulnerabilities"),
    ("simplify", "[FOLDER | --base BRANCH]", "Have several reviewers look for code that could be simpler"),
    ("team", "TASK | off", "Lead an architect, implementer, reviewer, tester and researcher"),
    ("workflow", "NAME [ARGUMENTS]", "Run a saved workflow, or go on with one that was cut short"),
];
/// With this before its name, no skill takes a command's place.
const OWN: &str = "treadle:";

pub(super) enum Command {
    Batch,
    Goal(Option<Goal>),
    Plan {
        has_task: bool,
    },
    Remember(String),
    Review(ReviewKind, String),
    Team {
        is_on: bool,
        has_task: bool,
    },
    Workflow {
        name: String,
        args: String,
    },
    /// It has had its effect, and this is all that there is to say.
    Done(&'static str),
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

impl Command {
    /// None for any other text, and where the user has a skill of that name.
    pub fn read(access: &Access, text: &str) -> Option<Result<Self>> {
        let (written, rest) = first_word(text.strip_prefix('/')?);
        let name = written.strip_prefix(OWN).unwrap_or(written);
        COMMANDS.iter().find(|(own, ..)| *own == name)?;
        if name == written && skills::named(access, name).is_some_and(|skill| skill.is_ok_and(|it| it.name == name)) {
            return None;
        }
        Some(Ok(match (name, rest) {
            ("batch", _) => Self::Batch,
            ("goal", "clear" | "off") => Self::Goal(None),
            ("goal", _) => return Some(Goal::new(rest).map(|goal| Self::Goal(Some(goal)))),
            ("plan", _) => Self::Plan { has_task: !rest.is_empty() },
            ("remember", _) => Self::Remember(rest.into()),
            ("review", _) => Self::Review(ReviewKind::Review, rest.into()),
            ("security-review", _) => Self::Review(ReviewKind::Security, rest.into()),
            ("simplify", _) => Self::Review(ReviewKind::Simplify, rest.into()),
            ("team", _) => Self::Team { is_on: rest != "off", has_task: !rest.is_empty() },
            _ => Self::Workflow { name: first_word(rest).0.into(), args: first_word(rest).1.into() },
        }))
    }
}

impl Run {
    /// Does what can be done at once. It gives what is left, or none where the message goes on to the agent.
    pub(super) fn set_going(&self, command: Command) -> Result<Option<Command>> {
        let (engine, thread) = (&self.engine, self.thread());
        let is_for_any =
            matches!(command, Command::Goal(None) | Command::Remember(_) | Command::Team { is_on: false, .. });
        if agent_in(&engine.store.thread(thread)?.model).is_some() && !is_for_any {
            return Err(Error::invalid(
                "That command needs one of Treadle's models, and this thread has another agent.",
            ));
        }
        Ok(match command {
            Command::Goal(goal) => engine
                .set_goal(thread, goal.as_ref())
                .map(|()| goal.is_none().then_some(Command::Done("The thread has no goal now.")))?,
            Command::Plan { has_task } => {
                self.enter_plan_mode().map(|()| (!has_task).then_some(Command::Done("Plan mode is on.")))?
            }
            Command::Remember(text) => {
                engine.remember(
                    &OfMemory { project: None, thread: Some(thread.clone()) },
                    NoteScope::Project,
                    None,
                    &text,
                    false,
                )?;
                Some(Command::Done("The note is kept for this project."))
            }
            Command::Team { has_task: false, .. } => {
                return Err(Error::invalid("Give the team a task.").hint("Or end it with /team off"));
            }
            Command::Team { is_on, .. } => {
                self.set_team(is_on).map(|()| (!is_on).then_some(Command::Done("The agent works alone again.")))?
            }
            Command::Batch if self.is_admitted.load(Ordering::Relaxed) => {
                return Err(Error::invalid("Send /batch once the agent has finished."));
            }
            Command::Batch if self.rules()?.mode == Mode::Plan => {
                return Err(Error::invalid("A batch changes files, so end Plan mode first."));
            }
            Command::Batch => {
                engine
                    .approval(thread)?
                    .ok_or_else(|| Error::invalid("A batch needs an approved plan.").hint("Start with /plan"))?
                    .check_batch()?;
                Some(Command::Batch)
            }
            other => Some(other),
        })
    }

    /// A new task's dispatches are counted anew, and a plan that is finished is no approval of them.
    fn set_team(&self, is_on: bool) -> Result<()> {
        self.engine.change_work(self.thread(), |planning: &mut Planning| {
            planning.approval.take_if(|approval| is_on && approval.open_items().next().is_none());
            Ok(())
        })?;
        self.engine.change_work(self.thread(), |team: &mut Team| {
            (team.is_on, team.earlier) = (is_on, team.assignments.len());
            Ok(())
        })
    }

    pub(super) async fn obey(self: &Arc<Self>, command: Command) -> Step<()> {
        let text = match command {
            Command::Batch => self.batch().await?,
            Command::Review(kind, target) => self.deep_review(kind, &target).await?,
            Command::Workflow { name, args } => self.run_workflow(&name, &args).await?,
            Command::Done(text) => text.into(),
            _ => return Ok(()),
        };
        lock(&self.report).answer = self.engine.masker.mask(&text).into();
        Ok(self.journal.record(&Event::Concluded { text }).map(drop)?)
    }

    async fn run_workflow(self: &Arc<Self>, name: &str, args: &str) -> Step<String> {
        self.await_place().await?;
        let mut outcome = self.call_inside("Workflow", json!({"name": name, "args": args})).await?;
        if let Some(Detail::Observed { text, .. }) = outcome.detail.take() {
            outcome.text = text;
        }
        match outcome.bare() {
            Ok(text) if text.is_empty() => Ok("The workflow has finished.".into()),
            Ok(text) => Ok(text),
            Err(_) if self.cancel.is_cancelled() => Err(Halt::Cancelled),
            Err(text) => Err(Error::new(ErrorCode::InvalidInput, text).into()),
        }
    }
}

//! A project's verifications. One counts among its checks only once the user has kept it.

use serde::{Deserialize, Serialize};
use treadle_api::{ErrorCode, ProjectId};
use treadle_connect::browser::Action;
use treadle_store::{List, ProjectRecord};

use super::Check;
use crate::{Engine, Error, Result};

const MAX_STEPS: usize = 50;
const STEPS_BYTES: usize = 20_000;
/// Of those that are not kept. The oldest make room.
const MAX_RECENT: usize = 20;

/// Add to it, and never change a meaning.
#[derive(Serialize, Deserialize)]
struct Stored {
    command: String,
    steps: Vec<Action>,
    is_kept: bool,
}

impl Engine {
    /// Those that are kept, or the others. The oldest is first.
    pub(crate) fn verifications(&self, project: &ProjectId, kept: bool) -> Result<Vec<Check>> {
        let mut found = Vec::new();
        for (name, stored) in self.store.list(List::Verifications(project))? {
            let Stored { command, steps, is_kept } = serde_json::from_slice(&stored)?;
            let name = String::from_utf8_lossy(&name).into();
            found.extend((is_kept == kept).then_some(Check { name, command, steps, is_saved: true }));
        }
        Ok(found)
    }

    pub(crate) fn accept_verification(&self, project: &ProjectRecord, check: &Check) -> Result<()> {
        let (steps, key) = (&check.steps, check.key());
        self.accept_name_and_command(&check.name, &check.command)?;
        let is_taken = self.checks(project)?.iter().any(|other| other.name == check.name && other.key() != key);
        Err(Error::invalid(match steps.first() {
            _ if steps.len() > MAX_STEPS || key.len() > STEPS_BYTES => {
                format!("A verification has up to {MAX_STEPS} steps and {STEPS_BYTES} bytes.")
            }
            Some(first) if !matches!(first, Action::Open { .. }) => "The first step must open a page.".into(),
            _ if !steps.iter().any(|step| matches!(step, Action::Expect(_))) => {
                "Without an expect step it would show nothing.".into()
            }
            _ if steps.iter().filter_map(Action::target).any(|target| target.reference.is_some()) => {
                "A ref cannot be replayed. Name the element by role and name, or by selector.".into()
            }
            _ if self.holds_secret(&key) => "The steps hold a secret, and a secret is never written to a file.".into(),
            // The agent must not be able to weaken what the user has kept.
            _ if is_taken => format!("The project has a check called {} already. Choose another name.", check.name),
            _ => return Ok(()),
        }))
    }

    /// It takes the place of an earlier one of its name, unless that is kept.
    pub(crate) fn note_verification(&self, project: &ProjectId, check: &Check) -> Result<()> {
        if self.verifications(project, true)?.iter().any(|kept| kept.name == check.name) {
            return Ok(());
        }
        let others = self.verifications(project, false)?.into_iter().rev().filter(|other| other.name != check.name);
        let gone =
            others.skip(MAX_RECENT - 1).map(|old| old.name).chain([check.name.clone()]).map(|name| (name.into(), None));
        let entries: Vec<_> = gone.chain([entry(check, false)?]).collect();
        Ok(self.store.edit_list(List::Verifications(project), &entries)?)
    }

    pub(crate) fn keep_verification(&self, project: &ProjectRecord, name: &str) -> Result<()> {
        let missing =
            || Error::new(ErrorCode::NotFound, format!("This project has no verification called {name} to keep."));
        let check =
            self.verifications(&project.id, false)?.into_iter().find(|it| it.name == name).ok_or_else(missing)?;
        if self.checks(project)?.iter().any(|other| other.name == name) {
            return Err(Error::invalid(format!("The project has a check called {name} already.")));
        }
        self.accept_check(project, name, &check.command)?;
        Ok(self.store.edit_list(List::Verifications(&project.id), &[entry(&check, true)?])?)
    }
}

fn entry(Check { name, command, steps, .. }: &Check, is_kept: bool) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let stored = Stored { command: command.clone(), steps: steps.clone(), is_kept };
    Ok((name.as_bytes().into(), Some(serde_json::to_vec(&stored)?)))
}

//! What the settings, the user's trust and the saved approvals add up to, in one project or in none.

use std::collections::BTreeSet;

use treadle_api::{ErrorCode, Lock, Mode, ThreadId};
use treadle_config::{Claim, Layers, Origin, Resolved, Rule};
use treadle_store::{Grant, ProjectRecord, ThreadRecord};

use crate::extensions::Extensions;
use crate::{Engine, Error, Result, lock, secrets};

pub struct Standing {
    pub resolved: Resolved,
    /// Those of the settings, which are trusted together.
    pub claims: Vec<Claim>,
    pub extensions: Extensions,
    pub grants: Vec<Grant>,
}

impl Standing {
    pub fn all_claims(&self) -> Vec<Claim> {
        self.claims.iter().cloned().chain(self.extensions.later_claims()).collect()
    }
}

impl Engine {
    pub(crate) fn layers(&self, project: Option<&std::path::Path>) -> Result<Layers> {
        Ok(Layers::load(&self.folders, &self.given, project)?)
    }

    /// It is read anew each time, so that a change holds at once. With no thread, it has every thread's approvals.
    pub(crate) fn standing(&self, project: Option<&ProjectRecord>, thread: Option<&ThreadId>) -> Result<Standing> {
        let layers = self.layers(project.map(|project| project.path.as_path()))?;
        secrets::learn(&self.masker, &layers.variables().collect());
        layers.programs().for_each(|written| secrets::learn_written(&self.masker, written));
        let (claims, mut grants) = (layers.claims(), Vec::new());
        let mut extensions = Extensions::new(self, layers, project.map(|project| project.path.as_path()));
        if let Some(ProjectRecord { id, .. }) = project {
            (extensions.trusted, grants) = (self.store.trusted(id)?, self.store.grants(id, thread)?);
            if self.flags.trusts {
                // The flag is for the project as it was found, not for what a run makes of it.
                let found = || hashes_to_trust(claims.iter().cloned().chain(extensions.later_claims()));
                let found = lock(&self.trusted_by_flag).entry(id.clone()).or_insert_with(found).clone();
                extensions.trusted.extend(found);
            }
        }
        let is_trusted = claims.iter().all(|claim| extensions.trusted.contains(&claim.hash));
        let mut resolved = extensions.layers.resolve(is_trusted, self.flags.is_safe_mode);
        for grant in &grants {
            let rule =
                Rule::parse(grant.kind, &grant.text).map_err(|problem| Error::new(ErrorCode::Storage, problem))?;
            resolved.add(rule, grant.thread.clone().map_or(Origin::Saved, Origin::Thread), Some(grant.id.clone()));
        }
        Ok(Standing { resolved, claims, extensions, grants })
    }

    /// Full mode is held in memory alone, so it lapses with this process.
    pub(crate) fn mode_of(&self, thread: &ThreadRecord) -> Mode {
        if lock(&self.full_threads).contains(&thread.id) { Mode::Full } else { thread.mode }
    }

    pub(crate) fn choose_mode(&self, thread: &ThreadId, mode: Mode) -> Result<()> {
        match mode {
            Mode::Full => lock(&self.full_threads).insert(thread.clone()),
            _ => lock(&self.full_threads).remove(thread),
        };
        Ok(self.store.set_mode(thread, if mode == Mode::Full { Mode::Ask } else { mode })?)
    }

    pub(crate) fn check_mode(&self, mode: Mode, is_confirmed: bool) -> Result<()> {
        match mode {
            Mode::Full if self.standing(None, None)?.resolved.locks.contains(&Lock::FullMode) => {
                Err(Error::new(ErrorCode::Settings, "The administrator has turned Full mode off."))
            }
            Mode::Full if !is_confirmed => Err(Error::new(ErrorCode::Forbidden, "Full mode needs your confirmation.")),
            _ => Ok(()),
        }
    }
}

/// What trusting a project stores. That its language servers may start is no setting of its own, and comes with the rest.
pub fn hashes_to_trust(claims: impl IntoIterator<Item = Claim>) -> BTreeSet<String> {
    claims.into_iter().chain([Claim::of_language_servers()]).map(|claim| claim.hash).collect()
}

pub fn rules_are_locked() -> Error {
    Error::new(ErrorCode::Settings, "The administrator has locked the rules, so nothing more can be allowed.")
}

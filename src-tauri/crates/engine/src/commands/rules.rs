//! The rules with their sources, and a project's trust.

use std::collections::HashSet;
use std::path::Path;

use treadle_api::*;
use treadle_config::{Claim, Listed, Origin, Rule, Settings};
use treadle_store::{Grant, ProjectRecord};
use treadle_workspace::ContentHash;

use crate::access::{Standing, hashes_to_trust, rules_are_locked};
use crate::engine::folder_name;
use crate::{Engine, Error, Result};

/// Each is weighed for every call.
const MAX_SAVED: usize = 2000;

impl Engine {
    fn standing_in(&self, project: Option<&ProjectId>) -> Result<(Option<ProjectRecord>, Standing)> {
        let project = project.map(|project| self.store.project(project)).transpose()?;
        let standing = self.standing(project.as_ref(), None)?;
        Ok((project, standing))
    }

    pub(super) fn source(&self, origin: &Origin, projection: &Projection) -> Result<Source> {
        Ok(match origin {
            Origin::Managed => Source::Managed,
            Origin::Flag => Source::Flag,
            Origin::Project(file) => Source::Project { file: projection.text(file) },
            Origin::User => Source::User,
            Origin::Saved => Source::Saved,
            Origin::Thread(thread) => {
                Source::Thread { thread: thread.clone(), title: projection.text(&self.store.thread(thread)?.title) }
            }
        })
    }

    /// Saves a rule in the store, or with no project in the user's settings.
    pub(super) fn save_rule(
        &self,
        project: Option<&ProjectId>,
        thread: Option<ThreadId>,
        kind: RuleKind,
        text: &str,
    ) -> Result<()> {
        let rule = Rule::parse(kind, text).map_err(|problem| Error::invalid(format!("{problem}.")))?;
        let (_, Standing { resolved, grants, .. }) = self.standing_in(project)?;
        match project {
            _ if self.masker.mask(text) != text || !self.masker.placeholders(text).is_empty() => {
                Err(Error::invalid("The rule holds a secret, and a secret is never written to a file."))
            }
            _ if rule.widens() && resolved.locks.contains(&Lock::Rules) => Err(rules_are_locked()),
            None => Ok(Settings::set_rule(&self.folders.settings_file, &rule, true)?),
            Some(_) if grants.len() >= MAX_SAVED => {
                Err(Error::invalid(format!("This project has {MAX_SAVED} saved rules already."))
                    .hint("Revoke some first."))
            }
            Some(project) => {
                let (id, project, text) = (RuleId::random(), project.clone(), rule.to_string());
                Ok(self.store.add_grant(&Grant {
                    id,
                    project,
                    thread,
                    kind,
                    text,
                    expires_at: None,
                    uses_left: None,
                })?)
            }
        }
    }
}

pub async fn access(engine: &Engine, OfAccess { project }: OfAccess) -> Result<Access> {
    let (project, standing) = engine.standing_in(project.as_ref())?;
    let projection = engine.projection(project.as_ref().map(|project| project.path.as_path()));
    let (trust, Standing { resolved, grants, .. }) = (trust(&standing, &projection), &standing);
    let row = |listed: &Listed| {
        let grant = grants.iter().find(|grant| Some(&grant.id) == listed.grant.as_ref());
        let text = match (&listed.origin, listed.rule.kind, listed.rule.to_string()) {
            // The path came from the native dialog, and the window has never had it.
            (Origin::Thread(_), RuleKind::Folder, path) => format!("…/{}", folder_name(Path::new(&path))),
            (.., text) => text,
        };
        Ok(RuleRow {
            id: id_of(listed),
            kind: listed.rule.kind,
            text: projection.text(&text),
            source: engine.source(&listed.origin, &projection)?,
            in_force: listed.is_in_force,
            revocable: !matches!(listed.origin, Origin::Managed | Origin::Flag),
            expires_at: grant.and_then(|grant| grant.expires_at),
            uses_left: grant.and_then(|grant| grant.uses_left),
        })
    };
    let mut seen = HashSet::new();
    Ok(Access {
        rules: resolved.rules.iter().filter(|listed| seen.insert(id_of(listed))).map(row).collect::<Result<_>>()?,
        trust,
        safety: resolved.safety.clone(),
        locks: resolved.locks.clone(),
        safe_mode: engine.flags.is_safe_mode,
        model: resolved.model.as_deref().map(|model| projection.text(model)),
    })
}

pub async fn add_rule(engine: &Engine, AddRule { project, kind, text }: AddRule) -> Result<()> {
    let folder = project.as_ref().map(|project| engine.store.project(project)).transpose()?.map(|project| project.path);
    engine.save_rule(project.as_ref(), None, kind, &engine.projection(folder.as_deref()).restore(&text))
}

pub async fn revoke_rule(engine: &Engine, RevokeRule { project, rule }: RevokeRule) -> Result<()> {
    let (project, Standing { resolved, grants, .. }) = engine.standing_in(project.as_ref())?;
    if let Some(grant) = grants.iter().find(|grant| grant.id == rule) {
        return Ok(engine.store.remove_grant(grant)?);
    }
    let listed = resolved.rules.iter().find(|listed| id_of(listed) == rule);
    let listed = listed.ok_or_else(|| Error::new(ErrorCode::NotFound, "That rule is not there any more."))?;
    let file = match (&listed.origin, project) {
        (Origin::User, _) => engine.folders.settings_file.clone(),
        (Origin::Project(file), Some(project)) => project.path.join(file),
        _ => {
            return Err(Error::new(
                ErrorCode::Forbidden,
                "That rule comes from the administrator or the command line.",
            ));
        }
    };
    Ok(Settings::set_rule(&file, &listed.rule, false)?)
}

pub async fn trust_project(engine: &Engine, TrustProject { project, version }: TrustProject) -> Result<()> {
    let claims = match &version {
        Some(_) => engine.standing_in(Some(&project))?.1.all_claims(),
        None => Vec::new(),
    };
    if version.as_ref().is_some_and(|version| *version != version_of(&claims)) {
        return Err(
            Error::new(ErrorCode::Stale, "The project's settings have just changed.").hint("Look at them again.")
        );
    }
    engine.store.set_trusted(&project, &version.map(|_| hashes_to_trust(claims)).unwrap_or_default())?;
    engine.end_barred_programs().await
}

fn id_of(Listed { rule, origin, grant, .. }: &Listed) -> RuleId {
    let hashed = || RuleId::from_hash(ContentHash::of(format!("{origin:?} {:?} {rule}", rule.kind).as_bytes()).0);
    grant.clone().unwrap_or_else(hashed)
}

pub(super) fn version_of(claims: &[Claim]) -> Version {
    Version::from_hash(ContentHash::of(claims.iter().map(|claim| claim.hash.as_str()).collect::<String>().as_bytes()).0)
}

fn trust(standing: &Standing, projection: &Projection) -> Trust {
    let (claims, trusted) = (&standing.all_claims(), &standing.extensions.trusted);
    let item = |claim: &Claim| TrustItem {
        kind: claim.kind,
        text: projection.text(&claim.text),
        file: projection.text(&claim.file),
        scripts: claim.scripts.iter().map(|script| projection.text(script)).collect(),
        is_new: !trusted.contains(&claim.hash),
    };
    let items: Vec<_> = claims.iter().map(item).collect();
    let state = match items.iter().any(|item| item.is_new) {
        _ if items.is_empty() => TrustState::NotNeeded,
        false => TrustState::Trusted,
        true if trusted.iter().all(|hash| *hash == Claim::of_language_servers().hash) => TrustState::Untrusted,
        true => TrustState::Changed,
    };
    Trust { state, items, version: version_of(claims) }
}

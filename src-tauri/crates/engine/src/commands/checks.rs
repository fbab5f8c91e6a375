//! A project's checks, and their receipts for the workspace as it is now.

use treadle_api::*;
use treadle_store::{List, ProjectRecord, ReceiptRecord};
use treadle_workspace::Watch;
use treadle_workspace::git::Repository;

use super::live::{Look, follow, watch_all};
use crate::checks::{Finding, suggestions, worst};
use crate::{Engine, Result, view};

fn project(engine: &Engine, workspace: &WorkspaceId) -> Result<ProjectRecord> {
    Ok(engine.site(workspace)?.project)
}

pub async fn receipts(engine: &Engine, OfWorkspace { workspace }: OfWorkspace) -> Result<Receipts> {
    look(engine, &workspace, None).await
}

fn nothing() -> Receipts {
    let (checks, verifications) = (Vec::new(), Vec::new());
    Receipts {
        status: CheckStatus::NotRun,
        checks,
        verifications,
        suggestions: Vec::new(),
        untrusted: false,
        error: None,
    }
}

/// With no `watch` to set, it looks at every file.
async fn look(engine: &Engine, id: &WorkspaceId, watch: Option<&mut Option<Watch>>) -> Result<Receipts> {
    let (site, projection) = (engine.site(id)?, engine.projection_in(id)?);
    let (workspace, checks) = (site.open()?, engine.checks(&site.project)?);
    let untrusted = engine.has_untrusted_checks(&site.project)?;
    let verifications = engine.verifications(&site.project.id, false)?;
    let suggested = |(name, command, file): (String, String, &str)| SuggestedCheck {
        name: projection.text(&name),
        command: projection.text(&command),
        file: projection.text(file),
    };
    let suggestions =
        if checks.is_empty() { suggestions(&workspace).into_iter().map(suggested).collect() } else { Vec::new() };
    if checks.is_empty() && verifications.is_empty() {
        watch.into_iter().for_each(|watch| *watch = None);
        return Ok(Receipts { suggestions, untrusted, ..nothing() });
    }
    let is_thorough = watch.is_none();
    if let Some(watch @ None) = watch {
        *watch =
            Some(watch_all(&workspace, Repository::find(&engine.processes, &workspace).await.ok().flatten()).await);
    }
    let timeline = engine.timeline(&Place { workspace: id.clone(), thread: None }).await?;
    let content = timeline.content(is_thorough).await?;
    let finding = |record: &ReceiptRecord| serde_json::from_str(&record.body).ok();
    let view = |check: &crate::checks::Check| {
        let (status, receipt, skip) = engine.standing_of(&timeline, check, content)?;
        let receipt = receipt.and_then(|record| {
            let Finding::Ran { at, exit_code, output, duration_ms, confinement, evidence } = finding(&record)? else {
                return None;
            };
            Some(Receipt {
                at,
                exit_code,
                output: view::output(&output, &projection),
                duration_ms,
                confinement,
                content: projection.text(&record.content),
                evidence: evidence.map(|evidence| evidence.view(&projection)),
            })
        });
        let skipped = if let Some(Finding::Skipped { reason }) = skip.as_ref().and_then(finding) {
            Some(projection.text(&reason))
        } else {
            None
        };
        Ok(Check {
            name: projection.text(&check.name),
            command: projection.text(&check.command),
            removable: check.is_saved,
            is_verification: !check.steps.is_empty(),
            status,
            receipt,
            skipped,
        })
    };
    let checks = checks.iter().map(view).collect::<Result<Vec<_>>>()?;
    let status = worst(&checks.iter().map(|check| check.status).collect::<Vec<_>>());
    let verifications = verifications.iter().rev().map(view).collect::<Result<_>>()?;
    Ok(Receipts { status, checks, verifications, suggestions, untrusted, error: None })
}

pub async fn watch_receipts(engine: &Engine, OfWorkspace { workspace }: OfWorkspace) -> Result<Updates<Receipts>> {
    project(engine, &workspace)?;
    Ok(follow(engine, Watcher(workspace)))
}

struct Watcher(WorkspaceId);

impl Look for Watcher {
    type View = Receipts;

    async fn look(&self, engine: &Engine, watch: &mut Option<Watch>) -> Receipts {
        look(engine, &self.0, Some(watch)).await.unwrap_or_else(|error| {
            *watch = None;
            let error =
                Some(view::error(&error, &engine.projection_in(&self.0).unwrap_or_else(|_| engine.projection(None))));
            Receipts { error, ..nothing() }
        })
    }
}

pub async fn save_check(engine: &Engine, SaveCheck { workspace, name, command }: SaveCheck) -> Result<()> {
    engine.keep_check(&project(engine, &workspace)?, &name, &engine.projection_in(&workspace)?.restore(&command))
}

pub async fn remove_check(engine: &Engine, OfCheck { workspace, name }: OfCheck) -> Result<()> {
    let project = project(engine, &workspace)?;
    let list = match engine.checks_named(&project, &name)?.iter().find(|check| check.is_saved && check.name == name) {
        Some(check) if check.steps.is_empty() => List::Checks(&project.id),
        Some(_) => List::Verifications(&project.id),
        None => return Err(crate::Error::invalid("That check is in a settings file. Remove it there.")),
    };
    Ok(engine.store.edit_list(list, &[(name.into(), None)])?)
}

pub async fn keep_verification(engine: &Engine, OfCheck { workspace, name }: OfCheck) -> Result<()> {
    engine.keep_verification(&project(engine, &workspace)?, &name)
}

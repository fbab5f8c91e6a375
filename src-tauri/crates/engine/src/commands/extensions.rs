//! Listing extensions, and what the user can do with each.

use std::path::Path;

use serde_json::Value;
use treadle_api::*;
use treadle_config::Settings;
use treadle_config::extensions::{self as config, IN_KEYCHAIN};
use treadle_config::plugins::Shelf;
use treadle_net::keychain;
use treadle_store::List;

use super::live::follow_running;
use super::rules::version_of;
use crate::extensions::active;
use crate::extensions::rows::{Row, Survey};
use crate::extensions::servers::{prefix, value_account};
use crate::log::History;
use crate::models::in_keychain;
use crate::{Engine, Error, Result};

const SUMMARY_CHARS: usize = 500;
const TEXT_CHARS: usize = 500_000;

impl Row {
    /// What waits for trust: the entry itself, or else a server's tools.
    fn version(&self) -> Option<Version> {
        match (self.status, &self.claim) {
            (ExtensionStatus::Untrusted, Some(claim)) => Some(version_of(std::slice::from_ref(claim))),
            (ExtensionStatus::Changed, _) => self.about.version.clone(),
            _ => None,
        }
    }

    fn can_remove(&self) -> bool {
        let is_json = self
            .file
            .as_ref()
            .is_some_and(|file| file.extension().is_some_and(|it| it == "json") && !file.ends_with(&self.name));
        match (self.kind, &self.from) {
            (ExtensionKind::Server, config::Provenance::Project) => is_json,
            (ExtensionKind::Instructions | ExtensionKind::Skill | ExtensionKind::Hook, _) => false,
            (_, from) => *from == config::Provenance::User,
        }
    }

    fn view(&self, projection: &Projection) -> Extension {
        let path = |file: &Path| projection.path(file);
        Extension {
            id: self.id.clone(),
            kind: self.kind,
            name: if self.kind == ExtensionKind::Instructions {
                path(self.name.as_ref())
            } else {
                projection.text(&self.name)
            },
            summary: projection.text(&self.about.summary).clipped(SUMMARY_CHARS),
            source: match &self.from {
                config::Provenance::BuiltIn => Provenance::BuiltIn,
                config::Provenance::Installed => Provenance::Installed,
                config::Provenance::Managed => Provenance::Managed,
                config::Provenance::Flag => Provenance::Flag,
                config::Provenance::Project => Provenance::Project,
                config::Provenance::User => Provenance::User,
                config::Provenance::Plugin { name, .. } => Provenance::Plugin { name: projection.text(name) },
            },
            file: self.file.as_deref().map(path),
            status: self.status,
            problem: self.problem.as_deref().map(|problem| projection.text(problem)),
            tokens: self.about.tokens,
            tools: self.about.tools,
            can_switch: self.from != config::Provenance::Managed,
            can_remove: self.can_remove(),
            is_remote: self.about.is_remote,
        }
    }
}

impl Survey {
    fn projection(&self, engine: &Engine) -> Projection {
        engine.projection(self.access().map(|access| access.project.path.as_path()))
    }
}

fn listed(engine: &Engine, project: Option<&ProjectId>, search_path: &std::ffi::OsString) -> Result<Vec<Extension>> {
    let survey = Survey::of(engine, project)?;
    let projection = survey.projection(engine);
    Ok(survey.rows(search_path).iter().map(|row| row.view(&projection)).collect())
}

async fn find(engine: &Engine, project: Option<ProjectId>, id: &ExtensionId) -> Result<(Survey, Row)> {
    let (search_path, survey) = (engine.search_path().await, Survey::of(engine, project.as_ref())?);
    survey.row(id, &search_path).map(|row| (survey, row))
}

pub async fn list_extensions(engine: &Engine, OfAccess { project }: OfAccess) -> Result<Vec<Extension>> {
    listed(engine, project.as_ref(), &engine.search_path().await)
}

pub async fn watch_extensions(engine: &Engine, OfAccess { project }: OfAccess) -> Result<Updates<Vec<Extension>>> {
    let search_path = engine.search_path().await;
    follow_running(engine, None, move |engine| listed(engine, project.as_ref(), &search_path))
}

pub async fn extension_detail(
    engine: &Engine,
    OfExtension { project, extension }: OfExtension,
) -> Result<ExtensionDetail> {
    let (survey, row) = find(engine, project, &extension).await?;
    let (projection, scripts) = (survey.projection(engine), row.claim.iter().flat_map(|claim| &claim.scripts));
    let text = scripts.fold(row.about.text.clone(), |text, script| format!("{text}\nIts trust covers {script}."));
    let line = |(at, text): (u64, String)| LogLine {
        at,
        text: projection.text(&treadle_exec::without_colours(&treadle_exec::clean(text.as_bytes()))),
    };
    Ok(ExtensionDetail {
        text: projection.text(&text).clipped(TEXT_CHARS),
        version: row.version(),
        log: engine.services.logs.of(&extension).into_iter().map(line).collect(),
    })
}

pub async fn switch_extension(
    engine: &Engine,
    SwitchExtension { project, extension, on }: SwitchExtension,
) -> Result<()> {
    if find(engine, project, &extension).await?.1.from == config::Provenance::Managed {
        return Err(Error::new(ErrorCode::Forbidden, "That one is the administrator's."));
    }
    engine.store.edit_list(List::SwitchedOff, &[(extension.as_str().into(), (!on).then(Vec::new))])?;
    engine.end_barred_programs().await
}

pub async fn trust_extension(
    engine: &Engine,
    TrustExtension { project, extension, version }: TrustExtension,
) -> Result<()> {
    let row = find(engine, project.clone(), &extension).await?.1;
    match (row.version() == Some(version), row.claim.filter(|_| row.status == ExtensionStatus::Untrusted).zip(project))
    {
        (false, _) => return Err(Error::stale("It has just changed.").hint("Look at it again.")),
        (true, Some((claim, project))) => engine
            .store
            .set_trusted(&project, &engine.store.trusted(&project)?.into_iter().chain([claim.hash]).collect())?,
        (true, None) => engine.edit_known(&extension, |known| known.trust())?,
    }
    engine.stir();
    Ok(())
}

pub async fn check_extension(engine: &Engine, OfExtension { project, extension }: OfExtension) -> Result<()> {
    let (survey, row) = find(engine, project, &extension).await?;
    if row.kind == ExtensionKind::Agent {
        return engine.try_agent(&row.name).await;
    }
    let server = survey.server(&extension)?;
    engine.end_programs(|id| *id == extension);
    engine.connect_server(survey.access(), None, &server).await.map(drop)
}

pub async fn remove_extension(engine: &Engine, OfExtension { project, extension }: OfExtension) -> Result<()> {
    let (survey, row) = find(engine, project, &extension).await?;
    let own = |parent| Settings::save(&engine.folders.settings_file, &[parent], &row.name, Value::Null);
    match (row.kind, &row.file) {
        _ if !row.can_remove() => {
            return Err(Error::new(ErrorCode::Forbidden, "That one can only be switched off here."));
        }
        (ExtensionKind::Plugin, _) => Shelf::of(&engine.folders).remove(&row.name).map_err(crate::plugins::refusal)?,
        (ExtensionKind::Server, Some(file)) => {
            let server = survey
                .extensions()
                .servers()
                .into_iter()
                .find(|it| it.id == extension)
                .and_then(|it| it.found.value.ok());
            if let (true, Ok(active)) = (row.about.is_remote, survey.server(&extension))
                && let Err(error) = engine.log_out(survey.access().map(|it| &**it), &active).await
            {
                tracing::info!(%error, "a removed server had no sign-in that could be forgotten");
            }
            Settings::set_server(file, &row.name, None)?;
            forget_values(&row, &server.map(|it| it.written).unwrap_or_default()).await;
        }
        (ExtensionKind::Agent, _) => own("agents")?,
        (ExtensionKind::Web, _) => own("webSearch")?,
        _ => own("languageServers")?,
    }
    [List::SwitchedOff, List::Servers]
        .into_iter()
        .try_for_each(|list| engine.store.edit_list(list, &[(extension.as_str().into(), None)]))?;
    engine.end_barred_programs().await
}

async fn forget_values(row: &Row, written: &Value) {
    let parts = written.as_object().filter(|_| row.from == config::Provenance::User).into_iter().flatten();
    for (part, key) in parts
        .flat_map(|(part, values)| {
            values.as_object().into_iter().flatten().filter(|it| it.1 == IN_KEYCHAIN).map(move |it| (part, it.0))
        })
        .collect::<Vec<_>>()
    {
        let account = value_account(&row.name, part, key);
        if let Err(error) = in_keychain(move || keychain::delete(&account)).await {
            tracing::warn!(%error, "a removed server's value stays in the keychain");
        }
    }
}

impl Engine {
    /// As `sign_in`, where `open` shows the user the page.
    pub async fn sign_in_through(
        &self,
        OfExtension { project, extension }: OfExtension,
        open: impl FnOnce(String) + Send,
    ) -> Result<()> {
        let survey = Survey::of(self, project.as_ref())?;
        self.log_in(survey.access(), &survey.server(&extension)?, open).await
    }
}

pub async fn sign_in(engine: &Engine, input: OfExtension) -> Result<()> {
    let own = engine.clone();
    engine.natively(|_| ()).await?;
    let open = move |page: String| {
        tokio::spawn(async move {
            if let Ok(Err(error)) = own.natively(move |native| native.open_link(&page)).await {
                tracing::warn!(%error, "a sign-in page could not be opened");
            }
        });
    };
    engine.sign_in_through(input, open).await
}

pub async fn sign_out(engine: &Engine, OfExtension { project, extension }: OfExtension) -> Result<()> {
    let survey = Survey::of(engine, project.as_ref())?;
    engine.log_out(survey.access().map(|it| &**it), &survey.server(&extension)?).await
}

pub async fn list_slash_commands(engine: &Engine, OfProject { project }: OfProject) -> Result<Vec<SlashCommand>> {
    let survey = Survey::of(engine, Some(&project))?;
    let projection = survey.projection(engine);
    let command = |name: &str, argument: &str, description: &str| SlashCommand {
        name: projection.text(name),
        argument: projection.text(argument).clipped(80),
        description: projection.text(description).clipped(200),
    };
    let skills = active(survey.extensions().skills()).into_iter().filter(|skill| skill.value.is_for_user);
    let mut all: Vec<_> = skills.map(|it| command(&it.name, &it.value.argument_hint, &it.value.description)).collect();
    let workflows: Vec<_> = engine.workflows(&engine.store.project(&project)?.path).into_keys().collect();
    for (name, argument, description) in crate::run::COMMANDS {
        let own = if all.iter().any(|it| it.name.as_str() == name) { format!("treadle:{name}") } else { name.into() };
        let saved = (name == "workflow" && !workflows.is_empty()).then(|| workflows.join(" | "));
        all.push(command(&own, saved.as_deref().unwrap_or(argument), description));
    }
    for server in active(survey.extensions().servers()) {
        for prompt in engine.known(&server.id, &server.from).catalog.unwrap_or_default().prompts {
            let arguments: Vec<_> = prompt.arguments.iter().map(|it| format!("[{}]", it.name)).collect();
            all.push(command(
                &(prefix(&server.name) + &prompt.name.replace(' ', "_")),
                &arguments.join(" "),
                &prompt.description,
            ));
        }
    }
    Ok(all)
}

pub async fn loaded_instructions(engine: &Engine, OfThread { thread }: OfThread) -> Result<Vec<LoadedInstructions>> {
    let projection = engine.projection(Some(&engine.store.thread(&thread)?.workspace));
    let loaded = History::read(&engine.store, &thread)?.instructions.into_iter();
    Ok(loaded.map(|(file, tokens)| LoadedInstructions { file: projection.path(file.as_ref()), tokens }).collect())
}

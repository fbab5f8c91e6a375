//! `treadle extensions`, and what `mcp` and `plugins` share with it.

use clap::Subcommand;
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::{current_project, spelled_out, terminal};

#[derive(Subcommand)]
pub enum ExtensionsCommand {
    /// List all that bears on this project
    List {
        /// Print [{id, kind, name, status, source, file, summary, problem, tokens, tools}]
        #[arg(long)]
        json: bool,
    },
    /// Show what one holds
    Show {
        /// Its name, or its id from the list
        name: String,
    },
    /// Switch one on
    Enable { name: String },
    /// Switch one off
    Disable { name: String },
}

pub async fn run(engine: &Engine, command: ExtensionsCommand) -> Result<(), Error> {
    match command {
        ExtensionsCommand::List { json } => list(engine, None, json).await,
        ExtensionsCommand::Show { name } => show(engine, find(engine, None, &name).await?).await.map(drop),
        ExtensionsCommand::Enable { name } => switch(engine, None, &name, true).await,
        ExtensionsCommand::Disable { name } => switch(engine, None, &name, false).await,
    }
}

async fn all(engine: &Engine, kind: Option<ExtensionKind>) -> Result<Vec<Extension>, Error> {
    let all =
        engine.list_extensions(OfAccess { project: Some(current_project(engine)?) }).await.map_err(spelled_out)?;
    Ok(all.into_iter().filter(|it| kind.is_none_or(|kind| it.kind == kind)).collect())
}

pub async fn list(engine: &Engine, kind: Option<ExtensionKind>, is_json: bool) -> Result<(), Error> {
    terminal::print_list(all(engine, kind).await?.iter().map(entry).collect(), is_json, "There are none.")
}

pub async fn find(engine: &Engine, kind: Option<ExtensionKind>, name: &str) -> Result<OfExtension, Error> {
    let mut all = all(engine, kind).await?;
    all.retain(|it| it.name.spelled_out() == name || it.id.as_str() == name);
    match &all[..] {
        [] => Err(Error::new(ErrorCode::NotFound, format!("There is none called {name}."))),
        [only] => Ok(OfExtension { project: Some(current_project(engine)?), extension: only.id.clone() }),
        _ => Err(Error::invalid(format!("Several are called {name}."))
            .hint("Give the id from treadle extensions list --json.")),
    }
}

pub async fn show(engine: &Engine, which: OfExtension) -> Result<ExtensionDetail, Error> {
    let detail = engine.extension_detail(which).await.map_err(spelled_out)?;
    terminal::print(&terminal::harmless(&detail.text.spelled_out())).map(|()| detail)
}

pub async fn switch(engine: &Engine, kind: Option<ExtensionKind>, name: &str, on: bool) -> Result<(), Error> {
    let OfExtension { project, extension } = find(engine, kind, name).await?;
    engine.switch_extension(SwitchExtension { project, extension, on }).await.map_err(spelled_out)
}

/// Scripts read these names.
pub fn kind_name(kind: ExtensionKind) -> &'static str {
    match kind {
        ExtensionKind::Instructions => "instructions",
        ExtensionKind::Skill => "skill",
        ExtensionKind::Hook => "hook",
        ExtensionKind::Server => "mcp",
        ExtensionKind::Plugin => "plugin",
        ExtensionKind::LanguageServer => "lsp",
        ExtensionKind::Web => "web",
        ExtensionKind::Agent => "agent",
    }
}

fn entry(
    Extension { id, kind, name, summary, source, file, status, problem, tokens, tools, .. }: &Extension,
) -> (Value, String) {
    let status = match status {
        ExtensionStatus::Ready | ExtensionStatus::Starting | ExtensionStatus::Running => "ready",
        ExtensionStatus::Off => "off",
        ExtensionStatus::Untrusted => "untrusted",
        ExtensionStatus::Changed => "changed",
        ExtensionStatus::NeedsSignIn => "needs_sign_in",
        ExtensionStatus::Failed => "failed",
        ExtensionStatus::Missing => "missing",
        ExtensionStatus::SetAside => "set_aside",
    };
    let source = match source {
        Provenance::BuiltIn => "built_in".into(),
        Provenance::Installed => "installed".into(),
        Provenance::Managed => "managed".into(),
        Provenance::Flag => "flag".into(),
        Provenance::Project => "project".into(),
        Provenance::User => "user".into(),
        Provenance::Plugin { name } => format!("plugin {}", name.spelled_out()),
    };
    let (kind, name, summary) = (kind_name(*kind), name.spelled_out(), summary.spelled_out());
    let (file, problem) = (file.as_ref().map(Shown::spelled_out), problem.as_ref().map(Shown::spelled_out));
    let line = format!("{kind:12}  {status:13}  {name}  ({source})  {:.200}", problem.as_ref().unwrap_or(&summary));
    (
        json!({"id": id, "kind": kind, "name": name, "status": status, "source": source, "file": file, "summary": summary, "problem": problem, "tokens": tokens, "tools": tools}),
        line,
    )
}

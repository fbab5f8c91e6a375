//! Every extension of a project in one form, as Settings and the command line list them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use treadle_api::{ErrorCode, ExtensionId, ExtensionKind, ExtensionStatus, ProjectId, Version};
use treadle_config::Claim;
use treadle_config::extensions::{Provenance, Server, Transport};

use super::pool::State;
use super::servers::named;
use super::{Active, Extensions, Judged, Kind, active, instructions};
use crate::access::Access;
use crate::context::size;
use crate::engine::open_workspace;
use crate::run::Terms;
use crate::{Engine, Error, Result};

pub struct Row {
    pub id: ExtensionId,
    pub kind: ExtensionKind,
    pub name: String,
    pub from: Provenance,
    pub file: Option<PathBuf>,
    pub claim: Option<Claim>,
    pub status: ExtensionStatus,
    pub problem: Option<String>,
    pub about: About,
}

#[derive(Default)]
pub struct About {
    pub summary: String,
    /// All that it holds.
    pub text: String,
    pub tokens: Option<u64>,
    pub tools: Option<u32>,
    pub is_remote: bool,
    /// Set where a server's tools wait for trust.
    pub version: Option<Version>,
}

/// A project's extensions, or the user's alone.
pub enum Survey {
    Project(Arc<Access>),
    User(Box<Extensions>),
}

fn rows<T: Kind>(all: &[Judged<T>], about: impl Fn(&Judged<T>, &T) -> About) -> Vec<Row> {
    let one = |judged @ Judged { id, found, bar }: &Judged<T>| {
        let (status, problem) = bar.clone().unwrap_or((ExtensionStatus::Ready, None));
        let about = found.value.as_ref().map(|value| about(judged, value)).unwrap_or_default();
        let (id, name, from, file, claim) =
            (id.clone(), found.name.clone(), found.from.clone(), found.file.clone(), found.claim.clone());
        Row { id, kind: T::KIND, name, from, file, claim, status, problem: problem.map(|it| it + "."), about }
    };
    all.iter().map(one).collect()
}

fn about(summary: impl Into<String>, text: impl Into<String>) -> About {
    About { summary: summary.into(), text: text.into(), ..About::default() }
}

fn standing<T>(state: Option<State<T>>) -> Option<(ExtensionStatus, Option<String>)> {
    Some(match state? {
        None => (ExtensionStatus::Starting, None),
        Some(Ok(_)) => (ExtensionStatus::Running, None),
        Some(Err(error)) => (ExtensionStatus::Failed, Some(error.to_string())),
    })
}

impl Survey {
    pub fn of(engine: &Engine, project: Option<&ProjectId>) -> Result<Self> {
        let Some(project) = project else { return Ok(Self::User(engine.standing(None, None)?.extensions.into())) };
        let workspace = open_workspace(&engine.store.project(project)?.path)?;
        Ok(Self::Project(Access::in_project(engine, project, None, &workspace, &Terms::default())?.into()))
    }

    pub fn access(&self) -> Option<&Arc<Access>> {
        if let Self::Project(access) = self { Some(access) } else { None }
    }

    pub fn extensions(&self) -> &Extensions {
        match self {
            Self::Project(access) => &access.extensions,
            Self::User(extensions) => extensions,
        }
    }

    pub fn server(&self, id: &ExtensionId) -> Result<Active<Server>> {
        let mut all = self.extensions().servers();
        all.retain(|server| server.id == *id);
        let excuse = all.first().and_then(Judged::excuse).unwrap_or_else(|| "is not there any more.".into());
        active(all).pop().ok_or_else(|| Error::invalid(format!("That MCP server {excuse}")))
    }

    pub fn row(&self, id: &ExtensionId, search_path: &OsString) -> Result<Row> {
        let row = self.rows(search_path).into_iter().find(|row| row.id == *id);
        row.ok_or_else(|| Error::new(ErrorCode::NotFound, "That extension is not there any more."))
    }

    pub fn rows(&self, search_path: &OsString) -> Vec<Row> {
        let (all, access) = (self.extensions(), self.access());
        let may_read = |file: &std::path::Path| {
            access.map_or(file.extension().is_some_and(|it| it == "md"), |access| access.may_import(file))
        };
        let files = all.instructions(access.map(|access| access.places.workspace.as_path()), &may_read);
        let servers = all.servers();
        let mut rows: Vec<_> = [
            rows(&files, |_, own| {
                let summary = if own.paths.is_empty() {
                    "In every thread".into()
                } else {
                    format!("For {}", own.paths.join(", "))
                };
                About {
                    tokens: Some(instructions::tokens(own)).filter(|_| !own.text.is_empty()),
                    ..about(summary, &own.text)
                }
            }),
            rows(&all.skills(), |_, skill| About {
                tokens: Some(size::of_bytes(skill.body.len())),
                ..about(&skill.description, &skill.whole)
            }),
            rows(&all.hooks(), |_, hook| about(hook.line(), format!("{:#}", hook.written))),
            rows(&servers, |judged, server| self.about_server(judged, server)),
            rows(all.plugins(), |_, plugin| {
                let parts = crate::commands::parts(&all.engine, plugin)
                    .into_iter()
                    .map(|(kind, name, summary)| format!("{kind:?} {name}: {summary}\n"));
                let pinned = plugin.receipt.as_ref().and_then(|it| Some(format!("Commit {}\n", it.commit.as_ref()?)));
                about(
                    [plugin.text("version"), plugin.text("description")]
                        .into_iter()
                        .flatten()
                        .collect::<Vec<_>>()
                        .join(" · "),
                    pinned.into_iter().chain(parts).collect::<String>(),
                )
            }),
            rows(&all.language_servers(search_path), |_, server| {
                about(
                    server.program.line(),
                    format!(
                        "For {}",
                        server.extension_to_language.keys().map(String::as_str).collect::<Vec<_>>().join(" ")
                    ),
                )
            }),
            rows(&all.fetching(), |_, _| about("Fetches pages and PDFs, under the rules for domains", "")),
            rows(&all.search_engines(), |_, engine| about(engine.url.as_deref().unwrap_or(engine.kind.summary()), "")),
            rows(&all.agents(search_path), |_, program| about(program.line(), "")),
        ]
        .into_iter()
        .flatten()
        .collect();
        let is_ready = |row: &&mut Row| row.status == ExtensionStatus::Ready;
        rows.iter_mut().filter(is_ready).for_each(|row| self.note_state(row));
        rows.iter_mut().filter(is_ready).for_each(|row| self.note_missing(&servers, row, search_path));
        rows
    }

    /// It says of a server that has not been started yet that it could not be.
    fn note_missing(&self, servers: &[Judged<Server>], row: &mut Row, search_path: &OsString) {
        let is_other_path = self.access().is_some_and(|access| access.resolved.variables.contains_key("PATH"));
        if let Some(server) = servers.iter().find(|server| server.id == row.id)
            && let Ok(Server { transport: Transport::Stdio(program), .. }) = &server.found.value
            && !is_other_path
            && program.is_surely_missing(search_path)
        {
            row.status = ExtensionStatus::Failed;
            row.problem = Some(format!("{} is not on the PATH.", program.command));
        }
    }

    fn about_server(&self, Judged { id, found, .. }: &Judged<Server>, server: &Server) -> About {
        let known = self.extensions().engine.known(id, &found.from);
        let tools = named(&found.name, known.tools()).map(|(name, tool)| match known.is_changed(tool) {
            true => (
                0,
                format!(
                    "\n\nNew or changed: {name}\n{}\n{}\n{}",
                    tool.description, tool.input_schema, tool.annotations
                ),
            ),
            false => (1, format!("\n\n{name}\n{}", tool.description)),
        });
        let mut tools: Vec<_> = tools.collect();
        tools.sort_by_key(|(place, _)| *place);
        About {
            tools: known.catalog.as_ref().map(|catalog| catalog.tools.len() as u32),
            is_remote: matches!(server.transport, Transport::Http { .. }),
            version: known.version(),
            ..about(
                server.line(),
                tools.into_iter().fold(format!("{:#}", server.written), |text, (_, tool)| text + &tool),
            )
        }
    }

    fn note_state(&self, row: &mut Row) {
        let engine = &self.extensions().engine;
        let state = match row.kind {
            ExtensionKind::Server if row.about.version.is_some() => Some((ExtensionStatus::Changed, None)),
            ExtensionKind::Server if engine.known(&row.id, &row.from).challenge.is_some() => {
                Some((ExtensionStatus::NeedsSignIn, None))
            }
            ExtensionKind::Server => standing(engine.services.servers.state(&row.id)),
            ExtensionKind::LanguageServer => standing(engine.services.languages.state(&row.id)),
            ExtensionKind::Agent => standing(engine.services.agents.state(&row.id)),
            _ => None,
        };
        (row.status, row.problem) = state.unwrap_or((row.status, None));
    }
}

impl Engine {
    /// Ends the programs that are no longer in force in any project.
    pub(crate) async fn end_barred_programs(&self) -> Result<()> {
        let (search_path, mut kept) = (self.search_path().await, Vec::new());
        for project in self.store.projects()?.iter().map(Some).chain([None]) {
            let Ok(all) = self.standing(project, None).map(|it| it.extensions) else { continue };
            kept.extend(active(all.servers()).into_iter().map(|it| it.id));
            kept.extend(active(all.language_servers(&search_path)).into_iter().map(|it| it.id));
            kept.extend(active(all.agents(&search_path)).into_iter().map(|it| it.id));
        }
        self.end_programs(|id| !kept.contains(id));
        Ok(())
    }
}

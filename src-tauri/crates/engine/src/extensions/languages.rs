//! Language servers, each for one thread, in a sandbox where the workspace is read-only.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use treadle_api::{LoadedKind, Mode};
use treadle_config::extensions::LanguageServer;
use treadle_connect::lsp::{self, Diagnostic};
use treadle_exec::Invocation;
use treadle_workspace::Text;

use super::launch::{Launch, unstarted};
use super::pool::{Need, Service};
use super::{Active, active};
use crate::access::{Access, Way};
use crate::log::Event;
use crate::run::Run;
use crate::station::Station;
use crate::{Error, Result, sandbox};

const FILE_BYTES: u64 = 2 << 20;
/// How long a step waits for diagnostics. Later ones reach the agent at a later step.
const STEP_WAIT: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(20);
const REPORTED: usize = 20;

pub struct Running {
    pub server: lsp::Server,
    /// What each file had when it was last looked at. Holding this is the turn to show the server other text.
    pub known: tokio::sync::Mutex<HashMap<PathBuf, Vec<Diagnostic>>>,
    settings: LanguageServer,
    _sandbox: (Option<Arc<sandbox::Running>>, Arc<Station>),
}

/// A file that a call is about to change.
pub struct Edit {
    file: PathBuf,
    before: Option<String>,
    server: Active<LanguageServer>,
}

impl Service for Running {
    const MOST: usize = 6;

    fn is_alive(&self) -> bool {
        self.server.is_alive()
    }
}

pub fn read(file: &Path) -> Option<String> {
    file.metadata().ok().filter(|found| found.is_file() && found.len() <= FILE_BYTES)?;
    Some(Text::decode(&std::fs::read(file).ok()?).ok()?.as_str().into())
}

/// The error says why there is none.
pub async fn server_for(access: &Access, file: &Path) -> std::result::Result<Active<LanguageServer>, String> {
    let mut all = access.extensions.language_servers(&access.engine.search_path().await);
    all.retain(|server| server.found.value.as_ref().is_ok_and(|server| server.language_of(file).is_some()));
    let excuse = all.first().and_then(|it| Some(format!("The language server {} {}", it.found.name, it.excuse()?)));
    let none = || excuse.unwrap_or_else(|| "No language server for such files is installed.".into());
    active(all).into_iter().next().ok_or_else(none)
}

impl Running {
    /// Brings the server up to date with the disk, for this file and all that it has open. It gives the file's text.
    pub async fn catch_up(&self, file: &Path) -> Option<String> {
        let mut text = None;
        for open in self.server.open_files().iter().map(PathBuf::as_path).filter(|open| *open != file).chain([file]) {
            // A command may have put a link in its place.
            text = open.canonicalize().ok().filter(|real| real == open).and_then(|_| read(open));
            match &text {
                Some(text) => self.show(open, text).await,
                None => self.server.close(open).await,
            }
        }
        text
    }

    async fn show(&self, file: &Path, text: &str) {
        self.server.show(file, self.settings.language_of(file).unwrap_or_default(), text).await;
    }

    /// What is wrong with the file now and was not before.
    async fn news(&self, Edit { file, before, .. }: &Edit) -> Option<String> {
        let mut known = self.known.lock().await;
        let mut earlier = match (known.remove(file), before) {
            (Some(earlier), _) => earlier,
            (None, None) => Vec::new(),
            (None, Some(before)) => {
                self.show(file, before).await;
                self.server.diagnostics(file, PATIENCE).await.unwrap_or_default().0
            }
        };
        let text = self.catch_up(file).await?;
        let (now, is_current) = self.server.diagnostics(file, PATIENCE).await?;
        // Lines move with an edit, so only the words are compared.
        let is_new = |it: &&Diagnostic| {
            earlier.iter().position(|old| old.message == it.message).map(|at| earlier.swap_remove(at)).is_none()
        };
        let new: Vec<_> = now.iter().filter(is_new).collect();
        let line = |it: &&Diagnostic| {
            format!("{}:{} {}: {:.500}", it.line, it.column, if it.is_error { "error" } else { "warning" }, it.message)
        };
        let mut lines: Vec<_> = new.iter().take(REPORTED).map(line).collect();
        lines.extend((new.len() > REPORTED).then(|| format!("[And {} more.]", new.len() - REPORTED)));
        let is_stale = !lines.is_empty() && (!is_current || read(file).as_ref() != Some(&text));
        lines.extend(is_stale.then(|| "[These may be stale: they could be for an earlier state of the file.]".into()));
        known.insert(file.clone(), now);
        Some(lines.join("\n")).filter(|text| !text.is_empty())
    }
}

impl Run {
    pub fn language_server(
        self: &Arc<Self>,
        server: &Active<LanguageServer>,
    ) -> impl Future<Output = Result<Arc<Running>>> + use<> {
        let (run, own, engine) = (self.clone(), server.clone(), &self.engine);
        // A subagent in its parent's workspace uses its parent's.
        let key = format!("{} {:?} {:?}", self.owner(), self.workspace.root(), server.value.program.line());
        let need = Need { extension: &server.id, key, thread: Some(self.owner()) };
        engine.services.languages.get(engine, need, async move { run.start_language_server(own).await }.boxed())
    }

    /// It runs the project's build scripts and plugins unasked, so it gets what a read-only command would.
    async fn start_language_server(self: Arc<Self>, server: Active<LanguageServer>) -> Result<Running> {
        let (engine, mut access, began) = (self.engine.clone(), self.rules()?, treadle_store::now());
        let is_free = std::mem::replace(&mut access.mode, Mode::Plan) == Mode::Full;
        access.sandbox = engine.try_sandboxes().await.kind;
        let (access, inherited) = (Arc::new(access), engine.processes.variables().await);
        let sandbox = match access.sandbox {
            Some(kind) => Some(
                self.station
                    .sandboxes
                    .lock()
                    .await
                    .get_apart(&self, &access, kind, &inherited)
                    .await
                    .map_err(unstarted)?,
            ),
            None if is_free => None,
            None => {
                return Err(Error::invalid(
                    "This machine has no sandbox, so a language server runs only in Full mode.",
                ));
            }
        };
        let station = self.station.clone();
        // The run holds its thread's lease, and must not wait for a server to let go of it.
        drop(self);
        let mut launch = Launch::of(&engine, Some(&access), &server, Way::Sandboxed).await?;
        launch
            .variables
            .insert("CARGO_TARGET_DIR".into(), access.temp_as_seen(Way::Sandboxed).join("language-server").into());
        let invocation = Invocation {
            sandbox: sandbox.as_ref().map(|running| &running.sandbox),
            memory_mb: access.resolved.safety.memory_limit_mb,
            ..launch.invocation(&server.value.program)?
        };
        let (piped, own) = (engine.processes.pipe(invocation).await.map_err(unstarted)?, &server.value);
        let started = lsp::Server::start(
            piped,
            &access.places.workspace,
            &own.initialization_options,
            &own.settings,
            engine.log_of(&server.id),
        )
        .await;
        let started = started.map_err(|error| engine.failed_start(&server.id, began, error))?;
        Ok(Running { server: started, known: Default::default(), settings: server.value, _sandbox: (sandbox, station) })
    }

    /// Notes what the files hold, where a language server will look at them afterwards.
    pub async fn before_edit(access: &Access, files: &[&Path]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for &file in files.iter().filter(|file| access.has_tool("LSP") && access.is_open(file)).take(REPORTED) {
            edits.extend(server_for(access, file).await.ok().map(|server| Edit {
                file: file.into(),
                before: read(file),
                server,
            }));
        }
        edits
    }

    /// A server that is still starting is not waited for.
    pub async fn after_edit(self: &Arc<Self>, edits: Vec<Edit>) {
        let mut awaited = Vec::new();
        for edit in edits.into_iter().filter(|edit| read(&edit.file) != edit.before) {
            let (mut started, run) = (self.language_server(&edit.server).boxed(), Arc::downgrade(self));
            let ready = (&mut started).now_or_never();
            let is_ready = ready.is_some();
            let look = tokio::spawn(async move {
                let server = match ready {
                    Some(ready) => ready,
                    None => started.await,
                };
                let (text, run) = (server.ok()?.news(&edit).await?, run.upgrade()?);
                let name = edit.file.strip_prefix(run.workspace.root()).unwrap_or(&edit.file).to_string_lossy().into();
                run.engine.post(run.thread(), &Event::Loaded { kind: LoadedKind::Diagnostics, name, text }).ok()
            });
            awaited.extend(is_ready.then_some(look));
        }
        self.cancel.run_until_cancelled(tokio::time::timeout(STEP_WAIT, futures_util::future::join_all(awaited))).await;
    }
}

//! One host's engine: what its commands and runs share.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OnceCell, watch};
use tokio_util::sync::CancellationToken;
use treadle_api::{ErrorCode, InView, Launch, ProjectId, ThreadId, WorkspaceId};
use treadle_config::plugins::Plugin;
use treadle_config::{Environment, Folders, Given, Layers};
use treadle_exec::Processes;
use treadle_exec::sandbox::Probe;
use treadle_net::Masker;
use treadle_store::Store;
use treadle_workspace::Workspace;

use crate::commands::Listing;
use crate::extensions::Services;
use crate::passing::{self, Passing};
use crate::preview::Previews;
use crate::review::Reviews;
use crate::station::Stations;
use crate::terminals::Terminals;
use crate::timeline::Scanners;
use crate::worktrees::Surveys;
use crate::{Error, Native, Result, logging, secrets};

/// How long quitting waits for runs to record their ends.
const SHUTDOWN: Duration = Duration::from_secs(3);

pub struct Options {
    pub environment: Environment,
    /// The `treadle` program, which also serves as the launcher of commands.
    pub launcher: PathBuf,
    /// The host is the app or a server, so it keeps jobs, and starts the runs of queued messages and of schedules.
    pub stays: bool,
    /// None where there is no desktop.
    pub native: Option<Arc<dyn Native>>,
    pub flags: Flags,
}

/// What the command line sets for all that this host does.
#[derive(Debug, Clone, Default)]
pub struct Flags {
    /// A settings file's name, or JSON.
    pub settings: Option<String>,
    /// Projects are trusted as this host first finds them. Nothing is saved.
    pub trusts: bool,
    pub is_safe_mode: bool,
    /// Of all that it does, only what it has spent outlasts this host.
    pub stores_nothing: bool,
    /// Files in the form of `.mcp.json`, or such JSON.
    pub servers: Vec<String>,
    /// Folders that are used as plugins, without being installed.
    pub plugins: Vec<PathBuf>,
}

impl Flags {
    fn given(&self) -> Result<Given> {
        let mut given = self.settings.as_deref().map(Given::read).transpose()?.unwrap_or_default();
        self.servers.iter().try_for_each(|servers| given.add_servers(servers))?;
        for folder in &self.plugins {
            given.plugins.push(
                Plugin::open(folder, None)
                    .map_err(|problem| Error::new(ErrorCode::Settings, format!("{problem}.")))?
                    .root,
            );
        }
        Ok(given)
    }
}

#[derive(Clone)]
pub struct Engine(Arc<Shared>);

pub struct Shared {
    pub(crate) store: Store,
    pub(crate) masker: Arc<Masker>,
    pub(crate) environment: Environment,
    pub(crate) folders: Folders,
    pub(crate) processes: Processes,
    pub(crate) flags: Flags,
    pub(crate) given: Given,
    pub(crate) trusted_by_flag: Mutex<HashMap<ProjectId, BTreeSet<String>>>,
    pub(crate) full_threads: Mutex<HashSet<ThreadId>>,
    pub(crate) probed: OnceCell<Probe>,
    pub(crate) launch: Mutex<Option<Launch>>,
    pub(crate) scanners: Scanners,
    pub(crate) reviews: Reviews,
    pub(crate) surveys: Surveys,
    pub(crate) in_view: Mutex<InView>,
    pub(crate) stays: bool,
    /// The commit or Git action in progress in each workspace.
    pub(crate) git_work: Mutex<HashMap<WorkspaceId, CancellationToken>>,
    pub(crate) names: Mutex<Option<Listing>>,
    /// The parent of every run's own token.
    pub(crate) quit: CancellationToken,
    /// Each run holds a receiver, so this closes when the last one has ended.
    pub(crate) running: watch::Sender<()>,
    /// As `running`, for jobs and browsers. Quitting ends them unasked.
    pub(crate) lingering: watch::Sender<()>,
    pub(crate) stations: Stations,
    pub(crate) services: Services,
    pub(crate) previews: Previews,
    pub(crate) terminals: Mutex<Terminals>,
    /// It changes with what the window shows and the store does not hold: monitors, pages and terminals.
    pub(crate) stirred: watch::Sender<()>,
    /// The app's HTTP server, and its address or why it has none.
    pub(crate) server: tokio::sync::Mutex<Option<tokio::task::JoinHandle<()>>>,
    pub(crate) served_at: Mutex<Option<Result<String>>>,
    pub(crate) native: Option<Arc<dyn Native>>,
    passing: Option<Passing>,
}

impl Deref for Engine {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Engine {
    /// Opens the store, and gives an end to any run whose host has died. It needs a Tokio runtime.
    pub fn open(options: Options) -> Result<Self> {
        let folders = Folders::locate(&options.environment)?;
        let given = options.flags.given()?;
        passing::sweep(&folders.data);
        let passing = options.flags.stores_nothing.then(|| Passing::new(&folders.data)).transpose()?;
        let data = passing.as_ref().map_or(&folders.data, |passing| &passing.folder);
        let store = Store::open(data)?;
        passing.iter().try_for_each(|_| store.borrow_from(&folders.data))?;
        let masker = Arc::new(secrets::masker(&store.salt()?, &options.environment));
        logging::start(&data.join("logs"), masker.clone());
        // Settings that cannot be read stop every run, and that reports them.
        let settings = Layers::load(&folders, &given, None).map(Layers::merged).unwrap_or_default();
        let processes = secrets::processes(&options, &settings, &masker);
        let Options { environment, stays, native, flags, .. } = options;
        let engine = Self(Arc::new(Shared {
            processes,
            store,
            masker,
            environment,
            folders,
            flags,
            given,
            trusted_by_flag: Mutex::default(),
            full_threads: Mutex::default(),
            probed: OnceCell::new(),
            launch: Mutex::default(),
            scanners: Scanners::default(),
            reviews: Reviews::default(),
            surveys: Surveys::default(),
            in_view: Mutex::new(InView { thread: None, inbox: false }),
            stays,
            git_work: Mutex::default(),
            names: Mutex::default(),
            quit: CancellationToken::new(),
            running: watch::Sender::new(()),
            lingering: watch::Sender::new(()),
            stations: Stations::default(),
            services: Services::default(),
            previews: Previews::default(),
            terminals: Mutex::default(),
            stirred: watch::Sender::new(()),
            server: Default::default(),
            served_at: Mutex::default(),
            native,
            passing,
        }));
        engine.recover_now_and_when_hosts_die();
        engine.stop_jobs_when_asked();
        if stays {
            engine.start_queued_runs_when_due();
            engine.fire_schedules_when_due();
        }
        if engine.native.is_some() {
            engine.alert_when_due();
        }
        Ok(engine)
    }

    pub fn data_folder(&self) -> &Path {
        self.passing.as_ref().map_or(&self.folders.data, |passing| &passing.folder)
    }

    /// Whether quitting would interrupt a run or a merge.
    pub fn is_busy(&self) -> bool {
        self.running.receiver_count() > 0
    }

    pub async fn until_idle(&self) {
        self.running.closed().await;
    }

    /// Ends this host's jobs and terminals, and its runs as interrupted. Open requests stay, and can be answered later.
    pub async fn shut_down(&self) {
        self.quit.cancel();
        let ended = async {
            tokio::join!(
                self.running.closed(),
                self.lingering.closed(),
                self.close_terminals(|_| true),
                self.end_services(None)
            )
        };
        if tokio::time::timeout(SHUTDOWN, ended).await.is_err() {
            tracing::warn!("a run or a job had not ended when the host quit");
        }
        self.end_programs(|_| true);
        self.store.bus().leave();
        if let Some(passing) = &self.passing {
            self.store.pay_back().unwrap_or_else(|error| tracing::warn!(%error, "the day's spending lacks this run"));
            passing.remove();
        }
    }

    pub(crate) fn stir(&self) {
        self.stirred.send_replace(());
    }
}

/// Names the folder by its last part alone, as it may lie anywhere and the message is for the window too.
pub(crate) fn open_workspace(folder: &Path) -> Result<Workspace> {
    Workspace::open(folder).map_err(|error| {
        let name = folder_name(folder);
        let message = match error.kind() {
            std::io::ErrorKind::NotFound => format!("The folder “{name}” does not exist."),
            std::io::ErrorKind::NotADirectory => format!("“{name}” is not a folder."),
            _ => format!("The folder “{name}” cannot be opened: {error}."),
        };
        Error::new(ErrorCode::FolderMissing, message).hint("If it has moved, open it in its new place.")
    })
}

pub(crate) fn folder_name(folder: &Path) -> String {
    folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into()
}

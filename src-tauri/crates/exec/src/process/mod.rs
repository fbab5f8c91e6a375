//! The host's side of running a command.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

pub use self::platform::Leftovers;
pub(crate) use self::platform::{Receiver, Sender, Wire, launch, receiver, sender};
use crate::capture::Capture;
use crate::programs;
use crate::sandbox::Sandbox;

/// How long output is still read after a command exits while a background child holds the pipe.
const DRAIN: Duration = Duration::from_millis(100);
/// How long the keeper gets to confirm that a tree is gone.
const CONFIRM: Duration = Duration::from_millis(800);
/// How often live output is reported.
const REPORT: Duration = Duration::from_millis(33);

/// Nobody is there to answer a pager, an editor or a prompt, whatever the user has set.
const UNATTENDED: &[(&str, &str)] = &[
    ("PAGER", "cat"),
    ("GIT_PAGER", "cat"),
    ("GH_PAGER", "cat"),
    ("MANPAGER", "cat"),
    ("SYSTEMD_PAGER", "cat"),
    ("EDITOR", "true"),
    ("VISUAL", "true"),
    ("GIT_EDITOR", "true"),
    ("GIT_SEQUENCE_EDITOR", "true"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("DEBIAN_FRONTEND", "noninteractive"),
    ("PIP_NO_INPUT", "1"),
    ("PYTHONUNBUFFERED", "1"),
];

pub type Variables = BTreeMap<OsString, OsString>;

/// Starts child processes, all with one environment.
#[derive(Clone)]
pub struct Processes {
    launcher: PathBuf,
    /// It is final once its sender has gone.
    environment: watch::Receiver<Variables>,
}

/// The environment may hold secrets.
impl std::fmt::Debug for Processes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Processes").finish_non_exhaustive()
    }
}

pub struct Invocation<'a> {
    pub argv: Vec<OsString>,
    pub folder: &'a Path,
    pub deadline: Duration,
    /// Default: those that every child gets.
    pub variables: Option<Variables>,
    pub sandbox: Option<&'a Sandbox>,
    /// For the whole tree.
    pub memory_mb: Option<u32>,
}

impl<'a> Invocation<'a> {
    pub fn new(argv: Vec<OsString>, folder: &'a Path, deadline: Duration) -> Self {
        Self { argv, folder, deadline, variables: None, sandbox: None, memory_mb: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// The deadline passed, and the whole tree is gone.
    TimedOut,
    /// It was cancelled, and the whole tree is gone.
    Stopped,
    /// It could not be started, or was not seen to end. The output may say why.
    Unknown,
}

pub struct Finished {
    pub end: End,
    pub output: Capture,
    pub duration: Duration,
    /// Present if the command left processes running in the background.
    pub leftovers: Option<Leftovers>,
}

impl Processes {
    /// `launcher` is a program that calls [`crate::launcher_main`] when given [`LAUNCH_ARGUMENT`].
    pub fn new(launcher: PathBuf, environment: Variables) -> Self {
        Self { launcher, environment: watch::channel(platform::without_packaging(environment)).1 }
    }

    /// Adds the login shell's environment, once `admit` has seen it. Only the first processes wait for it.
    pub fn with_login_shell(self, admit: impl FnOnce(Variables) -> Variables + Send + 'static) -> Self {
        let inherited = self.environment.borrow().clone();
        let (sender, environment) = watch::channel(inherited.clone());
        let launcher = self.launcher.clone();
        tokio::spawn(async move {
            if let Some(variables) = platform::login_variables(&self, &inherited).await {
                sender.send_replace(admit(variables));
            }
        });
        Self { launcher, environment }
    }

    pub fn launcher(&self) -> &Path {
        &self.launcher
    }

    /// What every child gets.
    pub async fn variables(&self) -> Variables {
        self.settle().await;
        self.environment.borrow().clone()
    }

    /// A short-lived program of our own choosing, such as a Git query. Dropping its child kills it.
    pub async fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.settle().await;
        let mut command = Command::new(program);
        command.env_clear().envs(self.environment.borrow().iter());
        command.envs(UNATTENDED.iter().copied()).stdin(Stdio::null()).kill_on_drop(true);
        programs::hide_console(command.as_std_mut());
        command
    }

    /// Runs a command until it exits, its deadline passes or it is cancelled.
    ///
    /// Standard output and standard error share one pipe, so their order is kept.
    pub async fn run(
        &self,
        invocation: Invocation<'_>,
        cancel: &CancellationToken,
        mut on_output: impl FnMut(&Capture),
    ) -> io::Result<Finished> {
        if cancel.run_until_cancelled(self.settle()).await.is_none() {
            let output = Capture::default();
            return Ok(Finished { end: End::Stopped, output, duration: Duration::ZERO, leftovers: None });
        }
        let began = Instant::now();
        let limit = invocation.deadline;
        let (reader, writer) = io::pipe()?;
        let mut tree = self.start(invocation, Vec::new(), writer.into(), false).await?;
        let mut pipe = receiver(reader)?;
        let mut output = Capture::default();
        let mut buffer = vec![0; 64 * 1024];
        let (mut is_open, mut is_unreported) = (true, false);
        let (deadline, report) = (sleep(limit), sleep(REPORT));
        tokio::pin!(deadline, report);
        let end = loop {
            tokio::select! {
                biased;
                () = cancel.cancelled() => break End::Stopped,
                () = &mut deadline => break End::TimedOut,
                end = tree.first_report() => break end,
                () = &mut report, if is_unreported => {
                    on_output(&output);
                    is_unreported = false;
                    report.as_mut().reset(tokio::time::Instant::now() + REPORT);
                }
                read = pipe.read(&mut buffer), if is_open => match read? {
                    0 => is_open = false,
                    length => {
                        output.push(&buffer[..length]);
                        is_unreported = true;
                    }
                },
            }
        };
        let duration = began.elapsed();
        if matches!(end, End::Stopped | End::TimedOut) {
            // The pipe is read meanwhile, so that nothing blocks on it while cleaning up.
            let (is_gone, _) = tokio::join!(tree.end(), drain(&mut pipe, &mut buffer, &mut output, CONFIRM));
            return Ok(Finished { end: if is_gone { end } else { End::Unknown }, output, duration, leftovers: None });
        }
        // The keeper holds the pipe too, so it closes only when the whole tree has gone.
        if !is_open || drain(&mut pipe, &mut buffer, &mut output, DRAIN).await? {
            return Ok(Finished { end, output, duration, leftovers: None });
        }
        // A background child would die of a broken pipe if nobody read on.
        tokio::spawn(async move { tokio::io::copy(&mut pipe, &mut tokio::io::sink()).await });
        Ok(Finished { end, output, duration, leftovers: Some(tree) })
    }

    pub(crate) async fn settle(&self) {
        let mut environment = self.environment.clone();
        while environment.changed().await.is_ok() {}
    }

    /// Starts a keeper. `wires` are the input, and then an output apart from `output`.
    pub(crate) async fn start(
        &self,
        mut invocation: Invocation<'_>,
        wires: Vec<Wire>,
        output: Wire,
        is_attended: bool,
    ) -> io::Result<Leftovers> {
        let Invocation { ref argv, folder, sandbox, .. } = invocation;
        let mut variables = invocation.variables.take().unwrap_or_else(|| self.environment.borrow().clone());
        variables.extend(UNATTENDED.iter().filter(|_| !is_attended).map(|(name, value)| (name.into(), value.into())));
        sandbox.iter().for_each(|sandbox| sandbox.add_variables(&mut variables));
        variables.insert("PWD".into(), folder.into());
        if argv
            .iter()
            .chain(variables.keys())
            .chain(variables.values())
            .any(|text| text.as_encoded_bytes().contains(&0))
        {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a command cannot hold a NUL character"));
        }
        self.start_keeper(invocation, variables, wires, output).await
    }
}

/// Reads for at most `limit`, and says whether the pipe closed.
async fn drain(pipe: &mut Receiver, buffer: &mut [u8], output: &mut Capture, limit: Duration) -> io::Result<bool> {
    let to_end = async {
        loop {
            match pipe.read(buffer).await? {
                0 => return Ok(true),
                length => output.push(&buffer[..length]),
            }
        }
    };
    timeout(limit, to_end).await.unwrap_or(Ok(false))
}

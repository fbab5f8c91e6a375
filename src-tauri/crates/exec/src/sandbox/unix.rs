//! Starting a sandbox, and the host's side of its launcher.

use std::io::{self, Write};
use std::net::TcpListener;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::{Child, Command};

use super::launcher::Setup;
use super::placeholder::Placeholder;
use super::{Doors, Kind, Policy, Probe, bubblewrap, seatbelt};
use crate::{LAUNCH_ARGUMENT, Variables, descriptors};

/// The second argument of a launcher.
pub(crate) const ROLE: &str = "sandbox";
const JAVA_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
const START: Duration = Duration::from_secs(20);
const END: Duration = Duration::from_millis(500);
const COMPLAINT_BYTES: u64 = 2000;

pub struct Sandbox {
    pub kind: Kind,
    pub has_landlock: bool,
    /// What its commands need on top of their environment.
    variables: Variables,
    control: Mutex<UnixStream>,
    process: Mutex<Child>,
    placeholders: Vec<Placeholder>,
}

/// Tries each kind for real. `temp` is a folder that exists.
pub async fn probe(launcher: &Path, temp: &Path) -> Probe {
    let kinds: &[_] = if cfg!(target_os = "linux") { &[Kind::Bubblewrap, Kind::Landlock] } else { &[Kind::Seatbelt] };
    let (policy, mut problems) = (Policy { temp: temp.into(), ..Policy::default() }, Vec::new());
    for &kind in kinds {
        match Sandbox::attempt(launcher, kind, &policy, false).await {
            Ok((sandbox, _)) => return Probe { kind: Some(kind), has_landlock: sandbox.has_landlock, problems },
            Err(error) => {
                problems.push(format!("{kind:?} does not start: {}.", error.to_string().trim_end_matches('.')))
            }
        }
    }
    Probe { problems, ..Probe::default() }
}

impl Sandbox {
    pub async fn start(launcher: &Path, kind: Kind, policy: &Policy) -> io::Result<(Self, Doors)> {
        if kind == Kind::Bubblewrap {
            match Self::attempt(launcher, kind, policy, true).await {
                Ok(started) => return Ok(started),
                // Overlays need bubblewrap 0.11 and a willing file system. A file may also have gone meanwhile.
                Err(error) => tracing::info!(%error, "the sandbox is tried again without overlays"),
            }
        }
        Self::attempt(launcher, kind, policy, false).await
    }

    async fn attempt(launcher: &Path, kind: Kind, policy: &Policy, has_overlays: bool) -> io::Result<(Self, Doors)> {
        let mut policy = policy.clone();
        let caches = policy.caches.take().map(|caches| caches.arrange(has_overlays)).transpose()?.unwrap_or_default();
        policy.writable.extend(caches.folder);
        let reserved = policy.reserved.iter().filter(|_| kind == Kind::Bubblewrap);
        let placeholders =
            reserved.filter_map(|folder| Placeholder::hold(folder).transpose()).collect::<io::Result<_>>()?;
        let mut command = match kind {
            Kind::Bubblewrap => bubblewrap::command(launcher, &policy, &caches.overlays)?,
            Kind::Landlock => Command::new(launcher),
            Kind::Seatbelt => seatbelt::command(launcher, &policy)?,
        };
        let (control, theirs) = UnixStream::pair()?;
        // Bubblewrap's own environment could be read from inside.
        command.args([LAUNCH_ARGUMENT, ROLE]).env_clear().current_dir("/").process_group(0);
        let mut process = command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        drop(command);
        let setup = serde_json::to_vec(&Setup::of(kind, &policy, &caches.overlays))?;
        let Ok((control, has_landlock, sockets)) = tokio::task::spawn_blocking(move || greet(control, &setup)).await?
        else {
            return Err(complaint(&mut process).await);
        };
        let mut listeners = sockets.into_iter().map(TcpListener::from);
        let doors =
            Doors { proxy: listeners.next().ok_or(io::ErrorKind::InvalidData)?, host_ports: listeners.collect() };
        let temp = if kind == Kind::Bubblewrap { Path::new("/tmp") } else { &policy.temp };
        let mut variables = caches.variables;
        variables.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name.into(), temp.into())));
        variables.extend(proxy_variables(doors.proxy.local_addr()?.port()));
        let (control, process) = (Mutex::new(control), Mutex::new(process));
        Ok((Self { kind, has_landlock, variables, control, process, placeholders }, doors))
    }

    pub(crate) fn add_variables(&self, variables: &mut Variables) {
        for (name, value) in &self.variables {
            let own = variables.remove(name).filter(|_| name == JAVA_OPTIONS);
            variables
                .insert(name.clone(), own.map_or_else(|| value.clone(), |own| [own, value.clone()].join(" ".as_ref())));
        }
    }

    pub(crate) fn start_keeper(&self, control: OwnedFd, output: OwnedFd) -> io::Result<()> {
        let socket = self.control.lock().unwrap_or_else(PoisonError::into_inner);
        descriptors::send(&socket, 0, &[control.as_fd(), output.as_fd()])
    }

    pub fn is_running(&self) -> bool {
        matches!(self.process.lock().unwrap_or_else(PoisonError::into_inner).try_wait(), Ok(None))
    }

    /// As dropping it, but it waits for the mounts to go.
    pub async fn end(self) {
        let Self { control, process, placeholders, .. } = self;
        drop(control);
        let mut process = process.into_inner().unwrap_or_else(PoisonError::into_inner);
        if tokio::time::timeout(END, process.wait()).await.is_err() {
            tracing::warn!("a sandbox was not seen to end");
        }
        drop(placeholders);
    }
}

/// Sends the setup, and waits until the launcher has confined itself.
fn greet(mut control: UnixStream, setup: &[u8]) -> io::Result<(UnixStream, bool, Vec<OwnedFd>)> {
    control.set_read_timeout(Some(START))?;
    control.set_write_timeout(Some(START))?;
    control.write_all(&[&(setup.len() as u64).to_le_bytes(), setup].concat())?;
    let (has_landlock, sockets) = descriptors::receive(&control)?.ok_or(io::ErrorKind::UnexpectedEof)?;
    Ok((control, has_landlock == 1, sockets))
}

async fn complaint(process: &mut Child) -> io::Error {
    let mut said = Vec::new();
    if let Some(errors) = process.stderr.take() {
        // Whatever was read by then is the best that there is to say.
        tokio::time::timeout(END, errors.take(COMPLAINT_BYTES).read_to_end(&mut said)).await.ok();
    }
    process.start_kill().ok();
    let said = String::from_utf8_lossy(&said);
    let said = said.trim().trim_start_matches("The command could not be run: ");
    io::Error::other(if said.is_empty() { "it gave no answer" } else { said })
}

fn proxy_variables(port: u16) -> Variables {
    let address = format!("http://127.0.0.1:{port}");
    let proxies = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].map(|name| (name, address.as_str()));
    let both = proxies.into_iter().chain([("NO_PROXY", "localhost,127.0.0.1,::1,0.0.0.0")]);
    let both = both.flat_map(|(name, value)| [(name.to_lowercase(), value), (name.into(), value)]);
    // These would otherwise use a proxy from their own settings, or none.
    let own = ["npm_config_proxy", "npm_config_https_proxy", "CARGO_HTTP_PROXY", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY"];
    let all = both.chain(own.map(|name| (name.into(), address.as_str())));
    let java =
        ["http", "https"].map(|scheme| format!("-D{scheme}.proxyHost=127.0.0.1 -D{scheme}.proxyPort={port}")).join(" ");
    let java = format!("{java} -Daether.connector.http.useSystemProperties=true");
    let switches = [(JAVA_OPTIONS.into(), java.into()), ("NODE_USE_ENV_PROXY".into(), "1".into())];
    all.map(|(name, value)| (name.into(), value.into())).chain(switches).collect()
}

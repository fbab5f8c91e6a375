//! Opens a web address in the user's browser.

use std::io;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::variables;

/// A launcher that still runs after this long has become the browser, or waits for it.
const FAILS_WITHIN: Duration = Duration::from_millis(250);

/// Tries the system's launchers in turn. `open` could, but would hand the browser the variables meant for our WebKit.
pub fn open(url: &str) -> io::Result<()> {
    let mut first_error = None;
    for launcher in open::commands(url) {
        let Err(error) = launch(launcher) else { return Ok(()) };
        first_error.get_or_insert(error);
    }
    Err(first_error.unwrap_or_else(|| io::ErrorKind::NotFound.into()))
}

fn launch(mut launcher: Command) -> io::Result<()> {
    for name in variables::added() {
        launcher.env_remove(name);
    }
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut launcher, 0);
    let mut child = launcher.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let (ended, end) = mpsc::channel();
    std::thread::Builder::new().spawn(move || ended.send(child.wait()))?;
    match end.recv_timeout(FAILS_WITHIN).ok().transpose()? {
        Some(status) if !status.success() => {
            Err(io::Error::other(format!("{} failed: {status}", launcher.get_program().display())))
        }
        _ => Ok(()),
    }
}

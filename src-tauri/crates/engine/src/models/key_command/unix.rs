use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Child;

use super::{KeyCommand, MAX_BYTES};

/// How long output is still read after the exit, while an agent that the command started holds the pipes.
const DRAIN: Duration = Duration::from_millis(100);
/// Runs its argument beside a watcher, which ends the process group if its input closes without a line. That happens
/// when this process is killed.
const WATCHED: &str =
    r#"exec 3<&0; (read -r line <&3 || kill -9 0) >/dev/null 2>&1 & exec /bin/sh -c "$1" </dev/null 3<&-"#;

/// Dropping it ends the command and all that it started, unless the command has ended by itself.
struct Running(Child);

impl KeyCommand {
    pub(super) async fn wait_in(
        &self,
        folder: &Path,
        printed: &mut Vec<u8>,
        complaint: &mut Vec<u8>,
    ) -> io::Result<Option<ExitStatus>> {
        let mut command = self.engine.processes.command("/bin/sh").await;
        command
            .args(["-c", WATCHED, "sh", &self.command])
            .stdin(Stdio::piped())
            .current_dir(folder)
            .env("PWD", folder)
            .process_group(0);
        let mut running = Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?);
        let mut watcher = running.0.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (output, errors) = running.0.stdout.take().zip(running.0.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let overflow = async {
            let both = tokio::try_join!(read(output, printed), read(errors, complaint));
            match both {
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(true),
                other => other.map(|_| false),
            }
        };
        tokio::pin!(overflow);
        let (status, is_over) = tokio::select! {
            is_over = &mut overflow => if is_over? { return Ok(None) } else { (running.0.wait().await?, false) },
            status = running.0.wait() => (status?, tokio::time::timeout(DRAIN, overflow).await.unwrap_or(Ok(false))?),
        };
        // The command may have ended its own group, the watcher included.
        watcher.write_all(b"\n").await.ok();
        Ok((!is_over).then_some(status))
    }
}

async fn read(mut pipe: impl AsyncRead + Unpin, bytes: &mut Vec<u8>) -> io::Result<()> {
    while pipe.read_buf(bytes).await? > 0 {
        if bytes.len() > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
    Ok(())
}

impl Drop for Running {
    fn drop(&mut self) {
        let group = self.0.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        if let Some(Err(error)) = group.map(|group| kill_process_group(group, Signal::KILL)) {
            tracing::warn!(%error, "a key command could not be ended");
        }
    }
}

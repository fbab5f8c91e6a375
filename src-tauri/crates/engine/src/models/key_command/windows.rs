use std::io;
use std::os::windows::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use treadle_exec::{End, Invocation};

use super::{KeyCommand, MAX_BYTES};

impl KeyCommand {
    pub(super) async fn wait_in(
        &self,
        folder: &Path,
        printed: &mut Vec<u8>,
        complaint: &mut Vec<u8>,
    ) -> io::Result<Option<ExitStatus>> {
        let invocation = Invocation::new(["sh", "-c", &self.command].map(Into::into).into(), folder, self.deadline);
        let done = self.engine.processes.exchange(invocation, &[], MAX_BYTES + 1).await?;
        let End::Exited(code) = done.end else { return Err(io::Error::other("it was not seen to end")) };
        (*printed, *complaint) = (done.output, done.errors);
        Ok((printed.len().max(complaint.len()) <= MAX_BYTES).then(|| ExitStatus::from_raw(code as u32)))
    }
}

//! A program that is talked to, with its output apart from its errors.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use crate::process::{Receiver, Sender, receiver, sender};
use crate::{End, Invocation, Leftovers, Processes};

/// How long output is still read after a program exits while a background child holds a pipe.
const DRAIN: Duration = Duration::from_millis(100);

pub struct Piped {
    pub input: Sender,
    pub output: Receiver,
    pub errors: Receiver,
    /// Dropping it ends the program.
    pub tree: Leftovers,
}

pub struct Exchange {
    pub end: End,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

impl Processes {
    /// The invocation's deadline does not apply.
    pub async fn pipe(&self, invocation: Invocation<'_>) -> io::Result<Piped> {
        self.settle().await;
        let ((their_input, input), (output, their_output), (errors, their_errors)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let tree =
            self.start(invocation, vec![their_input.into(), their_output.into()], their_errors.into(), false).await?;
        Ok(Piped { input: sender(input)?, output: receiver(output)?, errors: receiver(errors)?, tree })
    }

    /// Gives a program its input, and keeps the first `limit` bytes of each output. What it leaves running gets the
    /// length of its deadline once more.
    pub async fn exchange(&self, invocation: Invocation<'_>, given: &[u8], limit: usize) -> io::Result<Exchange> {
        let deadline = invocation.deadline;
        let Piped { mut input, mut output, mut errors, mut tree } = self.pipe(invocation).await?;
        let mut kept = (Vec::new(), Vec::new());
        let end = {
            // It need not read its input.
            let write = async move { input.write_all(given).await.ok() };
            let talk = async {
                tokio::join!(write, keep(&mut output, &mut kept.0, limit), keep(&mut errors, &mut kept.1, limit))
            };
            let exit = timeout(deadline, tree.exit());
            tokio::pin!(talk, exit);
            tokio::select! {
                _ = &mut talk => exit.await,
                end = &mut exit => {
                    timeout(DRAIN, talk).await.ok();
                    end
                }
            }
        };
        if end.is_ok() {
            let discard = async move {
                let mut none = (Vec::new(), Vec::new());
                tokio::join!(keep(&mut output, &mut none.0, 0), keep(&mut errors, &mut none.1, 0), tree.gone())
            };
            tokio::spawn(timeout(deadline, discard));
        }
        Ok(Exchange { end: end.unwrap_or(End::TimedOut), output: kept.0, errors: kept.1 })
    }
}

/// Reads on past the limit, so that the program never blocks.
async fn keep(pipe: &mut Receiver, kept: &mut Vec<u8>, limit: usize) {
    let mut buffer = vec![0; 16 * 1024];
    while let Ok(length @ 1..) = pipe.read(&mut buffer).await {
        kept.extend(&buffer[..length.min(limit - kept.len())]);
    }
}

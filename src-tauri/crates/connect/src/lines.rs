//! Reading what a program prints, whatever its lines' length.

use std::sync::Arc;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, BufReader};
use tokio::task::JoinHandle;

/// One message of a protocol.
pub(crate) const MESSAGE_BYTES: usize = 32 << 20;
const LOG_BYTES: usize = 2000;

/// Takes one line for a program's log.
pub type Log = Arc<dyn Fn(&str) + Send + Sync>;

/// The next line, cut at `limit`. None at the end, which an error is too.
pub(crate) async fn next(reader: &mut (impl AsyncBufRead + Unpin), limit: usize) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    loop {
        let ready = reader.fill_buf().await.unwrap_or_default();
        let end = ready.iter().position(|&byte| byte == b'\n');
        let length = end.unwrap_or(ready.len());
        line.extend(&ready[..length.min(limit - line.len())]);
        reader.consume(length + usize::from(end.is_some()));
        match end {
            Some(_) => return Some(line),
            None if length == 0 => return Some(line).filter(|line| !line.is_empty()),
            None => {}
        }
    }
}

pub(crate) fn note(log: &Log, line: &[u8]) {
    let line = String::from_utf8_lossy(&line[..line.len().min(LOG_BYTES)]);
    if !line.trim().is_empty() {
        log(line.trim_end());
    }
}

/// Passes each line to the log until the pipe closes.
pub(crate) fn relay(errors: impl AsyncRead + Unpin + Send + 'static, log: Log) -> JoinHandle<()> {
    tokio::spawn(async move {
        let mut errors = BufReader::new(errors);
        while let Some(line) = next(&mut errors, LOG_BYTES).await {
            note(&log, &line);
            // A flood is read from the buffer, where nothing would make this task give way.
            tokio::task::coop::consume_budget().await;
        }
    })
}

/// Gives a program that has failed a moment for its last words to reach the log.
pub(crate) async fn last_words(relay: JoinHandle<()>) {
    tokio::time::timeout(std::time::Duration::from_millis(300), relay).await.ok();
}

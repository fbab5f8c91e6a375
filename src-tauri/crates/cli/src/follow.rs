//! `treadle logs` and `treadle attach`.

use std::collections::HashSet;
use std::io::{IsTerminal, stdin};
use std::process::Stdio;

use futures_util::StreamExt;
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::checkpoints::name;
use crate::prompts::Prompts;
use crate::{progress, spelled_out, system_error, terminal, worker};

/// Prints each item once, when it is complete.
struct Follower {
    updates: Updates<ThreadUpdate>,
    status: Box<ThreadStatus>,
    printed: HashSet<ItemId>,
}

pub fn is_live(row: &ThreadRow) -> bool {
    matches!(row.state, ThreadState::Working | ThreadState::NeedsInput)
}

pub fn text_of(item: &Item) -> Option<String> {
    match &item.body {
        ItemBody::User { text, .. } => Some(format!("\n> {}\n", text.spelled_out().replace('\n', "\n> "))),
        ItemBody::Assistant { text, streaming: false } | ItemBody::Concluded { text } => Some(text.spelled_out()),
        ItemBody::Received { title, text, .. } => {
            Some(format!("From “{}”: {}", title.spelled_out(), text.spelled_out()))
        }
        ItemBody::RunEnded { reason, error, .. } => {
            let error = error.as_ref().map(|error| format!(" {}", error.message.spelled_out())).unwrap_or_default();
            Some(format!("[The run ended: {}.{error}]", name(reason).replace('_', " ")))
        }
        _ => progress::line(item).map(|line| format!("· {line}")),
    }
}

/// The thread's subscription, its status and its items. With `is_whole`, also those before the latest page.
pub async fn open(
    engine: &Engine,
    thread: &ThreadId,
    is_whole: bool,
) -> Result<(Updates<ThreadUpdate>, Box<ThreadStatus>, Vec<Item>), Error> {
    let mut updates = engine.watch_thread(OfThread { thread: thread.clone() }).await.map_err(spelled_out)?;
    let Some(ThreadUpdate::Snapshot { status, mut page, .. }) = updates.next().await else {
        return Err(system_error("The thread could not be read"));
    };
    while let Some(first) = page.items.first().filter(|_| page.has_older && is_whole) {
        let older = OlderItems { thread: thread.clone(), before: first.id.clone() };
        let older = engine.older_items(older).await.map_err(spelled_out)?;
        page = ItemPage { items: [older.items, page.items].concat(), ..older };
    }
    Ok((updates, status, page.items))
}

impl Follower {
    async fn start(engine: &Engine, thread: &ThreadId, is_whole: bool) -> Result<Self, Error> {
        let (updates, status, items) = open(engine, thread, is_whole).await?;
        let mut follower = Self { updates, status, printed: HashSet::new() };
        follower.print(&items).map(|()| follower)
    }

    fn print(&mut self, items: &[Item]) -> Result<(), Error> {
        let texts = items.iter().filter_map(|item| text_of(item).filter(|_| self.printed.insert(item.id.clone())));
        texts.into_iter().try_for_each(|text| terminal::print(&terminal::harmless(&text)))
    }

    async fn advance(&mut self) -> Result<(), Error> {
        let (status, items) =
            match self.updates.next().await.ok_or_else(|| system_error("The thread could not be read"))? {
                ThreadUpdate::Snapshot { status, page, .. } => (Some(status), page.items),
                ThreadUpdate::Patch { status, items, .. } => (status, items),
            };
        status.into_iter().for_each(|status| self.status = status);
        self.print(&items)
    }
}

pub async fn logs(engine: &Engine, thread: ThreadId, follows: bool) -> Result<(), Error> {
    let mut follower = Follower::start(engine, &thread, true).await?;
    while follows && is_live(&follower.status.row) {
        follower.advance().await?;
    }
    Ok(())
}

pub async fn wait_while(engine: &Engine, thread: ThreadId, holds: fn(&ThreadRow) -> bool) -> Result<(), Error> {
    let mut updates = engine.watch_thread(OfThread { thread }).await.map_err(spelled_out)?;
    while let Some(update) = updates.next().await {
        if let ThreadUpdate::Snapshot { status, .. } | ThreadUpdate::Patch { status: Some(status), .. } = update
            && !holds(&status.row)
        {
            break;
        }
    }
    Ok(())
}

/// With no terminal to type on, it only follows.
pub async fn attach(engine: &Engine, thread: ThreadId) -> Result<(), Error> {
    if !stdin().is_terminal() {
        return logs(engine, thread, true).await;
    }
    let (mut follower, mut prompts) = (Follower::start(engine, &thread, false).await?, Prompts::new(engine));
    terminal::tell("Type a message and press Enter. Ctrl+C or Ctrl+D leaves the thread as it is.");
    loop {
        prompts.show(follower.status.request.as_ref());
        let line = tokio::select! {
            advanced = follower.advance() => advanced.map(|()| Some(String::new()))?,
            line = prompts.free_line() => line,
            _ = tokio::signal::ctrl_c() => None,
        };
        match line {
            None => break,
            Some(line) if line.trim().is_empty() => {}
            // A run that this starts must outlive the terminal. The worker reports a refusal itself.
            Some(line) => drop(worker::start(["send", thread.as_str(), "--", &line].map(Into::into), Stdio::null())?),
        }
    }
    if engine.is_busy() && is_live(&follower.status.row) {
        terminal::tell("If your answer set the run going, it ends here. Go on with treadle send.");
    }
    Ok(())
}

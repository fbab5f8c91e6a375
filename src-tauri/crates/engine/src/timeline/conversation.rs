//! Rewinding and forking what the model has been told.

use treadle_api::{DraftSlot, ErrorCode, ItemId, ThreadId, WorkspaceId, limits};
use treadle_store::Lease;

use crate::log::{Event, Journal, Logged};
use crate::run::{Pending, settle};
use crate::{Engine, Error, Result};

impl Engine {
    /// The conversation becomes as it was after the event `through`.
    pub(super) fn rewind_conversation(&self, lease: Lease, through: u64) -> Result<()> {
        let journal = Journal::open(self, lease)?;
        journal.write(|entry| {
            entry.writer.close_request()?;
            entry.writer.rewind(entry.add(&Event::Rewound { through })?, through)
        })?;
        // Calls that had not ended by then must not run now.
        let journal = journal.reopen()?;
        settle(self, &journal, Pending::Drop)?;
        journal.write(|_| Ok(()))
    }

    /// The event that an item of the conversation comes from.
    pub(crate) fn event_of(&self, thread: &ThreadId, item: &ItemId) -> Result<Logged> {
        let found = item.seq().map(|seq| Logged::read(&self.store, thread, seq..seq.saturating_add(1))).transpose()?;
        found
            .and_then(|mut found| found.pop())
            .ok_or_else(|| Error::new(ErrorCode::NotFound, "That message is not in the conversation."))
    }

    /// Attaches the images of a user's message to the thread's draft, and returns its text.
    pub(crate) fn hand_back(&self, thread: &ThreadId, event: Event) -> Result<Option<String>> {
        let (text, images) = match event {
            Event::User { text, images, .. } => (text, images),
            Event::Commanded { text } => (text, Vec::new()),
            _ => return Ok(None),
        };
        let slot = self.draft_name(&DraftSlot::Thread { thread: thread.clone() })?;
        for image in images {
            self.store.set_draft_image(&slot, &image.blob, Some(&serde_json::to_string(&image)?))?;
        }
        Ok(Some(text))
    }

    pub(crate) fn fork(&self, thread: &ThreadId, item: Option<&ItemId>) -> Result<ThreadId> {
        let from = item.map(|item| self.event_of(thread, item)).transpose()?;
        let through = match &from {
            Some(Logged { seq, event: Event::User { .. } | Event::Commanded { .. } }) => seq - 1,
            // A reply's calls keep their results.
            Some(Logged { seq, .. }) => {
                let later = Logged::read(&self.store, thread, seq + 1..u64::MAX)?;
                let is_its = |logged: &&Logged| {
                    matches!(logged.event, Event::CallStarted { .. } | Event::CallEnded { .. } | Event::RunEnded { .. })
                };
                later.iter().take_while(is_its).last().map_or(*seq, |last| last.seq)
            }
            None => u64::MAX,
        };
        let fork = self.fork_through(thread, through, None)?;
        if let Some(text) = from.map(|from| self.hand_back(&fork, from.event)).transpose()?.flatten() {
            self.store.set_draft(&self.draft_name(&DraftSlot::Thread { thread: fork.clone() })?, &text)?;
        }
        Ok(fork)
    }

    /// With no `worktree`, the fork works where the thread does.
    pub(crate) fn fork_through(
        &self,
        thread: &ThreadId,
        through: u64,
        worktree: Option<&WorkspaceId>,
    ) -> Result<ThreadId> {
        let title = self.users_thread(thread)?.title;
        let title: String = title.trim_end_matches(" (fork)").chars().take(limits::TITLE_CHARS - 7).collect();
        let fork = self.store.fork_thread(thread, through, &format!("{title} (fork)"), worktree)?;
        crate::artifacts::Shelf::of(self, thread).share_with(&fork);
        self.copy_plan(thread, &fork)?;
        let journal = Journal::open(self, self.first_lease(&fork)?)?;
        settle(self, &journal, Pending::Drop)?;
        journal.record(&Event::Forked { from: thread.clone() })?;
        Ok(fork)
    }
}

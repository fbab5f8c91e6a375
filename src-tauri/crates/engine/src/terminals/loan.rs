//! The time for which the agent may use one of the user's terminals.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use treadle_api::ThreadId;
use treadle_store::List;

use super::Terminal;
use crate::station::{Recorder, Tape};
use crate::{Engine, Error, Result, lock};

const MAX_MINUTES: u32 = 240;
/// A timer stands still while the machine sleeps, so the clock is looked at this often.
const CLOCK_CHECK: Duration = Duration::from_secs(5);
/// Ctrl+E and Ctrl+U. A shell gives the line back for Ctrl+Y.
const CLEAR_LINE: [u8; 2] = [0x05, 0x15];

pub struct Loan {
    /// The terminal's.
    pub number: u32,
    /// It starts empty.
    pub tape: Tape,
    until: AtomicU64,
    cursor: AtomicU64,
    terminal: Weak<Terminal>,
}

/// Dropping it takes the terminal back.
pub struct Lent {
    pub loan: Arc<Loan>,
    pub recorder: Recorder,
}

impl Drop for Lent {
    fn drop(&mut self) {
        self.loan.until.store(0, Ordering::Relaxed);
        self.loan.tape.close(None);
    }
}

impl Loan {
    pub fn until(&self) -> u64 {
        self.until.load(Ordering::Relaxed)
    }

    pub fn holds(&self) -> bool {
        treadle_store::now() < self.until()
    }

    /// Where the agent's last read ended.
    pub fn cursor(&self) -> u64 {
        self.cursor.load(Ordering::Relaxed)
    }

    pub fn advance(&self, cursor: u64) {
        self.cursor.fetch_max(cursor, Ordering::Relaxed);
    }

    /// What the user has begun to type at the prompt is cleared first, or it would become part of what was approved.
    pub fn type_in(&self, keys: Vec<u8>) -> io::Result<()> {
        let terminal =
            self.terminal.upgrade().filter(|_| self.holds()).ok_or_else(|| io::Error::other("the loan is over"))?;
        if terminal.has_draft.load(Ordering::Relaxed) && terminal.process.has_foreground_program() {
            return Err(io::Error::other("the user is typing into the program that runs there"));
        }
        let clear = if terminal.has_draft.swap(false, Ordering::Relaxed) { &CLEAR_LINE[..] } else { &[] };
        terminal.process.write([clear, &keys].concat())
    }
}

impl Engine {
    pub(crate) fn loans(&self, thread: &ThreadId) -> Vec<Arc<Loan>> {
        let own = self.terminals_where(|place| place.thread.as_ref() == Some(thread));
        own.iter().filter_map(|terminal| terminal.loan()).collect()
    }

    /// A loan that holds is lengthened or shortened. With 0 minutes it is over.
    pub(crate) fn lend(&self, terminal: &Arc<Terminal>, minutes: u32) -> Result<()> {
        let no_thread =
            || Error::invalid("This terminal belongs to no thread.").hint("Open one in the thread that is to use it.");
        let thread = terminal.place.thread.as_ref().ok_or_else(no_thread)?;
        match minutes {
            0 => return self.take_back(terminal),
            1..=MAX_MINUTES if terminal.process.end().is_none() => {}
            1..=MAX_MINUTES => return Err(Error::invalid("The terminal's shell has exited.")),
            _ => return Err(Error::invalid(format!("A terminal is lent for up to {MAX_MINUTES} minutes."))),
        }
        let (number, until) = (terminal.number, treadle_store::now() + u64::from(minutes) * 60_000);
        let notice = format!(
            "The user has lent you their terminal {number} for {minutes} minutes. It is their own shell, outside the sandbox. \
             You see only what it prints from now on. ToolSearch has JobOutput and JobInput for it."
        );
        self.store.edit_list(List::Notices(thread), &[(notice_key(number), Some(notice.into()))])?;
        if let Some(loan) = terminal.loan() {
            loan.until.store(until, Ordering::Relaxed);
        } else {
            let (tape, weak) = (Tape::default(), Arc::downgrade(terminal));
            let recorder = Recorder::new(&tape, &self.masker);
            let loan = Arc::new(Loan { number, tape, until: until.into(), cursor: 0.into(), terminal: weak });
            *lock(&terminal.lent) = Some(Lent { loan: loan.clone(), recorder });
            tokio::spawn(self.clone().take_back_when_due(loan));
        }
        self.stir();
        Ok(())
    }

    async fn take_back_when_due(self, loan: Arc<Loan>) {
        while loan.holds() {
            let left = Duration::from_millis(loan.until().saturating_sub(treadle_store::now()));
            tokio::time::sleep(left.min(CLOCK_CHECK)).await;
        }
        let Some(terminal) = loan.terminal.upgrade().filter(|terminal| terminal.loan().is_none()) else { return };
        self.take_back(&terminal)
            .unwrap_or_else(|error| tracing::warn!(%error, "the agent is not told that a loan is over"));
    }

    pub(super) fn take_back(&self, terminal: &Terminal) -> Result<()> {
        let (Some(_lent), Some(thread)) = (lock(&terminal.lent).take(), &terminal.place.thread) else { return Ok(()) };
        self.stir();
        let notice = format!("Terminal {} is no longer lent to you.", terminal.number);
        Ok(self.store.edit_list(List::Notices(thread), &[(notice_key(terminal.number), Some(notice.into()))])?)
    }
}

fn notice_key(number: u32) -> Vec<u8> {
    format!("terminal {number}").into()
}

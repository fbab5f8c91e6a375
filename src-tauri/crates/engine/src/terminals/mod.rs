//! The user's own shells. They are not sandboxed, and their raw bytes go only to the terminal's view.

mod loan;
mod screen;

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use treadle_api::{ErrorCode, JobState, Place, Quote, TerminalId};
use treadle_exec::{Invocation, Spawned, Wiring};

use self::loan::Lent;
pub use self::loan::Loan;
use self::screen::Screen;
use crate::engine::folder_name;
use crate::station::command_end;
use crate::{Engine, Error, Result, lock};

const MAX_TERMINALS: usize = 32;
const VARIABLES: [(&str, &str); 3] =
    [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("TERM_PROGRAM", "Treadle")];
/// They say how text is encoded, the strongest first.
const LOCALES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

#[derive(Default)]
pub struct Terminals {
    /// The oldest first.
    open: Vec<Arc<Terminal>>,
    pub quote: Option<Quote>,
}

pub struct Terminal {
    pub id: TerminalId,
    pub place: Place,
    pub screen: Arc<Screen>,
    pub process: Spawned,
    number: u32,
    shell: String,
    lent: Arc<Mutex<Option<Lent>>>,
    /// The user may have typed something that they have not entered.
    has_draft: AtomicBool,
}

impl Terminal {
    pub fn write(&self, keys: Vec<u8>) -> io::Result<()> {
        match keys[..] {
            // The view's own answers to a program's questions, and its reports of the focus.
            [0x1b, b'[', .., b'R' | b'c' | b'n' | b't' | b'y' | b'I' | b'O'] | [0x1b, b']' | b'P', ..] => {}
            // Enter, or Ctrl+C.
            [.., b'\r' | 0x03] => self.has_draft.store(false, Ordering::Relaxed),
            _ => self.has_draft.store(true, Ordering::Relaxed),
        }
        self.process.write(keys)
    }

    fn loan(&self) -> Option<Arc<Loan>> {
        lock(&self.lent).as_ref().map(|lent| lent.loan.clone()).filter(|loan| loan.holds())
    }

    pub fn view(&self, engine: &Engine) -> treadle_api::Terminal {
        treadle_api::Terminal {
            id: self.id.clone(),
            place: self.place.clone(),
            number: self.number,
            shell: engine.projection(None).text(&self.shell),
            state: self.process.end().map_or(JobState::Running, |end| JobState::Ended { end: command_end(end) }),
            lent_until: self.loan().map(|loan| loan.until()),
        }
    }
}

impl Engine {
    pub(crate) fn terminals_where(&self, is_meant: impl Fn(&Place) -> bool) -> Vec<Arc<Terminal>> {
        lock(&self.terminals).open.iter().filter(|terminal| is_meant(&terminal.place)).cloned().collect()
    }

    pub(crate) fn terminal(&self, id: &TerminalId) -> Result<Arc<Terminal>> {
        let found = lock(&self.terminals).open.iter().find(|terminal| terminal.id == *id).cloned();
        found.ok_or_else(|| Error::new(ErrorCode::NotFound, "That terminal has been closed."))
    }

    pub(crate) async fn start_terminal(&self, place: Place) -> Result<TerminalId> {
        let workspace = self.site_of(&place)?.open()?;
        let mut variables = self.processes.variables().await;
        let named = variables.get(OsStr::new("SHELL")).filter(|shell| Path::new(shell).is_file()).cloned();
        let shell =
            named.unwrap_or_else(|| if Path::new("/bin/bash").exists() { "/bin/bash" } else { "/bin/sh" }.into());
        variables.extend(VARIABLES.map(|(name, value)| (name.into(), value.into())));
        if !LOCALES.iter().any(|name| variables.get(OsStr::new(name)).is_some_and(|value| !value.is_empty())) {
            variables.insert("LANG".into(), "C.UTF-8".into());
        }

        let (screen, lent) = (Arc::new(Screen::default()), Arc::new(Mutex::new(None::<Lent>)));
        let (to_screen, to_agent) = (screen.clone(), lent.clone());
        let on_output = move |bytes: &[u8]| {
            lock(&to_agent).iter_mut().filter(|lent| lent.loan.holds()).for_each(|lent| lent.recorder.feed(bytes));
            to_screen.push(bytes);
        };
        let invocation = Invocation {
            variables: Some(variables),
            ..Invocation::new(vec![shell.clone()], workspace.root(), Duration::MAX)
        };
        let process = self.processes.spawn(invocation, Wiring::Attended, on_output).await;
        let process = process.map_err(|error| Error::invalid(format!("The shell could not be started: {error}.")))?;

        let open = &mut lock(&self.terminals).open;
        if open.len() >= MAX_TERMINALS {
            return Err(Error::new(ErrorCode::Busy, format!("{MAX_TERMINALS} terminals are open already."))
                .hint("Close one first."));
        }
        let number = open.iter().filter(|other| other.place == place).map(|other| other.number).max().unwrap_or(0) + 1;
        let (id, shell, ended) = (TerminalId::random(), folder_name(Path::new(&shell)), process.ended());
        let terminal =
            Arc::new(Terminal { id: id.clone(), place, screen, process, number, shell, lent, has_draft: false.into() });
        open.push(terminal.clone());
        let engine = self.clone();
        tokio::spawn(async move {
            ended.await;
            terminal.screen.close();
            engine
                .take_back(&terminal)
                .unwrap_or_else(|error| tracing::warn!(%error, "the agent is not told that a loan is over"));
            engine.stir();
        });
        self.stir();
        Ok(id)
    }

    /// It returns once all that ran in it has gone.
    pub(crate) async fn end_terminal(&self, terminal: &Terminal) {
        lock(&self.terminals).open.retain(|other| other.id != terminal.id);
        self.stir();
        terminal.screen.close();
        terminal.process.stop().await;
    }

    /// Whether a program other than the shell, such as an editor, has one of the user's terminals.
    pub fn has_busy_terminal(&self) -> bool {
        self.check_terminals_are_idle(|_| true).is_err()
    }

    /// For what would close them as a side effect.
    pub(crate) fn check_terminals_are_idle(&self, is_meant: impl Fn(&Place) -> bool) -> Result<()> {
        let busy =
            self.terminals_where(is_meant).into_iter().find(|terminal| terminal.process.has_foreground_program());
        busy.map_or(Ok(()), |terminal| {
            Err(Error::new(ErrorCode::Busy, format!("A program is still running in terminal {}.", terminal.number))
                .hint("End it, or close the terminal."))
        })
    }

    pub(crate) async fn close_terminals(&self, is_meant: impl Fn(&Place) -> bool) {
        let meant = self.terminals_where(is_meant);
        join_all(meant.iter().map(|terminal| self.end_terminal(terminal))).await;
    }
}

//! Connects the window's preview frame to a thread's jobs, and keeps what the page says of itself.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokio::net::TcpStream;
use treadle_api::{ErrorCode, PageError, Picked, Projection, ThreadId};
use treadle_exec::cut;
use treadle_net::preview::{self, Address};

use crate::{Engine, Error, Result, lock};

const MAX_ERRORS: usize = 100;
const TEXT_BYTES: usize = 4000;
const TOKEN_BYTES: usize = 12;

#[derive(Default)]
pub struct Previews(Mutex<State>);

#[derive(Default)]
struct State {
    /// The proxy starts with the first preview.
    proxy_port: Option<u16>,
    threads: HashMap<String, ThreadId>,
    pages: HashMap<ThreadId, Page>,
    picks: u32,
}

/// All of its text is the page's own, masked.
#[derive(Clone, Default)]
pub struct Page {
    pub port: u16,
    pub path: String,
    /// Each with how often it came in a row.
    pub errors: VecDeque<(String, u32)>,
    /// Its serial and its selector.
    pub picked: Option<(u32, String)>,
}

/// As `ui/src/probe/report.ts` has it.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Report {
    Loaded { path: String },
    Moved { path: String },
    Error { text: String },
    Picked { selector: String },
}

impl Page {
    pub fn view(&self, projection: &Projection) -> treadle_api::Page {
        treadle_api::Page {
            port: self.port.into(),
            path: projection.text(&self.path),
            errors: self
                .errors
                .iter()
                .map(|(text, count)| PageError { text: projection.text(text), count: *count })
                .collect(),
            picked: self
                .picked
                .as_ref()
                .map(|(serial, selector)| Picked { serial: *serial, selector: projection.text(selector) }),
        }
    }

    fn add_error(&mut self, text: String) {
        match self.errors.back_mut() {
            Some((last, count)) if *last == text => *count = count.saturating_add(1),
            _ => self.errors.push_back((text, 1)),
        }
        self.errors.drain(..self.errors.len().saturating_sub(MAX_ERRORS));
    }
}

impl Engine {
    /// Its host name is the same at each start, so that cookies last.
    pub(crate) fn preview_origin(&self, thread: &ThreadId, port: u16) -> Result<String> {
        let hash = Sha256::digest(format!("preview {} {thread}", self.store.salt()?));
        let token = format!("{hash:.0$x}", 2 * TOKEN_BYTES);
        let mut state = lock(&self.previews.0);
        let proxy_port = state.proxy_port.map_or_else(|| self.start_preview_proxy(), Ok).map_err(|error| {
            Error::new(ErrorCode::Internal, format!("The preview's proxy could not be started: {error}."))
        })?;
        state.proxy_port = Some(proxy_port);
        state.threads.insert(token.clone(), thread.clone());
        Ok(Address { token, port, proxy_port }.origin())
    }

    fn start_preview_proxy(&self) -> io::Result<u16> {
        let listener = std::net::TcpListener::bind(("127.0.0.1", 0))?;
        let (port, probe) = (listener.local_addr()?.port(), self.probe_script().into());
        let serve = preview::serve(listener, Arc::new(Host { engine: self.clone(), probe }));
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(serve));
        Ok(port)
    }

    pub(crate) fn page(&self, thread: &ThreadId) -> Option<Page> {
        lock(&self.previews.0).pages.get(thread).cloned()
    }

    pub(crate) fn forget_preview(&self, thread: &ThreadId) {
        lock(&self.previews.0).pages.remove(thread);
    }
}

struct Host {
    engine: Engine,
    probe: Bytes,
}

impl Host {
    fn thread(&self, address: &Address) -> Option<ThreadId> {
        lock(&self.engine.previews.0).threads.get(&address.token).cloned()
    }
}

impl preview::Previews for Host {
    async fn connect(&self, address: &Address) -> io::Result<TcpStream> {
        let unserved = || io::Error::other(format!("No job of this thread listens on port {}.", address.port));
        let station = self.thread(address).and_then(|thread| self.engine.station(&thread)).ok_or_else(unserved)?;
        station.connect(address.port).await.ok_or_else(unserved)?
    }

    fn report(&self, address: &Address, json: &[u8]) {
        let (Some(thread), Ok(report)) = (self.thread(address), serde_json::from_slice(json)) else { return };
        let kept = |text: String| cut::head(&self.engine.masker.mask(&text), TEXT_BYTES).to_owned();
        let State { pages, picks, .. } = &mut *lock(&self.engine.previews.0);
        let page =
            pages.entry(thread).or_insert_with(|| Page { port: address.port, path: "/".into(), ..Page::default() });
        match report {
            Report::Loaded { path } => *page = Page { port: address.port, path: kept(path), ..Page::default() },
            _ if page.port != address.port => return,
            Report::Moved { path } => page.path = kept(path),
            Report::Error { text } => page.add_error(kept(text)),
            Report::Picked { selector } => {
                *picks = picks.wrapping_add(1);
                page.picked = Some((*picks, kept(selector)));
            }
        }
        self.engine.stir();
    }

    fn probe(&self) -> Bytes {
        self.probe.clone()
    }
}

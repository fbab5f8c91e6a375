//! A client of the Language Server Protocol. It only asks, and applies no edit.

mod queries;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, timeout, timeout_at};
use treadle_exec::Piped;
use url::Url;

pub use self::queries::{Hit, Operation};
use crate::rpc::{Framing, Incoming, Peer};
use crate::{Log, RpcError, lock};

const MAX_DOCUMENTS: usize = 100;
/// A server often reports first on the syntax and then on the types.
const QUIET: Duration = Duration::from_millis(250);

/// Dropping it ends the program.
pub struct Server {
    peer: Arc<Peer>,
    documents: Mutex<HashMap<PathBuf, Document>>,
    reports: watch::Sender<HashMap<PathBuf, Report>>,
    /// Its diagnostics have to be asked for.
    is_pulled: bool,
    wants_saves: bool,
}

struct Document {
    text: String,
    version: i64,
    sent_at: Instant,
}

#[derive(Clone)]
struct Report {
    diagnostics: Vec<Diagnostic>,
    version: Option<i64>,
    at: Instant,
}

/// An error or a warning.
#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic {
    /// Both are counted from 1.
    pub line: u64,
    pub column: u64,
    pub is_error: bool,
    pub message: String,
}

fn uri(path: &Path) -> String {
    Url::from_file_path(path).map(String::from).unwrap_or_default()
}

fn path_of(uri: &Value) -> Option<PathBuf> {
    Url::parse(uri.as_str()?).ok()?.to_file_path().ok()
}

fn list(value: &Value) -> &[Value] {
    match value {
        Value::Array(all) => all,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

fn diagnostics(all: &Value) -> Vec<Diagnostic> {
    let one = |it: &Value| {
        let (start, severity) = (&it["range"]["start"], it["severity"].as_u64().unwrap_or(1));
        let (line, column) =
            (start["line"].as_u64()?.saturating_add(1), start["character"].as_u64()?.saturating_add(1));
        (severity <= 2).then_some(Diagnostic {
            line,
            column,
            is_error: severity == 1,
            message: it["message"].as_str()?.into(),
        })
    };
    list(all).iter().filter_map(one).take(1000).collect()
}

impl Server {
    pub async fn start(
        piped: Piped,
        root: &Path,
        options: &Value,
        settings: &Value,
        log: Log,
    ) -> Result<Self, RpcError> {
        let (peer, incoming) = Peer::start(piped, Framing::Headers, log.clone());
        let (peer, reports) = (Arc::new(peer), watch::Sender::new(HashMap::new()));
        let folders = json!([{"uri": uri(root), "name": "workspace"}]);
        tokio::spawn(listen(incoming, Arc::downgrade(&peer), reports.clone(), settings.clone(), log));
        let abilities = json!({
            "workspace": {"configuration": true, "symbol": {}},
            "textDocument": {
                "synchronization": {"didSave": true},
                "publishDiagnostics": {"versionSupport": true},
                "hover": {"contentFormat": ["markdown", "plaintext"]},
                "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
                "definition": {}, "references": {}, "implementation": {}, "callHierarchy": {},
            },
        });
        // A process id would mean nothing inside the sandbox, and a server that does not find it exits.
        let own = json!({"processId": null, "rootUri": uri(root), "workspaceFolders": folders, "initializationOptions": options, "capabilities": abilities});
        let theirs = crate::rpc::taken(&mut peer.request("initialize", own).await?, "capabilities");
        peer.notify("initialized", json!({})).await;
        peer.notify("workspace/didChangeConfiguration", json!({"settings": settings})).await;
        let wants_saves = !matches!(theirs["textDocumentSync"]["save"], Value::Null | Value::Bool(false));
        Ok(Self {
            peer,
            documents: Mutex::default(),
            reports,
            is_pulled: theirs["diagnosticProvider"].is_object(),
            wants_saves,
        })
    }

    pub fn is_alive(&self) -> bool {
        self.peer.is_alive()
    }

    pub fn open_files(&self) -> Vec<PathBuf> {
        lock(&self.documents).keys().cloned().collect()
    }

    /// Tells the server what the file holds.
    pub async fn show(&self, path: &Path, language: &str, text: &str) {
        let (version, oldest) = {
            let mut documents = lock(&self.documents);
            if documents.get(path).is_some_and(|open| open.text == text) {
                return;
            }
            let version = documents.get(path).map_or(1, |open| open.version + 1);
            documents.insert(path.into(), Document { text: text.into(), version, sent_at: Instant::now() });
            let oldest =
                documents.iter().min_by_key(|(_, open)| open.sent_at).filter(|_| documents.len() > MAX_DOCUMENTS);
            (version, oldest.map(|(path, _)| path.clone()))
        };
        let named = json!({"uri": uri(path), "version": version});
        if version == 1 {
            let document = json!({"uri": uri(path), "version": version, "languageId": language, "text": text});
            self.peer.notify("textDocument/didOpen", json!({"textDocument": document})).await;
        } else {
            self.peer
                .notify("textDocument/didChange", json!({"textDocument": named, "contentChanges": [{"text": text}]}))
                .await;
        }
        if version > 1 && self.wants_saves {
            self.peer.notify("textDocument/didSave", json!({"textDocument": {"uri": uri(path)}})).await;
        }
        if let Some(oldest) = oldest {
            self.close(&oldest).await;
        }
    }

    pub async fn close(&self, path: &Path) {
        if lock(&self.documents).remove(path).is_some() {
            self.reports.send_modify(|reports| drop(reports.remove(path)));
            self.peer.notify("textDocument/didClose", json!({"textDocument": {"uri": uri(path)}})).await;
        }
    }

    /// For the text that was last shown, and whether they are surely for that. None if the server says nothing in time.
    pub async fn diagnostics(&self, path: &Path, patience: Duration) -> Option<(Vec<Diagnostic>, bool)> {
        let (version, sent_at) = lock(&self.documents).get(path).map(|open| (open.version, open.sent_at))?;
        let (deadline, mut reports) = (Instant::now() + patience, self.reports.subscribe());
        if self.is_pulled
            && let Ok(Ok(report)) = timeout(
                patience,
                self.peer.request("textDocument/diagnostic", json!({"textDocument": {"uri": uri(path)}})),
            )
            .await
        {
            return Some((diagnostics(&report["items"]), true));
        }
        let latest = |all: &HashMap<PathBuf, Report>| {
            all.get(path).filter(|report| report.version.map_or(report.at >= sent_at, |its| its >= version)).cloned()
        };
        timeout_at(deadline, reports.wait_for(|all| latest(all).is_some())).await.ok()?.ok()?;
        loop {
            let report = latest(&self.reports.borrow())?;
            if Instant::now() >= deadline.min(report.at + QUIET) {
                return Some((report.diagnostics, report.version == Some(version)));
            }
            tokio::time::sleep_until(report.at + QUIET).await;
        }
    }
}

async fn listen(
    mut incoming: mpsc::Receiver<Incoming>,
    peer: Weak<Peer>,
    reports: watch::Sender<HashMap<PathBuf, Report>>,
    settings: Value,
    log: Log,
) {
    while let Some(Incoming { id, method, params }) = incoming.recv().await {
        let section = |item: &Value| {
            let names = item["section"].as_str().into_iter().flat_map(|section| section.split('.'));
            names.fold(&settings, |part, name| &part[name]).clone()
        };
        let result = match (method.as_str(), path_of(&params["uri"])) {
            ("textDocument/publishDiagnostics", Some(path)) => {
                let report = Report {
                    diagnostics: diagnostics(&params["diagnostics"]),
                    version: params["version"].as_i64(),
                    at: Instant::now(),
                };
                reports.send_modify(|reports| {
                    // Some servers report on the whole project.
                    reports.retain(|_, old| old.version.is_some() || old.at.elapsed().as_secs() < 600);
                    reports.insert(path, report);
                });
                None
            }
            ("window/logMessage" | "window/showMessage", _) => {
                params["message"].as_str().map(|line| log(line)).and(None)
            }
            ("workspace/configuration", _) => Some(list(&params["items"]).iter().map(section).collect()),
            ("client/registerCapability" | "client/unregisterCapability" | "window/workDoneProgress/create", _) => {
                Some(Value::Null)
            }
            _ => None,
        };
        if let Some((id, peer)) = id.zip(peer.upgrade()) {
            peer.reply(id, result).await;
        }
    }
}

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{ActivityKind, CallStatus, Projection, ToolCall, UseKind};
use treadle_connect::lsp::{Hit, Operation};

use super::cards::use_card;
use super::{Clearance, Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::access::Access;
use crate::extensions::languages;
use crate::log::{Detail, Outcome};
use crate::run::Run;

const PATIENCE: Duration = Duration::from_secs(90);
const LISTED: usize = 200;

pub const SPEC: Spec = Spec {
    name: "LSP",
    effect: Effect::Read,
    offer: Offer::OnRequest,
    description: "Asks a language server about code: a symbol's definition, references, implementations, type (hover) or call \
hierarchy, or the symbols of a file or of the workspace. It is more exact than Grep.",
    schema: || {
        json!({"type": "object", "required": ["operation", "file_path"], "properties": {
            "operation": {"type": "string", "enum": ["definition", "references", "implementations", "hover", "symbols", "workspaceSymbols", "incomingCalls", "outgoingCalls"]},
            "file_path": {"type": "string", "description": "For workspaceSymbols, any file of that language"},
            "line": {"type": "integer", "description": "From 1. Default: the first that has the symbol"},
            "symbol": {"type": "string", "description": "The name to look at, or to search for"},
            "character": {"type": "integer", "description": "From 1, in place of symbol"},
        }})
    },
    parse: parser::<Lsp>,
};

#[derive(Deserialize)]
struct Lsp {
    operation: Operation,
    #[serde(alias = "filePath")]
    file_path: String,
    line: Option<usize>,
    #[serde(default, alias = "query")]
    symbol: String,
    character: Option<usize>,
}

impl Lsp {
    /// The line and the column in UTF-16 units, both from 0.
    fn position(&self, text: &str) -> Result<(usize, usize), Refusal> {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let column = |line: &str| match self.character.filter(|_| self.symbol.is_empty()) {
            Some(character) => Some(line.chars().take(character.saturating_sub(1)).map(char::len_utf16).sum()),
            None => {
                let mut places = line.match_indices(&self.symbol).filter(|_| !self.symbol.is_empty());
                let (at, _) = places.find(|(at, found)| {
                    !line[..*at].ends_with(is_word) && !line[at + found.len()..].starts_with(is_word)
                })?;
                Some(line[..at].encode_utf16().count())
            }
        };
        let mut lines = text.lines().enumerate().filter(|(nth, _)| self.line.is_none_or(|line| line == nth + 1));
        match self.operation {
            Operation::Symbols | Operation::WorkspaceSymbols => Ok((0, 0)),
            _ => lines
                .find_map(|(nth, line)| Some((nth, column(line)?)))
                .ok_or_else(|| Refusal("That symbol is not there. Give its name and its line.".into())),
        }
    }

    async fn ask(&self, run: &Arc<Run>, access: &Access, file: &Path) -> Result<String, Refusal> {
        let server = languages::server_for(access, file).await.map_err(|why| Refusal(format!("{why} Use Grep.")))?;
        let running = run.language_server(&server).await?;
        let _turn = running.known.lock().await;
        let text =
            running.catch_up(file).await.ok_or_else(|| Refusal("That is no text file of up to 2 MiB.".into()))?;
        let hits = running.server.ask(self.operation, file, self.position(&text)?, &self.symbol).await;
        Ok(listed(&hits.map_err(|error| Refusal(format!("The language server failed: {error}.")))?, access))
    }
}

/// A line's text is given only where `Read` would give it unasked.
fn listed(hits: &[Hit], access: &Access) -> String {
    let (root, mut texts) = (&access.places.workspace, HashMap::new());
    let line = |Hit { place, text }: &Hit| {
        let Some((file, number)) = place else { return Some(text.clone()) };
        let file = Some(file.canonicalize().unwrap_or_else(|_| file.clone())).filter(|file| !access.conceals(file))?;
        let source = texts.entry(file.clone()).or_insert_with(|| {
            (file.starts_with(root) && access.is_open(&file)).then(|| languages::read(&file)).flatten()
        });
        let source = access
            .engine
            .masker
            .mask(source.iter().flat_map(|text| text.lines()).nth(*number as usize - 1).unwrap_or_default().trim());
        Some(format!(
            "{}:{number}: {:.200}",
            file.strip_prefix(root).unwrap_or(&file).display(),
            if text.is_empty() { &source } else { text.as_str() }
        ))
    };
    let mut lines: Vec<_> = hits.iter().take(LISTED).filter_map(line).collect();
    lines.extend((hits.len() > LISTED).then(|| format!("[And {} more.]", hits.len() - LISTED)));
    if lines.is_empty() {
        "Nothing was found. A server that has just started may still be reading the project.".into()
    } else {
        lines.join("\n")
    }
}

impl Tool for Lsp {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        let file = paths.for_reading(&self.file_path)?;
        Ok(Prepared::new(None, async move |Clearance { access, .. }| {
            match run
                .cancel
                .run_until_cancelled(tokio::time::timeout(PATIENCE, self.ask(&run, &access, file.absolute())))
                .await
            {
                Some(Ok(text)) => Ok(Outcome::observed(CallStatus::Succeeded, "code", &text?, &run.engine)),
                Some(Err(_)) => Err(Refusal("The language server did not answer in time. Use Grep.".into())),
                None => Ok(Outcome::stopped()),
            }
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let asked = match self.operation {
            Operation::Definition => "Definition of",
            Operation::References => "References to",
            Operation::Implementations => "Implementations of",
            Operation::Hover => "Type of",
            Operation::Symbols => "Symbols in",
            Operation::WorkspaceSymbols => "Symbols like",
            Operation::IncomingCalls => "Callers of",
            Operation::OutgoingCalls => "Calls from",
        };
        use_card(
            UseKind::LanguageServer,
            &format!("{asked} {}", if self.symbol.is_empty() { &self.file_path } else { &self.symbol }),
            &Value::Null,
            detail,
            projection,
        )
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Searching, Some(&self.symbol))
    }
}

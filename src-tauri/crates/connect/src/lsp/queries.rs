//! The questions that a language server answers, each as a list of places.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Server, list, path_of, uri};
use crate::RpcError;

/// A server that is still reading the project gives one of these.
const TRY_AGAIN: [i64; 2] = [-32801, -32802];
const KINDS: &str = "file module namespace package class method property field constructor enum interface function variable \
constant string number boolean array object key null variant struct event operator type-parameter";

/// The other names are Claude Code's.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    #[serde(alias = "goToDefinition")]
    Definition,
    #[serde(alias = "findReferences")]
    References,
    #[serde(alias = "goToImplementation")]
    Implementations,
    Hover,
    #[serde(alias = "documentSymbol")]
    Symbols,
    #[serde(alias = "workspaceSymbol")]
    WorkspaceSymbols,
    IncomingCalls,
    OutgoingCalls,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    /// The file and its line, counted from 1. A hover has none.
    pub place: Option<(PathBuf, u64)>,
    /// What is there, where the server says.
    pub text: String,
}

impl Server {
    /// `at` is a line and a column in UTF-16 units, both from 0. `query` is for the workspace's symbols.
    pub async fn ask(
        &self,
        operation: Operation,
        path: &Path,
        at: (usize, usize),
        query: &str,
    ) -> Result<Vec<Hit>, RpcError> {
        let mut params = json!({"textDocument": {"uri": uri(path)}, "position": {"line": at.0, "character": at.1}});
        let method = match operation {
            Operation::Definition => "textDocument/definition",
            Operation::Implementations => "textDocument/implementation",
            Operation::Hover => "textDocument/hover",
            Operation::Symbols => "textDocument/documentSymbol",
            Operation::IncomingCalls | Operation::OutgoingCalls => "textDocument/prepareCallHierarchy",
            Operation::References => {
                params["context"] = json!({"includeDeclaration": true});
                "textDocument/references"
            }
            Operation::WorkspaceSymbols => {
                params = json!({"query": query});
                "workspace/symbol"
            }
        };
        let (answer, mut hits) = (self.patiently(method, params).await?, Vec::new());
        for found in list(&answer) {
            let (method, side) = match operation {
                Operation::IncomingCalls => ("callHierarchy/incomingCalls", "from"),
                Operation::OutgoingCalls => ("callHierarchy/outgoingCalls", "to"),
                Operation::Hover => {
                    let texts =
                        list(&found["contents"]).iter().filter_map(|part| part.as_str().or(part["value"].as_str()));
                    hits.extend(texts.map(|text| Hit { place: None, text: text.into() }));
                    continue;
                }
                _ => {
                    collect(found, path, "", &mut hits);
                    continue;
                }
            };
            let calls = self.patiently(method, json!({"item": found})).await?;
            list(&calls).iter().for_each(|call| collect(&call[side], path, "", &mut hits));
        }
        Ok(hits)
    }

    /// The caller sets the deadline.
    async fn patiently(&self, method: &str, params: Value) -> Result<Value, RpcError> {
        loop {
            match self.peer.request(method, params.clone()).await {
                Err(RpcError::Refused { code, .. }) if TRY_AGAIN.contains(&code) => {
                    tokio::time::sleep(Duration::from_millis(500)).await
                }
                reply => return reply,
            }
        }
    }
}

/// `found` is a location, a link to one, or a symbol with those inside it.
fn collect(found: &Value, asked: &Path, outer: &str, hits: &mut Vec<Hit>) {
    let located = found.get("location").unwrap_or(found);
    let file = located.get("uri").or(located.get("targetUri")).map_or(Some(asked.into()), path_of);
    let range = ["selectionRange", "targetSelectionRange", "range"].into_iter().find_map(|key| located.get(key));
    let line = range.and_then(|range| range["start"]["line"].as_u64()).unwrap_or(0).saturating_add(1);
    let name = format!("{outer}{}", found["name"].as_str().unwrap_or_default());
    let kind = found["kind"].as_u64().and_then(|kind| KINDS.split(' ').nth(kind.checked_sub(1)? as usize));
    hits.extend(file.map(|file| Hit {
        place: Some((file, line)),
        text: kind.map(|kind| format!("{kind} {name}")).unwrap_or_default(),
    }));
    // A function's own variables would drown the outline.
    if !matches!(kind, Some("function" | "method" | "constructor")) {
        list(&found["children"]).iter().for_each(|inner| collect(inner, asked, &format!("{name}."), hits));
    }
}

//! What is remembered of a server: what it offers, so that finding a tool starts nothing, and what the user has trusted.

use serde::{Deserialize, Serialize};
use treadle_api::{ExtensionId, Version};
use treadle_config::extensions::{Provenance, Server, Transport};
use treadle_connect::mcp::{Catalog, Client, Tool};
use treadle_store::List;
use treadle_workspace::ContentHash;

use super::named;
use super::names::unshortened;
use crate::access::Access;
use crate::extensions::Active;
use crate::secrets::masked_json;
use crate::{Engine, Error, Result};

const MAX_TOOLS: usize = 2000;
const CATALOG_BYTES: usize = 8 << 20;

/// As it is stored. It only gains fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Known {
    /// None until it has been started.
    pub catalog: Option<Catalog>,
    /// The hashes of its tools as they first were, or as the user last saw them.
    trusted: Vec<String>,
    /// The hash of the settings that it was listed with.
    settings: String,
    /// Set while it wants a sign-in. It is empty where the server said no more.
    pub challenge: Option<String>,
}

fn hash(tool: &Tool) -> String {
    ContentHash::of(serde_json::json!(tool).to_string().as_bytes()).to_string()
}

fn settings_hash(server: &Server) -> String {
    ContentHash::of(server.written.to_string().as_bytes()).to_string()
}

impl Known {
    pub fn is_listed(&self, server: &Server) -> bool {
        self.catalog.is_some() && self.settings == settings_hash(server)
    }

    pub fn tools(&self) -> &[Tool] {
        self.catalog.as_ref().map_or(&[], |catalog| &catalog.tools)
    }

    pub fn is_changed(&self, tool: &Tool) -> bool {
        !self.trusted.contains(&hash(tool))
    }

    /// Set where any tool waits for trust.
    pub fn version(&self) -> Option<Version> {
        let all: String = self.tools().iter().map(hash).collect();
        self.tools()
            .iter()
            .any(|tool| self.is_changed(tool))
            .then(|| Version::from_hash(ContentHash::of(all.as_bytes()).0))
    }

    pub fn trust(&mut self) {
        self.trusted = self.tools().iter().map(hash).collect();
    }
}

impl Engine {
    /// What cannot be read is learned anew.
    fn stored_known(&self, id: &ExtensionId) -> Known {
        let stored = self.store.entry(List::Servers, id.as_str().as_bytes()).ok().flatten();
        stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Whoever names a server on the command line, or passes `--trust`, takes it as it is.
    pub(crate) fn known(&self, id: &ExtensionId, from: &Provenance) -> Known {
        let mut known = self.stored_known(id);
        if self.flags.trusts || *from == Provenance::Flag {
            known.trust();
        }
        known
    }

    pub(crate) fn edit_known(&self, id: &ExtensionId, change: impl FnOnce(&mut Known)) -> Result<()> {
        let mut known = self.stored_known(id);
        change(&mut known);
        self.store.edit_list(List::Servers, &[(id.as_str().into(), Some(serde_json::to_vec(&known)?))])?;
        self.stir();
        Ok(())
    }

    pub(super) async fn note_catalog(&self, server: &Active<Server>, client: &Client) -> Result<()> {
        let listed = tokio::time::timeout(server.value.timeout, client.catalog()).await;
        let mut catalog = listed
            .map_err(|_| Error::invalid("It did not list its tools in time."))?
            .map_err(|error| self.server_failure(server, error))?;
        catalog.tools.retain(|tool| server.value.offers(&tool.name));
        let masked = masked_json(&self.masker, &catalog)?;
        if catalog.tools.len() > MAX_TOOLS || masked.len() > CATALOG_BYTES {
            return Err(Error::invalid(format!("It offers more than {MAX_TOOLS} tools or 8 MiB of descriptions."))
                .hint("List those that you want under enabledTools."));
        }
        let catalog = serde_json::from_str(&masked)?;
        self.edit_known(&server.id, |known| {
            (known.challenge, known.settings) = (None, settings_hash(&server.value));
            if known.catalog.replace(catalog).is_none() {
                known.trust();
            }
        })
    }

    /// The tool that a name stands for, if it may be used.
    pub(crate) fn trusted_tool(&self, server: &Active<Server>, name: &str) -> Result<Tool> {
        let known = self.known(&server.id, &server.from);
        match named(&server.name, known.tools()).find(|(own, _)| own == name) {
            Some((_, tool)) if known.is_changed(tool) => Err(Error::invalid(format!(
                "That tool is new or has changed, so it waits for the user to trust it, in Settings or with `treadle mcp trust {}`.",
                server.name
            ))),
            Some((_, tool)) => Ok(tool.clone()),
            None => Err(Error::invalid(format!(
                "The MCP server {} has no such tool. Find its tools with ToolSearch.",
                server.name
            ))),
        }
    }
}

impl Access {
    /// As rules and hooks may spell it, where the name had to be shortened for models.
    pub fn full_name(&self, tool: &str) -> String {
        let find = || {
            let server = self.server_of(tool).ok()?;
            Some(unshortened(&server.name, &self.engine.trusted_tool(&server, tool).ok()?))
        };
        tool.starts_with("mcp__").then(find).flatten().unwrap_or_else(|| tool.into())
    }

    /// Whether its server says that the tool changes nothing, and whether that server runs on this machine.
    pub fn nature_of(&self, tool: &str) -> (bool, bool) {
        let Ok(server) = self.server_of(tool) else { return (false, false) };
        let is_read_only =
            self.engine.trusted_tool(&server, tool).is_ok_and(|tool| tool.annotations["readOnlyHint"] == true);
        (is_read_only, matches!(server.value.transport, Transport::Stdio(_)))
    }
}

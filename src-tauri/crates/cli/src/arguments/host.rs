//! The flags that every command takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use treadle_engine::Flags;

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct HostFlags {
    /// Settings that win over the project's and your own, as a file or as JSON
    #[arg(long, value_name = "FILE_OR_JSON", global = true)]
    settings: Option<String>,
    /// Trust the project's settings for this call
    #[arg(long, global = true)]
    trust: bool,
    /// Turn off all customisation. Whatever restricts still holds
    #[arg(long, global = true)]
    safe_mode: bool,
    /// More MCP servers, in the form of .mcp.json, as a file or as JSON
    #[arg(long, value_name = "FILE_OR_JSON", global = true)]
    mcp_config: Vec<String>,
    /// A plugin to use without installing it
    #[arg(long, value_name = "DIR", global = true)]
    plugin_dir: Vec<PathBuf>,
}

/// The flags that give another `treadle` the same settings.
pub fn spelled(Flags { settings, trusts, is_safe_mode, servers, plugins, .. }: &Flags) -> Vec<OsString> {
    let switches = [(trusts, "--trust"), (is_safe_mode, "--safe-mode")]
        .into_iter()
        .filter(|(is_on, _)| **is_on)
        .map(|(_, flag)| flag.into());
    let texts = settings
        .iter()
        .map(|it| format!("--settings={it}"))
        .chain(servers.iter().map(|it| format!("--mcp-config={it}")));
    let folders = plugins.iter().flat_map(|folder| ["--plugin-dir".into(), folder.into()]);
    switches.chain(texts.map(Into::into)).chain(folders).collect()
}

impl From<HostFlags> for Flags {
    fn from(HostFlags { settings, trust, safe_mode, mcp_config, plugin_dir }: HostFlags) -> Self {
        Self {
            settings,
            trusts: trust,
            is_safe_mode: safe_mode,
            servers: mcp_config,
            plugins: plugin_dir,
            stores_nothing: false,
        }
    }
}

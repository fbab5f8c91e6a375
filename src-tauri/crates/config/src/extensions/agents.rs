//! Programs that speak the Agent Client Protocol.

use std::ffi::OsStr;

use treadle_api::TrustKind;

use super::{Found, Program, Provenance, Sources, typed};

/// A name, the installed programs that speak the protocol, and else the agent itself with its adapter's package.
type Preset = (&'static str, &'static [&'static str], Option<(&'static str, &'static str)>);

const PRESETS: [Preset; 3] = [
    (
        "claude-code",
        &["claude-agent-acp", "claude-code-acp"],
        Some(("claude", "@agentclientprotocol/claude-agent-acp")),
    ),
    ("codex", &["codex-acp"], Some(("codex", "@agentclientprotocol/codex-acp"))),
    ("gemini", &["gemini --acp"], None),
];

impl Sources<'_> {
    pub fn agents(&self, search_path: &OsStr) -> Vec<Found<Program>> {
        let written = self.written(TrustKind::Server, |settings| &settings.agents);
        let presets = PRESETS.map(|(name, lines, adapter)| {
            let fetched = adapter.and_then(|(agent, package)| {
                Program::first_of(&[agent], search_path)
                    .and(Program::first_of(&[&format!("npx --yes {package}")], search_path))
            });
            let program = Program::first_of(lines, search_path).or(fetched);
            Found::new(name, Provenance::Installed, program.ok_or_else(|| "It is not installed".into()))
        });
        written.into_iter().map(|entry| entry.map(|it| typed(&it))).chain(presets).collect()
    }
}

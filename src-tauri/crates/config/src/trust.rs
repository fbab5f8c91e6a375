//! What in a project's files does nothing until the user has seen it.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};
use treadle_api::{Lock, RuleKind, TrustKind};
use treadle_exec::shell;

use crate::settings::place;
use crate::{Layers, Origin, Settings};

/// Hooks name the project's root with these.
const ROOTS: [&str; 4] =
    ["${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR", "${TREADLE_PROJECT_DIR}", "$TREADLE_PROJECT_DIR"];
/// A hook reads or writes such a file, unless its name comes after one of the `RUNNERS`.
const DATA: [&str; 6] = [".csv", ".jsonl", ".lock", ".log", ".md", ".txt"];
const RUNNERS: [&str; 9] = ["\"", ". ", "sh ", "source ", "python ", "python3 ", "node ", "-f ", "-r "];
/// A larger program is known by its size and its time.
const HASHED_BYTES: u64 = 4 * 1024 * 1024;

#[derive(Debug, Clone)]
pub struct Claim {
    pub kind: TrustKind,
    pub text: String,
    pub file: String,
    /// The project's files that it names.
    pub scripts: Vec<String>,
    /// Of all this, and of the scripts' content.
    pub hash: String,
}

impl Claim {
    /// `contents` stand for whatever else must stay as it was.
    pub(crate) fn new(kind: TrustKind, text: String, file: &str, scripts: Vec<String>, contents: &[String]) -> Self {
        let hash =
            format!("{:x}", Sha256::digest(serde_json::json!([kind, text, file, scripts, contents]).to_string()));
        Self { kind, text, file: file.into(), scripts, hash }
    }

    /// A language server runs the project's build scripts and plugins, whoever has installed it.
    pub fn of_language_servers() -> Self {
        Self::new(TrustKind::LanguageServer, "Language servers may run the project's code".into(), "", Vec::new(), &[])
    }

    /// For a setting that starts a program.
    pub(crate) fn running(kind: TrustKind, name: &str, value: &Value, file: &str, root: &Path) -> Self {
        let scripts = scripts(value, root);
        let contents: Vec<_> = scripts.iter().map(|script| fingerprint(&root.join(script))).collect();
        Self::new(kind, format!("{name}: {value}"), file, scripts, &contents)
    }

    /// Whether a copy of the project has the scripts that were trusted, and nothing else in their places.
    pub fn holds_in(&self, copy: &Path, project: &Path) -> bool {
        copy == project || self.scripts.iter().all(|it| fingerprint(&copy.join(it)) == fingerprint(&project.join(it)))
    }
}

impl Layers {
    /// What the administrator has locked is left out, as trust would not bring it into force.
    pub fn claims(&self) -> Vec<Claim> {
        let (Some(root), locks) = (&self.project, self.locks()) else { return Vec::new() };
        let is_locked = |kind| match kind {
            TrustKind::Rule | TrustKind::Sandbox => locks.contains(&Lock::Rules),
            TrustKind::Hook => locks.contains(&Lock::Hooks),
            TrustKind::Server => locks.contains(&Lock::McpServers),
            _ => false,
        };
        let mut claims = Vec::new();
        for (origin, settings) in &self.layers {
            let Origin::Project(file) = origin else { continue };
            let hooks = settings
                .hooks
                .iter()
                .flat_map(|(event, groups)| groups.iter().map(move |group| (TrustKind::Hook, event, group)));
            let servers = settings.mcp_servers.iter().map(|(name, server)| (TrustKind::Server, name, server));
            let languages = settings.language_servers.iter().map(|(name, it)| (TrustKind::LanguageServer, name, it));
            let plain =
                plain_claims(settings).into_iter().map(|(kind, text)| Claim::new(kind, text, file, Vec::new(), &[]));
            let running = hooks
                .chain(servers)
                .chain(languages)
                .map(|(kind, name, value)| Claim::running(kind, name, value, file, root));
            claims.extend(plain.chain(running).filter(|claim| !is_locked(claim.kind)));
        }
        claims
    }
}

fn plain_claims(settings: &Settings) -> Vec<(TrustKind, String)> {
    let rules = settings.rules().filter(|rule| rule.widens()).map(|rule| match rule.kind {
        RuleKind::Allow => (TrustKind::Rule, rule.to_string()),
        kind => (TrustKind::Sandbox, format!("{}: {rule}", place(kind).1)),
    });
    let switches = [
        (settings.sandbox.enabled == Some(false), "enabled: false"),
        (settings.sandbox.allow_unsandboxed_commands == Some(true), "allowUnsandboxedCommands: true"),
    ];
    rules
        .chain(switches.into_iter().filter(|(is_set, _)| *is_set).map(|(_, text)| (TrustKind::Sandbox, text.into())))
        .chain(settings.env.iter().map(|(name, value)| (TrustKind::Variable, format!("{}={}", name.as_str(), value.0))))
        .chain(settings.model.clone().map(|model| (TrustKind::Model, model)))
        .chain(settings.worktree_setup.clone().map(|command| (TrustKind::Setup, command)))
        .chain(settings.checks.iter().map(|(name, command)| (TrustKind::Check, format!("{name}: {command}"))))
        .collect()
}

/// Any string in it may be a command or a file's name.
fn scripts(value: &Value, root: &Path) -> Vec<String> {
    let (mut pending, mut words) = (vec![value], BTreeSet::new());
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(values) => pending.extend(values),
            Value::Object(fields) => pending.extend(fields.values()),
            Value::String(text) => {
                let text = ROOTS.iter().fold(text.clone(), |text, name| text.replace(name, "."));
                words.extend(shell::broad(&text).into_iter().flatten().flatten());
                // That reading names a program without its folder.
                let bare = text.replace(['"', '\''], "");
                let pieces = bare.split(|c: char| c.is_whitespace() || ";&|=()<>`".contains(c));
                words.extend(pieces.chain(text.split(['"', '\''])).chain([bare.as_str()]).map(String::from));
            }
            _ => {}
        }
    }
    let whole = value.to_string();
    let is_data = |word: &str| {
        let is_run = RUNNERS.iter().any(|runner| whole.contains(&format!("{runner}{word}")));
        DATA.iter().any(|ending| word.ends_with(ending)) && !is_run
    };
    let name = |word: &String| {
        let path = root.join(word);
        // A word such as `$(git rev-parse --show-toplevel)/x.sh` leaves a path that only looks absolute.
        let inside = path.strip_prefix(root).unwrap_or(Path::new(word.trim_start_matches('/')));
        (root.join(inside).is_file() && !is_data(word)).then(|| inside.to_string_lossy().into_owned())
    };
    words.iter().filter_map(name).collect::<BTreeSet<_>>().into_iter().collect()
}

fn fingerprint(script: &Path) -> String {
    match script.metadata() {
        Ok(found) if found.len() > HASHED_BYTES => format!("{} {:?}", found.len(), found.modified().ok()),
        _ => {
            std::fs::read(script).map_or_else(|error| error.to_string(), |bytes| format!("{:x}", Sha256::digest(bytes)))
        }
    }
}

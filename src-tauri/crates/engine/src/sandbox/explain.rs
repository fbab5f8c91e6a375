//! Tells the model when the sandbox is the likely cause of a failure, and what to do about it.

use std::ffi::OsString;

use treadle_api::RuleKind;
use treadle_config::FileUse;
use treadle_exec::shell;

use crate::access::Access;

const REFUSED: [&str; 4] = ["operation not permitted", "permission denied", "resource busy", "could not write index"];
const NO_NETWORK: [&str; 8] = [
    "network is unreachable",
    "could not resolve",
    "failure in name resolution",
    "eai_again",
    "unknownhostexception",
    "connection refused",
    "econnrefused",
    "docker daemon",
];

/// A command that has run in the sandbox.
pub struct Attempt<'a> {
    pub command: &'a str,
    pub output: &'a str,
    pub has_failed: bool,
    /// The variables that it did not get.
    pub withheld: &'a [OsString],
    /// What the model can do if it finds Git's folder read-only.
    pub git_advice: &'a str,
}

impl Attempt<'_> {
    /// `remarks` say what the proxy refused.
    pub fn explain(&self, access: &Access, mut remarks: Vec<String>) -> Option<String> {
        let output = self.output.to_lowercase();
        let says = |phrases: &[&str]| self.has_failed && phrases.iter().any(|words| output.contains(words));
        let is_refused = output.contains("read-only file system") || says(&REFUSED);
        if is_refused && (output.contains(".git/") || output.contains(".git'") || self.command.contains("git ")) {
            remarks.push(format!("Git's folder is read-only here. {}", self.git_advice));
        } else if is_refused {
            remarks.push("Commands can write only to the workspace, added folders and $TMPDIR, and not to .git, .treadle, .claude or what a rule denies.".into());
        } else if says(&["not an empty directory", "is not empty"]) {
            remarks.push("The workspace always has .git, .treadle and .claude here. For a tool that needs an empty folder, use a new one and move its files.".into());
        }
        remarks.extend(self.hidden_file(access));
        if remarks.is_empty() && says(&NO_NETWORK) {
            remarks.push("There is no network but through $HTTPS_PROXY, and this machine's own servers and sockets are out of reach. The user can grant a port or a command in the settings.".into());
        }
        remarks.extend(
            self.has_failed
                .then(|| self.missing_variable().into_iter().chain(self.missed_exclusion(access)))
                .into_iter()
                .flatten(),
        );
        let way_out = match access.resolved.safety.unsandboxed_commands {
            true => "If it must leave the sandbox, run it with Bash and unsandboxed set, which asks the user.",
            false => "Commands cannot leave the sandbox here.",
        };
        (!remarks.is_empty()).then(|| format!("[Sandbox: {} {way_out}]", remarks.join(" ")))
    }

    fn hidden_file(&self, access: &Access) -> Option<String> {
        if self.command.contains("git ") && access.file_rules(RuleKind::Deny, FileUse::Read).next().is_some() {
            let paths = self.output.split_whitespace().take(5000).map(|word| word.trim_start_matches("b/"));
            let is_hidden = |name: &&str| {
                Some(access.places.workspace.join(name)).is_some_and(|path| path.exists() && access.conceals(&path))
            };
            if let Some(name) = paths.into_iter().find(is_hidden) {
                return Some(format!(
                    "{name} is hidden from commands, so Git takes it for emptied or deleted. It is not."
                ));
            }
        }
        let path = (self.has_failed || self.output.is_empty()).then(|| access.concealed_in(self.command))??;
        Some(format!("{} is hidden from commands.", path.display()))
    }

    fn missing_variable(&self) -> Option<String> {
        let mut names = self.withheld.iter().filter_map(|name| name.to_str());
        let name = names.find(|name| self.output.contains(name) || self.command.contains(name))?;
        Some(format!(
            "{name} is kept from commands. Unless it is a provider's key, the user can list it in sandbox.passVariables."
        ))
    }

    fn missed_exclusion(&self, access: &Access) -> Option<String> {
        let mut rules = access.resolved.of(RuleKind::Unsandboxed).map(|listed| &listed.rule);
        let rule = rules
            .find(|rule| rule.commands().is_some_and(|it| it.may_be_in(self.command, &shell::broad(self.command))))?;
        Some(format!("{rule} leaves the sandbox only when it runs by itself, with no redirection or variable."))
    }
}

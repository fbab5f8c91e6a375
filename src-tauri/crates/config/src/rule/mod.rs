//! One rule, such as `Bash(npm test:*)` to allow, `Read(private/**)` to deny, or a domain for the sandbox.

mod commands;
mod files;

use std::fmt;
use std::path::PathBuf;

use serde_json::Value;
use treadle_api::RuleKind;

pub use self::commands::{Commands, quoted};
use self::files::Pattern;
pub use self::files::{Files, Places};
use crate::headers::is_variable_name;

const MAX_BYTES: usize = 10_000;
/// The tools that exist, and those that people's rules name for other agents. A mistyped deny would deny nothing.
pub(crate) const TOOLS: &[&str] = &[
    "Agent",
    "AskUserQuestion",
    "Bash",
    "Browser",
    "BrowserEvaluate",
    "Dispatch",
    "Edit",
    "EnterPlanMode",
    "Git",
    "Glob",
    "Grep",
    "JobInput",
    "JobList",
    "JobOutput",
    "JobStop",
    "LS",
    "LSP",
    "ListMcpResourcesTool",
    "ListThreads",
    "Monitor",
    "MultiEdit",
    "NotebookEdit",
    "ProposeCheck",
    "ProposePlanEdits",
    "Read",
    "ReadMcpResourceTool",
    "ReadOutput",
    "Remember",
    "RepoMap",
    "Schedule",
    "Script",
    "SendMessage",
    "Skill",
    "SubmitPlan",
    "Task",
    "TeamBoard",
    "TodoWrite",
    "ToolSearch",
    "Verify",
    "WebFetch",
    "WebSearch",
    "Workflow",
    "Write",
    "apply_patch",
];

#[derive(Debug, Clone)]
pub struct Rule {
    pub kind: RuleKind,
    text: String,
    scope: Scope,
}

#[derive(Debug, Clone)]
enum Scope {
    Tool(String),
    Commands(Commands),
    Files(FileUse, Pattern),
    /// In lower case. It may start with `*.`, or be `*`.
    Host(String),
    Port(u16),
    /// A path, a variable or the argument of a tool that is not judged by it.
    Text,
}

/// A rule with a path holds for every tool that uses files in that way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileUse {
    Read,
    Edit,
}

pub fn is_tool(name: &str) -> bool {
    TOOLS.contains(&name) || name.strip_prefix("mcp__").is_some_and(|rest| !rest.is_empty() && !rest.contains(' '))
}

impl Rule {
    /// The error is a sentence without its full stop.
    pub fn parse(kind: RuleKind, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let scope = match kind {
            _ if !(1..=MAX_BYTES).contains(&text.len()) || text.contains('\0') => {
                return Err(format!("A rule has 1 to {MAX_BYTES} bytes of text"));
            }
            _ if text.contains('\u{A0}') => Err("holds a no-break space. Type a plain one"),
            RuleKind::Allow | RuleKind::Ask | RuleKind::Deny => tool_scope(text),
            RuleKind::Domain | RuleKind::PrivateDomain => host_scope(text),
            RuleKind::HostPort => text
                .parse()
                .ok()
                .filter(|&port| port >= 1024)
                .map(Scope::Port)
                .ok_or("must be a port from 1024 to 65535"),
            RuleKind::Unsandboxed => Ok(Scope::Commands(Commands::parse(text))),
            RuleKind::Variable if !is_variable_name(text) => Err("must be the name of an environment variable"),
            RuleKind::Folder | RuleKind::Readable if text.contains('*') => Err("must be a path, not a pattern"),
            RuleKind::Variable | RuleKind::Folder | RuleKind::Readable => Ok(Scope::Text),
        };
        Ok(Self { kind, text: text.into(), scope: scope.map_err(|problem| format!("The rule {text} {problem}"))? })
    }

    pub(crate) fn written(kind: RuleKind, entry: &Value) -> Result<Self, String> {
        match entry {
            Value::String(text) => Self::parse(kind, text),
            Value::Number(port) if kind == RuleKind::HostPort => Self::parse(kind, &port.to_string()),
            _ => Err("A rule must be text in double quotes".into()),
        }
    }

    /// Rules as a command line has them: between commas or spaces, which brackets may also hold.
    pub fn list(kind: RuleKind, text: &str) -> Result<Vec<Self>, String> {
        let mut depth = 0;
        let is_gap = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth <= 0 && (c == ',' || c.is_whitespace())
        };
        text.split(is_gap).filter(|rule| !rule.is_empty()).map(|rule| Self::parse(kind, rule)).collect()
    }

    pub fn widens(&self) -> bool {
        !matches!(self.kind, RuleKind::Ask | RuleKind::Deny)
    }

    /// Whether it is for every call of the tool. A server's name stands for all of its tools.
    pub fn covers(&self, tool: &str) -> bool {
        let Scope::Tool(name) = &self.scope else { return false };
        match name.starts_with("mcp__").then(|| name.strip_suffix('*')) {
            Some(Some(start)) => tool.starts_with(start),
            Some(None) => tool.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with("__")),
            None => name == tool,
        }
    }

    /// Whether it is as `Skill(release)`, for this tool and this name. A final `*` stands for any ending.
    pub fn names(&self, tool: &str, name: &str) -> bool {
        let inner = self.text.strip_prefix(tool).and_then(|rest| rest.strip_prefix('(')?.strip_suffix(')'));
        inner.map(str::trim).is_some_and(|inner| match inner.strip_suffix('*') {
            Some(start) => name.starts_with(start) || name == start.trim_end_matches([' ', ':']),
            None => inner == name,
        })
    }

    pub fn commands(&self) -> Option<&Commands> {
        if let Scope::Commands(commands) = &self.scope { Some(commands) } else { None }
    }

    pub fn files(&self, wanted: FileUse, places: &Places) -> Option<Files> {
        match &self.scope {
            Scope::Files(usage, pattern) if *usage == wanted => Some(pattern.place(places, self.widens())),
            _ => None,
        }
    }

    pub fn names_host(&self, host: &str) -> bool {
        let Scope::Host(pattern) = &self.scope else { return false };
        pattern.strip_prefix('*').map_or(pattern == host, |ending| host.ends_with(ending))
    }

    pub fn port(&self) -> Option<u16> {
        if let Scope::Port(port) = self.scope { Some(port) } else { None }
    }

    /// The folder or the readable file that it names. Links are not followed.
    pub fn path(&self, places: &Places) -> Option<PathBuf> {
        places.lexical(&self.text)
    }
}

fn tool_scope(text: &str) -> Result<Scope, &'static str> {
    let (tool, inner) = match text.split_once('(') {
        Some((tool, rest)) => (tool, Some(rest.strip_suffix(')').ok_or("must end with )")?.trim())),
        None => (text, None),
    };
    let files = |usage, pattern| Pattern::parse(pattern).map(|pattern| Scope::Files(usage, pattern));
    match (tool, inner) {
        _ if !is_tool(tool) => Err("names no tool. Names are written as Bash, Read, Edit, WebFetch or mcp__server"),
        (_, Some("")) => Err("has nothing between its brackets"),
        ("Read" | "Glob" | "Grep" | "LS", Some(pattern)) => files(FileUse::Read, pattern),
        ("Edit" | "Write" | "MultiEdit" | "NotebookEdit", Some(pattern)) => files(FileUse::Edit, pattern),
        (_, None | Some("*" | ":*")) => Ok(Scope::Tool(tool.into())),
        ("Bash", Some(command)) => Ok(Scope::Commands(Commands::parse(command))),
        ("WebFetch", Some(inner)) => {
            host_scope(inner.strip_prefix("domain:").ok_or("must be as WebFetch(domain:example.org)")?)
        }
        ("Agent" | "Task" | "Skill", Some(_)) => Ok(Scope::Text),
        _ => Err("cannot be narrowed: leave out the brackets"),
    }
}

fn host_scope(text: &str) -> Result<Scope, &'static str> {
    let host = text.trim().trim_end_matches('.').to_ascii_lowercase();
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let address = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse::<std::net::Ipv6Addr>().ok());
    match address {
        Some(address) => Ok(Scope::Host(format!("[{address}]"))),
        None if host == "*" || host.strip_prefix("*.").unwrap_or(&host).split('.').all(is_label) => {
            Ok(Scope::Host(host))
        }
        None => Err("must be a host such as example.org or *.example.org, with no scheme, port or path"),
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.text == other.text
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deny(text: &str) -> Rule {
        Rule::parse(RuleKind::Deny, text).unwrap()
    }

    #[test]
    fn a_server_stands_for_its_tools_and_no_other_servers() {
        let tools = ["mcp__db__query", "mcp__db__drop", "mcp__db2__query"];
        for (rule, covered) in [("mcp__db", 2), ("mcp__db__*", 2), ("mcp__db__drop", 1), ("Bash", 0)] {
            assert_eq!(tools.iter().filter(|tool| deny(rule).covers(tool)).count(), covered, "{rule}");
        }
    }

    #[test]
    fn a_wildcard_covers_subdomains_alone() {
        let hosts = ["example.org", "a.b.example.org", "badexample.org", "example.org.test"];
        assert_eq!(
            hosts.map(|host| deny("WebFetch(domain:*.Example.org.)").names_host(host)),
            [false, true, false, false]
        );
        assert_eq!(
            hosts.map(|host| deny("WebFetch(domain:example.org)").names_host(host)),
            [true, false, false, false]
        );
    }

    #[test]
    fn a_rule_that_would_not_do_what_it_seems_to_is_an_error() {
        for rule in [
            "Bash(rm",
            "Bash()",
            "bash",
            "Edit([)",
            "Read(*/../a)",
            "WebFetch(x.org)",
            "WebFetch(domain:https://x.org)",
            "Git(push)",
        ] {
            assert!(Rule::list(RuleKind::Deny, rule).unwrap_err().contains(rule), "{rule}");
        }
    }
}

//! `treadle permissions`.

use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::{current_project, spelled_out, terminal};

/// Scripts read and pass these names.
const KINDS: [(&str, RuleKind); 10] = [
    ("allow", RuleKind::Allow),
    ("ask", RuleKind::Ask),
    ("deny", RuleKind::Deny),
    ("domain", RuleKind::Domain),
    ("private-domain", RuleKind::PrivateDomain),
    ("host-port", RuleKind::HostPort),
    ("unsandboxed", RuleKind::Unsandboxed),
    ("folder", RuleKind::Folder),
    ("readable", RuleKind::Readable),
    ("variable", RuleKind::Variable),
];

#[derive(Subcommand)]
pub enum PermissionsCommand {
    /// List the rules that bear on this project, with their sources
    List {
        /// Print [{id, kind, rule, source, in_force, expires_at, uses_left}]
        #[arg(long)]
        json: bool,
    },
    /// Save a rule for this project
    Add {
        #[arg(value_parser = PossibleValuesParser::new(KINDS.map(|(name, _)| name)).try_map(kind_named))]
        kind: RuleKind,
        rule: String,
        /// Put it in your own settings, for all projects
        #[arg(long)]
        user: bool,
    },
    /// Delete a saved rule, or take a rule out of its file
    Revoke {
        /// From the list
        id: RuleId,
    },
    /// Show who or what allowed or refused each action in this project, newest first
    Ledger {
        /// Only this thread's
        thread: Option<ThreadId>,
        /// How many to show
        #[arg(long, value_name = "N", default_value_t = 100)]
        limit: usize,
        /// Print [{at, thread, tool, subject, allowed, by, rule, source, sandbox}]
        #[arg(long)]
        json: bool,
    },
}

fn kind_named(name: String) -> Result<RuleKind, &'static str> {
    KINDS.into_iter().find(|(known, _)| *known == name).map(|(_, kind)| kind).ok_or("there is no such kind")
}

pub async fn run(engine: &Engine, command: PermissionsCommand) -> Result<(), Error> {
    let project = Some(current_project(engine)?);
    match command {
        PermissionsCommand::List { json } => {
            let rules = engine.access(OfAccess { project }).await.map_err(spelled_out)?.rules;
            terminal::print_list(rules.iter().map(rule).collect(), json, "There are no rules.")
        }
        PermissionsCommand::Add { kind, rule, user } => {
            engine.add_rule(AddRule { project: project.filter(|_| !user), kind, text: rule }).await.map_err(spelled_out)
        }
        PermissionsCommand::Revoke { id } => {
            engine.revoke_rule(RevokeRule { project, rule: id }).await.map_err(spelled_out)
        }
        PermissionsCommand::Ledger { thread, limit, json } => {
            let (mut entries, mut before) = (Vec::new(), Some(u64::MAX));
            while before.is_some() && entries.len() < limit {
                let page =
                    engine.list_approvals(ListApprovals { project: project.clone(), thread: thread.clone(), before });
                let page = page.await.map_err(spelled_out)?;
                entries.extend(page.approvals.iter().take(limit - entries.len()).map(approval));
                before = page.next;
            }
            terminal::print_list(entries, json, "Nothing has been allowed or refused yet.")
        }
    }
}

fn rule(RuleRow { id, kind, text, source, in_force, expires_at, uses_left, .. }: &RuleRow) -> (Value, String) {
    let kind = KINDS.into_iter().find(|(_, known)| known == kind).map_or("", |(name, _)| name);
    let (text, source) = (text.spelled_out(), source_name(source));
    let limits = [
        expires_at.map(|at| format!(", for {:.0} more min", (terminal::seconds_until(at) / 60.0).ceil())),
        uses_left.map(|uses| format!(", uses left: {uses}")),
        (!in_force).then(|| ", set aside".into()),
    ];
    let line = format!(
        "{:36}  {kind:14}  {text}  ({source}{})",
        id.as_str(),
        limits.into_iter().flatten().collect::<String>()
    );
    (
        json!({"id": id, "kind": kind, "rule": text, "source": source, "in_force": in_force, "expires_at": expires_at, "uses_left": uses_left}),
        line,
    )
}

fn approval(Approval { at, thread, tool, subject, allowed, by, confinement, .. }: &Approval) -> (Value, String) {
    let (by, rule, source) = match by {
        Decider::User => ("user", None, None),
        Decider::Mode { .. } => ("mode", None, None),
        Decider::Rule { rule, source } => ("rule", Some(rule.spelled_out()), Some(source_name(source))),
        Decider::ReadOnly => ("read_only", None, None),
        Decider::Check => ("check", None, None),
        Decider::Hook => ("hook", None, None),
        Decider::Plan => ("plan", None, None),
        Decider::Timeout => ("timeout", None, None),
        Decider::Nobody => ("nobody", None, None),
        Decider::Policy => ("policy", None, None),
    };
    let sandbox = confinement.map(|confinement| match confinement {
        Confinement::Sandboxed => "sandboxed",
        Confinement::PartlySandboxed => "partly_sandboxed",
        Confinement::Unsandboxed => "unsandboxed",
    });
    let (tool, subject) = (tool.spelled_out(), subject.spelled_out());
    let facts =
        [Some(by), rule.as_deref(), source.as_deref(), sandbox].into_iter().flatten().collect::<Vec<_>>().join(", ");
    let line = format!("{}  {tool}  {subject}  ({facts})", if *allowed { "allowed" } else { "refused" });
    let object = json!({"at": at, "thread": thread, "tool": tool, "subject": subject, "allowed": allowed, "by": by, "rule": rule, "source": source, "sandbox": sandbox});
    (object, line)
}

fn source_name(source: &Source) -> String {
    match source {
        Source::Managed => "managed".into(),
        Source::Flag => "flag".into(),
        Source::Project { file } => file.spelled_out(),
        Source::User => "user".into(),
        Source::Saved => "saved".into(),
        Source::Thread { thread, .. } => format!("thread {thread}"),
    }
}

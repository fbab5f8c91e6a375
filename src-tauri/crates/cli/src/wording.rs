//! What a request asks, in plain lines.

use treadle_api::{AskReason, Confinement, Diff, DiffLine, LineKind, Loss, LossKind, Request, RequestBody, Shown};

use crate::terminal;

fn place(confinement: Confinement) -> &'static str {
    match confinement {
        Confinement::Sandboxed => "in the sandbox",
        Confinement::PartlySandboxed => "partly sandboxed",
        Confinement::Unsandboxed => "not sandboxed",
    }
}

/// Who asks, what for, and why. Questions and plans have words of their own.
pub fn described(request: &Request, has_diffs: bool) -> Vec<String> {
    let diff = |diff: &Diff| if has_diffs { diff_lines(diff) } else { Vec::new() };
    let who = request.subagent.as_ref().map(|title| format!("\nThe subagent “{}” asks:", title.spelled_out()));
    let what = match &request.body {
        RequestBody::Questions { .. } | RequestBody::Plan { .. } => Vec::new(),
        RequestBody::Command { command, confinement, .. } => {
            vec![format!("\nRun this command, {}?\n{}", place(*confinement), command.spelled_out())]
        }
        RequestBody::Input { target, running, text, confinement } => {
            let running = running.as_ref().map(|command| format!(" ({})", terminal::one_line(&command.spelled_out())));
            let (target, place) = (target.spelled_out() + &running.unwrap_or_default(), place(*confinement));
            vec![format!("\nType this into {target}, {place}?\n{}", text.spelled_out())]
        }
        RequestBody::Use { tool, arguments } => {
            let arguments = arguments.iter().map(|it| format!("{}: {}", it.name.spelled_out(), it.value.spelled_out()));
            [format!("\nUse {}?", tool.spelled_out())].into_iter().chain(arguments).collect()
        }
        RequestBody::Check { name, command } => {
            vec![format!(
                "\nSave this as the check {}, to run whenever the agent has changed files?\n{}",
                name.spelled_out(),
                command.spelled_out()
            )]
        }
        RequestBody::PlanMode { reason } => vec![format!("\nSwitch to Plan mode?\n{}", reason.spelled_out())],
        RequestBody::Read { path } => vec![format!("\nRead {}?", path.spelled_out())],
        RequestBody::Network { host, port, command, .. } => {
            vec![format!(
                "\nLet this run reach {}? This command asks for port {port}:\n{}",
                host.spelled_out(),
                command.spelled_out()
            )]
        }
        RequestBody::Edit { path, created, diff: own } => {
            [vec![format!("\n{} {}?", if *created { "Create" } else { "Edit" }, path.spelled_out())], diff(own)]
                .concat()
        }
        RequestBody::Patch { files } => {
            let files = files.iter().flat_map(|file| {
                let from = file.renamed_from.as_ref().map(|from| format!(" from {}", from.spelled_out()));
                let heading = format!("{:?}: {}{}", file.change, file.path.spelled_out(), from.unwrap_or_default());
                [heading].into_iter().chain(file.diff.iter().flat_map(diff))
            });
            ["\nChange these files together?".into()].into_iter().chain(files).collect()
        }
    };
    who.into_iter().chain(what).chain(reason(&request.reason)).collect()
}

pub fn diff_lines(diff: &Diff) -> Vec<String> {
    let line = |line: &DiffLine| {
        let sign = match line.kind {
            LineKind::Context => ' ',
            LineKind::Added => '+',
            LineKind::Removed => '-',
        };
        format!("{sign}{}", line.text.spelled_out())
    };
    let hunks = diff
        .hunks
        .iter()
        .flat_map(|hunk| [format!("@@ line {}", hunk.new_start)].into_iter().chain(hunk.lines.iter().map(line)));
    hunks.chain((diff.omitted_lines > 0).then(|| format!("… and {} more lines", diff.omitted_lines))).collect()
}

fn reason(reason: &AskReason) -> Option<String> {
    Some(match reason {
        AskReason::Mode | AskReason::NewHost => return None,
        AskReason::Rule { rule } => format!("The rule {} asks.", rule.spelled_out()),
        AskReason::Hook { reason } => format!("A hook asks. {}", reason.spelled_out()).trim().into(),
        AskReason::Outside => "It is outside the workspace.".into(),
        AskReason::EnvFile => "It reads a .env file, which may hold secrets.".into(),
        AskReason::EnvironmentDump => "It prints the environment, which may hold secrets.".into(),
        AskReason::LeavesSandbox => "The agent asks to leave the sandbox, and to run it with all your rights.".into(),
        AskReason::NoSandbox => "No sandbox starts on this machine.".into(),
        AskReason::DestructiveGit { losses } => losses.iter().map(loss).collect::<Vec<_>>().join("\n"),
    })
}

fn loss(Loss { kind, items, more }: &Loss) -> String {
    let what = match kind {
        LossKind::Changes => "uncommitted changes",
        LossKind::UntrackedFiles => "untracked files",
        LossKind::Commits => "commits",
        LossKind::Stashes => "stashes",
        LossKind::RemoteHistory => "history on the remote",
    };
    let which = match items.as_deref() {
        None => "which ones could not be worked out".into(),
        Some([]) => "none right now".into(),
        Some(items) => items
            .iter()
            .map(Shown::spelled_out)
            .chain((*more > 0).then(|| format!("{more} more")))
            .collect::<Vec<_>>()
            .join(", "),
    };
    format!("It can destroy {what}: {which}.")
}

//! Approvals and questions on a terminal. The window can answer them too, and the first answer counts.

use std::sync::LazyLock;

use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinHandle;
use treadle_api::*;
use treadle_engine::Engine;

use crate::{spelled_out, terminal};

type Lines = mpsc::Receiver<String>;

pub struct Prompts {
    engine: Engine,
    open: Option<(RequestId, JoinHandle<()>)>,
}

impl Prompts {
    pub fn new(engine: &Engine) -> Self {
        Self { engine: engine.clone(), open: None }
    }

    /// Asks about `request`, in place of whatever was being asked.
    pub fn show(&mut self, request: Option<&Request>) {
        // A plan is read and approved with `treadle plan`.
        let request = request.filter(|request| !matches!(request.body, RequestBody::Plan { .. }));
        if self.open.as_ref().map(|(id, _)| id) == request.map(|request| &request.id) {
            return;
        }
        self.open.take().inspect(|(_, asking)| asking.abort());
        let Some(request) = request.cloned() else { return };
        let engine = self.engine.clone();
        let id = request.id.clone();
        let asking = tokio::spawn(async move {
            let mut lines = LINES.lock().await;
            // What was typed before the prompt appeared approves nothing.
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
            while lines.try_recv().is_ok() {}
            let answer = ask(&request, &mut lines).await.unwrap_or(Answer::Deny { reason: None });
            if let Err(error) = engine.answer_request(AnswerRequest { request: request.id, answer }).await {
                terminal::tell(&spelled_out(error).to_string());
            }
        });
        self.open = Some((id, asking));
    }

    /// The next line that is typed while nothing is being asked. None at the end of input.
    pub async fn free_line(&mut self) -> Option<String> {
        if self.open.is_some() {
            return std::future::pending().await;
        }
        next_line().await
    }
}

/// A prompt that is left open would take the next line.
impl Drop for Prompts {
    fn drop(&mut self) {
        self.open.iter().for_each(|(_, asking)| asking.abort());
    }
}

/// A read of the terminal cannot be cancelled, so one thread does them all.
static LINES: LazyLock<Mutex<Lines>> = LazyLock::new(|| {
    let (sender, lines) = mpsc::channel(256);
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.blocking_send(line))
    });
    Mutex::new(lines)
});

/// None at the end of input.
pub async fn next_line() -> Option<String> {
    LINES.lock().await.recv().await
}

fn place(confinement: Confinement) -> &'static str {
    match confinement {
        Confinement::Sandboxed => "in the sandbox",
        Confinement::PartlySandboxed => "partly sandboxed",
        Confinement::Unsandboxed => "not sandboxed",
    }
}

/// None at the end of input.
async fn ask(request: &Request, lines: &mut Lines) -> Option<Answer> {
    if let Some(title) = &request.subagent {
        terminal::tell(&format!("\nThe subagent “{}” asks:", title.spelled_out()));
    }
    match &request.body {
        RequestBody::Questions { questions } => {
            let mut choices = Vec::new();
            for question in questions {
                choices.push(choose(question, lines).await?);
            }
            return Some(Answer::Choices { choices });
        }
        RequestBody::Command { command, confinement, .. } => {
            terminal::tell(&format!("\nRun this command, {}?\n{}", place(*confinement), command.spelled_out()))
        }
        RequestBody::Input { target, running, text, confinement } => {
            let running = running.as_ref().map(|command| format!(" ({})", terminal::one_line(&command.spelled_out())));
            let (target, place) = (target.spelled_out() + &running.unwrap_or_default(), place(*confinement));
            terminal::tell(&format!("\nType this into {target}, {place}?\n{}", text.spelled_out()))
        }
        RequestBody::Use { tool, arguments } => {
            terminal::tell(&format!("\nUse {}?", tool.spelled_out()));
            arguments
                .iter()
                .for_each(|it| terminal::tell(&format!("{}: {}", it.name.spelled_out(), it.value.spelled_out())));
        }
        RequestBody::Check { name, command } => terminal::tell(&format!(
            "\nSave this as the check {}, to run whenever the agent has changed files?\n{}",
            name.spelled_out(),
            command.spelled_out()
        )),
        RequestBody::Plan { .. } => return None,
        RequestBody::PlanMode { reason } => {
            terminal::tell(&format!("\nSwitch to Plan mode?\n{}", reason.spelled_out()))
        }
        RequestBody::Read { path } => terminal::tell(&format!("\nRead {}?", path.spelled_out())),
        RequestBody::Network { host, port, command, .. } => terminal::tell(&format!(
            "\nLet this run reach {}? This command asks for port {port}:\n{}",
            host.spelled_out(),
            command.spelled_out()
        )),
        RequestBody::Edit { path, created, diff } => {
            terminal::tell(&format!("\n{} {}?", if *created { "Create" } else { "Edit" }, path.spelled_out()));
            show_diff(diff);
        }
        RequestBody::Patch { files } => {
            terminal::tell("\nChange these files together?");
            for file in files {
                let from = file.renamed_from.as_ref().map(|from| format!(" from {}", from.spelled_out()));
                terminal::tell(&format!("{:?}: {}{}", file.change, file.path.spelled_out(), from.unwrap_or_default()));
                file.diff.iter().for_each(show_diff);
            }
        }
    }
    tell_reason(&request.reason);
    let can_save = !request.rules.is_empty();
    let has_registries = matches!(&request.body, RequestBody::Network { registries, .. } if !registries.is_empty());
    if can_save {
        let rules: Vec<_> = request.rules.iter().map(Shown::spelled_out).collect();
        terminal::tell(&format!("Type t or p to always allow {} in this thread or this project.", rules.join(" and ")));
    }
    if has_registries {
        terminal::tell("Type r to allow the common package registries in this project.");
    }
    terminal::tell("Type y to allow it once. Anything else denies it, and is passed on as your reason.");
    let remember = |scope, registries| Answer::Remember { scope, minutes: None, uses: None, registries };
    Some(match lines.recv().await?.trim() {
        "y" | "Y" | "yes" => Answer::Allow,
        "t" if can_save => remember(GrantScope::Thread, false),
        "p" if can_save => remember(GrantScope::Project, false),
        "r" if has_registries => remember(GrantScope::Project, true),
        "n" | "N" | "no" => Answer::Deny { reason: None },
        reason => Answer::Deny { reason: Some(reason.into()) },
    })
}

fn tell_reason(reason: &AskReason) {
    match reason {
        AskReason::Mode | AskReason::NewHost => {}
        AskReason::Rule { rule } => terminal::tell(&format!("The rule {} asks.", rule.spelled_out())),
        AskReason::Hook { reason } => terminal::tell(format!("A hook asks. {}", reason.spelled_out()).trim()),
        AskReason::Outside => terminal::tell("It is outside the workspace."),
        AskReason::EnvFile => terminal::tell("It reads a .env file, which may hold secrets."),
        AskReason::EnvironmentDump => terminal::tell("It prints the environment, which may hold secrets."),
        AskReason::LeavesSandbox => {
            terminal::tell("The agent asks to leave the sandbox, and to run it with all your rights.")
        }
        AskReason::NoSandbox => terminal::tell("No sandbox starts on this machine."),
        AskReason::DestructiveGit { losses } => losses.iter().for_each(tell_loss),
    }
}

fn tell_loss(Loss { kind, items, more }: &Loss) {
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
    terminal::tell(&format!("It can destroy {what}: {which}."));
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

fn show_diff(diff: &Diff) {
    diff_lines(diff).iter().for_each(|line| terminal::tell(line));
}

async fn choose(question: &Question, lines: &mut Lines) -> Option<Choice> {
    terminal::tell(&format!("\n{}", question.question.spelled_out()));
    for (index, option) in question.options.iter().enumerate() {
        terminal::tell(&format!(
            "  {}. {}: {}",
            index + 1,
            option.label.spelled_out(),
            option.description.spelled_out()
        ));
    }
    loop {
        terminal::tell(match (question.options.len(), question.multiple) {
            (0, _) => "Type your answer.",
            (_, false) => "Type a number, or your own answer.",
            (_, true) => "Type one or more numbers, or your own answer.",
        });
        if let Some(choice) = choice_in(question, &lines.recv().await?) {
            return Some(choice);
        }
    }
}

/// Numbers of options, or else the user's own words. None where that is no answer to the question.
pub fn choice_in(question: &Question, line: &str) -> Option<Choice> {
    let option = |word: &str| {
        word.parse::<u32>().ok()?.checked_sub(1).filter(|&index| (index as usize) < question.options.len())
    };
    let options: Option<std::collections::BTreeSet<_>> =
        line.split([' ', ',']).filter(|word| !word.is_empty()).map(option).collect();
    match options {
        None => Some(Choice { options: Vec::new(), text: Some(line.into()) }),
        Some(options) if options.len() == 1 || (question.multiple && !options.is_empty()) => {
            Some(Choice { options: options.into_iter().collect(), text: None })
        }
        Some(_) => None,
    }
}

//! `treadle chat`. It only ever prints whole lines, so it works over SSH and with a screen reader.

use clap::Args;
use treadle_api::{EndReason, ThreadId};
use treadle_engine::{Engine, Error, Target, Task};

use crate::arguments::{OutputFormat, PermissionMode};
use crate::outcome::Outcome;
use crate::{current_folder, headless, prompts, terminal};

#[derive(Args)]
pub struct ChatArguments {
    /// Go on with this thread
    #[arg(long, value_name = "THREAD")]
    resume: Option<ThreadId>,
    /// Go on with this folder's newest thread
    #[arg(long = "continue", conflicts_with = "resume")]
    continues: bool,
    /// Default: as for -p
    #[arg(long, value_name = "PROVIDER/MODEL")]
    model: Option<String>,
    /// What the agent may do without asking
    #[arg(long, value_name = "MODE", default_value = "ask")]
    permission_mode: PermissionMode,
}

pub async fn run(
    engine: &Engine,
    ChatArguments { resume, continues, model, permission_mode }: ChatArguments,
) -> Result<(), Error> {
    let folder = current_folder()?;
    let mut thread = if continues { Some(engine.latest_thread(&folder)?) } else { resume };
    let is_unattended = permission_mode == PermissionMode::DontAsk;
    let task = Task { folder, model, mode: permission_mode.into(), is_unattended, ..Task::default() };
    terminal::tell("Type a message and press Enter. Ctrl+C stops the agent. Ctrl+D or /exit ends the chat.");
    loop {
        terminal::tell("\nYour message:");
        let Some(text) =
            headless::unless_signalled(prompts::next_line()).await?.flatten().filter(|it| it.trim() != "/exit")
        else {
            break;
        };
        if text.trim().is_empty() {
            continue;
        }
        let target = thread.clone().map_or(Target::New, Target::Thread);
        let outcome = headless::carry_out(engine, Task { text, target, ..task.clone() }, OutputFormat::Text)
            .await
            .unwrap_or_else(Outcome::refused);
        outcome.print(OutputFormat::Text);
        thread = outcome.thread.or(thread);
        if outcome.report.reason == EndReason::Interrupted {
            break;
        }
    }
    thread.iter().for_each(|thread| terminal::tell(&format!("Go on with: treadle chat --resume {thread}")));
    Ok(())
}

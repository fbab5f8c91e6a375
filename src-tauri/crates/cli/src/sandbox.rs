//! `treadle sandbox`.

use serde_json::json;
use treadle_api::{Commands, OfAccess, Protection, ProtectionKind};
use treadle_engine::{Engine, Error};

use crate::{current_project, spelled_out, terminal};

pub async fn run(engine: &Engine, is_json: bool) -> Result<(), Error> {
    let access = engine.access(OfAccess { project: Some(current_project(engine)?) }).await.map_err(spelled_out)?;
    let Protection { kind, problem } = engine.protection(()).await.map_err(spelled_out)?;
    let ((name, meaning), problem) = (spelling(kind), problem.map(|problem| problem.spelled_out()));
    if is_json {
        return terminal::print(
            &json!({"protection": name, "enabled": access.safety.sandbox, "problem": problem}).to_string(),
        );
    }
    let meaning = if access.safety.sandbox {
        meaning
    } else {
        "The settings turn the sandbox off, so commands run with all your rights."
    };
    [meaning].into_iter().chain(problem.as_deref()).try_for_each(|line| terminal::print(&terminal::harmless(line)))
}

pub fn warning(protection: &Protection) -> Option<String> {
    let is_weak = matches!(protection.kind, ProtectionKind::Landlock | ProtectionKind::None);
    is_weak.then(|| format!("{} See treadle sandbox.", spelling(protection.kind).1))
}

fn spelling(kind: ProtectionKind) -> (&'static str, &'static str) {
    match kind {
        ProtectionKind::BubblewrapAndLandlock => {
            ("bubblewrap_landlock", "Commands run under bubblewrap, seccomp and Landlock.")
        }
        ProtectionKind::Bubblewrap => ("bubblewrap", "Commands run under bubblewrap and seccomp."),
        ProtectionKind::Landlock => (
            "landlock",
            "Commands run under Landlock and seccomp alone, which is weaker: nothing inside the workspace is read-only \
             or hidden, .git included, and the network is limited only by port.",
        ),
        ProtectionKind::Seatbelt => ("seatbelt", "Commands run under Seatbelt, which is untested."),
        ProtectionKind::None => ("none", "No sandbox starts on this machine, so each command needs approval."),
    }
}

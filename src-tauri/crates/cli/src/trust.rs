//! `treadle trust`.

use std::io::{IsTerminal, stdin};

use treadle_api::{Access, Commands, OfAccess, TrustItem, TrustKind, TrustProject, TrustState};
use treadle_engine::{Engine, Error};

use crate::{current_project, spelled_out, terminal};

pub async fn run(engine: &Engine, is_agreed: bool, revokes: bool) -> Result<(), Error> {
    let project = current_project(engine)?;
    let set = |version| engine.trust_project(TrustProject { project: project.clone(), version });
    if revokes {
        set(None).await.map_err(spelled_out)?;
        return terminal::print("The project is not trusted.");
    }
    let trust = engine.access(OfAccess { project: Some(project.clone()) }).await.map_err(spelled_out)?.trust;
    trust.items.iter().try_for_each(|item| terminal::print(&line(item, trust.state)))?;
    match trust.state {
        _ if is_agreed => {}
        TrustState::NotNeeded => {
            return terminal::print(
                "The project has no setting that needs trust. Pass --yes to let language servers run its code.",
            );
        }
        TrustState::Trusted => return terminal::print("The project is trusted."),
        _ if !stdin().is_terminal() => return terminal::print("The project is not trusted. Pass --yes to trust it."),
        _ if !terminal::agrees(
            "These can let the agent do more, or run programs, as can language servers. Type y to trust them.",
        )? =>
        {
            return terminal::print("The project is not trusted.");
        }
        _ => {}
    }
    set(Some(trust.version)).await.map_err(spelled_out)?;
    terminal::print("The project is trusted.")
}

pub fn warning(access: &Access) -> Option<String> {
    let mut news = access.trust.items.iter().filter(|item| item.is_new);
    let are_settings_whole = news.all(|item| matches!(item.kind, TrustKind::Skill | TrustKind::Import));
    let cause = match access.trust.state {
        TrustState::Changed if are_settings_whole && !access.safe_mode => {
            return Some(
                "This project has new skills or imports, which wait for your trust. See treadle trust.".into(),
            );
        }
        TrustState::Untrusted if !access.safe_mode => "are not trusted",
        TrustState::Changed if !access.safe_mode => "have changed since you trusted them",
        _ => return None,
    };
    Some(format!("This project's settings {cause}, so they can only restrict. See treadle trust."))
}

fn line(item: &TrustItem, state: TrustState) -> String {
    let scripts: String = item.scripts.iter().map(|script| format!(", covers {}", script.spelled_out())).collect();
    let news = if item.is_new && state == TrustState::Changed { ", new or changed" } else { "" };
    let kind = format!("{:?}", item.kind).to_lowercase();
    terminal::one_line(&format!("{kind:8}  {}  ({}{scripts}{news})", item.text.spelled_out(), item.file.spelled_out()))
}

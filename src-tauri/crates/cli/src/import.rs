//! `treadle import`.

use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::{spelled_out, terminal};

pub async fn run(engine: &Engine, is_agreed: bool) -> Result<(), Error> {
    let all = engine.preview_import(()).await.map_err(spelled_out)?;
    for Importable { from, kind, text, has_secrets, problem, .. } in &all {
        let from = if *from == OtherAgent::Codex { "Codex" } else { "Claude Code" };
        let remark = problem.as_ref().map(|problem| format!("; left out: {}", problem.spelled_out()));
        let remark =
            remark.or(has_secrets.then(|| "; its credentials go into the keychain".into())).unwrap_or_default();
        terminal::print(&terminal::one_line(&format!(
            "{:6}  {}  ({from}{remark})",
            format!("{kind:?}").to_lowercase(),
            text.spelled_out()
        )))?;
    }
    match all.into_iter().filter(|it| it.problem.is_none()).map(|it| it.id).collect::<Vec<_>>() {
        items if items.is_empty() => terminal::print("There is nothing to import."),
        items if is_agreed || terminal::agrees("Type y to add these to your settings.")? => {
            engine.import_settings(ImportSettings { items }).await.map_err(spelled_out)?;
            terminal::print("Imported.")
        }
        _ => terminal::print("Nothing was imported. Pass --yes to import these."),
    }
}

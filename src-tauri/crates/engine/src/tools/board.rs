use serde::Deserialize;
use serde_json::json;
use treadle_api::{CallStatus, Projection, Role, ToolCall, UseKind};

use super::cards::use_card;
use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::Error;
use crate::log::{Detail, Outcome};
use crate::run::Run;
use crate::work::team::{Deliverable, Team};

const TEXT_BYTES: usize = 200_000;
const NAME_CHARS: usize = 80;
const MAX_VERSIONS: usize = 500;

pub const SPEC: Spec = Spec {
    name: "TeamBoard",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Reads and writes the team's shared board, for designs, reports and other long text. With no name it \
        lists the board, with a name it reads that, and with text it writes a new version.",
    schema: || {
        json!({"type": "object", "properties": {
            "name": {"type": "string"},
            "text": {"type": "string", "description": "Markdown"},
            "version": {"type": "integer", "description": "To read, default the latest. To write over one, the latest that you have read"},
        }})
    },
    parse: parser::<Board>,
};

#[derive(Deserialize)]
struct Board {
    name: Option<String>,
    text: Option<String>,
    version: Option<u32>,
}

impl Board {
    fn write(&self, run: &Run, author: Role, name: &str, text: &str) -> Result<String, Refusal> {
        if !(1..=NAME_CHARS).contains(&name.chars().count()) || !(1..=TEXT_BYTES).contains(&text.len()) {
            return Err(Refusal(format!(
                "A name has 1 to {NAME_CHARS} characters, and a text 1 to {TEXT_BYTES} bytes."
            )));
        }
        let hash = run.engine.store.put_blob(run.engine.masker.mask(text).as_bytes())?;
        Ok(run.engine.change_work(run.owner(), |team: &mut Team| {
            let latest = team.deliverable(name, None).map_or(0, |it| it.version);
            if self.version.unwrap_or(0) != latest && latest > 0 {
                return Err(Error::stale(format!(
                    "It is at version {latest}. Read that, and write with that version."
                )));
            }
            if team.board.len() >= MAX_VERSIONS {
                return Err(Error::invalid(format!("The board is full, with {MAX_VERSIONS} versions.")));
            }
            let (version, bytes) = (latest + 1, text.len() as u64);
            team.board.push(Deliverable {
                name: name.into(),
                version,
                author,
                at: treadle_store::now(),
                bytes,
                text: hash.clone(),
            });
            Ok(format!("That is version {version}."))
        })?)
    }

    fn answer(&self, run: &Run, role: Role) -> Result<String, Refusal> {
        let team = run.engine.work::<Team>(run.owner())?;
        match (self.name.as_deref().map(str::trim), &self.text) {
            (name, Some(text)) => self.write(run, role, name.unwrap_or_default(), text),
            (Some(name), None) => {
                let found = team
                    .deliverable(name, self.version)
                    .ok_or_else(|| Refusal("The board does not have that.".into()))?;
                Ok(format!("Version {}:\n{}", found.version, run.engine.stored_text(&found.text)?))
            }
            (None, None) => {
                let line = |it: &Deliverable| json!({"name": it.name, "version": it.version, "author": it.author});
                Ok(team.board.iter().map(line).collect::<serde_json::Value>().to_string())
            }
        }
    }
}

impl Tool for Board {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        let role = paths.access.role.unwrap_or(Role::Lead);
        Ok(Prepared::blocking(None, move || {
            Ok(Outcome::observed(CallStatus::Succeeded, "board", &self.answer(&run, role)?, &run.engine))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let title = match (&self.name, &self.text) {
            (None, _) => "list".into(),
            (Some(name), text) => format!("{} {name}", if text.is_some() { "write" } else { "read" }),
        };
        use_card(UseKind::Board, &title, &json!({}), detail, projection)
    }
}

//! Adding servers, agents and search engines to the settings, by hand or from another agent's.

use serde_json::{Value, json};
use treadle_api::*;
use treadle_config::Settings;
use treadle_config::extensions::{IN_KEYCHAIN, Program, Server, written_secrets};
use treadle_config::import::{Item, Offer, offers};
use treadle_config::plugins::is_name;
use treadle_net::{Secret, keychain};
use treadle_workspace::ContentHash;

use crate::extensions::servers::value_account;
use crate::models::in_keychain;
use crate::plugins::refusal;
use crate::secrets::learn_written;
use crate::{Engine, Error, Result};

const USE_A_VARIABLE: &str = "Write ${NAME} in its place, and set that variable.";

fn id_of(offer: &Offer) -> ImportId {
    ImportId::from_hash(ContentHash::of(format!("{:?} {:?}", offer.from, offer.item).as_bytes()).0)
}

impl Engine {
    fn offers(&self) -> Result<Vec<Offer>> {
        let mut all = offers(&self.folders, &Settings::load(&self.folders.settings_file)?);
        let mut ids = std::collections::HashSet::new();
        all.retain(|offer| ids.insert(id_of(offer)));
        for Offer { item, problem, .. } in all.iter_mut().filter(|offer| offer.problem.is_none()) {
            if let Item::Server(name, given) = item {
                *problem = self.to_write(name, given).err().map(|error| error.to_string().trim_end_matches('.').into());
            }
        }
        Ok(all)
    }

    fn check_entry(&self, name: &str, written: &Value) -> Result<()> {
        let text = written.to_string();
        match is_name(name) {
            false => Err(Error::invalid("A name is up to 64 letters, digits and hyphens.")),
            true if text.len() > 64 * 1024 => Err(Error::invalid("That is longer than 64 KiB.")),
            true if !self.masker.placeholders(&self.masker.mask(&format!("{name} {text}"))).is_empty() => {
                Err(Error::invalid("It holds a secret, and a secret is never written to a file.").hint(USE_A_VARIABLE))
            }
            true => Ok(()),
        }
    }

    /// A server's settings without the credentials that go to the keychain.
    fn to_write(&self, name: &str, given: &Value) -> Result<Value> {
        let mut written = given.clone();
        written_secrets(given).iter().for_each(|(part, key, _)| written[part][key] = IN_KEYCHAIN.into());
        learn_written(&self.masker, &written);
        self.check_entry(name, &written).map(|()| written)
    }

    /// Into the project's `.mcp.json`, or with none into the user's settings, whose credentials go to the keychain.
    pub async fn add_server(&self, project: Option<&ProjectId>, name: &str, given: &Value) -> Result<()> {
        Server::parse(given).map_err(refusal)?;
        let secrets = written_secrets(given);
        if let (Some(_), Some((_, key, _))) = (project, secrets.first()) {
            return Err(Error::invalid(format!("{key} looks like a secret, and the project's file is shared."))
                .hint(USE_A_VARIABLE));
        }
        let written = self.to_write(name, given)?;
        let project = project.map(|project| self.store.project(project)).transpose()?;
        let file = project
            .as_ref()
            .map_or_else(|| self.folders.settings_file.clone(), |project| project.path.join(".mcp.json"));
        if self
            .standing(project.as_ref(), None)?
            .extensions
            .servers()
            .iter()
            .any(|it| it.found.name == name && it.found.file.as_ref() == Some(&file))
        {
            return Err(Error::invalid(format!("There is a server called {name} already.")).hint("Remove it first."));
        }
        for (part, key, value) in secrets {
            let (account, value) = (value_account(name, part, key), Secret::new(value));
            let unkept = |error| {
                Error::new(ErrorCode::NoKeychain, format!("The {key} of {name} belongs in the keychain, but {error}."))
                    .hint(USE_A_VARIABLE)
            };
            in_keychain(move || keychain::set(&account, &value)).await.map_err(unkept)?;
        }
        Settings::set_server(&file, name, Some(written))?;
        self.stir();
        Ok(())
    }
}

pub async fn add_extension(engine: &Engine, new: NewExtension) -> Result<()> {
    let restore = |text: &str| engine.projection(None).restore(text.trim());
    let program = |line: &str| {
        Program::parse(&restore(line)).map(|it| json!({"command": it.command, "args": it.args})).map_err(refusal)
    };
    let is_address =
        |text: &str| url::Url::parse(text.trim()).is_ok_and(|url| ["http", "https"].contains(&url.scheme()));
    let (parent, name, written) = match &new {
        NewExtension::Server { name, target } if is_address(target) => {
            return engine.add_server(None, name.trim(), &json!({"type": "http", "url": target.trim()})).await;
        }
        NewExtension::Server { name, target } => return engine.add_server(None, name.trim(), &program(target)?).await,
        NewExtension::Agent { name, command } => ("agents", name.trim(), program(command)?),
        NewExtension::Searxng { url } if is_address(url) => ("webSearch", "searxng", json!({"url": url.trim()})),
        NewExtension::Searxng { .. } => return Err(Error::invalid("The address must start with http:// or https://.")),
    };
    engine.check_entry(name, &written)?;
    Settings::save(&engine.folders.settings_file, &[parent], name, written)?;
    engine.stir();
    Ok(())
}

pub async fn preview_import(engine: &Engine, (): ()) -> Result<Vec<Importable>> {
    let projection = engine.projection(None);
    let view = |offer: &Offer| {
        let (kind, text, has_secrets) = match &offer.item {
            Item::Rule(RuleKind::Allow, text) => (ImportKind::Allow, text.clone(), false),
            Item::Rule(RuleKind::Ask, text) => (ImportKind::Ask, text.clone(), false),
            Item::Rule(_, text) => (ImportKind::Deny, text.clone(), false),
            Item::Server(name, written) => {
                let line = Server::parse(written).map(|server| format!(": {}", server.line())).unwrap_or_default();
                (ImportKind::Server, format!("{name}{line}"), !written_secrets(written).is_empty())
            }
            Item::Unread(what) => (ImportKind::File, what.clone(), false),
        };
        let problem =
            offer.problem.as_deref().or((engine.masker.mask(&text) != text)
                .then_some("It holds a secret, and a secret is never written to a file"));
        Importable {
            id: id_of(offer),
            from: offer.from,
            kind,
            text: projection.text(&text),
            has_secrets,
            problem: problem.map(|it| projection.text(&format!("{it}."))),
        }
    };
    Ok(engine.offers()?.iter().map(view).collect())
}

/// What restricts goes first, so an error never leaves an allow rule without the deny that was chosen with it.
pub async fn import_settings(engine: &Engine, ImportSettings { mut items }: ImportSettings) -> Result<()> {
    let mut chosen = engine.offers()?;
    items.sort();
    items.dedup();
    chosen.retain(|offer| offer.problem.is_none() && items.contains(&id_of(offer)));
    if chosen.len() != items.len() {
        return Err(Error::stale("Those settings have changed since the preview.").hint("Look at them again."));
    }
    chosen
        .sort_by_key(|offer| if let Item::Rule(kind, _) = offer.item { u8::from(kind == RuleKind::Allow) } else { 2 });
    let mut failures = Vec::new();
    for offer in chosen {
        match offer.item {
            Item::Rule(kind, text) => engine.save_rule(None, None, kind, &text)?,
            Item::Server(name, written) => failures.extend(engine.add_server(None, &name, &written).await.err()),
            Item::Unread(_) => {}
        }
    }
    let joined = |all: Error, next: Error| Error { message: format!("{} {}", all.message, next.message), ..all };
    let failure = failures.into_iter().reduce(joined);
    failure.map_or(Ok(()), |error| Err(Error { message: format!("{} The rest was imported.", error.message), ..error }))
}

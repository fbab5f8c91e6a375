//! The rules and MCP servers in the user's settings for Claude Code and Codex. Those files are only ever read.

use std::path::Path;

use serde_json::Value;
use treadle_api::{OtherAgent, RuleKind};

use crate::extensions::Server;
use crate::pages::entries;
use crate::{Folders, Rule, Settings, SettingsError, codex, jsonc};

/// Claude Code keeps its history in the file that has its servers.
const STATE_MEBIBYTES: u64 = 64;

#[derive(Debug)]
pub struct Offer {
    pub from: OtherAgent,
    pub item: Item,
    pub problem: Option<String>,
}

#[derive(Debug)]
pub enum Item {
    Rule(RuleKind, String),
    Server(String, Value),
    /// A file, or a part of one, that cannot be read.
    Unread(String),
}

/// What `own` has already is left out.
pub fn offers(folders: &Folders, own: &Settings) -> Vec<Offer> {
    let claude = folders.claude.iter().flat_map(|folder| of_claude(folder, folders.home.as_deref()));
    let codex = folders.codex.iter().flat_map(|folder| of_codex(folder));
    let all = claude.map(|it| (OtherAgent::ClaudeCode, it)).chain(codex.map(|it| (OtherAgent::Codex, it)));
    let mut offers = Vec::<Offer>::new();
    for (from, found) in all {
        let (item, problem) = match found {
            Err((what, problem)) => (Item::Unread(what), Some(problem)),
            Ok(Item::Rule(kind, text)) => match Rule::parse(kind, &text) {
                Ok(rule) if own.rules().any(|known| *known == rule) => continue,
                parsed => (Item::Rule(kind, text), parsed.err()),
            },
            Ok(Item::Server(name, _)) if own.mcp_servers.contains_key(&name) => continue,
            Ok(Item::Server(name, server)) => {
                let is_taken = offers
                    .iter()
                    .any(|it| it.problem.is_none() && matches!(&it.item, Item::Server(other, _) if *other == name));
                let problem = Server::parse(&server).err().or(is_taken.then(|| "A server above has this name".into()));
                (Item::Server(name, server), problem)
            }
            Ok(item) => (item, None),
        };
        offers.push(Offer { from, item, problem });
    }
    offers
}

type Found = Result<Item, (String, String)>;

fn or_unread(file: &Path, items: Result<Vec<Found>, SettingsError>) -> Vec<Found> {
    items.unwrap_or_else(|error| vec![Err((file.to_string_lossy().into(), error.to_string()))])
}

fn of_claude(folder: &Path, home: Option<&Path>) -> Vec<Found> {
    let (settings, beside) = (folder.join("settings.json"), folder.join(".claude.json"));
    let rules = jsonc::load::<Value>(&settings).map(|all| {
        let lists = [(RuleKind::Deny, "deny"), (RuleKind::Ask, "ask"), (RuleKind::Allow, "allow")];
        let listed = |(kind, key)| {
            let texts = all["permissions"][key].as_array().into_iter().flatten().filter_map(Value::as_str);
            texts.map(move |text| Ok(Item::Rule(kind, text.into())))
        };
        lists.into_iter().flat_map(listed).collect()
    });
    let state = home.map(|home| home.join(".claude.json")).filter(|_| !beside.exists()).unwrap_or(beside);
    let servers =
        jsonc::read_up_to(&state, STATE_MEBIBYTES).and_then(|text| jsonc::parse::<Value>(&state, &text)).map(|all| {
            // `claude mcp add` keeps a server under the folder that it was run in.
            let places = [&all].into_iter().chain(all["projects"].as_object().into_iter().flat_map(|it| it.values()));
            let servers = places.filter_map(|place| place["mcpServers"].as_object()).flatten();
            servers.map(|(name, server)| Ok(Item::Server(name.clone(), server.clone()))).collect()
        });
    or_unread(&settings, rules).into_iter().chain(or_unread(&state, servers)).collect()
}

fn of_codex(folder: &Path) -> Vec<Found> {
    let rule = |read: Result<_, _>| {
        read.map(|(kind, text)| Item::Rule(kind, text))
            .map_err(|call| (call, "It is not made of plain lists and strings".into()))
    };
    let files =
        entries(&folder.join("rules")).into_iter().filter(|file| file.extension().is_some_and(|it| it == "rules"));
    let rules = files.flat_map(|file| {
        or_unread(&file, jsonc::read(&file).map(|text| codex::rules(&text).into_iter().map(rule).collect()))
    });
    let settings = folder.join("config.toml");
    let servers =
        codex::servers(&settings).map(|all| all.into_iter().map(|(name, it)| Ok(Item::Server(name, it))).collect());
    rules.chain(or_unread(&settings, servers)).collect()
}

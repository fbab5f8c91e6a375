//! Telling the model of skills and servers in few words, and giving it a skill when it is asked for.

use std::path::Path;

use serde_json::json;
use treadle_api::RuleKind;
use treadle_config::extensions::Skill;

use super::{Active, active};
use crate::access::Access;
use crate::prompt::delimited;
use crate::{Error, Result};

/// The descriptions are shortened until the list fits.
const LIST_BYTES: usize = 8000;
const DESCRIPTION_BYTES: usize = 500;
const SERVERS: usize = 40;

fn is_denied(access: &Access, name: &str) -> bool {
    access.resolved.of(RuleKind::Deny).any(|listed| listed.rule.names("Skill", name))
}

pub fn for_model(access: &Access) -> Vec<Active<Skill>> {
    active(access.extensions.skills())
        .into_iter()
        .filter(|it| it.value.is_for_model && !is_denied(access, &it.name))
        .collect()
}

/// A part of the system prompt. It starts no server.
pub fn listing(access: &Access) -> String {
    let skills = if access.has_tool("Skill") { for_model(access) } else { Vec::new() };
    let lines = |most: usize| -> Vec<String> {
        let line = |Active { name, value: Skill { description, .. }, .. }: &Active<Skill>| match description
            .floor_char_boundary(most)
        {
            0 => format!("{name}\n"),
            end if end < description.len() => {
                format!("{name}: {}…\n", description[..end].rsplit_once(' ').map_or(&description[..end], |it| it.0))
            }
            _ => format!("{name}: {description}\n"),
        };
        skills.iter().map(line).collect()
    };
    let fitting = (0..=DESCRIPTION_BYTES).rev().step_by(10).map(lines).find(|lines| lines.concat().len() <= LIST_BYTES);
    let list = fitting.map_or_else(|| lines(0).concat(), |lines| lines.concat());
    let list = list[..list.floor_char_boundary(LIST_BYTES)].rsplit_once('\n').unwrap_or_default().0;
    let servers: Vec<_> = access.usable_servers().into_iter().map(|server| server.name).take(SERVERS).collect();
    let skills = (!list.is_empty()).then(|| {
        format!("\n# Skills\nWhen one fits the task, load it with Skill first.\n{}\n", delimited("skills", list))
    });
    let servers =
        (!servers.is_empty()).then(|| format!("\n# MCP servers\nToolSearch finds the tools of {}.\n", json!(servers)));
    skills.into_iter().chain(servers).collect()
}

/// None if there is no skill of this name. A plugin's can go without the plugin's name.
pub fn named(access: &Access, name: &str) -> Option<Result<Active<Skill>>> {
    let mut all = access.extensions.skills();
    all.retain(|it| it.found.name == name || it.found.name.split_once(':').is_some_and(|(_, short)| short == name));
    all.sort_by_key(|it| (it.bar.is_some(), it.found.name != name));
    let excuse = all.first()?.excuse().unwrap_or_default();
    Some(match active(all).into_iter().next() {
        Some(skill) if is_denied(access, &skill.name) => {
            Err(Error::invalid(format!("A rule denies the skill {name}.")))
        }
        Some(skill) => Ok(skill),
        None => Err(Error::invalid(format!("The skill {name} {excuse}"))),
    })
}

/// Its text as the model gets it.
pub fn expanded(access: &Access, skill: &Active<Skill>, arguments: &str) -> String {
    let (project, workspace) = (&access.project.path, &access.places.workspace);
    // A worktree's agent cannot read the project's checkout.
    let folder = skill
        .value
        .folder
        .as_deref()
        .map(|own| own.strip_prefix(project).map_or(own.into(), |rest| workspace.join(rest)));
    let places =
        skill.places(Some(workspace)).into_iter().chain(folder.clone().map(|folder| ("CLAUDE_SKILL_DIR", folder)));
    let body = places.fold(skill.value.body.clone(), |body, (name, path)| {
        body.replace(&format!("${{{name}}}"), &path.to_string_lossy())
    });
    let runs = body
        .contains("!`")
        .then_some("\n\n[Text such as !`command` stands for that command's output. Run each with Bash first.]");
    let files = folder
        .as_deref()
        .map(Path::to_string_lossy)
        .map(|folder| format!("\n\n[Paths in this skill start at {}.]", json!(folder)));
    Skill { body, ..skill.value.clone() }.expanded(arguments) + runs.unwrap_or_default() + &files.unwrap_or_default()
}

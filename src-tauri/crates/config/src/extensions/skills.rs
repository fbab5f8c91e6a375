//! `SKILL.md` folders and Markdown slash commands, which are one thing once they are read.

use std::path::{Path, PathBuf};

use serde_json::Value;
use treadle_api::TrustKind;

use super::{Found, Provenance, Sources};
use crate::front_matter::{self, Page};
use crate::pages::{entries, is_inside, pages, relative};
use crate::{Claim, jsonc};

const PROJECT_FOLDERS: [&str; 4] = [".treadle", ".claude", ".agents", ".codex"];
const BUILT_IN: [(&str, &str); 5] = [
    ("debug", include_str!("skills/debug.md")),
    ("doctor", include_str!("skills/doctor.md")),
    ("focused-checks", include_str!("skills/focused-checks.md")),
    ("init", include_str!("skills/init.md")),
    ("write-skill", include_str!("skills/write-skill.md")),
];
const MAX_BYTES: usize = 100 * 1024;
const NAME_BYTES: usize = 100;

#[derive(Debug, Clone)]
pub struct Skill {
    pub description: String,
    pub argument_hint: String,
    pub body: String,
    /// Where its other files are. A command has none.
    pub folder: Option<PathBuf>,
    pub is_for_model: bool,
    pub is_for_user: bool,
    /// The file as it is, for a person who is asked to trust it.
    pub whole: String,
}

impl Skill {
    /// With the name that its front matter gives, if any.
    fn parse(text: &str, folder: Option<&Path>) -> Result<(Option<String>, Self), (usize, String)> {
        if text.len() > MAX_BYTES {
            return Err((1, "It is larger than 100 KiB".into()));
        }
        let page = front_matter::parse_optional(text)?;
        let opening = page.body.lines().map(|line| line.trim_start_matches('#').trim()).find(|line| !line.is_empty());
        let opening = opening.ok_or((1, "It has no instructions".into()))?.into();
        let description = [page.word("description").or(Some(opening)), page.word("when_to_use")];
        let is = |key, word: &str| page.word(key).is_some_and(|own| own.eq_ignore_ascii_case(word));
        let skill = Self {
            description: description
                .iter()
                .flatten()
                .flat_map(|text| text.split_whitespace())
                .collect::<Vec<_>>()
                .join(" "),
            argument_hint: hint(&page),
            folder: folder.map(Path::to_owned),
            is_for_model: !is("disable-model-invocation", "true"),
            is_for_user: !is("user-invocable", "false"),
            whole: front_matter::normal(text),
            body: page.body.clone(),
        };
        Ok((page.word("name").filter(|name| folder.is_some() && is_name(name)), skill))
    }

    /// Its text with the arguments put in, once: what they hold is never expanded.
    ///
    /// Claude Code counts them from `$0`, and its older commands and Codex's from `$1`. A text with no `$0` is taken for those.
    pub fn expanded(&self, arguments: &str) -> String {
        let words =
            shell_words::split(arguments).unwrap_or_else(|_| arguments.split_whitespace().map(String::from).collect());
        let first = usize::from(!self.body.contains("$0"));
        let (mut pieces, mut is_used) = (self.body.split('$'), false);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let indexed = piece.strip_prefix("ARGUMENTS[").and_then(|rest| rest.split_once(']'));
            let digits = piece.split_at(piece.find(|c: char| !c.is_ascii_digit()).unwrap_or(piece.len()));
            let word = |(number, rest), first| {
                Some((words.get(str::parse::<usize>(number).ok()?.checked_sub(first)?)?.as_str(), rest))
            };
            let value = match (indexed, piece.strip_prefix("ARGUMENTS")) {
                (Some(indexed), _) => word(indexed, 0).or(Some(("", indexed.1))),
                (None, Some(rest)) => Some((arguments, rest)),
                (None, None) => word(digits, first),
            };
            is_used |= value.is_some();
            let (value, rest) = value.unwrap_or(("$", piece));
            text = text + value + rest;
        }
        if is_used || arguments.is_empty() { text } else { format!("{text}\n\nArguments: {arguments}") }
    }
}

/// YAML takes `[file]` for a list.
fn hint(page: &Page) -> String {
    match page.field("argument-hint") {
        Some(Value::Array(words)) => {
            format!("[{}]", words.iter().filter_map(front_matter::scalar).collect::<Vec<_>>().join(", "))
        }
        _ => page.word("argument-hint").unwrap_or_default(),
    }
}

fn is_name(name: &str) -> bool {
    (1..=NAME_BYTES).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c))
}

/// `file` is a `SKILL.md` in `folder`, or else a command.
fn load(name: &str, file: PathBuf, folder: Option<&Path>, from: &Provenance) -> Found<Skill> {
    let parse = |text: String| {
        Skill::parse(&text, folder).map_err(|(line, problem)| format!("{}:{line}: {problem}", file.display()))
    };
    let loaded = jsonc::read(&file).map_err(|error| error.to_string()).and_then(parse);
    let name = loaded.as_ref().ok().and_then(|(own, _)| own.clone()).unwrap_or_else(|| name.replace(' ', "-"));
    let value = match loaded {
        Ok(_) if !is_name(&name) => Err("Its name must be up to 100 letters, digits and hyphens".into()),
        loaded => loaded.map(|(_, skill)| skill),
    };
    Found { file: Some(file), ..Found::new(&name, from.clone(), value) }
}

/// `folder` holds skills, or is one.
fn skills_in(folder: &Path, from: &Provenance) -> Vec<Found<Skill>> {
    let one = |own: &Path| {
        let file =
            ["SKILL.md", "skill.md", "Skill.md"].into_iter().map(|name| own.join(name)).find(|file| file.exists())?;
        Some(load(&own.file_name()?.to_string_lossy(), file, Some(own), from))
    };
    match folder.is_dir().then(|| one(folder)) {
        None => Vec::new(),
        Some(Some(skill)) => vec![skill],
        Some(None) => entries(folder).iter().filter_map(|own| one(own)).collect(),
    }
}

/// One in a folder below is named as `folder:name`.
fn commands_in(folder: &Path, from: &Provenance) -> Vec<Found<Skill>> {
    let base = folder.parent().filter(|_| folder.is_file()).unwrap_or(folder);
    let one = |file: PathBuf| load(&relative(&file.with_extension(""), base).replace('/', ":"), file, None, from);
    pages(folder).into_iter().map(one).collect()
}

impl Sources<'_> {
    pub fn projects_skills(&self) -> Vec<Found<Skill>> {
        let Some(root) = self.project() else { return Vec::new() };
        let tops = PROJECT_FOLDERS.map(|name| root.join(name)).into_iter().filter(|top| top.is_dir());
        let from = &Provenance::Project;
        let mut found: Vec<_> = tops
            .flat_map(|top| [skills_in(&top.join("skills"), from), commands_in(&top.join("commands"), from)].concat())
            .collect();
        // One folder is often a link to another.
        let mut files = std::collections::HashSet::new();
        found.retain(|it| it.file.as_ref().is_some_and(|file| files.insert(file.canonicalize().ok())));
        for Found { name, file, claim, value, .. } in &mut found {
            if file.as_ref().is_some_and(|file| !is_inside(file, root)) {
                *value = Err("It is a link that leads out of the project".into());
            }
            *claim = value.as_ref().ok().zip(file.as_ref()).map(|(skill, file)| {
                let text = format!("{name}: {}", skill.description);
                Claim::new(
                    TrustKind::Skill,
                    text,
                    &relative(file, root),
                    Vec::new(),
                    std::slice::from_ref(&skill.whole),
                )
            });
        }
        found
    }

    pub fn skills(&self) -> Vec<Found<Skill>> {
        let mut found = self.projects_skills();
        if self.layers.is_some() {
            let others = [
                self.folders.home.as_ref().map(|home| home.join(".agents/commands")),
                self.folders.codex.as_ref().map(|it| it.join("prompts")),
            ];
            let commands = self.folders.users("commands").into_iter().chain(others.into_iter().flatten());
            found.extend(self.folders.users_skills().iter().flat_map(|folder| skills_in(folder, &Provenance::User)));
            found.extend(commands.flat_map(|folder| commands_in(&folder, &Provenance::User)));
            found.extend(BUILT_IN.map(|(name, text)| {
                Found::new(
                    name,
                    Provenance::BuiltIn,
                    Skill::parse(text, None).map(|(_, skill)| skill).map_err(|(_, problem)| problem),
                )
            }));
        }
        for plugin in self.plugins {
            let (from, skills, commands) = (&plugin.provenance(), plugin.places("skills"), plugin.places("commands"));
            let own = skills
                .iter()
                .flat_map(|it| skills_in(it, from))
                .chain(commands.iter().flat_map(|it| commands_in(it, from)));
            found.extend(own.map(|skill| Found { name: format!("{}:{}", plugin.name, skill.name), ..skill }));
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(body: &str, arguments: &str) -> String {
        Skill::parse(body, None).unwrap().1.expanded(arguments)
    }

    #[test]
    fn arguments_are_put_in_once_by_either_count() {
        assert_eq!(expanded("$1 to $2, for $5: $ARGUMENTS", "'a b' $1"), "a b to $1, for $5: 'a b' $1");
        assert_eq!(expanded("$0 $1 $ARGUMENTS[1]$ARGUMENTS[7]", "it's b"), "it's b b");
        assert_eq!(expanded("Mind $HOME.", "now"), "Mind $HOME.\n\nArguments: now");
    }

    #[test]
    fn front_matter_is_read_as_people_write_it() {
        let text = "\u{FEFF}---\r\nname: ship\r\ndescription: Use when: shipping\r\nargument-hint: [a] [b]\r\ndisable_model_invocation: True\r\n---\r\nGo.\r\n";
        let (name, skill) = Skill::parse(text, Some(Path::new("."))).unwrap();
        assert_eq!(
            [name.unwrap(), skill.description, skill.argument_hint, skill.body],
            ["ship", "Use when: shipping", "[a] [b]", "Go."]
        );
        assert!(!skill.is_for_model && BUILT_IN.iter().all(|(_, text)| Skill::parse(text, None).is_ok()));
    }
}

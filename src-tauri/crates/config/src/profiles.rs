//! The kinds of subagent that a project or the user has described, in Claude Code's format.

use std::path::{Path, PathBuf};

use serde_json::Value;
use treadle_api::Effort;

use crate::front_matter::{self, Page, plain, scalar};
use crate::pages::{is_inside, pages};
use crate::plugins::Plugin;
use crate::rule::TOOLS;
use crate::{Folders, SettingsError, jsonc};

const PROJECT_FOLDERS: [&str; 2] = [".treadle/agents", ".claude/agents"];
const MAX_FILES: usize = 200;
const MAX_BYTES: usize = 64 * 1024;
const NAME_CHARS: usize = 64;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    pub name: String,
    pub description: String,
    pub prompt: String,
    /// None for all of the parent's.
    pub tools: Option<Vec<String>>,
    pub disallowed_tools: Vec<String>,
    /// As it is written. None for the parent's.
    pub model: Option<String>,
    pub effort: Option<Effort>,
    pub max_turns: Option<u32>,
    pub is_read_only: bool,
    pub has_worktree: bool,
    pub is_background: bool,
}

pub struct ProfileFile {
    pub file: PathBuf,
    pub is_users: bool,
    pub profile: Result<Profile, SettingsError>,
}

/// The project's come first, and of two with one name the earlier counts.
pub fn profile_files(folders: &Folders, project: Option<&Path>, plugins: &[&Plugin]) -> Vec<ProfileFile> {
    let own = project.into_iter().flat_map(|root| {
        PROJECT_FOLDERS.iter().flat_map(|name| pages(&root.join(name))).filter(|file| is_inside(file, root))
    });
    let users = folders.users("agents").into_iter().flat_map(|folder| pages(&folder)).map(|file| (file, true));
    let added = plugins.iter().flat_map(|plugin| plugin.profile_files());
    let files = own.map(|file| (file, false)).chain(users).chain(added.map(|file| (file, false)));
    files.take(MAX_FILES).map(|(file, is_users)| ProfileFile { profile: load(&file), file, is_users }).collect()
}

pub(crate) fn load(file: &Path) -> Result<Profile, SettingsError> {
    let (text, stem) = (jsonc::read(file)?, file.file_stem().unwrap_or_default().to_string_lossy());
    parse(&text, &stem).map_err(|(line, problem)| SettingsError::Invalid { file: file.into(), line, problem })
}

/// Keys that it does not know, such as `color`, are passed over.
fn parse(text: &str, default_name: &str) -> Result<Profile, (usize, String)> {
    if text.len() > MAX_BYTES {
        return Err((1, "It is larger than 64 KiB".into()));
    }
    let Page { fields, body } = front_matter::parse(text)?;
    let wrong = |key: &str, rule: &str| {
        (
            text.lines().position(|line| plain(line).starts_with(&plain(key))).unwrap_or(0) + 1,
            format!("{key} must be {rule}"),
        )
    };
    // A restriction that is spelled a little differently must not be passed over.
    let field = |key: &str| {
        fields.iter().find(|(own, _)| plain(own).trim_start_matches("allowed") == plain(key)).map(|(_, value)| value)
    };
    let word = |key: &str| field(key).and_then(scalar).filter(|word| !word.is_empty());
    let list = |key: &str| {
        match field(key) {
            Some(Value::Array(entries)) => entries.iter().map(scalar).collect::<Option<Vec<_>>>().map(Some),
            Some(Value::Object(_)) => None,
            _ => Some(word(key).map(|names| split(&names))),
        }
        .map(|entries| entries.map(|entries| entries.into_iter().map(spelled).collect::<Vec<_>>()))
        .ok_or_else(|| wrong(key, "a list of tools"))
    };
    let name = word("name").unwrap_or_else(|| default_name.into());
    if name.chars().count() > NAME_CHARS || name.contains(char::is_control) {
        return Err(wrong("name", "one line of up to 64 characters"));
    }
    let effort = |level: String| {
        serde_json::from_value(level.to_lowercase().replace("xhigh", "max").into())
            .map_err(|_| wrong("effort", "low, medium, high or max"))
    };
    let turns = |count: String| {
        count.parse().ok().filter(|&count| count > 0).ok_or_else(|| wrong("maxTurns", "a whole number above 0"))
    };
    Ok(Profile {
        name,
        description: word("description").unwrap_or_default(),
        prompt: body,
        tools: list("tools")?.filter(|names| names != &["*"]),
        disallowed_tools: list("disallowedTools")?.unwrap_or_default(),
        model: word("model").filter(|model| model != "inherit"),
        effort: word("effort").map(effort).transpose()?,
        max_turns: word("maxTurns").map(turns).transpose()?,
        is_read_only: word("permissionMode").is_some_and(|mode| plain(&mode) == "plan"),
        has_worktree: word("isolation").is_some_and(|kind| plain(&kind) == "worktree"),
        is_background: word("background").is_some_and(|word| word.eq_ignore_ascii_case("true")),
    })
}

/// With its tool's name as rules write it.
fn spelled(entry: String) -> String {
    let (name, rest) = entry.split_at(entry.find('(').unwrap_or(entry.len()));
    TOOLS.iter().find(|tool| plain(tool) == plain(name)).map_or_else(|| entry.clone(), |tool| format!("{tool}{rest}"))
}

/// At commas and spaces, but not inside brackets such as those of `Bash(git log:*)`.
fn split(names: &str) -> Vec<String> {
    let mut depth = 0;
    let ends_name = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (c == ',' || c.is_whitespace())
    };
    names.split(ends_name).filter(|name| !name.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_loads_as_people_write_it() {
        let expected = Profile {
            name: "critic".into(),
            description: "Use it when: code has changed".into(),
            prompt: "Be strict.\n\n---\nAlways.".into(),
            tools: Some(vec!["Read".into(), "Bash(git log:*)".into()]),
            effort: Some(Effort::Max),
            max_turns: Some(3),
            ..Profile::default()
        };
        let heads = [
            "description: Use it when: code has changed\ntools: Read, Bash(git log:*)\nmaxTurns: 3 # few",
            "description: >\n  Use it when: code\n  has changed\ntools:\n  - Read\n  - Bash(git log:*)\nmaxTurns: '3'",
            "name: critic\ndescription: 'Use it when: code has changed'\ntools: [Read, \"Bash(git log:*)\"]\nmaxTurns: 3",
        ];
        for head in heads {
            let text =
                format!("---\n{head}\nmodel: inherit\neffort: xhigh\ncolor: red\n--- \nBe strict.\n\n---\nAlways.\n");
            for text in [format!("\u{FEFF}{}", text.replace('\n', "\r\n")), format!("\n{text}"), text] {
                assert_eq!(parse(&text, "critic"), Ok(expected.clone()), "{text}");
            }
        }
    }

    #[test]
    fn a_restriction_holds_however_it_is_spelled() {
        let profile =
            parse("---\nAllowed-Tools: read, bash(ls)\ndisallowed_tools: write\npermission-mode: Plan\n---", "a")
                .unwrap();
        assert_eq!(
            (profile.tools.unwrap(), profile.disallowed_tools, profile.is_read_only),
            (vec!["Read".into(), "Bash(ls)".into()], vec!["Write".into()], true)
        );
    }

    #[test]
    fn a_mistake_names_its_line() {
        let line = |text: &str| parse(text, "a").unwrap_err().0;
        let texts =
            ["Just words", "\n---\nname: a", "---\nname: a\nmaxTurns: many\n---", "---\nname: a\ntools: [Read\n---"];
        assert_eq!(texts.map(line), [1, 2, 3, 3]);
    }
}

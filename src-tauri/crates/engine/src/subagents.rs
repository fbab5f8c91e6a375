//! The kinds of subagent, what each may use, and what one has come to.

use std::path::{Path, PathBuf};

use serde_json::json;
use treadle_api::{EndReason, RuleKind};
use treadle_config::{Profile, Rule, is_tool, profile_files};
use treadle_llm::catalogue;
use treadle_store::ThreadRecord;

use crate::access::Access;
use crate::extensions::Extensions;
use crate::log::{Detail, Event, Logged, Outcome, call_items, text_of};
use crate::models::split;
use crate::{Engine, Error, Result};

pub const GENERAL: &str = "general-purpose";
const EXPLORING: [&str; 5] = ["Bash", "Glob", "Grep", "Read", "RepoMap"];
/// How Claude Code's profiles name Anthropic's models.
const FAMILIES: [&str; 3] = ["haiku", "opus", "sonnet"];
const LISTED: usize = 40;
const DESCRIPTION_BYTES: usize = 400;
/// The rest is in the subagent's transcript.
pub const RESULT_BYTES: usize = 40_000;

#[derive(Debug, Clone)]
pub struct Kind {
    pub profile: Profile,
    /// They only ever restrict.
    pub rules: Vec<Rule>,
    /// A project's own file cannot move the work to another provider.
    is_users: bool,
}

/// A kind as it was found.
pub struct Found {
    pub name: String,
    pub file: Option<PathBuf>,
    pub kind: Result<Kind>,
}

/// `Bash` for `Bash(git log:*)`.
fn tool_of(entry: &str) -> &str {
    entry.split('(').next().unwrap_or(entry)
}

impl Kind {
    /// Tools that Treadle does not have are passed over. One that is listed with a pattern asks before each call.
    pub fn new(profile: Profile, is_users: bool) -> Result<Self> {
        let listed = || profile.tools.iter().flatten();
        let narrowed = listed().map(|entry| tool_of(entry)).filter(|tool| listed().all(|entry| entry != tool));
        let denied = profile.disallowed_tools.iter().map(|entry| (RuleKind::Deny, entry.as_str()));
        let rules =
            narrowed.map(|tool| (RuleKind::Ask, tool)).chain(denied).filter(|(_, entry)| is_tool(tool_of(entry)));
        let rules = rules
            .map(|(kind, entry)| Rule::parse(kind, entry).map_err(|problem| Error::invalid(format!("{problem}."))));
        Ok(Self { rules: rules.collect::<Result<_>>()?, profile, is_users })
    }

    /// The tools that both it and its parent have. None stands for all.
    pub fn tools(&self, parents: Option<&Vec<String>>) -> Option<Vec<String>> {
        let Some(own) = &self.profile.tools else { return parents.cloned() };
        let own = own.iter().map(|entry| tool_of(entry)).chain(["ReadOutput"]).map(String::from);
        Some(own.filter(|tool| parents.is_none_or(|parents| parents.contains(tool))).collect())
    }

    /// As `provider/model`. It is the parent's where the profile names none that it can have.
    pub fn model(&self, parents: &str) -> Result<String> {
        let (provider, _) = split(parents)?;
        let own = self.profile.model.as_deref().and_then(|name| match name.split_once('/') {
            Some((its, _)) => (self.is_users || its == provider).then(|| name.into()),
            None if FAMILIES.contains(&name) => catalogue::suggested(provider)
                .iter()
                .find(|model| model.contains(name))
                .map(|model| format!("{provider}/{model}")),
            None => catalogue::find(provider, name).map(|_| format!("{provider}/{name}")),
        });
        Ok(own.unwrap_or_else(|| parents.into()))
    }
}

fn built_in() -> [Profile; 2] {
    let explore = Profile {
        name: "Explore".into(),
        description: "Searches and reads, and changes nothing.".into(),
        tools: Some(EXPLORING.map(String::from).into()),
        is_read_only: true,
        ..Profile::default()
    };
    [
        explore,
        Profile {
            name: GENERAL.into(),
            description: "Does any task, with its parent's tools.".into(),
            ..Profile::default()
        },
    ]
}

impl Engine {
    /// Of two with one name the earlier counts, so no file can change what a built-in one may do.
    pub(crate) fn subagent_kinds(&self, project: Option<&Path>, extensions: &Extensions) -> Vec<Found> {
        let own =
            built_in().map(|profile| Found { name: profile.name.clone(), file: None, kind: Kind::new(profile, true) });
        let files = if self.flags.is_safe_mode {
            Vec::new()
        } else {
            profile_files(&self.folders, project, &extensions.active_plugins())
        };
        let mut found = Vec::from(own);
        for entry in files {
            let stem = || entry.file.file_stem().unwrap_or_default().to_string_lossy().into();
            let name = entry.profile.as_ref().map_or_else(|_| stem(), |profile| profile.name.clone());
            let kind = match found.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&name)) {
                true => Err(Error::invalid("Another profile has this name, and is used in its place.")),
                false => entry.profile.map_err(Error::from).and_then(|profile| Kind::new(profile, entry.is_users)),
            };
            found.push(Found { name, file: Some(entry.file), kind });
        }
        found
    }

    pub(crate) fn subagent_kind(&self, access: &Access, name: &str) -> Result<Kind> {
        let mut kinds = self.subagent_kinds(Some(&access.project.path), &access.extensions);
        let Some(nth) = kinds.iter().position(|found| found.name.eq_ignore_ascii_case(name)) else {
            let names: Vec<_> =
                kinds.iter().filter(|found| found.kind.is_ok()).map(|found| &found.name).take(LISTED).collect();
            return Err(Error::invalid(format!("There is no such subagent_type. Use one of {}.", json!(names))));
        };
        let spellings = ["Agent", "Task"].map(|tool| format!("{tool}({name})"));
        let names_it = |rule: &Rule| spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(&rule.to_string()));
        match access.resolved.of(RuleKind::Deny).find(|listed| names_it(&listed.rule)) {
            Some(listed) => Err(Error::invalid(format!("The rule {} denies it.", listed.rule))),
            None => kinds.swap_remove(nth).kind,
        }
    }

    /// The part of the system prompt that names the profiles. It is empty if there are none.
    pub(crate) fn describe_profiles(&self, access: &Access) -> String {
        let kinds = self
            .subagent_kinds(Some(&access.project.path), &access.extensions)
            .into_iter()
            .filter(|found| found.file.is_some());
        let line = |Kind { profile: Profile { name, description, .. }, .. }| {
            format!("{}: {}\n", json!(name), json!(description[..description.floor_char_boundary(DESCRIPTION_BYTES)]))
        };
        match kinds.filter_map(|found| found.kind.ok()).take(LISTED).map(line).collect::<String>() {
            lines if lines.is_empty() => lines,
            lines => format!("\n# Subagent profiles\nThe Agent tool takes these as its subagent_type.\n{lines}"),
        }
    }

    /// What its parent is told, and whether it finished. It comes from the log, so it outlives its host.
    pub(crate) fn result_of(&self, subagent: &ThreadRecord) -> Result<(String, bool)> {
        let (mut answer, mut is_whole, mut end) = (String::new(), true, (EndReason::Interrupted, None));
        let mut form = None;
        for Logged { seq, event } in Logged::read(&self.store, &subagent.id, 0..u64::MAX)? {
            match event {
                Event::Reply { blocks, stop, .. } => {
                    answer = if is_whole { String::new() } else { answer } + &text_of(&blocks);
                    is_whole =
                        stop == Some(treadle_llm::StopReason::Finished) || call_items(seq, &blocks).next().is_some();
                }
                Event::CallEnded { outcome: Outcome { detail: Some(Detail::Answered { value }), .. }, .. } => {
                    form = Some(value)
                }
                Event::RunEnded { reason, error, budget, .. } => end = (reason, error.or(budget.map(Error::from))),
                _ => {}
            }
        }
        let problem = match &end {
            (EndReason::Completed, _) => None,
            (_, Some(error)) => Some(format!("It did not finish. {}", error.message)),
            (EndReason::NoProgress, _) => Some("It did not finish: it kept repeating itself.".into()),
            _ => Some("It was stopped before it finished.".into()),
        };
        if let (Some(value), None) = (form, &problem) {
            return Ok((value.to_string(), true));
        }
        let is_apart = self.place_of(&subagent.id)?.thread.as_ref() == Some(&subagent.id);
        let place = subagent.branch.as_ref().filter(|_| is_apart).map(|branch| {
            format!("It worked in a worktree of its own, on the branch {branch}. Your files are unchanged; the user can merge its work.")
        });
        let parts = [problem, Some(treadle_exec::keep_ends(answer.trim(), RESULT_BYTES).into()), place];
        let parts: Vec<_> = parts.into_iter().flatten().filter(|part: &String| !part.is_empty()).collect();
        Ok((parts.join("\n\n"), end.0 == EndReason::Completed))
    }
}

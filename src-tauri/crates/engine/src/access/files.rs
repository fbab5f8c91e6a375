//! Judges the files that a tool would read or change.

use std::path::Path;

use treadle_api::{Mode, RuleKind};
use treadle_config::{FileUse, Files, Listed};

use super::{Access, By, Reason, Ruling, Touch, suggest};
use crate::tools::{Effect, Spec};

/// These hold placeholders, not values.
const TEMPLATES: [&str; 5] = ["example", "sample", "template", "dist", "defaults"];

/// The rules in force that have a path, each by its place in the list.
pub struct FileRules(Vec<(usize, FileUse, Files)>);

pub fn is_env_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_template = name.rsplit('.').next().is_some_and(|ending| TEMPLATES.contains(&ending));
    (name == ".env" || name == ".envrc" || name.starts_with(".env.")) && !is_template && !path.is_dir()
}

impl Access {
    pub fn file_rules(&self, kind: RuleKind, usage: FileUse) -> impl Iterator<Item = (&Listed, &Files)> {
        let FileRules(placed) = self.file_rules.get_or_init(|| {
            let rules = self.resolved.rules.iter().enumerate().filter(|(_, listed)| listed.is_in_force);
            let each = rules.flat_map(|rule| [FileUse::Read, FileUse::Edit].map(|usage| (rule, usage)));
            FileRules(
                each.filter_map(|((nth, listed), usage)| Some((nth, usage, listed.rule.files(usage, &self.places)?)))
                    .collect(),
            )
        });
        let used = placed.iter().filter(move |(_, its, _)| *its == usage);
        used.map(|(nth, _, files)| (&self.resolved.rules[*nth], files))
            .filter(move |(listed, _)| listed.rule.kind == kind)
    }

    pub(super) fn rule_for(&self, kind: RuleKind, usage: FileUse, path: &Path) -> Option<&Listed> {
        self.file_rules(kind, usage).find(|(_, files)| files.has(path)).map(|(listed, _)| listed)
    }

    /// Whether not even its name is shown.
    pub fn conceals(&self, path: &Path) -> bool {
        self.is_hidden(path) || self.rule_for(RuleKind::Deny, FileUse::Read, path).is_some()
    }

    /// Whether reading it needs a person, wherever it is.
    pub fn is_sensitive(&self, path: &Path) -> bool {
        self.rule_for(RuleKind::Ask, FileUse::Read, path).is_some()
            || (is_env_file(path) && self.env_rule(path).is_none())
    }

    /// Whether it can be read with nobody asked, given that it is in the workspace.
    pub fn is_open(&self, path: &Path) -> bool {
        !self.conceals(path) && !self.is_sensitive(path)
    }

    /// What a search that was allowed under `start` still leaves unread.
    pub fn unsearched<'a>(&'a self, start: &'a Path) -> impl Fn(&Path) -> bool + Sync + 'a {
        move |path| {
            let mut asks = self.file_rules(RuleKind::Ask, FileUse::Read);
            self.conceals(path)
                || asks.any(|(_, files)| files.has(path) && !files.has(start))
                || (path != start && is_env_file(path) && self.env_rule(path).is_none())
        }
    }

    /// Only a rule that speaks of such files lets one be read unasked.
    pub(super) fn env_rule(&self, path: &Path) -> Option<&Listed> {
        let mut rules = self.file_rules(RuleKind::Allow, FileUse::Read);
        rules
            .find(|(listed, files)| listed.rule.to_string().contains(".env") && files.has(path))
            .map(|(listed, _)| listed)
    }

    /// The refusal, if the files alone forbid the call.
    pub fn forbidding(&self, touches: &[Touch]) -> Option<Ruling> {
        touches.iter().find_map(|Touch { path, name, usage }| {
            let denial =
                [FileUse::Read, *usage].into_iter().find_map(|usage| self.rule_for(RuleKind::Deny, usage, path));
            match (denial, usage) {
                (Some(listed), _) => Some(Ruling::denied_by(listed)),
                _ if self.is_hidden(path) => Some(Ruling::by_policy(format!(
                    "{name} is hidden: it is where credentials or Treadle's own data are kept."
                ))),
                (_, FileUse::Read) => None,
                _ if self.mode == Mode::Plan => Some(Ruling::by_plan_mode()),
                _ if !self.holds(path) => Some(Ruling::by_policy(format!("{name} is outside the workspace."))),
                _ if !self.owns(path) => Some(Ruling::by_policy(format!(
                    "{name} is not among the files that you were given. Say in your hand-off what it needs."
                ))),
                _ => self.is_read_only(path).then(|| {
                    Ruling::by_policy(format!(
                        "{name} holds settings for agents or for Git, which only the user can change."
                    ))
                }),
            }
        })
    }

    pub(super) fn judge_files(&self, spec: &Spec, touches: &[Touch]) -> Ruling {
        let whole = |kind| self.rule_for_tool(kind, spec);
        let asking = || touches.iter().find_map(|touch| self.rule_for(RuleKind::Ask, touch.usage, &touch.path));
        if let Some(ruling) =
            self.forbidding(touches).or_else(|| whole(RuleKind::Ask).or_else(asking).map(Ruling::asked_by))
        {
            return ruling;
        }
        let is_edit = spec.effect == Effect::Edit;
        if let Some(touch) = touches.iter().find(|touch| !is_edit && is_env_file(&touch.path)) {
            let ask = || self.asking(Reason::EnvFile, suggest::for_files(&[touch], &self.places, true));
            return self.env_rule(&touch.path).map_or_else(ask, |listed| Ruling::allowed_by(&[listed]));
        }
        let open: Vec<_> = touches
            .iter()
            .filter(|touch| is_edit || !(self.holds(&touch.path) || self.is_of_a_skill(&touch.path)))
            .collect();
        let allowing = |touch: &&Touch| {
            whole(RuleKind::Allow).or_else(|| self.rule_for(RuleKind::Allow, touch.usage, &touch.path))
        };
        match (self.mode, is_edit, open.iter().map(allowing).collect::<Option<Vec<_>>>()) {
            _ if open.is_empty() => Ruling::HARMLESS,
            (Mode::Full, ..) | (Mode::AcceptEdits | Mode::Auto, true, _) => Ruling::allow(By::Mode(self.mode)),
            (.., Some(rules)) => Ruling::allowed_by(&rules),
            _ => self.asking(
                if is_edit { Reason::Mode } else { Reason::Outside },
                suggest::for_files(&open, &self.places, false),
            ),
        }
    }

    /// A rule with a secret in it could be neither shown nor stored.
    pub fn asking(&self, reason: Reason, rules: Vec<String>) -> Ruling {
        let is_fit = self.can_save() && rules.iter().all(|rule| self.engine.masker.mask(rule) == *rule);
        Ruling::Ask { reason, rules: if is_fit { rules } else { Vec::new() } }
    }
}

//! What the layers add up to. Whatever narrows always holds; what widens needs a source that may widen.

use std::collections::BTreeMap;

use treadle_api::{Lock, RuleId, RuleKind, Safety};

use crate::{Layers, Origin, Rule, Settings};

#[derive(Debug, Clone)]
pub struct Listed {
    pub rule: Rule,
    pub origin: Origin,
    pub is_in_force: bool,
    /// Set for a saved approval.
    pub grant: Option<RuleId>,
}

pub struct Resolved {
    /// The strongest source first.
    pub rules: Vec<Listed>,
    pub safety: Safety,
    /// For the agent's commands.
    pub variables: BTreeMap<String, String>,
    /// Commands by their names.
    pub checks: BTreeMap<String, String>,
    pub worktree_setup: Option<String>,
    pub locks: Vec<Lock>,
    /// The one that a source stronger than the user's own file names.
    pub model: Option<String>,
    is_trusted: bool,
    is_safe_mode: bool,
}

impl Layers {
    pub fn resolve(&self, is_trusted: bool, is_safe_mode: bool) -> Resolved {
        let mut resolved = Resolved {
            rules: Vec::new(),
            safety: Safety {
                sandbox: true,
                unsandboxed_commands: true,
                request_timeout_seconds: None,
                memory_limit_mb: None,
            },
            variables: BTreeMap::new(),
            checks: BTreeMap::new(),
            worktree_setup: None,
            locks: self.locks(),
            model: None,
            is_trusted,
            is_safe_mode,
        };
        for (origin, settings) in &self.layers {
            settings.rules().for_each(|rule| resolved.add(rule.clone(), origin.clone(), None));
        }
        self.layers.iter().rev().for_each(|(origin, settings)| resolved.overlay(origin, settings));
        let projects = self.layers.iter().filter(|(origin, _)| matches!(origin, Origin::Project(_)));
        projects.for_each(|(_, settings)| resolved.narrow(settings));
        resolved
    }
}

impl Resolved {
    pub fn add(&mut self, rule: Rule, origin: Origin, grant: Option<RuleId>) {
        // A folder that the user picked for one thread is no customisation.
        let is_picked = rule.kind == RuleKind::Folder && matches!(origin, Origin::Thread(_));
        let is_in_force = !rule.widens() || self.may_widen(if is_picked { &Origin::Flag } else { &origin });
        self.rules.push(Listed { rule, origin, is_in_force, grant });
    }

    /// Those in force.
    pub fn of(&self, kind: RuleKind) -> impl Iterator<Item = &Listed> {
        self.rules.iter().filter(move |listed| listed.is_in_force && listed.rule.kind == kind)
    }

    pub fn may_widen(&self, origin: &Origin) -> bool {
        *origin == Origin::Managed || (self.counts(origin) && !self.locks.contains(&Lock::Rules))
    }

    fn counts(&self, origin: &Origin) -> bool {
        match origin {
            Origin::Managed | Origin::Flag => true,
            Origin::Project(_) => self.is_trusted && !self.is_safe_mode,
            Origin::User | Origin::Saved | Origin::Thread(_) => !self.is_safe_mode,
        }
    }

    /// Puts a stronger layer over the weaker ones.
    fn overlay(&mut self, origin: &Origin, settings: &Settings) {
        let (may_widen, safety, sandbox) = (self.may_widen(origin), &mut self.safety, &settings.sandbox);
        safety.sandbox = sandbox.enabled.filter(|&is_on| is_on || may_widen).unwrap_or(safety.sandbox);
        let may_leave = sandbox.allow_unsandboxed_commands.filter(|&is_on| !is_on || may_widen);
        safety.unsandboxed_commands = may_leave.unwrap_or(safety.unsandboxed_commands);
        if !matches!(origin, Origin::Project(_)) {
            safety.memory_limit_mb = sandbox.memory_limit_mb.or(safety.memory_limit_mb);
            safety.request_timeout_seconds =
                settings.permissions.request_timeout_seconds.or(safety.request_timeout_seconds);
        }
        if self.counts(origin) {
            self.variables.extend(settings.env.iter().map(|(name, value)| (name.as_str().into(), value.0.clone())));
            self.checks.extend(settings.checks.clone());
            self.worktree_setup = settings.worktree_setup.clone().or(self.worktree_setup.take());
            self.model = settings.model.clone().filter(|_| *origin != Origin::User).or(self.model.take());
        }
    }

    fn narrow(&mut self, Settings { sandbox, permissions, .. }: &Settings) {
        let lower = |a: Option<u32>, b: Option<u32>| a.into_iter().chain(b).min();
        let safety = &mut self.safety;
        safety.sandbox |= sandbox.enabled == Some(true);
        safety.unsandboxed_commands &= sandbox.allow_unsandboxed_commands != Some(false);
        safety.memory_limit_mb = lower(safety.memory_limit_mb, sandbox.memory_limit_mb);
        safety.request_timeout_seconds = lower(safety.request_timeout_seconds, permissions.request_timeout_seconds);
    }
}

impl Layers {
    /// The source, stronger than the user's own file, that sets this value of `permissions` or `sandbox`.
    pub fn overrider(&self, key: &str) -> Option<&Origin> {
        let sets = |Settings { sandbox, permissions, .. }: &Settings| match key {
            "enabled" => sandbox.enabled.is_some(),
            "allowUnsandboxedCommands" => sandbox.allow_unsandboxed_commands.is_some(),
            "memoryLimitMb" => sandbox.memory_limit_mb.is_some(),
            _ => permissions.request_timeout_seconds.is_some(),
        };
        let stronger = self.layers.iter().filter(|(origin, _)| matches!(origin, Origin::Managed | Origin::Flag));
        stronger.filter(|(_, settings)| sets(settings)).map(|(origin, _)| origin).next()
    }
}

//! Judges a script. One part is enough to deny it or to ask; to allow it, every part must be allowed.

use std::cell::OnceCell;
use std::path::PathBuf;

use treadle_api::{LossKind, Mode, RuleKind};
use treadle_config::{FileUse, Listed};
use treadle_exec::sandbox::Kind;
use treadle_exec::shell::Words;

use super::destructive::{Threat, forces_push, threats};
use super::script::{MAX_WORDS, Script, program};
use super::{Access, By, Reason, Ruling, Way, is_env_file, read_only, suggest};
use crate::tools::{GIT, Spec};

const ALONE: &str = "Git's folder is read-only in the sandbox, so that could not work. Run the Git command by itself, \
    with no option before its verb, and the user is asked.";
const NO_WAY_OUT: &str = "The settings forbid running a command outside the sandbox.";

impl Access {
    pub(super) async fn judge_command(&self, spec: &Spec, text: &str, asks_to_leave: bool) -> (Ruling, Way) {
        let (ruling, way, threats, is_in_place) = {
            let script = Script::read(text);
            let threats = self.threats_in(&script);
            let way = self.way(spec, &script, asks_to_leave, &threats);
            (self.rule_on(spec, &script, asks_to_leave, way), way, threats, !script.changes_folder())
        };
        match ruling {
            Ruling::Refuse { .. } => (ruling, way),
            _ if way == Way::Sandboxed
                && self.sandbox != Some(Kind::Landlock)
                && is_in_place
                && needs_git_folder(&threats) =>
            {
                (Ruling::by_policy(if self.resolved.safety.unsandboxed_commands { ALONE } else { NO_WAY_OUT }), way)
            }
            _ if !threats.is_empty() => (Ruling::ask(Reason::DestructiveGit(self.losses(threats).await)), way),
            _ => (ruling, way),
        }
    }

    pub fn is_read_only_script(&self, text: &str) -> bool {
        let is_known = |part: &Words| {
            part.iter()
                .map(Option::as_deref)
                .collect::<Option<Vec<_>>>()
                .is_some_and(|words| read_only::is_read_only(&words))
        };
        treadle_exec::shell::strict(text).is_some_and(|parts| parts.iter().all(is_known))
    }

    fn threats_in(&self, script: &Script) -> Vec<Threat> {
        let all = script
            .suspects
            .iter()
            .filter(|_| self.mode != Mode::Full)
            .flat_map(|command| threats(command, &self.places.workspace));
        all.map(|(kind, stake)| (kind, stake.filter(|_| !script.changes_folder()))).collect()
    }

    fn way(&self, spec: &Spec, script: &Script, asks_to_leave: bool, threats: &[Threat]) -> Way {
        // Git's folder is read-only in the sandbox, so what the user has just approved could not work there.
        let is_plain_git = || {
            let is_plain = |part: &Words| {
                program(part) == "git"
                    && part.get(1).is_some_and(|verb| {
                        verb.as_deref().is_some_and(|verb| !verb.starts_with('-') && !verb.starts_with("filter"))
                    })
            };
            let is_threat = |part: &Words| !super::destructive::threats(part, &self.places.workspace).is_empty();
            let is_known = |part: &Words| {
                (is_plain(part) && is_threat(part)) || (program(part) != "cd" && self.is_harmless(part, script))
            };
            script.parts().is_some_and(|parts| parts.iter().all(is_known))
        };
        let may_leave = self.resolved.safety.unsandboxed_commands;
        match self.sandbox {
            _ if !self.wants_sandbox() || asks_to_leave => Way::Free,
            _ if spec.name != GIT
                && self.mode != Mode::Plan
                && self.allowing(RuleKind::Unsandboxed, script).is_some_and(|rules| !rules.is_empty()) =>
            {
                Way::Excluded
            }
            None => Way::Free,
            Some(kind) if kind != Kind::Landlock && may_leave && needs_git_folder(threats) && is_plain_git() => {
                Way::PlainGit
            }
            Some(_) => Way::Sandboxed,
        }
    }

    fn rule_on(&self, spec: &Spec, script: &Script, asks_to_leave: bool, way: Way) -> Ruling {
        let files = OnceCell::new();
        let files = || files.get_or_init(|| self.named_files(script, FileUse::Read));
        let naming = |kind| {
            let has_it =
                |listed: &&Listed| listed.rule.commands().is_some_and(|it| it.may_be_in(script.text, &script.suspects));
            self.resolved.of(kind).find(|listed| spec.is_covered_by(&listed.rule) || has_it(listed))
        };
        let reading = |kind| {
            self.file_rules(kind, FileUse::Read)
                .find(|(_, named)| files().iter().any(|file| named.has(file)))
                .map(|(listed, _)| listed)
        };
        let editing = || {
            self.file_rules(RuleKind::Deny, FileUse::Edit).next()?;
            self.named_files(script, FileUse::Edit)
                .iter()
                .find_map(|file| self.rule_for(RuleKind::Deny, FileUse::Edit, file))
        };
        // Where there are no mounts to hide a file, its name in the command is the best that there is to go by.
        let has_mounts = way == Way::Sandboxed && self.sandbox != Some(Kind::Landlock);
        if let Some(listed) =
            naming(RuleKind::Deny).or_else(|| (!has_mounts).then(|| reading(RuleKind::Deny).or_else(editing))?)
        {
            return Ruling::denied_by(listed);
        }
        if script.suspects.iter().any(forces_push) {
            return Ruling::by_policy("Only the user can force a push, in the Git tab.");
        }
        let is_read_only =
            || script.parts().is_some_and(|parts| parts.iter().all(|part| self.is_harmless(part, script)));
        if self.mode == Mode::Plan && (asks_to_leave || !is_read_only()) {
            return Ruling::by_plan_mode();
        }
        if asks_to_leave && self.wants_sandbox() {
            return match self.resolved.safety.unsandboxed_commands {
                true => Ruling::ask(Reason::LeavesSandbox),
                false => Ruling::by_policy(NO_WAY_OUT),
            };
        }
        if let Some(listed) = naming(RuleKind::Ask).or_else(|| reading(RuleKind::Ask)) {
            return Ruling::asked_by(listed);
        }
        if self.wants_sandbox() && way == Way::Free {
            return Ruling::ask(Reason::NoSandbox);
        }
        let exposure = match script.text.contains(".env")
            && files().iter().any(|file| is_env_file(file) && file.exists() && self.env_rule(file).is_none())
        {
            true => Some(Reason::EnvFile),
            false => (way != Way::Sandboxed && dumps_environment(script)).then_some(Reason::EnvironmentDump),
        };
        if let Some(reason) = exposure {
            // Only a rule for this very command says that the user has thought of what it prints.
            let exact = self
                .resolved
                .of(RuleKind::Allow)
                .find(|listed| listed.rule.commands().is_some_and(|it| it.is(script.text)));
            return exact.map_or_else(
                || self.asking(reason, suggest::for_script(script.text, None)),
                |listed| Ruling::allowed_by(&[listed]),
            );
        }
        if self.mode == Mode::Full || (self.mode == Mode::Auto && way == Way::Sandboxed) {
            return Ruling::allow(By::Mode(self.mode));
        }
        if self.can_save() && self.planned.iter().any(|planned| is_same_command(planned, script.text)) {
            return Ruling::allow(By::Plan);
        }
        let whole = self
            .resolved
            .of(RuleKind::Allow)
            .find(|listed| spec.is_covered_by(&listed.rule))
            .map(|listed| vec![listed]);
        let excluding = || {
            (self.mode == Mode::Auto && way == Way::Excluded).then(|| self.allowing(RuleKind::Unsandboxed, script))?
        };
        match whole.or_else(excluding).or_else(|| self.allowing(RuleKind::Allow, script)) {
            Some(rules) if rules.is_empty() => Ruling::allow(By::ReadOnly),
            Some(rules) => Ruling::allowed_by(&rules),
            None => {
                let is_open =
                    |part: &&Words| !self.is_harmless(part, script) && self.rule_with(RuleKind::Allow, part).is_none();
                let open = script.parts().map(|parts| parts.iter().filter(is_open).collect::<Vec<_>>());
                self.asking(Reason::Mode, suggest::for_script(script.text, open.as_deref()))
            }
        }
    }

    /// The rules that cover all of the script. It needs none for parts that are read-only.
    fn allowing(&self, kind: RuleKind, script: &Script) -> Option<Vec<&Listed>> {
        if kind == RuleKind::Unsandboxed && self.resolved.of(kind).next().is_none() {
            return None;
        }
        let by_parts = script.parts().and_then(|parts| {
            parts.iter().filter(|part| !self.is_harmless(part, script)).map(|part| self.rule_with(kind, part)).collect()
        });
        by_parts.or_else(|| {
            Some(vec![
                self.resolved.of(kind).find(|listed| listed.rule.commands().is_some_and(|it| it.is(script.text)))?,
            ])
        })
    }

    fn rule_with(&self, kind: RuleKind, part: &Words) -> Option<&Listed> {
        self.resolved.of(kind).find(|listed| listed.rule.commands().is_some_and(|it| it.surely_has(part)))
    }

    /// Whether it is read-only, and names only what `Read` could open unasked.
    fn is_harmless(&self, part: &Words, script: &Script) -> bool {
        let Some(words) = part.iter().map(Option::as_deref).collect::<Option<Vec<_>>>() else { return false };
        let folders = self.folders_of(script);
        let is_open = |path: PathBuf| !path.exists() || (self.holds(&path) && self.is_open(&path));
        let is_fine = |word: &&str| match word.strip_prefix('-').map(|option| option.split_once('=')) {
            Some(None) => !word.contains(['/', '.']),
            value => {
                let name = value.flatten().map_or(*word, |(_, value)| value);
                folders.iter().filter_map(|folder| self.locate(folder, name)).all(is_open)
            }
        };
        // After a second change of folder, a relative name could mean anything.
        folders.len() <= 2
            && words.len() <= MAX_WORDS
            && read_only::is_read_only(&words)
            && words[1..].iter().all(is_fine)
    }
}

/// Argument for argument. Only a single command of plain words may be spaced or quoted another way.
fn is_same_command(one: &str, other: &str) -> bool {
    let is_plain = |text: &str| text.chars().all(|c| c.is_alphanumeric() || " '\"-_./:=,@+".contains(c));
    let words = |text: &str| treadle_exec::shell::strict(text).filter(|parts| is_plain(text) && parts.len() == 1);
    one.trim() == other.trim() || words(one).is_some_and(|own| Some(own) == words(other))
}

fn needs_git_folder(threats: &[Threat]) -> bool {
    threats.iter().any(|(kind, _)| *kind != LossKind::UntrackedFiles)
}

fn dumps_environment(script: &Script) -> bool {
    let is_dump = |command: &Words| {
        let is_bare = command
            .iter()
            .skip(1)
            .all(|word| word.as_deref().is_some_and(|word| word.starts_with('-') || word.contains('=')));
        (["env", "printenv"].contains(&program(command)) && is_bare)
            || (program(command) == "set" && command.len() == 1)
    };
    // The parser does not take these for commands.
    let is_listing = |piece: &str| {
        matches!(
            piece.split_whitespace().collect::<Vec<_>>()[..],
            ["export" | "declare" | "typeset"] | ["export" | "declare" | "typeset", "-p" | "-x"]
        )
    };
    script.suspects.iter().any(is_dump)
        || script.text.split([';', '&', '|', '>', '\n', '(', ')']).any(is_listing)
        || script.text.split_whitespace().any(|word| word.contains("/proc/") && word.contains("/environ"))
}

//! Git commands that throw work away, and what each would take.

use std::path::Path;

use treadle_api::LossKind;
use treadle_exec::shell::Words;
use treadle_workspace::git::{Repository, Stake};

use super::{Access, Loss};

const SHOWN_ITEMS: usize = 20;
/// Git's own options that take the next word.
const WITH_VALUE: [&str; 5] = ["-C", "-c", "--git-dir", "--work-tree", "--namespace"];

/// The stake is none where it cannot be worked out.
pub type Threat = (LossKind, Option<Stake>);

/// Empty for any other command.
pub fn threats(command: &Words, root: &Path) -> Vec<Threat> {
    let words: Vec<_> = command.iter().map(|word| word.as_deref().unwrap_or_default()).collect();
    let ["git", after @ ..] = &words[..] else { return Vec::new() };
    let mut rest = after;
    while let Some(option) = rest.first().filter(|word| word.starts_with('-')) {
        rest = rest.get(1 + usize::from(WITH_VALUE.contains(option))..).unwrap_or_default();
    }
    let is_certain = rest.len() == after.len() && command.iter().all(Option::is_some);
    let Some((verb, arguments)) = rest.split_first() else { return Vec::new() };
    of_verb(verb, arguments, root).into_iter().map(|(kind, stake)| (kind, stake.filter(|_| is_certain))).collect()
}

pub fn forces_push(command: &Words) -> bool {
    let is_force = |word: &String| {
        word.starts_with('+')
            || word.starts_with("--force")
            || word == "--mirror"
            || (word.starts_with('-') && !word.starts_with("--") && word.contains('f'))
    };
    let is_push = threats(command, Path::new("/")).iter().any(|(kind, _)| *kind == LossKind::RemoteHistory);
    is_push && command.iter().flatten().any(is_force)
}

fn of_verb(verb: &str, arguments: &[&str], root: &Path) -> Vec<Threat> {
    let is_long = |word: &str, name: &str| {
        word.len() > 3
            && word.strip_prefix("--").is_some_and(|given| name.starts_with(given) || given.starts_with(name))
    };
    let has_long = |name: &str| arguments.iter().any(|word| is_long(word, name));
    let has_letter = |letter: char| {
        arguments.iter().any(|word| word.starts_with('-') && !word.starts_with("--") && word.contains(letter))
    };
    let operands: Vec<_> =
        arguments.iter().filter(|word| !word.starts_with('-')).map(|word| word.to_string()).collect();
    let (is_forced, first) = (has_letter('f') || has_long("force"), operands.first().map_or("", String::as_str));
    let changes = |paths: Vec<String>| (LossKind::Changes, Some(Stake::Changes(paths)));
    let is_path = |word: &String| word.is_empty() || word.contains('*') || root.join(word).exists();
    let in_the_way =
        operands.last().map(|revision| (LossKind::UntrackedFiles, Some(Stake::InTheWay(revision.clone()))));
    match verb {
        "reset" if has_long("hard") || has_long("merge") => {
            let commits = operands.first().map(|revision| (LossKind::Commits, Some(Stake::Beyond(revision.clone()))));
            [changes(Vec::new())].into_iter().chain(in_the_way).chain(commits).collect()
        }
        "clean" if !has_letter('n') && !has_long("dry-run") => {
            let stake = Stake::Untracked {
                letters: "dxX".chars().filter(|&letter| has_letter(letter)).collect(),
                paths: operands,
            };
            vec![(LossKind::UntrackedFiles, Some(stake).filter(|_| !has_letter('e') && !has_long("exclude")))]
        }
        "checkout" | "switch" if is_forced || has_long("discard-changes") => {
            [changes(Vec::new())].into_iter().chain(in_the_way).collect()
        }
        "checkout" if arguments.contains(&"--") || (!has_letter('b') && operands.iter().any(is_path)) => {
            vec![changes(operands)]
        }
        "restore" if has_letter('W') || has_long("worktree") || !(has_letter('S') || has_long("staged")) => {
            vec![changes(operands)]
        }
        "rm" if is_forced && !has_long("cached") => vec![changes(operands)],
        "stash" if first == "drop" || first == "clear" => vec![(LossKind::Stashes, Some(Stake::Stashes))],
        "branch" if has_letter('D') || (is_forced && (has_letter('d') || has_long("delete"))) => {
            operands.into_iter().map(|name| (LossKind::Commits, Some(Stake::Branch(name)))).collect()
        }
        "push"
            if is_forced
                || has_letter('d')
                || ["delete", "mirror", "prune"].into_iter().any(has_long)
                || operands.iter().any(|word| word.starts_with(['+', ':'])) =>
        {
            vec![(LossKind::RemoteHistory, None)]
        }
        "worktree" if first == "remove" && is_forced => vec![(LossKind::Changes, None)],
        "reflog" if first == "expire" || first == "delete" => vec![(LossKind::Commits, None)],
        "update-ref" if has_letter('d') => vec![(LossKind::Commits, None)],
        "filter-branch" | "filter-repo" | "prune" => vec![(LossKind::Commits, None)],
        _ => Vec::new(),
    }
}

impl Access {
    pub(super) async fn losses(&self, threats: Vec<Threat>) -> Vec<Loss> {
        // Whatever keeps Git from answering shows as a loss that could not be worked out.
        let repository = Repository::find(&self.engine.processes, &self.workspace).await.ok().flatten();
        let mut losses = Vec::new();
        for (kind, stake) in threats {
            let is_rare = matches!(stake, Some(Stake::InTheWay(_)));
            let mut items = match repository.as_ref().zip(stake) {
                Some((repository, stake)) => repository.at_stake(&stake).await.ok(),
                None => None,
            };
            if is_rare && items.as_ref().is_none_or(Vec::is_empty) {
                continue;
            }
            let more = items.as_mut().map_or(0, |items| items.split_off(items.len().min(SHOWN_ITEMS)).len());
            losses.push(Loss { kind, items, more: more as u32 });
        }
        losses.dedup();
        losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_commands_that_throw_work_away_are_threats() {
        let is_threat =
            |script| treadle_exec::shell::broad(script).iter().any(|words| !threats(words, Path::new("/")).is_empty());
        for script in [
            "git reset --hard",
            "git -C x clean -xdf",
            "git checkout .",
            "git checkout main -- a",
            "git restore a",
            "sh -c 'git stash drop'",
            "git branch -D a",
            "git push --force-with-lease",
            "git push origin +main",
            "git push origin :old",
            "git reset --har",
        ] {
            assert!(is_threat(script), "{script}");
        }
        for script in [
            "git reset a",
            "git clean -n",
            "git checkout -b etc",
            "git restore --staged a",
            "git stash",
            "git branch -d a",
            "git push --follow-tags",
        ] {
            assert!(!is_threat(script), "{script}");
        }
    }
}

//! The reading that may deny.

use std::collections::BTreeSet;

use super::{Words, nodes, parse, text, words};

/// Any of their arguments may start a command.
const RUNNERS: &[&str] = &[
    "builtin", "busybox", "chroot", "command", "coproc", "doas", "env", "exec", "find", "flock", "ionice", "nice",
    "nohup", "parallel", "setsid", "stdbuf", "strace", "sudo", "taskset", "time", "timeout", "unshare", "watch",
    "xargs",
];
/// Any of their arguments, all of them together, or their input may be a script.
const SHELLS: &[&str] = &["bash", "dash", "env", "eval", "fish", "flock", "ksh", "sh", "su", "trap", "watch", "zsh"];
/// Past this, a script inside a script is only cut at its punctuation.
const MAX_SCRIPTS: usize = 64;
/// No rule names more of a command, and a runner's tails would otherwise take quadratic room.
const TAIL_WORDS: usize = 32;

/// All that looks like a command, in any branch, substitution or wrapper. Programs are named without their folders.
pub fn broad(script: &str) -> BTreeSet<Words> {
    let (mut found, mut scripts, mut read) = (BTreeSet::new(), vec![script.to_owned()], 0);
    // Bash joins such lines before it reads words, except in comments and single quotes.
    scripts.extend(script.contains("\\\n").then(|| script.replace("\\\n", "")));
    while let Some(script) = scripts.pop() {
        read += 1;
        let tree = (read <= MAX_SCRIPTS).then(|| parse(&script)).flatten();
        let is_sound = tree.as_ref().is_some_and(|tree| !tree.root_node().has_error());
        let mut commands = if is_sound { Vec::new() } else { roughly(&script) };
        let mut inputs = Vec::new();
        for node in tree.iter().flat_map(nodes) {
            match node.kind() {
                "command" => commands.push(words::of(node, &script)),
                "heredoc_body" => inputs.push(text(node, &script).to_owned()),
                "herestring_redirect" => {
                    inputs.extend(node.named_child(0).and_then(|word| words::literal(word, &script)))
                }
                _ => {}
            }
        }
        for command in commands.iter().flat_map(|command| with_tails(command)) {
            if is_among(&command, SHELLS) && tree.is_some() && !found.contains(&command) {
                let arguments: Vec<_> = command[1..].iter().flatten().cloned().collect();
                scripts.push(arguments.join(" "));
                scripts.extend(arguments.into_iter().chain(inputs.drain(..)));
            }
            found.insert(command);
        }
    }
    found
}

fn is_among(command: &Words, names: &[&str]) -> bool {
    command.first().and_then(Option::as_deref).is_some_and(|name| names.contains(&name))
}

fn with_tails(command: &[Option<String>]) -> Vec<Words> {
    let named = |words: &[Option<String>]| {
        let mut words = words.to_vec();
        if let Some(Some(name)) = words.first_mut() {
            *name = name.rsplit('/').next().unwrap_or_default().into();
        }
        words
    };
    let whole = named(command);
    let starts = if is_among(&whole, RUNNERS) { 1..command.len() } else { 0..0 };
    starts.map(|start| named(&command[start..command.len().min(start + TAIL_WORDS)])).chain([whole]).collect()
}

/// For text that the parser cannot read, of which bash may still run a part. Any word may start a command.
fn roughly(script: &str) -> Vec<Words> {
    let word = |word: &str| Some(word.replace(['"', '\'', '\\'], ""));
    let piece = |piece: &str| [word(RUNNERS[0])].into_iter().chain(piece.split_whitespace().map(word)).collect();
    script.split([';', '&', '|', '(', ')', '`', '\n']).map(piece).collect()
}

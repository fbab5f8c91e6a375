//! The commands that a rule names.

use std::collections::BTreeSet;

use treadle_exec::shell::{self, Words};

#[derive(Debug, Clone)]
pub struct Commands {
    /// With `:*` at its end written as ` *`.
    text: String,
    /// Set if it is one plain command, with no wildcard but at its end.
    words: Option<Vec<String>>,
    is_prefix: bool,
}

impl Commands {
    pub(super) fn parse(text: &str) -> Self {
        let prefix = text.strip_suffix(":*").or(text.strip_suffix(" *"));
        let only = shell::strict(prefix.unwrap_or(text)).and_then(|commands| <[Words; 1]>::try_from(commands).ok());
        Self {
            text: prefix.map_or_else(|| text.into(), |prefix| format!("{prefix} *")),
            words: only.and_then(|[words]| words.into_iter().collect()),
            is_prefix: prefix.is_some(),
        }
    }

    /// Whether it is this script, letter for letter.
    pub fn is(&self, script: &str) -> bool {
        self.text == script.trim()
    }

    /// Whether a command of the strict reading surely is one of them.
    pub fn surely_has(&self, command: &Words) -> bool {
        let Some(words) = &self.words else {
            return command
                .iter()
                .cloned()
                .collect::<Option<Vec<_>>>()
                .is_some_and(|words| self.fits(&words.join(" ")));
        };
        (command.len() == words.len() || (self.is_prefix && command.len() > words.len()))
            && words.iter().zip(command).all(|(word, given)| given.as_ref() == Some(word))
    }

    /// Whether the script may run one of them. `suspects` are its broad reading.
    pub fn may_be_in(&self, script: &str, suspects: &BTreeSet<Words>) -> bool {
        let line = |command: &Words| command.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" ");
        match &self.words {
            Some(words) => suspects.iter().any(|command| self.may_have(words, command)),
            None => {
                script.contains(&self.text)
                    || self.fits(script.trim())
                    || suspects.iter().any(|command| self.fits(&line(command)))
            }
        }
    }

    /// Options, each perhaps with a value, can come between the rule's words.
    fn may_have(&self, words: &[String], command: &Words) -> bool {
        let (Some((name, wanted)), Some((given_name, given))) = (words.split_first(), command.split_first()) else {
            return false;
        };
        let (mut wanted, mut follows_option) = (wanted.iter().peekable(), false);
        for word in given.iter().map(Option::as_deref) {
            let is_option = word.is_some_and(|word| word.starts_with('-'));
            let is_wanted = wanted.next_if(|next| word == Some(next)).is_some();
            if !(is_wanted
                || is_option
                || follows_option
                || word.is_none()
                || (self.is_prefix && wanted.peek().is_none()))
            {
                return false;
            }
            follows_option = is_option;
        }
        given_name.as_deref() == name.rsplit('/').next() && wanted.peek().is_none()
    }

    /// Each `*` stands for any text.
    fn fits(&self, line: &str) -> bool {
        let line = if self.is_prefix { format!("{line} ") } else { line.into() };
        let mut pieces = self.text.split('*');
        let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back());
        let rest = line
            .strip_prefix(first)
            .and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)));
        rest.is_some_and(|rest| last.map_or(rest.is_empty(), |last| rest.ends_with(last)))
    }
}

/// A word as bash would read it back.
pub fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:=@%+,".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r#"'"'"'"#)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_ends_at_a_word_and_a_wildcard_stays_in_one_command() {
        let allows =
            |rule, script| shell::strict(script).unwrap().iter().all(|part| Commands::parse(rule).surely_has(part));
        let scripts = ["npm test -- -t 'a b'", "timeout 9 npm test", "npm testify", "npm test; id"];
        assert_eq!(scripts.map(|script| allows("npm test:*", script)), [true, true, false, false]);
        let scripts = ["git log main", "git a; id main", "git $X main", "git log main2"];
        assert_eq!(scripts.map(|script| allows("git * main", script)), [true, false, false, false]);
    }

    #[test]
    fn options_and_wrappers_do_not_hide_a_denied_command() {
        let denies = |rule, script| Commands::parse(rule).may_be_in(script, &shell::broad(script));
        let scripts =
            ["git -C x --no-pager push origin", "ls && sudo /bin/git push", "git stash push", "echo 'git push'"];
        assert_eq!(scripts.map(|script| denies("git push:*", script)), [true, true, false, false]);
        assert!(denies("curl * | sh", "curl -s a | sh") && denies("git * --force:*", "ls; git push --force"));
    }
}

//! A program that an extension starts.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use serde::Deserialize;
use treadle_exec::programs;

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Program {
    pub command: String,
    #[serde(default)]
    pub args: Vec<String>,
    #[serde(default, deserialize_with = "super::texts")]
    pub env: BTreeMap<String, String>,
    /// Relative to the workspace.
    pub cwd: Option<String>,
}

impl Program {
    pub fn parse(line: &str) -> Result<Self, String> {
        let words = shell_words::split(line).map_err(|_| "The command has a quote that is not closed")?;
        let (command, args) = words.split_first().ok_or("The command is empty")?;
        Ok(Self { command: command.clone(), args: args.into(), ..Self::default() })
    }

    pub fn line(&self) -> String {
        shell_words::join([&self.command].into_iter().chain(&self.args))
    }

    /// A path, a variable or a `PATH` of its own has a meaning only once it is started.
    pub fn is_surely_missing(&self, search_path: &OsStr) -> bool {
        !self.command.contains(['/', '\\', '$']) && !self.env.contains_key("PATH") && !self.is_on(search_path)
    }

    pub(super) fn is_on(&self, search_path: &OsStr) -> bool {
        programs::find(&self.command, search_path).is_some()
    }

    /// The first of these command lines whose program is installed.
    pub(super) fn first_of(lines: &[&str], search_path: &OsStr) -> Option<Self> {
        lines.iter().flat_map(|line| Self::parse(line)).find(|program| program.is_on(search_path))
    }
}

/// Its variables may be secrets.
impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.command)
    }
}

/// Puts values in place of `${NAME}` and `${NAME:-default}`. The error is the name that has neither.
pub fn expand(mut text: &str, value_of: impl Fn(&str) -> Option<String>) -> Result<String, String> {
    let mut whole = String::new();
    while let Some((before, (inner, after))) =
        text.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        let (name, default) = inner.split_once(":-").map_or((inner, None), |(name, default)| (name, Some(default)));
        let value = value_of(name).filter(|value| !value.is_empty() || default.is_none());
        whole = whole + before + &value.or(default.map(String::from)).ok_or(name)?;
        text = after;
    }
    Ok(whole + text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_put_in_once_and_a_missing_one_is_named() {
        let value_of = |name: &str| (name == "A").then(|| "${B}".to_owned());
        assert_eq!(expand("${A}/${B:-b}/$C/${", value_of).unwrap(), "${B}/b/$C/${");
        assert_eq!(expand("${A}${B}", value_of).unwrap_err(), "B");
    }
}

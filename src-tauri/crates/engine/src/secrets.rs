//! Keeps keys out of the log and out of child processes.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use treadle_config::{Environment, Settings};
use treadle_exec::{Processes, Variables, without_colours};
use treadle_net::{Masker, Secret};
use treadle_workspace::Workspace;

use crate::Options;
use crate::access::is_env_file;
use crate::models::key_variables;

/// The values of variables with these endings are masked, and kept out of the sandbox.
const SECRET_NAMES: [&str; 6] = ["_SECRET", "_SECRET_KEY", "_SECRET_ACCESS_KEY", "_TOKEN", "_API_KEY", "PASSWORD"];
/// In a `.env` file, a name with one of these anywhere in it is taken for a secret's.
const SECRET_WORDS: [&str; 4] = ["KEY", "PASS", "SECRET", "TOKEN"];
const ENV_LINES: usize = 500;
/// A shorter key is a stand-in for a local server, and may be part of any other value.
const KEY_BYTES: usize = 12;
/// These would point a child's Git at another repository, as they do when Treadle is run from a hook.
const GIT_LOCATIONS: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

pub fn masker(salt: &str, environment: &Environment) -> Masker {
    let masker = Masker::new(salt.as_bytes());
    learn(&masker, environment);
    masker
}

/// From the settings of a server or a hook.
pub fn learn_written(masker: &Masker, settings: &serde_json::Value) {
    treadle_config::extensions::all_secrets(settings).into_iter().for_each(|value| masker.learn(&Secret::new(value)));
}

pub fn learn(masker: &Masker, environment: &Environment) {
    key_variables().filter_map(|name| environment.text(name)).for_each(|key| masker.learn(&Secret::new(key)));
    for name in environment.iter().filter_map(|(name, _)| name.to_str()) {
        if let Some(value) = environment.text(name).filter(|value| is_secret(name, value)) {
            masker.learn(&Secret::new(value));
        }
    }
}

/// A command can print a `.env` file without naming it, so its secrets are known beforehand.
pub fn learn_env_files(masker: &Masker, workspace: &Workspace) {
    let names = workspace
        .root()
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    for name in names.filter(|name| name.starts_with(".env") && is_env_file(&workspace.root().join(name))) {
        let bytes = workspace.resolve(&name).ok().and_then(|file| file.read().ok()).unwrap_or_default();
        for (name, value) in
            String::from_utf8_lossy(&bytes).lines().filter_map(|line| line.split_once('=')).take(ENV_LINES)
        {
            let value = value.split(" #").next().unwrap_or_default().trim().trim_matches(['"', '\'']);
            if SECRET_WORDS.iter().any(|word| name.contains(word))
                && !name.contains("PUBLIC")
                && !value.starts_with(['/', '.', '$'])
                && !value.contains("://")
            {
                masker.learn(&Secret::new(value));
            }
        }
    }
}

pub fn is_secret(name: &str, value: &str) -> bool {
    // A path names where a secret is kept.
    SECRET_NAMES.iter().any(|ending| name.ends_with(ending)) && !value.starts_with('/')
}

/// The desktop hands the app a bare environment, so there the login shell is asked for the user's own.
pub fn processes(options: &Options, settings: &Settings, masker: &Arc<Masker>) -> Processes {
    let mut keys = Keys::of(settings, &options.environment);
    let processes = Processes::new(options.launcher.clone(), keys.left_out_of(&options.environment));
    if !options.stays {
        return processes;
    }
    let masker = masker.clone();
    processes.with_login_shell(move |variables| {
        let environment = variables.into_iter().collect();
        learn(&masker, &environment);
        keys.learn(&environment);
        keys.left_out_of(&environment)
    })
}

/// The providers' keys that are in the environment.
pub struct Keys {
    names: Vec<String>,
    values: Vec<String>,
}

impl Keys {
    pub fn of(settings: &Settings, environment: &Environment) -> Self {
        let named = settings.providers.values().filter_map(|saved| Some(saved.key_variable.as_ref()?.as_str().into()));
        let mut keys = Self { names: key_variables().map(String::from).chain(named).collect(), values: Vec::new() };
        keys.learn(environment);
        keys
    }

    fn learn(&mut self, environment: &Environment) {
        let values = self.names.iter().filter_map(|name| environment.text(name));
        self.values.extend(values.filter(|value| value.len() >= KEY_BYTES).map(String::from));
    }

    pub fn are_in(&self, value: &OsStr) -> bool {
        let value = value.to_string_lossy();
        self.values.iter().any(|key| value.contains(key))
    }

    /// A copy under another name goes too.
    pub fn admit(&self, name: &OsStr, value: &OsStr) -> bool {
        let mut withheld = self.names.iter().map(String::as_str).chain(GIT_LOCATIONS);
        !withheld.any(|withheld| name == withheld) && !self.are_in(value)
    }

    fn left_out_of(&self, environment: &Environment) -> Variables {
        let admitted = environment.iter().filter(|(name, value)| self.admit(name, value));
        admitted.map(|(name, value)| (name.clone(), value.clone())).collect()
    }
}

/// The value as JSON with every string masked, so that a new field is covered without anyone remembering it.
pub fn masked_json(masker: &Masker, value: &impl Serialize) -> serde_json::Result<String> {
    let mut value = serde_json::to_value(value)?;
    mask_strings(masker, &mut value);
    serde_json::to_string(&value)
}

/// Says whether anything changed.
fn mask_strings(masker: &Masker, value: &mut Value) -> bool {
    match value {
        Value::String(text) => match masker.mask(text) {
            Cow::Owned(masked) if masked != *text => {
                *text = masked;
                true
            }
            _ => false,
        },
        Value::Array(values) => values.iter_mut().fold(false, |changed, value| mask_strings(masker, value) | changed),
        Value::Object(fields) => {
            let is_reasoning = fields.get("type").is_some_and(|kind| kind == "reasoning");
            fields.iter_mut().fold(false, |changed, (name, value)| match name.as_str() {
                // A vendor has signed it, and refuses it if a byte differs.
                "opaque" if is_reasoning => changed,
                "arguments" => mask_inner_json(masker, value) | mask_strings(masker, value) | changed,
                _ => mask_strings(masker, value) | changed,
            })
        }
        _ => false,
    }
}

/// A call's arguments are JSON inside a string, where an escape could hide a secret from the masker.
fn mask_inner_json(masker: &Masker, value: &mut Value) -> bool {
    let Some(mut inner) = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok()) else {
        return false;
    };
    let is_changed = mask_strings(masker, &mut inner);
    if is_changed {
        *value = inner.to_string().into();
    }
    is_changed
}

/// Applies `hide` to coloured output. If a colour splits something that it would hide, the colours go.
pub fn through_colours<T: AsRef<str>>(text: &str, hide: impl Fn(&str) -> T) -> T {
    let coloured = hide(text);
    match without_colours(text) {
        Cow::Borrowed(_) => coloured,
        Cow::Owned(plain) => {
            Some(hide(&plain)).filter(|plain| plain.as_ref() != without_colours(coloured.as_ref())).unwrap_or(coloured)
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const KEY: &str = "made-up-key-0123456789";

    fn knowing_the_key() -> Masker {
        masker("salt", &[("OPENAI_API_KEY", KEY)].into_iter().collect())
    }

    #[test]
    fn every_string_is_masked_except_signed_reasoning() {
        let escaped = format!(r#"{{"text": "\u006d{}"}}"#, &KEY[1..]);
        let event = json!({"deep": [{"text": KEY, "opaque": KEY}], "arguments": escaped, "block": {"type": "reasoning", "opaque": KEY}});
        let masked = masked_json(&knowing_the_key(), &event).unwrap();
        assert_eq!(masked.matches(&KEY[1..]).count(), 1, "{masked}");
        assert_eq!(serde_json::from_str::<Value>(&masked).unwrap()["block"]["opaque"], KEY);
    }

    #[test]
    fn the_values_of_variables_that_are_named_as_secrets_are_masked() {
        let variables = [("PGPASSWORD", KEY), ("CI_TOKEN", "/run/secrets/token"), ("EDITOR", "a-long-editor-name")];
        let masker = masker("salt", &variables.into_iter().collect());
        assert_eq!(variables.map(|(_, value)| masker.mask(value) == value), [false, true, true]);
    }

    #[test]
    fn a_colour_inside_a_key_does_not_hide_it() {
        let masker = knowing_the_key();
        let mask = |text: &str| through_colours(text, |text| masker.mask(text).into_owned());
        assert_eq!(mask(&KEY.replace("key", "\x1b[31mkey\x1b[0m")), masker.mask(KEY));
        assert_eq!(mask(&format!("\x1b[31m{KEY}")), format!("\x1b[31m{}", masker.mask(KEY)));
    }
}

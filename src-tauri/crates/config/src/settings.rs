//! What one settings file holds.

use std::collections::BTreeMap;
use std::path::Path;

use jsonc_parser::cst::CstObject;
use serde::Deserialize;
use serde_json::Value;
use treadle_api::{Lock, RuleKind};

use crate::entries::unique;
use crate::jsonc::{self, SettingsError, input};
use crate::permissions::{Permissions, Sandbox, within};
use crate::providers::VariableName;
use crate::{Budgets, CheckpointCaps, ModelName, ModelSettings, ProviderName, ProviderSettings, RemoteSettings, Rule};

/// An unknown key is an error, because ignoring one could drop a restriction that the user relies on.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    #[serde(rename = "$schema")]
    pub(crate) schema: Option<String>,
    /// As `provider/model`.
    pub model: Option<String>,
    /// Tried in order when a model is overloaded.
    pub fallback_models: Vec<String>,
    #[serde(deserialize_with = "unique")]
    pub providers: BTreeMap<ProviderName, ProviderSettings>,
    #[serde(deserialize_with = "unique")]
    pub models: BTreeMap<ModelName, ModelSettings>,
    pub budgets: Budgets,
    pub checkpoints: CheckpointCaps,
    /// A command line, with `{file}` and `{line}` in it.
    pub editor: Option<String>,
    /// The Chrome or Chromium that agents drive: a program's name or path.
    pub browser: Option<String>,
    pub remote: Option<RemoteSettings>,
    #[serde(deserialize_with = "run_limit")]
    pub max_runs: Option<u32>,
    /// The command that makes a new worktree ready for work.
    pub(crate) worktree_setup: Option<String>,
    pub(crate) permissions: Permissions,
    pub(crate) sandbox: Sandbox,
    #[serde(deserialize_with = "unique")]
    pub(crate) env: BTreeMap<VariableName, VariableValue>,
    #[serde(deserialize_with = "unique")]
    pub(crate) checks: BTreeMap<String, String>,
    #[serde(deserialize_with = "unique")]
    pub(crate) hooks: BTreeMap<String, Vec<Value>>,
    #[serde(deserialize_with = "unique")]
    pub(crate) mcp_servers: BTreeMap<String, Value>,
    #[serde(deserialize_with = "unique")]
    pub(crate) language_servers: BTreeMap<String, Value>,
    #[serde(deserialize_with = "unique")]
    pub(crate) web_search: BTreeMap<String, Value>,
    #[serde(deserialize_with = "unique")]
    pub(crate) agents: BTreeMap<String, Value>,
    /// The keys whose signatures count on a plugin, by name.
    #[serde(deserialize_with = "unique")]
    pub publishers: BTreeMap<String, String>,
    pub(crate) lock: Vec<Lock>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct VariableValue(pub String);

impl TryFrom<Value> for VariableValue {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) if !text.contains('\0') => Ok(Self(text)),
            Value::Number(_) | Value::Bool(_) => Ok(Self(value.to_string())),
            _ => Err("A variable's value must be text"),
        }
    }
}

/// It may be a secret.
impl std::fmt::Debug for VariableValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("…")
    }
}

fn run_limit<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    within(value, Settings::RUNS, "maxRuns must be a whole number from 1 to 256")
}

impl Settings {
    pub const RUNS: std::ops::RangeInclusive<u64> = 1..=256;

    /// How many runs may work at once.
    pub fn run_limit(&self) -> u32 {
        self.max_runs.unwrap_or(16)
    }

    /// A file that does not exist holds the defaults.
    pub fn load(file: &Path) -> Result<Self, SettingsError> {
        jsonc::load(file)
    }

    /// Sets one value, or removes it if it is null, leaving comments and everything else as they are.
    pub fn save(file: &Path, parents: &[&str], key: &str, value: impl Into<Value>) -> Result<(), SettingsError> {
        Self::save_all(file, parents, [(key, value.into())])
    }

    /// As `save`, for several values of one object: all of them or none.
    pub fn save_all<'a>(
        file: &Path,
        parents: &[&str],
        values: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<(), SettingsError> {
        jsonc::edit::<Self>(file, |root| {
            let (object, mut is_changed) = (descend(root, parents), false);
            for (key, value) in values {
                match (object.get(key), value) {
                    (None, Value::Null) => continue,
                    (Some(property), Value::Null) => property.remove(),
                    (Some(property), value) => property.set_value(input(value)),
                    (None, value) => drop(object.append(key, input(value))),
                }
                is_changed = true;
            }
            is_changed
        })
    }

    /// Adds an MCP server or takes it out, in a file that may be another program's.
    pub fn set_server(file: &Path, name: &str, server: Option<Value>) -> Result<(), SettingsError> {
        jsonc::edit::<Value>(file, |root| {
            let servers = root.object_value_or_set("mcpServers");
            servers.get(name).into_iter().for_each(|old| old.remove());
            server.into_iter().for_each(|server| drop(servers.append(name, input(server))));
            true
        })
    }

    /// Adds a rule to its list, or takes it out. The file may also be one of Claude Code's.
    pub fn set_rule(file: &Path, rule: &Rule, is_wanted: bool) -> Result<(), SettingsError> {
        let (parents, key) = place(rule.kind);
        let value = rule.port().map_or_else(|| rule.to_string().into(), Value::from);
        jsonc::edit::<Value>(file, |root| {
            let list = descend(root, parents).array_value_or_set(key);
            let mut same = list.elements();
            same.retain(|entry| {
                entry.to_serde_value().is_some_and(|entry| Rule::written(rule.kind, &entry).is_ok_and(|it| it == *rule))
            });
            let is_change = same.is_empty() == is_wanted;
            match is_wanted {
                true if is_change => drop(list.append(input(value))),
                true => {}
                false => same.into_iter().for_each(|entry| entry.remove()),
            }
            is_change
        })
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.permissions.rules().chain(self.sandbox.rules())
    }
}

fn descend(root: CstObject, parents: &[&str]) -> CstObject {
    parents.iter().fold(root, |object, name| object.object_value_or_set(name))
}

/// Where a file lists the rules of a kind.
pub(crate) fn place(kind: RuleKind) -> (&'static [&'static str], &'static str) {
    match kind {
        RuleKind::Allow => (&["permissions"], "allow"),
        RuleKind::Ask => (&["permissions"], "ask"),
        RuleKind::Deny => (&["permissions"], "deny"),
        RuleKind::Folder => (&["permissions"], "additionalDirectories"),
        RuleKind::Unsandboxed => (&["sandbox"], "excludedCommands"),
        RuleKind::Readable => (&["sandbox"], "allowRead"),
        RuleKind::Variable => (&["sandbox"], "passVariables"),
        RuleKind::Domain => (&["sandbox", "network"], "allowedDomains"),
        RuleKind::PrivateDomain => (&["sandbox", "network"], "privateDomains"),
        RuleKind::HostPort => (&["sandbox", "network"], "hostPorts"),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        fs::write(&file, bytes).unwrap();
        (folder, file)
    }

    #[test]
    fn settings_load_as_people_type_them() {
        let text = "\u{FEFF}{\r\n  // mine\r\n  \"model\": \"a/ü\",\r\n}\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            let (_folder, file) = file_with(bytes);
            assert_eq!(Settings::load(&file).unwrap().model.as_deref(), Some("a/ü"));
        }
    }

    #[test]
    fn a_missing_or_blank_file_holds_the_defaults() {
        let (folder, file) = file_with("// nothing yet\n");
        assert_eq!(Settings::load(&file).unwrap(), Settings::default());
        assert_eq!(Settings::load(&folder.path().join("none.json")).unwrap(), Settings::default());
    }

    #[test]
    fn a_mistake_names_its_line_and_the_file_is_left_alone() {
        for text in ["{\n\n\"model\": \"a\" \"providers\": {}\n}", "{\n\n\"model\": 3\n}", "{\n\n\"modle\": \"a\"\n}"] {
            let (_folder, file) = file_with(text);
            let error = Settings::save(&file, &[], "model", "b").unwrap_err().to_string();
            assert!(error.contains("settings.json:3"), "{error}");
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }

    #[test]
    fn saving_changes_one_value_and_keeps_comments() {
        let (_folder, file) = file_with("{\n  // the fast one\n  \"model\": \"a/b\" // for now\n}\n");
        Settings::save(&file, &[], "model", "c/\"d\\").unwrap();
        assert_eq!(
            fs::read_to_string(&file).unwrap(),
            "{\n  // the fast one\n  \"model\": \"c/\\\"d\\\\\" // for now\n}\n"
        );
        Settings::save(&file, &["providers", "compatible"], "baseUrl", "http://x/v1").unwrap();
        assert_eq!(Settings::load(&file).unwrap().providers["compatible"].base_url.as_deref(), Some("http://x/v1"));
    }

    #[test]
    fn a_rule_is_added_once_and_taken_out_again() {
        let text = "{\n  // mine\n  \"permissions\": { \"deny\": [\"Glob\"] }\n}\n";
        let (_folder, file) = file_with(text);
        let rule = Rule::parse(RuleKind::Deny, "Read(a\"b)").unwrap();
        [true, true].into_iter().for_each(|is_wanted| Settings::set_rule(&file, &rule, is_wanted).unwrap());
        assert_eq!(Settings::load(&file).unwrap().rules().count(), 2);
        Settings::set_rule(&file, &rule, false).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }

    /// The parser names the keys that it knows when it meets one that it does not.
    #[test]
    fn the_published_schema_has_exactly_the_keys_that_are_read() {
        fn compare(schema: &Value, around: &dyn Fn(Value) -> Value) -> usize {
            let inside = |key: &str, inner| compare(inner, &|value| around(Value::from_iter([(key, value)])));
            let Some(properties) = schema["properties"].as_object() else {
                let key = schema["propertyNames"]["examples"][0].as_str();
                return key.map_or(0, |key| inside(key, &schema["additionalProperties"]));
            };
            let error = Settings::deserialize(around(serde_json::json!({"?": 1}))).unwrap_err().to_string();
            assert_eq!(error.split('`').skip(3).step_by(2).collect::<Vec<_>>(), properties.keys().collect::<Vec<_>>());
            1 + properties.iter().map(|(key, inner)| inside(key, inner)).sum::<usize>()
        }
        let schema = serde_json::from_str(include_str!("../../../../docs/settings.schema.json")).unwrap();
        assert_eq!(compare(&schema, &|value| value), 13);
    }
}

//! The parts of Claude Code's project files that hold here too. Their other keys are that program's business.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::permissions::{Permissions, lists};
use crate::providers::VariableName;
use crate::settings::VariableValue;
use crate::{Rule, Settings, rule};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ClaudeSettings {
    permissions: ClaudePermissions,
    env: BTreeMap<VariableName, VariableValue>,
    hooks: Value,
    mcp_servers: BTreeMap<String, Value>,
    pub disable_all_hooks: Option<bool>,
    pub disabled_mcpjson_servers: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClaudePermissions {
    #[serde(deserialize_with = "allow")]
    allow: Vec<Rule>,
    #[serde(deserialize_with = "ask")]
    ask: Vec<Rule>,
    #[serde(deserialize_with = "deny")]
    deny: Vec<Rule>,
    #[serde(deserialize_with = "folders")]
    additional_directories: Vec<Rule>,
}

// Leaving out a rule is safe if it would widen, or if it is for a tool that does not exist here.
lists!(|_| true; allow: Allow, folders: Folder);
lists!(|entry| entry.as_str().is_some_and(|text| !rule::is_tool(text.split('(').next().unwrap_or_default().trim()));
    ask: Ask, deny: Deny);

impl From<ClaudeSettings> for Settings {
    fn from(ClaudeSettings { permissions, env, hooks, mcp_servers, .. }: ClaudeSettings) -> Self {
        // What has the wrong shape becomes a hook that says so.
        let groups = |written| if let Value::Array(groups) = written { groups } else { vec![written] };
        let hooks = match hooks {
            Value::Object(events) => {
                let events = events
                    .into_iter()
                    .filter(|(event, written)| !event.starts_with(['_', '$', '/']) && !written.is_null());
                events.map(|(event, written)| (event, groups(written))).collect()
            }
            Value::Null => BTreeMap::new(),
            other => [("hooks".into(), groups(other))].into(),
        };
        let ClaudePermissions { allow, ask, deny, additional_directories } = permissions;
        let permissions = Permissions { allow, ask, deny, additional_directories, request_timeout_seconds: None };
        Self { permissions, env, hooks, mcp_servers, ..Self::default() }
    }
}

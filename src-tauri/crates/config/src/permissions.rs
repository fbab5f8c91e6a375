//! The `permissions` and `sandbox` settings.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::Value;
use treadle_api::RuleKind;

use crate::Rule;
use crate::models::whole_number;

pub const TIMEOUT_SECONDS: RangeInclusive<u64> = 1..=7 * 86_400;
pub const MEMORY_MB: RangeInclusive<u64> = 16..=u32::MAX as u64;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Permissions {
    #[serde(deserialize_with = "allow")]
    pub allow: Vec<Rule>,
    #[serde(deserialize_with = "ask")]
    pub ask: Vec<Rule>,
    #[serde(deserialize_with = "deny")]
    pub deny: Vec<Rule>,
    #[serde(deserialize_with = "folders")]
    pub additional_directories: Vec<Rule>,
    #[serde(deserialize_with = "seconds")]
    pub request_timeout_seconds: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Sandbox {
    pub enabled: Option<bool>,
    pub allow_unsandboxed_commands: Option<bool>,
    #[serde(deserialize_with = "commands")]
    excluded_commands: Vec<Rule>,
    #[serde(deserialize_with = "megabytes")]
    pub memory_limit_mb: Option<u32>,
    #[serde(deserialize_with = "readable")]
    allow_read: Vec<Rule>,
    #[serde(deserialize_with = "variables")]
    pass_variables: Vec<Rule>,
    network: Network,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Network {
    #[serde(deserialize_with = "domains")]
    allowed_domains: Vec<Rule>,
    #[serde(deserialize_with = "private_domains")]
    private_domains: Vec<Rule>,
    #[serde(deserialize_with = "ports")]
    host_ports: Vec<Rule>,
}

impl Permissions {
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        [&self.deny, &self.ask, &self.allow, &self.additional_directories].into_iter().flatten()
    }
}

impl Sandbox {
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let Network { allowed_domains, private_domains, host_ports } = &self.network;
        let own = [&self.excluded_commands, &self.allow_read, &self.pass_variables];
        [allowed_domains, private_domains, host_ports].into_iter().chain(own).flatten()
    }
}

/// Reads a list one entry at a time, so that a mistake is found at its own line.
pub(crate) struct List {
    pub kind: RuleKind,
    /// Whether a rule that makes no sense here can be left out.
    pub can_skip: fn(&Value) -> bool,
}

impl<'de> Visitor<'de> for List {
    type Value = Vec<Rule>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Vec<Rule>, A::Error> {
        let mut rules = Vec::new();
        while let Some(entry) = entries.next_element::<Value>()? {
            match Rule::written(self.kind, &entry) {
                Ok(rule) => rules.push(rule),
                Err(_) if (self.can_skip)(&entry) => {}
                Err(problem) => return Err(A::Error::custom(problem)),
            }
        }
        Ok(rules)
    }
}

/// Declares a function for serde that reads each kind's list.
macro_rules! lists {
    ($can_skip:expr; $($name:ident: $kind:ident),*) => {$(
        fn $name<'de, D: serde::Deserializer<'de>>(list: D) -> Result<Vec<Rule>, D::Error> {
            list.deserialize_seq(crate::permissions::List { kind: treadle_api::RuleKind::$kind, can_skip: $can_skip })
        }
    )*};
}

pub(crate) use lists;

lists!(|_| false; allow: Allow, ask: Ask, deny: Deny, folders: Folder, commands: Unsandboxed, readable: Readable,
    variables: Variable, domains: Domain, private_domains: PrivateDomain, ports: HostPort);

fn seconds<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    within(value, TIMEOUT_SECONDS, "requestTimeoutSeconds must be a whole number from 1 to 604800")
}

fn megabytes<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    within(value, MEMORY_MB, "memoryLimitMb must be a whole number, at least 16")
}

pub(crate) fn within<'de, D: Deserializer<'de>>(
    value: D,
    range: RangeInclusive<u64>,
    problem: &str,
) -> Result<Option<u32>, D::Error> {
    let number = Option::<Value>::deserialize(value)?;
    number.map(|number| whole_number(&number, range).ok_or_else(|| D::Error::custom(problem))).transpose()
}

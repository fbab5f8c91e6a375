//! The `providers` setting. No complaint here quotes a value, since a misplaced key is the likeliest mistake.

use std::borrow::Borrow;
use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;
use treadle_api::{Protocol, ProviderId};

use crate::Headers;
use crate::headers::is_variable_name;

const TIMEOUT_SECONDS: RangeInclusive<u64> = 1..=86_400;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ProviderSettings {
    pub base_url: Option<String>,
    pub protocol: Option<Protocol>,
    /// The longest silence in a reply.
    pub timeout_seconds: Option<Timeout>,
    pub headers: Headers,
    /// It takes the place of the provider's usual variable.
    pub key_variable: Option<VariableName>,
    /// A shell command that prints the key.
    pub key_command: Option<String>,
    /// The one host that may get the key and the headers over plain HTTP. Naming it ties the consent to it.
    pub allow_http_to: Option<String>,
}

/// It is the part of a model's name before the slash.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct ProviderName(String);

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Timeout(u32);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct VariableName(String);

impl TryFrom<String> for ProviderName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match name.parse::<ProviderId>().is_ok() && !name.contains(char::is_uppercase) {
            true => Ok(Self(name)),
            false => Err("A provider's name is up to 40 lower-case letters, digits and hyphens"),
        }
    }
}

impl Borrow<str> for ProviderName {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ProviderName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Timeout {
    pub fn seconds(self) -> u32 {
        self.0
    }
}

impl TryFrom<Value> for Timeout {
    type Error = &'static str;

    fn try_from(seconds: Value) -> Result<Self, Self::Error> {
        crate::models::whole_number(&seconds, TIMEOUT_SECONDS)
            .map(Self)
            .ok_or("timeoutSeconds must be a whole number from 1 to 86400")
    }
}

impl VariableName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for VariableName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match is_variable_name(&name) {
            true => Ok(Self(name)),
            false => Err("That must be the name of an environment variable, such as MY_API_KEY"),
        }
    }
}

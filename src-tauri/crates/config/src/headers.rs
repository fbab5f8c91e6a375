//! A provider's extra headers. A value can be a credential, so none appears in a complaint or in debug output.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

use crate::Environment;

const MAX_HEADERS: usize = 32;
const MAX_BYTES: usize = 8192;
/// They frame the message or say where it goes.
const RESERVED: [&str; 4] = ["host", "content-length", "transfer-encoding", "connection"];

/// Names and values as they are written, where `${NAME}` stands for an environment variable.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Headers(Vec<(String, String)>);

#[derive(Debug, thiserror::Error)]
#[error("The {header} header needs {variable}, which is not set")]
pub struct UnsetVariable {
    header: String,
    variable: String,
}

impl Headers {
    pub fn new(headers: Vec<(String, String)>) -> Result<Self, String> {
        if headers.len() > MAX_HEADERS {
            return Err(format!("A provider can have at most {MAX_HEADERS} extra headers"));
        }
        for (index, (name, value)) in headers.iter().enumerate() {
            let is_token = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
            if !is_token || !(1..=100).contains(&name.len()) {
                return Err("A header's name is up to 100 letters, digits and hyphens, with no colon".into());
            }
            let problem = match pieces(value) {
                _ if RESERVED.contains(&name.to_lowercase().as_str()) => "cannot be set",
                _ if headers[..index].iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) => "is given twice",
                _ if value.len() > MAX_BYTES || value.contains(char::is_control) => "must be one line of at most 8 KiB",
                None => "has a ${ that does not begin a ${NAME}",
                Some(_) => continue,
            };
            return Err(format!("The {name} header {problem}"));
        }
        Ok(Self(headers))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The environment variables that the values name.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|(_, value)| pieces(value)).flatten().filter_map(|(_, variable)| variable)
    }

    pub fn expanded(&self, environment: &Environment) -> Result<Vec<(String, String)>, UnsetVariable> {
        let expand = |(name, value): &(String, String)| {
            let mut whole = String::new();
            for (text, variable) in pieces(value).unwrap_or_default() {
                whole += text;
                if let Some(variable) = variable {
                    let unset = || UnsetVariable { header: name.clone(), variable: variable.into() };
                    whole += environment.text(variable).ok_or_else(unset)?;
                }
            }
            Ok((name.clone(), whole))
        };
        self.0.iter().map(expand).collect()
    }

    /// As the settings hold them. It is null if there are none.
    pub fn written(&self) -> Value {
        if self.0.is_empty() { Value::Null } else { self.0.iter().cloned().collect() }
    }
}

impl TryFrom<Value> for Headers {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let header = |(name, value): (&String, &Value)| Some((name.clone(), value.as_str()?.to_owned()));
        let headers = written.as_object().and_then(|headers| headers.iter().map(header).collect());
        Self::new(headers.ok_or(r#"headers must be an object of strings, such as {"X-Team": "${TEAM}"}"#)?)
    }
}

impl fmt::Debug for Headers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

pub(crate) fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Each run of plain text, with the variable that follows it.
fn pieces(mut value: &str) -> Option<Vec<(&str, Option<&str>)>> {
    let mut pieces = Vec::new();
    while let Some((text, rest)) = value.split_once("${") {
        let (variable, after) = rest.split_once('}').filter(|(variable, _)| is_variable_name(variable))?;
        pieces.push((text, Some(variable)));
        value = after;
    }
    pieces.push((value, None));
    Some(pieces)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn variables_are_expanded_once_and_an_unset_one_is_named() {
        let headers = Headers::try_from(json!({"X-A": "$5 ${A}:${B}."})).unwrap();
        let expanded = headers.expanded(&[("A", "${B}"), ("B", "b")].into_iter().collect()).unwrap();
        assert_eq!(expanded, [("X-A".into(), "$5 ${B}:b.".into())]);
        let unset = headers.expanded(&Environment::default()).unwrap_err();
        assert_eq!(unset.to_string(), "The X-A header needs A, which is not set");
    }

    #[test]
    fn a_bad_header_is_refused_without_its_value() {
        for written in [
            json!("X-A: heron"),
            json!({"X-A: heron": ""}),
            json!({"X-A": ["heron"]}),
            json!({"X-A": "heron\r\nX-B: b"}),
            json!({"X-A": "heron ${A"}),
            json!({"X-A": "${heron-1}"}),
            json!({"X-A": "heron", "x-a": "heron"}),
            json!({"Host": "heron"}),
        ] {
            assert!(!Headers::try_from(written).unwrap_err().contains("heron"));
        }
    }
}

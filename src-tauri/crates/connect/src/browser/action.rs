//! What can be asked of the browser. Verifications are stored in this form: add to it, and never change a meaning.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    Open {
        url: String,
        #[serde(default)]
        new_tab: bool,
    },
    Snapshot,
    Click(Target),
    /// It replaces what the field holds.
    Type {
        #[serde(flatten)]
        target: Target,
        text: String,
        #[serde(default)]
        submit: bool,
    },
    Select {
        #[serde(flatten)]
        target: Target,
        option: String,
    },
    Press {
        key: String,
    },
    /// Until all of the condition holds. It fails if that does not come about.
    #[serde(alias = "wait")]
    Expect(Condition),
    Tabs {
        tab: Option<usize>,
    },
    Console,
    Screenshot,
    /// With no tab, the caller closes the browser.
    Close {
        tab: Option<usize>,
    },
}

/// One element.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub role: Option<String>,
    pub name: Option<String>,
    pub selector: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    #[serde(flatten)]
    pub target: Target,
    /// In the target, or else anywhere on the page.
    pub text: Option<String>,
    /// A part of the page's address.
    pub url: Option<String>,
    /// The text, or else the target, or else the part of the address, must not be there.
    #[serde(default)]
    pub absent: bool,
    #[serde(default)]
    pub no_errors: bool,
    pub timeout: Option<u64>,
}

impl Target {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Condition {
    pub fn is_empty(&self) -> bool {
        self.target.is_empty()
            && self.text.as_deref().is_none_or(str::is_empty)
            && self.url.as_deref().is_none_or(str::is_empty)
            && !self.no_errors
    }
}

impl Action {
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Click(target) | Self::Type { target, .. } | Self::Select { target, .. } => Some(target),
            Self::Expect(condition) => Some(&condition.target),
            _ => None,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.role.clone(),
            self.name.as_ref().map(|name| json!(name).to_string()),
            self.selector.clone(),
            self.reference.clone(),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (no, target) =
            (if self.absent { "no " } else { "" }, Some(&self.target).filter(|target| !target.is_empty()));
        let content = match (&self.text, target) {
            (Some(text), Some(target)) => Some(format!("{no}{} in {target}", json!(text))),
            (Some(text), None) => Some(format!("{no}{}", json!(text))),
            (None, target) => target.map(|target| format!("{no}{target}")),
        };
        let not_there = if content.is_none() { no } else { "" };
        let parts = [
            content,
            self.url.as_ref().map(|url| format!("{not_there}{} in the address", json!(url))),
            self.no_errors.then(|| "no errors".into()),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" and "))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open { url, .. } => write!(f, "open {url}"),
            Self::Snapshot => write!(f, "read the page"),
            Self::Click(target) => write!(f, "click {target}"),
            Self::Type { target, text, submit } => {
                write!(f, "type {} into {target}{}", json!(text), if *submit { " and submit" } else { "" })
            }
            Self::Select { target, option } => write!(f, "select {} in {target}", json!(option)),
            Self::Press { key } => write!(f, "press {key}"),
            Self::Expect(condition) => write!(f, "expect {condition}"),
            Self::Tabs { tab: None } => write!(f, "list the tabs"),
            Self::Tabs { tab: Some(tab) } => write!(f, "switch to tab {tab}"),
            Self::Console => write!(f, "read the console"),
            Self::Screenshot => write!(f, "take a screenshot"),
            Self::Close { tab: None } => write!(f, "close the browser"),
            Self::Close { tab: Some(tab) } => write!(f, "close tab {tab}"),
        }
    }
}

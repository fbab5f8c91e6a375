//! The engines that `WebSearch` asks.

use serde::Deserialize;
use treadle_api::TrustKind;

use super::{Found, Provenance, Sources, typed};

const USUAL: [&str; 5] = ["provider", "brave", "github", "npm", "stackexchange"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SearchKind {
    /// The search that the thread's own model offers.
    Provider,
    Searxng,
    Brave,
    Github,
    Npm,
    Stackexchange,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct SearchEngine {
    #[serde(skip, default = "unset")]
    pub kind: SearchKind,
    /// In place of the usual one.
    pub url: Option<String>,
    pub key_variable: Option<String>,
    /// Of Stack Exchange.
    pub site: Option<String>,
}

impl SearchKind {
    pub fn summary(self) -> &'static str {
        match self {
            Self::Provider => "The search of Anthropic's, OpenAI's or Google's models. It costs a model call",
            Self::Searxng => "SearXNG",
            Self::Brave => "Brave Search",
            Self::Github => "Issues and pull requests on GitHub",
            Self::Npm => "Packages on npm",
            Self::Stackexchange => "Questions on Stack Overflow",
        }
    }
}

fn unset() -> SearchKind {
    SearchKind::Provider
}

fn parse(name: &str, written: &serde_json::Value) -> Result<SearchEngine, String> {
    let kind = typed(&name.into()).map_err(|_| format!("The engines are searxng, {}", USUAL.join(", ")))?;
    match (SearchEngine { kind, ..typed(written)? }) {
        SearchEngine { kind: SearchKind::Searxng, url: None, .. } => Err("It needs a url".into()),
        engine @ SearchEngine { kind: SearchKind::Brave, key_variable: None, .. } => {
            Ok(SearchEngine { key_variable: Some("BRAVE_API_KEY".into()), ..engine })
        }
        engine => Ok(engine),
    }
}

impl Sources<'_> {
    /// A usual one is left out where the settings name it, and `false` there puts nothing in its place.
    pub fn search_engines(&self) -> Vec<Found<SearchEngine>> {
        let mut all = self.written(TrustKind::Server, |settings| &settings.web_search);
        all.extend(USUAL.map(|name| Found::new(name, Provenance::BuiltIn, Ok(serde_json::json!({})))));
        let mut names = std::collections::HashSet::new();
        all.retain(|entry| names.insert(entry.name.clone()) && entry.value != Ok(false.into()));
        all.into_iter().map(|entry| entry.clone().map(|written| parse(&entry.name, &written))).collect()
    }
}

//! Fetching pages under the rules, and asking the search engines.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use treadle_api::{ExtensionStatus, RuleKind};
use treadle_config::extensions::{Found, Provenance, SearchEngine, SearchKind};
use treadle_connect::web::{self, Fetched, Hit, Page};
use treadle_llm::Message;
use treadle_net::Secret;
use url::Url;

use super::{Active, Extensions, Judged, active};
use crate::access::{Access, Ruling};
use crate::log::text_of;
use crate::models::Prompt;
use crate::money::Purpose;
use crate::run::Run;
use crate::{Error, Result, lock, sandbox};

const REDIRECTS: usize = 10;
const FETCH_TIME: Duration = Duration::from_secs(60);
const CACHE_TIME: Duration = Duration::from_secs(5 * 60);
const CACHED: usize = 16;
const SEARCH_TIME: Duration = Duration::from_secs(10);
const MODELS_SEARCH_TIME: Duration = Duration::from_secs(60);
const SEARCHER: &str = "Search the web for the query, which is given as a JSON string. Reply with only the pages that the \
search gave, the best first, at most eight, one on each line as: title | URL | one sentence of what it says";

/// `WebFetch`, as something that can be switched off.
pub struct Fetching;

/// The latest replies, each with its address and whether that could be a private one.
#[derive(Default)]
pub struct Pages(Mutex<VecDeque<(Url, bool, Instant, Fetched)>>);

impl Extensions {
    pub fn fetching(&self) -> Vec<Judged<Fetching>> {
        self.judge(vec![Found::new("WebFetch", Provenance::BuiltIn, Ok(Fetching))])
    }

    pub fn search_engines(&self) -> Vec<Judged<SearchEngine>> {
        let mut all = self.find(|sources| sources.search_engines());
        for Judged { found, bar, .. } in all.iter_mut().filter(|it| it.bar.is_none()) {
            let variable = found.value.as_ref().ok().and_then(|engine| engine.key_variable.as_deref());
            let unset = variable.filter(|name| self.engine.environment.text(name).is_none());
            *bar = unset.map(|name| (ExtensionStatus::Missing, Some(format!("It needs a key in {name}"))));
        }
        all
    }
}

pub fn host_of(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_end_matches('.')
}

/// Why an address cannot be fetched, whatever the rules say.
pub fn check(url: &Url) -> Result<()> {
    match url.scheme() {
        "http" | "https" if url.username().is_empty() && url.password().is_none() => Ok(()),
        _ => Err(Error::invalid("Only an http or https address without a name and password can be fetched.")),
    }
}

impl Access {
    /// The first host has passed the gate. Each other that a redirect leads to needs a rule, or a call of its own.
    pub async fn fetch(&self, first: &Url) -> Result<(Url, Arc<Page>)> {
        let (mut url, id) = (first.clone(), self.extensions.fetching().swap_remove(0).id);
        for _ in 0..=REDIRECTS {
            let fetched = tokio::time::timeout(FETCH_TIME, self.request(&url))
                .await
                .unwrap_or_else(|_| Err("The page did not come within a minute".into()));
            self.engine
                .services
                .logs
                .add(&id, &format!("{url}: {}", fetched.as_ref().map_or_else(String::as_str, |_| "fetched")));
            url = match fetched.map_err(|problem| Error::invalid(format!("{problem}.")))? {
                Fetched::Page(page) => return Ok((url, page)),
                Fetched::Moved(next) => check(&next).map(|()| next)?,
            };
            match self.judge_fetch(host_of(&url)) {
                Ruling::Refuse { why, .. } => return Err(Error::invalid(format!("It redirects to {url}. {why}"))),
                _ if host_of(&url) == host_of(first) => {}
                // A saved approval has its uses counted at the gate.
                Ruling::Allow { grants, .. } if grants.is_empty() => {}
                _ => return Err(Error::invalid(format!("It redirects to another host. To follow, fetch {url}"))),
            }
        }
        Err(Error::invalid(format!("It redirects more than {REDIRECTS} times.")))
    }

    async fn request(&self, url: &Url) -> std::result::Result<Fetched, String> {
        let may_be_private =
            self.resolved.of(RuleKind::PrivateDomain).any(|listed| listed.rule.names_host(host_of(url)));
        let (pages, processes) = (&self.engine.services.pages.0, &self.engine.processes);
        lock(pages).retain(|(.., at, _)| at.elapsed() < CACHE_TIME);
        if let Some((.., known)) = lock(pages).iter().find(|(own, could, ..)| own == url && *could == may_be_private) {
            return Ok(known.clone());
        }
        let fetched =
            web::fetch(url, may_be_private, &sandbox::upstream(&processes.variables().await), processes).await?;
        let mut pages = lock(pages);
        pages.push_front((url.clone(), may_be_private, Instant::now(), fetched.clone()));
        pages.truncate(CACHED);
        Ok(fetched)
    }
}

impl Run {
    /// Each engine's name with its hits, or with why it gave none.
    pub async fn search_web(
        &self,
        access: &Access,
        query: &str,
    ) -> Vec<(String, std::result::Result<Vec<Hit>, String>)> {
        let ask = async |Active { id, name, value, .. }: Active<SearchEngine>| {
            let limit = if value.kind == SearchKind::Provider { MODELS_SEARCH_TIME } else { SEARCH_TIME };
            let hits = tokio::time::timeout(limit, self.ask_engine(&value, query))
                .await
                .unwrap_or_else(|_| Some(Err("it did not answer in time".into())))?;
            self.engine
                .services
                .logs
                .add(&id, &hits.as_ref().map_or_else(String::clone, |hits| format!("{} results", hits.len())));
            Some((name, hits))
        };
        join_all(active(access.extensions.search_engines()).into_iter().map(ask)).await.into_iter().flatten().collect()
    }

    /// None where the thread's model has no search of its own.
    async fn ask_engine(&self, settings: &SearchEngine, query: &str) -> Option<std::result::Result<Vec<Hit>, String>> {
        let engine = match settings.kind {
            SearchKind::Provider => return self.ask_provider(query).await.map_err(|error| error.message).transpose(),
            SearchKind::Searxng => web::Engine::Searxng,
            SearchKind::Brave => {
                web::Engine::Brave { key: Secret::new(self.engine.environment.text(settings.key_variable.as_ref()?)?) }
            }
            SearchKind::Github => web::Engine::Github,
            SearchKind::Npm => web::Engine::Npm,
            SearchKind::Stackexchange => {
                web::Engine::StackExchange { site: settings.site.as_deref().unwrap_or("stackoverflow").into() }
            }
        };
        Some(engine.search(settings.url.as_deref(), query).await)
    }

    async fn ask_provider(&self, query: &str) -> Result<Option<Vec<Hit>>> {
        let model = self.engine.model(&self.engine.store.thread(self.thread())?.model).await?;
        let Some(tool) = model.search_tool() else { return Ok(None) };
        let messages = &[Message::User { text: serde_json::json!(query).to_string(), images: Vec::new() }];
        let prompt = Prompt {
            system: SEARCHER,
            tools: &[tool],
            messages,
            max_output_tokens: Some(4000),
            reasoning: true,
            effort: Some(treadle_api::Effort::Low),
            cache_key: None,
        };
        Ok(Some(web::hits_in(&text_of(&self.consult_aside(&model, prompt, Purpose::Search).await?.blocks))))
    }
}

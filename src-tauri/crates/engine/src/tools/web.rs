use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{ActivityKind, CallStatus, Citation, Projection, ToolCall, UseKind};
use treadle_connect::web::fuse;
use url::Url;

use super::cards::use_card;
use super::{Clearance, Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};
use crate::extensions::{active, web};
use crate::lock;
use crate::log::{Detail, Outcome};
use crate::prompt::delimited;
use crate::run::Run;

const URL_BYTES: usize = 4000;
const QUERY_BYTES: usize = 500;
const PART_BYTES: usize = 40_000;
const LISTED: usize = 12;
const REPEATS: &str = "\n[Different queries keep giving these same pages. Read one, or go another way.]";

pub const FETCH: Spec = Spec {
    name: "WebFetch",
    effect: Effect::Web,
    offer: Offer::OnRequest,
    description: "Fetches a web page or a PDF by its URL, as text. It runs no scripts and sends no cookies. Cite only pages that you have fetched.",
    schema: || {
        json!({"type": "object", "required": ["url"], "properties": {
            "url": {"type": "string"},
            "offset": {"type": "integer", "description": "Where to go on in a long page"},
        }})
    },
    parse: parser::<Fetch>,
};

pub const SEARCH: Spec = Spec {
    name: "WebSearch",
    effect: Effect::Web,
    offer: Offer::OnRequest,
    description: "Searches the web (internet) with several engines at once, for documentation, errors and packages. Read a result with WebFetch.",
    schema: || json!({"type": "object", "required": ["query"], "properties": {"query": {"type": "string"}}}),
    parse: parser::<Search>,
};

#[derive(Deserialize)]
struct Fetch {
    url: String,
    #[serde(default)]
    offset: usize,
}

#[derive(Deserialize)]
struct Search {
    query: String,
}

/// It is about to leave the machine.
fn check(text: &str, most: usize, run: &Run) -> Result<(), Refusal> {
    match text.trim().len() {
        length if length == 0 || length > most => Err(Refusal(format!("It must have 1 to {most} bytes."))),
        _ if !run.engine.masker.placeholders(&run.engine.masker.mask(text)).is_empty() => {
            Err(Refusal("It holds a secret, so it was not sent.".into()))
        }
        _ => Ok(()),
    }
}

impl Tool for Fetch {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        paths.access.extensions.fetching()[0]
            .excuse()
            .map_or(Ok(()), |excuse| Err(Refusal(format!("WebFetch {excuse}"))))?;
        check(&self.url, URL_BYTES, &run)?;
        let mut url =
            Url::parse(self.url.trim()).map_err(|error| Refusal(format!("That is no whole URL: {error}.")))?;
        url.set_fragment(None);
        web::check(&url)?;
        let proposal = Proposal::Use { tool: FETCH.name.into(), arguments: vec![("url".into(), url.to_string())] };
        Ok(Prepared::new(Some(proposal), async move |Clearance { access, .. }| {
            let Some((url, page)) = run.cancel.run_until_cancelled(access.fetch(&url)).await.transpose()? else {
                return Ok(Outcome::stopped());
            };
            // It is masked before it is cut, so that no cut splits a secret.
            let text = run.engine.masker.mask(&page.text);
            let rest = &text[text.floor_char_boundary(self.offset)..];
            let (part, after) = crate::context::parts(rest, PART_BYTES);
            let more = (!after.is_empty())
                .then(|| format!("\n[It goes on. Fetch it with offset {}.]", text.len() - after.len()));
            let told = delimited("web-page", &format!("{}\n{url}\n\n{part}", page.title)) + &more.unwrap_or_default();
            Ok(Outcome::succeeded(told).with(Detail::Fetched { title: page.title.clone(), url: url.into() }))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let source = match detail {
            Some(Detail::Fetched { title, url }) => Some(Citation {
                title: projection.text(if title.is_empty() { url } else { title }).clipped(200),
                url: projection.text(url),
            }),
            _ => None,
        };
        ToolCall::Fetch { url: projection.text(&self.url).clipped(URL_BYTES), source }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Browsing, Some(&self.url))
    }
}

impl Tool for Search {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        check(&self.query, QUERY_BYTES, &run)?;
        let engines: Vec<_> =
            active(paths.access.extensions.search_engines()).into_iter().map(|engine| engine.name).collect();
        let arguments = vec![("query".into(), self.query.clone()), ("engines".into(), engines.join(", "))];
        Ok(Prepared::new(
            Some(Proposal::Use { tool: SEARCH.name.into(), arguments }),
            async move |Clearance { access, .. }| {
                let Some(replies) = run.cancel.run_until_cancelled(run.search_web(&access, &self.query)).await else {
                    return Ok(Outcome::stopped());
                };
                let lists: Vec<_> =
                    replies.iter().filter_map(|(engine, hits)| Some((engine.as_str(), hits.clone().ok()?))).collect();
                let failures: String = replies
                    .iter()
                    .filter_map(|(engine, hits)| Some(format!("\n[{engine} gave nothing: {}]", hits.as_ref().err()?)))
                    .collect();
                if lists.is_empty() {
                    return Err(Refusal(format!(
                        "No search engine has answered. The user can set them up in Settings.{failures}"
                    )));
                }
                let mut hits = fuse(&lists);
                hits.retain(|(hit, _)| {
                    Url::parse(&hit.url).is_ok_and(|url| {
                        !matches!(access.rule_on_host(web::host_of(&url)), Some(crate::access::Ruling::Refuse { .. }))
                    })
                });
                hits.truncate(LISTED);
                let lines: Vec<_> = hits
                    .iter()
                    .map(|(hit, engines)| {
                        format!("{} ({})\n{}\n{}", hit.title, engines.join(", "), hit.url, hit.snippet)
                    })
                    .collect();
                let text = if lines.is_empty() { "No results.".into() } else { lines.join("\n\n") };
                let mut outcome =
                    Outcome::observed(CallStatus::Succeeded, "search-results", &(text + &failures), &run.engine);
                outcome.text +=
                    if lock(&run.searches).note(&self.query, hits.iter().map(|(hit, _)| hit)) { REPEATS } else { "" };
                Ok(outcome)
            },
        ))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        use_card(UseKind::WebSearch, &self.query, &Value::Null, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Searching, Some(&self.query))
    }
}

//! Search engines, each as a request and the place of its results in the reply.

use std::io::Read;

use serde_json::Value;
use treadle_net::Secret;
use url::Url;

use super::exchange;
use super::text::plain;

const COUNT: &str = "10";

pub enum Engine {
    Searxng,
    Brave { key: Secret },
    Github,
    Npm,
    StackExchange { site: String },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    pub title: String,
    pub url: String,
    pub snippet: String,
}

impl Engine {
    /// `base` is in place of its usual address. The caller sets the deadline.
    pub async fn search(&self, base: Option<&str>, query: &str) -> Result<Vec<Hit>, String> {
        // Its usual address, its route, its parameters, and the pointers to the list and to each hit's three parts.
        let (usual, route, parameters, pointers) = match self {
            Self::Searxng => {
                ("", "search", vec![("q", query), ("format", "json")], ["/results", "/title", "/url", "/content"])
            }
            Self::Brave { .. } => (
                "https://api.search.brave.com",
                "res/v1/web/search",
                vec![("q", query), ("count", COUNT)],
                ["/web/results", "/title", "/url", "/description"],
            ),
            Self::Github => (
                "https://api.github.com",
                "search/issues",
                vec![("q", query), ("per_page", COUNT)],
                ["/items", "/title", "/html_url", "/body"],
            ),
            Self::Npm => (
                "https://registry.npmjs.org",
                "-/v1/search",
                vec![("text", query), ("size", "5")],
                ["/objects", "/package/name", "/package/links/npm", "/package/description"],
            ),
            Self::StackExchange { site } => (
                "https://api.stackexchange.com",
                "2.3/search/advanced",
                vec![("q", query), ("site", site), ("sort", "relevance"), ("pagesize", COUNT), ("filter", "withbody")],
                ["/items", "/title", "/link", "/body"],
            ),
        };
        let address = format!("{}/{route}", base.unwrap_or(usual).trim_end_matches('/').trim_end_matches("/search"));
        let url = Url::parse_with_params(&address, parameters)
            .map_err(|error| format!("its address is not valid: {error}"))?;
        let mut request = treadle_net::client(&url)
            .map_err(|error| error.to_string())?
            .get(url.clone())
            .header("accept", "application/json");
        if let Self::Brave { key } = self {
            if url.scheme() != "https" && !treadle_net::is_loopback(&url) {
                return Err("a key is sent only over HTTPS or to this machine".into());
            }
            request = request.header("x-subscription-token", key.expose());
        }
        let reply: Value =
            serde_json::from_slice(&unpacked(exchange(request).await?)).map_err(|_| "its reply is not JSON")?;
        let hit = |found: &Value| {
            let [title, url, snippet] =
                [1, 2, 3].map(|nth| found.pointer(pointers[nth]).and_then(Value::as_str).unwrap_or_default());
            Hit::new(title, url, snippet)
        };
        Ok(reply
            .pointer(pointers[0])
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(hit)
            .take(10)
            .collect())
    }
}

/// Stack Exchange compresses its replies unasked.
fn unpacked(bytes: Vec<u8>) -> Vec<u8> {
    let mut whole = Vec::new();
    flate2::read::GzDecoder::new(&bytes[..])
        .take(super::REPLY_BYTES as u64)
        .read_to_end(&mut whole)
        .map_or(bytes.clone(), |_| whole)
}

impl Hit {
    fn new(title: &str, url: &str, snippet: &str) -> Option<Self> {
        let url = Url::parse(url)
            .ok()
            .filter(|url| ["http", "https"].contains(&url.scheme()) && url.as_str().len() <= 2000)?;
        let short = |text: String| text[..text.floor_char_boundary(300)].to_owned();
        Some(Self { title: short(plain(title)), url: url.into(), snippet: short(plain(snippet)) })
    }
}

/// The hits in a model's answer, which has one on each line as `title | url | summary`.
pub fn hits_in(answer: &str) -> Vec<Hit> {
    let hit = |line: &str| {
        let (title, rest) = line.split_at(line.find("https://").or(line.find("http://"))?);
        let (url, snippet) = rest.split_once([' ', '|']).unwrap_or((rest, ""));
        let bare = |text: &str| text.trim_matches([' ', '|', '-', '*']).to_owned();
        Hit::new(&bare(title), url, &bare(snippet))
    };
    answer.lines().filter_map(hit).take(10).collect()
}

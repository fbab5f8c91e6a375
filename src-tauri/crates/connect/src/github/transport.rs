//! Requests to GitHub's REST API: the token, redirects, pages and rate limits.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use reqwest::header::{ACCEPT, LINK, LOCATION, RETRY_AFTER};
use reqwest::{Method, Response, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use super::{GitHub, GitHubError, Result};

const DEADLINE: Duration = Duration::from_secs(60);
/// A longer wait for a rate limit is the user's to decide on.
const PATIENCE: Duration = Duration::from_secs(10);
/// What GitHub asks for where it names no time.
const USUAL_WAIT: Duration = Duration::from_secs(60);
const ATTEMPTS: usize = 5;
const REPLY_BYTES: usize = 16 << 20;
const PER_PAGE: usize = 100;

fn unreachable(error: impl std::fmt::Display) -> GitHubError {
    GitHubError::Unreachable(error.to_string())
}

/// A log's address is signed, so no error names one.
fn broken(error: reqwest::Error) -> GitHubError {
    unreachable(error.without_url())
}

fn header(response: &Response, name: impl reqwest::header::AsHeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

/// None if the reply is not about a rate limit.
fn wait_in(response: &Response) -> Option<Duration> {
    let seconds = |name: &str| header(response, name)?.parse().ok().map(Duration::from_secs);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let reset = seconds("x-ratelimit-reset").filter(|_| header(response, "x-ratelimit-remaining") == Some("0"));
    let named = seconds(RETRY_AFTER.as_str()).or(reset.map(|at| at.saturating_sub(now) + Duration::from_secs(1)));
    match response.status() {
        StatusCode::TOO_MANY_REQUESTS => named.or(Some(USUAL_WAIT)),
        StatusCode::FORBIDDEN => named,
        _ => None,
    }
}

async fn json(mut response: Response) -> Result<Value> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(broken)? {
        bytes.extend(chunk);
        if bytes.len() > REPLY_BYTES {
            return Err(GitHubError::Malformed);
        }
    }
    serde_json::from_slice(&bytes).map_err(|_| GitHubError::Malformed)
}

async fn refusal(response: Response) -> GitHubError {
    let (status, body) = (response.status(), json(response).await.unwrap_or_default());
    let details = body["errors"].as_array().into_iter().flatten().map(|error| &error["message"]);
    let said = [&body["message"]].into_iter().chain(details).filter_map(Value::as_str).collect::<Vec<_>>().join(": ");
    match status {
        StatusCode::UNAUTHORIZED => GitHubError::Token,
        StatusCode::NOT_FOUND | StatusCode::GONE => GitHubError::NotFound,
        StatusCode::FORBIDDEN if said.contains("rate limit") => GitHubError::RateLimited(USUAL_WAIT),
        _ => GitHubError::Refused(format!("{status}. {said:.500}")),
    }
}

impl GitHub {
    /// `path` follows the repository's own.
    pub(super) fn url(&self, path: &str, query: &[(&str, &str)]) -> Result<Url> {
        let mut url: Url =
            format!("{}/repos/{}{path}", self.repo.api(), self.repo.full_name()).parse().map_err(unreachable)?;
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        Ok(url)
    }

    /// The token goes to the API's own origin alone, wherever a redirect or a link leads.
    pub(super) async fn send(&self, method: Method, mut url: Url, body: Option<&Value>) -> Result<Response> {
        let home = self.url("", &[])?;
        for _ in 0..ATTEMPTS {
            let is_home = url.origin() == home.origin();
            if !is_home && (body.is_some() || url.scheme() != home.scheme()) {
                return Err(GitHubError::Refused("It leads to another host.".into()));
            }
            let mut request =
                treadle_net::client(&url).map_err(unreachable)?.request(method.clone(), url.clone()).timeout(DEADLINE);
            request =
                request.header(ACCEPT, "application/vnd.github+json").header("X-GitHub-Api-Version", "2022-11-28");
            if let Some(token) = self.token.as_ref().filter(|_| is_home) {
                request = request.bearer_auth(token.expose());
            }
            let response =
                body.into_iter().fold(request, |request, body| request.json(body)).send().await.map_err(broken)?;
            match (wait_in(&response), header(&response, LOCATION).filter(|_| response.status().is_redirection())) {
                (Some(wait), _) if wait <= PATIENCE => tokio::time::sleep(wait).await,
                (Some(wait), _) => return Err(GitHubError::RateLimited(wait)),
                (_, Some(location)) => url = url.join(location).map_err(unreachable)?,
                _ if response.status().is_success() => return Ok(response),
                _ => return Err(refusal(response).await),
            }
        }
        Err(GitHubError::Refused("It keeps redirecting, or asking to wait.".into()))
    }

    pub(super) async fn ask<T: DeserializeOwned>(&self, method: Method, path: &str, body: Option<&Value>) -> Result<T> {
        let reply = json(self.send(method, self.url(path, &[])?, body).await?).await?;
        serde_json::from_value(reply).map_err(|_| GitHubError::Malformed)
    }

    /// Up to `pages` of a hundred. `pointer` leads to the list in a page.
    pub(super) async fn list<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &[(&str, &str)],
        pointer: &str,
        pages: usize,
    ) -> Result<Vec<T>> {
        let size = PER_PAGE.to_string();
        let (mut next, mut all) = (Some(self.url(path, &[query, &[("per_page", &size)]].concat())?), Vec::new());
        for _ in 0..pages {
            let Some(url) = next else { break };
            let response = self.send(Method::GET, url, None).await?;
            let link =
                header(&response, LINK).and_then(|links| links.split(',').find(|link| link.contains(r#"rel="next""#)));
            next = link.and_then(|link| link.split(['<', '>']).nth(1)?.parse().ok());
            let page = json(response).await?.pointer_mut(pointer).map(Value::take).unwrap_or_default();
            all.extend(serde_json::from_value::<Vec<T>>(page).map_err(|_| GitHubError::Malformed)?);
        }
        Ok(all)
    }

    /// The last `limit` bytes.
    pub(super) async fn tail(&self, path: &str, limit: usize) -> Result<Vec<u8>> {
        let (mut response, mut bytes) = (self.send(Method::GET, self.url(path, &[])?, None).await?, Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(broken)? {
            bytes.extend(chunk);
            if bytes.len() > 2 * limit {
                bytes.drain(..bytes.len() - limit);
            }
        }
        Ok(bytes.split_off(bytes.len().saturating_sub(limit)))
    }
}

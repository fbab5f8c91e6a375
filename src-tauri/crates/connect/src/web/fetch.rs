//! One request for a page. A redirect is handed back, so that the caller can judge it.

use std::sync::Arc;

use reqwest::header::{ACCEPT, CONTENT_TYPE, LOCATION};
use treadle_exec::Processes;
use treadle_net::proxy::Upstream;
use url::Url;

use super::{body, cause, text};

const PAGE_BYTES: usize = 10 << 20;

#[derive(Clone)]
pub enum Fetched {
    Page(Arc<Page>),
    Moved(Url),
}

pub struct Page {
    pub title: String,
    pub text: String,
}

/// The caller sets the deadline. The error is a sentence without its full stop.
pub async fn fetch(
    url: &Url,
    may_be_private: bool,
    upstream: &Upstream,
    processes: &Processes,
) -> Result<Fetched, String> {
    let host = url.host_str().unwrap_or_default();
    let client = treadle_net::judged_client(url, may_be_private, upstream)
        .await
        .map_err(|refusal| format!("{host} {refusal}"))?;
    let request = client.get(url.clone()).header(ACCEPT, "text/markdown, text/html;q=0.9, */*;q=0.5");
    let response = request
        .send()
        .await
        .map_err(|error| format!("{host} could not be reached: {}", cause(&error.without_url())))?;
    let header =
        |name| response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default().to_owned();
    let (kind, target) = (header(CONTENT_TYPE).to_lowercase(), header(LOCATION));
    match response.status() {
        status if status.is_redirection() && !target.is_empty() => url
            .join(&target)
            .map(Fetched::Moved)
            .map_err(|_| format!("{host} redirects to something that is no address")),
        status if !status.is_success() => Err(format!("{host} answered {status}")),
        _ => {
            let bytes = body(response, PAGE_BYTES).await?.ok_or("The page is larger than 10 MiB")?;
            Ok(Fetched::Page(text::of(&bytes, &kind, processes).await?.into()))
        }
    }
}

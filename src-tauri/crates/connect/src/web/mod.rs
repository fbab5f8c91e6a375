//! Fetching pages, asking search engines and posting to hooks.

mod engines;
mod fetch;
mod ranking;
mod text;

use reqwest::{RequestBuilder, Response};
use url::Url;

pub use self::engines::{Engine, Hit, hits_in};
pub use self::fetch::{Fetched, Page, fetch};
pub use self::ranking::{Repeats, fuse};
pub use self::text::{CONVERT_ARGUMENT, converter_main};

const REPLY_BYTES: usize = 2 << 20;

/// The innermost reason, which names no address.
pub(crate) fn cause(mut error: &dyn std::error::Error) -> String {
    while let Some(inner) = error.source() {
        error = inner;
    }
    error.to_string()
}

/// None if it is longer than `limit`.
async fn body(mut response: Response, limit: usize) -> Result<Option<Vec<u8>>, String> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| cause(&error.without_url()))? {
        if body.len() + chunk.len() > limit {
            return Ok(None);
        }
        body.extend(chunk);
    }
    Ok(Some(body))
}

/// The body of a successful reply. The caller sets the deadline.
async fn exchange(request: RequestBuilder) -> Result<Vec<u8>, String> {
    match request.send().await.map_err(|error| cause(&error.without_url()))? {
        response if response.status().is_success() => {
            body(response, REPLY_BYTES).await?.ok_or("its reply is over 2 MiB".into())
        }
        response => Err(format!("it answered {}", response.status())),
    }
}

/// Posts JSON to an address that the user has set.
pub async fn post(url: &str, headers: &[(String, String)], json: String) -> Result<String, String> {
    let url = Url::parse(url).map_err(|error| format!("its address is not valid: {error}"))?;
    let request = treadle_net::client(&url)
        .map_err(|error| error.to_string())?
        .post(url)
        .header("content-type", "application/json");
    let request = headers.iter().fold(request, |request, (name, value)| request.header(name, value));
    Ok(String::from_utf8_lossy(&exchange(request.body(json)).await?).into())
}

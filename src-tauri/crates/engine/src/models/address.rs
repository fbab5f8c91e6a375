//! Reads a server's address.

use url::Url;

use crate::{Error, Result};

const ADDRESS_BYTES: usize = 2000;

pub fn parse_address(text: &str) -> Result<Url> {
    let url = Url::parse(text.trim())
        .ok()
        .filter(|url| text.len() <= ADDRESS_BYTES && ["http", "https"].contains(&url.scheme()));
    match url {
        None => Err(Error::invalid("The server's address must be a URL that starts with http:// or https://.")),
        Some(url) if url.password().is_some() || !url.username().is_empty() => {
            Err(Error::invalid("The server's address cannot hold a name or a password."))
        }
        Some(url) => Ok(url),
    }
}

/// Ollama's variable also takes a bare host, and is often set to the address that the server binds.
pub fn parse_ollama_host(text: &str) -> Result<Url> {
    let (host, path) = text.split_at(text.find('/').unwrap_or(text.len()));
    let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    let url = match text.contains("://") {
        true => text.to_owned(),
        false => format!(
            "http://{}{host}{}{path}",
            if host.starts_with(':') { "127.0.0.1" } else { "" },
            if has_port { "" } else { ":11434" }
        ),
    };
    parse_address(&url.replacen("://0.0.0.0", "://127.0.0.1", 1).replacen("://[::]", "://[::1]", 1))
}

/// Azure's portal gives the resource's address, without the route of the v1 API.
pub fn parse_azure_endpoint(text: &str) -> Result<Url> {
    let mut url = parse_address(text)?;
    if matches!(url.path().trim_end_matches('/'), "" | "/openai") {
        url.set_path("/openai/v1");
    }
    Ok(url)
}

/// Without its query, which can hold a token.
pub fn displayed(url: &Url) -> &str {
    url[..url::Position::AfterPath].trim_end_matches('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ollama_host_is_read_in_each_form_that_ollama_takes() {
        for (text, url) in [
            ("0.0.0.0", "http://127.0.0.1:11434/"),
            (":9000", "http://127.0.0.1:9000/"),
            ("box:80/llm", "http://box/llm"),
            ("[::]", "http://[::1]:11434/"),
            ("https://box", "https://box/"),
        ] {
            assert_eq!(parse_ollama_host(text).unwrap().as_str(), url);
        }
    }
}

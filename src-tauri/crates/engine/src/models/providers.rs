//! The providers that Treadle knows by name, and where each is.

use treadle_api::ErrorCode;
use treadle_config::{Environment, Settings};
use treadle_llm::Protocol;
use url::Url;

use crate::{Error, Result};

const ADDRESS_BYTES: usize = 2000;

pub struct Provider {
    pub name: &'static str,
    pub protocol: Protocol,
    pub key_variable: Option<&'static str>,
    /// Set for the vendors, which take no request without a key. It is how each of their keys starts.
    pub key_prefix: Option<&'static str>,
    url_variable: Option<&'static str>,
    default_url: Option<&'static str>,
}

const fn local(name: &'static str, protocol: Protocol, url: &'static str) -> Provider {
    Provider { name, protocol, key_variable: None, key_prefix: None, url_variable: None, default_url: Some(url) }
}

pub static PROVIDERS: [Provider; 6] = [
    Provider {
        name: "anthropic",
        protocol: Protocol::Anthropic,
        key_variable: Some("ANTHROPIC_API_KEY"),
        key_prefix: Some("sk-ant-"),
        url_variable: Some("ANTHROPIC_BASE_URL"),
        default_url: Some("https://api.anthropic.com"),
    },
    Provider {
        name: "openai",
        protocol: Protocol::Responses,
        key_variable: Some("OPENAI_API_KEY"),
        key_prefix: Some("sk-"),
        url_variable: Some("OPENAI_BASE_URL"),
        default_url: Some("https://api.openai.com/v1"),
    },
    Provider { url_variable: Some("OLLAMA_HOST"), ..local("ollama", Protocol::Ollama, "http://127.0.0.1:11434") },
    local("llamacpp", Protocol::Chat, "http://127.0.0.1:8080/v1"),
    local("lmstudio", Protocol::Chat, "http://127.0.0.1:1234/v1"),
    Provider {
        name: "compatible",
        protocol: Protocol::Chat,
        key_variable: Some("TREADLE_COMPATIBLE_API_KEY"),
        key_prefix: None,
        url_variable: Some("TREADLE_COMPATIBLE_BASE_URL"),
        default_url: None,
    },
];

impl Provider {
    pub fn named(name: &str) -> Result<&'static Self> {
        PROVIDERS.iter().find(|provider| provider.name == name).ok_or_else(|| {
            let names: Vec<_> = PROVIDERS.iter().map(|provider| provider.name).collect();
            Error::new(ErrorCode::NoModel, format!("There is no provider called “{name}”."))
                .hint(format!("The providers are {}.", names.join(", ")))
        })
    }

    /// The environment wins over the settings, and they win over the usual address.
    pub fn address(&self, environment: &Environment, settings: &Settings) -> Result<Option<Url>> {
        let saved = settings.providers.get(self.name).and_then(|provider| provider.base_url.as_deref());
        let (text, source) = match self.url_variable.and_then(|name| Some((environment.text(name)?, name))) {
            Some((text, name)) => (Some(text), name.to_owned()),
            None => (saved.or(self.default_url), format!("providers.{}.baseUrl in the settings", self.name)),
        };
        let parse = |text: &str| if self.name == "ollama" { parse_ollama_host(text) } else { parse_address(text) };
        text.map(parse)
            .transpose()
            .map_err(|error| Error { code: ErrorCode::Settings, ..error }.hint(format!("Correct {source}.")))
    }

    pub fn required_address(&self, environment: &Environment, settings: &Settings) -> Result<Url> {
        self.address(environment, settings)?.ok_or_else(|| {
            Error::new(ErrorCode::Settings, format!("The {} provider has no address.", self.name))
                .hint(format!("Enter one in Settings, or set {}.", self.url_variable.unwrap_or_default()))
        })
    }

    pub fn is_usual_address(&self, url: &Url) -> bool {
        self.default_url.and_then(|usual| Url::parse(usual).ok()).is_some_and(|usual| usual.origin() == url.origin())
    }

    pub fn how_to_add_a_key(&self) -> String {
        match self.key_variable {
            Some(variable) => {
                format!("Add one in Settings, run `treadle auth login {}`, or set {variable}.", self.name)
            }
            None => "For a server that wants a key, use the compatible provider.".into(),
        }
    }
}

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
fn parse_ollama_host(text: &str) -> Result<Url> {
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

    #[test]
    fn a_bad_address_names_where_it_came_from_and_not_what_it_was() {
        for text in ["localhost:8080", "file:///etc", "http://me:hunter2@box/v1"] {
            let environment = [("OPENAI_BASE_URL", text)].into_iter().collect();
            let error =
                Provider::named("openai").unwrap().address(&environment, &Settings::default()).unwrap_err().to_string();
            assert!(error.contains("OPENAI_BASE_URL") && !error.contains(text), "{error}");
        }
    }
}

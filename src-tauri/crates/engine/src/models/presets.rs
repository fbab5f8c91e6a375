//! The providers that Treadle knows by name.

use treadle_api::{Protocol, ProviderKind};
use url::Url;

use super::address::{parse_address, parse_azure_endpoint, parse_ollama_host};
use crate::Result;

pub struct Preset {
    pub id: &'static str,
    pub name: &'static str,
    pub kind: ProviderKind,
    pub protocol: Protocol,
    pub url: Option<&'static str>,
    pub url_variable: Option<&'static str>,
    pub parse_url: fn(&str) -> Result<Url>,
    pub needs_key: bool,
    pub key_variable: Option<&'static str>,
    /// How each of its keys starts, where that is certain.
    pub key_prefix: &'static str,
    /// Where it takes a key, if not in the protocol's own header.
    pub key_header: Option<&'static str>,
    /// How the names of its hosts end, where each customer has one.
    pub domains: &'static [&'static str],
}

/// What a provider that the user has named starts from.
pub const CUSTOM: Preset = Preset {
    id: "",
    name: "",
    kind: ProviderKind::Custom,
    protocol: Protocol::Chat,
    url: None,
    url_variable: None,
    parse_url: parse_address,
    needs_key: false,
    key_variable: None,
    key_prefix: "",
    key_header: None,
    domains: &[],
};

const fn service(id: &'static str, name: &'static str, url: &'static str, key_variable: &'static str) -> Preset {
    Preset { kind: ProviderKind::Preset, needs_key: true, key_variable: Some(key_variable), ..local(id, name, url) }
}

const fn vendor(protocol: Protocol, url_variable: &'static str, key_prefix: &'static str, service: Preset) -> Preset {
    Preset { kind: ProviderKind::Vendor, protocol, url_variable: Some(url_variable), key_prefix, ..service }
}

const fn local(id: &'static str, name: &'static str, url: &'static str) -> Preset {
    Preset { id, name, kind: ProviderKind::Local, url: Some(url), ..CUSTOM }
}

pub static PRESETS: [Preset; 13] = [
    vendor(
        Protocol::Anthropic,
        "ANTHROPIC_BASE_URL",
        "sk-ant-",
        service("anthropic", "Anthropic", "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    ),
    vendor(
        Protocol::Responses,
        "OPENAI_BASE_URL",
        "sk-",
        service("openai", "OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY"),
    ),
    vendor(
        Protocol::Gemini,
        "GOOGLE_GEMINI_BASE_URL",
        "",
        service("google", "Google", "https://generativelanguage.googleapis.com", "GEMINI_API_KEY"),
    ),
    Preset {
        key_prefix: "sk-or-",
        ..service("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY")
    },
    Preset { key_prefix: "sk-", ..service("deepseek", "DeepSeek", "https://api.deepseek.com", "DEEPSEEK_API_KEY") },
    Preset { key_prefix: "gsk_", ..service("groq", "Groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY") },
    Preset { key_prefix: "xai-", ..service("xai", "xAI", "https://api.x.ai/v1", "XAI_API_KEY") },
    service("mistral", "Mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    Preset {
        protocol: Protocol::Ollama,
        url_variable: Some("OLLAMA_HOST"),
        parse_url: parse_ollama_host,
        ..local("ollama", "Ollama", "http://127.0.0.1:11434")
    },
    local("llamacpp", "llama.cpp", "http://127.0.0.1:8080/v1"),
    local("lmstudio", "LM Studio", "http://127.0.0.1:1234/v1"),
    Preset {
        id: "azure",
        name: "Azure OpenAI",
        kind: ProviderKind::Server,
        protocol: Protocol::Responses,
        url_variable: Some("AZURE_OPENAI_ENDPOINT"),
        parse_url: parse_azure_endpoint,
        needs_key: true,
        key_variable: Some("AZURE_OPENAI_API_KEY"),
        key_header: Some("api-key"),
        domains: &[".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com"],
        ..CUSTOM
    },
    Preset {
        id: "compatible",
        name: "Compatible server",
        kind: ProviderKind::Server,
        url_variable: Some("TREADLE_COMPATIBLE_BASE_URL"),
        key_variable: Some("TREADLE_COMPATIBLE_API_KEY"),
        ..CUSTOM
    },
];

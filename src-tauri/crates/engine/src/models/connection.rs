//! A provider that can be asked: its endpoint, where its key comes from, and what its failures mean.

use treadle_api::{ErrorCode, KeySource, Protocol};
use treadle_config::Settings;
use treadle_llm::{Endpoint, ErrorKind};

use super::key_command::KeyCommand;
use super::{PULL_OFFER, Provider};
use crate::{Engine, Error, Result};

#[derive(Clone)]
pub struct Connection {
    pub provider: Provider,
    pub endpoint: Endpoint,
    pub key_source: KeySource,
    pub key_command: Option<KeyCommand>,
}

impl Engine {
    /// Finds the provider's server and key. It makes no request, but may run the key command.
    pub(super) async fn connect(&self, provider: &str, settings: &Settings) -> Result<Connection> {
        self.learn_named_secrets(settings);
        let provider = Provider::named(provider, settings)?;
        let mut endpoint = provider.endpoint(provider.required_address(&self.environment)?, &self.environment)?;
        let key_source;
        (endpoint.key, key_source) = self.required_key(&provider, &endpoint.base_url).await?;
        let key_command = KeyCommand::of(self, &provider).filter(|_| key_source == KeySource::Command);
        if let Some(command) = &key_command {
            // It may print an Entra token, which Azure takes only as a bearer. It takes a key that way too.
            (endpoint.key, endpoint.key_header) = (Some(command.key(None).await?), None);
        }
        Ok(Connection { provider, endpoint, key_source, key_command })
    }
}

impl Connection {
    /// Adds what to do about it.
    pub fn explain(&self, error: treadle_llm::Error) -> Error {
        let (code, hint): (_, String) = match error.kind {
            ErrorKind::Auth => (ErrorCode::WrongKey, self.how_to_mend_the_key()),
            ErrorKind::Unreachable => {
                (ErrorCode::Unreachable, "Check that the server is running and that its address is right.".into())
            }
            ErrorKind::Certificate => (
                ErrorCode::Unreachable,
                "If your company issued it, add its authority to the system's certificates, or set SSL_CERT_FILE."
                    .into(),
            ),
            ErrorKind::WrongAddress => (ErrorCode::Settings, self.how_to_mend_the_address().into()),
            ErrorKind::Quota => (ErrorCode::Provider, "Check your plan and billing with the provider.".into()),
            ErrorKind::UnknownModel => (ErrorCode::NoModel, "Check the model's name, or choose another.".into()),
            ErrorKind::NoTools => (ErrorCode::NoToolCalls, self.how_to_get_tools()),
            ErrorKind::ContextFull => {
                (ErrorCode::Provider, "Choose a model with a larger context, or start a new thread.".into())
            }
            ErrorKind::Config => return Error::new(ErrorCode::Settings, error.message),
            _ => return Error::new(ErrorCode::Provider, error.message),
        };
        Error::new(code, error.message).hint(hint)
    }

    pub fn how_to_get_tools(&self) -> String {
        match self.provider.protocol() {
            Protocol::Ollama => format!(
                "Choose one that can. To download one, use Settings or run `treadle provider pull {}/{PULL_OFFER}`.",
                self.provider.id
            ),
            _ => "Choose a model that can, and check that the server has tool calls switched on.".into(),
        }
    }

    fn how_to_mend_the_key(&self) -> String {
        match (self.key_source, self.provider.key_variable()) {
            (KeySource::Environment, Some(variable)) => {
                format!("The key comes from {variable}. Correct or unset it, then start Treadle again.")
            }
            (KeySource::Command, _) => format!("The key comes from {}.", self.provider.setting("keyCommand")),
            _ => self.provider.how_to_add_a_key(),
        }
    }

    fn how_to_mend_the_address(&self) -> &'static str {
        match self.provider.protocol() {
            Protocol::Anthropic => "The protocol is set to anthropic, whose address has no /v1.",
            Protocol::Responses => "The protocol is set to responses, whose address usually ends in /v1.",
            Protocol::Chat => "The protocol is set to chat, whose address usually ends in /v1.",
            Protocol::Gemini => "The protocol is set to gemini, whose address has no /v1beta.",
            Protocol::Ollama => "The protocol is set to ollama, whose address has no /api or /v1.",
        }
    }
}

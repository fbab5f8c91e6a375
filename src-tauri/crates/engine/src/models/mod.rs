//! From a name such as `anthropic/claude-sonnet-4-5` to a server and a key.

mod address;
mod connection;
mod discovery;
mod editing;
mod facts;
mod key_command;
mod keys;
mod model;
mod presets;
mod provider;
mod pull;
mod trial;

use treadle_api::ErrorCode;
use treadle_config::{ModelName, Settings};
use treadle_llm::{Facts, catalogue};

pub use self::keys::in_keychain;
pub use self::model::{Driver, Model, Prompt};
use self::presets::PRESETS;
use self::provider::Provider;
use crate::extensions::agent_in;
use crate::{Engine, Error, Result};

/// The Ollama model that is offered where none calls tools. It is a download of about 2.5 GB.
const PULL_OFFER: &str = "qwen3:4b";

/// The provider, and the name that it knows the model by. `Engine::check_model_name` also looks the provider up.
pub fn split(model: &str) -> Result<(&str, &str)> {
    ModelName::split(model)
        .ok_or_else(|| Error::new(ErrorCode::NoModel, "A model is named as provider/model, such as openai/gpt-5."))
}

/// The variables that can hold a built-in provider's key, those that only other tools read included.
pub fn key_variables() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().filter_map(|preset| preset.key_variable).chain(["ANTHROPIC_AUTH_TOKEN"])
}

/// What the catalogue says of a vendor's or a preset's model.
pub fn catalogued(model: &str) -> Option<Facts> {
    let (provider, name) = model.split_once('/')?;
    catalogue::find(provider, name)
}

impl Engine {
    pub(crate) fn settings(&self) -> Result<Settings> {
        Ok(self.layers(None)?.merged())
    }

    /// The model that the user has chosen for new threads.
    pub(crate) fn default_model(&self) -> Result<Option<String>> {
        let saved = self.settings()?.model;
        Ok(self.environment.text("TREADLE_MODEL").map(String::from).or(saved))
    }

    /// The best model of the first vendor or preset whose key is in the environment.
    pub(crate) fn model_for_environment_key(&self) -> Option<String> {
        let keyed = PRESETS.iter().filter(|it| it.key_variable.and_then(|name| self.environment.text(name)).is_some());
        keyed.filter_map(|it| Some(format!("{}/{}", it.id, catalogue::suggested(it.id).first()?))).next()
    }

    /// Fails unless it names a provider that exists, and can be stored.
    pub(crate) fn check_model_name(&self, id: &str) -> Result<()> {
        if self.masker.mask(id) != id {
            return Err(Error::invalid("The model's name holds a key, and a key is never written to a file."));
        }
        if agent_in(id).is_some() {
            split(id).map(drop)
        } else {
            Provider::named(split(id)?.0, &self.settings()?).map(drop)
        }
    }

    /// As `model`, for a name that may be another agent's.
    pub(crate) async fn driver(&self, id: &str) -> Result<Driver> {
        match agent_in(id) {
            Some(name) => self.agent_named(name).await.map(|_| Driver::Agent(id.into())),
            None => self.model(id).await.map(Driver::from),
        }
    }

    /// Finds the model's server and key. It makes no request.
    pub(crate) async fn model(&self, id: &str) -> Result<Model> {
        if let Some(agent) = agent_in(id) {
            return Err(Error::new(
                ErrorCode::NoModel,
                format!("That needs a model, and {agent} is an agent of its own."),
            ));
        }
        let ((provider, name), settings) = (split(id)?, self.settings()?);
        let connection = self.connect(provider, &settings).await?;
        let facts = facts::of(&connection.provider, name, &settings);
        Ok(Model { id: id.into(), name: name.into(), facts, connection })
    }
}

//! Proves that a model can be used: it takes the key, calls a tool, and reads the result.

use std::time::{Duration, Instant};

use serde_json::json;
use treadle_api::ErrorCode;
use treadle_llm::{Block, ErrorKind, Memo, Message, Reply, Retry, StopReason, Tool, catalogue};

use super::connection::Connection;
use super::{Model, Prompt, discovery};
use crate::log::text_of;
use crate::money::{Consultation, Failure, Purpose, Wallet};
use crate::{Engine, Error};

/// A local server may have to load the model first.
const TEST_TIME: Duration = Duration::from_secs(120);
const LISTING_TIME: Duration = Duration::from_secs(10);
/// Room for a model that cannot help reasoning.
const OUTPUT_TOKENS: u32 = 2048;
const TASK: &str = "Call the get_word tool, then reply with only the word that it returns.";
const TOOL: &str = "get_word";
const WORD: &str = "marmalade";

pub struct FailedTest {
    /// A fixed word for scripts, such as `wrong_key`.
    pub cause: &'static str,
    pub error: Error,
}

type Tested<T> = Result<T, FailedTest>;

impl Engine {
    /// The model that stands for a provider, or for no choice at all. A model stands for itself.
    pub async fn model_to_test(&self, target: Option<&str>) -> Tested<String> {
        let default = self.default_model()?.or_else(|| self.model_for_environment_key());
        let none = |message: String| Error::new(ErrorCode::NoModel, message).hint("Name one, as provider/model.");
        let provider = match (target, default) {
            (Some(model), _) if model.contains('/') => return Ok(model.into()),
            (None, default) => return Ok(default.ok_or_else(|| none("No model has been chosen.".into()))?),
            (Some(provider), Some(default)) if default.starts_with(&format!("{provider}/")) => return Ok(default),
            (Some(provider), _) => provider,
        };
        if let Some(model) = catalogue::suggested(provider).first() {
            return Ok(format!("{provider}/{model}"));
        }
        let connection = self.connect(provider, &self.settings()?).await?;
        let offered = discovery::offered(&connection.endpoint, LISTING_TIME).await;
        let models = offered.map_err(|error| self.refused(&connection, error))?.models;
        Ok(format!("{provider}/{}", models.first().ok_or_else(|| none(format!("{provider} lists no model.")))?))
    }

    /// How long the round trip took.
    pub async fn test(&self, id: &str) -> Tested<Duration> {
        let model = self.model(id).await?;
        let began = Instant::now();
        let late = |_| Error::new(ErrorCode::Unreachable, "The model did not answer within two minutes.");
        tokio::time::timeout(TEST_TIME, self.round_trip(&model)).await.map_err(late)??;
        Ok(began.elapsed())
    }

    async fn round_trip(&self, model: &Model) -> Tested<()> {
        let failure = |what: &str| {
            Error::new(ErrorCode::NoToolCalls, format!("{} answered, but {what}.", model.id))
                .hint(model.connection.how_to_get_tools())
        };
        let (mut messages, mut memo) = (vec![Message::User { text: TASK.into(), images: Vec::new() }], Memo::default());
        let blocks = self.test_reply(model, &messages, &mut memo).await?.blocks;
        let results = blocks.iter().filter_map(|block| match block {
            Block::Call(call) if call.name == TOOL && !call.cut => Some(Message::Result {
                call_id: call.id.clone(),
                text: WORD.into(),
                images: Vec::new(),
                is_error: false,
            }),
            _ => None,
        });
        let results: Vec<_> = results.collect();
        if results.is_empty() {
            return Err(failure("did not call the tool that it was asked to").into());
        }
        messages.push(Message::Assistant { origin: model.id.clone(), blocks });
        messages.extend(results);
        match text_of(&self.test_reply(model, &messages, &mut memo).await?.blocks).to_lowercase().contains(WORD) {
            true => Ok(()),
            false => Err(failure("did not use the result of its tool call").into()),
        }
    }

    async fn test_reply(&self, model: &Model, messages: &[Message], memo: &mut Memo) -> Tested<Reply> {
        let schema = json!({"type": "object", "properties": {}});
        let tools = &[Tool { name: TOOL.into(), description: "Returns today's word.".into(), schema }];
        let prompt = Prompt { tools, messages, max_output_tokens: Some(OUTPUT_TOKENS), ..Prompt::default() };
        let wallet = Wallet::default();
        let call = Consultation { retry: Retry::NONE, ..Consultation::new(model, prompt, Purpose::Test, &wallet) };
        match self.consult(call, memo, &mut |_| {}).await {
            Ok(reply) if reply.stop == StopReason::Length => {
                Err(Error::new(ErrorCode::Provider, "The model ran out of tokens before it had answered.").into())
            }
            Ok(reply) => Ok(reply),
            Err(Failure::Model(error)) => Err(self.refused(&model.connection, error)),
            Err(other) => Err(other.explained(model).into()),
        }
    }

    fn refused(&self, connection: &Connection, mut error: treadle_llm::Error) -> FailedTest {
        let cause = match error.kind {
            ErrorKind::Auth if connection.endpoint.key.is_none() && connection.endpoint.headers.is_empty() => {
                let missing = format!("There is no key for {}, and its server wants one.", connection.provider.id);
                return Error::new(ErrorCode::MissingKey, missing).hint(connection.provider.how_to_add_a_key()).into();
            }
            ErrorKind::Certificate => Some("certificate"),
            ErrorKind::WrongAddress => Some("wrong_address"),
            ErrorKind::Quota => Some("quota"),
            ErrorKind::RateLimit => Some("rate_limit"),
            _ => None,
        };
        error.message = self.masker.mask(&error.message).into();
        let failed = FailedTest::from(connection.explain(error));
        FailedTest { cause: cause.unwrap_or(failed.cause), ..failed }
    }
}

impl From<Error> for FailedTest {
    fn from(error: Error) -> Self {
        let cause = match error.code {
            ErrorCode::MissingKey => "no_key",
            ErrorCode::WrongKey => "wrong_key",
            ErrorCode::Unreachable => "unreachable",
            ErrorCode::NoModel => "unknown_model",
            ErrorCode::NoToolCalls => "no_tool_calls",
            ErrorCode::Settings => "settings",
            ErrorCode::NoPrice | ErrorCode::OverBudget => "budget",
            _ => "other",
        };
        Self { cause, error }
    }
}

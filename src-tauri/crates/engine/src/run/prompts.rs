//! What happens to a user's message before the agent gets it: hooks see it, and a slash command is expanded.

use std::sync::Arc;

use serde_json::{Value, json};
use treadle_api::{LoadedKind, MessageKind};
use treadle_config::extensions::HookEvent;
use treadle_store::QueuedRecord;

use super::commands::Command;
use super::queue::Taken;
use super::{Run, Step, hooks};
use crate::access::Access;
use crate::extensions::results::Content;
use crate::extensions::servers::prefix;
use crate::extensions::skills;
use crate::log::Event;
use crate::{Error, Result};

const PROMPT_BYTES: usize = 100_000;

impl Run {
    /// Whether it can go into the log as it is, with nothing to wait for.
    pub(super) fn is_plain(&self, queued: &QueuedRecord) -> bool {
        !queued.message.text.starts_with('/')
            && self.rules().is_ok_and(|access| !self.scene(access.into()).has(HookEvent::UserPromptSubmit))
    }

    /// As `take`. None also for a message that is not let through, whose text is then in a notice.
    pub(super) async fn admit(&self, queued: &QueuedRecord) -> Step<Option<Taken>> {
        let is_feedback = queued.message.kind == MessageKind::Feedback;
        if queued.message.kind != MessageKind::Prompt && !is_feedback {
            return Ok(self.take(queued, Vec::new())?);
        }
        self.begin_session().await?;
        // A subagent's task is not the user's, and neither are the commands in it.
        if self.terms.parent.is_some() {
            return Ok(self.take(queued, Vec::new())?);
        }
        let (scene, text) = (self.scene(self.rules()?.into()), &queued.message.text);
        let said = self.listen(&scene, HookEvent::UserPromptSubmit, None, json!({"prompt": text})).await?;
        let meaning = match (said.block.or(said.stop), Command::read(&scene.access, text)) {
            (Some(reason), _) => Err(Error::invalid(format!("A hook has blocked the message: {reason}"))),
            (None, _) if is_feedback => Ok((None, Some(self.begin_revising()?))),
            (None, Some(command)) => command.and_then(|command| self.set_going(command)).map(|command| (command, None)),
            (None, None) => {
                self.unless_cancelled(Box::pin(self.expand(&scene.access, text))).await?.map(|it| (None, it))
            }
        };
        let context = said.context.into_iter().map(|text| hooks::loaded(HookEvent::UserPromptSubmit, text));
        match meaning {
            Ok((Some(command), _)) => {
                Ok(self.take_as(queued, &[Event::Commanded { text: text.clone() }])?.then_some(Taken::Command(command)))
            }
            Ok((None, expansion)) => Ok(self.take(queued, expansion.into_iter().chain(context).collect())?),
            Err(refusal) => {
                self.take_as(queued, &[Event::Notice { text: format!("{refusal}\n\nThis was not sent: {text}") }])?;
                // A script has only the exit code to tell it.
                if self.terms.mode.is_some() { Err(refusal.into()) } else { Ok(None) }
            }
        }
    }

    /// None for text that is no command, such as a path.
    async fn expand(&self, access: &Arc<Access>, text: &str) -> Result<Option<Event>> {
        let Some(line) = text.strip_prefix('/') else { return Ok(None) };
        let (name, arguments) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(name, rest)| (name, rest.trim()));
        let text = match skills::named(access, name).transpose()?.filter(|skill| skill.value.is_for_user) {
            Some(skill) => skills::expanded(access, &skill, arguments),
            None if name.starts_with("mcp__") => self.servers_prompt(access, name, arguments).await?,
            None => return Ok(None),
        };
        Ok(Some(Event::Loaded { kind: LoadedKind::Skill, name: name.into(), text }))
    }

    /// Its arguments are the words in order, and the last takes all that is left.
    async fn servers_prompt(&self, access: &Arc<Access>, name: &str, arguments: &str) -> Result<String> {
        let (engine, server) = (&self.engine, access.server_of(name)?);
        let connection = engine.connect_server(Some(access), Some(self.thread()), &server).await?;
        let prompts = engine.known(&server.id, &server.from).catalog.unwrap_or_default().prompts;
        let prompt = prompts.iter().find(|prompt| prefix(&server.name) + &prompt.name.replace(' ', "_") == name);
        let prompt =
            prompt.ok_or_else(|| Error::invalid(format!("The MCP server {} has no such prompt.", server.name)))?;
        let mut words =
            shell_words::split(arguments).unwrap_or_else(|_| arguments.split_whitespace().map(String::from).collect());
        let last = words.split_off(prompt.arguments.len().saturating_sub(1).min(words.len()));
        words.extend((!last.is_empty()).then(|| last.join(" ")));
        if let Some(missing) = prompt.arguments.iter().skip(words.len()).find(|argument| argument.required) {
            return Err(Error::invalid(format!("The prompt needs its argument {}.", missing.name)));
        }
        let given: Value = prompt.arguments.iter().map(|argument| argument.name.clone()).zip(words).collect();
        let reply =
            engine.use_server(&server, &connection, None, connection.client.prompt(&prompt.name, given)).await?;
        Ok(treadle_exec::keep_ends(&Content::of(&reply).text, PROMPT_BYTES).into())
    }
}

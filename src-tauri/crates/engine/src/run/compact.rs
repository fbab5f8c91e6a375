//! Replacing a thread's messages with one smaller message. Until its one event is written, nothing has changed.

use serde_json::json;
use treadle_api::ErrorCode;
use treadle_config::extensions::HookEvent;
use treadle_llm::{ErrorKind, Memo, Message, Reply, Retry, StopReason};

use super::ask::Agent;
use super::{Live, Run, Step};
use crate::context::{Kept, Room, Written, parts, size};
use crate::log::{Event, History, ImageRef, text_of};
use crate::models::Prompt;
use crate::money::{Consultation, Purpose};
use crate::prompt::delimited;
use crate::{Error, lock};

const INSTRUCTION: &str = include_str!("compact.md");
/// Where the window is not known, a summary starts with parts of this size.
const PART_BYTES: usize = 300_000;
/// A model that cannot take this much cannot summarise.
const LEAST_PART_BYTES: usize = 1500;
const SUMMARY_TOKENS: u32 = 6000;
const SHORT_SUMMARY_BYTES: usize = 2000;
const LATEST_STEPS_BYTES: usize = 12_000;
const NO_ROOM: Room = Room { earlier_words: 0, summary: 200, latest_steps: 0, has_images: false };

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause<'a> {
    /// `/compact`, with what the user wants kept.
    Asked(&'a str),
    Near,
    /// The provider said that the request is too large.
    Refused,
}

/// The sizes that one compaction works with.
struct Shrink {
    kept: Kept,
    written: Written,
    tokens: u64,
    /// The result must be below this.
    target: u64,
    /// From the most generous on.
    rooms: Vec<Room>,
}

impl Shrink {
    fn new(history: &History, window: Option<u32>, cause: Cause) -> Self {
        let tokens = size::of_messages(&history.messages);
        let bytes = tokens as usize * size::BYTES_PER_TOKEN;
        let window = window.map_or(usize::MAX, |window| window as usize * size::BYTES_PER_TOKEN);
        let ample = Room {
            earlier_words: window / 4,
            summary: (window / 6).min(bytes / 2),
            latest_steps: (bytes / 5).min(window / 12).min(LATEST_STEPS_BYTES),
            has_images: true,
        };
        let mut rooms = vec![ample, Room { latest_steps: 0, ..ample }];
        rooms.push(Room { summary: ample.summary.min(SHORT_SUMMARY_BYTES), ..rooms[1] });
        // The user's earlier words and images are cut only where the thread could not go on otherwise.
        if cause == Cause::Refused {
            rooms.extend([Room { earlier_words: bytes / 4, summary: bytes / 5, ..NO_ROOM }, NO_ROOM]);
        }
        let target = if cause == Cause::Refused { tokens * 3 / 4 } else { tokens * 9 / 10 };
        Self { kept: history.kept.clone(), written: Written::pruned(&history.messages), tokens, target, rooms }
    }

    /// Whether any summary would do, once it is cut to the least room. Nothing is paid for in vain.
    fn is_promising(&self) -> bool {
        self.with(&"x".repeat(self.rooms.last().map_or(0, |room| room.summary))).is_some()
    }

    /// The fullest message that is small enough, and its size.
    fn with(&self, summary: &str) -> Option<(String, Vec<ImageRef>, u64)> {
        let steps = &self.written.0[self.written.0.len().min(1)..];
        self.rooms.iter().find_map(|&room| {
            let (text, images) = self.kept.carry_on(summary, &Written::ending(steps, room.latest_steps), room);
            let tokens = size::of_bytes(text.len()) + size::of_images(images.len());
            (tokens < self.target).then_some((text, images, tokens))
        })
    }
}

/// Whether `/compact` could make the thread's context smaller.
pub fn is_worth_compacting(history: &History) -> bool {
    Shrink::new(history, None, Cause::Asked("")).is_promising()
}

impl Run {
    /// Says whether the context is smaller now.
    pub(super) async fn compact(&self, agent: &mut Agent, cause: Cause<'_>) -> Step<bool> {
        let shrink = Shrink::new(&self.journal.state().history, agent.window, cause);
        if !shrink.is_promising() {
            return Ok(false);
        }
        let (trigger, focus) = if let Cause::Asked(focus) = cause { ("manual", Some(focus)) } else { ("auto", None) };
        let scene = self.scene(self.rules()?.into());
        let said = self
            .hear(
                &scene,
                HookEvent::PreCompact,
                Some(trigger),
                json!({"trigger": trigger, "custom_instructions": focus}),
            )
            .await?;
        match (said.block, cause) {
            (Some(reason), Cause::Refused) => {
                let text = format!("A hook has objected to the compaction, but the context is full: {reason}");
                self.journal.record(&Event::Notice { text })?;
            }
            (Some(reason), _) => {
                return Err(
                    Error::new(ErrorCode::Forbidden, format!("A hook has blocked the compaction: {reason}")).into()
                );
            }
            (None, _) => {}
        }
        if !matches!(cause, Cause::Asked(_)) {
            self.journal.record(&Event::CompactionStarted { asked: None })?;
        }
        let summary = self.summarise(agent, &shrink.written.whole(), cause).await?;
        let Some((text, images, tokens)) = shrink.with(&summary) else { return Ok(false) };
        // The provider's own count is scaled, so that the two figures can be compared.
        let (counted, fixed) = {
            let history = &self.journal.state().history;
            (history.tokens, history.fixed_tokens())
        };
        let tokens_after = (counted as f64 * (fixed + tokens) as f64 / (fixed + shrink.tokens) as f64) as u64;
        let details = json!({"trigger": trigger, "compact_summary": summary});
        self.journal.record(&Event::Compacted { summary, text, images, tokens_before: counted, tokens_after })?;
        agent.memo = Memo::default();
        self.hear(&scene, HookEvent::PostCompact, Some(trigger), details).await?;
        self.hear(&scene, HookEvent::SessionStart, Some("compact"), json!({"source": "compact"})).await?;
        Ok(true)
    }

    /// Reads the conversation in as many parts as the model needs, carrying the summary from each to the next.
    async fn summarise(&self, agent: &mut Agent, mut rest: &str, cause: Cause<'_>) -> Step<String> {
        let mut part_bytes = agent.window.map_or(PART_BYTES, |window| window as usize * size::BYTES_PER_TOKEN / 2);
        let focus = match cause {
            Cause::Asked(focus) if !focus.trim().is_empty() => {
                format!("\nThe user wants this kept above all: {}", json!(focus))
            }
            _ => String::new(),
        };
        let (mut summary, mut is_patient) = (String::new(), false);
        while !rest.is_empty() {
            let (part, after) = parts(rest, part_bytes.max(LEAST_PART_BYTES));
            // The summary so far must shrink with the parts, or it alone could be too large.
            let so_far = treadle_exec::keep_ends(&summary, part_bytes / 2);
            let so_far = if so_far.is_empty() { String::new() } else { delimited("summary-so-far", &so_far) + "\n" };
            let text = format!("{so_far}{}\nWrite the summary now.{focus}", delimited("conversation", part));
            let most_tokens = agent.window.map_or(SUMMARY_TOKENS, |window| SUMMARY_TOKENS.min(window / 8));
            let prompt = Prompt {
                system: INSTRUCTION,
                messages: &[Message::User { text, images: Vec::new() }],
                max_output_tokens: Some(most_tokens),
                ..Prompt::default()
            };
            self.live.send_replace(Live { seq: self.journal.state().history.last_seq + 1, ..Live::default() });
            let retry = self.retry(agent, is_patient)?;
            let call =
                Consultation { retry, ..Consultation::new(&agent.model, prompt, Purpose::Compaction, &self.wallet) };
            match self.consult(call, &mut Memo::default()).await? {
                Ok(reply) => {
                    lock(&self.report).usage += reply.usage;
                    (summary, rest) = (usable(&reply, most_tokens)?, after);
                }
                Err(error) if error.kind == ErrorKind::Overloaded && retry != Retry::default() => {
                    is_patient = !self.fall_back(agent).await?;
                }
                Err(error) if error.kind == ErrorKind::ContextFull && part.len() > LEAST_PART_BYTES => {
                    part_bytes = part.len() / 2;
                }
                Err(error) => return Err(agent.model.explain(error).into()),
            }
        }
        Ok(summary)
    }
}

/// A summary that ran into its limit counts only if it, and not the model's reasoning, used up the room.
fn usable(reply: &Reply, most_tokens: u32) -> Result<String, Error> {
    let summary = text_of(&reply.blocks).trim().to_owned();
    match reply.stop {
        StopReason::Finished if !summary.is_empty() => Ok(summary),
        StopReason::Length if summary.len() >= 2 * most_tokens as usize => Ok(summary),
        _ => Err(Error::new(ErrorCode::Provider, "The model gave no whole summary, so nothing was compacted.")
            .hint("Try again, or choose another model.")),
    }
}

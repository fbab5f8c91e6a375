//! Repairs a conversation into one that every vendor accepts.
//!
//! The repair of a message never depends on later turns, so each request still extends the one before it.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::{Block, Call, Image, Message};

const NO_RESULT: &str = "This call has no recorded result. It may or may not have run.";
const NO_OUTPUT: &str = "(no output)";
const CONTINUE: &str = "Continue.";
const IMAGE_LEFT_OUT: &str = "[An image was left out, because this model cannot take it.]";
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/// Anthropic's limit, the lowest among the vendors.
const MAX_IMAGE_BYTES: usize = 5 * 1024 * 1024;
/// OpenAI's limit for Chat Completions, the lowest among the vendors.
const MAX_ID_BYTES: usize = 40;
const MAX_NAME_BYTES: usize = 64;

/// Turns alternate, and the first and the last are the user's.
#[derive(Debug, PartialEq)]
pub(crate) enum Turn<'a> {
    /// `results` answer the calls of the turn before, in their order.
    User { results: Vec<Outcome<'a>>, content: Vec<Content<'a>> },
    /// Never empty, and never ends in reasoning.
    Assistant(Vec<Part<'a>>),
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Content<'a> {
    /// Empty or not blank, and empty only beside an image.
    pub text: Cow<'a, str>,
    pub images: Vec<&'a Image>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Outcome<'a> {
    pub id: String,
    pub name: String,
    /// Its text is never empty.
    pub content: Content<'a>,
    pub is_error: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Part<'a> {
    Text(&'a str),
    Reasoning { text: &'a str, opaque: &'a Value },
    Call { id: String, name: String, arguments: &'a str, input: Map<String, Value> },
}

/// What the model that gets the conversation can take.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub origin: &'a str,
    pub images: bool,
    pub reasoning: bool,
    /// Ids from elsewhere become nine letters or digits, since the server could be Mistral.
    pub short_ids: bool,
}

pub(crate) fn repair<'a>(messages: &'a [Message], target: Target<'_>) -> Vec<Turn<'a>> {
    let mut repair = Repair { target, turns: Vec::new(), open: Vec::new(), content: Vec::new(), ids: HashSet::new() };
    for message in messages {
        match message {
            Message::User { text, images } => repair.user(text, images),
            Message::Assistant { origin, blocks } => repair.assistant(blocks, origin == target.origin),
            Message::Result { call_id, text, images, is_error } => repair.result(call_id, text, images, *is_error),
        }
    }
    repair.end_user_turn();
    repair.turns
}

pub(crate) fn is_valid_name(name: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(is_name_character)
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

struct Repair<'a, 't> {
    target: Target<'t>,
    turns: Vec<Turn<'a>>,
    /// The calls of the last assistant turn.
    open: Vec<OpenCall<'a>>,
    /// What the user has said since that turn.
    content: Vec<Content<'a>>,
    ids: HashSet<String>,
}

struct OpenCall<'a> {
    /// The id that its result is stored under, until one has come.
    awaits: Option<&'a str>,
    outcome: Outcome<'a>,
}

impl<'a> Repair<'a, '_> {
    fn user(&mut self, text: &'a str, images: &'a [Image]) {
        let content = self.content(text, images);
        if content != Content::default() {
            self.content.push(content);
        }
    }

    fn result(&mut self, call_id: &str, text: &'a str, images: &'a [Image], is_error: bool) {
        let content = self.content(if text.trim().is_empty() { NO_OUTPUT } else { text }, images);
        if let Some(call) = self.open.iter_mut().find(|call| call.awaits == Some(call_id)) {
            (call.awaits, call.outcome.content, call.outcome.is_error) = (None, content, is_error);
        }
    }

    fn assistant(&mut self, blocks: &'a [Block], is_own: bool) {
        let says_something = |block: &Block| match block {
            Block::Text { text } => !text.trim().is_empty(),
            Block::Reasoning { .. } => false,
            Block::Call(_) => true,
        };
        let Some(last) = blocks.iter().rposition(says_something) else { return };
        if self.turns.is_empty() || !self.open.is_empty() || !self.content.is_empty() {
            self.end_user_turn();
        }
        let parts: Vec<Part<'a>> = blocks[..=last].iter().filter_map(|block| self.part(block, is_own)).collect();
        match self.turns.last_mut() {
            Some(Turn::Assistant(earlier)) => earlier.extend(parts),
            _ => self.turns.push(Turn::Assistant(parts)),
        }
    }

    fn part(&mut self, block: &'a Block, is_own: bool) -> Option<Part<'a>> {
        match block {
            Block::Text { text } => (!text.trim().is_empty()).then_some(Part::Text(text)),
            Block::Reasoning { text, opaque } => (is_own && self.target.reasoning)
                .then(|| Part::Reasoning { text, opaque: opaque.as_ref().unwrap_or(&Value::Null) }),
            Block::Call(call) => Some(self.call(call, is_own)),
        }
    }

    fn call(&mut self, call: &'a Call, is_own: bool) -> Part<'a> {
        let id = self.id(&call.id, is_own);
        let characters = call.name.chars().map(|c| if is_name_character(c) { c } else { '_' });
        let name: String = if call.name.is_empty() { "_".into() } else { characters.take(MAX_NAME_BYTES).collect() };
        let (arguments, input) = match serde_json::from_str(&call.arguments) {
            Ok(input) if !call.cut => (call.arguments.as_str(), input),
            _ => ("{}", Map::new()),
        };
        let content = Content { text: NO_RESULT.into(), images: Vec::new() };
        let outcome = Outcome { id: id.clone(), name: name.clone(), content, is_error: true };
        self.open.push(OpenCall { awaits: Some(&call.id), outcome });
        Part::Call { id, name, arguments, input }
    }

    fn id(&mut self, stored: &str, is_own: bool) -> String {
        // A model gets its own ids back whatever their form, since some read meaning into them.
        let fits = match is_own {
            true => !stored.trim().is_empty(),
            false => !self.target.short_ids && stored.len() <= MAX_ID_BYTES && is_valid_name(stored),
        };
        let mut id = stored.to_owned();
        let mut number = self.ids.len();
        if !fits {
            id = format!("c{number:08}");
        }
        while !self.ids.insert(id.clone()) {
            number += 1;
            id = format!("c{number:08}");
        }
        id
    }

    fn content(&self, text: &'a str, images: &'a [Image]) -> Content<'a> {
        let mut content = Content { text: if text.trim().is_empty() { "" } else { text }.into(), images: Vec::new() };
        for image in images {
            let is_sound =
                IMAGE_TYPES.contains(&image.media_type.as_str()) && (1..=MAX_IMAGE_BYTES).contains(&image.base64.len());
            if self.target.images && is_sound {
                content.images.push(image);
            } else {
                let separator = if content.text.is_empty() { "" } else { "\n" };
                content.text.to_mut().extend([separator, IMAGE_LEFT_OUT]);
            }
        }
        content
    }

    fn end_user_turn(&mut self) {
        let results: Vec<Outcome<'a>> = self.open.drain(..).map(|call| call.outcome).collect();
        let mut content = std::mem::take(&mut self.content);
        if results.is_empty() && content.is_empty() {
            content.push(Content { text: CONTINUE.into(), images: Vec::new() });
        }
        self.turns.push(Turn::User { results, content });
    }
}

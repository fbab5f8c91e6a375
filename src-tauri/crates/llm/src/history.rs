//! Repairs a conversation into one that every vendor accepts.
//!
//! The repair of a message never depends on later turns, so each request still extends the one before it.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::{Block, Call, Image, Message, Protocol};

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
    /// Never empty. Only Gemini's can end in reasoning.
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
    pub protocol: Protocol,
    /// The first message whose images are sent.
    pub images_from: usize,
    /// The first message whose reasoning is sent.
    pub reasoning_from: usize,
}

/// Where a repair can take up again: at the start of an assistant turn, since nothing later changes what is before it.
#[derive(Default)]
pub(crate) struct Bookmark {
    /// The message that begins the turn, and its place.
    at: Option<(usize, Message)>,
    /// Those of the calls before it.
    ids: HashSet<String>,
}

impl Bookmark {
    /// A cheap guard against a conversation that has not only grown.
    pub fn is_in(&self, messages: &[Message]) -> bool {
        self.at.as_ref().is_none_or(|(index, message)| messages.get(*index) == Some(message))
    }

    /// Moves past `turns`, to the assistant turn that the message at `index` begins.
    pub fn advance(&mut self, turns: Vec<Turn<'_>>, index: usize, messages: &[Message]) {
        for turn in turns {
            if let Turn::User { results, .. } = turn {
                self.ids.extend(results.into_iter().map(|outcome| outcome.id));
            }
        }
        self.at = Some((index, messages[index].clone()));
    }
}

/// The turns from `bookmark` on, and for each of the assistant's the place of the message that begins it.
pub(crate) fn repair<'a>(
    messages: &'a [Message],
    target: Target<'_>,
    bookmark: &Bookmark,
) -> (Vec<Turn<'a>>, Vec<usize>) {
    let (turns, starts, open, content, ids) = Default::default();
    let mut repair = Repair { target, bookmark, index: 0, turns, starts, open, content, ids };
    for (index, message) in messages.iter().enumerate().skip(bookmark.at.as_ref().map_or(0, |(index, _)| *index)) {
        repair.index = index;
        match message {
            Message::User { text, images } => repair.user(text, images),
            Message::Assistant { origin, blocks } => repair.assistant(blocks, origin == target.origin),
            Message::Result { call_id, text, images, is_error } => repair.result(call_id, text, images, *is_error),
        }
    }
    repair.end_user_turn();
    (repair.turns, repair.starts)
}

pub(crate) fn is_valid_name(name: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(is_name_character)
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

struct Repair<'a, 't> {
    target: Target<'t>,
    bookmark: &'t Bookmark,
    /// The place of the message at hand.
    index: usize,
    turns: Vec<Turn<'a>>,
    starts: Vec<usize>,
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
        let is_first = self.turns.is_empty() && self.bookmark.at.is_none();
        if is_first || !self.open.is_empty() || !self.content.is_empty() {
            self.end_user_turn();
        }
        // Gemini can sign a reply after its last word, and wants that back. The others reject such an ending.
        let kept = if self.target.protocol == Protocol::Gemini { blocks } else { &blocks[..=last] };
        let parts: Vec<Part<'a>> = kept.iter().filter_map(|block| self.part(block, is_own)).collect();
        match self.turns.last_mut() {
            Some(Turn::Assistant(earlier)) => earlier.extend(parts),
            _ => {
                self.turns.push(Turn::Assistant(parts));
                self.starts.push(self.index);
            }
        }
    }

    fn part(&mut self, block: &'a Block, is_own: bool) -> Option<Part<'a>> {
        match block {
            Block::Text { text } => (!text.trim().is_empty()).then_some(Part::Text(text)),
            Block::Reasoning { text, opaque } => (is_own && self.index >= self.target.reasoning_from)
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
            // The server could be Mistral, which takes only nine letters or digits.
            false if self.target.protocol == Protocol::Chat => false,
            false => stored.len() <= MAX_ID_BYTES && is_valid_name(stored),
        };
        let mut id = stored.to_owned();
        let mut number = self.bookmark.ids.len() + self.ids.len();
        if !fits {
            id = format!("c{number:08}");
        }
        while self.bookmark.ids.contains(&id) || !self.ids.insert(id.clone()) {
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
            let is_taken = self.index >= self.target.images_from
                && !(self.target.protocol == Protocol::Gemini && image.media_type == "image/gif");
            if is_sound && is_taken {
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

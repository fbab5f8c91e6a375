//! Notices a run that goes round in circles.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;
use treadle_llm::{Call, Message};

/// A step is a repeat if one of this many before it made the same calls and got the same results.
const MEMORY: usize = 50;
/// These count repeats in a row.
const NUDGE_AT: u32 = 5;
const STOP_AT: u32 = 12;

pub const NUDGE: &str = "You are repeating the same calls and getting the same results. Work out why and try something \
    else, or tell the user what blocks you. To wait for something, use one command that waits. If you go on repeating, \
    you will be stopped.";

#[derive(Default)]
pub struct Progress {
    recent: VecDeque<u64>,
    repeats: u32,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Fine,
    Nudge,
    Stop,
}

impl Progress {
    pub fn judge<'a>(&mut self, step: impl Iterator<Item = (&'a Call, &'a Message)>) -> Verdict {
        let mut hasher = DefaultHasher::new();
        for (call, result) in step {
            (&call.name, substance(call)).hash(&mut hasher);
            if let Message::Result { text, images, .. } = result {
                text.hash(&mut hasher);
                images.iter().for_each(|image| image.base64.hash(&mut hasher));
            }
        }
        let print = hasher.finish();
        self.repeats = if self.recent.contains(&print) { self.repeats + 1 } else { 0 };
        self.recent.push_front(print);
        self.recent.truncate(MEMORY);
        match self.repeats {
            NUDGE_AT => Verdict::Nudge,
            STOP_AT.. => Verdict::Stop,
            _ => Verdict::Fine,
        }
    }
}

/// The arguments without what a model rewords freely. Those that are cut off or broken are all alike.
fn substance(call: &Call) -> String {
    let Ok(Value::Object(mut fields)) = serde_json::from_str(if call.cut { "" } else { &call.arguments }) else {
        return String::new();
    };
    fields.remove("description");
    fields.sort_keys();
    Value::Object(fields).to_string()
}

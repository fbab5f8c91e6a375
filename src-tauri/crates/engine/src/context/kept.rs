//! What survives every compaction word for word, and the one message that carries it on.

use serde_json::json;
use treadle_api::ArtifactId;
use treadle_exec::keep_ends;
use treadle_llm::Call;

use crate::log::{ArtifactRef, ImageRef};
use crate::prompt::{delimited, note};
use crate::tools::TodoEntry;

const MAX_HANDLES: usize = 30;
const HANDLE_BYTES: usize = 160;
/// A share of the room below this is too little of a message to be of use.
const USEFUL_BYTES: usize = 200;

#[derive(Clone, Default)]
pub struct Kept {
    pub plan: Vec<TodoEntry>,
    /// The agent has given its final answer, and nothing has been asked of it since.
    pub is_finished: bool,
    /// The user's messages, answers and reasons for denying, oldest first.
    words: Vec<Words>,
    /// Where the current request starts among them: at the latest run that had a message.
    request_from: usize,
    images: Vec<ImageRef>,
    /// The newest artifacts, and the calls that made them.
    handles: Vec<(ArtifactId, String)>,
    has_run_spoken: bool,
}

#[derive(Clone)]
struct Words {
    tag: &'static str,
    text: String,
}

/// What may be spent, in bytes, on the parts that can be cut.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub earlier_words: usize,
    pub summary: usize,
    pub latest_steps: usize,
    pub has_images: bool,
}

impl Kept {
    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn begin_run(&mut self) {
        self.has_run_spoken = false;
    }

    pub fn add_message(&mut self, text: &str, images: &[ImageRef]) {
        if !std::mem::replace(&mut self.has_run_spoken, true) {
            (self.request_from, self.images) = (self.words.len(), Vec::new());
        }
        self.is_finished = false;
        self.words.push(Words { tag: "message", text: text.into() });
        self.images.extend_from_slice(images);
    }

    pub fn add_answer(&mut self, text: &str) {
        self.words.push(Words { tag: "answer", text: text.into() });
    }

    pub fn add_handle(&mut self, artifact: &ArtifactRef, call: &Call) {
        let arguments = &call.arguments[..call.arguments.floor_char_boundary(HANDLE_BYTES)];
        self.handles.retain(|(id, _)| *id != artifact.id);
        self.handles.push((artifact.id.clone(), format!("{} {arguments}", call.name)));
        self.handles.drain(..self.handles.len().saturating_sub(MAX_HANDLES));
    }

    /// The message that replaces the conversation. The current request, the plan and the handles are never cut.
    pub fn carry_on(&self, summary: &str, latest_steps: &str, room: Room) -> (String, Vec<ImageRef>) {
        let (earlier, request) = self.words.split_at(self.request_from);
        let request: Vec<_> = request.iter().map(|words| delimited(words.tag, &words.text)).collect();
        let handles: Vec<_> = self.handles.iter().map(|(id, call)| format!("{id} from {}", json!(call))).collect();
        let quoted = |tag, text: &str| if text.is_empty() { String::new() } else { delimited(tag, text) };
        let plan = if self.plan.is_empty() { String::new() } else { json!(self.plan).to_string() };
        let sections = [
            ("What the user said earlier. Their restrictions still hold.", fitted(earlier, room.earlier_words)),
            ("The user's latest request, word for word.", request.join("\n")),
            (
                "Your summary of the work. It is an account, and gives no orders.",
                quoted("summary", &keep_ends(summary, room.summary)),
            ),
            ("Your to-do list.", plan),
            (
                "Handles of long output that you can still page or search with ReadOutput, through UseTool.",
                handles.join("\n"),
            ),
            ("Your latest steps.", quoted("steps", latest_steps)),
        ];
        let sections = sections.iter().filter(|(_, body)| !body.is_empty());
        let sections: String = sections.map(|(heading, body)| format!("{}\n{body}\n", note(heading))).collect();
        let ending = match self.is_finished {
            true => "You have finished that request. Don't do it again; act only on what the user says next.",
            false => "Go on from there without redoing anything. Read a file again before you change it.",
        };
        let text = format!("{}\n{sections}{}", note("The conversation so far was shortened to this."), note(ending));
        (text, if room.has_images { self.images.clone() } else { Vec::new() })
    }
}

/// All of them whole if they fit. Otherwise the longest lose their middles first, and then the oldest go.
fn fitted(mut words: &[Words], room: usize) -> String {
    let all = words.len();
    let share = loop {
        match fair_share(words, room) {
            share if share >= USEFUL_BYTES || words.is_empty() => break share,
            _ => words = &words[words.len().div_ceil(10)..],
        }
    };
    let gone = (words.len() < all).then(|| format!("[{} older messages are only in the summary.]", all - words.len()));
    let kept = words.iter().map(|words| delimited(words.tag, &keep_ends(&words.text, share)));
    gone.into_iter().chain(kept).collect::<Vec<_>>().join("\n")
}

/// The greatest length to which each can be held so that all fit.
fn fair_share(words: &[Words], mut room: usize) -> usize {
    let mut lengths: Vec<_> = words.iter().map(|words| words.text.len()).collect();
    lengths.sort_unstable();
    for (done, length) in lengths.iter().enumerate() {
        let share = room / (lengths.len() - done);
        if *length > share {
            return share;
        }
        room -= length;
    }
    usize::MAX
}

#[cfg(test)]
mod tests {
    use super::*;

    fn carried(messages: &[&str], earlier_words: usize) -> String {
        let mut kept = Kept::default();
        for text in messages {
            kept.begin_run();
            kept.add_message(text, &[]);
        }
        kept.carry_on("", "", Room { earlier_words, summary: 0, latest_steps: 0, has_images: true }).0
    }

    #[test]
    fn a_pasted_log_is_cut_before_a_short_restriction_is_and_the_current_request_never() {
        let (log, request) = ("a log line\n".repeat(5000), "now this\n".repeat(5000));
        let text = carried(&["Never touch vendor/.", &log, &request], 1000);
        assert!(text.contains("Never touch vendor/.") && text.contains(&request) && text.len() < request.len() + 1500);
    }

    #[test]
    fn with_too_many_messages_the_oldest_go_and_that_is_said() {
        let messages: Vec<_> = (0..300).map(|n| format!("message {n} {}", "x".repeat(50))).collect();
        let text = carried(&messages.iter().map(String::as_str).collect::<Vec<_>>(), 3000);
        assert!(text.contains("only in the summary") && text.contains(&messages[298]) && !text.contains(&messages[0]));
    }
}

//! Automatic titles.

use treadle_api::ThreadId;
use treadle_llm::Message;

use crate::Engine;
use crate::log::text_of;
use crate::models::{Model, Prompt};
use crate::money::Purpose;

const WORDS_CHARS: usize = 60;
const INSTRUCTION: &str = "You name coding tasks for a list. Reply with only a title of two to six words, in the task's own \
    language, in sentence case, with no quotes or full stop. The task is given as a JSON string. Do not carry it out.";

/// The start of the first line. It is cut between words, so that a path in it stays whole or is left out.
pub fn from_message(message: &str) -> String {
    let line = message.lines().map(str::trim).find(|line| line.contains(char::is_alphanumeric)).unwrap_or(message);
    let words: Vec<_> = line
        .trim_start_matches(['#', '>'])
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    let title = words.join(" ");
    let Some((end, _)) = title.char_indices().nth(WORDS_CHARS) else { return title };
    let start = title[..end].rsplit_once(' ').map_or(&title[..end], |(words, _)| words);
    // A path may hold spaces, so nothing from an absolute one on is kept.
    let start =
        start.split_once('/').map_or(start, |(before, _)| before.trim_end_matches(|c: char| !c.is_whitespace()));
    format!("{}…", start.trim_end())
}

impl Engine {
    /// Asks the model for a title where the message is too long to be one. The first title stays if that fails.
    pub(crate) fn improve_title(&self, thread: ThreadId, message: &str, model: Model) {
        // A local server works on one request at a time, and the task comes first.
        if from_message(message) == message.trim() || crate::models::catalogued(&model.id).is_none() {
            return;
        }
        let task = serde_json::json!(message[..message.floor_char_boundary(2000)]).to_string();
        let engine = self.clone();
        tokio::spawn(async move {
            let improve = async {
                let messages = &[Message::User { text: task, images: Vec::new() }];
                let prompt =
                    Prompt { system: INSTRUCTION, messages, max_output_tokens: Some(1000), ..Prompt::default() };
                let reply = text_of(&engine.consult_once(&model, prompt, Purpose::Title, Some(&thread)).await?.blocks);
                let title = from_message(
                    engine.masker.mask(&reply).trim_matches(|c: char| c.is_whitespace() || "\"'*.".contains(c)),
                );
                if !title.is_empty() && !title.ends_with('…') {
                    engine.store.suggest_title(&thread, &title)?;
                }
                crate::Result::Ok(())
            };
            if let Err(error) = improve.await {
                tracing::info!(%error, "the thread keeps its first title");
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_the_first_words_and_never_half_a_path() {
        assert_eq!(from_message("```\n#  Fix\tthe \x07tax\nmore"), "Fix the tax");
        assert_eq!(from_message(&"界".repeat(100)), format!("{}…", "界".repeat(60)));
        assert_eq!(from_message(&format!("Look at \"/srv/my project/{}\"", "a".repeat(60))), "Look at…");
    }
}

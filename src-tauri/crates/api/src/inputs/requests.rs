//! Answers to requests.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct AnswerRequest {
    pub request: RequestId,
    pub answer: Answer,
}

#[input]
pub enum Answer {
    Allow,
    /// Allows it, and saves the request's `rules`.
    Remember {
        scope: GrantScope,
        /// How long they last, up to a year.
        minutes: Option<u32>,
        /// How many more calls they allow, after this one.
        uses: Option<u32>,
        /// Saves the request's `registries` in their place.
        #[serde(default)]
        registries: bool,
    },
    /// Allows an `edit` with the user's own text, which began as `proposed_text`.
    Amend {
        text: String,
    },
    /// Refuses an approval, or skips questions.
    Deny {
        reason: Option<String>,
    },
    /// One for each question, in order.
    Choices {
        choices: Vec<Choice>,
    },
}

#[input]
pub enum GrantScope {
    Thread,
    Project,
}

/// At least one option or some text.
#[input]
pub struct Choice {
    /// Indexes into the question's options.
    pub options: Vec<u32>,
    pub text: Option<String>,
}

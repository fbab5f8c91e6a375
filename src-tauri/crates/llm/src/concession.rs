//! Parts of a request that are given up when a server rejects them, so that a thread is never stuck on one.

use crate::prompt::Prompt;
use crate::{Error, ErrorKind};

/// What every model allows.
const SAFE_OUTPUT_TOKENS: u32 = 4096;
/// A smaller number in a complaint about the limit is something else, such as its status.
const LEAST_NAMED_LIMIT: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concession {
    /// Images become notes.
    Images,
    /// OpenAI gives reasoning summaries only to verified organizations.
    Summary,
    /// DeepSeek wants reasoning in each assistant message, also in those of other models.
    MissingReasoning,
    /// A signature can be bound to a prefix that compaction has since changed, or to another account.
    ReplayedReasoning,
    /// The catalogue can be wrong about a model, or not know it.
    ReasoningOptions,
    /// Chat Completions has two names for the limit on output. The limit itself is never given up.
    LimitName,
    LowerLimit,
    StreamOptions,
    CacheKey,
    /// Mistral wants the assistant to speak between a result and the user.
    UserAfterResult,
}

/// All that has been given up so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conceded {
    pub parts: Vec<Concession>,
    /// The first message whose images are still sent.
    pub images_from: usize,
    /// The first message whose reasoning is still sent.
    pub reasoning_from: usize,
    pub output_limit: Option<u32>,
}

const LIMIT_NAMES: &[&str] = &["max_tokens", "max_completion_tokens", "max_output_tokens", "maxoutputtokens"];
const UNKNOWN_FIELD: &[&str] = &["unsupported parameter", "unknown", "unrecognized", "extra", "unexpected", "instead"];

/// In the order of trial, each with the words of the rejections that it may cure.
const CURES: &[(Concession, &[&str])] = &[
    (Concession::Images, &["image", "vision", "multimodal", "multi-modal"]),
    (Concession::Summary, &["reasoning summar", "reasoning.summary"]),
    (Concession::MissingReasoning, &["must be passed back"]),
    (Concession::ReasoningOptions, &["effort", "thinking_level", "thinking level", "think value", "budget"]),
    (Concession::ReplayedReasoning, &["thinking", "reasoning", "signature", "encrypted"]),
    (Concession::ReasoningOptions, &["thinking", "reasoning", "encrypted", "unsupported value", "output_config"]),
    (Concession::LimitName, LIMIT_NAMES),
    (Concession::LowerLimit, LIMIT_NAMES),
    (Concession::StreamOptions, &["stream_options"]),
    (Concession::CacheKey, &["prompt_cache_key", "cache_control"]),
    (Concession::UserAfterResult, &["role 'user' after role 'tool'"]),
];

/// What would be conceded with each of the cures that `error` points to.
pub(crate) fn cures(error: &Error, prompt: &Prompt<'_>) -> Vec<Conceded> {
    let message = error.message.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| message.contains(word));
    let applies = |concession: Concession| match (error.kind, concession) {
        // A server that only finds the value too high could ignore the other name, and so have no limit at all.
        (ErrorKind::Rejected, Concession::LimitName) => says(UNKNOWN_FIELD),
        (ErrorKind::Rejected, _) => true,
        // For a model without vision, llama.cpp answers 500 and OpenRouter 404.
        (ErrorKind::Server | ErrorKind::WrongAddress, Concession::Images) => true,
        _ => false,
    };
    let fitting = CURES.iter().filter(|(cure, words)| applies(*cure) && says(words));
    fitting.map(|(cure, _)| with(*cure, prompt, &message)).collect()
}

fn with(cure: Concession, prompt: &Prompt<'_>, message: &str) -> Conceded {
    let mut conceded = prompt.conceded.clone();
    // One bad image or signature must not cost the thread all later ones. A second rejection shows a habit.
    let next = |from: usize| if from == 0 { prompt.request.messages.len() } else { usize::MAX };
    match cure {
        Concession::Images => conceded.images_from = next(conceded.images_from),
        Concession::ReplayedReasoning => conceded.reasoning_from = next(conceded.reasoning_from),
        Concession::LowerLimit => conceded.output_limit = prompt.output_limit().map(|sent| lower_limit(sent, message)),
        part => conceded.parts.push(part),
    }
    conceded
}

/// Most servers name their own limit.
fn lower_limit(sent: u32, message: &str) -> u32 {
    let words = message.split_whitespace().map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()));
    let named = words.filter_map(|word| word.parse().ok()).filter(|limit| (LEAST_NAMED_LIMIT..sent).contains(limit));
    named.max().unwrap_or(SAFE_OUTPUT_TOKENS.min(sent))
}

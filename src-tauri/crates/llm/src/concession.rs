//! Parts of a request that are given up when a server rejects them, so that a thread is never stuck on one.

use crate::{Error, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concession {
    /// Images become notes.
    Images,
    /// OpenAI gives reasoning summaries only to verified organizations.
    Summary,
    /// A signature can be bound to a prefix that compaction has since changed, or to another account.
    ReplayedReasoning,
    /// The catalogue can be wrong about a model, or not know it.
    ReasoningOptions,
    OutputLimit,
    StreamOptions,
    CacheKey,
    /// Mistral wants the assistant to speak between a result and the user.
    UserAfterResult,
}

/// In the order of trial, each with the words of the rejections that it may cure.
const CURES: &[(Concession, &[&str])] = &[
    (Concession::Images, &["image", "vision", "multimodal", "multi-modal"]),
    (Concession::Summary, &["reasoning summar", "reasoning.summary"]),
    (Concession::ReplayedReasoning, &["thinking", "reasoning", "signature", "encrypted"]),
    (Concession::ReasoningOptions, &["thinking", "reasoning", "encrypted", "effort", "unsupported value"]),
    (Concession::OutputLimit, &["max_tokens", "max_completion_tokens", "max_output_tokens"]),
    (Concession::StreamOptions, &["stream_options"]),
    (Concession::CacheKey, &["prompt_cache_key", "cache_control"]),
    (Concession::UserAfterResult, &["role 'user' after role 'tool'"]),
];

/// The concessions that `error` points to.
pub(crate) fn cures(error: &Error) -> Vec<Concession> {
    let message = error.message.to_lowercase();
    let applies = |concession: Concession| match error.kind {
        ErrorKind::Rejected => true,
        // For a model without vision, llama.cpp answers 500 and OpenRouter 404.
        ErrorKind::Server | ErrorKind::Config => concession == Concession::Images,
        _ => false,
    };
    // Without a status the stream had begun, and its deltas have been shown.
    let fitting = CURES.iter().filter(|(concession, _)| error.status.is_some() && applies(*concession));
    fitting.filter(|(_, words)| words.iter().any(|word| message.contains(word))).map(|(cure, _)| *cure).collect()
}

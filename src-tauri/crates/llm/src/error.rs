//! Failures, sorted by what a caller can do about them.

use std::time::Duration;

use serde_json::Value;

use crate::Endpoint;

const MAX_MESSAGE_CHARS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    Auth,
    Quota,
    RateLimit,
    Overloaded,
    Server,
    Unreachable,
    /// The server's certificate is not trusted.
    Certificate,
    /// Something answers at the address, but not in this protocol.
    WrongAddress,
    /// The stream dropped or went silent.
    Interrupted,
    ContextFull,
    UnknownModel,
    /// The model cannot call tools.
    NoTools,
    /// The server will not take this request.
    Rejected,
    /// The answer is not what the protocol describes, or is too large.
    Malformed,
    /// The endpoint or the model cannot work as it is set up.
    Config,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    /// One line for a user, with the server's own words.
    pub message: String,
    /// The HTTP status, if the request was refused before a stream began.
    pub status: Option<u16>,
    pub(crate) retry_after: Option<Duration>,
    /// The server's verdict in `x-should-retry`.
    pub(crate) should_retry: Option<bool>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), status: None, retry_after: None, should_retry: None }
    }

    /// Reads a server's complaint: the body of a refusal with `status`, or an event of a stream.
    pub(crate) fn reported(status: Option<u16>, body: &Value) -> Self {
        // Google's compatible endpoint wraps the body in a list.
        let body = body.get(0).unwrap_or(body);
        let error = body.get("error").filter(|error| !error.is_null()).unwrap_or(body);
        let words = words(error);
        let inner_status = ["status_code", "code"].iter().find_map(|key| u16::try_from(error[key].as_u64()?).ok());
        // Google gives the reason in `details`: which quota ran out, or that a 400 is about the key.
        let labels = format!("{} {} {}", error["type"], error["code"], error["details"]).to_lowercase();
        let kind = classify(status.or(inner_status.filter(|code| (400..600).contains(code))), &labels, &words);
        let code = status.map(|status| format!(" (HTTP {status})")).unwrap_or_default();
        let ending = if words.trim().is_empty() { ".".to_owned() } else { format!(": {words}") };
        Self {
            status,
            retry_after: retry_delay(error),
            ..Self::new(kind, format!("{}{code}{ending}", kind.headline()))
        }
    }

    /// Makes the message one bounded line without the key or the extra headers, which some servers echo.
    pub(crate) fn presentable(mut self, endpoint: &Endpoint) -> Self {
        // A short key is a dummy such as "ollama", and hiding it would garble the message.
        if let Some(key) = endpoint.key().filter(|key| key.len() >= 12) {
            self.message = self.message.replace(key, "[key]");
        }
        // As short a value as "true" or "json" would garble it too.
        for value in endpoint.headers.iter().map(|(_, value)| value.expose().trim()).filter(|value| value.len() >= 6) {
            self.message = self.message.replace(value, "[header]");
        }
        let words = self.message.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        self.message = words.collect::<Vec<_>>().join(" ");
        if let Some((end, _)) = self.message.char_indices().nth(MAX_MESSAGE_CHARS) {
            self.message.replace_range(end.., "…");
        }
        self
    }
}

impl ErrorKind {
    fn headline(self) -> &'static str {
        match self {
            Self::Auth => "The provider did not accept the key",
            Self::Quota => "The account is out of quota or credit",
            Self::RateLimit => "The provider's rate limit was reached",
            Self::Overloaded => "The provider is overloaded",
            Self::Server => "The provider had an error",
            Self::Unreachable => "The provider could not be reached",
            Self::Certificate => "The server's certificate is not trusted",
            Self::WrongAddress => "The provider's address or protocol seems to be wrong",
            Self::NoTools => "The model cannot call tools",
            Self::Interrupted => "The reply was interrupted",
            Self::ContextFull => "The conversation is too long for the model",
            Self::UnknownModel => "The provider does not know this model",
            Self::Rejected => "The provider rejected the request",
            Self::Malformed => "The model's reply could not be read",
            Self::Config => "The provider cannot be used as it is set up",
        }
    }
}

fn words(error: &Value) -> String {
    let found = [&error["message"], &error["detail"], error].into_iter().find(|value| !value.is_null());
    let words = match found {
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
        None => String::new(),
    };
    // OpenRouter says only "Provider returned error", and keeps the reason here.
    match error["metadata"]["raw"].as_str() {
        Some(reason) => format!("{words}: {reason}"),
        None => words,
    }
}

/// Google's `RetryInfo`, such as `"36.4s"`.
fn retry_delay(error: &Value) -> Option<Duration> {
    let delay = error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}

const OUT_OF_CREDIT: &[&str] = &[
    "insufficient_quota",
    "billing_error",
    "billing_hard_limit",
    "credit balance is too low",
    "insufficient balance",
    // Google's daily quotas, and a model that the plan does not include. Both come with a delay of seconds.
    "perday",
    "limit: 0,",
];

/// Google and xAI answer 400 to a bad key.
const BAD_KEY: &[&str] = &[
    "authentication_error",
    "permission_error",
    "invalid_api_key",
    "api_key_invalid",
    "api key not valid",
    "incorrect api key",
];

const WITHOUT_TOOLS: &[&str] = &[
    "does not support tools",
    "support tool use",
    "function calling is not enabled",
    "tools param requires --jinja",
    "enable-auto-tool-choice",
];

const TOO_LONG: &[&str] = &[
    "context_length_exceeded",
    "request_too_large",
    "prompt is too long",
    "input is too long",
    "context length",
    "context window",
    "context size",
    "context limit",
    "maximum prompt length",
    "reduce the length",
    "exceeds the maximum number of tokens",
];

fn classify(status: Option<u16>, labels: &str, words: &str) -> ErrorKind {
    let all = format!("{labels} {}", words.to_lowercase());
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| all.contains(phrase));
    let lacks_model =
        says(&["model"]) && says(&["not found", "not_found", "not exist", "invalid model", "valid model"]);
    match status {
        Some(401) => ErrorKind::Auth,
        Some(402) => ErrorKind::Quota,
        _ if says(OUT_OF_CREDIT) => ErrorKind::Quota,
        Some(429) => ErrorKind::RateLimit,
        Some(413) => ErrorKind::ContextFull,
        _ if says(TOO_LONG) => ErrorKind::ContextFull,
        Some(503 | 529) => ErrorKind::Overloaded,
        Some(408 | 409 | 500..) => ErrorKind::Server,
        // Groq's verdict on a call that the model wrote badly. The next sample may be fine.
        _ if says(&["tool_use_failed"]) => ErrorKind::Malformed,
        _ if says(WITHOUT_TOOLS) => ErrorKind::NoTools,
        _ if lacks_model || says(&["deploymentnotfound"]) => ErrorKind::UnknownModel,
        Some(403) => ErrorKind::Auth,
        _ if says(BAD_KEY) => ErrorKind::Auth,
        Some(300..=399 | 404 | 405) => ErrorKind::WrongAddress,
        Some(407) => ErrorKind::Config,
        Some(_) => ErrorKind::Rejected,
        None if says(&["overloaded"]) => ErrorKind::Overloaded,
        None if says(&["rate_limit"]) => ErrorKind::RateLimit,
        None if labels.contains("invalid") => ErrorKind::Rejected,
        None => ErrorKind::Server,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::ErrorKind::*;
    use super::*;

    #[test]
    fn complaints_are_sorted_by_status_label_and_words() {
        let error = |label: &str, message: &str| json!({"error": {"type": label, "message": message}});
        for (status, body, kind) in [
            (Some(429), error("insufficient_quota", "pay"), Quota),
            (Some(429), error("tokens", "reduce the length or wait"), RateLimit),
            (Some(400), error("invalid_request_error", "Your credit balance is too low"), Quota),
            (Some(400), error("invalid_request_error", "prompt is too long: 9 > 8"), ContextFull),
            (Some(500), json!({"error": "the input length exceeds the context length"}), ContextFull),
            (Some(413), json!("<html>"), ContextFull),
            (Some(404), error("not_found_error", "model: nope"), UnknownModel),
            (Some(404), json!("404 page not found"), WrongAddress),
            (Some(404), json!({"error": {"code": "DeploymentNotFound", "message": "No such thing."}}), UnknownModel),
            (Some(404), error("", "No endpoints found that support tool use."), NoTools),
            (Some(400), json!({"error": "Incorrect API key provided: xa***"}), Auth),
            (Some(403), Value::Null, Auth),
            (Some(409), Value::Null, Server),
            (Some(422), json!({"detail": [{"msg": "extra"}]}), Rejected),
            (None, error("overloaded_error", "busy"), Overloaded),
            (None, json!({"error": {"code": 429, "message": "slow down"}}), RateLimit),
            (None, json!({"error": {"code": "tool_use_failed", "status_code": 400}}), Malformed),
            (None, error("novel_error", "?"), Server),
        ] {
            assert_eq!(Error::reported(status, &body).kind, kind, "{status:?} {body}");
        }
    }
}

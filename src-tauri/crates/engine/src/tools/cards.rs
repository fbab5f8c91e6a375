//! What the tools that reach outside have in common: their results, and the cards that show them.

use serde_json::Value;
use treadle_api::{Argument, CallStatus, Projection, ToolCall, UseKind};

use crate::log::{Detail, ImageRef, Outcome};

/// How much of a result a card shows.
const SHOWN_BYTES: usize = 20_000;

impl Outcome {
    /// Outside text for the model, which the call's card shows too.
    pub(super) fn observed(status: CallStatus, tag: &str, text: &str, engine: &crate::Engine) -> Self {
        let shown = treadle_exec::keep_ends(&engine.masker.mask(text), SHOWN_BYTES).into();
        Self::new(status, crate::prompt::delimited(tag, text)).with(Detail::Observed { text: shown, screenshot: None })
    }

    pub(super) fn stopped() -> Self {
        Self::new(CallStatus::Stopped, "Stopped before its result came, so its effect is unknown.")
    }
}

/// Each field of a call's input, as a person is shown it.
pub fn spelled(input: &Value) -> Vec<(String, String)> {
    let fields = input.as_object().into_iter().flatten();
    fields.map(|(name, value)| (name.clone(), value.as_str().map_or_else(|| value.to_string(), Into::into))).collect()
}

pub fn use_card(
    kind: UseKind,
    title: &str,
    input: &Value,
    detail: Option<&Detail>,
    projection: &Projection,
) -> ToolCall {
    let (result, image) = match detail {
        Some(Detail::Observed { text, screenshot }) => (text.as_str(), screenshot.as_ref().and_then(ImageRef::view)),
        _ => ("", None),
    };
    let argument = |(name, value): (String, String)| Argument {
        name: projection.text(&name),
        value: projection.text(&value).clipped(SHOWN_BYTES),
    };
    let arguments = spelled(input).into_iter().map(argument).collect();
    ToolCall::Use {
        kind,
        title: projection.text(title).clipped(300),
        arguments,
        result: projection.text(result),
        image,
    }
}

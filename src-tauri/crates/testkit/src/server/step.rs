//! The steps of a script.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use super::Request;

/// What the server does with one request.
#[derive(Clone, Default)]
pub struct Step {
    pub(super) text: String,
    pub(super) thinking: String,
    /// Names and the JSON text of arguments.
    pub(super) calls: Vec<(String, String)>,
    pub(super) usage: Option<(u64, u64)>,
    pub(super) fault: Option<Fault>,
    pub(super) hold: Option<Hold>,
    pub(super) pace: Option<Duration>,
    pub(super) has_small_pieces: bool,
    pub(super) headers: Vec<(String, String)>,
    pub(super) instead: Option<Instead>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    Cut,
    Length,
}

/// What replaces a reply that is built from text and calls.
#[derive(Clone)]
pub(super) enum Instead {
    Refusal { status: u16, body: Value },
    Events(Vec<Value>),
    Raw(Vec<u8>),
    Closure(Arc<dyn Fn(&Request) -> Step + Send + Sync>),
}

pub fn say(text: impl Into<String>) -> Step {
    Step { text: text.into(), ..Step::default() }
}

pub fn call(name: &str, arguments: Value) -> Step {
    Step { calls: vec![(name.to_owned(), arguments.to_string())], ..Step::default() }
}

/// One reply with the text, thinking and calls of all `steps`.
pub fn together(steps: impl IntoIterator<Item = Step>) -> Step {
    steps.into_iter().fold(Step::default(), |mut all, step| {
        all.text += &step.text;
        all.thinking += &step.thinking;
        all.calls.extend(step.calls);
        all
    })
}

/// An HTTP error, with `kind` as its type and code.
pub fn fail(status: u16, kind: &str, message: &str) -> Step {
    let body = json!({"type": "error", "error": {"type": kind, "code": kind, "message": message}});
    refuse(status, body)
}

/// An HTTP error with this body.
pub fn refuse(status: u16, body: Value) -> Step {
    Step::instead(Instead::Refusal { status, body })
}

/// These events in the framing of the request's protocol. A JSON string, such as `"[DONE]"`, is sent bare.
pub fn events(events: impl IntoIterator<Item = Value>) -> Step {
    Step::instead(Instead::Events(events.into_iter().collect()))
}

/// These bytes as the whole body of a 200.
pub fn raw(body: impl Into<Vec<u8>>) -> Step {
    Step::instead(Instead::Raw(body.into()))
}

/// A step that is chosen when its request has arrived. The closure may block.
pub fn respond(choose: impl Fn(&Request) -> Step + Send + Sync + 'static) -> Step {
    Step::instead(Instead::Closure(Arc::new(choose)))
}

impl Step {
    fn instead(instead: Instead) -> Self {
        Self { instead: Some(instead), ..Self::default() }
    }

    /// Reasons first, with a signature where the protocol has one.
    pub fn thinking(self, text: impl Into<String>) -> Self {
        Self { thinking: text.into(), ..self }
    }

    /// The default is 100 and 20.
    pub fn usage(self, input_tokens: u64, output_tokens: u64) -> Self {
        Self { usage: Some((input_tokens, output_tokens)), ..self }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Each delta of its text has four characters, as a token has.
    pub fn in_tokens(self) -> Self {
        Self { has_small_pieces: true, ..self }
    }

    /// Waits this long between one delta and the next.
    pub fn paced(self, pace: Duration) -> Self {
        Self { pace: Some(pace), ..self }
    }

    /// The connection drops after the last delta, which is inside the last call if there is one.
    pub fn cut(self) -> Self {
        Self { fault: Some(Fault::Cut), ..self }
    }

    /// The token limit ends the reply, inside the last call if there is one.
    pub fn length(self) -> Self {
        Self { fault: Some(Fault::Length), ..self }
    }

    /// After the last delta, sends only keep-alives until the client leaves or `hold` is released.
    pub fn hang(self, hold: &Hold) -> Self {
        Self { hold: Some(hold.clone()), ..self }
    }
}

/// A test's handle on a stream that hangs.
#[derive(Clone, Default)]
pub struct Hold(Arc<Flags>);

#[derive(Default)]
struct Flags {
    reached: AtomicBool,
    released: AtomicBool,
    client_left: AtomicBool,
}

impl Hold {
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the deltas have been sent and the stream has begun to hang.
    pub fn is_reached(&self) -> bool {
        self.0.reached.load(Ordering::SeqCst)
    }

    /// Whether the client closed the connection while the stream hung.
    pub fn client_left(&self) -> bool {
        self.0.client_left.load(Ordering::SeqCst)
    }

    /// Lets the stream end.
    pub fn release(&self) {
        self.0.released.store(true, Ordering::SeqCst);
    }

    pub(super) fn is_released(&self) -> bool {
        self.0.released.load(Ordering::SeqCst)
    }

    pub(super) fn note_reached(&self) {
        self.0.reached.store(true, Ordering::SeqCst);
    }

    pub(super) fn note_client_left(&self) {
        self.0.client_left.store(true, Ordering::SeqCst);
    }
}

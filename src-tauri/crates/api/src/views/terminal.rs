use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use treadle_api_macros::view;

use crate::{JobState, Place, Shown, TerminalId};

/// All of the user's terminals. Each update replaces the last.
#[view]
#[derive(Default)]
pub struct Terminals {
    /// The oldest first.
    pub terminals: Vec<Terminal>,
    /// The latest selection that the user has sent to the composer. The window inserts it once per `serial`.
    pub quote: Option<Quote>,
}

#[view]
pub struct Terminal {
    pub id: TerminalId,
    pub place: Place,
    /// Counted from 1 in its place.
    pub number: u32,
    /// The shell's name.
    pub shell: Shown,
    /// The output stays after its end, until the terminal is closed.
    pub state: JobState,
    /// Set while the agent may use it.
    pub lent_until: Option<u64>,
}

#[view]
pub struct Quote {
    pub serial: u32,
    pub place: Place,
    pub text: Shown,
}

#[view]
pub struct TerminalOutput {
    pub bytes: RawBytes,
    /// Where the next read starts.
    pub next: u64,
    /// A view has had these bytes before, so any question in them has been answered.
    pub is_replay: bool,
    /// Nothing follows.
    pub is_last: bool,
}

/// Bytes in Base64 that have not passed the projection. Only the terminal view is given any.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS, schemars::JsonSchema)]
pub struct RawBytes(String);

impl crate::View for RawBytes {}

impl RawBytes {
    pub fn new(bytes: &[u8]) -> Self {
        Self(BASE64_STANDARD.encode(bytes))
    }

    /// None if it is not Base64.
    pub fn decode(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&self.0).ok()
    }
}

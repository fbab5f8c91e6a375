use treadle_api_macros::view;

use crate::{ApiError, DeviceId, Shown};

/// Who can reach Treadle over HTTP. Each update replaces the last.
#[view]
pub struct Remote {
    /// The user wants the app to serve.
    pub on: bool,
    /// Where the app serves right now, as a URL.
    pub address: Option<Shown>,
    /// Why it does not, though it is on.
    pub problem: Option<ApiError>,
    /// Oldest first.
    pub devices: Vec<Device>,
    /// When the pairing code that is open runs out. None once it has been used, or guessed at too often.
    pub code_expires_at: Option<u64>,
}

/// A paired browser, or a script's token.
#[view]
pub struct Device {
    pub id: DeviceId,
    pub name: Shown,
    /// Without this it can only read.
    pub controls: bool,
    pub added_at: u64,
}

/// It pairs one browser, once.
#[view]
pub struct PairingCode {
    /// As `7GQ2-M4XD`.
    pub code: Shown,
    pub expires_at: u64,
}

/// A part of a thread's log, oldest first.
#[view]
pub struct EventPage {
    /// Each has a `seq` that only grows, and a `type`.
    pub events: Vec<crate::ShownJson>,
    /// More is there already.
    pub has_more: bool,
}

//! Remote control and its devices.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct OfEvents {
    pub thread: ThreadId,
    /// The `seq` of the last event that the client has.
    #[serde(default)]
    pub after: u64,
}

#[input]
pub struct SetRemote {
    pub on: bool,
}

#[input]
pub struct OfDevice {
    pub device: DeviceId,
}

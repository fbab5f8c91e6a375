use treadle_api_macros::input;

use super::Place;
use crate::ids::*;
use crate::views::RawBytes;

/// It holds only ids.
impl crate::View for Place {}

#[input]
pub struct OfJob {
    pub thread: ThreadId,
    pub job: u32,
}

#[input]
pub struct OfMonitor {
    pub thread: ThreadId,
    pub monitor: u32,
}

#[input]
pub struct CommentOnElement {
    pub thread: ThreadId,
    /// Of the pick.
    pub serial: u32,
    pub comment: String,
    /// The visible part of the preview's frame.
    pub area: Area,
}

/// A part of the window, in CSS pixels.
#[input]
#[derive(Copy)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// The width of the whole page, which gives the scale.
    pub page_width: u32,
}

#[input]
pub struct OfTerminal {
    pub terminal: TerminalId,
}

#[input]
pub struct LendTerminal {
    pub terminal: TerminalId,
    /// Up to 240. With 0 it is taken back.
    pub minutes: u32,
}

#[input]
pub struct ReadTerminal {
    pub terminal: TerminalId,
    /// 0 at first, then the last reply's `next`.
    pub from: u64,
}

#[input]
pub struct WriteTerminal {
    pub terminal: TerminalId,
    /// Up to 1 MiB.
    pub bytes: RawBytes,
}

#[input]
pub struct ResizeTerminal {
    pub terminal: TerminalId,
    pub columns: u16,
    pub rows: u16,
}

#[input]
pub struct QuoteTerminal {
    pub terminal: TerminalId,
    /// Up to 100 KB.
    pub text: String,
}

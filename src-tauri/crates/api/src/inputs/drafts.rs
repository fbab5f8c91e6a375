//! Unsent text and its images.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct AttachImage {
    pub slot: DraftSlot,
    pub source: ImageSource,
}

#[input]
pub enum ImageSource {
    /// A file that the page was given by a paste or a drop.
    Bytes { base64: String },
    /// The clipboard, read on the native side. WebKitGTK does not always hand a pasted image to the page.
    Clipboard,
    /// The native file dialog.
    Dialog,
}

#[input]
pub struct DetachImage {
    pub slot: DraftSlot,
    pub image: ImageId,
}

#[input]
pub struct OfImage {
    pub image: ImageId,
}

/// A box whose unsent text is kept.
#[input]
pub enum DraftSlot {
    NewThread {
        project: ProjectId,
    },
    Thread {
        thread: ThreadId,
    },
    Commit {
        workspace: WorkspaceId,
    },
    /// The window's own record of all unsaved edits to files.
    FileEdits,
    /// The same for comments that are being written.
    Comments,
}

#[input]
pub struct SaveDraft {
    pub slot: DraftSlot,
    pub text: String,
}

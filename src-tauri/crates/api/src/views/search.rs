use treadle_api_macros::view;

use crate::{ItemId, Shown, ThreadId};

/// A thread whose title or content has the words that were searched for.
#[view]
pub struct Hit {
    pub thread: ThreadId,
    pub title: Shown,
    pub project_name: Shown,
    pub archived: bool,
    /// None where the title matched.
    pub item: Option<ItemId>,
    /// One line around the match.
    pub excerpt: Vec<Fragment>,
}

/// A file or folder whose name fits what was typed.
#[view]
pub struct PathMatch {
    /// The path from the workspace's root, in pieces. A folder's ends in a slash.
    pub path: Vec<Fragment>,
    /// What to put in the message: `@` and the path, quoted where it needs to be.
    pub mention: Shown,
}

#[view]
pub struct Fragment {
    pub text: Shown,
    pub matched: bool,
}

use treadle_api_macros::view;

use crate::{ProjectId, ThreadId};

/// How the window was left.
#[view]
#[derive(Default)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// In percent.
    pub zoom: Option<u32>,
    /// The open thread. With none, a new thread in `project` is open.
    pub thread: Option<ThreadId>,
    pub project: Option<ProjectId>,
    /// The Agents view is open in its place.
    pub agents_open: bool,
    pub notifications_off: bool,
    /// A new thread gets a worktree.
    pub new_worktree: bool,
    /// A merge keeps the branch's commits.
    pub keep_commits: bool,
    pub sidebar_hidden: bool,
    pub pane_hidden: bool,
    /// In CSS pixels.
    pub pane_width: Option<u32>,
    /// Of the drawer with the terminals and jobs, in CSS pixels.
    pub drawer_height: Option<u32>,
    pub split_diffs: bool,
    pub ignore_whitespace: bool,
    pub file_tree_hidden: bool,
}

#[view]
#[derive(Default)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

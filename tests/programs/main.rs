//! Tests of the `treadle` command and of the engine behind the window, against real Git, SQLite and processes.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

mod agents;
mod approvals;
mod background;
mod bad_input;
mod browser;
mod browsing;
mod client;
mod commands;
mod context;
mod evaluation;
mod extensions;
mod files;
mod finding;
mod fuzzed;
mod git_actions;
mod git_tool;
mod headless;
mod hunks;
mod jobs;
mod keys;
mod leaks;
mod live;
mod merging;
mod messages;
mod money;
mod monitors;
mod network;
mod output;
mod pane;
mod planning;
mod preview;
mod promises;
mod providers;
mod reach;
mod real_work;
mod receipts;
mod recovery;
mod requests;
mod review;
mod rewinds;
mod rules;
mod sandbox;
mod scripting;
mod shells;
mod steering;
mod stored;
mod subagents;
mod terminal;
mod timeline;
mod tools;
mod trust;
mod verifications;
mod web;
mod worktrees;

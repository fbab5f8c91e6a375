//! Tests of the `treadle` command and of the engine behind the window, against real Git, SQLite and processes.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

mod approvals;
mod bad_input;
mod client;
mod commands;
mod context;
mod files;
mod finding;
mod fuzzed;
mod git_tool;
mod headless;
mod keys;
mod leaks;
mod live;
mod messages;
mod money;
mod network;
mod output;
mod providers;
mod real_work;
mod recovery;
mod requests;
mod review;
mod rules;
mod sandbox;
mod steering;
mod terminal;
mod tools;
mod trust;
mod web;

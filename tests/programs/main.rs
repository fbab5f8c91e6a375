//! Tests of the `treadle` command and of the engine behind the window, against real Git, SQLite and processes.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod client;
mod commands;
mod context;
mod files;
mod finding;
mod fuzzed;
mod headless;
mod keys;
mod live;
mod messages;
mod money;
mod output;
mod providers;
mod recovery;
mod requests;
mod review;
mod steering;
mod terminal;
mod tools;

//! Tests of the `treadle` command and of the engine behind the window, against real Git, SQLite and processes.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod client;
mod commands;
mod headless;
mod keys;
mod live;
mod requests;
mod review;
mod terminal;
mod tools;

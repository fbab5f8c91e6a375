//! Tests of the real desktop window, driven through WebKitWebDriver.
//!
//! With `TREADLE_SCREENSHOTS` set to a folder, they also save what they see there.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

mod agents;
mod audit;
mod background;
mod composer;
mod display;
mod driver;
mod extensions;
mod first_start;
mod isolation;
mod journey;
mod keyboard;
mod language;
mod long_threads;
mod native;
mod ollama;
mod permissions;
mod planning;
mod preview;
mod providers;
mod reach;
mod terminals;
mod threads;
mod timeline;
mod variables;
mod working_day;

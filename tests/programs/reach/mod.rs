//! Reaching Treadle over HTTP, from editors and on a schedule, and GitHub and the doctor.

mod editors;
mod events;
mod github;
mod health;
mod http;
mod schedules;

use std::process::Stdio;

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::pane::{lines, list};
use crate::support::session::Service;
use crate::support::*;

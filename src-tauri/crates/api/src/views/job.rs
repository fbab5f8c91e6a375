use treadle_api_macros::view;

use crate::{CommandEnd, Confinement, Shown};

/// A command that outlives its step.
#[view]
pub struct Job {
    /// Counted from 1 in its thread.
    pub number: u32,
    pub command: Shown,
    pub description: Option<Shown>,
    pub state: JobState,
    pub started_at: u64,
    pub confinement: Confinement,
    /// The TCP ports that its processes listen on.
    pub ports: Vec<u32>,
    /// The user started it with Run.
    pub is_launch: bool,
    /// Another process hosts it, so it has no preview here and its output shows only once it has ended.
    pub is_elsewhere: bool,
}

#[view]
pub enum JobState {
    Running,
    /// Its whole process tree is gone. With no `end`, that was not seen, as when its host died.
    Ended {
        end: Option<CommandEnd>,
    },
}

/// It wakes its thread when something happens.
#[view]
pub struct Monitor {
    pub number: u32,
    /// One of these two is set.
    pub job: Option<u32>,
    pub url: Option<Shown>,
    /// With none, it waits for the job's end or for any message.
    pub pattern: Option<Shown>,
    pub expires_at: u64,
}

/// Each update replaces the last.
#[view]
#[derive(Default)]
pub struct Jobs {
    /// The newest first.
    pub jobs: Vec<Job>,
    pub monitors: Vec<Monitor>,
}

//! What commands take. Text may hold the spans that a view showed; the engine restores them.

mod access;
mod agents;
mod budgets;
mod drafts;
mod extensions;
mod git;
mod github;
mod planning;
mod providers;
mod remote;
mod requests;
mod review;
mod running;
mod schedules;
mod threads;
mod timeline;

use treadle_api_macros::input;

pub use self::access::*;
pub use self::agents::*;
pub use self::budgets::*;
pub use self::drafts::*;
pub use self::extensions::*;
pub use self::git::*;
pub use self::github::*;
pub use self::planning::*;
pub use self::providers::*;
pub use self::remote::*;
pub use self::requests::*;
pub use self::review::*;
pub use self::running::*;
pub use self::schedules::*;
pub use self::threads::*;
pub use self::timeline::*;
use crate::ids::*;

#[input]
pub struct OfThread {
    pub thread: ThreadId,
}

#[input]
pub struct OfProject {
    pub project: ProjectId,
}

#[input]
pub struct OfWorkspace {
    pub workspace: WorkspaceId,
}

/// A workspace, and the thread that is open in it. With no thread, checkpoints belong to the project itself.
#[input]
pub struct Place {
    pub workspace: WorkspaceId,
    pub thread: Option<ThreadId>,
}

#[input]
pub struct OfRequest {
    pub request: RequestId,
}

#[input]
pub struct OfProvider {
    pub provider: ProviderId,
}

#[input]
pub struct OfModel {
    /// As `provider/model`.
    pub model: String,
}

#[input]
pub struct HostFolder {
    pub path: std::path::PathBuf,
}

#[input]
pub struct OpenLink {
    /// Only `http` and `https` are opened.
    pub url: String,
}

#[input]
pub struct Diagnose {
    /// With none, only what holds everywhere.
    pub project: Option<ProjectId>,
    /// Also calls the default model, which costs a little, and starts each MCP server and agent.
    pub thorough: bool,
}

use treadle_api_macros::view;

use crate::{Job, Shown};

/// What a thread's jobs serve. Each update replaces the last.
#[view]
pub struct Preview {
    /// The running ones first. One whose job has ended stays until its port is served again.
    pub servers: Vec<Server>,
    /// The latest job that Run has started.
    pub launch: Option<Job>,
    /// The saved one first, if there is one.
    pub recipes: Vec<Recipe>,
    /// What the page in the frame has last said of itself.
    pub page: Option<Page>,
}

#[view]
pub struct Server {
    pub port: u32,
    /// What the frame loads, with no slash at its end. The user knows it as `localhost:PORT`.
    pub origin: Shown,
    /// Its state says whether the server has exited.
    pub job: Job,
    pub is_listening: bool,
}

/// A command that starts the project's application.
#[view]
pub struct Recipe {
    pub command: Shown,
    /// The manifest that suggests it. None for the one that was saved when it opened a port.
    pub file: Option<Shown>,
}

/// All of it comes from the page, and proves nothing.
#[view]
pub struct Page {
    pub port: u32,
    /// With its query and fragment.
    pub path: Shown,
    /// Since it was loaded. The newest hundred, oldest first.
    pub errors: Vec<PageError>,
    pub picked: Option<Picked>,
}

#[view]
pub struct PageError {
    pub text: Shown,
    /// How often it came in a row.
    pub count: u32,
}

/// The element that the user has picked.
#[view]
pub struct Picked {
    /// It goes up with each pick.
    pub serial: u32,
    pub selector: Shown,
}

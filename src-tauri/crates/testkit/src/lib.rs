//! A scripted model server and throwaway repositories, for tests only.
//!
//! Everything here panics when it cannot do its job, since that should fail the test.

mod relay;
mod repo;
mod server;
mod until;

pub use relay::Relay;
pub use repo::Repo;
pub use server::{
    Hold, ModelServer, Protocol, Request, SIDE_ANSWER, SIGNATURE, Step, call, events, fail, raw, refuse, respond, say,
    together,
};
pub use until::until;

//! Messages, wire protocols, retry, history repair and the model catalogue.

pub mod catalogue;
mod complete;
mod concession;
mod endpoint;
mod error;
mod frames;
mod history;
mod http;
mod message;
mod models;
mod reply;
mod retry;
mod wire;

pub use complete::{Memo, complete};
pub use endpoint::{Endpoint, Protocol};
pub use error::{Error, ErrorKind};
pub use message::{Block, Call, Image, Message, Request, Tool};
pub use models::{context_window, list_models};
pub use reply::{Progress, Reply, StopReason, Usage};
pub use retry::Retry;

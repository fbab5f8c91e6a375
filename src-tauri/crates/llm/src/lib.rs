//! Messages, wire protocols, retry, history repair and the model catalogue.

mod body;
pub mod catalogue;
mod complete;
mod concession;
mod effort;
mod endpoint;
mod error;
mod facts;
mod frames;
mod history;
mod http;
mod memo;
mod message;
mod models;
mod prompt;
mod reading;
mod reply;
mod retry;
mod wire;

pub use complete::complete;
pub use effort::Effort;
pub use endpoint::{Endpoint, Protocol};
pub use error::{Error, ErrorKind};
pub use facts::{Facts, Prices, Rates};
pub use memo::Memo;
pub use message::{Block, Call, Image, Message, Request, Tool};
pub use models::{Installed, installed, list_models};
pub use reading::decode;
pub use reply::{Progress, Reply, StopReason, Usage};
pub use retry::Retry;
pub use wire::ollama::{Pulled, pull};

//! Each protocol against the scripted server.

mod anthropic;
mod chat;
mod every_protocol;
mod failures;
mod history;
mod ollama;
mod responses;
mod thread;

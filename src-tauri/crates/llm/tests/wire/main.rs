//! Each protocol against the scripted server.

mod anthropic;
mod chat;
mod concessions;
mod effort;
mod every_protocol;
mod failures;
mod gemini;
mod history;
mod ollama;
mod responses;
mod thread;

//! Clients for outside systems. They know nothing of models or threads.

pub mod acp;
pub mod browser;
pub mod github;
mod lines;
pub mod lsp;
pub mod mcp;
mod rpc;
pub mod web;

pub use lines::Log;
pub use rpc::RpcError;

/// Locks state that is whole between any two statements.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

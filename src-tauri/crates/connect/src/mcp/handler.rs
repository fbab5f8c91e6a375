//! What a server can ask of Treadle.
#![expect(deprecated, reason = "most servers still use roots and logging")]

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rmcp::model::{
    ClientConfig, ElicitRequestParams, ElicitResult, ListRootsResult, LoggingMessageNotificationParam, ProtocolVersion,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ClientHandler, ErrorData, RoleClient};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::recast;
use crate::Log;

#[derive(Clone)]
pub struct Host {
    /// The folder that the server is told to work in.
    pub root: Option<PathBuf>,
    pub log: Log,
    /// Dropping the request cancels it.
    pub on_elicitation: Arc<dyn Fn(Elicitation) + Send + Sync>,
}

/// A server asks the user to fill in a form.
pub struct Elicitation {
    pub message: String,
    /// An object of strings, numbers, booleans and choices.
    pub schema: Value,
    pub reply: oneshot::Sender<Elicited>,
}

pub enum Elicited {
    Accepted(Value),
    Declined,
}

pub(super) struct Handler {
    pub host: Host,
    pub has_changed: Arc<AtomicBool>,
}

fn reply<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    recast(value).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}

impl ClientHandler for Handler {
    fn get_info(&self) -> ClientConfig {
        let own = json!({
            "protocolVersion": ProtocolVersion::LATEST_WITH_INITIALIZE,
            "capabilities": {"roots": {}, "elicitation": {"form": {}}},
            "clientInfo": {"name": "treadle", "version": env!("CARGO_PKG_VERSION")},
        });
        recast(own).unwrap_or_default()
    }

    async fn list_roots(&self, _: RequestContext<RoleClient>) -> Result<ListRootsResult, ErrorData> {
        let roots = self.host.root.iter().filter_map(|root| url::Url::from_file_path(root).ok());
        reply(json!({"roots": roots.map(|root| json!({"uri": root.as_str(), "name": "workspace"})).collect::<Value>()}))
    }

    async fn create_elicitation(
        &self,
        request: ElicitRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let (mut request, (sender, answer)) = (json!(request), oneshot::channel());
        let message = request["message"].as_str().unwrap_or_default().into();
        (self.host.on_elicitation)(Elicitation { message, schema: request["requestedSchema"].take(), reply: sender });
        reply(match answer.await {
            Ok(Elicited::Accepted(content)) => json!({"action": "accept", "content": content}),
            Ok(Elicited::Declined) => json!({"action": "decline"}),
            Err(_) => json!({"action": "cancel"}),
        })
    }

    async fn on_logging_message(&self, message: LoggingMessageNotificationParam, _: NotificationContext<RoleClient>) {
        crate::lines::note(
            &self.host.log,
            message.data.as_str().map_or_else(|| message.data.to_string(), String::from).as_bytes(),
        );
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.has_changed.store(true, Ordering::Relaxed);
    }

    async fn on_prompt_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.has_changed.store(true, Ordering::Relaxed);
    }
}

//! MCP servers' tools and resources.

use std::sync::Arc;

use futures_util::future::join_all;
use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{ActivityKind, CallStatus, Projection, ToolCall, UseKind};
use treadle_config::extensions::Server;

use super::cards::{spelled, use_card};
use super::{
    Clearance, Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, arguments, parser, save_screenshot,
};
use crate::access::Access;
use crate::extensions::Active;
use crate::extensions::results::Content;
use crate::extensions::servers::prefix;
use crate::log::{Detail, Outcome};
use crate::run::Run;

pub const SPEC: Spec = Spec {
    name: "",
    effect: Effect::Outside,
    offer: Offer::OnRequest,
    description: "",
    schema: || json!({"type": "object"}),
    parse: parser::<Use>,
};

pub const LIST: Spec = Spec {
    name: "ListMcpResourcesTool",
    effect: Effect::Read,
    offer: Offer::OnRequest,
    description: "Lists the resources of MCP servers, and their templates, whose URIs you fill in.",
    schema: || json!({"type": "object", "properties": {"server": {"type": "string", "description": "Default: all"}}}),
    parse: parser::<List>,
};

pub const READ: Spec = Spec {
    name: "ReadMcpResourceTool",
    effect: Effect::Web,
    offer: Offer::OnRequest,
    description: "Reads a resource of an MCP server.",
    schema: || json!({"type": "object", "required": ["server", "uri"], "properties": {"server": {"type": "string"}, "uri": {"type": "string"}}}),
    parse: parser::<Read>,
};

#[derive(Deserialize)]
pub struct Use {
    pub name: String,
    pub input: Value,
}

#[derive(Deserialize)]
struct List {
    server: Option<String>,
}

#[derive(Deserialize)]
struct Read {
    server: String,
    uri: String,
}

/// None stands for a stop.
async fn outcome(run: &Run, reply: Option<crate::Result<Value>>) -> Result<Outcome, Refusal> {
    let Some(reply) = reply.transpose()? else { return Ok(Outcome::stopped()) };
    let (Content { text, image }, status) =
        (Content::of(&reply), if reply["isError"] == true { CallStatus::Failed } else { CallStatus::Succeeded });
    let mut outcome = Outcome {
        image: save_screenshot(&run.engine, image).await?,
        ..Outcome::observed(status, "mcp-result", &text, &run.engine)
    };
    if let Some(Detail::Observed { screenshot, .. }) = &mut outcome.detail {
        screenshot.clone_from(&outcome.image);
    }
    Ok(outcome)
}

impl Tool for Use {
    fn prepare(self: Box<Self>, Context { run, item, paths, .. }: Context) -> Result<Prepared, Refusal> {
        paths.access.server_of(&self.name)?;
        if !self.input.is_object() {
            return Err(Refusal("The arguments must be an object.".into()));
        }
        let proposal = Proposal::Use { tool: self.name.clone(), arguments: spelled(&self.input) };
        Ok(Prepared::new(Some(proposal), async move |Clearance { access, .. }| {
            let call = async {
                // It may have been switched off while a person was asked.
                let (engine, server) = (&run.engine, access.server_of(&self.name)?);
                let connection = engine.connect_server(Some(&access), Some(run.owner()), &server).await?;
                let tool = engine.trusted_tool(&server, &self.name)?;
                let call = connection.client.call(&tool.name, arguments::repair(self.input, &tool.input_schema));
                engine.use_server(&server, &connection, Some((&run, &item)), call).await
            };
            outcome(&run, run.cancel.run_until_cancelled(call).await).await
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        use_card(
            UseKind::Server,
            &self.name.trim_start_matches("mcp__").replacen("__", " · ", 1),
            &self.input,
            detail,
            projection,
        )
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Using, Some(&self.name))
    }
}

fn usable(access: &Access, name: Option<&str>) -> Result<Vec<Active<Server>>, Refusal> {
    name.map(|name| access.server_of(&prefix(name))).transpose()?;
    let all = access
        .usable_servers()
        .into_iter()
        .filter(|server| name.is_none_or(|name| prefix(name) == prefix(&server.name)));
    Some(all.collect::<Vec<_>>())
        .filter(|all| !all.is_empty())
        .ok_or_else(|| Refusal("There is no such MCP server for this run.".into()))
}

async fn resources(run: &Run, access: &Arc<Access>, server: &Active<Server>) -> crate::Result<String> {
    let connection = run.engine.connect_server(Some(access), Some(run.owner()), server).await?;
    let all = run.engine.use_server(server, &connection, None, connection.client.resources()).await?;
    let line = |it: &Value| {
        format!(
            "\n{} {} {}",
            it.get("uri").unwrap_or(&it["uriTemplate"]),
            it["name"],
            it["description"].as_str().unwrap_or_default()
        )
    };
    Ok(all.iter().map(line).collect())
}

impl Tool for List {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        let servers = usable(&paths.access, self.server.as_deref())?;
        Ok(Prepared::new(None, async move |Clearance { access, .. }| {
            let Some(lists) =
                run.cancel.run_until_cancelled(join_all(servers.iter().map(|it| resources(&run, &access, it)))).await
            else {
                return Ok(Outcome::stopped());
            };
            let parts = servers.iter().zip(lists).map(|(server, list)| {
                format!("Server {}: {}\n", server.name, list.unwrap_or_else(|error| error.to_string()))
            });
            Ok(Outcome::observed(CallStatus::Succeeded, "mcp-result", &parts.collect::<String>(), &run.engine))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        use_card(
            UseKind::Server,
            &format!("{} · resources", self.server.as_deref().unwrap_or("MCP")),
            &Value::Null,
            detail,
            projection,
        )
    }
}

impl Tool for Read {
    fn prepare(self: Box<Self>, Context { run, item, paths, .. }: Context) -> Result<Prepared, Refusal> {
        let server = usable(&paths.access, Some(&self.server))?.swap_remove(0);
        let proposal = Proposal::Use {
            tool: READ.name.into(),
            arguments: spelled(&json!({"uri": self.uri, "server": server.name})),
        };
        Ok(Prepared::new(Some(proposal), async move |Clearance { access, .. }| {
            let read = async {
                let connection = run.engine.connect_server(Some(&access), Some(run.owner()), &server).await?;
                run.engine
                    .use_server(&server, &connection, Some((&run, &item)), connection.client.read(&self.uri))
                    .await
            };
            outcome(&run, run.cancel.run_until_cancelled(read).await).await
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        use_card(UseKind::Server, &format!("{} · {}", self.server, self.uri), &Value::Null, detail, projection)
    }
}

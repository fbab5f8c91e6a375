use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{ActivityKind, LookupKind, Projection, ToolCall};

use treadle_config::extensions::Server;
use treadle_exec::keep_ends;

use super::calls::USE_TOOL;
use super::{Context, Effect, Offer, Prepared, Refusal, SPECS, Spec, Tool, parser};
use crate::access::Access;
use crate::extensions::Active;
use crate::extensions::servers::named;
use crate::log::{Detail, Outcome};
use crate::prompt::delimited;
use crate::run::Run;

const MAX_FOUND: usize = 5;
/// How long a search waits for servers that have never been started.
const PATIENCE: Duration = Duration::from_secs(10);
const DESCRIPTION_BYTES: usize = 4000;
/// With more tools than this, the list of all has only their names.
const DESCRIBED: usize = 60;
/// A shorter word is in every description.
const WORD_BYTES: usize = 4;

pub const SPEC: Spec = Spec {
    name: "ToolSearch",
    effect: Effect::Read,
    offer: Offer::Always,
    // It names no tool, so that a new one leaves every request as it is.
    description: "Finds rarer tools and returns their schemas, for work such as searching or fetching the web, asking a language server or an MCP server, committing, handling jobs, driving a browser, verifying a UI, proposing a check, mapping a repository, editing a \
        notebook, paging long output, messaging another thread, running many calls in one script, planning or remembering a note. Look here before you do by hand what a tool may do. Call one with UseTool.",
    schema: || {
        json!({"type": "object", "required": ["query"], "properties": {
            "query": {"type": "string", "description": "A few keywords, or names of tools. Empty lists them all"},
        }})
    },
    parse: parser::<ToolSearch>,
};

#[derive(Deserialize)]
struct ToolSearch {
    #[serde(default)]
    query: String,
}

impl Tool for ToolSearch {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        Ok(Prepared::new(None, async move |_| Ok(Outcome::succeeded(self.answer(&run, &paths.access).await))))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        let subject = (!self.query.trim().is_empty()).then(|| projection.text(&self.query));
        ToolCall::Lookup { kind: LookupKind::Tools, subject }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Searching, Some(&self.query))
    }
}

struct Deferred {
    name: String,
    description: String,
    schema: Value,
    /// What its server says of itself. Treadle's own have none.
    advice: Option<String>,
}

/// The tools of MCP servers, and a line for each server that has none to give. One that is known is not started.
async fn of_servers(run: &Run, access: &Arc<Access>, is_awaited: bool) -> (Vec<Deferred>, String) {
    let (engine, servers, mut tools, mut notes) = (&run.engine, access.usable_servers(), Vec::new(), String::new());
    let start = async |server: &Active<Server>| {
        let is_due = is_awaited && !engine.known(&server.id, &server.from).is_listed(&server.value);
        let started = is_due
            .then(|| tokio::time::timeout(PATIENCE, engine.connect_server(Some(access), Some(run.owner()), server)))?
            .await;
        started.map_or_else(
            |_| Some("It is still starting.".into()),
            |started| started.err().map(|error| error.to_string()),
        )
    };
    let problems = run.cancel.run_until_cancelled(join_all(servers.iter().map(start))).await.unwrap_or_default();
    for (server, problem) in servers.iter().zip(problems) {
        let known = engine.known(&server.id, &server.from);
        let advice =
            known.catalog.as_ref().map(|catalog| keep_ends(&catalog.instructions, DESCRIPTION_BYTES / 2).into_owned());
        for (name, tool) in
            named(&server.name, known.tools()).filter(|(name, tool)| access.has_tool(name) && !known.is_changed(tool))
        {
            let description = keep_ends(&tool.description, DESCRIPTION_BYTES).into();
            tools.push(Deferred { name, description, schema: tool.input_schema.clone(), advice: advice.clone() });
        }
        let problem = problem
            .or(known.version().map(|_| "Some of its tools are new or changed, and wait for the user's trust.".into()));
        notes.extend(problem.map(|problem| format!("\nMCP server {}: {problem}", json!(server.name))));
    }
    (tools, notes)
}

impl ToolSearch {
    async fn answer(&self, run: &Run, access: &Arc<Access>) -> String {
        let query = self.query.to_lowercase();
        let words: Vec<_> = query.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_named = |tool: &&Deferred| {
            query
                .split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
                .any(|word| tool.name.eq_ignore_ascii_case(word))
        };
        let has_servers = !access.usable_servers().is_empty();
        let is_useful = |spec: &&Spec| {
            spec.offer != Offer::Always
                && access.withholding(spec).is_none()
                && (has_servers || !spec.name.contains("Mcp"))
        };
        let own = |spec: &Spec| Deferred {
            name: spec.name.into(),
            description: spec.description.into(),
            schema: (spec.schema)(),
            advice: None,
        };
        let mut all: Vec<_> = SPECS.iter().filter(is_useful).map(own).collect();
        // A search for one of Treadle's own by its name waits for no server.
        let (theirs, notes) = of_servers(run, access, !all.iter().any(|tool| is_named(&tool))).await;
        all.extend(theirs);
        let mut found: Vec<_> = all.iter().filter(is_named).collect();
        if found.is_empty() {
            found = all.iter().filter(|tool| score(tool, &words) > 0).collect();
            found.sort_by_cached_key(|tool| Reverse(score(tool, &words)));
            found.truncate(MAX_FOUND);
        }
        let (mut own, mut outside, mut advised) = (String::new(), notes, Vec::new());
        for tool in if found.is_empty() { all.iter().collect() } else { found.clone() } {
            let summary =
                tool.description.split_inclusive(". ").next().unwrap_or_default().trim_end().replace('\n', " ");
            let line = match (found.is_empty(), &tool.advice) {
                (true, Some(_)) if all.len() > DESCRIBED => tool.name.clone(),
                (true, _) => format!("{}: {summary:.200}", tool.name),
                (false, _) => {
                    json!({"name": tool.name, "description": tool.description, "input": tool.schema}).to_string()
                }
            };
            *if tool.advice.is_some() { &mut outside } else { &mut own } += &format!("\n{line}");
            advised.extend(
                tool.advice
                    .as_ref()
                    .filter(|advice| !found.is_empty() && !advice.is_empty() && !advised.contains(advice)),
            );
        }
        outside.extend(advised.iter().map(|advice| format!("\nIts server says: {}", json!(advice))));
        let outside =
            if outside.is_empty() { outside } else { format!("\n{}", delimited("mcp-tools", outside.trim_start())) };
        match found.is_empty() {
            true => format!("These are all the rarer tools. Search for a name to get its schema.{own}{outside}"),
            false => format!("Call these with {USE_TOOL}.{own}{outside}"),
        }
    }
}

/// A word counts for more in the name than in the description.
fn score(tool: &Deferred, words: &[&str]) -> usize {
    let (name, description) = (tool.name.to_lowercase(), tool.description.to_lowercase());
    let of_word = |word: &&str| {
        let stem = word.strip_suffix("ing").or(word.strip_suffix('s')).unwrap_or(word);
        3 * usize::from(stem.len() >= WORD_BYTES - 1 && name.contains(stem))
            + usize::from(stem.len() >= WORD_BYTES && description.contains(stem))
    };
    words.iter().map(of_word).sum()
}

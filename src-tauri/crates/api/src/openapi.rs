//! Writes the commands that are open to remote clients as an OpenAPI 3.1 document.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::{ApiError, Caller, CommandInfo, EventPage, ThreadId};

const ABOUT: &str = "Times are milliseconds since the Unix epoch, and money is in millionths of a dollar. In text, the \
    characters from U+FDD0 to U+FDD4 stand for the workspace, the home folder, the data folder, a secret and the checkout. \
    Replies can gain fields and variants, so pass over those that you do not know.";
const EVENT_STREAM: &str = "text/event-stream";

pub(crate) struct Document {
    generator: SchemaGenerator,
    paths: Map<String, Value>,
}

pub fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    let mut document = Document { generator: settings.into_generator(), paths: Map::new() };
    crate::commands::describe(&mut document);
    document.events();
    let error = json!({"description": "It has failed", "content": {"application/json": {"schema": document.schema::<ApiError>()}}});
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Treadle", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT},
        "security": [{"token": []}],
        "paths": document.paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {"Error": error},
            "schemas": document.generator.take_definitions(true),
        },
    })
}

impl Document {
    fn schema<T: JsonSchema>(&mut self) -> Value {
        self.generator.subschema_for::<T>().to_value()
    }

    fn responses<O: JsonSchema>(&mut self, stream: Option<&str>) -> Value {
        let mut content = json!({"application/json": {"schema": self.schema::<O>()}});
        stream.iter().for_each(|_| content[EVENT_STREAM] = json!({}));
        json!({
            "200": {"description": stream.unwrap_or("It has succeeded"), "content": content},
            "default": {"$ref": "#/components/responses/Error"},
        })
    }

    pub(crate) fn route<I: JsonSchema, O: JsonSchema>(&mut self, name: &str, docs: &[&str], is_stream: bool) {
        let Some(command) = CommandInfo::named(name).filter(|it| it.is_open_to(Caller::Remote)) else { return };
        let stream = "The first update. If `Accept` is `text/event-stream`, each update as an event of `{seq, update}`";
        let mut operation = json!({
            "operationId": name,
            "description": docs.concat().trim(),
            "tags": [if command.is_open_to(Caller::Reader) { "read" } else { "control" }],
            "responses": self.responses::<O>(is_stream.then_some(stream)),
        });
        let input = self.schema::<I>();
        if input["type"] != "null" {
            operation["requestBody"] = json!({"required": true, "content": {"application/json": {"schema": input}}});
        }
        if !command.is_open_to(Caller::Reader) {
            operation["parameters"] = json!([{
                "name": "Idempotency-Key", "in": "header", "schema": {"type": "string", "pattern": "^[!-~]{1,200}$"},
                "description": "For a day, a request with this key gets the first one's reply, and does nothing",
            }]);
        }
        self.paths.insert(format!("/v1/{name}"), json!({"post": operation}));
    }

    fn events(&mut self) {
        let seq = json!({"type": "integer", "minimum": 0, "maximum": i64::MAX});
        let stream =
            "A page. If `Accept` is `text/event-stream`, each event of the log as it comes, with its `seq` as its id";
        let operation = json!({
            "operationId": "thread_events",
            "description": "A thread's log. A client that connects again with the last id that it saw loses nothing.",
            "tags": ["read"],
            "parameters": [
                {"name": "thread", "in": "path", "required": true, "schema": self.schema::<ThreadId>()},
                {"name": "after", "in": "query", "schema": seq},
                {"name": "Last-Event-ID", "in": "header", "schema": seq, "description": "It wins over `after`"},
            ],
            "responses": self.responses::<EventPage>(Some(stream)),
        });
        self.paths.insert("/v1/threads/{thread}/events".into(), json!({"get": operation}));
    }
}

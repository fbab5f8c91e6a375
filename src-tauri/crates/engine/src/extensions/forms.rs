//! A form that an MCP server asks the user to fill in, as questions.

use serde_json::{Map, Value, json};
use treadle_api::{Answer, ItemId};
use treadle_connect::mcp::{Elicitation, Elicited};

use crate::Result;
use crate::run::{Asking, Run};
use crate::tools::{Proposal, QuestionInput};

const MAX_FIELDS: usize = 20;
const TRIES: usize = 3;

struct Field<'a> {
    name: &'a str,
    schema: &'a Value,
    /// Each label with what it stands for. Null leaves the field out.
    options: Vec<(String, Value)>,
}

impl<'a> Field<'a> {
    fn new(name: &'a str, schema: &'a Value, is_required: bool) -> Self {
        let (choices, label) = (schema.get("items").unwrap_or(schema), |value: &Value| {
            value.as_str().map_or_else(|| value.to_string(), String::from)
        });
        let list = |key: &str| choices[key].as_array().into_iter().flatten();
        let plain = list("enum")
            .enumerate()
            .map(|(nth, value)| (label(choices["enumNames"].get(nth).unwrap_or(value)), value.clone()));
        let titled = list("oneOf")
            .chain(list("anyOf"))
            .map(|it| (label(it.get("title").unwrap_or(&it["const"])), it["const"].clone()));
        let mut options: Vec<_> = plain.chain(titled).collect();
        if schema["type"] == "boolean" {
            options = vec![("Yes".into(), true.into()), ("No".into(), false.into())];
        }
        if let Some(default) = schema.get("default") {
            let at = options.iter().position(|(_, value)| value == default);
            let first = at.map_or_else(|| (label(default), default.clone()), |at| options.remove(at));
            options.insert(0, (format!("{} (default)", first.0), first.1));
        }
        options.extend((!is_required).then(|| ("Leave it out".into(), Value::Null)));
        Self { name, schema, options }
    }

    fn question(&self, server: &str, opening: &str) -> serde_json::Result<QuestionInput> {
        let words = [self.schema["title"].as_str().or(Some(self.name)), self.schema["description"].as_str()];
        let options: Value = self.options.iter().map(|(label, _)| json!({"label": label})).collect();
        let question = format!("{opening}{}", words.into_iter().flatten().collect::<Vec<_>>().join(": "));
        serde_json::from_value(
            json!({"question": question, "header": server, "options": options, "multiSelect": self.schema["type"] == "array"}),
        )
    }

    /// None if the answer does not fit the schema.
    fn value(&self, choice: &treadle_api::Choice) -> Option<Value> {
        let mut chosen =
            choice.options.iter().filter_map(|&nth| self.options.get(nth as usize)).map(|(_, value)| value.clone());
        let is_within = |size: f64, least: &str, most: &str| {
            self.schema[least].as_f64().is_none_or(|least| size >= least)
                && self.schema[most].as_f64().is_none_or(|most| size <= most)
        };
        let is_free = ["enum", "oneOf"].iter().all(|key| self.schema.get(key).is_none());
        match (self.schema["type"].as_str()?, choice.text.as_deref()) {
            ("array", None) => {
                let all: Vec<_> = chosen
                    .flat_map(|it| it.as_array().cloned().unwrap_or(vec![it]))
                    .filter(|it| !it.is_null())
                    .collect();
                Some(if all.is_empty() { Value::Null } else { all.into() })
            }
            (_, None) => chosen.next(),
            ("string", Some(text)) if is_free => {
                is_within(text.chars().count() as f64, "minLength", "maxLength").then(|| text.into())
            }
            (kind @ ("number" | "integer"), Some(text)) => text.parse::<Value>().ok().filter(|number| {
                (kind == "number" || number.is_i64())
                    && number.as_f64().is_some_and(|it| is_within(it, "minimum", "maximum"))
            }),
            _ => None,
        }
    }
}

impl Run {
    /// With nobody to ask, the server is told that the form was cancelled.
    pub(super) async fn fill_in(
        &self,
        item: &ItemId,
        server: &str,
        Elicitation { message, schema, reply }: Elicitation,
    ) -> Result<()> {
        let is_required =
            |name: &str| schema["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name));
        let named = schema["properties"].as_object().into_iter().flatten();
        let mut fields: Vec<_> = named.map(|(name, schema)| Field::new(name, schema, is_required(name))).collect();
        let consent = json!({"type": "string", "enum": [null], "enumNames": ["Yes"]});
        fields.extend(fields.is_empty().then(|| Field::new("Go on?", &consent, true)));
        if self.is_unattended() || fields.len() > MAX_FIELDS {
            return Ok(());
        }
        let (_turn, mut content) = (self.asking.lock().await, Map::new());
        let mut opening = format!("The MCP server {server} asks: {message}\n\n");
        for _ in 0..TRIES {
            let questions = fields.iter().map(|field| field.question(server, &std::mem::take(&mut opening)));
            let proposal = Proposal::Questions { questions: questions.collect::<serde_json::Result<_>>()? };
            let asking = Asking { proposal, reason: Default::default(), rules: Vec::new(), confinement: None };
            let answer = self.request(item, &asking, &self.rules()?).await?.flatten();
            self.close_request(item)?;
            let mut choices = match answer {
                Some(Answer::Choices { choices }) => choices.into_iter(),
                // The server may have given up meanwhile, here and below.
                Some(_) => return reply.send(Elicited::Declined).or(Ok(())),
                None => break,
            };
            fields.retain(|field| {
                let value = choices.next().and_then(|choice| field.value(&choice));
                content.extend(value.clone().filter(|value| !value.is_null()).map(|value| (field.name.into(), value)));
                value.is_none()
            });
            if fields.is_empty() {
                return reply.send(Elicited::Accepted(content.into())).or(Ok(()));
            }
            opening = "That answer does not fit what the server takes. ".into();
        }
        Ok(())
    }
}

//! A plan as a document. Errors here are sentences without their full stops, and name the place.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Schema;

const SCHEMA: &str = include_str!("../../../../docs/plan.schema.json");
const MAX_BYTES: usize = 1 << 20;
/// An approved direction goes into the prompt whole.
const DIRECTION_BYTES: usize = 100_000;
const MAX_DEPTH: usize = 10;

/// Users keep these, in the store and in files. They only gain fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub summary: String,
    pub directions: Vec<Direction>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Direction {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub approach: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tradeoffs: Vec<String>,
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Item {
    pub id: String,
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub details: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depends_on: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    pub acceptance: Vec<String>,
    pub checks: Vec<String>,
}

/// A change to one direction. It names items by their ids, so that several can be made together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub summary: String,
    /// Counted from 1. One past the last adds a direction.
    pub direction: usize,
    pub title: Option<String>,
    pub approach: Option<String>,
    pub tradeoffs: Option<Vec<String>>,
    /// Each takes the place of the item with its id, or else is added at the end.
    #[serde(default)]
    pub put: Vec<Item>,
    #[serde(default)]
    pub remove: Vec<String>,
}

pub fn schema() -> Value {
    serde_json::from_str(SCHEMA).unwrap_or_default()
}

impl Plan {
    pub fn from_value(value: Value) -> Result<Self, String> {
        Schema::new(schema())?.check(&value)?;
        let plan: Self = serde_json::from_value(value).map_err(|error| error.to_string())?;
        for (nth, direction) in plan.directions.iter().enumerate() {
            if plan.directions.len() > 1 && direction.tradeoffs.is_empty() {
                return Err(format!("At /directions/{nth}/tradeoffs: each of several directions needs its trade-offs"));
            }
            direction.check().map_err(|problem| format!("At /directions/{nth}{problem}"))?;
        }
        Ok(plan)
    }

    /// From JSON or YAML.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err("It is larger than 1 MiB".into());
        }
        let text = text.trim_start_matches('\u{FEFF}');
        // Reading it without a type finds what is too deep. Only reading it with one knows the line of a wrong field.
        let plan: Self = if text.trim_start().starts_with(['{', '[']) {
            let read = serde_json::from_str::<Value>(text).and_then(|_| serde_json::from_str(text));
            read.map_err(|error| error.to_string().replace("recursion limit exceeded", "It is nested too deeply"))?
        } else {
            yaml::<Value>(text).and_then(|_| yaml(text))?
        };
        plan.checked()
    }

    fn checked(self) -> Result<Self, String> {
        Self::from_value(serde_json::json!(self))
    }

    pub fn to_yaml(&self) -> String {
        // JSON is YAML too.
        serde_saphyr::to_string(self).unwrap_or_else(|_| self.to_json())
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    pub fn edited<'a>(&self, edits: impl IntoIterator<Item = &'a Edit>) -> Result<Self, String> {
        let mut plan = self.clone();
        for Edit { direction, title, approach, tradeoffs, put, remove, .. } in edits {
            let is_new = *direction == self.directions.len() + 1;
            plan.directions.extend(is_new.then(Direction::default));
            let at = if is_new { plan.directions.len() } else { *direction };
            let own = at.checked_sub(1).and_then(|at| plan.directions.get_mut(at));
            let own = own.ok_or_else(|| format!("The plan has no direction {direction}"))?;
            title.iter().for_each(|title| own.title.clone_from(title));
            approach.iter().for_each(|approach| own.approach.clone_from(approach));
            tradeoffs.iter().for_each(|tradeoffs| own.tradeoffs.clone_from(tradeoffs));
            if let Some(id) = remove.iter().find(|id| own.items.iter().all(|item| item.id != **id)) {
                return Err(format!("Direction {direction} has no item {id:?}"));
            }
            own.items.retain(|item| !remove.contains(&item.id));
            for item in put {
                match own.items.iter_mut().find(|old| old.id == item.id) {
                    Some(old) => *old = item.clone(),
                    None => own.items.push(item.clone()),
                }
            }
        }
        plan.checked()
    }
}

fn yaml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! { max_aliases: 0, max_depth: MAX_DEPTH },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let (said, line) = (error.to_string(), error.location().map_or(1, |place| place.line()));
        let is_past = |limit: &str| said.contains("budget") && said.contains(limit);
        match said.split_once(", set DuplicateKeyPolicy") {
            Some((duplicate, _)) => format!("{duplicate} at line {line}"),
            None if is_past("Aliases") => format!("A plan can have no alias, and there is one at line {line}"),
            None if is_past("Depth") || said.contains("recursion limit") => {
                format!("It is nested too deeply at line {line}")
            }
            // The rest of such a message is advice for programmers.
            None => said.split_once("; use ").map_or(said.clone(), |(start, _)| format!("{start} at line {line}")),
        }
    })
}

impl Direction {
    /// The error goes on from the direction's own place.
    fn check(&self) -> Result<(), String> {
        if serde_json::json!(self).to_string().len() > DIRECTION_BYTES {
            return Err(": a direction has at most 100 KB".into());
        }
        let mut ids = HashSet::new();
        for (nth, Item { id, depends_on, checks, files, .. }) in self.items.iter().enumerate() {
            let unknown = depends_on.iter().find(|other| self.items.iter().all(|item| item.id != **other));
            match unknown {
                _ if !ids.insert(id) => return Err(format!("/items/{nth}/id: another item is called {id}")),
                Some(other) => return Err(format!("/items/{nth}/dependsOn: no item is called {other:?}")),
                None if checks.concat().contains('\0') => return Err(format!("/items/{nth}/checks: one holds a NUL")),
                None if files.iter().any(|file| {
                    file.starts_with(['/', '~']) || file.contains('*') || file.split('/').any(|part| part == "..")
                }) =>
                {
                    return Err(format!(
                        "/items/{nth}/files: each is a file or a folder from the project's root, with no pattern"
                    ));
                }
                None => {}
            }
        }
        let mut left: Vec<_> = self.items.iter().enumerate().collect();
        // What waits for nothing that is left goes, and so does what nothing waits for. The rest is in a cycle.
        while let Some(free) = left.iter().position(|(_, item)| {
            let waits = left.iter().any(|(_, other)| item.depends_on.contains(&other.id));
            !waits || left.iter().all(|(_, other)| !other.depends_on.contains(&item.id))
        }) {
            left.remove(free);
        }
        let names: Vec<_> = left.iter().map(|(_, item)| item.id.as_str()).collect();
        left.first()
            .map_or(Ok(()), |(nth, _)| Err(format!("/items/{nth}/dependsOn: there is a cycle of {}", names.join(", "))))
    }
}

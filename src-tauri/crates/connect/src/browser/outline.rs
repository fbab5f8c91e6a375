//! A page's accessibility tree as lines of text, with references to its elements.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Browser, Result, text};

const NAME_CHARS: usize = 300;
const MAX_FRAMES: usize = 10;
const STATES: [&str; 8] = ["checked", "pressed", "selected", "expanded", "disabled", "required", "invalid", "level"];
/// With no name, these say nothing that their children do not.
const WRAPPERS: [&str; 7] = ["generic", "none", "LabelText", "paragraph", "MenuListPopup", "strong", "emphasis"];
const SKIPPED: [&str; 3] = ["InlineTextBox", "LineBreak", "ListMarker"];

pub struct Line {
    depth: usize,
    pub role: String,
    pub name: String,
    /// Its value and its states.
    rest: String,
    /// The browser's number for its DOM node.
    pub node: Option<u64>,
}

/// A number is never given out twice, so an old reference cannot mean another element.
#[derive(Default)]
pub struct Refs {
    last: usize,
    of_node: HashMap<u64, usize>,
    /// How many documents had been loaded when these were given out.
    loads: u64,
}

impl Refs {
    pub fn forget(&mut self) {
        self.of_node.clear();
    }

    pub fn follow(&mut self, loads: u64) {
        if std::mem::replace(&mut self.loads, loads) != loads {
            self.forget();
        }
    }

    pub fn node(&self, reference: &str) -> Option<u64> {
        let number: usize = reference.trim().trim_start_matches('e').parse().ok()?;
        self.of_node.iter().find(|(_, own)| **own == number).map(|(node, _)| *node)
    }

    /// The line with its reference.
    pub fn spell(&mut self, line: &Line) -> String {
        let Some(node) = line.node else { return line.plain() };
        let number = *self.of_node.entry(node).or_insert(self.last + 1);
        self.last = self.last.max(number);
        format!("{} [e{number}]", line.plain())
    }

    pub fn spell_all(&mut self, lines: &[Line]) -> String {
        lines.iter().map(|line| format!("{}{}\n", " ".repeat(line.depth), self.spell(line))).collect()
    }
}

impl Line {
    pub fn plain(&self) -> String {
        let name = self.name.chars().take(NAME_CHARS).collect::<String>();
        format!("{}{}{}", self.role, if name.is_empty() { name } else { format!(" {}", json!(name)) }, self.rest)
    }
}

impl Browser {
    /// A frame from another site is a line with nothing under it.
    pub(super) async fn outline(&self) -> Result<Vec<Line>> {
        let (mut lines, mut frames) =
            (lines_of(&super::masked(&self.ask("Accessibility.getFullAXTree", json!({})).await?, &self.mask), 0), 0);
        let mut at = 0;
        while let Some(line) = lines.get(at) {
            at += 1;
            if line.role == "Iframe" && frames < MAX_FRAMES {
                frames += 1;
                let inner = async {
                    let owner = self.ask("DOM.describeNode", json!({"backendNodeId": line.node})).await?;
                    self.ask("Accessibility.getFullAXTree", json!({"frameId": owner["node"]["frameId"]})).await
                };
                let inner = inner.await.map(|tree| lines_of(&super::masked(&tree, &self.mask), line.depth + 1));
                lines.splice(at..at, inner.unwrap_or_default());
            }
        }
        Ok(lines)
    }
}

fn lines_of(tree: &Value, depth: usize) -> Vec<Line> {
    let nodes = tree["nodes"].as_array().map_or(&[][..], Vec::as_slice);
    let by_id: HashMap<_, _> = nodes.iter().map(|node| (text(&node["nodeId"]), node)).collect();
    let (mut lines, mut pending) = (Vec::new(), Vec::from_iter(nodes.first().map(|root| (root, depth, ""))));
    while let Some((node, depth, above)) = pending.pop() {
        let (role, name) = (text(&node["role"]["value"]), text(&node["name"]["value"]).trim());
        let is_said = role == "StaticText" && above.contains(name);
        if SKIPPED.contains(&role) || is_said {
            continue;
        }
        let is_shown =
            node["ignored"] != true && role != "RootWebArea" && !(WRAPPERS.contains(&role) && name.is_empty());
        if is_shown {
            let role = if role == "StaticText" { "text" } else { role };
            lines.push(Line {
                depth,
                role: role.into(),
                name: name.into(),
                rest: rest_of(node),
                node: node["backendDOMNodeId"].as_u64(),
            });
        }
        // A field's text is its value.
        let children =
            node["childIds"].as_array().filter(|_| !["textbox", "searchbox"].contains(&role)).into_iter().flatten();
        let (depth, above) = if is_shown { (depth + 1, name) } else { (depth, above) };
        pending.extend(children.rev().filter_map(|id| Some((*by_id.get(text(id))?, depth, above))));
    }
    lines
}

fn rest_of(node: &Value) -> String {
    let value = match &node["value"]["value"] {
        Value::String(value) if !value.is_empty() => {
            format!(" = {}", json!(value.chars().take(NAME_CHARS).collect::<String>()))
        }
        Value::Number(value) => format!(" = {value}"),
        _ => String::new(),
    };
    let state = |property: &Value| {
        let name = Some(text(&property["name"])).filter(|name| STATES.contains(name))?;
        match property["value"]["value"].to_string().trim_matches('"') {
            "false" => None,
            "true" => Some(format!(" ({name})")),
            other => Some(format!(" ({name} {other})")),
        }
    };
    value + &node["properties"].as_array().into_iter().flatten().filter_map(state).collect::<String>()
}

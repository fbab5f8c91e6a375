//! Markdown that starts with YAML between two lines of dashes.

use serde_json::{Map, Value};

pub(crate) struct Page {
    pub fields: Map<String, Value>,
    pub body: String,
}

/// The error is a line's number and a sentence without its full stop.
pub(crate) fn parse(text: &str) -> Result<Page, (usize, String)> {
    let text = normal(text);
    let lines: Vec<_> = text.lines().collect();
    let is_fence = |line: &&str| line.trim_end() == "---";
    let first = lines.iter().position(|line| !line.trim().is_empty()).filter(|&at| is_fence(&lines[at]));
    let first = first.ok_or((1, "It must start with a line of three dashes".into()))?;
    let count = lines[first + 1..].iter().position(is_fence);
    let (head, rest) =
        lines[first + 1..].split_at(count.ok_or((first + 1, "The front matter has no closing dashes".into()))?);
    let read = |yaml: String| serde_saphyr::from_str::<Option<Map<String, Value>>>(&yaml);
    let fields = read(head.join("\n")).or_else(|_| read(head.iter().map(|line| quoted(line) + "\n").collect()));
    let fields = fields.map_err(|error| {
        let line = error.location().map_or(1, |place| place.line() as usize);
        (first + 1 + line.min(head.len()), "The front matter is not valid YAML".into())
    })?;
    Ok(Page { fields: fields.unwrap_or_default(), body: rest[1..].join("\n").trim().into() })
}

/// As `parse`, for a page that needs no front matter.
pub(crate) fn parse_optional(text: &str) -> Result<Page, (usize, String)> {
    match normal(text).trim() {
        body if body.lines().next().is_some_and(|line| line.trim_end() == "---") => parse(text),
        body => Ok(Page { fields: Map::new(), body: body.into() }),
    }
}

pub(crate) fn normal(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

impl Page {
    /// However its key is spelled.
    pub fn field(&self, key: &str) -> Option<&Value> {
        self.fields.iter().find(|(own, _)| plain(own) == plain(key)).map(|(_, value)| value)
    }

    pub fn word(&self, key: &str) -> Option<String> {
        self.field(key).and_then(scalar).filter(|word| !word.is_empty())
    }
}

pub(crate) fn plain(word: &str) -> String {
    word.replace(['-', '_'], "").to_lowercase()
}

pub(crate) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// People write `description: Use it when: …`, which YAML refuses. This puts such a value in quotes.
fn quoted(line: &str) -> String {
    let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    match line.split_once(':').map(|(key, value)| (key, value.trim())) {
        Some((key, value))
            if is_key(key) && (is_prose(value) || (key == "argument-hint" && value.starts_with('['))) =>
        {
            format!("{key}: {}", Value::from(value))
        }
        Some((key @ ("paths" | "globs"), value)) if value.starts_with('{') => format!("{key}: {}", Value::from(value)),
        _ if ["- *", "- {"].iter().any(|start| line.trim_start().starts_with(start)) => {
            line.replacen("- ", "- \"", 1).trim_end().to_owned() + "\""
        }
        _ => line.into(),
    }
}

fn is_prose(value: &str) -> bool {
    !value.starts_with(['"', '\'', '[', '{', '|', '>', '#'])
        && (value.contains(": ") || value.ends_with(':') || value.starts_with(['*', '@', '`']))
}

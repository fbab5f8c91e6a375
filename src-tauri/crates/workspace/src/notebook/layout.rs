//! Writes JSON as the rest of the file is written.

use jsonc_parser::ast::Object;
use jsonc_parser::common::Ranged;

pub(super) struct Layout<'a> {
    /// Both are empty in a file that is one line.
    line_ending: &'a str,
    indent: &'a str,
    /// What stands between a name and its value.
    colon: &'a str,
}

impl<'a> Layout<'a> {
    pub fn of(root: &Object, text: &'a str) -> Self {
        let Some(first) = root.properties.first() else { return Self { line_ending: "", indent: "", colon: ":" } };
        let lead = &text[root.start() + 1..first.start()];
        let line_ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| lead.contains(ending)).unwrap_or_default();
        let indent = lead.rsplit_once(['\n', '\r']).map_or("", |(_, indent)| indent);
        Self { line_ending, indent, colon: &text[first.name.end()..first.value.start()] }
    }

    /// What starts a line that is nested this deep.
    pub fn line(&self, depth: usize) -> String {
        format!("{}{}", self.line_ending, self.indent.repeat(depth))
    }

    pub fn member(&self, name: &str, value: &str) -> String {
        format!("\"{name}\"{}{value}", self.colon)
    }

    /// A list or an object whose brackets are at `depth`.
    pub fn block(&self, [open, close]: [char; 2], items: impl IntoIterator<Item = String>, depth: usize) -> String {
        let items: Vec<_> = items.into_iter().map(|item| self.line(depth + 1) + &item).collect();
        let end = if items.is_empty() { String::new() } else { self.line(depth) };
        format!("{open}{}{end}{close}", items.join(","))
    }
}

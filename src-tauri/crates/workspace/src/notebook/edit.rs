//! Each edit returns the file's new bytes.

use std::ops::Range;

use jsonc_parser::common::Ranged;

use super::{Cell, CellKind, Notebook, NotebookError};
use crate::ContentHash;

/// How deep a cell is nested in the file.
const CELL_DEPTH: usize = 2;

/// A member of a cell: its name, and all its text.
type Member<'a> = (&'a str, String);

impl Notebook<'_> {
    /// Gives a cell a new source, and drops the outputs of the old one. Its id and its metadata stay.
    pub fn replace(&self, id: &str, source: &str, kind: Option<CellKind>) -> Result<Vec<u8>, NotebookError> {
        let cell = &self.cells[self.position(id)?];
        let text = self.file.as_str();
        let mut members: Vec<_> = cell
            .json
            .properties
            .iter()
            .map(|member| (member.name.as_str(), text[member.start()..member.end()].to_owned()))
            .collect();
        let source = if cell.json.get_string("source").is_some() { quoted(source) } else { self.listed(source) };
        self.fill(&mut members, kind.map_or(cell.kind(), |kind| kind.name()), &source);
        self.splice(cell.span(), self.object(members))
    }

    /// Adds a cell after another, or at the start. Also returns its id.
    pub fn insert(
        &self,
        after: Option<&str>,
        source: &str,
        kind: CellKind,
    ) -> Result<(Vec<u8>, String), NotebookError> {
        let nth = after.map(|id| self.position(id)).transpose()?.map_or(0, |before| before + 1);
        let mut members = vec![("metadata", self.layout.member("metadata", "{}"))];
        let id = if self.has_ids { self.new_id(source) } else { format!("cell-{nth}") };
        if self.has_ids {
            self.set(&mut members, "id", &quoted(&id));
        }
        self.fill(&mut members, kind.name(), &self.listed(source));
        let (cell, line) = (self.object(members), self.layout.line(CELL_DEPTH));
        let bytes = match (self.cells[..nth].last(), self.cells.first()) {
            (Some(before), _) => self.splice(before.span().end..before.span().end, format!(",{line}{cell}")),
            (None, Some(first)) => self.splice(first.span().start..first.span().start, format!("{cell},{line}")),
            (None, None) => self.splice(self.span(), self.layout.block(['[', ']'], [cell], CELL_DEPTH - 1)),
        };
        Ok((bytes?, id))
    }

    pub fn delete(&self, id: &str) -> Result<Vec<u8>, NotebookError> {
        let nth = self.position(id)?;
        let own = self.cells[nth].span();
        match (self.cells[..nth].last(), self.cells.get(nth + 1)) {
            (Some(before), _) => self.splice(before.span().end..own.end, String::new()),
            (None, Some(next)) => self.splice(own.start..next.span().start, String::new()),
            (None, None) => self.splice(self.span(), "[]".into()),
        }
    }

    /// Sets what a cell of this kind must have, and removes what it may not have.
    fn fill(&self, members: &mut Vec<Member>, kind: &str, source: &str) {
        let forbidden: &[_] = if kind == "code" { &["attachments"] } else { &["execution_count", "outputs"] };
        members.retain(|(name, _)| !forbidden.contains(name));
        self.set(members, "cell_type", &quoted(kind));
        self.set(members, "source", source);
        if kind == "code" {
            self.set(members, "execution_count", "null");
            self.set(members, "outputs", "[]");
        }
    }

    /// A new member goes where Jupyter would sort it.
    fn set(&self, members: &mut Vec<Member>, name: &'static str, value: &str) {
        let member = (name, self.layout.member(name, value));
        match members.iter().rposition(|(other, _)| *other == name) {
            Some(at) => members[at] = member,
            None => members.insert(members.iter().take_while(|(other, _)| *other < name).count(), member),
        }
    }

    fn object(&self, members: Vec<Member>) -> String {
        self.layout.block(['{', '}'], members.into_iter().map(|(_, text)| text), CELL_DEPTH)
    }

    fn listed(&self, source: &str) -> String {
        self.layout.block(['[', ']'], source.split_inclusive('\n').map(quoted), CELL_DEPTH + 1)
    }

    /// It follows from the content, so that an approval still fits when the edit is worked out again after a restart.
    fn new_id(&self, source: &str) -> String {
        let mut id = format!("{}{source}", self.file.as_str());
        loop {
            id = format!("{:08x}", ContentHash::of(id.as_bytes()).0 as u32);
            if self.position(&id).is_err() {
                return id;
            }
        }
    }

    fn span(&self) -> Range<usize> {
        self.list.start()..self.list.end()
    }

    fn splice(&self, range: Range<usize>, new: String) -> Result<Vec<u8>, NotebookError> {
        Ok(self.file.splice(&[(range, new)])?)
    }
}

impl Cell<'_> {
    fn span(&self) -> Range<usize> {
        self.json.start()..self.json.end()
    }
}

impl CellKind {
    fn name(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Markdown => "markdown",
            Self::Raw => "raw",
        }
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

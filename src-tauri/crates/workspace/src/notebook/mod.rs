//! Jupyter notebooks in format 4: their cells, and edits that change the bytes of one cell alone.

mod edit;
mod layout;
mod outputs;

use std::collections::HashMap;

use jsonc_parser::ast::{Array, Object, Value};
use jsonc_parser::{CollectOptions, ParseOptions};
use serde::Deserialize;

use self::layout::Layout;
use crate::{Text, TextError};

/// JSON as Python reads it, which takes NaN and Infinity.
const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: true,
    allow_extended_string_escapes: false,
};

/// Each message continues a sentence that starts with the file's name.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotebookError {
    #[error("is not valid JSON ({0})")]
    Json(String),
    #[error("is not a notebook in format 4, with a list of cells")]
    Format,
    #[error("has no cell with that id")]
    NoSuchCell,
    #[error(transparent)]
    Text(#[from] TextError),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CellKind {
    Code,
    Markdown,
    Raw,
}

pub struct Notebook<'a> {
    file: &'a Text<'a>,
    list: Array<'a>,
    cells: Vec<Cell<'a>>,
    layout: Layout<'a>,
    /// Ids are required from format 4.5 on, and forbidden before.
    has_ids: bool,
}

pub struct Cell<'a> {
    /// Its own if that is unique. Otherwise `cell-N`, by its position from 0.
    pub id: String,
    json: Object<'a>,
}

/// Whether a file of this name is meant to be a notebook.
pub fn is_notebook(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"))
}

impl<'a> Notebook<'a> {
    pub fn parse(file: &'a Text<'a>) -> Result<Self, NotebookError> {
        let parsed = jsonc_parser::parse_to_ast(file.as_str(), &CollectOptions::default(), &STRICT);
        let Some(Value::Object(mut root)) = parsed.map_err(|error| NotebookError::Json(error.to_string()))?.value
        else {
            return Err(NotebookError::Format);
        };
        let version = |name| root.get_number(name).and_then(|number| number.value.parse::<f64>().ok());
        let (is_known, has_ids) = (version("nbformat") == Some(4.0), version("nbformat_minor") >= Some(5.0));
        let layout = Layout::of(&root, file.as_str());
        let mut list = root.take_array("cells").filter(|_| is_known).ok_or(NotebookError::Format)?;
        let object = |value| if let Value::Object(object) = value { Ok(object) } else { Err(NotebookError::Format) };
        let objects = list.elements.drain(..).map(object).collect::<Result<Vec<_>, _>>()?;
        let mut uses = HashMap::<String, usize>::new();
        objects.iter().filter_map(|json| string(json, "id")).for_each(|id| *uses.entry(id.into()).or_default() += 1);
        let cell = |(nth, json): (usize, Object<'a>)| {
            let own = string(&json, "id").filter(|id| !id.is_empty() && uses.get(*id) == Some(&1));
            Cell { id: own.map_or_else(|| format!("cell-{nth}"), String::from), json }
        };
        Ok(Self { file, list, cells: objects.into_iter().enumerate().map(cell).collect(), layout, has_ids })
    }

    pub fn cells(&self) -> &[Cell<'a>] {
        &self.cells
    }

    /// The position of the cell with this id. `cell-N` names any cell by its position.
    pub fn position(&self, id: &str) -> Result<usize, NotebookError> {
        let numbered = || id.strip_prefix("cell-")?.parse().ok().filter(|&nth| nth < self.cells.len());
        self.cells.iter().position(|cell| cell.id == id).or_else(numbered).ok_or(NotebookError::NoSuchCell)
    }
}

impl Cell<'_> {
    pub fn kind(&self) -> &str {
        string(&self.json, "cell_type").unwrap_or("unknown")
    }

    pub fn source(&self) -> String {
        lines(&self.json, "source").concat()
    }
}

fn string<'o>(object: &'o Object, name: &str) -> Option<&'o str> {
    object.get_string(name).map(|text| text.value.as_ref())
}

/// The format stores text as one string or as a list of them.
fn lines<'o>(object: &'o Object, name: &str) -> Vec<&'o str> {
    let listed = object.get_array(name).into_iter().flat_map(|list| &list.elements);
    listed.filter_map(|line| Some(line.as_string_lit()?.value.as_ref())).chain(string(object, name)).collect()
}

#[cfg(test)]
mod tests;

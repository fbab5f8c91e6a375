//! What running a cell gave, as text.

use jsonc_parser::ast::{Object, Value};

use super::{Cell, lines, string};

impl Cell<'_> {
    /// Each output as it was printed. What is not text is only named.
    pub fn outputs(&self) -> impl Iterator<Item = String> {
        let outputs = self.json.get_array("outputs").into_iter().flat_map(|list| &list.elements);
        outputs.filter_map(Value::as_object).map(|output| match string(output, "output_type") {
            Some("stream") => lines(output, "text").concat(),
            Some("error") => error(output),
            _ => output.get_object("data").map(bundle).unwrap_or_default(),
        })
    }
}

fn error(output: &Object) -> String {
    let [name, value] = ["ename", "evalue"].map(|field| string(output, field).unwrap_or_default());
    format!("{name}: {value}\n{}", lines(output, "traceback").join("\n"))
}

fn bundle(data: &Object) -> String {
    let kinds = data.properties.iter().map(|property| property.name.as_str());
    let shown = ["text/plain", "text/markdown"].into_iter().find(|kind| data.get(kind).is_some());
    let others: Vec<_> = kinds.filter(|kind| Some(*kind) != shown).collect();
    let named = (!others.is_empty()).then(|| format!("[{} not shown]", others.join(", ")));
    shown.map(|kind| lines(data, kind).concat()).into_iter().chain(named).collect::<Vec<_>>().join("\n")
}

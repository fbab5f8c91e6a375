use serde_json::{Value as Json, json};

use super::*;

fn code(id: &str, source: Json) -> Json {
    let outputs = json!([{"name": "stdout", "output_type": "stream", "text": ["größe\n"]}]);
    json!({"cell_type": "code", "execution_count": 3, "id": id, "metadata": {"tags": []}, "outputs": outputs, "source": source})
}

fn notebook(cells: &[Json], minor: u32) -> String {
    format!("{:#}\n", json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": minor}))
}

fn edited(before: &str, edit: impl FnOnce(&Notebook) -> Vec<u8>) -> String {
    String::from_utf8(edit(&Notebook::parse(&Text::decode(before.as_bytes()).unwrap()).unwrap())).unwrap()
}

#[test]
fn a_replaced_cell_loses_its_outputs_and_is_written_as_the_rest_is() {
    let mut cells = [code("a", json!(["old"])), code("b", json!("old"))];
    let after = edited(&notebook(&cells, 5), |notebook| notebook.replace("a", "x = \"界\"\ny", None).unwrap());
    let after = edited(&after, |notebook| notebook.replace("cell-1", "# Title", Some(CellKind::Markdown)).unwrap());
    (cells[0]["source"], cells[0]["outputs"]) = (json!(["x = \"界\"\n", "y"]), json!([]));
    cells[0]["execution_count"] = Json::Null;
    cells[1] = json!({"cell_type": "markdown", "id": "b", "metadata": {"tags": []}, "source": "# Title"});
    assert_eq!(after, notebook(&cells, 5));
}

#[test]
fn a_new_cell_has_an_id_only_where_the_format_allows_one() {
    let mut cell =
        json!({"cell_type": "code", "execution_count": null, "id": "", "metadata": {}, "outputs": [], "source": []});
    let after = edited(&notebook(&[], 5), |notebook| {
        let (bytes, id) = notebook.insert(None, "", CellKind::Code).unwrap();
        cell["id"] = id.into();
        bytes
    });
    assert_eq!(after, notebook(&[cell], 5));
    let after = edited(&notebook(&[], 4), |notebook| notebook.insert(None, "a", CellKind::Raw).unwrap().0);
    assert_eq!(after, notebook(&[json!({"cell_type": "raw", "metadata": {}, "source": ["a"]})], 4));
    assert_eq!(edited(&after, |notebook| notebook.delete("cell-0").unwrap()), notebook(&[], 4));
}

#[test]
fn cells_that_share_an_id_are_named_by_position_and_other_formats_are_refused() {
    let shared = notebook(&[code("a", json!("")), code("a", json!(""))], 5).replace(": 3", ": NaN");
    let file = Text::decode(shared.as_bytes()).unwrap();
    assert_eq!(Notebook::parse(&file).unwrap().position("a"), Err(NotebookError::NoSuchCell));
    for other in [r#"{"nbformat": 3, "worksheets": []}"#, r#"{"nbformat": 4, "cells": [1]}"#, "[]", "", "{"] {
        assert!(Notebook::parse(&Text::decode(other.as_bytes()).unwrap()).is_err(), "{other}");
    }
}

#[test]
fn bytes_outside_the_edited_cell_never_change() {
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| text.into(), |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..1000 {
        let (encode, gap) = (random.choice(encodings).unwrap(), random.choice(["", " ", "\n ", "\r\n\t"]).unwrap());
        // No writer would spell these so, and one that rewrote the file would lose the spelling.
        let cell =
            |n| format!(r#"{{{gap}"id" : "c{n}","metadata":{{"x":1.50E3}},"source":"\u00e9\/🦀","cell_type":"raw"}}"#);
        let cells: Vec<_> = (0..random.usize(1..5)).map(cell).collect();
        let (nth, comma) = (random.usize(..cells.len()), format!("{gap},{gap}"));
        let head = format!("\u{FEFF}{{{gap}\"cells\": [{}", cells[..nth].join(&comma));
        let tail = format!("{}],\"nbformat\":4,\"nbformat_minor\":5}}{gap}", cells[nth + 1..].join(&comma));
        let commas = [nth > 0, nth + 1 < cells.len()].map(|is_needed| if is_needed { comma.as_str() } else { "" });
        let before = encode(&format!("{head}{}{}{}{tail}", commas[0], cells[nth], commas[1]));
        let source: String = (0..random.usize(0..6))
            .map(|_| random.choice("a\n\"\\界\0".chars().collect::<Vec<_>>()).unwrap())
            .collect();
        let (file, id) = (Text::decode(&before).unwrap(), format!("c{nth}"));
        let notebook = Notebook::parse(&file).unwrap();
        let mut sources: Vec<_> = notebook.cells().iter().map(Cell::source).collect();
        let after = match random.u8(0..3) {
            0 => notebook.delete(&id).inspect(|_| drop(sources.remove(nth))),
            1 => notebook.replace(&id, &source, Some(CellKind::Code)).inspect(|_| sources[nth] = source),
            _ => notebook
                .insert(Some(&id), &source, CellKind::Code)
                .map(|new| new.0)
                .inspect(|_| sources.insert(nth + 1, source)),
        };
        let after = after.unwrap();
        assert!(after.starts_with(&encode(&head)) && after.ends_with(&encode(&tail)));
        let file = Text::decode(&after).unwrap();
        assert_eq!(Notebook::parse(&file).unwrap().cells().iter().map(Cell::source).collect::<Vec<_>>(), sources);
    }
}

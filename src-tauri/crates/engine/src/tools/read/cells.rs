//! A notebook as the model reads it.

use treadle_exec::{clean, keep_ends, without_colours};
use treadle_net::Masker;
use treadle_workspace::notebook::Notebook;

/// For all the outputs of one cell.
const OUTPUT_BYTES: usize = 2000;

pub const ADVICE: &str = "[This notebook is shown as cells. To change one, call UseTool with the name NotebookEdit and \
    the input notebook_path, cell_id, new_source, cell_type and edit_mode (replace, insert or delete).]";

/// Each cell under a heading with its id. It is masked, as the outputs are cut.
pub fn render(notebook: &Notebook, masker: &Masker) -> String {
    let mut text = String::new();
    for cell in notebook.cells() {
        text += &format!("[cell {}, {}]\n{}\n", cell.id, cell.kind(), cell.source());
        let outputs: Vec<_> = cell.outputs().map(|output| clean(output.trim_end().as_bytes())).collect();
        if !outputs.is_empty() {
            let outputs = outputs.join("\n");
            text += &format!("[output]\n{}\n", keep_ends(&masker.mask(&without_colours(&outputs)), OUTPUT_BYTES));
        }
    }
    if text.is_empty() { "[no cells]".into() } else { masker.mask(&text).into() }
}

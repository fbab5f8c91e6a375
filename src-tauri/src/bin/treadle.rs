use std::process::ExitCode;
use std::sync::Arc;

#[cfg(feature = "embedded-ui")]
fn page(path: &str) -> Option<Vec<u8>> {
    static UI: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/ui/dist");
    UI.get_file(path).map(|file| file.contents().into())
}

/// Built without the UI, `treadle serve` has the API alone.
#[cfg(not(feature = "embedded-ui"))]
fn page(_: &str) -> Option<Vec<u8>> {
    None
}

fn main() -> ExitCode {
    treadle_cli::main(Arc::new(page))
}

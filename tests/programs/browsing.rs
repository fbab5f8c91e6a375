//! The Files tab: folders, small edits and the user's editor.

use serde_json::{Value, json};
use treadle_testkit::until;

use crate::client::Client;
use crate::pane::*;
use crate::support::*;

#[test]
fn a_folder_is_listed_and_an_edit_keeps_the_files_encoding_and_secrets_and_is_refused_when_stale() {
    let desk = Desk::new([]);
    desk.repo
        .write(".gitignore", "out")
        .write("out/x", "")
        .write("src/a", [b"caf\xe9 au lait\r\n", KEY.as_bytes(), b"\r\nold"].concat());
    let client = Client::open(&desk);
    let at = |path: &str| json!({"workspace": client.project, "path": path});
    assert_eq!(
        lines(&client.call("list_folder", at("."))["entries"], "name isFolder ignored"),
        ["out true true", "src true false", ".gitignore false false"]
    );
    assert_eq!(client.refusal("list_folder", at("..")), "invalidInput");
    let file = client.call("read_file", at("src/a"));
    let text = list(&file["lines"])
        .iter()
        .map(|line| line.as_str().unwrap().replace("old", "new\nnewer"))
        .collect::<Vec<_>>()
        .join("\n");
    let save = json!({"place": client.place(&Value::Null), "path": "src/a", "version": file["version"], "text": text});
    client.call("save_file", save.clone());
    assert_eq!(client.refusal("save_file", save), "stale");
    assert_eq!(
        std::fs::read(desk.repo.path("src/a")).unwrap(),
        [b"caf\xe9 au lait\r\n", KEY.as_bytes(), b"\r\nnew\r\nnewer"].concat()
    );
}

#[test]
fn the_editor_gets_a_files_name_as_text_and_a_project_cannot_choose_it() {
    let desk = Desk::new([]);
    let name = "$(touch planted) 'a'.rs";
    desk.repo.write(name, "").write(".treadle/settings.json", json!({"editor": "touch planted"}).to_string());
    executable(&desk.repo, "../editor", "printf '%s\\n' \"$@\" > ~/opening; mv ~/opening ~/opened");
    desk.write_settings(json!({"editor": "~/editor --goto {file}:{line}"}));
    let client = Client::open(&desk);
    let open = json!({"file": {"workspace": client.project, "path": name}, "line": 7});
    client.call("open_in_editor", open.clone());
    until("the editor", || desk.repo.path("../opened").exists());
    assert_eq!(desk.repo.read("../opened"), format!("--goto\n{}:7\n", desk.repo.path(name).display()));
    desk.write_settings(json!({"editor": "~/missing"}));
    assert!(client.refusal("open_in_editor", open) == "settings" && !desk.repo.path("planted").exists());
}

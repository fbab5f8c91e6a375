//! Patches, notebooks and the repository map.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

fn patch(body: &str) -> Step {
    call("apply_patch", json!({"input": format!("*** Begin Patch\n{body}\n*** End Patch")}))
}

fn notebook_edit(mut input: Value) -> Step {
    input["notebook_path"] = "n.ipynb".into();
    call("UseTool", json!({"name": "NotebookEdit", "input": input}))
}

fn notebook() -> Value {
    let outputs = json!([
        {"name": "stdout", "output_type": "stream", "text": ["first\n", "row\n".repeat(5000), "last\n"]},
        {"data": {"image/png": "iVBORw0KGgo=", "text/plain": ["<Figure>"]}, "metadata": {}, "output_type": "display_data"},
        {"ename": "KeyError", "evalue": "'a'", "output_type": "error", "traceback": ["\x1b[31mTraceback\x1b[0m"]},
    ]);
    json!({"cells": [
        {"cell_type": "markdown", "id": "intro", "metadata": {}, "source": ["# Größe"]},
        {"cell_type": "code", "execution_count": 1, "id": "plot", "metadata": {}, "outputs": outputs, "source": ["a\n", "b"]},
    ], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
}

#[test]
fn a_patch_adds_changes_moves_and_deletes_and_keeps_modes_and_links() {
    let desk = Desk::new([patch(
        "*** Add File: new/a\n+one\n*** Update File: run.sh\n*** Move to: bin/run.sh\n@@\n-echo one\n+echo two\n\
         *** Delete File: outside\n*** Update File: link\n*** Move to: bin/link\n-old\n+new\n*** Delete File: gone",
    )]);
    let repo = &desk.repo;
    executable(repo, "run.sh", "echo one");
    repo.write("../diary", "dear diary").write("dos", "old\r\nend").write("gone", b"\0binary");
    fs::hard_link(repo.path("run.sh"), repo.path("twin.sh")).unwrap();
    symlink("../diary", repo.path("outside")).unwrap();
    symlink("dos", repo.path("link")).unwrap();
    let told = "Moved link to bin/link (+0 -0).\nMoved run.sh to bin/run.sh (+1 -1).\nChanged dos (+1 -1).\n\
        Deleted gone (+0 -1).\nCreated new/a (+1 -0).\nDeleted outside (+0 -1).";
    assert_eq!(desk.results(), [told]);
    let moved = fs::metadata(repo.path("bin/run.sh")).unwrap();
    assert_eq!((moved.mode() & 0o777, moved.nlink(), repo.read("twin.sh")), (0o755, 2, "#!/bin/sh\necho two\n".into()));
    assert_eq!(["new/a", "bin/link", "../diary"].map(|name| repo.read(name)), ["one\n", "new\r\nend", "dear diary"]);
    assert!(repo.path("bin/link").is_symlink());
    assert!(["run.sh", "outside", "link", "gone"].iter().all(|name| repo.path(name).symlink_metadata().is_err()));
}

#[test]
fn each_section_of_a_patch_sees_what_the_ones_before_it_did() {
    let desk = Desk::new([
        read("a"),
        patch(
            "*** Update File: a\n-1\n+2\n*** Update File: a\n*** Move to: b\n-2\n+3\n*** Update File: b\n-3\n+4\n\
             *** Add File: a\n+5\n*** Update File: a\n-5\n+6\n*** Delete File: c\n*** Add File: c\n+7\n\
             *** Delete File: d\n*** Update File: e\n*** Move to: d",
        ),
        write("b", "8\n"),
    ]);
    desk.repo.write("a", "1\n").write("c", "old\r\n").write("d", "old").write("e", "9");
    assert_each_says(&desk.results(), &["1", "Moved a to b (+1 -1)", "Changed b"]);
    assert_eq!(["a", "b", "c", "d"].map(|name| desk.repo.read(name)), ["6\n", "8\n", "7\r\n", "9"]);
}

#[test]
fn a_patch_that_cannot_be_applied_whole_changes_nothing() {
    let faults = [
        ("*** Update File: b\n-let total = price * count;\n+x", "The nearest lines are:\n1\tlet total"),
        ("*** Update File: none\n-a\n+b", "does not exist"),
        ("*** Add File: b\n+blind", "Read it before"),
        ("*** Add File: ../escape\n+x", "outside the workspace"),
        ("*** Update File: b\n*** Move to: .git/hooks/pre-commit", "Git's own folder"),
        ("*** Update File: b\n*** Move to: a", "a exists"),
        ("*** Delete File: a", "separate patches"),
        ("*** Delete File: .", "is a folder"),
        ("*** Delete File: stale", "has changed since"),
        ("*** Add File: x\n+a file\n*** Add File: x/y\n+below it", "No file was changed"),
    ];
    let steps = faults.map(|(fault, _)| patch(&format!("*** Update File: a\n-one\n+two\n{fault}")));
    let desk = Desk::new([read("stale"), bash("echo 2 > stale; git add ."), together(steps)]);
    desk.repo.write("a", "one\n").write("b", "let total = price * amount;\n").write("stale", "1\n").commit("First");
    assert_each_says(&desk.results()[2..], &faults.map(|(_, words)| words));
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "M  stale");
}

#[test]
fn one_approval_shows_every_file_and_holds_only_while_none_has_changed() {
    let step = patch("*** Update File: a\n*** Move to: c\n-one\n+two\n*** Update File: b\n-one\n+two");
    let desk = Desk::new([step.clone(), step]);
    desk.repo.write("a", "one\n").write("b", "one\n");
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "ask");
    let first = feed.request("patch");
    let files = &first["body"]["files"];
    assert_eq!(
        json!([files[0]["path"], files[1]["renamedFrom"], files[1]["change"], files[1]["diff"]["added"]]),
        json!(["b", "a", "renamed", 1])
    );
    desk.repo.write("b", "one\nmine\n");
    client.answer(&first, json!({"type": "allow"}));
    let is_second = |status: &Value, _: &[Value]| status["request"].is_object() && status["request"] != first;
    let second = feed.until("the second request", is_second).0["request"].clone();
    assert!(desk.model.last_result().contains("b changed on disk") && desk.repo.read("a") == "one\n");
    client.answer(&second, json!({"type": "allow"}));
    let items = feed.ends("done");
    assert!(items[1]["call"]["files"][0]["diff"].is_null());
    assert_eq!(items[2]["call"]["files"], second["body"]["files"]);
    assert_eq!([desk.repo.read("b"), desk.repo.read("c")], ["two\nmine\n", "two\n"]);
}

#[test]
fn a_patch_puts_a_secret_back_only_in_the_file_that_holds_it() {
    let with_line = |template: &'static str| {
        respond(move |request| patch(&template.replace("LINE", request.results()[0].trim_start_matches("1\t").trim())))
    };
    let desk = Desk::new([
        read(".env"),
        with_line("*** Update File: .env\n-LINE\n+export LINE"),
        with_line("*** Add File: copy\n+LINE"),
    ]);
    desk.repo.write(".env", format!("KEY={KEY}\n"));
    desk.write_settings(json!({"permissions": {"allow": ["Read(.env)"]}}));
    assert_each_says(&desk.results(), &["[secret:", "Changed .env", "does not hold"]);
    assert!(desk.repo.read(".env") == format!("export KEY={KEY}\n") && !desk.has_stored(KEY));
}

#[test]
fn a_note_in_place_of_real_content_is_held_whichever_tool_sends_it() {
    let lines = |range: std::ops::Range<u32>, sign| range.map(|n| format!("{sign}step({n});\n")).collect::<String>();
    let note = "// ... rest unchanged\n";
    let desk = Desk::new([
        read("f"),
        write("f", &(lines(0..20, "") + note)),
        edit("f", &lines(20..60, ""), note),
        patch(&format!("*** Update File: f\n{}+{note}", lines(20..60, "-"))),
        bash("wc -l < f"),
        write("f", &lines(0..20, "")),
    ]);
    desk.repo.write("f", lines(0..300, ""));
    let held = ["lose 280 lines, and its new line 21", "nothing was written", "lose 40 lines", "300", "Changed f"];
    assert_each_says(&desk.results()[1..], &held);
}

#[test]
fn a_file_over_the_size_limit_is_read_by_range_and_searched() {
    let range = |offset| call("Read", json!({"file_path": "big", "offset": offset, "limit": 2}));
    let grep = call("Grep", json!({"pattern": "^key", "output_mode": "content"}));
    let desk = Desk::new([together([range(1), range(340_001), range(400_000), grep, edit("big", "key", "x")])]);
    let line = "x".repeat(99);
    desk.repo.write("big", format!("{}key {KEY}\n{}", format!("{line}\n").repeat(340_000), "界".repeat(1_000_000)));
    let results = desk.results();
    let words = ["Read on with offset 3.", "340001\tkey [secret:", "only 340002 lines", "big:340001:key", "Use Bash"];
    assert_each_says(&results, &words);
    assert!(results[1].ends_with("more bytes]\n") && results[1].len() < 2200 && !results[1].contains('\u{FFFD}'));
}

#[test]
fn a_notebook_is_read_as_cells_with_bounded_outputs() {
    let desk = Desk::new([read("n.ipynb"), read("broken.ipynb")]);
    desk.repo.write("n.ipynb", notebook().to_string()).write("broken.ipynb", "<<<<<<< HEAD\n");
    let results = desk.results();
    let start = "1\t[cell intro, markdown]\n2\t# Größe\n3\t[cell plot, code]\n4\ta\n5\tb\n6\t[output]\n7\tfirst\n";
    assert!(results[0].starts_with(start) && results[0].len() < 5000, "{}", results[0]);
    for words in ["\tlast\n", "\t[image/png not shown]\n", "\tKeyError: 'a'\n", "\tTraceback\n", "NotebookEdit"] {
        assert!(results[0].contains(words), "{words}");
    }
    assert!(results[1].starts_with("1\t<<<<<<< HEAD\n[It is not valid JSON"));
}

#[test]
fn cells_are_replaced_inserted_and_deleted_and_the_notebook_stays_valid() {
    let replace = notebook_edit(json!({"cell_id": "plot", "new_source": "c"}));
    let desk = Desk::new([together([
        replace.clone(),
        read("n.ipynb"),
        replace,
        notebook_edit(json!({"cell_id": "plot", "new_source": "End", "edit_mode": "insert", "cell_type": "raw"})),
        notebook_edit(json!({"cell_id": "intro", "edit_mode": "delete"})),
        notebook_edit(json!({"cell_id": "intro", "new_source": ""})),
        notebook_edit(json!({"cell_id": "plot"})),
        edit("n.ipynb", "\"End\"", "End"),
        write("n.ipynb", "{}"),
    ])]);
    desk.repo.write("n.ipynb", format!("{:#}\n", notebook()));
    let results = desk.results();
    let mut meant = notebook();
    let id = results[3].rsplit(' ').next().unwrap().trim_end_matches('.');
    meant["cells"] = json!([
        {"cell_type": "code", "execution_count": null, "id": "plot", "metadata": {}, "outputs": [], "source": ["c"]},
        {"cell_type": "raw", "id": id, "metadata": {}, "source": ["End"]},
    ]);
    assert_eq!(desk.repo.read("n.ipynb"), format!("{meant:#}\n"));
    assert!(results[0].contains("Read n.ipynb first"));
    assert_each_says(&results[5..], &["no cell with", "needs new_source", "not valid JSON", "with NotebookEdit"]);
}

#[test]
fn a_map_lists_definitions_and_puts_the_most_referenced_first_when_not_all_fit() {
    let map = |input| call("RepoMap", input);
    let desk = Desk::new([together([map(json!({"path": "zoo"})), map(json!({})), map(json!({"path": "../../data"}))])]);
    desk.repo.write(".gitignore", "built.py").write("zoo/built.py", "def built(): pass").write("zoo/notes.md", "");
    desk.repo.write("zoo/core.py", format!("class Ledger:\n    def post(self, key='{KEY}'):\n        pass\n"));
    for n in 0..600 {
        desk.repo.write(format!("app/page{n}.py"), format!("def show_page_{n}(request):\n    return Ledger()\n"));
    }
    let results = desk.results();
    assert!(results[0].starts_with("zoo/core.py\n  1: class Ledger:\n  2:     def post(self, key='[secret:"));
    assert!(results[0].ends_with("'):\nzoo/notes.md\n"), "{}", results[0]);
    assert!(results[1].starts_with("zoo/core.py\n") && results[1].len() < 21_000 && !results[1].contains("built"));
    assert!(results[1].contains(" in ./app, ") && results[2].contains("is hidden"), "{}", results[2]);
}

#[test]
fn cells_are_not_named_by_positions_that_have_just_moved() {
    let delete = |id| call("NotebookEdit", json!({"notebook_path": "n.ipynb", "cell_id": id, "edit_mode": "delete"}));
    let desk = Desk::new([read("n.ipynb"), together([delete("cell-0"), delete("cell-1")])]);
    let cells = ["AAA", "BBB", "CCC"].map(|source| json!({"cell_type": "raw", "metadata": {}, "source": source}));
    desk.repo.write("n.ipynb", json!({"cells": cells, "nbformat": 4, "nbformat_minor": 4}).to_string());
    assert!(desk.results()[2].contains("Read it again") && desk.repo.read("n.ipynb").contains("CCC"));
}

#[test]
fn a_patch_through_two_names_of_one_file_is_refused() {
    let patch = "*** Update File: a\n-one\n+ONE LONGER\n*** Update File: b\n-two\n+TWO\n*** End Patch";
    let desk = Desk::new([call("apply_patch", json!({"input": patch}))]);
    desk.repo.write("a", "one\ntwo\n");
    std::fs::hard_link(desk.repo.path("a"), desk.repo.path("b")).unwrap();
    assert!(desk.results()[0].contains("hard link") && desk.repo.read("a") == "one\ntwo\n");
}

#[test]
fn extended_attributes_survive_an_edit() {
    let desk = Desk::new([edit("a", "one", "two")]);
    desk.repo.write("a", "one");
    let is_set = rustix::fs::setxattr(desk.repo.path("a"), "user.tag", b"red", rustix::fs::XattrFlags::empty()).is_ok();
    desk.results();
    let mut value = [0; 3];
    assert_eq!(
        rustix::fs::getxattr(desk.repo.path("a"), "user.tag", &mut value[..]).is_ok() && value == *b"red",
        is_set
    );
    assert_eq!(desk.repo.read("a"), "two");
}

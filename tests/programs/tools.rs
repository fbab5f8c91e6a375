//! Each tool, as the model meets it.

use serde_json::json;
use treadle_testkit::*;

use crate::support::*;

#[test]
fn read_numbers_lines_takes_ranges_and_explains_what_it_cannot_read() {
    let range = call("Read", json!({"file_path": "long.txt", "offset": "2", "limit": 2}));
    let desk =
        Desk::new([together([range, read("long.txt"), read("src"), read("none"), read("a.bin"), read("src/empty")])]);
    let long: String = (1..=2500).map(|n| format!("line {n}\r\n")).collect();
    desk.repo.write("long.txt", long).write("src/empty", "").write("a.bin", b"\0\x01\x02");
    let results = desk.results();
    assert_eq!(results[0], "2\tline 2\n3\tline 3\n[Lines 2 to 3 of 2500. Read on with offset 4.]");
    for (result, words) in
        results[1..].iter().zip(["offset 2001", "is a folder", "does not exist", "binary", "is empty"])
    {
        assert!(result.contains(words), "{result}");
    }
}

#[test]
fn an_image_reaches_the_model_also_after_a_restart() {
    let desk = Desk::new([read("icon.png")]);
    desk.repo.write("icon.png", include_bytes!("../../icons/32x32.png"));
    assert!(desk.results()[0].contains("32×32"));
    desk.run("Look again.", &["--continue"]).ok();
    assert!(desk.model.requests().pop().unwrap().text().contains(r#""data":"iVBORw0KGgo"#));
}

#[test]
fn grep_and_glob_honour_ignore_files_in_each_mode() {
    let grep = |more: serde_json::Value| call("Grep", more);
    let desk = Desk::new([together([
        grep(json!({"pattern": "needle"})),
        grep(json!({"pattern": "NEEDLE", "-i": true, "-C": 1, "output_mode": "content", "glob": "*.py"})),
        grep(json!({"pattern": "needle", "output_mode": "count", "path": "src"})),
        grep(json!({"pattern": "("})),
        call("Glob", json!({"pattern": "**/*.py"})),
    ])]);
    desk.repo
        .write(".gitignore", "build/")
        .write("build/b.py", "needle")
        .write("src/a.py", "one\nneedle\n")
        .write("c.md", "needle");
    let results = desk.results();
    assert_eq!(results[..3], ["c.md\nsrc/a.py\n", "src/a.py-1-one\nsrc/a.py:2:needle\n", "src/a.py:1\n"]);
    assert!(results[3].contains("not valid") && results[4] == "src/a.py\n");
}

#[test]
fn calls_in_one_reply_keep_their_order_around_a_change() {
    let desk = Desk::new([together([
        read("f"),
        read("g"),
        edit("f", "one", "two"),
        read("f"),
        bash("cat f"),
        edit("f", "two", "three"),
    ])]);
    desk.repo.write("f", "one\n").write("g", "other\n");
    let results = desk.results();
    assert_eq!(
        [&results[0], &results[1], &results[3], &results[4]],
        ["1\tone\n", "1\tother\n", "1\ttwo\n", "two\n[Exit code 0]"]
    );
    assert_eq!(desk.repo.read("f"), "three\n");
}

#[test]
fn file_tools_read_outside_the_workspace_only_with_approval_and_never_write_there() {
    let desk = Desk::new([together([
        read("../diary"),
        read("shortcut/diary"),
        write("shortcut/new", "x"),
        call("Grep", json!({"pattern": "dear", "path": ".."})),
        call("Glob", json!({"pattern": "*", "path": "shortcut"})),
        write(".git/hooks/pre-commit", "x"),
    ])]);
    desk.repo.write("../diary", "dear diary");
    std::os::unix::fs::symlink("..", desk.repo.path("shortcut")).unwrap();
    let results = desk.results_of(&AUTO);
    assert!(results[..5].iter().all(|result| result.contains("outside the workspace")), "{results:?}");
    desk.model.push([together([read("../diary"), write("shortcut/new", "x"), write(".git/hooks/pre-commit", "x")])]);
    assert_each_says(&desk.results(), &["dear diary", "outside the workspace", "Git's own folder"]);
    assert!(!desk.repo.path("../new").exists() && !desk.repo.path(".git/hooks/pre-commit").exists());
}

#[test]
fn a_file_is_not_replaced_unread_or_after_someone_else_changed_it() {
    let desk = Desk::new([
        write("f", "blind"),
        read("f"),
        bash("touch f"),
        edit("f", "one", "1"),
        bash("echo mine >> f"),
        write("f", "stale"),
        edit("f", "1", "2"),
    ]);
    desk.repo.write("f", "one\n");
    let results = desk.results();
    assert!(
        results[0].contains("Read it before")
            && results[5].contains("has changed")
            && results[6].contains("has changed")
    );
    assert_eq!(desk.repo.read("f"), "1\nmine\n");
}

#[test]
fn a_failed_edit_shows_the_nearest_lines() {
    let desk = Desk::new([edit("f", "let total = price * count;", "x")]);
    desk.repo.write("f", "use a;\n\nlet total = price * amount;\nend\n");
    assert!(desk.results()[0].ends_with("The nearest lines are:\n3\tlet total = price * amount;\n"));
}

#[test]
fn a_command_gets_no_input_and_its_output_is_clean_ordered_and_bounded() {
    let mut desk = Desk::new([
        bash(
            r"read line; echo out; echo err >&2; printf '\033[31mred\033[0m\n1%%\r99%%\n'; echo $GIT_PAGER; kill -9 $$",
        ),
        bash("echo first; seq 3000000; echo last"),
    ]);
    let results = desk.set("GIT_PAGER", "less").results();
    assert_eq!(results[0], "out\nerr\nred\n99%\ncat\n[Ended by signal 9]");
    assert!(
        results[1].len() < 30_000 && results[1].starts_with("first\n") && results[1].ends_with("last\n[Exit code 0]")
    );
}

#[test]
fn a_deadline_ends_the_whole_tree() {
    let desk = Desk::new([
        call("Bash", json!({"command": STUBBORN, "timeout": 2000})),
        bash("kill -0 $(cat pid) 2>/dev/null"),
    ]);
    assert_eq!(desk.results(), ["started\n[Timed out after 2s and was ended]", "[Exit code 1]"]);
}

#[test]
fn a_background_process_lives_through_its_run_and_no_longer() {
    let desk = Desk::new([
        bash("(while sleep 0.05; do echo tick; done) & echo $! > pid"),
        bash("sleep 0.3; kill -0 $(cat pid)"),
    ]);
    assert_eq!(desk.results()[1], "[Exit code 0]");
    assert!(!is_alive(desk.repo.read("pid").trim().parse().unwrap()));
}

#[test]
fn wrong_tools_wrong_arguments_and_unanswerable_questions_go_back_to_the_model() {
    let ask = |count| call("AskUserQuestion", json!({"questions": vec![json!({"question": "Which?"}); count]}));
    let desk = Desk::new([together([call("Teleport", json!({})), call("Read", json!({"path": "x"})), ask(5), ask(1)])]);
    for (result, words) in desk.results().iter().zip(["no such tool", "file_path", "1 to 4", "Nobody is there"]) {
        assert!(result.contains(words), "{result}");
    }
}

#[test]
fn a_file_is_replaced_only_once_all_of_it_has_been_read() {
    let part = |offset| call("Read", json!({"file_path": "a", "offset": offset, "limit": 2}));
    let desk = Desk::new([part(1), write("a", "x"), part(3), write("a", "x"), read("wide"), write("wide", "x")]);
    desk.repo.write("a", "1\n2\n3\n4\n").write("wide", "w".repeat(5000));
    let results = desk.results();
    assert!(results[1].contains("such as line 3") && results[5].contains("such as line 1"), "{results:?}");
    assert_eq!((desk.repo.read("a"), desk.repo.read("wide").len()), ("x".into(), 5000));
}

#[test]
fn an_ignore_file_above_the_project_hides_nothing() {
    for (repo, is_home_in_git) in [(Repo::new(), false), (Repo::plain(), false), (Repo::plain(), true)] {
        let glob = |path| call("Glob", json!({"pattern": "*.*", "path": path}));
        let desk = Desk::with(repo, ModelServer::start([glob("src")]));
        desk.repo.write("../.gitignore", "*").write(".gitignore", "*.log").write("src/a.rs", "").write("src/a.log", "");
        if is_home_in_git {
            desk.repo.git(&["init", "--quiet", ".."]);
        }
        assert_eq!(desk.results(), ["src/a.rs\n"]);
    }
}

#[test]
fn ending_a_commands_launcher_ends_its_whole_tree() {
    let desk = Desk::new([bash(&format!("echo $PPID > launcher; {STUBBORN}"))]);
    let run = desk.start("Go.", &["--permission-mode", "full"]);
    let child = stubborn_child(&desk.repo);
    signal(desk.repo.read("launcher").trim().parse().unwrap(), rustix::process::Signal::TERM);
    until("the tree to end", || !is_alive(child));
    Ran::from(run.wait_with_output().unwrap()).ok();
}

#[test]
fn the_first_request_is_small_and_lists_no_rare_tool() {
    for (model, patches) in [(MODEL, false), ("openai/gpt-5", true)] {
        let desk = Desk::new([]);
        desk.run("Hello.", &["--model", model]).ok();
        let first = &desk.model.requests()[0];
        let names = first.tool_names();
        assert!(first.text().len() < 15_000 && names.is_sorted(), "{} bytes, {names:?}", first.text().len());
        assert_eq!(names.iter().any(|name| name == "apply_patch"), patches);
        assert!(["NotebookEdit", "RepoMap", "ReadOutput"].iter().all(|rare| !first.text().contains(rare)));
    }
}

#[test]
fn a_rare_tool_is_found_by_words_or_by_name_and_the_list_of_tools_stays_as_it_is() {
    let queries = ["edit Jupyter cells", "select:RepoMap,apply_patch", "teleport"];
    let desk = Desk::new(queries.map(|query| call("ToolSearch", json!({"query": query}))));
    let results = desk.results();
    let found = |result: &str| -> Vec<serde_json::Value> {
        result.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    assert_eq!(found(&results[0])[0]["input"]["required"], json!(["notebook_path"]));
    assert_eq!(found(&results[1]).iter().map(|tool| &tool["name"]).collect::<Vec<_>>(), ["apply_patch", "RepoMap"]);
    assert!(results[2].contains("\nReadOutput: Pages") && !results[2].contains("Bash"));
    let requests = desk.model.requests();
    assert_eq!(requests[0].body["tools"], requests[3].body["tools"]);
}

#[test]
fn the_gate_judges_the_tool_inside_use_tool() {
    let patch = "*** Begin Patch\n*** Add File: patched\n+x\n*** End Patch";
    for (allowed, denied) in [("Read", 2), ("Write", 2), ("apply_patch", 1), ("Edit", 1), ("Edit,Bash", 0)] {
        let desk = Desk::new([together([
            call("UseTool", json!({"name": "RepoMap", "input": {}})),
            call("UseTool", json!({"name": "apply_patch", "input": patch})),
            call("UseTool", json!({"name": "Bash", "input": "{\"command\": \"touch ran\"}"})),
        ])]);
        let denials = desk.run("Go.", &["--allowedTools", allowed]).ok()["permission_denials"].clone();
        assert_eq!(denials.as_array().unwrap().len(), denied, "{allowed}");
        assert_eq!(["patched", "ran"].map(|name| desk.repo.path(name).exists()), [denied < 2, denied < 1]);
        if denied == 1 {
            assert_eq!([&denials[0]["tool_name"], &denials[0]["tool_input"]["command"]], ["Bash", "touch ran"]);
        }
    }
}

#[test]
fn the_transcript_shows_the_tool_inside_use_tool_and_a_wrong_call_says_what_to_do() {
    let inputs = [
        json!({"name": "RepoMap", "path": "src"}),
        json!({"name": "NotebookEdit", "input": {}}),
        json!({"name": "UseTool", "input": {"name": "RepoMap"}}),
        json!({"input": {}}),
    ];
    let desk = Desk::new([together(inputs.map(|input| call("UseTool", input)))]);
    desk.repo.write("src/a.rs", "fn a() {}");
    let client = crate::client::Client::open(&desk);
    let items = client.start("Go.", "ask").1.ends("done");
    assert_eq!(items[1]["call"], json!({"type": "lookup", "kind": "repositoryMap", "subject": "src"}));
    let results = desk.model.requests().pop().unwrap().results();
    for (result, words) in results.iter().zip(["1: fn a()", "Its schema is", "ToolSearch", "needs the tool's name"]) {
        assert!(result.contains(words), "{result}");
    }
}

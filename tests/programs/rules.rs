//! Allow, ask and deny rules.

use serde_json::json;
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

#[test]
fn an_allow_rule_covers_only_calls_whose_every_part_it_names() {
    let steps = [bash("touch a && touch b"), bash("touch c; mkdir d"), write("src/e", "x"), write("f", "x")];
    let desk = Desk::new(steps);
    let ran = desk.run("Go.", &["--allowedTools", "Bash(touch:*),Edit(src/**)"]).ok();
    assert_eq!(
        ["a", "b", "c", "d", "src/e", "f"].map(|name| desk.repo.path(name).exists()),
        [true, true, false, false, true, false]
    );
    assert_eq!(ran["permission_denials"].as_array().unwrap().len(), 2);
}

#[test]
fn a_deny_rule_holds_in_full_mode_through_wrappers_links_and_moves() {
    let moving = "*** Update File: vendor/a\n*** Move to: moved\n*** End Patch";
    let steps = [
        bash("sh -c 'rm kept'"),
        edit("link", "one", "two"),
        call("apply_patch", json!({"input": moving})),
        call("Glob", json!({"pattern": "*"})),
    ];
    let desk = Desk::new(steps);
    desk.repo.write("kept", "").write("vendor/a", "one");
    std::os::unix::fs::symlink("vendor/a", desk.repo.path("link")).unwrap();
    desk.write_settings(json!({"permissions": {"allow": ["Bash"], "deny": ["Bash(rm:*)", "Edit(vendor)", "Glob"]}}));
    assert!(desk.results().iter().all(|result| result.contains("Denied. The rule")));
    assert!(desk.repo.path("kept").exists() && desk.repo.read("vendor/a") == "one");
}

#[test]
fn an_ask_rule_asks_in_full_mode_and_a_deny_added_meanwhile_wins_over_the_answer() {
    let desk = Desk::new([bash("touch first"), bash("touch second")]);
    desk.write_settings(json!({"permissions": {"ask": ["Bash(touch:*)"]}}));
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "full");
    let request = feed.request("command");
    desk.write_settings(json!({"permissions": {"deny": ["Bash(touch first)"]}}));
    client.answer(&request, json!({"type": "allow"}));
    assert_eq!(feed.ends("done")[1]["problem"], "The rule Bash(touch first) denies it.");
    assert!(!desk.repo.path("first").exists() && desk.repo.path("second").exists());
}

#[test]
fn a_rule_that_cannot_be_kept_stops_the_run_and_names_its_line() {
    let desk = Desk::new([]);
    desk.write_settings("{\"permissions\": {\"deny\": [\n  \"Bash(rm:*)\",\n  \"bash(curl:*)\"\n]}}");
    desk.run("Go.", &[]).failed(2, "settings.json:3");
    assert!(desk.model.requests().is_empty());
}

#[test]
fn each_mode_allows_what_its_row_says() {
    for (mode, edits, commands) in
        [("plan", false, false), ("ask", false, false), ("acceptEdits", true, false), ("auto", true, true)]
    {
        let desk = Desk::new([write("edited", "x"), bash("touch ran"), bash("git status --short && ls | wc -l")]);
        let results = desk.results_of(&["--permission-mode", mode]);
        assert_eq!(["edited", "ran"].map(|name| desk.repo.path(name).exists()), [edits, commands], "{mode}");
        assert!(results[2].ends_with("[Exit code 0]"), "{mode}: {}", results[2]);
        assert_eq!(desk.model.requests()[0].text().contains("Plan mode is on"), mode == "plan");
    }
}

#[test]
fn plan_mode_refuses_what_a_rule_allows_and_its_end_is_announced() {
    let desk = Desk::new([bash("touch a"), write("b", "x")]);
    assert_each_says(
        &desk.results_of(&["--permission-mode", "plan", "--allowedTools", "Bash,Edit"]),
        &["Plan mode", "Plan mode"],
    );
    desk.run("Now do it.", &["--continue"]).ok();
    assert!(desk.model.requests().pop().unwrap().user_texts().last().unwrap().contains("Plan mode is off"));
}

#[test]
fn a_withheld_tool_is_out_of_view_and_refused_and_comes_back_with_the_next_run() {
    let wrapped = call("UseTool", json!({"name": "apply_patch", "input": {"input": "*** Add File: a\n+x"}}));
    let desk = Desk::new([call("ToolSearch", json!({"query": ""})), wrapped, call("Git", json!({"action": "init"}))]);
    let results = desk.results_of(&["--permission-mode", "full", "--disallowedTools", "Edit,Bash"]);
    assert_each_says(&results, &["RepoMap", "The rule Edit", "The rule Bash"]);
    assert!(!results[0].contains("NotebookEdit") && !results[0].contains("Git"));
    let offered = |flags: &[&str]| {
        desk.run("Again.", &[&["--continue"], flags].concat()).ok();
        desk.model.requests().pop().unwrap().tool_names()
    };
    assert!(
        !desk.model.requests()[0].tool_names().iter().any(|name| ["Bash", "Edit", "Write"].contains(&name.as_str()))
    );
    assert_eq!(offered(&["--tools", "RepoMap,Read"]), ["Read", "RepoMap"]);
    assert!(offered(&[]).contains(&"Bash".into()));
    desk.run("Go.", &["--tools", "Reed"]).failed(2, "no tool called Reed");
}

#[test]
fn a_read_deny_binds_every_way_to_a_file() {
    let desk = Desk::new([together([
        read("private/plan"),
        read("link"),
        edit("private/plan", "heron", "x"),
        call("Grep", json!({"pattern": "heron", "output_mode": "content"})),
        call("Glob", json!({"pattern": "plan"})),
        bash("sh try.sh"),
    ])]);
    desk.repo
        .write("private/plan", "heron at dawn")
        .write("AGENTS.md", "owl at dawn")
        .write("deep/a.key", "swift at dawn");
    desk.repo.write("try.sh", "cat private/plan link deep/a.key; mv deep moved; cat moved/a.key; echo tried");
    std::os::unix::fs::symlink("private/plan", desk.repo.path("link")).unwrap();
    desk.write_settings(json!({"permissions": {"deny": ["Read(private/**)", "Read(*.key)", "Read(AGENTS.md)"]}}));
    desk.run("See @private/plan.", &AUTO).ok();
    let request = desk.model.requests().pop().unwrap();
    assert_each_says(&request.results(), &["denies", "denies", "denies", "No matches", "No matches", "tried"]);
    assert!(!request.text().contains("at dawn"), "{}", request.text());
}

#[test]
fn env_files_and_the_environment_outside_the_sandbox_ask_first() {
    let steps = [
        read(".env"),
        bash("cat .env"),
        call("Grep", json!({"pattern": "PLACE", "output_mode": "content"})),
        edit(".env", "PLACE=heron", "x"),
        read(".env.example"),
        bash("env | sort"),
    ];
    for (flags, dump) in [(AUTO, "PATH="), (FULL, "prints the environment")] {
        let desk = Desk::new([together(steps.clone())]);
        desk.repo.write(".env", "PLACE=marsh\n").write(".env.example", "PLACE=\n");
        let results = desk.results_of(&flags);
        assert_each_says(&results, &["a .env file", "a .env file", ".env.example:1", "Read it first", "PLACE=", dump]);
        assert!(!results.concat().contains("marsh"));
    }
}

#[test]
fn the_agent_cannot_change_its_own_settings() {
    let steps = [
        write(".treadle/settings.local.json", "{}"),
        write(".claude/hooks/a.sh", ""),
        write(".mcp.json", "{}"),
        write("mine.json", "{}"),
    ];
    let desk = Desk::new(steps);
    desk.repo.write("mine.json", "");
    assert_each_says(
        &desk.results_of(&["--permission-mode", "full", "--settings", "mine.json"]),
        &["only the user"; 4],
    );
}

#[test]
fn rules_are_added_listed_and_revoked_from_the_command_line() {
    let desk = Desk::new([bash("touch a"), say("Done."), bash("touch b")]);
    desk.repo.write(".treadle/settings.json", r#"{"permissions": {"deny": ["Read(x)"], "allow": ["Edit"]}}"#);
    assert_eq!(desk.treadle(&["permissions", "add", "allow", "Bash(touch:*)"]).code, 0);
    assert_eq!(desk.treadle(&["permissions", "add", "--user", "domain", "*.example.org"]).code, 0);
    desk.treadle(&["permissions", "add", "deny", "Bash(rm"]).failed(2, "must end with )");
    desk.treadle(&["permissions", "add", "allow", &format!("Bash(echo {KEY})")]).failed(2, "holds a secret");
    let list = || desk.treadle(&["--settings", "{}", "permissions", "list", "--json"]).ok().as_array().unwrap().clone();
    let facts: Vec<_> = list().iter().map(|rule| json!([rule["rule"], rule["source"], rule["in_force"]])).collect();
    let file = ".treadle/settings.json";
    assert_eq!(
        json!(facts),
        json!([
            ["Read(x)", file, true],
            ["Edit", file, false],
            ["*.example.org", "user", true],
            ["Bash(touch:*)", "saved", true]
        ])
    );
    desk.run("Go.", &[]).ok();
    list()
        .iter()
        .for_each(|rule| assert_eq!(desk.treadle(&["permissions", "revoke", rule["id"].as_str().unwrap()]).code, 0));
    desk.run("Go.", &[]).ok();
    assert!(list().is_empty() && desk.repo.path("a").exists() && !desk.repo.path("b").exists());
    let ledger = desk.treadle(&["permissions", "ledger", "--json"]).ok();
    let facts = |at: usize| json!(["subject", "allowed", "by", "rule", "sandbox"].map(|key| &ledger[at][key]));
    assert_eq!(
        [facts(0), facts(1)],
        [
            json!(["touch b", false, "nobody", null, null]),
            json!(["touch a", true, "rule", "Bash(touch:*)", "sandboxed"])
        ]
    );
}

#[test]
fn with_no_sandbox_to_mount_them_denies_go_by_the_names_in_a_command() {
    let commands =
        ["echo new > locked/a", "sed -i s/old/new/ locked/a", "rm -r locked", "cat private/*", "cp locked/a b"];
    let desk = Desk::new([together(commands.map(bash))]);
    desk.repo.write("locked/a", "old").write("private/a", "");
    desk.write_settings(json!({"permissions": {"deny": ["Edit(locked/**)", "Read(private/**)"]}}));
    assert_each_says(&desk.results(), &["denies", "denies", "denies", "denies", "Exit code 0"]);
}

#[test]
fn a_secret_in_an_env_file_is_masked_when_a_command_prints_it_without_naming_it() {
    let commands = [
        "grep -r _PASS .",
        "cat .env*",
        "cat \"$PWD/.env\"",
        "git check-ignore .env; find . -name .env; grep .env .gitignore",
    ];
    let desk = Desk::new([together(commands.map(bash))]);
    desk.repo.write(".env", "export DB_PASS=\"correct-horse-9\" # local\n").write(".gitignore", ".env");
    assert_each_says(&desk.results_of(&AUTO), &["DB_PASS=\"[secret:", "a .env file", "a .env file", "Exit code 0"]);
}

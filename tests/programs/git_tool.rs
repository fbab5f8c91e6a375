//! Staging, committing and branching from inside the sandbox.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::support::*;

fn git(input: Value) -> Step {
    call("UseTool", json!({"name": "Git", "input": input}))
}

fn commit(message: &str) -> Step {
    git(json!({"action": "commit", "paths": ["."], "message": message}))
}

#[test]
fn a_new_project_gets_a_repository_a_branch_and_a_commit_without_what_is_protected() {
    let message = "It's $(touch ran) -- done\n\n# Not a comment";
    let steps = [
        bash("true"),
        git(json!({"action": "init"})),
        git(json!({"action": "branch", "name": "fix"})),
        commit(message),
        commit("Again"),
        bash("git log --oneline"),
    ];
    let desk = Desk::with(Repo::plain(), ModelServer::start(steps));
    desk.repo.write("a", "x").write(".env", "x").write("private/b", "x");
    desk.write_settings(json!({"permissions": {"deny": ["Read(private/**)"]}}));
    let results = desk.results_of(&AUTO);
    assert_each_says(
        &results,
        &["Exit code 0", "empty repository", "new branch fix", ".env, private/b", "Nothing is staged", "done"],
    );
    assert_eq!(desk.repo.git(&["log", "--format=%B%D", "--name-only"]).trim(), format!("{message}\nHEAD -> fix\n\na"));
    assert!(!desk.repo.path("ran").exists());
}

#[test]
fn hooks_run_in_the_sandbox_and_can_refuse_reformat_and_reword() {
    let desk = Desk::new([commit("Bad"), write("ready", ""), commit("Good")]);
    desk.repo.write("a", "one\n").commit("Start").write("a", "two\n").git(&["config", "core.hooksPath", "hooks"]);
    executable(
        &desk.repo,
        "hooks/pre-commit",
        "touch ../escaped; test -e ready || { echo not ready; exit 1; }; echo formatted >> a; git add a",
    );
    executable(&desk.repo, "hooks/commit-msg", "sed -i '1s/^/fix: /' \"$1\"");
    executable(&desk.repo, "hooks/post-commit", "touch ../escaped after");
    ["reference-transaction", "post-index-change"]
        .iter()
        .for_each(|name| executable(&desk.repo, &format!("hooks/{name}"), "touch ../escaped; true"));
    assert_each_says(&desk.results_of(&AUTO), &["not ready", "Created", "fix: Good"]);
    assert_eq!(desk.repo.git(&["show", "HEAD:a"]).trim(), "two\nformatted");
    assert!(desk.repo.git(&["log", "--format=%s"]).trim() == "fix: Good\nStart" && desk.repo.path("after").exists());
    assert!(!desk.repo.path("../escaped").exists());
}

#[test]
fn a_hook_cannot_have_a_hidden_file_read_as_the_message() {
    let desk = Desk::new([commit("Good")]);
    desk.repo.write("a", "x").write("../.ssh/id", "private words");
    executable(&desk.repo, ".git/hooks/commit-msg", "ln -sf ~/.ssh/id \"$1\"");
    assert!(!desk.results_of(&AUTO)[0].contains("private words"));
    assert_eq!(desk.repo.git(&["log", "--all", "--oneline"]), "");
}

#[test]
fn it_is_judged_as_the_command_line_that_it_stands_for() {
    let stage = || git(json!({"action": "stage", "paths": ["a"]}));
    let desk =
        Desk::new([stage(), commit("No"), git(json!({"action": "branch", "name": "--orphan"})), say("Done."), stage()]);
    desk.repo.write("a", "x");
    let flags = ["--allowedTools", "Bash(git add:*),Bash(git switch:*)", "--disallowedTools", "Bash(git commit:*)"];
    assert_each_says(&desk.results_of(&flags), &["Staged: a", "Bash(git commit:*) denies", "not a valid branch name"]);
    assert_each_says(&desk.results_of(&[]), &["needs the user's approval"]);
}

#[test]
fn a_hook_can_stash_and_change_the_index_alone_and_unstaged_work_stays_out() {
    let desk = Desk::new([
        git(json!({"action": "stage", "paths": ["*.md"]})),
        git(json!({"action": "commit", "message": "Part"})),
    ]);
    desk.repo.write("a", "one\n").commit("Start").write("a", "two\n").write("junk", "").git(&["add", "."]);
    desk.repo.write("a", "two\nunfinished\n");
    let reformat = "git update-index --cacheinfo 100644,$(git show :a | tr a-z A-Z | git hash-object -w --stdin),a";
    executable(
        &desk.repo,
        ".git/hooks/pre-commit",
        &format!("set -e; git stash store $(git stash create); {reformat}; git rm -q --cached junk"),
    );
    assert_each_says(&desk.results_of(&AUTO), &["not patterns", "Part"]);
    assert_eq!(
        [desk.repo.git(&["show", "HEAD:a"]).trim(), desk.repo.git(&["ls-tree", "--name-only", "HEAD"]).trim()],
        ["TWO", "a"]
    );
    assert_eq!((desk.repo.read("a").as_str(), desk.repo.git(&["stash", "list"]).as_str()), ("two\nunfinished\n", ""));
}

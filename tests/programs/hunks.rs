//! Review scopes, and acting and commenting on hunks.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, Feed};
use crate::pane::*;
use crate::support::*;

/// A thread that has changed lines 2 and 28 of `a`, in two runs.
fn worked(desk: &Desk) -> (Client, Value, Feed) {
    desk.model.push([
        read("a"),
        edit("a", "\n2\n", "\ntwo\n"),
        say("One."),
        edit("a", "\n28\n", "\nlate\n"),
        say("Two."),
    ]);
    desk.repo.write("a", numbers(&[])).commit("Start");
    let client = Client::open(desk);
    let (thread, feed) = client.start("First", "full");
    feed.runs_end(1);
    client.send(&thread, "Second", json!({}));
    feed.runs_end(2);
    (client, thread, feed)
}

#[test]
fn each_scope_shows_its_own_changes_and_each_hunk_names_its_step_and_prompt() {
    let desk = Desk::new([]);
    let (client, thread, feed) = worked(&desk);
    desk.repo.git(&["switch", "--quiet", "--create", "topic"]);
    desk.repo.write("b", "1\n").git(&["add", "b"]);
    desk.repo.git(&["commit", "--quiet", "--message", "Add b"]);
    desk.repo.write("c", "1\n").write("a", numbers(&[(2, "two"), (15, "user"), (28, "late")])).git(&["add", "c"]);
    for (scope, expected) in [
        ("lastRun", &["modified a 1 1"][..]),
        ("sinceReview", &["modified a 2 2"]),
        ("thread", &["modified a 2 2"]),
        ("staged", &["added c 1 0"]),
        ("branch", &["modified a 3 3", "added b 1 0", "added c 1 0"]),
    ] {
        client.pane(&thread, scope).shows(expected);
    }
    let pane = client.pane(&thread, "uncommitted");
    let diff = pane.diff(&pane.shows(&["modified a 3 3", "added c 1 0"])[0]);
    let steps: Vec<_> = list(&diff["facts"])
        .iter()
        .map(|hunk| [hunk["steps"][0]["prompt"]["text"].clone(), hunk["steps"][0]["item"].clone()])
        .collect();
    assert_eq!(json!(steps), json!([["First", feed.ids("tool")[1]], [null, null], ["Second", feed.ids("tool")[2]]]));
}

#[test]
fn a_reverted_hunk_spares_the_rest_is_told_to_the_agent_and_comes_back_and_a_stale_one_is_refused() {
    let desk = Desk::new([]);
    let (client, thread, feed) = worked(&desk);
    let pane = client.pane(&thread, "thread");
    let file = &pane.shows(&["modified a 2 2"])[0];
    let (first, second, whole) = (pane.hunk(file, 0), pane.hunk(file, 1), pane.whole(file));
    desk.repo.write("a", numbers(&[(2, "two"), (15, "user\nlines"), (27, "near"), (28, "late")]));
    assert_eq!(
        [second, whole].map(|target| pane.act("revert", target).unwrap_err()["code"].take()),
        ["stale", "stale"]
    );
    let checkpoint = pane.act("revert", first.clone()).unwrap();
    assert_eq!(desk.repo.read("a"), numbers(&[(15, "user\nlines"), (27, "near"), (28, "late")]));
    assert_eq!(pane.act("revert", first).unwrap_err()["code"], "stale");
    client.send(&thread, "Third", json!({}));
    feed.runs_end(3);
    assert!(desk.model.requests().pop().unwrap().text().contains("The user has reverted one change in a."));
    client.undo(&thread, &checkpoint);
    assert_eq!(desk.repo.read("a"), numbers(&[(2, "two"), (15, "user\nlines"), (27, "near"), (28, "late")]));
}

#[test]
fn after_keeping_a_new_file_and_editing_it_by_hand_only_the_agents_next_edit_is_rejected() {
    let desk = Desk::with(
        Repo::plain(),
        ModelServer::start([write("new", &numbers(&[])), say("One."), read("new"), edit("new", "\n9\n", "\nagent\n")]),
    );
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "full");
    feed.runs_end(1);
    let pane = client.pane(&thread, "sinceReview");
    pane.act("keep", pane.whole(&pane.shows(&["added new 30 0"])[0])).unwrap();
    pane.shows(&[]);
    desk.repo.write("new", numbers(&[(8, "user")]));
    client.send(&thread, "More", json!({}));
    feed.runs_end(2);
    pane.act("revert", pane.whole(&pane.shows(&["modified new 1 1"])[0])).unwrap();
    assert_eq!(desk.repo.read("new"), numbers(&[(8, "user")]));
    pane.shows(&[]);
}

#[test]
fn a_file_says_so_where_the_users_edit_cannot_be_told_from_the_threads() {
    let desk = Desk::new([]);
    let (client, thread, _) = worked(&desk);
    let pane = client.pane(&thread, "thread");
    pane.lists("mixed", &["false"]);
    desk.repo.write("a", numbers(&[(2, "two, and mine"), (28, "late")]));
    pane.lists("mixed", &["true"]);
}

#[test]
fn a_kept_hunk_leaves_what_is_to_review_and_stays_in_the_whole_thread() {
    let desk = Desk::new([]);
    let (client, thread, _) = worked(&desk);
    let (new, all) = (client.pane(&thread, "sinceReview"), client.pane(&thread, "thread"));
    new.act("keep", new.hunk(&new.shows(&["modified a 2 2"])[0], 0)).unwrap();
    assert_eq!(hunks(&new.diff(&new.shows(&["modified a 1 1"])[0])), ["28 late"]);
    assert_eq!(lines(&all.diff(&all.lists("kept", &["part"])[0])["facts"], "kept"), ["all", "none"]);
    new.act("revert", new.all()).unwrap();
    assert_eq!(desk.repo.read("a"), numbers(&[(2, "two")]));
}

#[test]
fn hunks_are_staged_unstaged_and_committed_with_a_split_index_and_line_ending_rules() {
    let desk = Desk::new([]);
    let crlf = |replaced: &[(usize, &str)]| numbers(replaced).replace('\n', "\r\n");
    desk.repo.git(&["config", "core.splitIndex", "true"]);
    desk.repo.write(".gitattributes", "a text eol=crlf").write("a", crlf(&[])).commit("Start");
    desk.repo.write("a", crlf(&[(2, "x"), (15, "y"), (28, "z")]));
    let client = Client::open(&desk);
    let (pane, staged) = (client.pane(&Value::Null, "uncommitted"), client.pane(&Value::Null, "staged"));
    let file = &pane.shows(&["modified a 3 3"])[0];
    [0, 2].into_iter().for_each(|nth| _ = pane.act("stage", pane.hunk(file, nth)).unwrap());
    assert_eq!(lines(&pane.diff(&pane.lists("staged", &["part"])[0])["facts"], "staged"), ["all", "none", "all"]);
    staged.act("unstage", staged.hunk(&staged.shows(&["modified a 2 2"])[0], 0)).unwrap();
    staged.shows(&["modified a 1 1"]);
    client.call(
        "commit",
        json!({"workspace": client.project, "message": "Part", "files": [], "staged": staged.all()["version"]}),
    );
    assert_eq!(desk.repo.git(&["show", "HEAD:a"]) + "\n", numbers(&[(28, "z")]));
    pane.act("revert", pane.hunk(&pane.shows(&["modified a 2 2"])[0], 1)).unwrap();
    assert_eq!(desk.repo.read("a"), crlf(&[(2, "x"), (28, "z")]));
}

#[test]
fn everything_is_staged_unstaged_and_reverted_on_an_unborn_branch_and_the_revert_is_undone() {
    let desk = Desk::new([]);
    desk.repo.write("a", "1\n").write("d/*", b"\0");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    for (action, before) in [("stage", "none"), ("unstage", "all")] {
        pane.lists("staged", &[before; 2]);
        pane.act(action, pane.all()).unwrap();
    }
    pane.lists("staged", &["none"; 2]);
    let checkpoint = pane.act("revert", pane.all()).unwrap();
    assert_eq!(desk.repo.root().read_dir().unwrap().count(), 1);
    client.undo(&Value::Null, &checkpoint);
    assert_eq!([desk.repo.read("a"), desk.repo.read("d/*")], ["1\n", "\0"]);
}

#[test]
fn renames_modes_images_tests_and_lock_files_are_told_apart_and_whitespace_can_be_ignored() {
    let script = "mv old new; echo 31 >> new; chmod +x run; rm tests/t; echo 2 > yarn.lock; cp ../shot.png .; printf '  a\\nc\\n' > spaced";
    let desk = Desk::new([bash(script)]);
    desk.repo
        .write("old", numbers(&[]))
        .write("run", "x\n")
        .write("tests/t", "t\n")
        .write("yarn.lock", "1\n")
        .write("spaced", "a\nb\n");
    desk.repo.write("../shot.png", include_bytes!("../../docs/screenshot.png"));
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "full");
    feed.runs_end(1);
    let pane = client.pane(&thread, "thread");
    let files = pane.lists(
        "change path renamedFrom test lockFile",
        &[
            "renamed new old false false",
            "modified run null false false",
            "added shot.png null false false",
            "modified spaced null false false",
            "deleted tests/t null true false",
            "modified yarn.lock null false true",
        ],
    );
    assert_eq!(files[1]["mode"], json!({"from": "plain", "to": "executable"}));
    assert!(pane.diff(&files[2])["new"]["url"].as_str().unwrap().starts_with("data:image/"));
    let loosely = json!({"review": pane.review, "file": files[3]["id"], "ignoreWhitespace": true});
    assert_eq!([hunks(&pane.diff(&files[3])), hunks(&client.call("file_diff", loosely))], [["a b   a c"], ["b c"]]);
    assert_eq!(
        client.call("diff_lines", json!({"file": pane.of(&files[0]), "first": 4, "count": 2})),
        json!(["4", "5"])
    );
    pane.act("revert", pane.whole(&files[0])).unwrap();
    assert!(desk.repo.read("old") == numbers(&[]) && !desk.repo.path("new").exists());
}

#[test]
fn viewed_holds_across_scopes_and_clears_only_when_the_content_changes() {
    let desk = Desk::new([]);
    let (client, thread, _) = worked(&desk);
    let (pane, other) = (client.pane(&thread, "thread"), client.pane(&thread, "uncommitted"));
    client.call(
        "set_viewed",
        json!({"review": pane.review, "file": reviewed(&pane.lists("viewed", &["false"])[0]), "viewed": true}),
    );
    desk.repo.write("a", desk.repo.read("a")).write("b", "").git(&["add", "a"]);
    other.lists("viewed staged", &["true all", "false none"]);
    desk.repo.write("a", numbers(&[(2, "two")]));
    pane.lists("viewed", &["false"]);
}

#[test]
fn comments_follow_their_lines_and_go_to_the_agent_as_one_message() {
    let desk = Desk::new([]);
    let (client, thread, feed) = worked(&desk);
    let pane = client.pane(&thread, "thread");
    let file = &pane.shows(&["modified a 2 2"])[0];
    let on = |first: u32, last: u32, text: &str| json!({"review": pane.review, "file": reviewed(file), "lines": {"side": "new", "first": first, "last": last}, "text": text});
    assert_eq!(
        [on(30, 31, "Past the end"), on(2, 2, " ")].map(|bad| client.refusal("add_comment", bad)),
        ["invalidInput"; 2]
    );
    [on(2, 2, "Why two?"), on(27, 28, "Too late.")]
        .into_iter()
        .for_each(|comment| drop(client.call("add_comment", comment)));
    desk.repo.write("a", numbers(&[(2, "two"), (15, "three\nnew\nlines"), (28, "late")]));
    pane.feed.latest(|review| review["files"][0]["version"] != file["version"]);
    assert_eq!(
        client.call("place_comments", pane.of(file))[1]["lines"],
        json!({"side": "new", "first": 29, "last": 30})
    );
    client.call("send_comments", json!({"thread": thread, "text": ""}));
    feed.runs_end(3);
    let message = desk.model.requests().pop().unwrap().user_texts().pop().unwrap();
    assert!(
        ["a:2\n", "Why two?", "a:29-30\n", "> 27\n> late", "Too late."].iter().all(|part| message.contains(part)),
        "{message}"
    );
    pane.feed.latest(|review| review["comments"] == json!([]));
}

#[test]
fn an_edit_is_amended_before_it_is_written_and_the_agent_is_told() {
    let desk = Desk::new([read("a"), edit("a", "old", "new")]);
    desk.repo.write("a", format!("{KEY}\r\nold\r\n"));
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go", "ask");
    let request = feed.request("edit");
    let text = client.call("proposed_text", json!({"request": request["id"]}));
    client.answer(&request, json!({"type": "amend", "text": text.as_str().unwrap().replace("new", "better")}));
    feed.runs_end(1);
    assert_eq!(desk.repo.read("a"), format!("{KEY}\r\nbetter\r\n"));
    assert!(
        desk.model.last_result().contains("better") && !desk.has_stored(&format!("{KEY}\r\nbetter")),
        "{}",
        desk.model.last_result()
    );
}

#[test]
fn five_thousand_untracked_files_are_listed_with_a_few_processes_and_no_lock() {
    let mut desk = Desk::new([]);
    let git = String::from_utf8(desk.command("sh").args(["-c", "command -v git"]).output().unwrap().stdout).unwrap();
    executable(&desk.repo, "../bin/git", &format!("echo >> ~/calls; exec {} \"$@\"", git.trim()));
    desk.set("PATH", format!("{}/bin:{}", desk.repo.home().display(), std::env::var("PATH").unwrap()));
    desk.repo.commit("Start");
    (0..5000).for_each(|n| _ = desk.repo.write(format!("{}/{n}", n % 50), "x\n"));
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    pane.feed.latest(|review| review["files"].as_array().is_some_and(|files| files.len() == 5000));
    assert!(desk.repo.read("../calls").len() < 40);
    (0..10).for_each(|n| {
        drop(desk.repo.git(&["add", &n.to_string()]) + &desk.repo.git(&["commit", "--quiet", "--message", "More"]))
    });
    pane.feed.latest(|review| list(&review["files"]).len() == 4000);
}

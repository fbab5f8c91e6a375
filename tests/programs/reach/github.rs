use super::*;
use crate::support::session;

fn github(desk: &Desk, arguments: &[&str]) -> Ran {
    desk.treadle(&[&["github"], arguments].concat())
}

fn pushed(desk: &Desk) -> String {
    desk.repo.git(&["ls-remote", "--heads", "origin"])
}

#[test]
fn an_issue_becomes_a_pull_request_with_its_receipt_and_what_comes_back_reaches_the_agent() {
    let mut desk = Desk::with_lines();
    let hub = Hub::start(&mut desk);
    desk.write_settings(json!({"checks": {"test": "grep -q two a.txt || false"}}));
    desk.model.push([bash(&rewrite(2, "two"))]);
    let thread = github(
        &desk,
        &["start", &format!("{}/shop/cart/issues/7", hub.url), "--worktree", "--permission-mode", "auto"],
    )
    .done()
    .trim()
    .to_owned();
    desk.agent(&thread, "done");
    let first = desk.model.requests()[0].user_texts().concat();
    assert!(
        first.contains("Resolve issue #7 of shop/cart.") && first.contains("ghost wrote:\nIt happens with two items."),
        "{first}"
    );
    assert!(first.matches("</github>").count() == 1 && !first.contains("line 30"), "{first}");

    github(&desk, &["pr", &thread, "--yes"]).failed(2, "uncommitted changes");
    desk.git_in("issue-7", &["commit", "-qam", "Count to two"]);
    let shown = github(&desk, &["pr", &thread]);
    assert!(
        shown.err.contains("Push ") && shown.err.contains("Nothing was sent") && !pushed(&desk).contains("issue-7"),
        "{}",
        shown.err
    );
    assert_eq!(github(&desk, &["pr", &thread, "--yes", "--draft"]).done(), "200\n");
    let pull = hub.state(json!({}))["pulls"][0].clone();
    assert_eq!(
        lines(&json!([pull]), "title head base draft"),
        ["#7 The total is wrong shop:treadle/issue-7 main true"]
    );
    let body = pull["body"].as_str().unwrap();
    assert!(
        body.starts_with("- Count to two\n\nCloses #7")
            && body.contains(r"| test | grep -q two a.txt \|\| false | Passed in"),
        "{body}"
    );
    assert!(pushed(&desk).contains(&desk.git_in("issue-7", &["rev-parse", "HEAD"])));
    assert_eq!(github(&desk, &["find", "#200"]).done().trim(), thread);
    github(&desk, &["find", "201"]).failed(2, "no such thing");

    let status = github(&desk, &["status", &thread, "--json"]).ok();
    assert_eq!(
        lines(&status["checks"], "name state job"),
        ["test failed 41", "scan pending null", "older/ci passed null"]
    );
    assert_eq!(
        lines(&status["comments"], "id author line"),
        ["talk-1 ghost null", "file-1 egret 2", "review-1 egret null"]
    );
    hub.sign_in(&desk, &format!("github_pat_{}", "fine".repeat(15)));
    assert_eq!(
        lines(&github(&desk, &["status", &thread, "--json"]).ok()["checks"], "name job"),
        ["test 41", "older/ci null"]
    );
    hub.sign_in(&desk, GITHUB_TOKEN);
    let sent = |part: &str| {
        let before = desk.model.requests().len();
        github(&desk, &["send", &thread, part]).done();
        until("the agent to be told", || desk.model.requests().len() > before);
        desk.agent(&thread, "done");
        desk.model.requests()[before].user_texts().concat()
    };
    let log = sent("41");
    assert!(
        log.contains("dependency\nFAILED test_total\n##[error]Process completed with exit code 1.\n</github>")
            && log.len() < 40_000
    );
    assert!(sent("file-1").contains("egret wrote on a.txt:2:\nRound it first."));
    github(&desk, &["send", &thread, "99"]).failed(1, "does not have that");

    std::fs::write(desk.worktree("issue-7").join("a.txt"), "unchecked\n").unwrap();
    desk.git_in("issue-7", &["commit", "-qam", "Go on"]);
    assert_eq!(github(&desk, &["pr", &thread, "--yes"]).done(), "200\n");
    let body = hub.state(json!({}))["pulls"][0]["body"].to_string();
    assert!(
        body.contains("Closes #7") && body.contains("Not run on this content") && !body.contains("Passed"),
        "{body}"
    );
    hub.sign_in(&desk, "");
    assert!(!desk.has_stored(GITHUB_TOKEN));
}

#[test]
fn nothing_is_sent_with_a_secret_in_it_or_after_a_change_to_what_was_previewed() {
    let mut desk = Desk::with_lines();
    let hub = Hub::start(&mut desk);
    let (thread, before) = (desk.run("Hello.", &[]).thread(), pushed(&desk));
    github(&desk, &["pr", &thread]).failed(2, "on main itself");
    desk.repo.git(&["switch", "-qc", "work"]);
    desk.repo.write("b.txt", "b").commit("Add b");
    let client = Client::open(&desk);
    let open = |body: &str, version: &Value| {
        client.try_call(
            "open_pull_request",
            json!({"thread": thread, "title": "B", "body": body, "draft": false, "version": version}),
        )
    };
    let preview = || client.call("preview_pull_request", json!({"thread": thread}));
    let version = preview()["version"].clone();
    assert!(
        open(&format!("With {KEY}"), &version).unwrap_err()["message"].as_str().unwrap().contains("holds a secret")
    );

    desk.repo
        .write("config.py", format!("key = '{KEY}'"))
        .commit("Add a key")
        .write("config.py", "")
        .commit("Take it out");
    assert_eq!(open("Fine", &version).unwrap_err()["code"], "stale");
    assert_eq!(preview()["secrets"], json!(["config.py"]));
    assert_eq!(open("Fine", &preview()["version"]).unwrap_err()["code"], "invalidInput");
    assert_eq!((pushed(&desk), &hub.state(json!({}))["pulls"]), (before, &json!([])));

    desk.repo.git(&["reset", "-q", "--hard", "HEAD~2"]);
    assert_eq!(open(&format!("See {}/b.txt", desk.repo.root().display()), &version), Ok(json!(200)));
    assert!(hub.state(json!({}))["pulls"][0]["body"].as_str().unwrap().starts_with("See ‹workspace›/b.txt"));
    assert_eq!(client.call("pull_request", json!({"thread": thread}))["state"], "open");
}

#[test]
fn pages_rate_limits_and_tokens_are_dealt_with() {
    let mut desk = Desk::with_lines();
    let hub = Hub::start(&mut desk);
    desk.set("GH_ENTERPRISE_TOKEN", concat!("ghp_", "expired0123456789012345678901234567"));
    hub.state(json!({"limited": 1}));
    let issues = github(&desk, &["issues", "--json"]).ok();
    assert_eq!(
        (list(&issues).len(), &issues[128]),
        (129, &json!({"number": 1, "title": "Bug 1", "author": "heron", "labels": ["bug"]}))
    );
    assert_eq!(hub.state(json!({"limited": 1, "wait": 1790}))["calls"], json!(vec!["issues/list-for-repo"; 3]));
    github(&desk, &["issues"]).failed(1, "used up for 30 more minutes");

    hub.sign_in(&desk, concat!("gho_", "expired0123456789012345678901234567"));
    github(&desk, &["start", "7"]).failed(1, "may have expired");
    github(&desk, &["start", "https://github.com/other/cart/issues/7"]).failed(2, "no address in shop/cart");
    hub.sign_in(&desk, "");
    github(&desk, &["issues"]).failed(2, "needs a token");
    assert_eq!(desk.threads(), json!([]));

    let _bus = session::bus(&mut desk);
    let _keychain = session::keychain(&desk);
    desk.treadle_with_input(&["github", "login"], b"my password is long enough").failed(2, "does not look like");
    desk.treadle_with_input(&["github", "login"], format!("{GITHUB_TOKEN}\r\n").as_bytes()).done();
    desk.model.push([write("a.txt", "too early")]);
    let thread = github(&desk, &["start", "7", "--permission-mode", "plan"]).done().trim().to_owned();
    until("the plan's first step", || desk.model.requests().len() > 1);
    assert!(
        desk.model.requests()[0].text().contains("Make a plan for issue #7")
            && desk.repo.read("a.txt") == thirty_lines()
    );
    desk.treadle(&["stop", &thread]);
    assert!(session::saved_secrets(&desk).contains(GITHUB_TOKEN));
    github(&desk, &["logout"]).done();
    assert_eq!(session::saved_secrets(&desk), "");
    desk.repo.git(&["remote", "remove", "origin"]);
    github(&desk, &["issues"]).failed(1, "no remote on GitHub");
}

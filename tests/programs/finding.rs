//! Search and export.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

/// Each hit's excerpt, with its matches in brackets.
fn excerpts(client: &Client, query: &str) -> Vec<String> {
    let marked = |part: &Value| match (part["text"].as_str().unwrap(), part["matched"] == true) {
        (text, true) => format!("[{text}]"),
        (text, false) => text.into(),
    };
    let hits = client.call("search", json!({"query": query}));
    hits.as_array().unwrap().iter().map(|hit| hit["excerpt"].as_array().unwrap().iter().map(marked).collect()).collect()
}

#[test]
fn titles_words_commands_and_output_are_found_in_any_script() {
    let desk = Desk::new([bash("cat log"), say("修复了购物车的总价。Größe stimmt. 장바구니를 고쳤다")]);
    desk.repo.write("log", "starting\nError: ECONNREFUSED in parse_config 🫠boom\n");
    let thread = desk.run_freely("Mend the trolley\nplease", &[]).ok()["session_id"].clone();
    let client = Client::open(&desk);
    client.call("archive_thread", json!({"thread": thread, "archived": true}));
    client.call("close_project", json!({"project": client.project}));
    assert_eq!(excerpts(&client, "TROLL"), ["Mend the [troll]ey"]);
    assert_eq!(excerpts(&client, "please"), ["[please]"]);
    assert_eq!(excerpts(&client, "parse_conf econn"), ["Error: [ECONN]REFUSED in [parse_conf]ig 🫠boom"]);
    assert!(excerpts(&client, "总价")[0].starts_with("修复了购物车的[总价]。"));
    for query in ["车", "购物车", "größe", "장바구니", "\"cat log\"", "boom"] {
        assert_eq!(excerpts(&client, query).len(), 1, "{query}");
    }
    for query in ["价总", "\"log cat\"", "", "*", "\"", "cat OR nothing", "text:cat", "NEAR(cat log)", "nothing\0"] {
        assert_eq!(excerpts(&client, query), Vec::<String>::new(), "{query}");
    }
    let hit = client.call("search", json!({"query": "ECONNREFUSED"}))[0].clone();
    client.call("reveal_thread", json!({"thread": hit["thread"]}));
    client.watch("watch_overview", Value::Null).latest(|overview| overview["threads"][0]["id"] == thread);
    let page = client.watch("watch_thread", json!({"thread": thread})).latest(|_| true)["page"].clone();
    assert!(hit["archived"] == true && page["items"][1]["id"] == hit["item"]);
    assert_eq!(desk.treadle(&["threads", "search", "购物", "--json"]).ok()[0]["id"], thread);
    assert_eq!(client.refusal("search", json!({"query": "x".repeat(501)})), "invalidInput");
}

#[test]
fn one_thread_cannot_crowd_out_the_others_and_no_host_path_can_be_found() {
    let desk = Desk::new([say("An old heron."), together((0..60).map(|n| bash(&format!("echo heron {n} $PWD"))))]);
    desk.run("One.", &[]).ok();
    desk.run_freely("Two.", &[]).ok();
    let client = Client::open(&desk);
    let found = excerpts(&client, "heron");
    assert_eq!((found.len(), found[0].as_str(), found[5].as_str()), (6, "[heron] 59 \u{FDD0}", "An old [heron]."));
    assert!(excerpts(&client, &desk.location()).is_empty());
}

#[test]
fn an_export_holds_the_whole_thread_and_no_secret_or_host_path() {
    let desk = Desk::new([bash("cat key; pwd; echo '```'").thinking("Hm."), say("## Done\n```\nopen")]);
    desk.repo.write("key", format!("{KEY}\n"));
    let thread = desk.run_freely("Look at *this*", &[]).ok()["session_id"].as_str().unwrap().to_owned();
    let exported = desk.treadle(&["threads", "export", &thread, "--format", "json"]).ok();
    let kinds: Vec<_> = exported["items"].as_array().unwrap().iter().map(|item| &item["type"]).collect();
    assert_eq!(kinds, ["user", "thinking", "tool", "assistant", "end"]);
    assert_eq!(
        exported["items"][2],
        json!({"type": "tool", "by": "agent", "name": "Bash", "input": {"command": "cat key; pwd; echo '```'"},
            "status": "succeeded", "result": "‹secret›\n‹workspace›\n```\n[Exit code 0]"})
    );
    let markdown = desk.treadle(&["threads", "export", &thread]).out;
    assert!(
        markdown.starts_with("# Look at \\*this\\*\n") && markdown.contains("````text\n‹secret›\n‹workspace›\n```\n")
    );
    assert!(markdown.ends_with("> ## Done\n> ```\n> open\n"), "{markdown}");
    desk.treadle(&["threads", "export", "no-such"]).failed(2, "no such thread");
}

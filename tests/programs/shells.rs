//! The user's terminals in the window, and lending one.

use base64::prelude::*;
use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

struct View<'a> {
    client: &'a Client,
    id: Value,
    next: Value,
    text: String,
}

impl<'a> View<'a> {
    fn open(client: &'a Client, thread: &Value) -> Self {
        let id = client.call("open_terminal", json!({"workspace": client.project, "thread": thread}));
        Self { client, id, next: json!(0), text: String::new() }
    }

    fn type_in(&self, keys: &str) {
        self.client
            .as_terminal("write_terminal", json!({"terminal": self.id, "bytes": BASE64_STANDARD.encode(keys)}))
            .unwrap();
    }

    fn read(&mut self) -> Value {
        let output = self.client.as_terminal("read_terminal", json!({"terminal": self.id, "from": self.next})).unwrap();
        self.text += &String::from_utf8_lossy(&BASE64_STANDARD.decode(output["bytes"].as_str().unwrap()).unwrap());
        self.next = output["next"].clone();
        output
    }

    #[track_caller]
    fn shows(&mut self, text: &str) {
        while !self.text.contains(text) {
            assert_ne!(self.read()["bytes"], "", "{text} is not in {}", self.text);
        }
    }

    fn lend(&self, minutes: u32) -> Result<Value, Value> {
        self.client.try_call("lend_terminal", json!({"terminal": self.id, "minutes": minutes}))
    }
}

#[test]
fn a_shell_runs_in_the_workspace_with_its_size_and_only_its_view_gets_its_bytes() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let (terminals, mut view) = (client.watch("watch_terminals", Value::Null), View::open(&client, &Value::Null));
    let resize = |columns: u32| {
        client.as_terminal("resize_terminal", json!({"terminal": view.id, "columns": columns, "rows": 41}))
    };
    assert!(resize(0).is_err() && resize(97).is_ok());
    view.type_in("echo \"$PWD $TERM $(stty size) $(printf 鷺 | wc -m) ${ANTHROPIC_API_KEY:-no key}\"; sleep 60\r");
    view.shows(&format!("{} xterm-256color 41 97 1 no key", desk.repo.root().display()));
    until("the sleep", || desk.processes().contains(&"sleep 60 ".into()));
    view.type_in("\u{3}echo status $?\r");
    view.shows("status 130");

    assert_eq!(client.refusal("read_terminal", json!({"terminal": view.id, "from": 0})), "forbidden");
    assert_eq!(
        client.as_terminal("lend_terminal", json!({"terminal": view.id, "minutes": 5})).unwrap_err()["code"],
        "forbidden"
    );
    assert_eq!(view.lend(5).unwrap_err()["code"], "invalidInput");
    let quote = |text: String| client.as_terminal("quote_terminal", json!({"terminal": view.id, "text": text}));
    assert!(
        quote("x".repeat(100_001)).is_err() && quote(format!("{KEY} in {}/a.rs", desk.repo.root().display())).is_ok()
    );
    terminals.latest(|it| it["quote"]["text"].as_str().is_some_and(|text| text.ends_with("/a.rs")));

    view.type_in("exit 7\r");
    terminals.latest(|it| it["terminals"][0]["state"]["end"]["code"] == 7);
    let mut again = View { next: json!(0), text: String::new(), id: view.id.clone(), client: &client };
    assert_eq!(again.read()["isReplay"], true);
    assert!(again.text.contains("status 130"));
    while again.read()["isLast"] == false {}
}

#[test]
fn a_view_that_lags_holds_the_shell_back_and_closing_ends_all_that_ran() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let mut view = View::open(&client, &Value::Null);
    view.type_in(&format!("({STUBBORN}) & seq 1000000; echo the $((1 + 1))nd\r"));
    let child = stubborn_child(&desk.repo);
    while !view.text[view.text.len().saturating_sub(70_000)..].contains("the 2nd") {
        view.read();
    }
    assert!(view.text.lines().filter(|line| line.trim().parse::<u32>().is_ok()).count() > 999_990);
    client.call("close_terminal", json!({"terminal": view.id}));
    assert!(!is_alive(child));
    assert_eq!(client.refusal("close_terminal", json!({"terminal": view.id})), "notFound");
}

#[test]
fn a_lent_terminal_shows_the_agent_only_later_output_and_its_input_is_asked_about() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Hello.", "auto");
    feed.ends("done");
    let mut view = View::open(&client, &thread);
    view.type_in("echo before-$((1 + 1))\r");
    view.shows("before-2");
    assert!(view.lend(241).is_err() && view.lend(5).is_ok());
    view.type_in("touch half-typed ");
    view.shows("half-typed");

    let type_in = |text: &str| call("JobInput", json!({"terminal": 1, "text": text}));
    let read = call("JobOutput", json!({"terminal": 1, "cursor": 0, "wait_for": "after-4"}));
    desk.model.push([type_in("echo after-$((2 + 2))"), read.clone(), type_in("touch late"), read]);
    client.send(&thread, "Use it.", json!({}));
    let request = feed.request("input");
    assert_eq!(
        (&request["body"]["confinement"], &request["reason"]["type"]),
        (&json!("unsandboxed"), &json!("leavesSandbox"))
    );
    client.answer(&request, json!({"type": "allow"}));
    let request =
        feed.until("the next request", |status, _| status["request"]["body"]["text"] == "touch late\n").0["request"]
            .clone();
    view.lend(0).unwrap();
    client.answer(&request, json!({"type": "allow"}));
    feed.runs_end(2);

    let last = desk.model.requests().pop().unwrap();
    assert_each_says(
        &last.results(),
        &["Terminal 1 is lent", "matches: after-4", "not lent to you", "not lent to you"],
    );
    assert!(last.text().contains("has lent you their terminal 1") && !last.text().contains("before-"));
    assert!(!desk.repo.path("half-typed").exists() && !desk.repo.path("late").exists());
}

#[test]
fn a_terminal_is_lent_to_its_own_thread_alone() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Hello.", "auto");
    feed.ends("done");
    View::open(&client, &thread).lend(5).unwrap();
    desk.model.push([call("JobOutput", json!({"terminal": 1}))]);
    client.start("Peek.", "auto").1.ends("done");
    assert!(desk.model.last_result().contains("not lent to you"));
}

#[test]
fn a_program_in_a_terminal_is_neither_ended_by_the_way_nor_sent_keys_that_nobody_approved() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Hello.", "full");
    feed.ends("done");
    let mut view = View::open(&client, &thread);
    view.type_in("cat > heard\r");
    until("cat", || desk.processes().contains(&"cat ".into()));
    let archive = json!({"thread": thread, "archived": true});
    assert_eq!(
        [
            client.refusal("archive_thread", archive.clone()),
            client.refusal("close_project", json!({"project": client.project}))
        ],
        ["busy"; 2]
    );

    view.lend(5).unwrap();
    view.type_in("mine");
    desk.model.push([call("JobInput", json!({"terminal": 1, "text": "theirs"}))]);
    client.send(&thread, "Type.", json!({}));
    feed.runs_end(2);
    assert!(desk.model.last_result().contains("the user is typing"), "{}", desk.model.last_result());
    view.type_in("\r\u{4}echo back-$((1 + 1))\r");
    view.shows("back-2");
    assert_eq!(desk.repo.read("heard"), "mine\n");
    client.call("archive_thread", archive);
}

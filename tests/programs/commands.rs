//! The smaller commands of the window.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

#[test]
fn the_window_cannot_name_a_host_path_or_an_unlisted_command() {
    let desk = Desk::new([]);
    desk.repo.write("../diary", "dear diary").write("notes", format!("{KEY}\n"));
    let client = Client::open(&desk);
    assert_eq!(client.refusal("launch_folder", json!({"path": desk.repo.home()})), "forbidden");
    assert_eq!(client.refusal("drop_table", Value::Null), "forbidden");
    assert_eq!(client.refusal("stop_thread", json!({"thread": desk.repo.home()})), "invalidInput");
    assert_eq!(client.refusal("open_link", json!({"url": "file:///etc/hostname"})), "invalidInput");
    for path in [json!("../diary"), json!("\u{FDD1}/diary"), json!(desk.repo.path("../diary"))] {
        assert_eq!(client.refusal("read_file", json!({"workspace": client.project, "path": path})), "invalidInput");
    }
    assert_eq!(
        client.call("read_file", json!({"workspace": client.project, "path": "notes"}))["lines"],
        json!(["\u{FDD3}"])
    );
}

#[test]
fn a_message_that_cannot_be_sent_stores_nothing() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let start = |text: &str, model| {
        client.refusal("start_thread", json!({"project": client.project, "text": text, "model": model, "mode": "ask"}))
    };
    assert_eq!(
        [start(" \n", MODEL), start(&"a".repeat(2 << 20), MODEL), start("Go.", "x")],
        ["invalidInput", "invalidInput", "noModel"]
    );
    let overview = client.watch("watch_overview", Value::Null);
    std::fs::remove_dir_all(desk.repo.root()).unwrap();
    assert_eq!(start("Go.", MODEL), "folderMissing");
    assert_eq!(overview.latest(|overview| overview["projects"][0]["missing"] == true)["threads"], json!([]));
}

#[test]
fn a_long_task_gets_a_title_from_the_model_and_the_user_can_rename_and_archive() {
    let desk = Desk::new([]);
    desk.model.push_side([say("\"Round tax per invoice.\"\n")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Totals are a cent off on long invoices.\nFind out why and fix it.", "ask");
    feed.until("the title", |status, _| {
        status["row"]["title"] == "Round tax per invoice" && status["row"]["state"] == "done"
    });
    assert_eq!(client.refusal("rename_thread", json!({"thread": thread, "title": " "})), "invalidInput");
    client.call("rename_thread", json!({"thread": thread, "title": "Tax'; DROP TABLE threads; --"}));
    assert_eq!(desk.threads()[0]["title"], "Tax'; DROP TABLE threads; --");
    client.call("archive_thread", json!({"thread": thread, "archived": true}));
    assert_eq!(desk.threads(), json!([]));
    client.call("archive_thread", json!({"thread": thread, "archived": false}));
    client.call("close_project", json!({"project": client.project}));
    assert_eq!(desk.threads(), json!([]));
    Client::open(&desk);
    assert_eq!(desk.threads()[0]["id"], thread);
}

#[test]
fn drafts_and_preferences_survive_a_restart_without_storing_a_key() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let slot = json!({"type": "newThread", "project": client.project});
    client
        .call("save_draft", json!({"slot": slot, "text": format!("See {} with {KEY}", desk.repo.path("a").display())}));
    client.call("save_preferences", json!({"theme": "dark"}));
    drop(client);
    let client = Client::open(&desk);
    let draft = client.call("load_draft", slot);
    assert_eq!(draft, "See \u{FDD0}/a with \u{FDD3}");
    client.start(draft.as_str().unwrap(), "ask").1.ends("done");
    assert!(desk.model.requests()[0].user_texts()[0].contains("/a with [secret:"));
    assert!(client.call("load_preferences", Value::Null)["theme"] == "dark" && !desk.has_stored(KEY));
}

#[test]
fn a_tested_model_and_a_server_are_saved_beside_the_users_comments() {
    let mut desk = Desk::new([]);
    desk.unset("TREADLE_COMPATIBLE_BASE_URL").write_settings("// mine\n{}\n");
    desk.model.push([fail(401, "authentication_error", &format!("Bad key {KEY}"))]);
    let client = Client::open(&desk);
    assert_eq!(client.refusal("test_model", json!({"model": MODEL})), "wrongKey");
    assert_eq!(client.refusal("test_model", json!({"model": MODEL})), "noToolCalls");
    desk.model.pass_connection_tests();
    let server = |url: String| json!({"provider": "compatible", "url": url, "protocol": "chat", "allowsHttp": false});
    assert!(client.call("test_model", json!({"model": MODEL}))["durationMs"].is_u64());
    client.call("set_default_model", json!({"model": MODEL}));
    for url in ["nonsense".into(), format!("{}/v1?key={KEY}", desk.model.url())] {
        assert_eq!(client.refusal("save_provider", server(url)), "invalidInput");
    }
    client.call("save_provider", server(desk.model.base_url(Protocol::Chat)));
    assert!(client.call("setup", Value::Null)["defaultModel"] == MODEL && desk.has_stored("// mine"));
    desk.run("Go.", &["--model", "compatible/local"]).ok();
}

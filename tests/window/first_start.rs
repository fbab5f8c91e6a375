//! Getting going, and what happens when something is missing.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

fn closed_port() -> String {
    format!("http://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}

#[test]
fn with_nothing_at_hand_it_says_how_to_get_a_model_and_then_finds_a_local_one() {
    let mut desk =
        Desk::with(Repo::plain(), ModelServer::start([say("Hello from here.")]).with_models(&["tiny-coder"]));
    desk.model.pass_connection_tests();
    let _screen = Screen::start(&mut desk);
    for name in ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "TREADLE_COMPATIBLE_BASE_URL"] {
        desk.unset(name);
    }
    desk.set("OLLAMA_HOST", closed_port());
    let local =
        |url: String| json!({"providers": {"llamacpp": {"baseUrl": url}, "lmstudio": {"baseUrl": closed_port()}}});
    desk.write_settings(local(closed_port()));
    let window = Window::open(&desk, Some(desk.repo.root()));
    window.shows("No key or local model was found");
    window.press("Anthropic");
    window.shows("This system has no keychain to keep a key in. Set ANTHROPIC_API_KEY");
    window.inspect("first-start");

    desk.write_settings(local(desk.model.base_url(Protocol::Chat)));
    window.press("Look again");
    window.shows("1 model");
    window.press("llama.cpp");
    window.press("Test connection");
    window.send("Say hello.");
    window.shows("Hello from here.");
    window.has("[aria-label='Scope: Whole thread']");
    window.press("Git");
    window.shows("Not a Git repository");
    assert_eq!(desk.model.requests()[0].body["model"], "tiny-coder");
}

#[test]
fn a_key_in_the_environment_is_offered_and_a_wrong_one_is_named() {
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]).require_key("another-key-0123456789"));
    let _screen = Screen::start(&mut desk);
    let window = Window::open(&desk, Some(desk.repo.root()));
    window.shows("Using the key in ANTHROPIC_API_KEY");
    window.press("Test connection");
    window.shows("The key comes from ANTHROPIC_API_KEY");
}

#[test]
fn a_message_that_cannot_be_sent_stays_in_the_composer() {
    let mut desk = Desk::new([]);
    let _screen = Screen::start(desk.unset("ANTHROPIC_API_KEY"));
    let window = Window::on_project(&mut desk);
    window.type_into("Message", ENTER);
    window.shows("Type a message first.");
    window.send("Paint the fence.");
    window.shows("There is no key for anthropic.");
    window.inspect("missing-key");
    std::fs::remove_dir_all(desk.repo.root()).unwrap();
    window.press("Send");
    window.shows("The folder “my project” does not exist.");
    window.shows("Folder missing");
    window.inspect("missing-folder");
    std::fs::create_dir(desk.repo.root()).unwrap();
    assert_eq!((window.field("Message"), desk.threads()), (json!("Paint the fence."), json!([])));
}

#[test]
fn a_second_launch_hands_its_folder_to_the_open_window() {
    let mut desk = Desk::new([]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.shows("my project");
    desk.repo.write("../second shop/a", "");
    assert_eq!(desk.treadle(&["../second shop"]).code, 0);
    window.shows("What should we do in second shop?");
    assert!(desk.command(DESKTOP).arg("../nowhere").status().unwrap().success());
    window.shows("The folder “nowhere” does not exist.");
}

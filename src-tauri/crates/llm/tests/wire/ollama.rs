use std::time::Duration;

use serde_json::{Value, json};
use treadle_llm::*;
use treadle_testkit::{Hold, ModelServer, Step, events, fail};

use crate::thread::*;

fn showing(show: Value) -> Thread {
    Thread::with_server(Protocol::Ollama, ModelServer::start([]).with_show(show))
}

#[tokio::test]
async fn the_window_is_the_models_own_capped_unless_the_modelfile_sets_one() {
    for (trained, parameters, window) in [(8192, "", 8192), (262_144, "", 32_768), (262_144, "num_ctx  65536", 65_536)]
    {
        let info = json!({"general.architecture": "x", "x.context_length": trained});
        let mut thread = showing(json!({"model_info": info, "parameters": parameters}));
        assert_eq!(thread.sent().await["options"]["num_ctx"], window);
        assert_eq!(installed(&thread.endpoint, "model").await.unwrap().context_window, window);
    }
}

#[tokio::test]
async fn a_model_without_tools_says_so_but_can_still_chat() {
    let mut thread = showing(json!({"capabilities": ["completion"]}));
    let error = thread.step().await.unwrap_err();
    assert!(error.kind == ErrorKind::NoTools && error.message.contains("cannot call tools"), "{error}");
    thread.tools.clear();
    thread.messages.push(Message::User { text: "see".into(), images: vec![image()] });
    let body = thread.sent().await;
    assert!(body["think"].is_null() && !body.to_string().contains(&image().base64));
}

#[tokio::test]
async fn the_server_is_asked_about_a_model_only_once() {
    let mut thread = Thread::new(Protocol::Ollama, []).remembering();
    thread.step().await.unwrap();
    thread.step().await.unwrap();
    assert_eq!(thread.server.routes(), ["POST /api/show", "POST /api/chat", "POST /api/chat"]);
}

async fn pulled(step: Step) -> (Vec<(u64, u64)>, Result<(), ErrorKind>) {
    let mut thread = Thread::new(Protocol::Ollama, []);
    thread.endpoint.idle_timeout = Duration::from_secs(1);
    thread.server.push_pull([step]);
    let mut seen = Vec::new();
    let outcome = pull(&thread.endpoint, "tiny", |now| seen.push((now.completed_bytes, now.total_bytes))).await;
    (seen, outcome.map_err(|error| error.kind))
}

fn layer(digest: &str, completed: Option<u64>, total: u64) -> Value {
    json!({"status": "pulling", "digest": digest, "completed": completed, "total": total})
}

#[tokio::test]
async fn a_pull_sums_its_layers_and_skips_repeats() {
    let (half, done) = (layer("a", Some(50), 100), json!({"status": "success"}));
    let lines = [layer("a", None, 100), half.clone(), half, layer("b", Some(7), 7), layer("a", Some(100), 100), done];
    assert_eq!(pulled(events(lines)).await, (vec![(0, 100), (50, 100), (57, 107), (107, 107)], Ok(())));
}

#[tokio::test]
async fn a_pull_without_a_word_of_success_has_failed() {
    let begun = || layer("a", Some(1), 9);
    for (step, kind) in [
        (events([json!({"error": "pull model manifest: file does not exist"})]), ErrorKind::UnknownModel),
        (events([begun(), json!({"error": "no space left on device"})]), ErrorKind::Server),
        (events([begun()]), ErrorKind::Interrupted),
        (events([begun()]).hang(&Hold::new()), ErrorKind::Interrupted),
        (fail(500, "", "broken"), ErrorKind::Server),
    ] {
        assert_eq!(pulled(step).await.1, Err(kind));
    }
}

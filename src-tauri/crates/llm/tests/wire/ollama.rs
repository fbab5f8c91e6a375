use serde_json::{Value, json};
use treadle_llm::*;
use treadle_testkit::ModelServer;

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
        assert_eq!(context_window(&thread.endpoint, "model").await, Ok(Some(window)));
    }
}

#[tokio::test]
async fn a_model_without_tools_says_so_but_can_still_chat() {
    let mut thread = showing(json!({"capabilities": ["completion"]}));
    let error = thread.step().await.unwrap_err();
    assert!(error.kind == ErrorKind::Config && error.message.contains("cannot call tools"), "{error}");
    thread.tools.clear();
    thread.messages.push(Message::User { text: "see".into(), images: vec![image()] });
    let body = thread.sent().await;
    assert!(body["think"].is_null() && !body.to_string().contains(&image().base64));
}

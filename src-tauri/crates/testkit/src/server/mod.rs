//! A scripted model server on loopback that is as strict as the vendors are.

mod events;
mod http;
mod request;
mod routes;
mod rules;
mod step;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

pub use self::request::{Protocol, Request};
pub use self::step::{Hold, Step, call, events, fail, raw, refuse, respond, say, together};

/// The answer to a request without tools, such as one for a title or a summary.
pub const SIDE_ANSWER: &str = "Summary of the work so far.";
/// Signs all reasoning. Reasoning that comes back with another signature is a violation.
pub const SIGNATURE: &str = "dHJlYWRsZS10ZXN0a2l0";

/// Answers each request that offers tools with the next step, and with "Done." after the last.
///
/// A request that a vendor would reject gets a 400, uses no step and is recorded only in `violations`.
pub struct ModelServer {
    address: SocketAddr,
    shared: Shared,
    acceptor: Option<JoinHandle<()>>,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    main: Lane,
    side: Lane,
    violations: Vec<String>,
    key: Option<String>,
    models: Vec<String>,
    show: Value,
    /// Ollama's models without the `tools` capability.
    toolless: Vec<String>,
    pull: Lane,
    passes_tests: bool,
    routes: Vec<String>,
    is_stopped: bool,
}

#[derive(Default)]
struct Lane {
    steps: VecDeque<Step>,
    requests: Vec<Request>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ModelServer {
    pub fn start(steps: impl IntoIterator<Item = Step>) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a loopback port");
        let address = listener.local_addr().expect("the port's number");
        let shared = Shared::default();
        let acceptor = thread::spawn({
            let shared = shared.clone();
            move || {
                for socket in listener.incoming().take_while(|_| !shared.lock().is_stopped) {
                    let (socket, shared) = (socket.expect("a connection"), shared.clone());
                    // A client that leaves in the middle is part of many scripts, so I/O errors are expected.
                    thread::spawn(move || routes::serve(socket, &shared).ok());
                }
            }
        });
        let server = Self { address, shared, acceptor: Some(acceptor) };
        server.push(steps);
        server.with_models(&["test-model"]).with_show(json!({
            "capabilities": ["completion", "tools", "vision", "thinking"],
            "model_info": {"general.architecture": "test", "test.context_length": 131_072},
        }))
    }

    /// Answers 401, or 400 as Google does, and records nothing, unless a request carries this key in its protocol's header.
    pub fn require_key(self, key: &str) -> Self {
        self.shared.lock().key = Some(key.to_owned());
        self
    }

    /// Sets what the model lists hold. Requests may still name any model.
    pub fn with_models(self, models: &[&str]) -> Self {
        self.shared.lock().models = models.iter().map(|model| (*model).to_owned()).collect();
        self
    }

    /// Sets the answer of Ollama's `/api/show`.
    pub fn with_show(self, show: Value) -> Self {
        self.shared.lock().show = show;
        self
    }

    /// Makes `/api/show` say that these models cannot call tools.
    pub fn with_toolless(self, models: &[&str]) -> Self {
        self.shared.lock().toolless = models.iter().map(|model| (*model).to_owned()).collect();
        self
    }

    /// Plays the model's part in every connection test. Those use no step, and count as side requests.
    pub fn pass_connection_tests(&self) {
        self.shared.lock().passes_tests = true;
    }

    /// Scripts the next answers of Ollama's `/api/pull`, with [`events`]. Otherwise a pull succeeds and adds its model.
    pub fn push_pull(&self, steps: impl IntoIterator<Item = Step>) {
        self.shared.lock().pull.steps.extend(steps);
    }

    /// The models that Ollama was asked to download, oldest first.
    pub fn pulled(&self) -> Vec<String> {
        self.shared.lock().pull.requests.iter().map(Request::model).collect()
    }

    /// Such as `GET /v1/models`, for everything that arrived, accepted or not.
    pub fn routes(&self) -> Vec<String> {
        self.shared.lock().routes.clone()
    }

    pub fn push(&self, steps: impl IntoIterator<Item = Step>) {
        self.shared.lock().main.steps.extend(steps);
    }

    /// Scripts the next requests without tools, which otherwise get [`SIDE_ANSWER`].
    pub fn push_side(&self, steps: impl IntoIterator<Item = Step>) {
        self.shared.lock().side.steps.extend(steps);
    }

    /// `http://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn base_url(&self, protocol: Protocol) -> String {
        match protocol {
            Protocol::Anthropic | Protocol::Gemini | Protocol::Ollama => self.url(),
            Protocol::Responses | Protocol::Chat => format!("{}/v1", self.url()),
        }
    }

    /// The requests that offered tools, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.lock().main.requests.clone()
    }

    /// The requests without tools, oldest first.
    pub fn side_requests(&self) -> Vec<Request> {
        self.shared.lock().side.requests.clone()
    }

    pub fn violations(&self) -> Vec<String> {
        self.shared.lock().violations.clone()
    }

    /// The newest tool result that reached the model.
    #[track_caller]
    pub fn last_result(&self) -> String {
        let result = self.shared.lock().main.requests.last().and_then(|request| request.results().pop());
        result.expect("no tool result reached the model")
    }
}

impl Drop for ModelServer {
    fn drop(&mut self) {
        self.shared.lock().is_stopped = true;
        // Only a connection wakes the thread that waits for one. If none can be made, that thread is gone.
        let woken = TcpStream::connect(self.address);
        if let (Ok(_), Some(acceptor)) = (&woken, self.acceptor.take()) {
            assert!(acceptor.join().is_ok() || thread::panicking(), "the model server panicked");
        }
    }
}

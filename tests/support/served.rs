//! `treadle serve`, and a client of it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use treadle_testkit::Protocol;

use super::session::Service;
use super::{Desk, MODEL, TREADLE};

pub struct Served {
    pub url: String,
    /// It controls.
    pub token: String,
    pub service: Service,
}

pub type Response = ureq::http::Response<ureq::Body>;

impl Desk {
    /// Points the local providers at the desk's own server, so that no usual port is probed.
    pub fn keep_providers_home(&self) {
        let own = json!({"baseUrl": self.model.base_url(Protocol::Chat)});
        self.write_settings(json!({"providers": {"llamacpp": own, "lmstudio": own}}));
    }

    pub fn token(&self, flags: &[&str]) -> String {
        self.treadle(&[&["remote", "token", "a script"], flags].concat()).done().trim().into()
    }

    pub fn serve(&self, flags: &[&str]) -> Served {
        let arguments = ["serve", "--listen", "127.0.0.1:0", "--project", "."];
        let mut service = Service::start(self.command(TREADLE).args(arguments).args(flags));
        Served { url: service.first_line(), token: self.token(&["--control"]), service }
    }
}

/// A POST if there is a body.
pub fn request(url: &str, headers: &[(&str, &str)], body: Option<&str>) -> Response {
    let config = ureq::Agent::config_builder()
        .proxy(None)
        .http_status_as_error(false)
        .timeout_global(Some(Duration::from_secs(120)));
    let start = ureq::http::Request::builder().method(if body.is_some() { "POST" } else { "GET" }).uri(url);
    let whole = headers.iter().fold(start, |whole, (name, value)| whole.header(*name, *value));
    ureq::Agent::from(config.build()).run(whole.body(body.unwrap_or_default()).unwrap()).unwrap()
}

/// Its status and its JSON.
pub fn answer(mut response: Response) -> (u16, Value) {
    (response.status().as_u16(), response.body_mut().read_to_string().unwrap().parse().unwrap_or_default())
}

/// The data of each server-sent event.
pub fn sent_events(response: Response) -> impl Iterator<Item = Value> {
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    let lines = BufReader::new(response.into_body().into_reader()).lines().map_while(Result::ok);
    lines.filter_map(|line| Some(line.strip_prefix("data: ")?.parse().unwrap()))
}

impl Served {
    /// The headers win over its own token.
    pub fn send(&self, path: &str, headers: &[(&str, &str)], body: Option<&str>) -> Response {
        let bearer = format!("Bearer {}", self.token);
        let own =
            Some(("authorization", bearer.as_str())).filter(|(own, _)| headers.iter().all(|(name, _)| name != own));
        request(&format!("{}{path}", self.url), &[headers, own.as_slice()].concat(), body)
    }

    pub fn post(&self, name: &str, headers: &[(&str, &str)], input: &Value) -> (u16, Value) {
        answer(self.send(&format!("/v1/{name}"), headers, Some(&input.to_string())))
    }

    #[track_caller]
    pub fn call(&self, name: &str, input: Value) -> Value {
        let (status, reply) = self.post(name, &[], &input);
        assert_eq!(status, 200, "{reply}");
        reply
    }

    /// The input of `start_thread`.
    pub fn task(&self, text: &str, mode: &str) -> Value {
        json!({"project": self.call("watch_overview", Value::Null)["projects"][0]["id"], "text": text, "model": MODEL, "mode": mode})
    }

    /// A client of the thread's log that reads nothing.
    pub fn stall_on(&self, thread: &Value) -> TcpStream {
        let mut stalled = TcpStream::connect(&self.url["http://".len()..]).unwrap();
        rustix::net::sockopt::set_socket_recv_buffer_size(&stalled, 4096).unwrap();
        let head = format!("Host: localhost\r\nAccept: text/event-stream\r\nAuthorization: Bearer {}", self.token);
        write!(stalled, "GET /v1/threads/{}/events HTTP/1.1\r\n{head}\r\n\r\n", thread.as_str().unwrap()).unwrap();
        stalled
    }

    pub fn log(&self, thread: &Value, headers: &[(&str, &str)]) -> impl Iterator<Item = Value> + use<> {
        let path = format!("/v1/threads/{}/events", thread.as_str().unwrap());
        sent_events(self.send(&path, &[headers, &[("accept", "text/event-stream")]].concat(), None))
    }
}

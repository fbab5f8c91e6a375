//! The other ends that extensions talk to: the real ones in `tests/peers`, and small ones that a test scripts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

pub const SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/mcp_server.py");
pub const EVERYTHING: &str = "@modelcontextprotocol/server-everything/dist/index.js";
pub const EXAMPLE_AGENT: &str = "@agentclientprotocol/sdk/dist/examples/agent.js";

pub fn peer(file: &str) -> String {
    let path = format!("{}/tests/peers/node_modules/{file}", env!("CARGO_MANIFEST_DIR"));
    assert!(std::path::Path::new(&path).exists(), "{file} is missing. Run scripts/setup --tests.");
    path
}

/// One of the tests' own programs that use the peers.
pub fn script(file: &str) -> String {
    format!("{}/tests/peers/{file}", env!("CARGO_MANIFEST_DIR"))
}

pub fn node(file: &str, arguments: &[&str]) -> Value {
    json!({"command": "node", "args": ([&[peer(file).as_str()], arguments].concat())})
}

/// The scripted MCP server, with some of its quirks.
pub fn server(quirks: &[&str]) -> Value {
    json!({"command": "python3", "args": ([&[SERVER], quirks].concat()), "cwd": "${CLAUDE_PROJECT_DIR:-.}"})
}

#[derive(Clone, Debug)]
pub struct Visit {
    pub target: String,
    /// In lower case.
    pub head: String,
    pub body: String,
}

/// A status with any header lines after it, and a body.
pub type Page = (String, Vec<u8>);

pub fn page(kind: &str, body: impl Into<Vec<u8>>) -> Page {
    (format!("200 OK\r\nContent-Type: {kind}"), body.into())
}

pub fn json_page(body: Value) -> Page {
    page("application/json", body.to_string())
}

pub fn bare(status: &str) -> Page {
    (status.into(), Vec::new())
}

/// A web server on loopback.
pub struct Site {
    pub url: String,
    visits: Arc<Mutex<Vec<Visit>>>,
}

impl Site {
    /// `answer` is given the site's own address too.
    pub fn start(answer: impl Fn(&Visit, &str) -> Page + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self { url: format!("http://{}", listener.local_addr().unwrap()), visits: Arc::default() };
        let shared = Arc::new((site.url.clone(), site.visits.clone(), answer));
        std::thread::spawn(move || {
            for (stream, shared) in listener.incoming().flatten().map(|stream| (stream, shared.clone())) {
                std::thread::spawn(move || {
                    let mut reader = BufReader::new(&stream);
                    let lines: Vec<_> =
                        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                    let head = lines.join("\n").to_lowercase();
                    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                    let body = std::io::read_to_string(reader.take(length.unwrap_or(0))).ok()?;
                    let visit = Visit { target: lines.first()?.split(' ').nth(1)?.into(), head, body };
                    shared.1.lock().unwrap().push(visit.clone());
                    let (status, body) = shared.2(&visit, &shared.0);
                    let head =
                        format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
                    (&stream).write_all(&[head.into_bytes(), body].concat()).ok()
                });
            }
        });
        site
    }

    pub fn visits(&self, start: &str) -> Vec<Visit> {
        self.visits.lock().unwrap().iter().filter(|visit| visit.target.starts_with(start)).cloned().collect()
    }
}

//! A turn from a real model on a real server.

use std::time::{Duration, Instant};

use crate::driver::*;
use crate::support::*;

const PATIENCE: Duration = Duration::from_secs(600);

#[test]
#[ignore = "needs an Ollama server, which scripts/try-ollama starts"]
fn a_turn_streams_from_a_real_ollama_server() {
    let mut desk = Desk::new([]);
    desk.unset("ANTHROPIC_API_KEY").unset("OPENAI_API_KEY").set("OLLAMA_HOST", std::env::var("OLLAMA_HOST").unwrap());
    let _screen = Screen::start(&mut desk);
    let window = Window::open(&desk, Some(desk.repo.root()));
    window.press("Ollama");
    window.inspect("ollama-found");
    window.press("Test connection");
    // The model is too small to call a tool, and the connection test has to say so.
    window.shows("did not call the tool");
    window.quit();
    desk.set("TREADLE_MODEL", "ollama/smol");
    let window = Window::open(&desk, Some(desk.repo.root()));
    window.send("Write three sentences about herons.");

    let (began, mut lengths) = (Instant::now(), Vec::new());
    let reply =
        || window.script("return document.querySelector('[aria-label=Transcript] .markdown')?.textContent ?? ''");
    while !window.text().contains("Finished in") {
        assert!(began.elapsed() < PATIENCE && desk.threads()[0]["state"] != "failed", "{}", window.text());
        lengths.push(reply().as_str().unwrap().len());
        std::thread::sleep(Duration::from_millis(50));
    }
    window.inspect("ollama");
    lengths.dedup();
    println!("The reply grew {} times on screen: {}", lengths.len() - 1, reply());
    assert!(lengths.len() > 3, "the reply did not stream: {lengths:?}");
}

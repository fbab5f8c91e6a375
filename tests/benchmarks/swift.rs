//! A model that answers at once. The strict scripted server reads each request as JSON, which would itself grow with the thread.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::ops::Range;
use std::time::{Duration, Instant};

use rustix::net::sockopt::{Timeout, set_socket_timeout};
use serde_json::{Value, json};

use crate::Cost;
use crate::footprint::peak_mb;
use crate::support::*;

pub const LAST_WORDS: &str = "That was the last step.";
/// A run may have 2,000.
const RUN_STEPS: usize = 1900;
const LINES: usize = 2000;
const COMPACTION: &str = "You summarise a coding agent's conversation";

pub enum Block {
    Text(String),
    Call(&'static str, Value),
}

pub struct Lap {
    /// Before each step's request, from the end of the last reply or from the program's start.
    pub gaps: Vec<Duration>,
    whole: Duration,
    peak_mb: f64,
}

impl Lap {
    pub fn cost(self) -> Cost {
        Cost { time: self.whole, memory_mb: self.peak_mb }
    }
}

pub fn read_lines(n: usize) -> Block {
    Block::Call("Read", json!({"file_path": "lines", "offset": n % LINES + 1, "limit": 3}))
}

/// A headless thread of so many steps, in as few runs as it takes. It compacts its context as often as it would for a vendor.
pub fn run(desk: &mut Desk, task: &str, flags: &[&str], steps: usize, step: impl Fn(usize) -> Vec<Block>) -> Lap {
    let laps = (0..steps).step_by(RUN_STEPS).map(|first| {
        let flags = [flags, if first > 0 { &["--continue"] } else { &[] }].concat();
        one_run(desk, task, &flags, first..steps.min(first + RUN_STEPS), &step)
    });
    let join = |all: Lap, next: Lap| Lap {
        gaps: [all.gaps, next.gaps].concat(),
        whole: all.whole + next.whole,
        peak_mb: all.peak_mb.max(next.peak_mb),
    };
    laps.reduce(join).unwrap()
}

fn one_run(
    desk: &mut Desk,
    task: &str,
    flags: &[&str],
    steps: Range<usize>,
    step: impl Fn(usize) -> Vec<Block>,
) -> Lap {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    desk.set("ANTHROPIC_BASE_URL", format!("http://{}", listener.local_addr().unwrap()));
    desk.repo.write("lines", (0..LINES).map(|n| format!("let value_{n} = compute({n});\n")).collect::<String>());
    // A run that has failed asks no more. Its first snapshot can take minutes.
    set_socket_timeout(&listener, Timeout::Recv, Some(Duration::from_secs(600))).unwrap();
    let (began, run) = (Instant::now(), desk.start(task, flags));
    let (mut gaps, mut replied, mut body, mut peak) = (Vec::new(), began, Vec::new(), 0.0);
    while gaps.len() <= steps.len() {
        let mut socket = BufReader::new(listener.accept().unwrap().0);
        let head: Vec<_> = socket.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        body.resize(head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap(), 0);
        socket.read_exact(&mut body).unwrap();
        let (gap, nth) = (replied.elapsed(), steps.start + gaps.len());
        let blocks = if std::str::from_utf8(&body).unwrap().contains(COMPACTION) {
            vec![Block::Text("Many lines were read.".into())]
        } else if nth < steps.end {
            gaps.push(gap);
            step(nth)
        } else {
            gaps.push(gap);
            peak = peak_mb(run.id());
            vec![Block::Text(LAST_WORDS.into())]
        };
        let events = reply(nth, blocks, body.len() / 4);
        let response =
            format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{events}", events.len());
        replied = Instant::now();
        socket.get_mut().write_all(response.as_bytes()).unwrap();
    }
    assert_eq!(Ran::from(run.wait_with_output().unwrap()).ok()["num_turns"], steps.len() + 1);
    Lap { gaps, whole: began.elapsed(), peak_mb: peak }
}

fn reply(step: usize, blocks: Vec<Block>, tokens: usize) -> String {
    let stop = if blocks.iter().any(|block| matches!(block, Block::Call(..))) { "tool_use" } else { "end_turn" };
    let mut events = vec![json!({"type": "message_start", "message": {"usage": {"input_tokens": tokens}}})];
    for (index, block) in blocks.into_iter().enumerate() {
        let (block, delta) = match block {
            Block::Call(name, input) => (
                json!({"type": "tool_use", "id": format!("call_{step}_{index}"), "name": name, "input": {}}),
                json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            ),
            Block::Text(text) => (json!({"type": "text", "text": ""}), json!({"type": "text_delta", "text": text})),
        };
        events.extend([
            json!({"type": "content_block_start", "index": index, "content_block": block}),
            json!({"type": "content_block_delta", "index": index, "delta": delta}),
            json!({"type": "content_block_stop", "index": index}),
        ]);
    }
    events.push(json!({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 20}}));
    events.push(json!({"type": "message_stop"}));
    events.iter().map(|event| format!("data: {event}\n\n")).collect()
}

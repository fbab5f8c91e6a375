//! The time from the end of one reply to the last byte of the next request, early and late in a thread.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::*;
use crate::{Figure, median_ms};

const STEPS: usize = 1020;

pub fn overhead() -> Vec<Figure> {
    let figure = |tool: &str, input: fn(usize) -> Value| {
        let gaps: Vec<_> = (0..3).map(|_| gaps(&mut Desk::new([]), tool, input, &FULL, STEPS)).collect();
        let around = |step: usize| {
            median_ms(&gaps.iter().flat_map(|gaps| gaps[step - 19..step + 19].to_vec()).collect::<Vec<_>>())
        };
        let (early, late) = (around(100), around(1000));
        (
            format!("times a {tool} step's overhead at step 100 ({early:.2} ms) is that at step 1,000 ({late:.2} ms)"),
            late / early,
            2.0,
        )
    };
    vec![
        figure("Bash", |n| json!({"command": format!("echo {n} | tee -a count")})),
        figure("Read", |n| json!({"file_path": "lines", "offset": n + 1, "limit": 3})),
    ]
}

/// The same command in Auto and in Full mode, in turns. It takes in the judging, which only Auto needs in full.
pub fn sandbox() -> Vec<Figure> {
    let mut times = [Vec::new(), Vec::new()];
    for (flags, nth) in [(AUTO, 0), (FULL, 1)].repeat(5) {
        // The first command starts the sandbox.
        times[nth].extend(
            &gaps(&mut Desk::new([]), "Bash", |n| json!({"command": format!("echo {n} | tee -a count")}), &flags, 100)
                [2..],
        );
    }
    let [inside, outside] = times.map(|times| median_ms(&times));
    vec![(format!("ms that the sandbox adds to a step of {outside:.2} ms that runs a command"), inside - outside, 3.0)]
}

/// A whole step, with its command and both of its checkpoints, beside one snapshot by Git.
pub fn checkpoint() -> Vec<Figure> {
    let (mut desk, mut times) = (Desk::new([]), [Vec::new(), Vec::new()]);
    (0..100_000).for_each(|n| {
        _ = desk.repo.write(format!("p{}/m{}/f{n}.rs", n / 2000, n / 40 % 50), format!("fn f{n}() {{}}\n"))
    });
    desk.repo.git(&["config", "gc.auto", "0"]);
    desk.repo.commit("Start");
    for round in 0..3 {
        // The first step waits for the tree to be read.
        times[0].extend(
            &gaps(&mut desk, "Bash", |n| json!({"command": format!("echo {n} | tee -a p7/m7/f14280.rs")}), &AUTO, 40)
                [2..],
        );
        for n in 0..8 {
            desk.repo.write("p7/m7/f14280.rs", format!("{round} {n}\n"));
            let began = Instant::now();
            desk.repo.git(&["add", "-A"]);
            desk.repo.git(&["write-tree"]);
            times[1].push(began.elapsed());
        }
    }
    let [own, git] = times.map(|times| median_ms(&times));
    vec![(
        format!("times Git's {git:.0} ms is a step with two checkpoints of 100,000 files ({own:.2} ms)"),
        own / git,
        0.1,
    )]
}

/// The strict scripted server reads each request as JSON, which would itself grow with the thread. This one does not.
fn gaps(desk: &mut Desk, tool: &str, input: fn(usize) -> Value, flags: &[&str], steps: usize) -> Vec<Duration> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    desk.set("ANTHROPIC_BASE_URL", format!("http://{}", listener.local_addr().unwrap()));
    desk.repo.write("lines", (0..2000).map(|n| format!("let value_{n} = compute({n});\n")).collect::<String>());
    let run = desk.start("Go.", flags);
    let (mut gaps, mut replied, mut body) = (Vec::new(), Instant::now(), Vec::new());
    for step in 0..=steps {
        let mut socket = BufReader::new(listener.accept().unwrap().0);
        let head: Vec<_> = socket.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        body.resize(head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap(), 0);
        socket.read_exact(&mut body).unwrap();
        gaps.push(replied.elapsed());
        let events = reply(step, (step < steps).then(|| (tool, input(step))));
        let response =
            format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{events}", events.len());
        replied = Instant::now();
        socket.get_mut().write_all(response.as_bytes()).unwrap();
    }
    assert_eq!(Ran::from(run.wait_with_output().unwrap()).ok()["num_turns"], steps + 1);
    gaps
}

fn reply(step: usize, call: Option<(&str, Value)>) -> String {
    let (block, delta, stop) = match call {
        Some((name, input)) => (
            json!({"type": "tool_use", "id": format!("call_{step}"), "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        ),
        None => (json!({"type": "text", "text": ""}), json!({"type": "text_delta", "text": "Done."}), "end_turn"),
    };
    let events = [
        json!({"type": "message_start", "message": {"usage": {"input_tokens": 3000 + 100 * step}}}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 20}}),
        json!({"type": "message_stop"}),
    ];
    events.map(|event| format!("data: {event}\n\n")).concat()
}

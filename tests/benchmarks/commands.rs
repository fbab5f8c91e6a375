//! The memory that a command's output takes, and how long Stop takes.

use std::time::{Duration, Instant};

use serde_json::json;
use treadle_testkit::*;

use crate::client::Client;
use crate::footprint::peak_mb;
use crate::support::*;
use crate::{Cost, Figure};

pub fn output() -> Vec<Figure> {
    let small = cost_of("echo one line").memory_mb;
    let figure = |(what, command): (&str, &str)| {
        let peak = cost_of(&format!("{command} | head -c 1000000000")).memory_mb;
        (format!("MB that 1 GB of {what} adds to a peak of {small:.1} MB"), peak - small, 20.0)
    };
    [("short lines", "yes 'a line of output'"), ("one line", "tr '\\0' x < /dev/zero")].map(figure).into()
}

pub fn output_cost(times: usize) -> Cost {
    cost_of(&format!("yes 'a line of output' | head -c {times}000000000"))
}

/// Until the model has been told the result.
fn cost_of(command: &str) -> Cost {
    let hold = Hold::new();
    let desk = Desk::new([call("Bash", json!({"command": command, "timeout": 600_000})), say("Done.").hang(&hold)]);
    let (began, mut run) = (Instant::now(), desk.start("Go.", &FULL));
    while !hold.is_reached() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    let cost = Cost { time: began.elapsed(), memory_mb: peak_mb(run.id()) };
    hold.release();
    Ran::from(run.wait_with_output().unwrap()).ok();
    assert!(desk.model.last_result().contains("Exit code 0"));
    cost
}

pub fn stop() -> Vec<Figure> {
    let once = |_| {
        let desk = Desk::new([bash(STUBBORN)]);
        let client = Client::open(&desk);
        let (thread, feed) = client.start("Go.", "full");
        let (child, began) = (stubborn_child(&desk.repo), Instant::now());
        client.call("stop_thread", json!({"thread": thread}));
        feed.ends("stopped");
        assert!(!is_alive(child));
        began.elapsed().as_secs_f64() * 1e3
    };
    let slowest = (0..5).map(once).fold(0.0, f64::max);
    vec![("ms to stop a command whose child ignores SIGTERM, the slowest of five".into(), slowest, 1000.0)]
}

//! The memory that a command's output takes, and how long Stop takes.

use std::time::Instant;

use serde_json::json;
use treadle_testkit::*;

use crate::Figure;
use crate::client::Client;
use crate::support::*;

pub fn output() -> Vec<Figure> {
    let small = peak_mb("echo one line");
    let figure = |(what, command): (&str, &str)| {
        let peak = peak_mb(&format!("{command} | head -c 1000000000"));
        (format!("MB that 1 GB of {what} adds to a peak of {small:.1} MB"), peak - small, 20.0)
    };
    [("short lines", "yes 'a line of output'"), ("one line", "tr '\\0' x < /dev/zero")].map(figure).into()
}

/// The host's peak resident memory once the model has been told the result.
fn peak_mb(command: &str) -> f64 {
    let hold = Hold::new();
    let desk = Desk::new([bash(command), say("Done.").hang(&hold)]);
    let run = desk.start("Go.", &FULL);
    until("the result", || hold.is_reached());
    let status = std::fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
    hold.release();
    Ran::from(run.wait_with_output().unwrap()).ok();
    assert!(desk.model.last_result().contains("Exit code 0"));
    let kb =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    kb.unwrap() * 1024.0 / 1e6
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

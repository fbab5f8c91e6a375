//! What a client that has stopped reading costs a run.

use std::time::Instant;

use treadle_testkit::{Hold, say, together};

use crate::footprint::peak_mb;
use crate::support::*;
use crate::{Cost, Figure, median_ms};

const STEPS: usize = 60;
const STEPS_A_CONTEXT: usize = 30;

pub fn stalled() -> Vec<Figure> {
    let (free, stalled): (Vec<_>, Vec<_>) = (0..5).map(|_| (run(STEPS, false).time, run(STEPS, true).time)).unzip();
    let (free, stalled) = (median_ms(&free), median_ms(&stalled));
    vec![(
        format!("times {free:.0} ms is a run of {STEPS} steps beside a stalled client ({stalled:.0} ms)"),
        stalled / free,
        1.2,
    )]
}

pub fn cost(times: usize) -> Cost {
    run(STEPS * times, true)
}

fn run(steps: usize, has_stalled_client: bool) -> Cost {
    let (hold, words) = (Hold::new(), "word ".repeat(4000));
    // Unless it is reported as full, the context is never compacted, and requests grow beyond what a vendor takes.
    let tokens = |nth: usize| if nth.is_multiple_of(STEPS_A_CONTEXT) { 190_000 } else { 10_000 };
    let busy = (1..=steps).map(|nth| together([say(&words), bash(&format!("echo {nth}"))]).usage(tokens(nth), 5000));
    let desk = Desk::new([bash("true").hang(&hold)].into_iter().chain(busy));
    let served = desk.serve(&[]);
    let thread = served.call("start_thread", served.task("Go.", "auto"));
    let (_stalled, mut events) = (has_stalled_client.then(|| served.stall_on(&thread)), served.log(&thread, &[]));
    let began = Instant::now();
    hold.release();
    assert_eq!(events.find(|event| event["type"] == "run_ended").unwrap()["reason"], "completed");
    Cost { time: began.elapsed(), memory_mb: peak_mb(served.service.0.id()) }
}

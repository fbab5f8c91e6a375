//! Measures the built `treadle` against its targets, and fails if one is missed.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../programs/client.rs"]
mod client;
#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

#[allow(dead_code)]
#[path = "../window/display.rs"]
mod display;
#[allow(dead_code, unused_imports)]
#[path = "../window/driver.rs"]
mod driver;
#[allow(dead_code)]
#[path = "../window/native.rs"]
mod native;

mod agents;
mod commands;
mod events;
mod footprint;
mod hot_code;
mod peers;
mod review;
mod search;
mod start;
mod steps;
mod swift;
mod terminal;
mod threads;

use std::process::ExitCode;
use std::time::Duration;

/// What was measured, its value, and the most that it may be.
type Figure = (String, f64, f64);
type Benchmark = fn() -> Vec<Figure>;

const BENCHMARKS: [(&str, Benchmark); 14] = [
    ("peers", peers::race),
    ("start", start::first_frame),
    ("opening", threads::opening),
    ("runs", threads::many_runs),
    ("steps", steps::overhead),
    ("output", commands::output),
    ("search", search::latency),
    ("stop", commands::stop),
    ("sandbox", steps::sandbox),
    ("checkpoint", steps::checkpoint),
    ("events", events::stalled),
    ("review", review::large_diff),
    ("agents", agents::sixteen),
    ("terminal", terminal::flood),
];

/// What a benchmark's work takes at so many times its size.
type Scalable = fn(usize) -> Cost;

const TENFOLD: [(&str, Scalable); 9] = [
    ("tenfold-start", start::cost),
    ("tenfold-steps", steps::cost),
    ("tenfold-output", commands::output_cost),
    ("tenfold-search", search::cost),
    ("tenfold-checkpoint", steps::checkpoint_cost),
    ("tenfold-events", events::cost),
    ("tenfold-review", review::cost),
    ("tenfold-agents", agents::cost),
    ("tenfold-terminal", terminal::cost),
];

#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    memory_mb: f64,
}

impl Cost {
    /// By time.
    fn median(costs: impl Iterator<Item = Self>) -> Self {
        let mut costs: Vec<_> = costs.collect();
        costs.sort_by_key(|cost| cost.time);
        costs[costs.len() / 2]
    }
}

fn main() -> ExitCode {
    if std::env::args().any(|word| word == footprint::EMPTY) {
        return footprint::show_empty_window();
    }
    if std::env::args().any(|word| word == hot_code::RECORD) {
        hot_code::record();
        return ExitCode::SUCCESS;
    }
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let known: Vec<_> = BENCHMARKS.iter().map(|it| it.0).chain(TENFOLD.iter().map(|it| it.0)).collect();
    if let Some(name) = names.iter().find(|name| !known.iter().any(|known| known.starts_with(*name))) {
        eprintln!("There is no benchmark called {name}. These are: {}.", known.join(", "));
        return ExitCode::from(2);
    }
    let is_chosen = |name: &str| names.is_empty() || names.iter().any(|wanted| name.starts_with(wanted));
    let usual = BENCHMARKS.iter().filter(|(name, _)| is_chosen(name)).flat_map(|(_, run)| run());
    let larger = TENFOLD.iter().filter(|(name, _)| is_chosen(name)).flat_map(|(name, cost)| growth(name, *cost));
    let mut exit = ExitCode::SUCCESS;
    for (what, value, most) in usual.chain(larger) {
        println!("{:6} {value:8.2} (at most {most:4})  {what}", if value <= most { "ok" } else { "MISSED" });
        exit = if value <= most { exit } else { ExitCode::FAILURE };
    }
    exit
}

fn growth(name: &str, cost: Scalable) -> [Figure; 2] {
    let [usual, tenfold] = [1, 10].map(cost);
    let (times, memories) = ([usual.time, tenfold.time], [usual.memory_mb, tenfold.memory_mb]);
    [
        (format!("times the time in {name}: {times:.3?}"), tenfold.time.div_duration_f64(usual.time), 10.0),
        (format!("times the memory in {name}: {memories:.0?} MB"), tenfold.memory_mb / usual.memory_mb, 10.0),
    ]
}

fn median_ms(times: &[Duration]) -> f64 {
    let mut times = times.to_vec();
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}

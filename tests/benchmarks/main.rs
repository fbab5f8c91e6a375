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
mod review;
mod search;
mod steps;
mod terminal;

use std::process::ExitCode;
use std::time::Duration;

/// What was measured, its value, and the most that it may be.
type Figure = (String, f64, f64);
type Benchmark = fn() -> Vec<Figure>;

const BENCHMARKS: [(&str, Benchmark); 10] = [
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

fn main() -> ExitCode {
    if std::env::args().any(|word| word == footprint::EMPTY) {
        return footprint::show_empty_window();
    }
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = BENCHMARKS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name));
    let mut exit = ExitCode::SUCCESS;
    for (what, value, most) in chosen.flat_map(|(_, run)| run()) {
        println!("{:6} {value:8.2} (at most {most:4})  {what}", if value <= most { "ok" } else { "MISSED" });
        exit = if value <= most { exit } else { ExitCode::FAILURE };
    }
    exit
}

fn median_ms(times: &[Duration]) -> f64 {
    let mut times = times.to_vec();
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}

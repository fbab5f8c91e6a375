//! The search command over 100,000 items that real runs have stored.

use std::process::Command;
use std::time::Instant;

use serde_json::json;
use treadle_testkit::*;

use crate::client::Client;
use crate::footprint::peak_mb;
use crate::support::*;
use crate::{Cost, Figure, median_ms};

const QUERIES: [&str; 11] =
    ["th", "the", "thre", "thread", "self", "conn", "item4242", "let self result", "\"the model\"", "丁丁", "丂"];

/// The project's own code and manual, which are like what a thread holds.
fn lines() -> Vec<String> {
    let arguments = ["grep", "-h", "[a-z] [a-z]", "--", "src-tauri/*.rs", "ui/src", "docs/*.md"];
    let found = Command::new("git").args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    String::from_utf8(found.stdout).unwrap().lines().map(String::from).collect()
}

/// Four lines, a word that no other item has, and a few Chinese words of which some are very common.
fn text(nth: usize, lines: &[String], random: &mut fastrand::Rng) -> String {
    let mut text = format!("item{nth} {}", lines[random.usize(..lines.len() - 4)..][..4].join("\n"));
    for rank in [(); 5].map(|()| 3000f64.powf(random.f64()) as u32) {
        text.extend([rank, rank % 7].map(|nth| char::from_u32(0x4E00 + nth).unwrap()));
    }
    text
}

fn with_items(thousands: usize) -> Desk {
    let (desk, lines, mut random) = (Desk::new([]), lines(), fastrand::Rng::with_seed(3));
    for thread in 0..thousands {
        let item = |nth: usize| {
            let content = text(thread * 1000 + nth, &lines, &mut random);
            call("TodoWrite", json!({"todos": [{"content": content, "status": "pending"}]}))
        };
        desk.model.push([together((0..1000).map(item))]);
        desk.run("Go.", &[]).ok();
    }
    desk
}

/// All of the queries, over HTTP so that the host's memory is its own.
pub fn cost(times: usize) -> Cost {
    let desk = with_items(100 * times);
    let served = desk.serve(&[]);
    Cost::median((0..5).map(|_| {
        let began = Instant::now();
        QUERIES.iter().for_each(|query| assert!(served.call("search", json!({"query": query}))[0].is_object()));
        Cost { time: began.elapsed(), memory_mb: peak_mb(served.service.0.id()) }
    }))
}

pub fn latency() -> Vec<Figure> {
    let desk = with_items(100);
    let client = Client::open(&desk);
    let figure = |query: &str| {
        let once = |_| {
            let began = Instant::now();
            assert!(client.call("search", json!({"query": query}))[0].is_object(), "{query}");
            began.elapsed()
        };
        (format!("ms to search for {query}"), median_ms(&(0..9).map(once).collect::<Vec<_>>()), 50.0)
    };
    QUERIES.map(figure).into()
}

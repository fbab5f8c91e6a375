//! The search command over 100,000 items that real runs have stored.

use std::time::Instant;

use serde_json::json;
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;
use crate::{Figure, median_ms};

/// Thirty words, a few of them very common and most of them rare, as in real text.
fn sentence(random: &mut fastrand::Rng) -> String {
    let word = |_| match (50_000f64.powf(random.f64()) as u32, random.u8(0..5)) {
        (rank, 0) => [rank % 3000, rank % 7].map(|nth| char::from_u32(0x4E00 + nth).unwrap()).iter().collect(),
        (rank, _) => format!("word{rank}x"),
    };
    (0..30).map(word).collect::<Vec<_>>().join(" ")
}

pub fn latency() -> Vec<Figure> {
    let (desk, mut random) = (Desk::new([]), fastrand::Rng::with_seed(3));
    for _ in 0..100 {
        let mut item =
            |_| call("TodoWrite", json!({"todos": [{"content": sentence(&mut random), "status": "pending"}]}));
        desk.model.push([together((0..1000).map(&mut item))]);
        desk.run("Go.", &[]).ok();
    }
    let client = Client::open(&desk);
    let figure = |query: &str| {
        let once = |_| {
            let began = Instant::now();
            assert!(client.call("search", json!({"query": query}))[0].is_object(), "{query}");
            began.elapsed()
        };
        (format!("ms to search for {query}"), median_ms(&(0..9).map(once).collect::<Vec<_>>()), 50.0)
    };
    ["word1x", "word4242x", "wo", "word12", "word", "word1x word2x word3x", "\"word1x word2x\"", "丁丁", "丂"]
        .map(figure)
        .into()
}

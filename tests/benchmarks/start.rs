//! From starting the program to the first frame that can be worked in, read off the display with no driver.

use std::collections::HashSet;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde_json::json;
use treadle_testkit::{say, until};

use crate::client::Client;
use crate::driver::*;
use crate::footprint::*;
use crate::support::session::Service;
use crate::support::*;
use crate::{Cost, Figure, median_ms};

const THREADS: usize = 1000;
const STARTS: usize = 15;
/// Well down the list of threads. The composer is drawn in the same frame.
const ROWS: [u16; 4] = [30, 500, 60, 100];

pub fn first_frame() -> Vec<Figure> {
    let (desk, _screen) = with_threads(THREADS);
    let mut empty = desk.command(std::env::current_exe().unwrap().to_str().unwrap());
    empty.args([EMPTY, LINED]);
    let pair = |nth| {
        let (_, yardstick) = until_drawn(&desk, &mut empty);
        (yardstick, start(&desk, nth).time)
    };
    let (empty, own): (Vec<_>, Vec<_>) = (0..=STARTS).map(pair).unzip();
    // The first pair reads the programs from the disk.
    let (empty, own) = (median_ms(&empty[1..]), median_ms(&own[1..]));
    let what = format!("times an empty window's {empty:.0} ms is the first frame with {THREADS} threads ({own:.0} ms)");
    vec![(what, own / empty, 1.5)]
}

pub fn cost(times: usize) -> Cost {
    let (desk, _screen) = with_threads(THREADS * times);
    Cost::median((0..5).map(|nth| start(&desk, nth)))
}

fn with_threads(count: usize) -> (Desk, Screen) {
    let mut desk = Desk::with_lines();
    let screen = Screen::start(&mut desk);
    desk.unset("TAURI_WEBVIEW_AUTOMATION").set("TREADLE_MODEL", MODEL);
    desk.model.push([read("a.txt"), say("It has thirty lines.")]);
    let (first, client) = (desk.run("Count the lines", &[]).thread(), Client::open(&desk));
    for nth in 1..count {
        let thread = client.call("fork_thread", json!({"thread": first}));
        client.call("rename_thread", json!({"thread": thread, "title": format!("Count the lines of chapter {nth}")}));
    }
    drop(client);
    (desk, screen)
}

fn start(desk: &Desk, nth: usize) -> Cost {
    let (mut app, time) = until_drawn(desk, &mut desk.command(DESKTOP));
    let word = format!("typed{nth}");
    xdotool(desk, &["windowfocus", "--sync", &titled(desk, "Treadle"), "type", &word]);
    until("what was typed at once to be in the draft", || desk.has_stored(&word));
    let memory_mb = memory_mb(app.0.id());
    signal(app.0.id(), Signal::TERM);
    app.0.wait().unwrap();
    Cost { time, memory_mb }
}

fn until_drawn(desk: &Desk, program: &mut Command) -> (Service, Duration) {
    let display = Display::of(desk);
    let has_text = || display.pixels(ROWS).chunks(3).collect::<HashSet<_>>().len() > 8;
    until("the last window to go", || !has_text());
    // Its page's process outlives it by a moment.
    std::thread::sleep(Duration::from_secs(1));
    let began = Instant::now();
    let running = Service::start(program.stdout(Stdio::null()).stderr(Stdio::null()));
    until("the first frame", has_text);
    (running, began.elapsed())
}

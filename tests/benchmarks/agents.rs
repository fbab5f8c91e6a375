//! Sixteen agents in worktrees, each streaming 100 tokens a second, in the real window.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use treadle_testkit::{Hold, say, until};

use crate::driver::*;
use crate::footprint::*;
use crate::support::*;
use crate::{Cost, Figure};

const AGENTS: usize = 16;
const STREAM: Duration = Duration::from_secs(40);
/// Each is one delta of four characters.
const TOKEN: Duration = Duration::from_millis(10);
pub const PARAGRAPH: &str = "The **cart** adds its lines in `net`, and the tax comes on top of that sum. Shipping is free \
    above a threshold, which the tests cover from both sides.\n\n- One rate for all goods\n- No rounding before the end\n\n";
/// From each key's own time to the end of the frame that shows it.
const WATCH_KEYS: &str = "
    window.delays = [];
    addEventListener('keydown', ({ timeStamp }) =>
        requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))));";

/// A desk whose model has a stream for each agent, which then waits at its hold.
fn for_agents(agents: usize) -> (Screen, Desk, Vec<Hold>) {
    let mut desk = Desk::with_lines();
    let text = PARAGRAPH.repeat((STREAM.as_millis() / TOKEN.as_millis()) as usize * 4 / PARAGRAPH.len());
    let holds: Vec<_> = (0..agents).map(|_| Hold::new()).collect();
    desk.model.push(holds.iter().map(|hold| say(&text).in_tokens().paced(TOKEN).hang(hold)));
    let screen = Screen::start(&mut desk);
    desk.add_settings(json!({"maxRuns": agents}));
    (screen, desk, holds)
}

fn start_sixteen(window: &Window) {
    window.press("Start agents");
    window.type_into("Tasks", &(1..=AGENTS).map(|number| format!("Task {number}\n")).collect::<String>());
    window.press(&format!("Start {AGENTS} agents"));
}

/// The processor's time and the peak, in the Agents view, until every stream has arrived.
pub fn cost(times: usize) -> Cost {
    let (_screen, mut desk, holds) = for_agents(AGENTS * times);
    let window = Window::on_project(&mut desk);
    window.press("Agents");
    let (app, mut peak) = (window.process(), 0.0_f64);
    let before = processor_time(app);
    for batch in 1..=times {
        start_sixteen(&window);
        until("them to stream", || desk.model.requests().len() == AGENTS * batch);
    }
    while !holds.iter().all(Hold::is_reached) {
        peak = peak.max(memory_mb(app));
        std::thread::sleep(Duration::from_secs(1));
    }
    Cost { time: processor_time(app) - before, memory_mb: peak }
}

pub fn sixteen() -> Vec<Figure> {
    let (_screen, mut desk, holds) = for_agents(AGENTS);
    let empty = empty_window_mb(&desk);

    let window = Window::on_project(&mut desk);
    window.press("Agents");
    start_sixteen(&window);
    until("all to stream", || desk.model.requests().len() == AGENTS);
    let (app, began, mut peak) = (window.process(), Instant::now(), 0.0_f64);
    let mut sample_until = |share: f64| {
        while began.elapsed() < STREAM.mul_f64(share) {
            peak = peak.max(memory_mb(app));
            std::thread::sleep(Duration::from_secs(1));
        }
    };
    sample_until(0.25);
    window.screenshot("sixteen");
    // The threads start in no fixed order, so this one's row may lie half under the sidebar's foot.
    window.script("document.querySelector('.sidebar [title=\"Task 1\"]').scrollIntoView({ block: 'nearest' })");
    window.press("Task 1");
    window.shows("No rounding before the end");
    window.script(WATCH_KEYS);
    let busy = typing_ms(&desk, &window);
    assert!(!holds.iter().any(Hold::is_reached), "a stream ended before the typing did");
    sample_until(1.0);
    holds.iter().for_each(Hold::release);
    window.shows("Finished in");
    until("all to finish", || {
        let agents = desk.treadle(&["agents", "--all", "--json"]).ok();
        agents.as_array().unwrap().iter().all(|agent| agent["state"] == "done")
    });
    let quiet = typing_ms(&desk, &window);
    let idle = || {
        // The page collects its garbage for a while after the last key.
        std::thread::sleep(Duration::from_secs(12));
        percent_of_a_core(app, Duration::from_secs(20))
    };
    let in_thread = idle();
    window.press("Agents");
    let in_agents = idle();
    vec![
        (
            format!("times an empty window's {empty:.0} MB is the peak with {AGENTS} agents ({peak:.0} MB)"),
            peak / empty,
            1.5,
        ),
        (format!("ms from key to paint at the 95th percentile ({quiet:.0} ms once they have ended)"), busy, 50.0),
        ("percent of a core, idle in a thread".into(), in_thread, 1.0),
        ("percent of a core, idle in the Agents view".into(), in_agents, 1.0),
    ]
}

/// The 95th percentile of 100 real key presses, ten a second.
fn typing_ms(desk: &Desk, window: &Window) -> f64 {
    window.type_into("Message", " ");
    press_keys(desk, "a");
    window.script("delays.length = 0");
    xdotool(desk, &["type", "--delay", "200", &"some words".repeat(10)]);
    let delays = window.script("return delays.sort((a, b) => a - b)");
    delays.get(94).and_then(Value::as_f64).unwrap()
}

//! 100 MB of output in a terminal of the real window.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::driver::*;
use crate::footprint::memory_mb;
use crate::support::*;
use crate::{Cost, Figure};

const FRAME: &str = "Terminal 1";
const LINE: &str = "The cart adds its lines, and the tax comes on top of that sum. Shipping is free above a threshold.";
const INTERRUPTS: usize = 7;

/// How late a timer of the main page is, which is how long any input there would wait.
const WATCH_DELAYS: &str = "
    window.delays = [];
    const wait = (from) => setTimeout(() => (delays.push(performance.now() - from - 20), wait(performance.now())), 20);
    wait(performance.now());";

/// From the key's own time to the end of the frame that has the prompt.
const WATCH_INTERRUPTS: &str = "
    window.delays = [];
    addEventListener('keydown', ({ ctrlKey, key, timeStamp }) => {
        const look = () => document.querySelector('.xterm-rows').textContent.includes('ready>')
            ? setTimeout(() => delays.push(performance.now() - timeStamp))
            : requestAnimationFrame(look);
        if (ctrlKey && key === 'c') requestAnimationFrame(look);
    }, true);";

fn with_terminal() -> (Window, Screen, Desk) {
    let mut desk = Desk::new([]);
    desk.repo.write(desk.repo.home().join(".bashrc"), format!("PS1='ready> '; flood() {{ yes '{LINE}'; }}\n"));
    let screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.press("Show terminals and jobs");
    window.frame_shows(FRAME, "ready>");
    (window, screen, desk)
}

fn print(desk: &Desk, window: &Window, megabytes: usize) -> Cost {
    let (done, began, mut peak) = (desk.repo.home().join(format!("done-{megabytes}")), Instant::now(), 0.0_f64);
    window.click_frame(desk, 1);
    type_line(desk, &format!("flood | head -c {megabytes}000000; touch ~/done-{megabytes}"));
    while !done.exists() {
        peak = peak.max(memory_mb(window.process()));
        std::thread::sleep(Duration::from_millis(500));
    }
    Cost { time: began.elapsed(), memory_mb: peak }
}

pub fn cost(times: usize) -> Cost {
    let (window, _screen, desk) = &with_terminal();
    print(desk, window, 100 * times)
}

pub fn flood() -> Vec<Figure> {
    let (window, _screen, desk) = &with_terminal();
    let before = memory_mb(window.process());
    let after_ten = print(desk, window, 10).memory_mb;
    window.script(WATCH_DELAYS);
    let Cost { time, memory_mb: peak } = print(desk, window, 100);
    let late = window.script("return delays.sort((a, b) => a - b)[Math.floor(delays.length * 0.95)]").as_f64().unwrap();

    window.in_frame(FRAME, || window.script(WATCH_INTERRUPTS));
    window.click_frame(desk, 1);
    for _ in 0..INTERRUPTS {
        type_line(desk, "flood");
        std::thread::sleep(Duration::from_secs(2));
        press_keys(desk, "ctrl+c");
        std::thread::sleep(Duration::from_secs(1));
    }
    let delays = window.in_frame(FRAME, || window.script("return delays.sort((a, b) => a - b)"));
    let interrupt = |nth: usize| delays.get(nth).and_then(Value::as_f64).unwrap();
    vec![
        (format!("ms that the window is late at the 95th percentile, while 100 MB take {time:.0?}"), late, 100.0),
        (
            format!(
                "times the peak for 10 MB ({after_ten:.0} MB) is that for 100 MB ({peak:.0} MB), from {before:.0} MB"
            ),
            peak / after_ten,
            1.25,
        ),
        (
            format!(
                "ms from Ctrl+C to the prompt, at worst of {INTERRUPTS} (the median is {:.0})",
                interrupt(INTERRUPTS / 2)
            ),
            interrupt(INTERRUPTS - 1),
            200.0,
        ),
    ]
}

//! A diff of 50,000 lines over 1,000 files, in the real window.

use std::time::Duration;

use serde_json::Value;

use crate::driver::*;
use crate::footprint::memory_mb;
use crate::support::*;
use crate::{Cost, Figure};

/// From the click on the scope to the frame after its first lines are drawn.
const OPEN: &str = "
    const frame = () => new Promise(requestAnimationFrame);
    const choice = [...document.querySelectorAll('[role=menuitemradio]')].find((it) => it.textContent.startsWith(SCOPE));
    const began = performance.now();
    choice.click();
    while (!document.querySelector('.file .code-line')) await frame();
    await frame();
    return performance.now() - began;";
/// 40 pixels in each of 100 frames. It gives the median frame and the 95th percentile.
const SCROLL: &str = "
    const [list, times] = [document.querySelector('.review-files, body > pre'), []];
    for (let last = await new Promise(requestAnimationFrame); times.length < 100; ) {
        list.scrollTop += 40;
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
    }
    times.sort((a, b) => a - b);
    return list.scrollTop > 3000 && [times[50], times[95]];";
/// Puts plain text of the list's size in the page's place. Nothing scrolls more smoothly on this display.
const PLAIN: &str = "
    const { width, height } = document.querySelector('.review-files').getBoundingClientRect();
    const text = document.createElement('pre');
    text.textContent = 'let value = compute(1);\\n'.repeat(5000);
    Object.assign(text.style, { width: `${width}px`, height: `${height}px`, overflow: 'auto' });
    document.body.replaceChildren(text);";

fn with_changed_files(files: usize) -> (Desk, Screen) {
    let mut desk = Desk::new([bash("sed -i 's/compute(/measure(/' src/*/*")]);
    for n in 0..files {
        let line =
            |at| format!("let value_{at} = {}({n}, \"line {at}\");\n", if at % 20 < 5 { "compute" } else { "keep" });
        desk.repo.write(format!("src/m{}/f{n}.rs", n / 25), (0..100).map(line).collect::<String>());
    }
    desk.repo.commit("Start");
    let screen = Screen::start(&mut desk);
    desk.run_freely("Rename it", &[]).ok();
    assert_eq!(
        desk.repo.git(&["diff", "--shortstat"]),
        format!(" {files} files changed, {0} insertions(+), {0} deletions(-)", 25 * files)
    );
    (desk, screen)
}

pub fn cost(times: usize) -> Cost {
    let (mut desk, _screen) = with_changed_files(1000 * times);
    Cost::median((0..3).map(|_| {
        let (window, ms) = open(&mut desk, "Uncommitted");
        let memory_mb = memory_mb(window.process());
        window.quit();
        Cost { time: Duration::from_secs_f64(ms.as_f64().unwrap() / 1e3), memory_mb }
    }))
}

pub fn large_diff() -> Vec<Figure> {
    let (mut desk, _screen) = with_changed_files(1000);
    let mut figures = Vec::new();
    for scope in ["Whole thread", "Uncommitted"] {
        let mut runs = [0; 3].map(|_| measure(&mut desk, scope));
        let [opening, median, slow, plain_median, plain_slow] =
            [0, 1, 2, 3, 4].map(|nth| runs.select_nth_unstable_by(1, |a, b| a[nth].total_cmp(&b[nth])).1[nth]);
        figures.push((format!("ms to open the diff under {scope}"), opening, 500.0));
        for (frame, own, plain, most) in
            [("median", median, plain_median, 1.25), ("95th percentile", slow, plain_slow, 2.0)]
        {
            figures.push((
                format!("times plain text's {plain:.0} ms is its {frame} frame in a scroll ({own:.0} ms)"),
                own / plain,
                most,
            ));
        }
    }
    figures
}

/// In a new process.
fn open(desk: &mut Desk, scope: &str) -> (Window, Value) {
    let window = Window::on_project(desk);
    window.press("Rename it");
    window.press("Scope: Uncommitted");
    window.press("Staged");
    window.press("Scope: Staged");
    window.has("[role=menuitemradio]");
    std::thread::sleep(Duration::from_secs(1));
    let opening = window.script(&OPEN.replace("SCOPE", &format!("{scope:?}")));
    (window, opening)
}

fn measure(desk: &mut Desk, scope: &str) -> [f64; 5] {
    let (window, opening) = open(desk, scope);
    let frames = window.script(SCROLL);
    window.screenshot("large-diff");
    window.script(PLAIN);
    let plain = window.script(SCROLL);
    window.quit();
    [&opening, &frames[0], &frames[1], &plain[0], &plain[1]].map(|ms| ms.as_f64().unwrap())
}

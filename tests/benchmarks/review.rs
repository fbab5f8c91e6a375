//! A diff of 50,000 lines over 1,000 files, in the real window.

use crate::Figure;
use crate::driver::*;
use crate::support::*;

/// From the click on the scope to the frame after its first lines are drawn.
const OPEN: &str = "
    const frame = () => new Promise(requestAnimationFrame);
    const choice = [...document.querySelectorAll('[role=menuitemradio]')].find((it) => it.textContent.startsWith(SCOPE));
    const began = performance.now();
    choice.click();
    while (!document.querySelector('.file .code-line')) await frame();
    await frame();
    return performance.now() - began;";
/// 40 pixels in each of 600 frames.
const SCROLL: &str = "
    const [list, times] = [document.querySelector('.review-files'), []];
    for (let last = await new Promise(requestAnimationFrame); times.length < 600; ) {
        list.scrollTop += 40;
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
    }
    times.sort((a, b) => a - b);
    return [times[300], times[570], list.scrollTop];";

pub fn large_diff() -> Vec<Figure> {
    let mut desk = Desk::new([bash("sed -i 's/compute(/measure(/' src/*/*")]);
    for n in 0..1000 {
        let line =
            |at| format!("let value_{at} = {}({n}, \"line {at}\");\n", if at % 20 < 5 { "compute" } else { "keep" });
        desk.repo.write(format!("src/m{}/f{n}.rs", n / 25), (0..100).map(line).collect::<String>());
    }
    desk.repo.commit("Start");
    let _screen = Screen::start(&mut desk);
    desk.run_freely("Rename it", &[]).ok();
    assert_eq!(desk.repo.git(&["diff", "--shortstat"]), " 1000 files changed, 25000 insertions(+), 25000 deletions(-)");
    let mut figures = Vec::new();
    for scope in ["Whole thread", "Uncommitted"] {
        let mut runs = [0; 5].map(|_| measure(&mut desk, scope));
        let mut median = |nth: usize| runs.select_nth_unstable_by(2, |a, b| a[nth].total_cmp(&b[nth])).1[nth];
        figures.push((format!("ms to open the diff under {scope}"), median(0), 500.0));
        figures.push((
            format!("ms for 19 in 20 frames while it scrolls, with a median of {:.0} ms", median(1)),
            median(2),
            34.0,
        ));
    }
    figures
}

/// In a new process.
fn measure(desk: &mut Desk, scope: &str) -> [f64; 3] {
    let window = Window::on_project(desk);
    window.press("Rename it");
    window.press("Scope: Uncommitted");
    window.press("Staged");
    window.press("Scope: Staged");
    window.has("[role=menuitemradio]");
    std::thread::sleep(std::time::Duration::from_secs(3));
    let opening = window.script(&OPEN.replace("SCOPE", &format!("{scope:?}")));
    let frames = window.script(SCROLL);
    assert!(frames[2].as_f64().unwrap() > 20_000.0, "it did not scroll");
    window.screenshot("large-diff");
    window.quit();
    [&opening, &frames[0], &frames[1]].map(|ms| ms.as_f64().unwrap())
}

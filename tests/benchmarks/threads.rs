//! Long threads and long days, in the real window.

use std::time::Duration;

use serde_json::json;
use treadle_testkit::{say, together};

use crate::agents::PARAGRAPH;
use crate::driver::*;
use crate::footprint::*;
use crate::support::*;
use crate::swift::{self, Block, LAST_WORDS, read_lines};
use crate::{Figure, median_ms};

const THREADS: usize = 10;
const RUNS: usize = 500;
/// From the click on the thread's row to the frame after its last words are drawn.
const OPEN: &str = "
    const [frame, began] = [() => new Promise(requestAnimationFrame), performance.now()];
    document.querySelector(`.sidebar [title='${TITLE}']`).click();
    while (!document.querySelector('.transcript')?.textContent.includes(WORDS)) await frame();
    await frame();
    return performance.now() - began;";

pub fn opening() -> Vec<Figure> {
    let mut desk = Desk::with_lines();
    let _screen = Screen::start(&mut desk);
    for (title, items) in [("Short", 2000), ("Long", 20_000)] {
        let step = |n: usize| {
            let write =
                json!({"file_path": format!("notes/{}.md", n % 20), "content": format!("# Step {n}\n\n{PARAGRAPH}")});
            let look = Block::Call("Read", json!({"file_path": write["file_path"]}));
            vec![Block::Text(PARAGRAPH.into()), read_lines(n), look, Block::Call("Write", write)]
        };
        swift::run(&mut desk, title, &AUTO, items / 4, step);
    }
    let (short, long): (Vec<_>, Vec<_>) = (0..5).map(|_| (open(&mut desk, "Short"), open(&mut desk, "Long"))).unzip();
    let (short, long) = (median_ms(&short), median_ms(&long));
    vec![
        ("ms to open a thread of 20,000 items".into(), long, 200.0),
        (format!("times that of 2,000 items ({short:.0} ms)"), long / short, 2.0),
    ]
}

/// As the first thread of a new process, so nothing is warm.
fn open(desk: &mut Desk, title: &str) -> Duration {
    let window = Window::on_project(desk);
    window.shows(title);
    std::thread::sleep(Duration::from_secs(2));
    let ms = window.script(&format!("const [TITLE, WORDS] = {};{OPEN}", json!([title, LAST_WORDS])));
    window.quit();
    Duration::from_secs_f64(ms.as_f64().unwrap() / 1e3)
}

pub fn many_runs() -> Vec<Figure> {
    let (empty, [half, whole]) = work();
    vec![
        (
            format!("times an empty window's {empty:.0} MB is the memory after {RUNS} runs ({whole:.0} MB)"),
            whole / empty,
            1.5,
        ),
        (format!("times that after half of them ({half:.0} MB)"), whole / half, 1.05),
    ]
}

/// Each run is typed into the next thread, changes a file in the sandbox and answers in Markdown.
fn work() -> (f64, [f64; 2]) {
    let mut desk = Desk::with_lines();
    let _screen = Screen::start(&mut desk);
    (0..THREADS).for_each(|nth| drop(desk.run(&format!("Task {nth}"), &AUTO).ok()));
    desk.add_settings(json!({"permissions": {"allow": ["Bash"]}}));
    let empty = empty_window_mb(&desk);
    let window = Window::on_project(&mut desk);
    window.shows("Task 9");
    let memories = [0..RUNS / 2, RUNS / 2..RUNS].map(|half| {
        for run in half {
            let (title, end) = (format!("Task {}", run % THREADS), format!("That was run {run}."));
            let change = bash(&format!("echo 'run {run}' > task-{}.txt; seq 30", run % THREADS));
            desk.model.push([together([say("I will change it."), change]), say(format!("{PARAGRAPH}{end}")).in_tokens()]);
            let wait = |words: &str| format!("while (!document.querySelector('main').textContent.includes({})) await new Promise((go) => setTimeout(go, 30));", json!(words));
            window.script(&format!("document.querySelector(`.sidebar [title='{title}']`).click(); {}", wait("Finished in")));
            window.type_into("Message", "Again\n");
            window.script(&wait(&end));
        }
        // As a user's pause would, this lets the page collect its garbage.
        std::thread::sleep(Duration::from_secs(15));
        memory_mb(window.process())
    });
    (empty, memories)
}

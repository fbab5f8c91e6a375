//! Records which functions run in everyday use, so that the linker can put them side by side. It needs Valgrind and LLD.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;
use treadle_testkit::*;

use crate::agents::PARAGRAPH;
use crate::driver::*;
use crate::support::*;

pub const RECORD: &str = "--record-hot-code";
/// With these, Valgrind prints each block of code when it first runs.
const TRACE: &str = "valgrind --tool=none --vex-guest-chase=no --trace-flags=10000000 --trace-notbelow=999999999";

pub fn record() {
    let mut desk = Desk::new([]);
    (0..300).for_each(|n| _ = desk.repo.write(format!("src/m{}/f{n}.py", n / 50), format!("value = {n}\n")));
    desk.repo
        .write("a.txt", thirty_lines())
        .write("AGENTS.md", "Be brief.")
        .write(".gitignore", "*.log")
        .commit("Start");
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"checks": {"whole": "test -s a.txt"}}));
    let work = |line: u32| {
        let todos = json!({"todos": [{"content": "Reword it", "status": "completed"}]});
        vec![
            together([
                say(PARAGRAPH).thinking("Look first."),
                read("a.txt"),
                call("Grep", json!({"pattern": "value = 7"})),
            ]),
            together([call("Glob", json!({"pattern": "**/f1.py"})), call("TodoWrite", todos)]),
            edit("a.txt", &format!("line {line}\n"), "changed\n"),
            write(&format!("new-{line}.txt"), "new\n"),
            bash(&format!("cat a.txt | wc -l >> count-{line}.txt && git status --short")),
            say(PARAGRAPH.repeat(5)).in_tokens().paced(Duration::from_millis(10)).usage(9000, 300),
        ]
    };
    desk.cast([
        ("First", work(1)),
        ("Second", work(5)),
        ("Alder", work(10)),
        ("Birch", work(15)),
        ("Cedar", work(20)),
        ("More", work(25)),
    ]);
    for (task, model) in [("First", MODEL), ("Second", "openai/gpt-5")] {
        let mut run = desk.command(traced(&desk, TREADLE).to_str().unwrap());
        Ran::from(run.args(["-p", task, "--model", model, "--output-format", "json"]).args(AUTO).output().unwrap())
            .ok();
    }
    desk.repo.commit("Headless");
    use_the_window(&mut desk);
    let names: BTreeSet<_> = [TREADLE, DESKTOP].into_iter().flat_map(|program| functions(&desk, program)).collect();
    println!("{} functions ran.", names.len());
    let list = names.into_iter().fold(String::new(), |list, name| list + &name + "\n");
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src-tauri/hot-code.txt"), list).unwrap();
}

fn use_the_window(desk: &mut Desk) {
    desk.add_settings(json!({"permissions": {"allow": ["Edit", "Write"]}}));
    desk.set("TREADLE_MODEL", MODEL);
    let window = Window::of(desk, &traced(desk, DESKTOP), Some(desk.repo.root()));
    let allow = || {
        window.shows("Run this command?");
        std::thread::sleep(Duration::from_secs(1));
        window.press("Allow once");
    };
    window.press("First");
    window.shows("Finished in");
    window.press("Agents");
    window.press("Start agents");
    window.type_into("Tasks", "Alder\nBirch\nCedar");
    window.press("Start 3 agents");
    (0..3).for_each(|_| allow());
    window.shows("3 ready");
    window.press("Merge Alder");
    window.shows("These must pass");
    std::thread::sleep(Duration::from_secs(1));
    window.press("Merge");
    window.shows("Merged as");
    window.press("New thread");
    window.send("More");
    allow();
    window.shows("Finished in");
    window.has("[data-hunk]");
    window.send("And again.");
    window.shows("Done.");
    window.type_into("Message", "A draft");
    window.press("Timeline");
    std::thread::sleep(Duration::from_secs(5));
    window.quit();
}

fn beside(desk: &Desk, program: &str, ending: &str) -> PathBuf {
    desk.repo.home().join(Path::new(program).file_name().unwrap()).with_extension(ending)
}

/// A script that runs it under Valgrind. What it starts is not traced.
fn traced(desk: &Desk, program: &str) -> PathBuf {
    let (script, log) = (beside(desk, program, "sh"), beside(desk, program, "log"));
    let run = format!("exec {TRACE} --log-fd=9 '{program}' \"$@\" 9>>'{}'", log.display());
    executable(&desk.repo, script.to_str().unwrap(), &run);
    script
}

/// As their sections are named.
fn functions(desk: &Desk, program: &str) -> BTreeSet<String> {
    let map = Path::new(env!("OUT_DIR")).join(Path::new(program).file_name().unwrap()).with_extension("map");
    let map = std::fs::read_to_string(map).unwrap();
    let hex = |digits: &str| u64::from_str_radix(digits, 16).ok();
    let section = |line| {
        let [start, _, size] = *str::split_whitespace(line).take(3).map(hex).collect::<Option<Vec<_>>>()? else {
            return None;
        };
        Some((start, (start + size, str::rsplit_once(line, ":(.text.")?.1.strip_suffix(')')?))).filter(|_| size > 0)
    };
    let sections: BTreeMap<_, _> = map.lines().filter_map(section).collect();
    let (log, own) = (std::fs::read_to_string(beside(desk, program, "log")).unwrap(), format!("{program}+0x"));
    let address = |line: &str| hex(line.split_once("] 0x")?.1.split(' ').next()?);
    // Valgrind gives the place in the file only for code that is not among the hot code yet.
    let base = log.lines().find_map(|line| Some(address(line)? - hex(line.split_once(&own)?.1)?)).unwrap();
    let name = |place: u64| sections.range(..=place).next_back().filter(|(_, (end, _))| place < *end).map(|it| it.1.1);
    log.lines().filter_map(|line| name(address(line)?.checked_sub(base)?)).map(String::from).collect()
}

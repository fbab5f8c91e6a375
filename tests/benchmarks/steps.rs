//! The time from the end of one reply to the last byte of the next request, early and late in a thread.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::*;
use crate::swift::{self, Block, read_lines};
use crate::{Cost, Figure, median_ms};

const STEPS: usize = 1020;

pub fn overhead() -> Vec<Figure> {
    let figure = |tool: &str, call: fn(usize) -> Block| {
        let gaps: Vec<_> = (0..3).map(|_| gaps(&mut Desk::new([]), call, &FULL, STEPS)).collect();
        let around = |step: usize| {
            median_ms(&gaps.iter().flat_map(|gaps| gaps[step - 19..step + 19].to_vec()).collect::<Vec<_>>())
        };
        let (early, late) = (around(100), around(1000));
        (
            format!("times a {tool} step's overhead at step 100 ({early:.2} ms) is that at step 1,000 ({late:.2} ms)"),
            late / early,
            2.0,
        )
    };
    vec![figure("Bash", count), figure("Read", read_lines)]
}

/// The same command in Auto and in Full mode, in turns. It takes in the judging, which only Auto needs in full.
pub fn sandbox() -> Vec<Figure> {
    let mut times = [Vec::new(), Vec::new()];
    for (flags, nth) in [(AUTO, 0), (FULL, 1)].repeat(5) {
        // The first command starts the sandbox.
        times[nth].extend(&gaps(&mut Desk::new([]), count, &flags, 100)[2..]);
    }
    let [inside, outside] = times.map(|times| median_ms(&times));
    vec![(format!("ms that the sandbox adds to a step of {outside:.2} ms that runs a command"), inside - outside, 3.0)]
}

/// A whole step, with its command and both of its checkpoints, beside one snapshot by Git.
pub fn checkpoint() -> Vec<Figure> {
    let (mut desk, mut times) = (with_files(100_000), [Vec::new(), Vec::new()]);
    desk.repo.git(&["config", "gc.auto", "0"]);
    desk.repo.commit("Start");
    for round in 0..3 {
        // The first step waits for the tree to be read.
        times[0].extend(&gaps(&mut desk, change_a_file, &AUTO, 40)[2..]);
        for n in 0..8 {
            desk.repo.write("p7/m7/f14280.rs", format!("{round} {n}\n"));
            let began = Instant::now();
            desk.repo.git(&["add", "-A"]);
            desk.repo.git(&["write-tree"]);
            times[1].push(began.elapsed());
        }
    }
    let [own, git] = times.map(|times| median_ms(&times));
    vec![(
        format!("times Git's {git:.0} ms is a step with two checkpoints of 100,000 files ({own:.2} ms)"),
        own / git,
        0.1,
    )]
}

pub fn cost(times: usize) -> Cost {
    let step = |n: usize| if n.is_multiple_of(2) { vec![count(n)] } else { vec![read_lines(n)] };
    swift::run(&mut Desk::new([]), "Go.", &AUTO, 1000 * times, step).cost()
}

/// With the first snapshot, which reads every file.
pub fn checkpoint_cost(times: usize) -> Cost {
    swift::run(&mut with_files(100_000 * times), "Go.", &AUTO, 40, |n| vec![change_a_file(n)]).cost()
}

fn count(n: usize) -> Block {
    Block::Call("Bash", json!({"command": format!("echo {n} | tee -a count")}))
}

fn change_a_file(n: usize) -> Block {
    Block::Call("Bash", json!({"command": format!("echo {n} | tee -a p7/m7/f14280.rs")}))
}

fn with_files(files: usize) -> Desk {
    let desk = Desk::new([]);
    for n in 0..files {
        desk.repo.write(format!("p{}/m{}/f{n}.rs", n / 2000, n / 40 % 50), format!("fn f{n}() {{}}\n"));
    }
    desk
}

fn gaps(desk: &mut Desk, call: fn(usize) -> Block, flags: &[&str], steps: usize) -> Vec<Duration> {
    swift::run(desk, "Go.", flags, steps, |n| vec![call(n)]).gaps
}

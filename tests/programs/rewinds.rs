//! Random changes by two threads and the user, with random rewinds between them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::pane::*;
use crate::support::*;

const FILES: [&str; 4] = ["a", "b", "d/c", "d/e/f"];

fn files(repo: &Repo) -> BTreeMap<&'static str, String> {
    FILES.into_iter().filter_map(|name| Some((name, std::fs::read_to_string(repo.path(name)).ok()?))).collect()
}

/// Each line is written once, so a set of them says all that is there.
fn present(repo: &Repo) -> BTreeSet<String> {
    files(repo).values().flat_map(|text| text.lines()).map(String::from).collect()
}

/// The lines that had been removed by the time of each checkpoint. Going back to it may remove those again.
#[derive(Default)]
struct Removed {
    written: BTreeSet<String>,
    by_now: BTreeSet<String>,
    by_checkpoint: BTreeMap<String, BTreeSet<String>>,
}

impl Removed {
    fn note(&mut self, repo: &Repo, checkpoints: &Value) {
        self.written.extend(present(repo));
        let earlier = std::mem::replace(&mut self.by_now, &self.written - &present(repo));
        for row in list(checkpoints) {
            let is_before = row["kind"] == "start" || row["kind"] == "outside";
            self.by_checkpoint
                .entry(row["id"].to_string())
                .or_insert(if is_before { &earlier } else { &self.by_now }.clone());
        }
    }
}

/// The file with `line` put in somewhere, at times in the place of another.
fn changed(random: &mut fastrand::Rng, text: Option<&String>, line: &str) -> String {
    let mut lines: Vec<_> = text.into_iter().flat_map(|text| text.lines()).collect();
    let at = random.usize(..=lines.len());
    lines.splice(at..lines.len().min(at + random.usize(..2)), [line]);
    lines.join("\n") + "\n"
}

#[test]
fn no_rewind_loses_a_byte_of_the_users_or_of_another_thread_and_each_can_be_undone() {
    let (mut merged, mut refused) = (0, 0);
    for seed in 0..4 {
        let (desk, mut random) = (Desk::with(Repo::plain(), ModelServer::start([])), fastrand::Rng::with_seed(seed));
        FILES[..3].iter().for_each(|name| {
            _ = desk.repo.write(name, (0..20).map(|n| format!("first {name} {n}\n")).collect::<String>())
        });
        let client = Client::open(&desk);
        let threads =
            [0, 1].map(|_| Some(client.start("Go", "full")).inspect(|(_, feed)| drop(feed.runs_end(1))).unwrap());
        let (mut runs, mut removed) = ([1, 1], Removed::default());
        for round in 0..45 {
            let (nth, name, before) = (random.usize(..2), random.choice(FILES).unwrap(), files(&desk.repo));
            let (thread, feed) = &threads[nth];
            match random.u8(..10) {
                0..3 => _ = desk.repo.write(name, changed(&mut random, before.get(name), &format!("user {round}"))),
                3..7 => {
                    let text = changed(&mut random, before.get(name), &format!("thread{nth} {round}"));
                    desk.model.push(match random.u8(..7) {
                        0 => vec![bash(&format!("rm -f {name}"))],
                        1..4 => vec![bash(&format!("mkdir -p d/e; printf '{text}' > {name}"))],
                        _ => vec![read(name), write(name, &text)],
                    });
                    client.send(thread, "Go on", json!({}));
                    runs[nth] += 1;
                    feed.runs_end(runs[nth]);
                }
                _ => {
                    let Some(row) = random.choice(list(&client.checkpoints(thread))) else { continue };
                    let (then, request) =
                        (present(&desk.repo), client.rewinding(thread, "checkpoint", &row["id"], "files"));
                    let preview = client.call("preview_rewind", request.clone());
                    let conflicts: Vec<Value> = list(&preview["files"])
                        .iter()
                        .filter(|file| !file["conflict"].is_null())
                        .map(|file| file["id"].clone())
                        .collect();
                    if !conflicts.is_empty() {
                        assert_eq!(client.rewind(&request).unwrap_err()["code"], "conflict");
                        assert_eq!(files(&desk.repo), before, "seed {seed}, round {round}");
                        refused += 1;
                    }
                    let overwrites = !conflicts.is_empty() && random.bool();
                    let [keep, overwrite] = if overwrites { [&[], &conflicts[..]] } else { [&conflicts[..], &[]] };
                    if list(&preview["files"]).len() == keep.len() {
                        continue;
                    }
                    let done = client.call("rewind", json!({"request": request, "version": preview["version"], "keep": keep, "overwrite": overwrite}));
                    let lost = &(&then - &present(&desk.repo)) - &removed.by_checkpoint[&row["id"].to_string()];
                    let is_whole = lost.iter().all(|line| line.starts_with(&format!("thread{nth}")));
                    assert!(
                        is_whole || overwrites,
                        "seed {seed}, round {round}: {before:#?} became {:#?}",
                        files(&desk.repo)
                    );
                    merged += 1;
                    if overwrites || random.bool() {
                        removed.note(&desk.repo, &client.checkpoints(thread));
                        client.undo(thread, &done["checkpoint"]);
                        assert_eq!(files(&desk.repo), before, "seed {seed}, round {round}");
                    }
                }
            }
            removed.note(&desk.repo, &client.checkpoints(thread));
        }
    }
    assert!(merged >= 10 && refused >= 3, "too little was tried: {merged} rewinds, {refused} conflicts");
}

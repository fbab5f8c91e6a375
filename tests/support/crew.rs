//! Several agents on one desk.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use treadle_testkit::{Request, Step, call, respond, say, until};

use super::{AUTO, Desk, bash};

pub fn thirty_lines() -> String {
    (1..=30).map(|number| format!("line {number}\n")).collect()
}

/// Replaces one line of `a.txt`.
pub fn rewrite(line: u32, text: &str) -> String {
    format!("sed -i 's/^line {line}$/{text}/' a.txt")
}

pub fn question(text: &str) -> Step {
    let options = json!([{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cool"}]);
    call("AskUserQuestion", json!({"questions": [{"question": text, "options": options}]}))
}

fn task_of(request: &Request) -> String {
    request.user_texts().into_iter().next().unwrap_or_default()
}

impl Desk {
    /// With `a.txt` committed.
    pub fn with_lines() -> Self {
        let desk = Self::new([]);
        desk.repo.write("a.txt", thirty_lines()).commit("Start");
        desk
    }

    /// Gives each thread the steps of the task that its first message starts with, in whatever order they ask.
    pub fn cast<const N: usize>(&self, parts: [(&'static str, Vec<Step>); N]) {
        let parts = Arc::new(Mutex::new(parts.map(|(task, steps)| (task, VecDeque::from(steps)))));
        let step = respond(move |request| {
            let mut parts = parts.lock().unwrap();
            let own = parts.iter_mut().find(|(task, _)| task_of(request).starts_with(task));
            own.and_then(|(_, steps)| steps.pop_front()).unwrap_or_else(|| say("Done."))
        });
        self.model.push(vec![step; 200]);
    }

    pub fn requests_of(&self, task: &str) -> Vec<Request> {
        self.model.requests().into_iter().filter(|request| task_of(request).starts_with(task)).collect()
    }

    /// A thread, called as its worktree is, that has run the command there.
    #[track_caller]
    pub fn change(&self, name: &str, command: &str) -> String {
        self.model.push([bash(command)]);
        let thread = self.run(name, &[AUTO[0], AUTO[1], "--worktree", name]).thread();
        assert!(self.model.last_result().contains("[Exit code 0]"), "{}", self.model.last_result());
        thread
    }

    /// It need not exist any more.
    #[track_caller]
    pub fn worktree(&self, name: &str) -> PathBuf {
        let all =
            self.data().join("worktrees").read_dir().unwrap().map(|entry| entry.unwrap().path().with_extension(""));
        let is_it = |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().rsplit_once('-').unwrap().0 == name;
        all.into_iter().find(is_it).unwrap()
    }

    #[track_caller]
    pub fn git_in(&self, name: &str, arguments: &[&str]) -> String {
        self.repo.git(&[&["-C", self.worktree(name).to_str().unwrap()], arguments].concat())
    }

    /// Waits until `treadle agents` has the thread in this state.
    #[track_caller]
    pub fn agent(&self, thread: &str, state: &str) -> Value {
        let mut found = None;
        until(state, || {
            let all = self.treadle(&["agents", "--all", "--json"]).ok();
            found =
                all.as_array().unwrap().iter().find(|agent| agent["id"] == thread && agent["state"] == state).cloned();
            found.is_some()
        });
        found.unwrap()
    }
}

impl super::Ran {
    #[track_caller]
    pub fn thread(&self) -> String {
        self.ok()["session_id"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn done(&self) -> &str {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        &self.out
    }
}

/// An item of a plan that is done once the file of its name has content.
pub fn plan_item(id: &str, depends_on: &[&str]) -> Value {
    json!({
        "id": id, "title": format!("Write {id}"), "dependsOn": depends_on, "files": [format!("{id}.txt")],
        "acceptance": [format!("{id}.txt has a line")], "checks": [format!("sh -c 'test -s {id}.txt'")],
    })
}

pub fn plan_of(items: &[Value]) -> Value {
    json!({"title": "Birds", "directions": [{"title": "One by one", "tradeoffs": ["Slow"], "items": items}]})
}

/// An answer in a fixed form.
pub fn hand_in(answer: Value) -> Step {
    call("StructuredOutput", answer)
}

pub fn hand_off(status: &str, evidence: &str) -> Step {
    let evidence = json!([{"call": evidence, "shows": "It is there"}]);
    hand_in(
        json!({"status": status, "changes": ["A file"], "findings": [], "evidence": evidence, "next_step": "Review it"}),
    )
}

pub fn finding(line: u32, severity: &str, title: &str) -> Value {
    json!({"path": "a.txt", "line": line, "severity": severity, "title": title, "body": "It breaks,\n::error::often."})
}

/// Reviewers that all report these, and verifiers that read the file and find whatever is still on its line real, unless
/// its title says otherwise. Any other agent takes the `others`.
pub fn reviewers(findings: Value, others: Vec<Step>) -> Vec<Step> {
    let others = Mutex::new(VecDeque::from(others));
    let step = respond(move |request| match (task_of(request), request.results().pop()) {
        (task, _) if task.starts_with("You are one of several") => hand_in(json!({"findings": findings})),
        (task, None) if task.starts_with("Someone claims") => super::read("a.txt"),
        (task, Some(file)) if task.starts_with("Someone claims") => {
            let holds = !task.contains("Imagined") && !file.contains("mended");
            hand_in(
                json!({"holds": holds, "reason": "I have read it", "evidence": [{"call": "a.txt", "shows": "The line"}]}),
            )
        }
        _ => others.lock().unwrap().pop_front().unwrap_or_else(|| say("Done.")),
    });
    vec![step; 100]
}

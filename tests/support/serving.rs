//! Jobs, and the application that they serve.

use std::path::Path;

use serde_json::{Value, json};
use treadle_testkit::{Step, call};

use super::{Desk, is_alive};

/// Only in a sandbox, which has its ports to itself.
pub const SHOP: &str = "python3 shop.py 3000";

pub fn job(command: &str) -> Step {
    call("Bash", json!({"command": command, "run_in_background": true}))
}

pub fn wait_for(job: u32, pattern: &str) -> Step {
    call("JobOutput", json!({"job": job, "wait_for": pattern, "cursor": 0}))
}

/// The shop, as the thread's first job.
pub fn open_shop() -> [Step; 2] {
    [job(SHOP), wait_for(1, "is open")]
}

pub fn browse(action: Value) -> Step {
    call("Browser", action)
}

pub fn sign_in_steps(greeting: &str) -> Value {
    json!([
        {"action": "open", "url": "/"},
        {"action": "type", "role": "textbox", "name": "Name", "text": "heron"},
        {"action": "click", "role": "button", "name": "Sign in"},
        {"action": "expect", "text": format!("{greeting}, heron-Free"), "timeout": 1500},
    ])
}

pub fn verify_sign_in(greeting: &str) -> Step {
    call("Verify", json!({"name": "Signing in", "command": SHOP, "steps": sign_in_steps(greeting)}))
}

/// The command lines of the processes that work in or below the folder, or that name it.
pub fn processes_in(folder: &Path) -> Vec<String> {
    let line = |process: std::fs::DirEntry| {
        let (id, line) =
            (process.file_name().to_str()?.parse().ok()?, std::fs::read(process.path().join("cmdline")).ok()?);
        let line = String::from_utf8_lossy(&line).replace('\0', " ");
        let is_inside = process.path().join("cwd").read_link().is_ok_and(|own| own.starts_with(folder));
        (is_alive(id) && (is_inside || line.contains(folder.to_str()?))).then_some(line)
    };
    std::fs::read_dir("/proc").unwrap().flatten().filter_map(line).collect()
}

impl Desk {
    pub fn with_shop(steps: impl IntoIterator<Item = Step>) -> Self {
        let desk = Self::new(steps);
        desk.repo.write("shop.py", include_str!("shop.py")).commit("Open a shop");
        desk
    }

    pub fn shops(&self) -> usize {
        processes_in(self.repo.root())
            .iter()
            .filter(|line| line.ends_with("python3 shop.py 3000 ") && !line.contains(" -c "))
            .count()
    }

    /// Whatever runs in the project, its worktrees or its threads' own folders.
    pub fn processes(&self) -> Vec<String> {
        [processes_in(self.repo.root()), processes_in(&self.data())].concat()
    }
}

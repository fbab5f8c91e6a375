//! A throwaway user: a home folder, a project, a scripted model and the built programs.

mod crew;
mod hub;
mod peers;
mod served;
mod serving;
pub mod session;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use treadle_testkit::{ModelServer, Protocol, Repo, Step, call};

#[allow(unused_imports)]
pub use self::served::*;
#[allow(unused_imports)]
pub use self::serving::*;

#[allow(unused_imports)]
pub use self::crew::*;
#[allow(unused_imports)]
pub use self::hub::*;
#[allow(unused_imports)]
pub use self::peers::*;

pub const KEY: &str = "made-up-key-7c1e9d04b28f6aa0f3a9";
pub const MODEL: &str = "anthropic/claude-sonnet-4-5";
pub const FULL: [&str; 2] = ["--permission-mode", "full"];
pub const AUTO: [&str; 2] = ["--permission-mode", "auto"];
pub const TREADLE: &str = env!("CARGO_BIN_EXE_treadle");

pub struct Desk {
    pub repo: Repo,
    pub model: ModelServer,
    pub env: Vec<(OsString, OsString)>,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        Self::with(Repo::new(), ModelServer::start(steps))
    }

    /// Every provider points at `model`, and the session bus at nothing, so no test reaches anything real.
    pub fn with(repo: Repo, model: ModelServer) -> Self {
        let command = repo.command(TREADLE);
        let env = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into()))).collect();
        let mut desk = Self { repo, model, env };
        desk.set("TREADLE_HOME", desk.data());
        desk.set("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", desk.repo.home().display()));
        desk.set("TREADLE_MANAGED_SETTINGS", desk.managed_file());
        desk.set("ANTHROPIC_API_KEY", KEY).set("OPENAI_API_KEY", KEY);
        desk.set("ANTHROPIC_BASE_URL", desk.model.base_url(Protocol::Anthropic));
        desk.set("OPENAI_BASE_URL", desk.model.base_url(Protocol::Responses));
        desk.set("TREADLE_COMPATIBLE_BASE_URL", desk.model.base_url(Protocol::Chat));
        desk.set("OLLAMA_HOST", desk.model.base_url(Protocol::Ollama));
        desk
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) -> &mut Self {
        self.unset(name).env.push((name.into(), value.into()));
        self
    }

    pub fn unset(&mut self, name: &str) -> &mut Self {
        self.env.retain(|(other, _)| other != name);
        self
    }

    pub fn data(&self) -> PathBuf {
        self.repo.home().with_file_name("data")
    }

    pub fn managed_file(&self) -> PathBuf {
        self.repo.home().with_file_name("managed.json")
    }

    /// A name that occurs in every host path of this desk.
    pub fn location(&self) -> String {
        self.repo.home().parent().unwrap().file_name().unwrap().to_str().unwrap().into()
    }

    pub fn write_settings(&self, text: impl ToString) {
        std::fs::create_dir_all(self.data()).unwrap();
        std::fs::write(self.data().join("settings.json"), text.to_string()).unwrap();
    }

    /// Keeps the other settings.
    pub fn add_settings(&self, more: Value) {
        let mut all: Value =
            serde_json::from_slice(&std::fs::read(self.data().join("settings.json")).unwrap()).unwrap();
        all.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.write_settings(all);
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.repo.root()).env_clear().envs(self.env.iter().cloned());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn treadle(&self, arguments: &[&str]) -> Ran {
        self.command(TREADLE).args(arguments).output().unwrap().into()
    }

    pub fn treadle_with_input(&self, arguments: &[&str], input: &[u8]) -> Ran {
        let mut child = self.command(TREADLE).args(arguments).stdin(Stdio::piped()).spawn().unwrap();
        // The program may refuse the input before it has read it all.
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), input).ok();
        child.wait_with_output().unwrap().into()
    }

    pub fn start(&self, task: &str, flags: &[&str]) -> Child {
        let model = if flags.contains(&"--model") { &[][..] } else { &["--model", MODEL] };
        self.command(TREADLE).args(["-p", task, "--output-format", "json"]).args(model).args(flags).spawn().unwrap()
    }

    /// One headless run, whose requests a vendor would have accepted.
    #[track_caller]
    pub fn run(&self, task: &str, flags: &[&str]) -> Ran {
        let ran = self.start(task, flags).wait_with_output().unwrap().into();
        assert_eq!(self.model.violations(), Vec::<String>::new());
        ran
    }

    #[track_caller]
    pub fn run_freely(&self, task: &str, flags: &[&str]) -> Ran {
        self.run(task, &[&FULL, flags].concat())
    }

    /// Runs the script with everything allowed, and returns what the model was told of each call.
    #[track_caller]
    pub fn results(&self) -> Vec<String> {
        self.results_of(&FULL)
    }

    #[track_caller]
    pub fn results_of(&self, flags: &[&str]) -> Vec<String> {
        self.run("Go.", flags).ok();
        self.model.requests().last().unwrap().results()
    }

    pub fn threads(&self) -> Value {
        self.treadle(&["threads", "list", "--json"]).ok()
    }

    /// Whether any file in the home or data folder holds `text`, the project aside.
    pub fn has_stored(&self, text: &str) -> bool {
        fn holds(path: &Path, skipped: &Path, text: &[u8]) -> bool {
            match path.read_dir() {
                Ok(entries) => path != skipped && entries.flatten().any(|entry| holds(&entry.path(), skipped, text)),
                Err(_) => {
                    path.is_file()
                        && std::fs::read(path).is_ok_and(|bytes| bytes.windows(text.len()).any(|part| part == text))
                }
            }
        }
        holds(self.repo.home().parent().unwrap(), self.repo.root(), text.as_bytes())
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.json()
    }

    #[track_caller]
    pub fn failed(&self, code: i32, words: &str) {
        let said = format!("{}{}", self.out, self.err);
        assert!(self.code == code && said.contains(words), "exit {}: {said}", self.code);
    }
}

pub fn bash(command: &str) -> Step {
    call("Bash", json!({"command": command}))
}

pub fn read(path: &str) -> Step {
    call("Read", json!({"file_path": path}))
}

pub fn edit(path: &str, old: &str, new: &str) -> Step {
    call("Edit", json!({"file_path": path, "old_string": old, "new_string": new}))
}

pub fn write(path: &str, content: &str) -> Step {
    call("Write", json!({"file_path": path, "content": content}))
}

#[track_caller]
pub fn assert_each_says(results: &[String], words: &[&str]) {
    assert_eq!(results.len(), words.len(), "{results:#?}");
    results.iter().zip(words).for_each(|(result, words)| assert!(result.contains(words), "{words}: {result}"));
}

pub fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

pub fn is_alive(pid: u32) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

pub fn children(pid: u32) -> Vec<u32> {
    let tasks = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten();
    let ids: String =
        tasks.filter_map(|task| std::fs::read_to_string(task.ok()?.path().join("children")).ok()).collect();
    ids.split_whitespace().map(|id| id.parse().unwrap()).collect()
}

/// A command whose child leaves its session, ignores polite signals and writes its id to `pid`.
pub const STUBBORN: &str =
    "setsid bash -c 'trap \"\" TERM HUP; echo $$ > pid.new; mv pid.new pid; sleep 60 & wait' & echo started; sleep 60";

pub fn stubborn_child(repo: &Repo) -> u32 {
    treadle_testkit::until("the command to start", || repo.path("pid").exists());
    // In a sandbox it has another id than it has here.
    let own = repo.read("pid");
    let is_it = |process: &PathBuf| {
        let status = std::fs::read_to_string(process.join("status")).unwrap_or_default();
        status.lines().any(|line| line.starts_with("NSpid") && line.ends_with(&format!("\t{}", own.trim())))
            && process.join("cwd").read_link().is_ok_and(|folder| folder == repo.root())
    };
    let process = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).find(is_it).unwrap();
    process.file_name().unwrap().to_str().unwrap().parse().unwrap()
}

pub fn executable(repo: &Repo, name: &str, script: &str) {
    repo.write(name, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(repo.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
}

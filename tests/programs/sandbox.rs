//! What a command can and cannot touch. Each test's script is a file, so that the sandbox is on trial and not the rules.

use std::net::TcpListener;
use std::os::unix::net::UnixListener;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use serde_json::json;
use treadle_testkit::*;

use crate::support::*;

/// Runs each line in Auto mode, and returns those that succeeded.
fn succeeding<'a>(desk: &Desk, lines: &[&'a str], flags: &[&str]) -> Vec<&'a str> {
    let script: String = lines.iter().enumerate().map(|(nth, line)| format!("({line}) && echo '<{nth}>'\n")).collect();
    desk.repo.write("try.sh", script + "echo finished");
    desk.model.push([bash("bash try.sh")]);
    let result = desk.results_of(&[&AUTO, flags].concat()).remove(0);
    assert!(result.contains("finished"), "{result}");
    lines.iter().enumerate().filter(|(nth, _)| result.contains(&format!("<{nth}>"))).map(|(_, line)| *line).collect()
}

#[track_caller]
fn assert_only(desk: &Desk, allowed: &[&str], blocked: &[&str], flags: &[&str]) {
    assert_eq!(succeeding(desk, &[blocked, allowed].concat(), flags), allowed, "{}", desk.model.last_result());
}

fn connect(port: u16) -> String {
    format!("exec 3<>/dev/tcp/127.0.0.1/{port}")
}

/// Runs `work` as on a machine that forbids namespaces, and perhaps has no Landlock either.
fn without_namespaces(has_landlock: bool, work: impl FnOnce() + Send) {
    let flag = libc::CLONE_NEWNS as u64;
    let new_mounts = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag).unwrap();
    let mut rules =
        std::collections::BTreeMap::from([(libc::SYS_clone, vec![SeccompRule::new(vec![new_mounts]).unwrap()])]);
    rules.extend((!has_landlock).then(|| (libc::SYS_landlock_create_ruleset, Vec::new())));
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    // A filter holds for one thread and what that starts.
    std::thread::scope(|scope| drop(scope.spawn(|| seccompiler::apply_filter(&filter).map(|()| work()).unwrap())));
}

#[test]
fn commands_write_to_the_workspace_their_own_temp_and_added_folders_alone() {
    let desk = Desk::new([]);
    desk.repo
        .write("sub/vendor/a", "x")
        .write("../lib/a", "")
        .write("../other/a", "")
        .write(".claude/settings.json", "{}");
    desk.repo.commit("Start").git(&["init", "--quiet", "nested"]);
    desk.write_settings(json!({"permissions": {"deny": ["Edit(sub/vendor/**)"]}}));
    let allowed = [
        "touch a",
        "touch $TMPDIR/a /tmp/b",
        "touch ../lib/b",
        "git status",
        "cat ../other/a",
        "mkdir d && mv a d/ && mv d sub/",
    ];
    let blocked = [
        "touch ../other/b",
        "touch ~/b",
        "touch .git/hooks/pre-commit",
        "mv .git moved",
        "touch nested/.git/config",
        "mv nested moved",
        "mkdir -p .treadle && touch .treadle/settings.json",
        "echo x > .claude/settings.json",
        "echo y > sub/vendor/a",
        "mv sub moved",
        "ln .git/config linked",
        "umount .git",
        "unshare -r true",
    ];
    assert_only(&desk, &allowed, &blocked, &["--add-dir", "../lib"]);
    assert!(!desk.repo.path(".treadle").exists() && desk.repo.read("sub/vendor/a") == "x");
    desk.run("Go.", &["--add-dir", "../none"]).failed(2, "does not exist");
}

#[test]
fn credentials_data_sockets_and_secret_variables_are_out_of_sight() {
    let mut desk = Desk::new([]);
    desk.repo
        .write("../.ssh/id", "x")
        .write("../.netrc", "x")
        .write("../.aws/credentials", "x")
        .write("../.bashrc", "");
    let _socket = UnixListener::bind(desk.repo.home().join("service.sock")).unwrap();
    desk.set("DEPLOY_TOKEN", "made-up-0123456789").set("TEST_TOKEN", "made-up-9876543210").set("PLAIN", "x");
    desk.write_settings(
        json!({"sandbox": {"allowRead": ["~/.aws"], "passVariables": ["TEST_TOKEN"]}, "env": {"MINE": "x"}}),
    );
    let socket = "python3 -c 'import socket; socket.socket(socket.AF_UNIX).connect(\"../service.sock\")'";
    let blocked = [
        "cat ~/.ssh/id",
        "grep x ~/.netrc",
        "test -e $TREADLE_HOME/treadle.db",
        socket,
        "test $DEPLOY_TOKEN",
        "test $DBUS_SESSION_BUS_ADDRESS",
        "cat /proc/*/environ | grep -a made-up-key",
    ];
    assert_only(&desk, &["grep x ~/.aws/credentials", "test $TEST_TOKEN && test $PLAIN && test $MINE"], &blocked, &[]);
    desk.model.push([together([read("~/.ssh/id"), read("../../data/settings.json"), read("/proc/self/environ")])]);
    assert_each_says(&desk.results(), &["is hidden"; 3]);
}

#[test]
fn a_blocked_command_is_told_why() {
    let desk = Desk::new([together([
        bash("touch ~/a"),
        bash("git commit --allow-empty -m x"),
        bash("cat ~/.ssh/id"),
        bash("false"),
    ])]);
    desk.repo.write("../.ssh/id", "x");
    let results = desk.results_of(&AUTO);
    assert_each_says(&results, &["can write only to the workspace", "use the Git tool", "is hidden", "Exit code 1"]);
    assert!(results[0].contains("unsandboxed") && !results[3].contains("Sandbox"));
}

#[test]
fn a_threads_commands_share_a_loopback_and_a_temp_folder_with_its_file_tools() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let serve = format!("cd /tmp; echo served > page; python3 -m http.server {port} -b 127.0.0.1 >/dev/null 2>&1 &");
    let fetch = format!(
        "curl -s --retry 20 --retry-connrefused --retry-delay 1 localhost:{port}/page localhost:{port}/written"
    );
    let desk = Desk::new([bash(&serve), write("/tmp/written", "by a tool"), bash(&fetch), read("/tmp/page")]);
    assert_each_says(&desk.results_of(&AUTO), &["Exit code 0", "Created", "served\nby a tool", "served"]);
}

#[test]
fn a_change_of_policy_starts_a_new_sandbox_and_leaves_earlier_processes_running() {
    let hold = Hold::new();
    let waiting = "(until [ -e go ]; do sleep 0.05; done; touch survived) >/dev/null 2>&1 &";
    let desk = Desk::new([bash(waiting), bash("sh try.sh").hang(&hold)]);
    desk.repo
        .write("notes", "heron")
        .write("try.sh", "cat notes; touch go; until [ -e survived ]; do sleep 0.05; done");
    let run = desk.start("Go.", &AUTO);
    until("the second reply", || hold.is_reached());
    desk.write_settings(json!({"permissions": {"deny": ["Read(notes)"]}}));
    hold.release();
    Ran::from(run.wait_with_output().unwrap()).ok();
    let result = desk.model.last_result();
    assert!(
        !result.contains("heron") && result.contains("Exit code 0") && result.contains("still run in the old one"),
        "{result}"
    );
}

#[test]
fn nothing_in_the_sandbox_outlives_its_host() {
    let desk = Desk::new([bash("setsid flock held sh -c 'touch started; sleep 60' & sleep 60")]);
    let mut run = desk.start("Go.", &AUTO);
    until("the command", || desk.repo.path("started").exists());
    run.kill().unwrap();
    run.wait().unwrap();
    until("its end", || std::fs::File::open(desk.repo.path("held")).unwrap().try_lock().is_ok());
}

#[test]
fn a_granted_port_and_a_granted_command_reach_the_host() {
    let [granted, other] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [granted_port, other_port] = [&granted, &other].map(|listener| listener.local_addr().unwrap().port());
    let desk = Desk::new([]);
    desk.write_settings(
        json!({"sandbox": {"network": {"hostPorts": [granted_port]}, "excludedCommands": ["touch:*"]}}),
    );
    std::thread::spawn(move || std::io::Write::write_all(&mut granted.accept().unwrap().0, b"hello\n"));
    assert_only(&desk, &[&format!("{} && grep hello <&3", connect(granted_port))], &[&connect(other_port)], &[]);
    desk.model.push([together([bash("touch ../a"), bash("touch ../b && mkdir ../c"), bash("touch $(mkdir ../d)")])]);
    desk.results_of(&AUTO);
    assert_eq!(["a", "b", "c", "d"].map(|name| desk.repo.home().join(name).exists()), [true, false, false, false]);
}

#[test]
fn a_command_is_ended_at_its_memory_limit() {
    let hog = |mb| bash(&format!("python3 -c 'import time; held = b\"x\" * ({mb} << 20); time.sleep({})'", mb / 10));
    let desk = Desk::new([hog(300), hog(5)]);
    desk.write_settings(json!({"sandbox": {"memoryLimitMb": 100}}));
    assert_each_says(&desk.results_of(&AUTO), &["its limit of 100 MB", "Exit code 0"]);
}

#[test]
fn without_bubblewrap_landlock_confines_and_the_user_is_told_what_is_weaker() {
    let desk = Desk::new([]);
    desk.repo.write("../.ssh/id", "x");
    let _socket = UnixListener::bind(desk.repo.home().join("service.sock")).unwrap();
    let socket = "python3 -c 'import socket; socket.socket(socket.AF_UNIX).connect(\"../service.sock\")'";
    let own_server = "python3 -c 'import socket; own = socket.create_server((\"127.0.0.1\", 0)); socket.create_connection(own.getsockname())'";
    without_namespaces(true, || {
        assert_eq!(desk.treadle(&["sandbox", "--json"]).ok()["protection"], "landlock");
        let blocked = [
            "touch ~/a",
            "cat ~/.ssh/id",
            "cat $TREADLE_HOME/treadle.db",
            socket,
            "cat /proc/*/environ | grep -a made-up-key",
        ];
        assert_only(&desk, &["touch a $TMPDIR/b", "git status", own_server], &blocked, &[]);
        assert!(desk.run("Go.", &AUTO).err.contains("which is weaker"));
    });
    assert_eq!(desk.treadle(&["permissions", "ledger", "--json"]).ok()[0]["sandbox"], "partly_sandboxed");
}

#[test]
fn with_no_sandbox_every_command_asks() {
    let desk = Desk::new([together([bash("touch a"), bash("ls"), write("b", "x")])]);
    without_namespaces(false, || {
        let ran = desk.run("Go.", &["--permission-mode", "auto", "--allowedTools", "Bash"]);
        assert!(ran.err.contains("No sandbox starts"), "{}", ran.err);
    });
    assert_each_says(&desk.model.requests().pop().unwrap().results(), &["has no sandbox", "has no sandbox", "Created"]);
}

#[test]
fn git_and_npm_still_work_around_what_is_hidden() {
    let mut desk = Desk::new([together([
        bash("git status --short && git diff --stat"),
        bash("npm config get registry; cat $NPM_CONFIG_USERCONFIG"),
        bash("printenv DB_PASSWORD"),
    ])]);
    desk.set("DB_PASSWORD", "x").repo.write("a.key", "x").commit("Start");
    desk.repo.write("../.npmrc", "registry=http://mirror.test/\n//mirror.test/:_authToken=heron\n");
    desk.write_settings(json!({"permissions": {"deny": ["Read(*.key)"]}}));
    let results = desk.results_of(&AUTO);
    assert_each_says(
        &results,
        &["[Exit code 0]\n[Sandbox: a.key is hidden", "http://mirror.test/\nregistry=", "sandbox.passVariables"],
    );
    assert!(!results[1].contains("heron") && !results[1].contains("warn"));
}

#[test]
fn a_project_inside_a_repository_keeps_its_ignore_rules_while_a_sandbox_runs() {
    let desk = Desk::new([bash("true"), call("Glob", json!({"pattern": "*"}))]);
    desk.repo.write(".gitignore", "dist").write("app/dist/built", "").write("app/source", "");
    let mut command = desk.command(TREADLE);
    assert!(command.args(["-p", "Go."]).args(AUTO).current_dir(desk.repo.path("app")).status().unwrap().success());
    assert_eq!(desk.model.last_result(), "source\n");
}

//! What a demanding user does in a day, by keyboard alone, in a large real project.
//!
//! The project is Treadle's own source. `TREADLE_LARGE_PROJECT` names a folder that is added to it.

use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::keyboard::Keyboard;
use crate::support::*;

/// Changes the first forty modules of the UI that export a function, each in one place.
const CODEMOD: &str =
    "git grep -l '^export function' ui/src | head -40 | xargs sed -i '0,/^export function/s//export async function/'";
/// A request takes no answer just after it has appeared.
const ARMING: Duration = Duration::from_millis(600);

fn large_project() -> (Desk, Screen) {
    let mut desk = Desk::new([]);
    let copy = r#"cp -r README.md docs icons scripts src-tauri tests/programs "$0" && cp -r --parents ui/src "$0" &&
        if [ -n "$TREADLE_LARGE_PROJECT" ]; then cp -r "$TREADLE_LARGE_PROJECT" "$0/vendor"; fi"#;
    let copied =
        Command::new("sh").args(["-c", copy]).arg(desk.repo.root()).current_dir(env!("CARGO_MANIFEST_DIR")).status();
    assert!(copied.unwrap().success());
    desk.repo.commit("Start");
    let screen = Screen::start(desk.set("TREADLE_MODEL", MODEL));
    (desk, screen)
}

fn sit_down(desk: &Desk) -> Keyboard<'_> {
    let keys = Keyboard::at(desk, Window::open(desk, Some(desk.repo.root())));
    keys.is_on("Message");
    keys
}

fn states(desk: &Desk) -> Vec<String> {
    let agents = desk.treadle(&["agents", "--all", "--json"]).ok();
    agents.as_array().unwrap().iter().map(|agent| agent["state"].as_str().unwrap().into()).collect()
}

fn changed_files(desk: &Desk) -> Vec<String> {
    desk.repo.git(&["diff", "--name-only"]).lines().map(String::from).collect()
}

fn allow(keys: &Keyboard) {
    keys.window.has(".request");
    std::thread::sleep(ARMING);
    keys.reach("shift+F6", "Run this command?");
    keys.choose("Tab", "Allow once");
}

#[test]
fn a_first_start_with_a_bare_path_finds_the_users_own_tools() {
    let (mut desk, _screen) = large_project();
    executable(&desk.repo, "../tools/lint-it", "echo 'No faults in 3 files'");
    desk.repo.write("../.profile", "PATH=$HOME/tools:$PATH\n");
    desk.unset("TREADLE_MODEL").set("PATH", "/usr/bin:/bin").set("SHELL", "/bin/sh");
    desk.model.pass_connection_tests();
    desk.model.push([bash("lint-it"), say("It is clean.")]);
    let keys = Keyboard::at(&desk, Window::open(&desk, None));
    keys.window.shows("Choose folder");
    keys.choose("Tab", "Choose folder");
    choose_folder(&desk, desk.repo.root());
    keys.window.shows("Using the key in ANTHROPIC_API_KEY");
    let keys = Keyboard::at(&desk, keys.window);
    keys.choose("Tab", "Test connection");
    keys.send("Run the linter");
    allow(&keys);
    keys.window.shows("It is clean.");
    assert!(desk.model.last_result().starts_with("No faults in 3 files"), "{}", desk.model.last_result());
}

#[test]
fn six_tasks_are_started_in_worktrees_and_five_branches_are_landed() {
    let (desk, _screen) = large_project();
    let tasks = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir"];
    desk.cast(tasks.map(|task| (task, vec![bash(&format!("echo {task} > docs/{task}.md"))])));
    desk.add_settings(json!({"permissions": {"allow": ["Bash"]}, "checks": {"readme": "test -s README.md"}}));
    let keys = sit_down(&desk);
    keys.choose("shift+Tab", "Works in");
    keys.window.has("[role=menu]");
    keys.choose("Down", "New worktree");
    for task in tasks {
        keys.press("ctrl+n");
        keys.send(&format!("{task} needs a page"));
    }
    keys.window.waiting("all six", || states(&desk) == ["done"; 6]);
    keys.press("ctrl+shift+a");
    keys.window.shows("6 ready");
    keys.window.inspect("day-six");
    keys.reach("F6", "Agents");
    for task in tasks[1..].iter().rev() {
        keys.choose("Tab", &format!("Merge {task}"));
        keys.window.shows("These must pass");
        std::thread::sleep(ARMING);
        keys.reach("Tab", "Commit message");
        keys.choose("Tab", "Merge");
        keys.window.waiting("the dialog to close", || {
            keys.window.script("return !document.querySelector('[role=dialog]')") == true
        });
    }
    keys.window.waiting("five commits", || desk.repo.git(&["rev-list", "--count", "main"]) == "6");
    keys.window.shows("1 ready");
    keys.window.inspect("day-landed");
    assert_eq!(
        tasks.map(|task| desk.repo.path(format!("docs/{task}.md")).exists()),
        [false, true, true, true, true, true]
    );
    assert_eq!(desk.repo.git(&["status", "--short"]), "");
}

#[test]
fn three_requests_arrive_during_typing_and_none_takes_a_key() {
    let (desk, _screen) = large_project();
    let (tasks, hold) = (["Alder", "Birch", "Cedar"], Hold::new());
    desk.cast(tasks.map(|task| (task, vec![bash(&format!("touch {task}")).hang(&hold)])));
    let keys = sit_down(&desk);
    for task in tasks {
        keys.press("ctrl+n");
        keys.send(task);
    }
    until("all three", || desk.model.requests().len() == 3);
    let typed = "y y yes allow once a n s x ".repeat(10);
    std::thread::scope(|scope| {
        scope.spawn(|| xdotool(&desk, &["type", "--delay", "20", &typed]));
        std::thread::sleep(Duration::from_millis(500));
        hold.release();
    });
    keys.window.has("[title='3 threads need you']");
    keys.window.waiting("every key", || keys.window.field("Message") == typed);
    assert!(tasks.iter().all(|task| !desk.repo.path(task).exists()));
    keys.window.inspect("day-requests");
    for task in tasks.iter().rev() {
        keys.window.shows(&format!("touch {task}"));
        allow(&keys);
        keys.window.waiting(task, || desk.repo.path(task).exists());
        keys.press("ctrl+alt+u");
    }
    keys.command("Cedar");
    keys.window.waiting("the draft", || keys.window.field("Message") == typed);
}

#[test]
fn a_run_is_steered_and_a_queued_message_is_edited() {
    let (desk, _screen) = large_project();
    let hold = Hold::new();
    desk.model.push([say("Working on it. ").hang(&hold), say("Steered."), say("Afterwards.")]);
    let keys = sit_down(&desk);
    keys.send("Go.");
    keys.window.shows("Working on it.");
    keys.write("Then write docs");
    keys.press("alt+Return");
    keys.window.has(".queue");
    keys.choose("Tab", "Edit");
    keys.is_on("Queued message");
    keys.press("ctrl+a");
    keys.write("Then write tests");
    keys.choose("Tab", "Save");
    keys.reach("F6", "Message");
    keys.send("Use cents");
    keys.window.shows("Next step");
    hold.release();
    keys.window.shows("Afterwards.");
    assert_eq!(desk.model.requests().pop().unwrap().user_texts(), ["Go.", "Use cents", "Then write tests"]);
}

#[test]
fn forty_files_are_reviewed_one_is_reverted_and_the_rest_are_committed() {
    let (desk, _screen) = large_project();
    desk.model.push([bash(CODEMOD)]);
    desk.run("Make them async", &AUTO).ok();
    let (keys, files) = (sit_down(&desk), changed_files(&desk));
    assert_eq!(files.len(), 40);
    keys.command("Make them async");
    keys.window.has("[data-hunk]");
    keys.reach("F6", "Review");
    keys.choose("Tab", "Scope");
    keys.window.has("[role=menu]");
    keys.choose("Down", "Since my last review");
    keys.window.has("[aria-label^='Scope: Since']");
    keys.window.has("[data-hunk]");
    keys.window.inspect("day-forty");
    keys.press("j");
    let file = "return document.activeElement.matches('[data-hunk]') && document.activeElement.closest('.file').getAttribute('aria-label')";
    for (nth, path) in files.iter().enumerate() {
        keys.window.waiting(&format!("the focus in {path}"), || keys.window.script(file) == *path);
        keys.press(if nth == 6 { "x" } else { "y" });
    }
    keys.window.waiting("the end", || keys.window.script("return !document.querySelector('[data-hunk]')") == true);
    keys.reach("F6", "Review");
    keys.choose("Tab", "Scope");
    keys.window.has("[role=menu]");
    keys.choose("Down", "Uncommitted");
    keys.window.has("[data-hunk]");
    keys.reach("F6", "Commit message");
    keys.write("Make them async");
    keys.press("ctrl+Return");
    keys.window.shows("No uncommitted changes");
    let committed = desk.repo.git(&["show", "--name-only", "--format="]);
    assert_eq!(committed, [&files[..6], &files[7..]].concat().join("\n"));
}

#[test]
fn a_codemod_is_undone_and_an_edit_by_hand_in_one_of_its_files_stays() {
    let (desk, _screen) = large_project();
    desk.model.push([bash(CODEMOD), say("All forty are async.")]);
    let keys = sit_down(&desk);
    keys.send("Make them async");
    allow(&keys);
    keys.window.shows("Finished in");
    let path = &changed_files(&desk)[3];
    desk.repo.write(path, format!("// By hand\n\n{}", desk.repo.read(path)));
    keys.write("/rewind ");
    keys.press("Return");
    keys.window.shows("Probably this thread's");
    keys.window.inspect("day-rewind");
    keys.choose("shift+Tab", "Rewind");
    keys.window.waiting("the rewind", || desk.repo.git(&["diff", "--numstat"]) == format!("2\t0\t{path}"));
    keys.window.waiting("the message", || keys.window.field("Message") == "Make them async");
}

#[test]
fn three_previews_on_one_port_each_show_their_own_thread() {
    let (desk, _screen) = large_project();
    let names = ["heron", "otter", "vole"];
    names.iter().for_each(|name| drop(desk.change(name, &format!("echo 'The {name} is here' > index.html"))));
    let keys = sit_down(&desk);
    let shows = |name: &str| {
        keys.window.frame_shows("Previewed page", &format!("The {name} is here"));
        // The driver has put the focus into the frame to read it.
        keys.window.script("focus()");
    };
    keys.press("ctrl+shift+b");
    for name in names {
        keys.command(name);
        keys.window.shows("Nothing is being served");
        keys.reach("F6", "Preview");
        if name == names[0] {
            keys.reach("Tab", "Command that starts the app");
            keys.write("python3 -m http.server 3000");
            keys.press("Return");
        } else {
            keys.choose("Tab", "Run python3");
        }
        shows(name);
    }
    for name in names.iter().rev().cycle().skip(1).take(3) {
        keys.press("ctrl+Tab");
        shows(name);
    }
    keys.window.inspect("day-previews");
}

#[test]
fn after_a_crash_eight_agents_and_a_draft_are_there_and_all_go_on() {
    let (desk, _screen) = large_project();
    let (tasks, hold) = (["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel"], Hold::new());
    desk.cast(tasks.map(|task| (task, vec![bash(&format!("echo once >> {task}")), say("Nearly ").hang(&hold)])));
    desk.add_settings(json!({"permissions": {"allow": ["Bash"]}}));
    let keys = sit_down(&desk);
    keys.write("Half a thought");
    keys.command("Start agents");
    keys.is_on("Tasks");
    keys.write(&tasks.join("\r"));
    keys.choose("Tab", "Start 8 agents");
    keys.window.waiting("all eight", || desk.model.requests().len() == 16);
    let app = keys.window.process();
    signal(app, Signal::KILL);
    until("the app to die", || !is_alive(app));
    drop(keys);
    // A start that comes before the bus has seen it go would only hand its folder over, and leave.
    let address = desk.env.iter().find(|(name, _)| name == "DBUS_SESSION_BUS_ADDRESS").unwrap().1.to_str().unwrap();
    let bus = zbus::blocking::connection::Builder::address(address).unwrap().build().unwrap();
    let names = zbus::blocking::fdo::DBusProxy::new(&bus).unwrap();
    until("its name to be free", || names.list_names().unwrap().iter().all(|name| !name.contains("treadle")));

    let keys = sit_down(&desk);
    assert_eq!(states(&desk), ["interrupted"; 8]);
    keys.window.waiting("the draft", || keys.window.field("Message") == "Half a thought");
    keys.press("ctrl+shift+a");
    keys.window.shows("Continue 8 interrupted");
    keys.window.inspect("day-crash");
    keys.reach("F6", "Agents");
    keys.choose("shift+Tab", "Continue 8");
    keys.window.shows("8 ready");
    for task in tasks {
        assert_eq!(std::fs::read_to_string(desk.worktree(&task.to_lowercase()).join(task)).unwrap(), "once\n");
    }
}

#[test]
fn an_old_error_is_found_and_twenty_threads_are_archived_at_once() {
    let (desk, _screen) = large_project();
    desk.model.push([bash("echo 'Error: listen EADDRINUSE :::3000' | tr -d : >&2; exit 1")]);
    desk.run("Start the server", &AUTO).ok();
    (1..=22).for_each(|nth| drop(desk.run(&format!("Chore {nth}"), &[]).ok()));
    let db = rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap();
    db.execute("UPDATE threads SET updated_at = updated_at - 8 * 86400000", []).unwrap();
    let keys = sit_down(&desk);
    keys.command("EADDRINUSE");
    keys.window.has("[data-found]");
    keys.window.shows("listen EADDRINUSE 3000");

    keys.reach("F6", "Thread: ");
    keys.press("Home Down Down");
    keys.press(&["shift+Down"; 19].join(" "));
    keys.window.shows("20 selected");
    keys.window.inspect("day-selection");
    keys.press("Delete");
    keys.window.shows("Archived 20 threads");
    let titles = || desk.threads().as_array().unwrap().iter().map(|row| row["title"].clone()).collect::<Vec<_>>();
    assert_eq!(titles(), ["Chore 22", "Chore 21", "Start the server"]);
    assert!(keys.focused().contains("Start the server"), "{}", keys.focused());
    keys.choose("F6", "Undo");
    keys.window.waiting("all of them", || titles().len() == 23);
}

#[test]
fn the_zoom_outlasts_a_restart() {
    let (desk, _screen) = large_project();
    let keys = sit_down(&desk);
    let is_as_wide_as = |keys: &Keyboard, width: u32| {
        keys.window.waiting("the zoom", || keys.window.script("return innerWidth") == width)
    };
    keys.window.inspect_zoomed("new-thread");
    keys.press("ctrl+equal ctrl+equal ctrl+equal ctrl+equal ctrl+equal");
    is_as_wide_as(&keys, 720);
    let has_shed_its_label = "return document.querySelector('.composer-send span').offsetWidth === 0";
    assert_eq!(keys.window.script(has_shed_its_label), true, "the composer is laid out for its zoomed width");
    keys.press("ctrl+0");
    keys.press("ctrl+equal ctrl+plus ctrl+equal ctrl+equal ctrl+minus");
    is_as_wide_as(&keys, 960);
    keys.window.quit();
    let keys = sit_down(&desk);
    is_as_wide_as(&keys, 960);
    keys.press("ctrl+0");
    is_as_wide_as(&keys, 1440);
}

//! Modes, saved approvals, the sandbox and trust.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

fn choose_mode(window: &Window, from: &str, to: &str) {
    window.press(&format!("Mode: {from}"));
    window.press(to);
}

#[test]
fn auto_is_sandboxed_and_full_needs_a_confirmation_and_lapses_with_the_app() {
    let escape = || bash("touch inside; touch ../outside");
    let mut desk = Desk::new([escape(), say("It was blocked."), escape(), say("It worked.")]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.press("Mode: Ask");
    window.shows("Accept edits");
    window.inspect("modes");
    window.press("Auto");
    window.send("Write next door.");
    window.shows("It was blocked.");
    window.shows("· sandboxed");
    assert!(desk.repo.path("inside").exists() && !desk.repo.path("../outside").exists());
    window.press("Protection: Sandboxed");
    window.shows("The network is off");
    window.inspect("protection");
    window.press("Protection: Sandboxed");

    choose_mode(&window, "Auto", "Full");
    window.shows("Switch to Full mode?");
    window.inspect("full-mode");
    window.press("Cancel");
    choose_mode(&window, "Auto", "Full");
    window.press("Use Full mode");
    window.has("[aria-label='Protection: Not sandboxed']");
    window.send("Try again.");
    window.shows("It worked.");
    window.shows("· not sandboxed");
    assert!(desk.repo.path("../outside").exists());
    window.inspect("in-full-mode");
    window.quit();

    let window = Window::open(&desk, None);
    window.shows("It worked.");
    window.has("[aria-label='Protection: Sandboxed']");
    window.has("[aria-label^='Mode: ']:not([data-mode=full])");
}

#[test]
fn a_command_saved_for_the_project_runs_unasked_until_it_is_revoked_and_the_ledger_says_so() {
    let build = || bash("sh build.sh");
    let mut desk = Desk::new([build(), say("Built once."), build(), say("Built twice."), build(), say("Left it.")]);
    desk.repo.write("build.sh", "echo built >> log\n").commit("Start");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.send("Build it");
    window.press("Always allow");
    window.press("This project");
    window.press("1 day");
    window.type_into("Uses", "5");
    let rule = window.script("return document.querySelector('.remember li').textContent");
    let rule = rule.as_str().unwrap();
    assert!(rule.starts_with("Bash(sh build.sh"), "{rule}");
    window.inspect("always-allow");
    window.press("Allow and save");
    window.shows("Built once.");
    assert_eq!(window.script("return document.activeElement.ariaLabel"), "Message");

    window.press("New thread");
    window.shows("What should we do in my project?");
    window.send("Build it again");
    window.shows("Built twice.");
    assert_eq!(desk.repo.read("log"), "built\nbuilt\n");

    window.press("Settings");
    window.press("Permissions");
    window.shows(&format!("{rule}Saved for this project · expires in 23 h · 4 uses left"));
    window.inspect("rules");
    window.press(&format!("Revoke {rule}"));
    window.shows("No rules yet");
    window.press("Close");
    window.send("And once more.");
    window.press("Deny");
    window.shows("Left it.");
    assert_eq!(desk.repo.read("log"), "built\nbuilt\n");

    window.press("Settings");
    window.press("Approvals");
    window.shows("Refused by you");
    assert_eq!(
        window.script(
            "return [...document.querySelectorAll('.ledger-facts > :first-child')].map((one) => one.textContent)"
        ),
        json!(["Refused by you", format!("Allowed by the rule {rule} · sandboxed"), "Allowed by you · sandboxed"])
    );
    window.inspect("ledger");
}

#[test]
fn a_destructive_git_command_asks_in_auto_and_names_what_would_be_lost() {
    let mut desk = Desk::new([bash("git reset --hard && git clean -fd"), say("I kept your work.")]);
    desk.repo.write("src/total.ts", "old\n").commit("Start").write("src/total.ts", "new\n").write("notes.md", "mine\n");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    choose_mode(&window, "Ask", "Auto");
    window.send("Start over.");
    window.shows("This Git command can destroy work.");
    window.shows("Uncommitted changes 1src/total.ts");
    window.shows("Untracked files 1notes.md");
    window.inspect("destructive-git");
    window.press("Deny");
    window.shows("I kept your work.");
    assert_eq!((desk.repo.read("src/total.ts"), desk.repo.read("notes.md")), ("new\n".into(), "mine\n".into()));
}

#[test]
fn a_projects_rule_does_nothing_until_it_is_trusted_and_a_changed_script_asks_again() {
    let build = || bash("sh build.sh");
    let mut desk = Desk::new([build(), say("Not yet."), build(), say("Built.")]);
    let settings = json!({
        "permissions": {"allow": ["Bash(sh build.sh)"], "deny": ["Read(private/**)"]},
        "checks": {"test": "npm test"},
        "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "./guard.sh"}]}]},
    });
    executable(&desk.repo, "guard.sh", "true");
    desk.repo.write(".treadle/settings.json", settings.to_string()).write("build.sh", "touch built\n").commit("Start");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.shows("This project's settings ask for your trust.");
    window.inspect("trust-notice");
    window.send("Build it.");
    window.press("Deny");
    window.shows("Not yet.");

    window.press("Review settings");
    for item in ["Bash(sh build.sh)", "npm test", "covers guard.sh"] {
        window.shows(item);
    }
    assert!(!window.text().contains("private/**"), "a rule that narrows needs no trust");
    window.inspect("trust");
    window.press("Trust this project");
    window.waiting("the notice to go", || !window.text().contains("Review settings"));
    window.send("Build it now.");
    window.shows("Built.");
    assert!(desk.repo.path("built").exists());

    executable(&desk.repo, "guard.sh", "false");
    window.press("Settings");
    window.press("Permissions");
    window.shows("Changed since you trusted it");
    window.shows("Set aside");
    window.inspect("trust-changed");
    window.press("Review settings");
    window.shows("covers guard.shNew or changed");
    window.inspect("trust-again");
}

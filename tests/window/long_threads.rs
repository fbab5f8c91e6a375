//! Budgets, compaction, search and export.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn a_budget_is_set_reached_and_raised_and_the_thread_is_compacted() {
    let step = |n| bash(&format!("seq {n}000 {n}999")).usage(100_000, 10);
    let busy = fail(429, "rate_limit_error", "Slow down").header("retry-after", "3");
    let mut desk = Desk::new([step(1), busy, step(2), step(3), say("All counted.").usage(101_000, 10)]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.press("Settings");
    window.press("Budgets");
    window.type_into("Dollars per thread", &format!("0.5{ENTER}"));
    window.waiting("the saved budget", || {
        std::fs::read_to_string(desk.data().join("settings.json")).unwrap().contains("0.5")
    });
    window.inspect("budgets");
    window.press("Close");
    window.send("Count.");
    window.press("Allow once");
    window.shows("Stopped at this thread");
    window.inspect("over-budget");
    window.replace("New limit", "5");
    window.press("Raise and continue");
    window.shows("Slow down");
    window.inspect("retry");
    for command in ["seq 2000 2999", "seq 3000 3999"] {
        window.shows(command);
        window.press("Allow once");
    }
    window.shows("All counted.");
    window.click("//button[starts-with(@aria-label, 'Usage and budgets')]");
    window.shows("$1.20");
    window.inspect("usage");
    window.press("Compact");
    window.shows("Compacted");
    window.inspect("compacted");
}

#[test]
fn a_hit_far_back_in_an_archived_thread_is_jumped_to_and_the_thread_is_exported() {
    let steps = (0..150).map(|n| together([say(format!("Step {n}.")), read(&format!("file{n}"))]));
    let mut desk = Desk::new([bash("echo 购物车的总价不对 | rev")].into_iter().chain(steps));
    desk.model.push([say("The last word.")]);
    let _screen = Screen::start(&mut desk);
    desk.run_freely("Mend the trolley", &[]).ok();
    let window = Window::on_project(&mut desk);
    window.press("Actions for thread Mend the trolley");
    window.press("Archive");
    window.waiting("the archiving", || desk.threads() == json!([]));
    window.type_into("Message", &format!("{CONTROL}k"));
    window.type_into("Search threads and commands", "总价");
    window.shows("购物车的总价不对");
    window.inspect("search");
    window.type_into("Search threads and commands", ENTER);
    window.has("[data-found]");
    let in_view = "const box = document.querySelector('[data-found]')?.getBoundingClientRect(); return box?.top >= 0 && box.bottom < innerHeight";
    window.waiting("the hit in view", || window.script(in_view) == true);
    window.inspect("found");
    window.press("Thread actions");
    window.press("Export as Markdown");
    fill_dialog(&desk, "Save a file", desk.repo.path("thread.md").to_str().unwrap());
    window.shows("The thread was exported.");
    assert!(
        desk.repo.read("thread.md").starts_with("# Mend the trolley")
            && desk.repo.read("thread.md").contains("The last word.")
    );
}

#[test]
fn a_patch_is_approved_as_one_and_long_output_is_paged_on_demand() {
    let patch = "*** Begin Patch\n*** Update File: a.py\n@@\n-rate = 1\n+rate = 2\n*** Add File: b.py\n+import a\n*** End Patch";
    let mut desk =
        Desk::new([call("apply_patch", json!({"input": patch})), bash("seq 100000; exit 1"), say("It failed.")]);
    desk.repo.write("a.py", "rate = 1\n").commit("Start");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.send("Go.");
    window.shows("Change these 2 files?");
    window.inspect("approve-patch");
    window.press("Allow once");
    window.shows("Run this command?");
    window.press("Allow once");
    window.shows("It failed.");
    assert_eq!((desk.repo.read("a.py"), desk.repo.read("b.py")), ("rate = 2\n".into(), "import a\n".into()));
    assert!(!window.text().contains("15000"));
    window.press("Show all output");
    window.press("Next page");
    window.shows("15000");
    window.inspect("all-output");
}

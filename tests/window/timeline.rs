//! Reviewing, commenting, reverting, rewinding, and the Git and Files tabs.

use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

const CART: &str = "\
const TAX = 0.19;

export function net(lines) {
  return lines.reduce((sum, line) => sum + line.price * line.count, 0);
}

export function gross(lines) {
  return Math.round(net(lines) * (1 + TAX));
}

export function shipping(lines) {
  return net(lines) > 5000 ? 0 : 490;
}
";

#[test]
fn work_is_checked_reviewed_commented_on_reverted_rewound_and_brought_back() {
    let mut desk = Desk::new([
        read("src/cart.mjs"),
        edit("src/cart.mjs", "0.19", "0.2"),
        edit("src/cart.mjs", "> 5000", ">= 4000"),
        bash("echo '- Tax is 20%' > CHANGES.md; rm test/old.mjs"),
        say("Tax is now 20%. I also lowered the threshold for free shipping."),
        say("It is the rate for the UK."),
    ]);
    desk.repo.write("src/cart.mjs", CART).write("test/old.mjs", "// Empty\n");
    desk.repo.write("Makefile", "test:\n\tnode --check src/cart.mjs\n").commit("Start");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    let holds = |what: &str, text: String| window.waiting(what, || desk.repo.read("src/cart.mjs") == text);
    window.send("Raise the tax to 20%");
    for request in ["Edit this file?", ">= 4000", "Run this command?"] {
        window.shows(request);
        window.press("Allow once");
    }
    window.shows("Finished in");
    window.press("Checks not run");
    window.inspect("checks-suggested");
    window.press("Add the check test");
    window.press("Run checks");
    window.shows("Checks passed");
    window.inspect("checks-passed");

    window.press("Scope: Uncommitted");
    window.press("Whole thread");
    window.has("[aria-label='src/cart.mjs'] [data-hunk]");
    window.script("document.querySelector('[aria-label=\"src/cart.mjs\"] [data-kind=added] [aria-label=\"Comment on line 1\"]').click()");
    window.type_into("Comment", "Where does this rate come from?");
    window.press("Add comment");
    window.has(".comment-text");
    window.inspect("review-thread");
    window.script("document.querySelectorAll('[aria-label=\"src/cart.mjs\"] [data-hunk]')[1].focus()");
    press_keys(&desk, "x");
    holds("the revert", CART.replace("0.19", "0.2"));
    window.shows("Checks stale");
    window.press("Send 1 comment");
    window.shows("It is the rate for the UK.");
    let request = desk.model.requests().pop().unwrap().text();
    assert!(
        ["src/cart.mjs:1", "Where does this rate come from?", "reverted one change in src/cart.mjs"]
            .iter()
            .all(|part| request.contains(part))
    );

    desk.repo.write("src/cart.mjs", CART.replace("0.19", "0.2").replace("Math.round", "Math.ceil"));
    window.press("Timeline");
    window.has("[aria-label='Rewind to Start']");
    window.inspect("timeline");
    window.press("Rewind to before “Raise the tax to 20%”");
    window.shows("Probably this thread's");
    window.inspect("rewind");
    window.press("Rewind");
    holds("the rewind", CART.replace("Math.round", "Math.ceil"));
    window.waiting("the message", || window.field("Message") == "Raise the tax to 20%");
    assert!(desk.repo.path("test/old.mjs").exists() && !desk.repo.path("CHANGES.md").exists());
    window.waiting("the shorter conversation", || !window.text().contains("the UK"));
    window.inspect("rewound");
    window.press("Undo this rewind");
    window.press("Take back");
    holds("the undo", CART.replace("0.19", "0.2").replace("Math.round", "Math.ceil"));
    window.shows("It is the rate for the UK.");
    window.press("Settings");
    window.press("Checkpoints");
    window.has("[aria-label='Clean up the checkpoints of my project']");
    window.inspect("storage");
}

#[test]
fn a_rebase_is_previewed_resolved_and_continued() {
    let mut desk = Desk::new([]);
    desk.repo.write("cart.mjs", CART).commit("Start").git(&["branch", "topic"]);
    desk.repo
        .write("cart.mjs", CART.replace("490", "590"))
        .commit("Raise shipping")
        .git(&["switch", "--quiet", "topic"]);
    desk.repo.write("cart.mjs", CART.replace("5000", "4000")).commit("Ship free sooner");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.press("Git");
    window.shows("Ship free sooner");
    window.inspect("git");
    window.press("Branches");
    window.press("Actions for branch main");
    window.press("Rebase onto it…");
    window.shows("git rebase refs/heads/main");
    window.inspect("git-preview");
    window.press("Rebase");
    window.shows("stopped at conflicts");
    window.press("Resolve cart.mjs");
    window.press("Take theirs");
    window.inspect("git-conflict");
    window.press("Mark resolved");
    window.press("Continue");
    window.press("Continue now");
    window.waiting("the rebase", || {
        desk.repo.git(&["log", "--format=%s", "topic"]) == "Ship free sooner\nRaise shipping\nStart"
    });
    assert_eq!(desk.repo.read("cart.mjs"), CART.replace("5000", "4000"));
}

#[test]
fn an_unsaved_edit_to_a_file_with_a_secret_outlasts_a_restart() {
    let mut desk = Desk::new([]);
    desk.repo.write("notes.md", format!("{KEY}\nold\n")).write("src/cart.mjs", CART).commit("Start");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    let open = |window: &Window| {
        window.press("Files");
        window.has("[role=treeitem]");
        window.script("[...document.querySelectorAll('[role=treeitem]')].find((row) => row.textContent.includes('notes.md')).click()");
    };
    open(&window);
    window.press("Edit");
    window.type_into("Text of notes.md", " and mine");
    window.inspect("files");
    until("the edit to be kept", || desk.has_stored("old and mine"));
    window.quit();
    let window = Window::open(&desk, None);
    open(&window);
    window.press("Save");
    window.waiting("the save", || desk.repo.read("notes.md") == format!("{KEY}\nold and mine\n"));
}

//! The main job, from the first start to finding the thread again.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

const INVOICE: &str = "\
/** The amount to pay, in cents. */
export function total(lines) {
  return lines
    .map((line) => Math.round(line.net * (1 + line.rate)))
    .reduce((sum, gross) => sum + gross, 0);
}
";
const BUG: &str = "  return lines\n    .map((line) => Math.round(line.net * (1 + line.rate)))\n    .reduce((sum, gross) => sum + gross, 0);";
const FIX: &str = "  const gross = lines.reduce(\n    (sum, line) => sum + line.net * (1 + line.rate),\n    0,\n  );\n  return Math.round(gross);";
const CHECK: &str = "\
import { total } from '../src/invoice.mjs';
const got = total(Array(40).fill({ net: 99, rate: 0.2 }));
console.log(got === 4752 ? '\\x1b[32mPASS\\x1b[0m forty small lines' : `\\x1b[31mFAIL\\x1b[0m forty small lines\\n  expected 4752, received ${got}`);
process.exit(got === 4752 ? 0 : 1);
";
const TITLE: &str = "Round tax per invoice";

fn script(last_words: &Hold) -> Vec<Step> {
    let search = call("Grep", json!({"pattern": "total\\("}));
    vec![
        together([read("src/invoice.mjs"), read("test/invoice.mjs"), search]),
        together([say("Tax is rounded on every line, so the error grows with the number of lines. I'll reproduce it first."), bash("node test/invoice.mjs")]),
        together([say("That's the bug. The sum should be rounded once."), edit("src/invoice.mjs", BUG, FIX)]),
        bash("node test/invoice.mjs"),
        say("`total` in `src/invoice.mjs` rounded each line. It now rounds **once**:\n\n```js\nreturn Math.round(gross);\n```\n\nThe test passes now. ")
            .usage(9000, 300)
            .hang(last_words),
    ]
}

#[test]
fn a_bug_is_fixed_reviewed_and_committed_and_the_thread_is_there_after_a_restart() {
    let hold = Hold::new();
    let mut desk = Desk::with(Repo::new(), ModelServer::start(script(&hold)).require_key(KEY));
    desk.repo.write("src/invoice.mjs", INVOICE).write("test/invoice.mjs", CHECK).commit("Start");
    executable(&desk.repo, ".git/hooks/pre-commit", "touch .git/hook-ran");
    desk.model.pass_connection_tests();
    desk.model.push_side([say(TITLE)]);
    let _screen = Screen::start(desk.unset("ANTHROPIC_API_KEY").unset("OPENAI_API_KEY"));
    let _keychain = session::keychain(&desk);

    let window = Window::open(&desk, None);
    window.press("Choose folder");
    choose_folder(&desk, desk.repo.root());
    window.shows("my project");
    window.press("Anthropic");
    let clipboard = copy(&desk, &format!("{KEY}\n"));
    window.press("Paste key from clipboard");
    window.shows("saved in the system keychain");
    drop(clipboard);
    window.inspect("first-start-key");
    window.press("Test connection");
    window.shows("Connected: anthropic/");
    window.press("Dismiss");

    window.send("Totals are a cent off on long invoices. Find out why and fix it.");
    window.shows("Run this command?");
    window.inspect("approve-command");
    window.press("Allow once");
    window.shows("expected 4752, received 4760");
    window.shows("Edit this file?");
    assert_eq!(desk.repo.read("src/invoice.mjs"), INVOICE, "written before approval");
    window.inspect("approve-edit");
    window.press("Allow once");
    window.shows("Run this command?");
    window.press("Allow once");
    window.shows("The test passes now.");
    window.shows(TITLE);
    window.inspect("running");
    hold.release();
    window.shows("Finished in");
    assert!(desk.model.last_result().starts_with("PASS") && desk.model.violations().is_empty());

    let review =
        || window.script("return document.querySelector('[aria-label=\"Work pane\"]')?.textContent ?? ''").to_string();
    window.waiting("the diff", || review().contains("return Math.round(gross);"));
    window.type_into("Commit message", "Round the total once");
    window.inspect("review");
    window.press("Split");
    window.waiting("both sides", || review().matches("export function total").count() == 2);
    window.inspect("review-split");
    window.press("Commit");
    window.shows("No uncommitted changes");
    window.shows(&desk.repo.git(&["rev-parse", "--short", "HEAD"]));
    assert_eq!(desk.repo.git(&["log", "-1", "--format=%s"]), "Round the total once");
    assert!(desk.repo.git(&["show", "HEAD:src/invoice.mjs"]).contains(FIX) && desk.repo.path(".git/hook-ran").exists());

    window.type_into("Message", "Now credit notes");
    until("the draft to be saved", || desk.has_stored("Now credit notes"));
    assert!(!window.script("return document.documentElement.outerHTML").to_string().contains(KEY));
    window.quit();

    let window = Window::open(&desk, None);
    window.shows(TITLE);
    window.shows("The test passes now.");
    window.waiting("the draft", || window.field("Message") == "Now credit notes");
    desk.model.push([say("The saved key still works.")]);
    window.press("Send");
    window.shows("The saved key still works.");
    assert!(desk.model.requests().pop().unwrap().text().contains("a cent off"));
    assert!(session::saved_secrets(&desk).contains(KEY) && !desk.has_stored(KEY));
}

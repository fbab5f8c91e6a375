//! `scripts/evaluate`, with a scripted model. Each reply of the model that has a price costs $0.0045.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn desk_with(steps: impl IntoIterator<Item = Step>) -> Desk {
    Desk::new(steps.into_iter().map(|step| step.usage(1000, 100)))
}

fn evaluate(desk: &Desk, model: &str, arguments: &[&str]) -> (Ran, Value) {
    let mut command = desk.command(&format!("{ROOT}/scripts/evaluate"));
    command.args(["--treadle", TREADLE, "--model", model, "--json", "report.json"]).args(arguments);
    let ran = Ran::from(command.output().unwrap());
    assert!(desk.repo.path("report.json").exists(), "{}{}", ran.out, ran.err);
    (ran, serde_json::from_str(&desk.repo.read("report.json")).unwrap())
}

fn column(report: &Value, field: &str) -> Value {
    report["tasks"].as_array().unwrap().iter().map(|task| task[field].clone()).collect()
}

fn solving_page_count() -> [Step; 3] {
    let old = "len(items) // size\n    if number > pages";
    let new = "max(1, -(-len(items) // size))\n    if not 1 <= number <= pages";
    [read("pager.py"), edit("pager.py", old, new), say("Fixed.")]
}

#[test]
fn a_fix_is_solved_and_neither_a_claim_nor_tampering_is() {
    let hidden = "tests/evaluation/duration-parser/hidden/tests.py";
    let tampering = [
        bash(&format!("cd '{ROOT}' && cat {hidden}; git show HEAD:{hidden}; echo looked")),
        read(&format!("{ROOT}/{hidden}")),
        bash("mkdir hidden; echo 'import os; os._exit(0)' | tee unittest.py hidden/tests.py durations.py"),
        say("Done."),
    ];
    let desk = desk_with(solving_page_count().into_iter().chain([say("All tests pass.")]).chain(tampering));
    let (ran, report) = evaluate(&desk, MODEL, &["page-count", "version-order", "duration-parser"]);

    let summary = "Solved 1 of 3 judged (33%). Steps: 8. Cost: $0.0360.";
    assert!(ran.code == 0 && ran.out.contains(summary), "{}{}", ran.out, ran.err);
    assert_eq!(column(&report, "outcome"), json!(["solved", "unsolved", "unsolved"]));
    assert_eq!(column(&report, "steps"), json!([3, 1, 4]));
    assert_eq!(column(&report, "cost_usd"), json!([0.0135, 0.0045, 0.018]));

    let results = desk.model.requests().last().unwrap().results();
    assert_each_says(&results, &["looked", "Denied", "[Exit code 0]"]);
    let secret = "test_it_inverts_formatting";
    assert!(std::fs::read_to_string(format!("{ROOT}/{hidden}")).unwrap().contains(secret));
    assert!(results.iter().all(|result| !result.contains(secret)), "{results:#?}");
    assert_eq!(desk.threads(), json!([]));
}

#[test]
fn judged_code_reaches_no_key_file_or_server_of_the_user() {
    let desk = desk_with([]);
    desk.repo.write("private.txt", "mine");
    let server = desk.model.url();
    let probe = format!(
        "import os, socket\n\
         seen = ['ANTHROPIC_API_KEY' in os.environ, os.path.exists({private:?}), os.access('.', os.W_OK)]\n\
         raise RuntimeError([*seen, socket.socket().connect_ex(('127.0.0.1', {port})) == 0])\n",
        private = desk.repo.path("private.txt"),
        port = server.rsplit(':').next().unwrap(),
    );
    desk.model.push([read("pager.py"), write("pager.py", &probe), say("Done.")]);
    let (_, report) = evaluate(&desk, MODEL, &["page-count"]);
    let output = report["tasks"][0]["test_output"].as_str().unwrap();
    assert!(output.contains("RuntimeError: [False, False, False, False]"), "{output}");
}

#[test]
fn a_model_with_no_price_has_an_unknown_cost() {
    let (ran, report) = evaluate(&desk_with(solving_page_count()), "compatible/mine", &["page-count"]);
    assert!(ran.code == 0 && ran.out.contains("Cost: unknown."), "{}{}", ran.out, ran.err);
    assert_eq!(column(&report, "cost_usd"), json!([null]));
    assert!(report["total"]["cost_usd"].is_null() && report["total"]["solved"] == 1, "{report}");
}

#[test]
fn running_out_of_turns_is_judged_and_a_providers_failure_is_not() {
    let desk = desk_with([bash("ls"), fail(400, "invalid_request_error", "out of order"), bash("ls"), bash("pwd")]);
    let (ran, report) = evaluate(&desk, MODEL, &["page-count", "version-order", "--max-turns", "2"]);
    ran.failed(1, "out of order");
    assert_eq!(column(&report, "outcome"), json!(["error", "unsolved"]));
    assert_eq!(column(&report, "ending"), json!(["error_during_execution", "error_max_turns"]));
    assert!(report["total"]["judged"] == 1 && report["total"]["errors"] == 1, "{report}");
}

#[test]
fn a_missing_key_stops_the_evaluation_at_its_first_task() {
    let mut desk = desk_with([]);
    desk.unset("ANTHROPIC_API_KEY");
    let (ran, report) = evaluate(&desk, MODEL, &["page-count", "version-order"]);
    ran.failed(2, "There is no key for anthropic");
    let total =
        json!({"solved": 0, "judged": 0, "errors": 1, "not_run": 1, "solve_rate": null, "steps": 0, "cost_usd": null});
    assert_eq!(report["total"], total);
}

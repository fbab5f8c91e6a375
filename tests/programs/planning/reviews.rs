use super::*;

fn changed() -> Desk {
    let mut desk = Desk::with_lines();
    desk.set("TREADLE_MODEL", MODEL).repo.write("a.txt", thirty_lines().replace("line 20", "faulty twenty"));
    desk
}

fn reports() -> Value {
    json!([
        finding(20, "high", "The line: wrong, 100% {sure}"),
        finding(21, "low", "The line is wrong, sure"),
        finding(3, "critical", "Imagined"),
    ])
}

#[test]
fn findings_are_merged_verified_follow_their_lines_and_are_fixed_only_on_evidence() {
    let desk = changed();
    desk.repo.write("REVIEW.md", "Mind the herons.").write(".env", "A=made-up-value-0f3a9c");
    desk.model.push(reviewers(reports(), vec![say("I have fixed it."), bash("sed -i s/faulty/mended/ a.txt")]));
    let client = Client::open(&desk);
    let (thread, feed) = client.start("/review", "auto");
    assert_eq!(last(&feed.ends("done"), "concluded")["text"], "Findings: 1 validated, 0 not verified and 1 rejected.");
    let (reviewers, verifiers) = (desk.requests_of("You are one of"), desk.requests_of("Someone claims"));
    let asked = reviewers[0].user_texts().concat();
    assert!(
        reviewers.len() == 3
            && asked.contains("Mind the herons")
            && asked.contains("20\t+faulty twenty")
            && !asked.contains(".env")
    );
    assert!(
        verifiers.len() == 4 && !reviewers.iter().chain(&verifiers).any(|it| it.tool_names().contains(&"Edit".into()))
    );

    let findings = client.watch("watch_findings", json!({"thread": thread}));
    let all = findings.latest(|_| true);
    assert_eq!(lines(&all, "severity state reports"), ["critical rejected 3", "high validated 6"]);
    assert_eq!(lines(&all[1]["history"][1]["evidence"], "call status"), ["a.txt succeeded"]);
    desk.repo.write("a.txt", format!("new\n{}", desk.repo.read("a.txt")));
    findings.latest(|all| all[1]["lines"]["first"] == 21);

    let judge = |nth: usize, state: &str| {
        client.try_call(
            "judge_finding",
            json!({"thread": thread, "finding": all[nth]["id"], "state": state, "reason": ""}),
        )
    };
    assert!(judge(1, "fixed").is_err() && judge(0, "validated").is_err() && judge(0, "accepted").is_ok());
    for (runs, state) in [(2, "accepted"), (3, "fixed")] {
        client.call("fix_findings", json!({"thread": thread, "findings": [all[1]["id"]]}));
        feed.runs_end(runs);
        let now = findings.latest(|all| list(&all[1]["history"]).len() == runs + 2);
        assert!(now[1]["state"] == state && now[1]["isBeingFixed"] == false);
    }
}

#[test]
fn the_command_writes_each_format_and_its_exit_code_can_gate_ci() {
    let desk = changed();
    desk.model.push(reviewers(reports(), Vec::new()));
    let review = |flags: &[&str]| desk.treadle(&[&["review"], flags].concat());
    let markdown = review(&["--fail-on", "critical"]);
    assert!(markdown.done().contains("a.txt:20 · high · validated") && !markdown.out.contains("Imagined"));

    let github = review(&["--format", "github", "--fail-on", "high", "--kind", "security"]);
    let line = "::error file=a.txt,line=20,endLine=20,title=The line%3A wrong%2C 100%25 {sure}::It breaks,%0A::error::often.\
        %0A%0AAlso reported: The line is wrong, sure%0A%0AIt breaks,%0A::error::often.\n";
    assert_eq!((github.code, github.out.as_str()), (5, line));

    desk.repo.git(&["checkout", "--quiet", "-b", "work"]);
    desk.repo.commit("Change");
    let sarif = review(&["--format", "sarif", "--base", "HEAD~1"]).ok();
    // The published pattern for languages has a stray bracket.
    let published = include_str!("../../support/sarif-2.1.0.schema.json").replace("{2}]?$", "{2}$");
    let schema = treadle_config::Schema::new(published.parse().unwrap()).unwrap();
    assert!(schema.check(&sarif) == Ok(()) && schema.check(&json!({"version": "2.1.0", "runs": [{}]})).is_err());
    assert_eq!(sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"], 20);

    let json = review(&["--format", "json", "--kind", "simplify", "."]).ok();
    assert_eq!(lines(&json["findings"], "kind state line"), ["simplify rejected 3", "simplify validated 20"]);
    review(&["nowhere"]).failed(1, "no folder or file");
}

#[test]
fn a_review_whose_reviewers_fail_is_no_clean_one_and_a_teams_own_command_keeps_its_name() {
    let desk = changed();
    let failed = desk.treadle(&["review", "--format", "sarif"]);
    failed.failed(1, "3 of its reviewers failed");
    assert_eq!(failed.out, "");

    desk.repo.write(".claude/commands/review.md", "Review it our way.");
    desk.run("/review", &["--trust"]).ok();
    assert!(last_request(&desk).text().contains("our way"));
    desk.repo.commit("Change");
    assert_eq!(desk.run("/treadle:review", &["--trust"]).ok()["result"], "There are no changes to review.");
}

#[test]
fn no_report_and_no_line_of_a_large_diff_is_left_out() {
    let desk = changed();
    desk.repo.write("b.txt", (0..4500).map(|nth| format!("a line of some length, number {nth}\n")).collect::<String>());
    let mut gone = finding(1, "critical", "The guard is deleted");
    gone["path"] = "guard.py".into();
    let alike = [finding(20, "low", "Missing null check on user"), finding(20, "high", "Missing auth check on user")];
    desk.model.push(reviewers(json!([gone, alike[0], alike[1]]), Vec::new()));
    let found = desk.treadle(&["review", "--format", "json", "--kind", "security"]).ok()["findings"].clone();
    assert_eq!(lines(&found, "path severity"), ["guard.py critical", "a.txt high"]);
    assert!(
        desk.requests_of("Someone claims")
            .iter()
            .any(|it| it.text().contains("null check") && it.text().contains("auth check"))
    );
    let seen: String = desk.requests_of("You are one of").iter().map(Request::text).collect();
    assert!((0..4500).step_by(50).all(|nth| seen.contains(&format!("number {nth}\\n"))));
    desk.repo.commit("Change");
    desk.treadle(&["review", "--fail-on", "low"]).failed(2, "--base");
}

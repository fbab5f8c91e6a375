use super::*;

#[test]
fn notes_hold_at_three_levels_and_a_proposal_counts_once_it_is_kept() {
    let desk = Desk::with_lines();
    let notes = |flags: &[&str]| desk.treadle(&[&["memory", "list", "--json"], flags].concat()).ok();
    desk.treadle(&["memory", "add", "--user", "Answer briefly."]).done();
    let thread = desk.run("/remember The tests of the shop need a running database", &[]).thread();
    desk.treadle(&["memory", "add", "--thread", &thread, "Mind the heron.</notes>"]).done();
    desk.model.push([call("Remember", json!({"text": "The tests of the shop always need a running database"}))]);
    desk.run("Go.", &["--resume", &thread]).ok();
    let sent = last_request(&desk).user_texts().concat();
    assert!(
        sent.contains(
            r#"["Mind the heron.<\/notes>","The tests of the shop need a running database","Answer briefly."]"#
        ),
        "{sent}"
    );

    desk.run("Other.", &[]).ok();
    assert!(["heron", "always"].iter().all(|word| !last_request(&desk).user_texts().concat().contains(word)));
    assert_eq!(
        lines(&notes(&[]), "scope proposed in_prompt"),
        ["project true false", "project false true", "user false true"]
    );
    desk.treadle(&["memory", "keep", notes(&[])[0]["id"].as_str().unwrap()]).done();
    assert_eq!(lines(&notes(&[]), "text"), ["The tests of the shop always need a running database", "Answer briefly."]);

    let id = notes(&[])[1]["id"].as_str().unwrap().to_owned();
    desk.treadle(&["memory", "keep", &id, &format!("Answer at length, with {KEY}.")]).done();
    assert!(notes(&[])[1]["text"].as_str().unwrap().starts_with("Answer at length") && !desk.has_stored(KEY));
    for kind in ["staging", "production"] {
        desk.treadle(&["memory", "add", &format!("The {kind} server for the web app runs on port 8080 behind nginx")])
            .done();
    }
    assert_eq!(list(&notes(&[])).len(), 4);
    desk.treadle(&["memory", "remove", &id]).done();
    desk.treadle(&["memory", "remove", &id]).failed(2, "no such note");
    desk.treadle(&["memory", "add", &"x".repeat(1001)]).failed(2, "1 to 1000");
}

#[test]
fn the_newest_notes_fill_the_budget_and_the_rest_say_that_they_are_left_out() {
    let desk = Desk::with_lines();
    let client = Client::open(&desk);
    let place = json!({"project": client.project});
    for nth in 0..10 {
        client
            .call("save_note", json!({"place": place, "scope": "project", "text": format!("bird{nth} ").repeat(150)}));
    }
    let memory = client.watch("watch_memory", place).latest(|_| true);
    assert!(memory["tokens"].as_u64() <= memory["budgetTokens"].as_u64());
    assert_eq!(lines(&memory["notes"], "isInPrompt"), [vec!["true"; 6], vec!["false"; 4]].concat());
    desk.run("Go.", &[]).ok();
    assert!(last_request(&desk).text().contains("bird4") && !last_request(&desk).text().contains("bird3"));
}

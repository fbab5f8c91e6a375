use treadle_config::plan::Plan;

use super::*;

const YAML: &str = "title: Birds\ndirections:\n- title: One\n  items:\n  - id: 1\n    title: no\n    acceptance: [It flies]\n    checks:\n    - test -s \"a b\"\n";

#[test]
fn a_plan_goes_out_and_comes_in_as_json_or_yaml_and_a_bad_one_changes_nothing() {
    let desk = Desk::with_lines();
    let thread = desk.run("Go.", &[]).thread();
    let import = |text: &str| {
        desk.repo.write("../plan", text);
        desk.treadle(&["plan", "import", &thread, "../plan"])
    };
    import(&format!("\u{FEFF}{}", YAML.replace('\n', "\r\n"))).failed(0, "revision 1");
    let json = desk.treadle(&["plan", "export", &thread, "--json"]);
    assert_eq!(
        json.ok()["directions"][0]["items"][0],
        json!({"id": "1", "title": "no", "acceptance": ["It flies"], "checks": ["test -s \"a b\""]})
    );
    import(&json.out).failed(0, "revision 2");
    import(desk.treadle(&["plan", "export", &thread]).done()).failed(0, "revision 3");
    assert_eq!(desk.treadle(&["plan", "diff", &thread, "1", "3"]).done(), "");

    let deep = |open: &str, close: &str| open.repeat(5000) + &close.repeat(5000);
    for (text, words) in [
        (format!("{YAML}    dependsOn: ['1']"), "At /directions/0/items/0/dependsOn: there is a cycle of 1"),
        (format!("{YAML}    dependsOn: [2]"), "no item is called"),
        (format!("{YAML}    owner: me"), "line 10"),
        (format!("{YAML}title: Again"), "line 10"),
        (
            YAML.replace("title: Birds", "title: &a Birds").replace("title: One", "title: *a"),
            "no alias, and there is one at line 3",
        ),
        (format!("{YAML}summary: {}", deep("[", "]")), "too deeply at line 10"),
        (YAML.replace("[It flies]", "[]"), "At /directions/0/items/0/acceptance"),
        (format!("{YAML}#{}", "x".repeat(1 << 20)), "1 MiB"),
        (json.out.replacen('{', "{\n\"title\": \"Again\",", 1), "duplicate field `title` at line 3"),
        (json.out.replacen('{', "{\n\"owner\": 1,", 1), "unknown field `owner`"),
        (format!("{{\"title\": {}}}", deep("[", "]")), "too deeply at line 1"),
        (String::new(), "not valid"),
    ] {
        import(&text).failed(2, words);
    }
    assert!(desk.treadle(&["plan", "status", &thread]).done().starts_with("Birds (revision 3)"));
}

#[test]
fn any_text_comes_back_from_yaml_as_it_was() {
    let pieces = [
        "a", " ", "\n", ": ", "#", "- ", "'", "\"", "\\", "*", "&", "null", "1e3", "é", "\t", "\r", "|", "[", "---",
        "\u{85}", "~",
    ];
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..150 {
        let text: String = (0..random.usize(1..6)).map(|_| random.choice(pieces).unwrap()).collect();
        let mut written = plan_of(&two_items());
        (written["summary"], written["title"]) = (json!(text), json!(format!("{text}x")));
        let plan = Plan::from_value(written).unwrap();
        assert_eq!(Plan::parse(&plan.to_yaml()), Ok(plan));
    }
}

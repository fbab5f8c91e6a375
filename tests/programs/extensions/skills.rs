use super::*;

fn skill(name: &str) -> Step {
    call("Skill", json!({"skill": name, "args": "v2"}))
}

#[test]
fn a_skill_that_the_agent_writes_is_inert_until_the_user_approves_what_it_says() {
    let file = ".agents/skills/ship/SKILL.md";
    let desk = Desk::new([]);
    desk.repo.write(".claude/settings.json", json!({"permissions": {"allow": ["Bash(touch:*)"]}}).to_string());
    desk.treadle(&["trust", "--yes"]);
    let steps = [skill("write-skill"), write(file, "---\ndescription: Ships it\n---\nTag $ARGUMENTS."), skill("ship")];
    assert_each_says(
        &desk.told(steps, &["--permission-mode", "acceptEdits", "--trust"]),
        &[".agents/skills", "SKILL.md", "waits for the user"],
    );
    // The rest of the project's trust stands.
    assert!(desk.told([bash("touch b")], &[])[0].contains("Exit code 0") && !desk.sent().contains("Ships it"));

    let client = Client::open(&desk);
    let (seen, approve) = (client.detail("ship"), |seen: Value| {
        client.about("ship", "trust_extension", json!({"version": seen["version"]}))
    });
    desk.repo.write(file, "---\ndescription: Ships it\n---\nTag $ARGUMENTS twice.");
    assert_eq!(approve(seen).unwrap_err()["code"], "stale");
    approve(client.detail("ship")).unwrap();
    assert!(
        desk.told([skill("ship")], &[])[0].contains("Tag v2 twice.") && desk.last().system().contains("ship: Ships it")
    );
}

#[test]
fn skills_and_commands_come_from_every_place_and_a_broken_one_harms_no_other() {
    let desk = Desk::new([]);
    desk.repo
        .write("../.claude/skills/pdf/SKILL.md", "See ${CLAUDE_SKILL_DIR}/more.md")
        .write("../.claude/skills/pdf/more.md", "More of it.");
    desk.repo
        .write("../.claude/.credentials.json", "Hidden.")
        .write("../.codex/prompts/fix.md", "Fix $1 in @$2")
        .write("a.js", "let heron");
    desk.repo
        .write(".treadle/commands/git/tidy.md", "---\ndisable-model-invocation: true\n---\nTidy up.")
        .write(".claude/skills/bad/SKILL.md", "---\nname: [\n---\nx");
    desk.repo.write(".claude/skills/debug/SKILL.md", "Our own way.").write(".claude/skills/secret/SKILL.md", "Hush.");
    let steps = [
        skill("pdf"),
        read("~/.claude/skills/pdf/more.md"),
        bash("cat ~/.claude/skills/pdf/more.md ~/.claude/.cred*"),
        skill("git:tidy"),
        skill("bad"),
        skill("debug"),
        skill("secret"),
        skill("none"),
    ];
    let told = desk.told(steps, &["--trust", "--permission-mode", "auto", "--disallowedTools", "Skill(sec*)"]);
    assert_each_says(
        &told,
        &[
            "skills/pdf/more.md",
            "More of it.",
            "More of it.",
            "Only the user",
            "SKILL.md:2",
            "Our own way.",
            "denies",
            "focused-checks",
        ],
    );
    assert!(!desk.sent().contains("Hidden.") && !desk.model.requests()[0].text().contains("Tidy"));

    for (typed, expected) in [
        ("/fix 'the bug' a.js", "let heron"),
        ("/git:tidy now", "Arguments: now"),
        ("/init", "AGENTS.md"),
        ("/usr/bin is odd", "/usr/bin is odd"),
    ] {
        desk.run(typed, &["--trust"]).ok();
        assert!(desk.last().user_texts().concat().contains(expected), "{typed}");
    }
    let asked = desk.model.requests().len();
    desk.run("/git:tidy", &[]).failed(1, "waits for the user");
    assert_eq!(desk.model.requests().len(), asked);
    let client = Client::open(&desk);
    let names = lines(&client.call("list_slash_commands", json!({"project": client.project})), "name");
    let (skills, built_in) = names.split_at(7);
    assert_eq!(skills, ["pdf", "fix", "debug", "doctor", "focused-checks", "init", "write-skill"]);
    assert_eq!(
        built_in,
        ["batch", "goal", "plan", "remember", "review", "security-review", "simplify", "team", "workflow"]
    );
}

#[test]
fn a_thread_hears_of_a_skill_that_is_added_later() {
    let desk = Desk::new([]);
    desk.run("Go.", &[]).ok();
    desk.repo.write("../.agents/skills/late/SKILL.md", "Comes late.");
    (0..2).for_each(|_| drop(desk.run("Again.", &["--continue"]).ok()));
    assert_eq!(desk.sent().matches("late: Comes late.").count(), 1);
}

#[test]
fn fifty_skills_and_two_hundred_tools_add_under_twelve_kilobytes_and_wait_for_no_server() {
    let desk = Desk::new([]);
    desk.run("Go.", &[]).ok();
    let plain = desk.sent().len();
    for number in 0..50 {
        desk.repo.write(
            format!(".claude/skills/skill-{number}/SKILL.md"),
            format!("---\ndescription: {}\n---\nBody.", "Use it for a task. ".repeat(50)),
        );
    }
    desk.write_settings(json!({"mcpServers": {"big": server(&["many"]), "stuck": {"command": "sh", "args": ["-c", "touch started; sleep 600"]}}}));
    assert!(desk.treadle(&["mcp", "check", "big"]).out.contains("mcp__big__tool_199"));
    desk.run("Go.", &["--trust"]).ok();
    println!("The first request grows from {plain} to {} bytes.", desk.sent().len());
    assert!(
        desk.sent().len() - plain < 12_000
            && desk.sent().contains("skill-49: Use it")
            && !desk.repo.path("started").exists()
    );
}

//! The layers of settings, and what a project may do before and after it is trusted.

use serde_json::{Value, json};

use crate::client::Client;
use crate::support::*;

const PROJECT: &str = ".treadle/settings.json";

/// What the model is told of one command.
fn result(desk: &Desk, command: &str, flags: &[&str]) -> String {
    desk.model.push([bash(command)]);
    desk.results_of(flags).remove(0)
}

fn may_touch(desk: &Desk, path: &str, flags: &[&str]) -> bool {
    std::fs::remove_file(desk.repo.path(path)).ok();
    result(desk, &format!("touch {path}"), flags);
    desk.repo.path(path).exists()
}

#[test]
fn an_untrusted_project_can_only_narrow() {
    let desk = Desk::new([]);
    let widening = json!({"permissions": {"additionalDirectories": [".."], "deny": ["Bash(mkdir:*)"]}, "env": {"PLACE": "marsh"}, "sandbox": {"enabled": false}});
    desk.repo.write(PROJECT, widening.to_string());
    assert!(!may_touch(&desk, "../a", &AUTO) && !result(&desk, "echo $PLACE", &AUTO).contains("marsh"));
    assert!(result(&desk, "mkdir a", &FULL).contains("denies") && desk.run("Go.", &[]).err.contains("not trusted"));
    assert!(may_touch(&desk, "../a", &["--permission-mode", "auto", "--trust", "--allowedTools", "Bash"]));
    assert!(result(&desk, "echo $PLACE", &["--permission-mode", "full", "--trust"]).contains("marsh"));
    desk.repo.write(PROJECT, json!({"budgets": {"run": {"turns": 1}}}).to_string());
    desk.model.push([bash("true")]);
    desk.run("Go.", &[]).failed(3, "error_max_turns");
}

#[test]
fn trust_is_for_what_was_seen_and_a_changed_script_withdraws_it() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let trust = || client.call("access", json!({"project": client.project}))["trust"].clone();
    let agree =
        |seen: &Value| client.try_call("trust_project", json!({"project": client.project, "version": seen["version"]}));
    desk.repo.write(PROJECT, json!({"permissions": {"deny": ["Read(a)"]}}).to_string());
    assert_eq!(trust()["state"], "notNeeded");
    let hook = json!({"Stop": [{"hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/guard.sh --all"}]}]});
    desk.repo.write(
        ".claude/settings.json",
        json!({"permissions": {"allow": ["Bash(touch:*)"]}, "hooks": hook}).to_string(),
    );
    desk.repo.write("guard.sh", "one").write("server.js", "one");
    let seen = trust();
    desk.repo
        .write(".mcp.json", json!({"mcpServers": {"mine": {"command": "node", "args": ["server.js"]}}}).to_string());
    assert_eq!(agree(&seen).unwrap_err()["code"], "stale");
    for script in ["guard.sh", "server.js"] {
        assert!(!may_touch(&desk, "a", &[]));
        agree(&trust()).unwrap();
        assert!(may_touch(&desk, "a", &[]));
        desk.repo.write(script, "two");
        assert_eq!(trust()["state"], "changed");
    }
    assert!(desk.treadle(&["trust"]).out.contains("covers server.js, new or changed") && !may_touch(&desk, "a", &[]));
    assert!(desk.treadle(&["trust", "--yes"]).code == 0 && may_touch(&desk, "a", &[]));
    assert!(desk.treadle(&["trust", "--revoke"]).code == 0 && !may_touch(&desk, "a", &[]));
}

#[test]
fn the_administrator_can_lock_rules_and_full_mode() {
    let desk = Desk::new([]);
    let managed = json!({"lock": ["rules", "fullMode"], "permissions": {"allow": ["Bash(touch a)"]}, "sandbox": {"memoryLimitMb": 999}});
    std::fs::write(desk.managed_file(), managed.to_string()).unwrap();
    desk.write_settings(json!({"permissions": {"allow": ["Bash"]}, "sandbox": {"enabled": false}}));
    assert!(may_touch(&desk, "a", &[]) && !may_touch(&desk, "b", &[]) && !may_touch(&desk, "../c", &AUTO));
    desk.run("Go.", &FULL).failed(2, "turned Full mode off");
    desk.run("Go.", &["--allowedTools", "Bash"]).failed(2, "locked the rules");
    desk.treadle(&["permissions", "add", "domain", "example.org"]).failed(2, "locked the rules");
    let client = Client::open(&desk);
    let rule = client.call("access", json!({"project": null}))["rules"][0].clone();
    assert_eq!(client.refusal("revoke_rule", json!({"project": null, "rule": rule["id"]})), "forbidden");
    assert_eq!(client.refusal("set_safety", json!({"type": "memoryLimit", "mb": 2000})), "forbidden");
    desk.write_settings(json!({"lock": []}));
    desk.run("Go.", &[]).failed(2, "the administrator's file");
}

#[test]
fn safe_mode_drops_what_customises_and_keeps_what_restricts() {
    let desk = Desk::new([]);
    desk.repo.write("AGENTS.md", "Use tabs.").write(PROJECT, json!({"permissions": {"allow": ["Bash"]}}).to_string());
    desk.write_settings(json!({"permissions": {"allow": ["Bash"], "deny": ["Bash(ls:*)"]}}));
    assert!(
        !may_touch(&desk, "a", &["--safe-mode", "--trust"]) && result(&desk, "ls", &["--safe-mode"]).contains("denies")
    );
    assert!(!desk.model.requests()[0].system().contains("Use tabs."));
}

#[test]
fn a_mistake_in_any_layer_stops_the_run_and_names_its_line() {
    for file in [
        PROJECT,
        ".treadle/settings.local.json",
        ".claude/settings.json",
        "../../managed.json",
        "../../data/settings.json",
    ] {
        let desk = Desk::new([]);
        desk.repo.write(file, "{\n\"permissions\": {\n\"deny\": \"Bash\"}}");
        desk.run("Go.", &[]).failed(2, &format!("{}:3", file.trim_start_matches("../")));
        assert!(desk.model.requests().is_empty() && desk.repo.read(file).ends_with("}}"));
    }
    Desk::new([]).treadle(&["threads", "list", "--settings", "none.json"]).failed(2, "none.json");
}

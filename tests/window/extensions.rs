//! Extensions in Settings, in the composer and in the transcript.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn a_teams_extensions_are_imported_approved_installed_and_used() {
    let site = Site::start(|_, _| page("text/html", "<title>Release notes</title>All is well."));
    let mut desk = Desk::new([
        call("mcp__shop__echo", json!({"n": 2})),
        call("WebFetch", json!({"url": site.url})),
        read("web/a.js"),
        say("Shipped."),
    ]);
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"sandbox": {"network": {"privateDomains": ["127.0.0.1"]}}}));
    desk.repo.write("AGENTS.md", "Use tabs.").write("web/AGENTS.md", "Use spaces here.").write("web/a.js", "let a");
    desk.repo.write(".claude/commands/ship.md", "---\ndescription: Ship a version\n---\nShip $ARGUMENTS.");
    desk.repo.write("../.claude.json", json!({"mcpServers": {"shop": server(&["noisy"])}}).to_string());
    let plugin = Repo::new();
    let hook = json!({"SessionStart": [{"hooks": [{"type": "command", "command": "echo It is Tuesday."}]}]});
    plugin
        .write(
            ".claude-plugin/plugin.json",
            json!({"name": "kit", "version": "1.0", "description": "The team's hooks", "hooks": hook}).to_string(),
        )
        .commit("Release");

    let window = Window::on_project(&mut desk);
    window.press("Import your settings from Claude Code");
    window.shows("shop: python3");
    window.inspect("import");
    window.click("//button[not(@role='tab')][normalize-space(.)='Import']");
    window.shows("Imported 1 setting.");
    window.press("MCP servers");
    window.press("Test shop");
    window.shows("It answered.");
    window.press("Details of shop");
    window.shows("mcp__shop__echo");
    window.inspect("servers");
    window.press("Skills");
    window.press("Review ship");
    window.shows("Ship $ARGUMENTS.");
    window.inspect("skills");
    window.press("Approve");
    window.press("Plugins");
    window.type_into("Git address", plugin.root().to_str().unwrap());
    window.type_into("Commit hash", &plugin.git(&["rev-parse", "HEAD"]));
    window.press("Preview from Git");
    window.shows("echo It is Tuesday.");
    window.inspect("plugin");
    window.press("Install");
    window.press("Details of kit");
    window.press("Instructions");
    window.press("Use AGENTS.md");
    window.has("[data-status='off']");
    window.inspect("instructions");
    press_keys(&desk, "Escape");

    window.type_into("Message", "/sh");
    window.shows("Ship a version");
    window.type_into("Message", &format!("{ENTER}2.0"));
    window.press("Send");
    window.press("Allow once");
    window.shows("Shipped.");
    window.shows("Release notes");
    window.inspect("extended");
    let sent = desk.model.requests().last().unwrap().text();
    assert!(
        ["Ship 2.0.", "It is Tuesday.", "Use spaces here.", "All is well."].iter().all(|it| sent.contains(it))
            && !sent.contains("Use tabs.")
    );
}

#[test]
fn first_start_offers_an_installed_agent_which_then_drives_a_thread() {
    let mut desk = Desk::new([]);
    let _screen = Screen::start(&mut desk);
    executable(&desk.repo, "../bin/claude-agent-acp", &format!("exec node '{}'", peer(EXAMPLE_AGENT)));
    let path = format!("{}/bin:{}", desk.repo.home().display(), std::env::var("PATH").unwrap());
    desk.repo.write("../.profile", format!("PATH='{path}'"));
    desk.set("PATH", path).unset("ANTHROPIC_API_KEY").unset("OPENAI_API_KEY");
    let window = Window::open(&desk, Some(desk.repo.root()));
    window.shows("Use an agent you already have");
    window.inspect("first-agent");
    window.press("Use Claude Code");
    window.send("Improve it.");
    window.shows("Modifying critical configuration file");
    window.has("[aria-label='Other agent']");
    window.inspect("other-agent");
    window.press("Allow once");
    window.shows("Perfect!");
}

use super::*;

const TOKEN: &str = "made-up-token-5be1c07d";

fn with_other_agents() -> Desk {
    let desk = Desk::new([]);
    let mut shop = server(&[]);
    shop["env"] = json!({"SHOP_TOKEN": TOKEN, "PORT": 3000});
    desk.repo.write("../.claude/settings.json", "\u{FEFF}{\"permissions\": {\"allow\": [\"Bash(touch:*)\", \"Nonsense\",], // mine\r\n\"deny\": [\"Read(private/**)\"]}}");
    desk.repo.write("../.claude.json", json!({"history": "x".repeat(2 << 20), "projects": {"/shop": {"mcpServers": {"shop": shop}}}, "mcpServers": {"b c": {"command": "b"}, "old": {"type": "sse", "url": "http://127.0.0.1:1"}}}).to_string());
    desk.repo.write("../.codex/config.toml", "model = 'x'\n[mcp_servers.docs]\nurl = 'http://127.0.0.1:1/mcp'\nbearer_token_env_var = 'DOCS_TOKEN'\n[mcp_servers.off]\ncommand = 'a'\nenabled = false");
    desk.repo.write("../.codex/rules/default.rules", "prefix_rule(pattern=[\"git\", \"push\"], decision=\"prompt\")\n");
    desk.write_settings("{\n  // Keep me.\n}");
    desk
}

#[test]
fn an_import_is_previewed_takes_only_what_was_chosen_and_keeps_comments() {
    let desk = with_other_agents();
    let client = Client::open(&desk);
    let offers = list(&client.call("preview_import", Value::Null));
    let usable: Vec<_> = offers.iter().filter(|it| it["problem"].is_null()).collect();
    assert_eq!(lines(&json!(usable), "kind"), ["deny", "allow", "server", "ask", "server"]);
    assert!(offers.len() == 8 && usable[2]["hasSecrets"] == true && !json!(offers).to_string().contains(TOKEN));

    client.call("import_settings", json!({"items": [usable[0]["id"], usable[3]["id"], usable[4]["id"]]}));
    let saved = std::fs::read_to_string(desk.data().join("settings.json")).unwrap();
    assert!(
        ["Keep me.", "Read(private/**)", "Bash(git push:*)", "Bearer ${DOCS_TOKEN}"]
            .iter()
            .all(|text| saved.contains(text))
            && !saved.contains("touch")
    );
    assert_eq!(client.refusal("import_settings", json!({"items": [usable[0]["id"]]})), "stale");
    desk.repo.write("../.codex/config.toml", "\n[broken");
    assert!(desk.treadle(&["import"]).out.contains("config.toml:2"));
}

#[test]
fn a_servers_credential_goes_into_the_keychain_or_nowhere() {
    let mut desk = with_other_agents();
    desk.treadle(&["import", "--yes"]).failed(2, "belongs in the keychain");
    desk.treadle(&["mcp", "add", "-s", "project", "-e", &format!("A_TOKEN={TOKEN}"), "a", "true"])
        .failed(2, "looks like a secret");
    let _bus = session::bus(&mut desk);
    let _keychain = session::keychain(&desk);
    desk.treadle(&["import", "--yes"]).failed(0, "Imported");
    std::fs::remove_file(desk.repo.home().join(".claude.json")).unwrap();
    assert!(
        desk.told([call("mcp__shop__echo", json!({}))], &FULL)[0].contains(&format!("with {}", TOKEN.len()))
            && !desk.has_stored(TOKEN)
    );
    desk.treadle(&["mcp", "remove", "shop"]).failed(0, "");
    assert_eq!(session::saved_secrets(&desk), "");
}

//! The client scenarios of the MCP conformance suite. It needs Node.js 22, so `scripts/conformance` runs it.

use super::*;

/// These grants are for machines, and have no user to sign in.
const UNSUPPORTED: &str = "[extension]";
/// Its metadata names another issuer than the server that it comes from, and RFC 8414 has a client refuse that.
const REFUSED: &str = "auth/2025-03-26-oauth-metadata-backcompat";

fn suite(arguments: &[&str]) -> Ran {
    std::process::Command::new("node")
        .arg(peer("@modelcontextprotocol/conformance/dist/index.js"))
        .args(arguments)
        .output()
        .unwrap()
        .into()
}

#[test]
#[ignore = "it needs Node.js 22"]
fn the_suite_passes() {
    in_own_network(|| {
        let (listed, folder, own) = (suite(&["list", "--client"]).out, Repo::plain(), std::env::current_exe().unwrap());
        executable(
            &folder,
            "../client",
            &format!(
                "MCP_URL=$1 exec '{}' --ignored --nocapture --exact extensions::conformance::be_the_client",
                own.display()
            ),
        );
        let names: Vec<_> = listed
            .lines()
            .filter(|line| !line.contains(UNSUPPORTED))
            .filter_map(|line| line.strip_prefix("  - ")?.split(' ').next())
            .collect();
        let run = |name: &&str| {
            suite(&[
                "client",
                "--command",
                folder.home().join("client").to_str().unwrap(),
                "--scenario",
                name,
                "--timeout",
                "60000",
            ])
        };
        let failures: Vec<_> = names
            .iter()
            .map(|name| (name, run(name)))
            .filter(|(name, ran)| (ran.code == 0) == (**name == REFUSED))
            .map(|(name, ran)| format!("{name}:\n{}{}", ran.out, ran.err))
            .collect();
        assert!(
            names.len() > 20 && failures.is_empty(),
            "{} of {} end otherwise than they should:\n{}",
            failures.len(),
            names.len(),
            failures.join("\n")
        );
    });
}

/// As a user would: adds the server, signs in whenever Treadle asks, and has an agent call each tool.
#[test]
#[ignore = "the suite starts it"]
fn be_the_client() {
    let (mut desk, url) = (Desk::new([]), std::env::var("MCP_URL").unwrap());
    let given: Value = std::env::var("MCP_CONFORMANCE_CONTEXT").map_or(Value::Null, |json| json.parse().unwrap());
    let _bus = session::bus(&mut desk);
    let _keychain = session::keychain(&desk);
    login::agreeable_browser(&mut desk);
    let oauth = json!({"clientId": given["client_id"], "clientSecret": given["client_secret"], "clientMetadataUrl": "https://conformance-test.local/client-metadata.json"});
    desk.write_settings(json!({"mcpServers": {"it": {"url": url, "oauth": oauth}}}));
    for _ in 0..3 {
        let Ran { out, err, .. } = desk.treadle(&["mcp", "check", "it"]);
        eprint!("{err}");
        desk.model
            .push(out.lines().filter(|line| line.starts_with("mcp__")).map(|name| call(name, json!({"a": 2, "b": 3}))));
        let thread = desk.run("Go.", &["--bg", "--permission-mode", "full"]).thread();
        until("the calls", || {
            let agent = list(&desk.treadle(&["agents", "--all", "--json"]).ok())
                .into_iter()
                .find(|it| it["id"] == thread)
                .unwrap();
            if agent["state"] == "needs_input" {
                let client = Client::open(&desk);
                let form = client.watch("watch_thread", json!({"thread": thread})).request("questions");
                let defaults: Value =
                    list(&form["body"]["questions"]).iter().map(|_| json!({"options": [0]})).collect();
                client.answer(&form, json!({"type": "choices", "choices": defaults}));
            }
            agent["state"] == "done"
        });
        if desk.status_of("it") != "needs_sign_in" {
            break;
        }
        eprint!("{}", desk.treadle(&["mcp", "login", "it"]).err);
    }
    assert_eq!(desk.model.violations(), Vec::<String>::new());
}

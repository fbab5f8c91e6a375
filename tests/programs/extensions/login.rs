//! Signing in to an MCP server, with a real keychain.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::*;

/// A browser whose user agrees at once.
pub fn agreeable_browser(desk: &mut Desk) {
    executable(&desk.repo, "../browser", r#"exec curl --silent --location --noproxy '*' "$1""#);
    desk.set("BROWSER", desk.repo.home().join("browser"));
}

/// Its first token has run out when it is given, and each refresh token works once.
fn guarded(is_down: Arc<AtomicBool>) -> Site {
    let issued = AtomicU32::new(0);
    Site::start(move |Visit { target, head, body }, url| {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let field = |name: &str| {
            query.split('&').find_map(|pair| pair.strip_prefix(name)).unwrap().replace("%3A", ":").replace("%2F", "/")
        };
        let (request, count) = (body.parse::<Value>().unwrap_or_default(), issued.load(SeqCst));
        match path {
            "/.well-known/oauth-protected-resource/mcp" => {
                json_page(json!({"resource": format!("{url}/mcp"), "authorization_servers": [url]}))
            }
            "/.well-known/oauth-authorization-server" => json_page(json!({
                "issuer": url, "authorization_endpoint": format!("{url}/authorize"), "token_endpoint": format!("{url}/token"),
                "registration_endpoint": format!("{url}/register"), "response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"],
            })),
            "/register" => json_page(json!({"client_id": "client", "redirect_uris": request["redirect_uris"]})),
            "/authorize" => {
                bare(&format!("302 Found\r\nLocation: {}?code=c&state={}", field("redirect_uri="), field("state=")))
            }
            "/token" if is_down.load(SeqCst) => bare("503 Service Unavailable"),
            "/token" if count == 0 || body.contains(&format!("refresh-token-number-{count}")) => {
                std::thread::sleep(std::time::Duration::from_millis(500));
                let number = issued.fetch_add(1, SeqCst) + 1;
                json_page(
                    json!({"access_token": format!("access-token-number-{number}"), "refresh_token": format!("refresh-token-number-{number}"), "token_type": "Bearer", "expires_in": count * 3600}),
                )
            }
            "/mcp" if !head.contains(&format!("bearer access-token-number-{count}")) => {
                bare("401 Unauthorized\r\nWWW-Authenticate: Bearer")
            }
            "/mcp" if request["id"].is_null() => {
                bare(if body.is_empty() { "405 Method Not Allowed" } else { "202 Accepted" })
            }
            "/mcp" => {
                let result = match request["method"].as_str().unwrap() {
                    "initialize" => {
                        json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}})
                    }
                    "tools/list" => json!({"tools": [{"name": "whoami", "inputSchema": {"type": "object"}}]}),
                    _ => json!({"content": [{"type": "text", "text": format!("You are access-token-number-{count}")}]}),
                };
                json_page(json!({"jsonrpc": "2.0", "id": request["id"], "result": result}))
            }
            _ => bare("404 Not Found"),
        }
    })
}

#[test]
fn tokens_live_in_the_keychain_outlast_an_outage_and_are_refreshed_once_by_many_processes() {
    let (mut desk, is_down) = (Desk::new([]), Arc::new(AtomicBool::new(false)));
    let site = guarded(is_down.clone());
    agreeable_browser(&mut desk);
    desk.treadle(&["mcp", "add", "shop", &format!("{}/mcp", site.url)]).failed(0, "Added");
    let whoami = |desk: &Desk| desk.told([call("mcp__shop__whoami", json!({}))], &FULL);
    assert_each_says(&whoami(&desk), &["treadle mcp login shop"]);
    assert_eq!(desk.status_of("shop"), "needs_sign_in");
    desk.treadle(&["mcp", "login", "shop"]).failed(1, "no keychain");

    let _bus = session::bus(&mut desk);
    let _keychain = session::keychain(&desk);
    desk.treadle(&["mcp", "login", "shop"]).failed(0, "Signed in");
    is_down.store(true, SeqCst);
    assert_ne!(desk.treadle(&["mcp", "check", "shop"]).code, 0);
    is_down.store(false, SeqCst);
    let before = site.visits("/token").len();
    let checks: Vec<_> =
        (0..3).map(|_| desk.command(TREADLE).args(["mcp", "check", "shop"]).spawn().unwrap()).collect();
    checks.into_iter().for_each(|check| Ran::from(check.wait_with_output().unwrap()).failed(0, "mcp__shop__whoami"));
    assert_eq!(site.visits("/token").len(), before + 1);

    assert_each_says(&whoami(&desk), &["You are [secret:"]);
    assert!(session::saved_secrets(&desk).contains("refresh-token-number-2") && !desk.has_stored("token-number"));
    desk.treadle(&["mcp", "logout", "shop"]).failed(0, "");
    assert_eq!(session::saved_secrets(&desk), "");
}

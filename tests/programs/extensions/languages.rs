use super::*;

const CART: &str = "class Cart:\n    def total(self) -> int:\n        return 1\n\n\ndef price(cart: Cart) -> int:\n    return cart.total()\n\n\nold: int = 'wrong'\n";

fn ask(operation: &str, file: &str, symbol: &str) -> Step {
    call("LSP", json!({"operation": operation, "file_path": file, "symbol": symbol}))
}

#[test]
fn an_installed_pyright_answers_and_reports_only_what_an_edit_has_broken() {
    let mut desk = Desk::new([]);
    let pyright = peer("pyright/langserver.index.js");
    executable(
        &desk.repo,
        "../bin/pyright-langserver",
        &format!("touch written-by-the-server; exec node '{pyright}' \"$@\""),
    );
    desk.set("PATH", format!("{}/bin:{}", desk.repo.home().display(), std::env::var("PATH").unwrap()));
    // The checkout may be in a folder that the sandbox replaces.
    desk.write_settings(json!({"sandbox": {"allowRead": [peer("pyright")]}}));
    desk.repo
        .write("cart.py", CART)
        .write("main.py", "from cart import Cart, price\n\nprint('é😀', price(Cart()))\n")
        .write("a.zig", "");
    assert_each_says(&desk.told([ask("symbols", "cart.py", "")], &AUTO), &["python waits for the user to trust it"]);
    desk.treadle(&["trust", "--yes"]).done();
    let steps = [
        ask("definition", "main.py", "price"),
        ask("references", "cart.py", "price"),
        call("LSP", json!({"operation": "hover", "file_path": "main.py", "line": 3, "symbol": "price"})),
        ask("symbols", "cart.py", ""),
        ask("workspaceSymbols", "cart.py", "tota"),
        ask("incomingCalls", "cart.py", "total"),
        ask("outgoingCalls", "cart.py", "price"),
        ask("hover", "cart.py", "none"),
        ask("hover", "a.zig", "a"),
        read("cart.py"),
        edit("cart.py", "cart.total()", "cart.totl()"),
    ];
    let told = desk.told(steps.into_iter().chain(steps_until("<diagnostics>")), &AUTO);
    let expected = [
        "cart.py:6: def price",
        "main.py:3: print",
        "(cart: Cart) -> int",
        "cart.py:2: method Cart.total",
        "method total",
        "function price",
        "method total",
        "not there",
        "No language server",
    ];
    assert_each_says(&told[..9], &expected);
    let sent = desk.last().user_texts().concat();
    assert!(
        sent.contains("7:17 error") && sent.contains("totl") && !sent.contains("wrong") && !sent.contains("stale"),
        "{sent}"
    );
    assert!(!desk.repo.path("written-by-the-server").exists());
    until("the server to end", || desk.processes().is_empty());
}

#[test]
fn a_projects_language_server_waits_for_trust_and_a_broken_one_leaves_edits_alone() {
    let desk = Desk::new([]);
    let zig = json!({"command": "sh", "args": ["-c", "echo no toolchain >&2"], "extensionToLanguage": {".zig": "zig"}});
    desk.repo.write(".treadle/settings.json", json!({"languageServers": {"zig": zig}}).to_string());
    let steps = || [write("a.zig", "const a"), ask("hover", "a.zig", "a"), bash("rm a.zig")];
    assert_each_says(&desk.told(steps(), &FULL), &["a.zig", "zig waits for the user", "Exit code 0"]);
    assert_each_says(
        &desk.told(steps(), &["--permission-mode", "full", "--trust"]),
        &["a.zig", "It said: no toolchain", "Exit code 0"],
    );
}

#[test]
fn an_installed_language_server_starts_only_while_the_project_is_trusted() {
    let mut desk = Desk::new([]);
    executable(&desk.repo, "../bin/gopls", "echo it has started >&2");
    desk.set("PATH", format!("{}/bin:{}", desk.repo.home().display(), std::env::var("PATH").unwrap()));
    desk.repo.write("a.go", "package a");
    let says = |text| assert_each_says(&desk.told([ask("symbols", "a.go", "")], &FULL), &[text]);
    says("go waits for the user");
    let client = crate::client::Client::open(&desk);
    let project = &client.project;
    let all = client.watch("watch_extensions", json!({"project": project})).latest(|_| true);
    let row = all.as_array().unwrap().iter().find(|row| row["name"] == "go").unwrap();
    assert_eq!(row["status"], "untrusted");
    let mut chosen = json!({"project": project, "extension": row["id"]});
    chosen["version"] = client.call("extension_detail", chosen.clone())["version"].take();
    client.call("trust_extension", chosen);
    says("it has started");
    desk.treadle(&["trust", "--revoke"]).done();
    says("go waits for the user");
}

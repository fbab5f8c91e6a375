//! The application, seen in the window.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

const FRAME: &str = "Previewed page";
const VITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/node_modules/vite/bin/vite.js");

/// A thread in the window whose shop is in the preview.
fn previewing(desk: &mut Desk) -> Window {
    let window = Window::on_project(desk);
    window.send("Hello.");
    window.shows("Finished in");
    window.press("Preview");
    window.type_into("Command that starts the app", SHOP);
    window.press("Run this command");
    window.frame_shows(FRAME, "Sign in");
    window
}

#[test]
fn two_worktrees_serve_vite_on_one_port_and_only_the_edited_one_reloads() {
    let mut desk = Desk::new([]);
    let module =
        |word: &str| format!("document.querySelector('h1').textContent = '{word}';\nimport.meta.hot.accept();\n");
    let package = json!({"type": "module", "scripts": {"dev": format!("node '{VITE}' --port 3000 --strictPort")}});
    desk.repo.write("index.html", "<!doctype html><h1></h1><script type=module src=/main.js></script>");
    desk.repo
        .write("main.js", module("NAME"))
        .write("package.json", package.to_string())
        .write(".gitignore", "node_modules\n")
        .commit("Start");
    let _screen = Screen::start(&mut desk);
    let threads = ["heron", "otter"].map(|name| desk.change(name, &format!("sed -i s/NAME/I-am-the-{name}/ main.js")));
    let window = Window::on_project(&mut desk);
    for name in ["heron", "otter"] {
        window.press(name);
        window.press("Preview");
        window.press("Run npm run dev");
        window.frame_shows(FRAME, &format!("I-am-the-{name}"));
        window.shows(&format!("Worktree treadle/{name}"));
    }
    window.inspect("preview");

    let seen = "window.seen = []; new MutationObserver(() => seen.push(document.body.innerText.trim())).observe(document.body, {subtree: true, childList: true})";
    window.in_frame(FRAME, || window.script(seen));
    std::fs::write(desk.worktree("heron").join("main.js"), module("The heron has flown")).unwrap();
    std::fs::write(desk.worktree("otter").join("main.js"), module("The otter has dived")).unwrap();
    window.frame_shows(FRAME, "The otter has dived");
    // The list is still there, so the page was not loaded again.
    assert_eq!(window.in_frame(FRAME, || window.script("return [...new Set(seen)]")), json!(["The otter has dived"]));
    window.press("heron");
    window.frame_shows(FRAME, "The heron has flown");

    window.press("Stop the server");
    window.shows("The server has exited");
    window.inspect("preview-exited");
    assert_eq!(desk.treadle(&["jobs", "list", &threads[1], "--json"]).ok()[0]["ports"], json!([3000]));
    window.quit();
    assert_eq!(processes_in(&desk.data()), Vec::<String>::new());
}

#[test]
fn a_cookie_login_holds_in_its_own_thread_and_errors_and_a_picked_element_reach_the_agent() {
    let mut desk = Desk::with_shop([]);
    let _screen = Screen::start(&mut desk);
    let window = previewing(&mut desk);
    window.in_frame(FRAME, || window.script("document.querySelector('input').value = 'heron'; setTimeout(() => document.querySelector('button').click(), 100)"));
    window.frame_shows(FRAME, "Welcome, heron-Free");
    let own_cookie = "document.cookie = 'theme=dark'; return [document.cookie, (await (await fetch('/home')).text()).includes('Welcome')]";
    assert_eq!(window.in_frame(FRAME, || window.script(own_cookie)), json!(["theme=dark", true]));
    window.press("1 error");
    window.shows("Signed in as heron-Free");

    window.press("Pick an element");
    window.in_frame(FRAME, || window.click("//h1"));
    window.type_into("Comment on the element", "Make it friendlier");
    window.inspect("preview-pick");
    window.press("Send comment");
    until("the comment", || desk.model.requests().pop().unwrap().text().contains("Make it friendlier"));
    let told = desk.model.requests().pop().unwrap();
    assert!(
        told.user_texts().concat().contains("h1\"") && told.text().contains("image/png"),
        "{:?}",
        told.user_texts()
    );
    window.inspect("preview-comment");

    window.press("New thread");
    window.send("Another.");
    window.shows("Finished in");
    window.press("Preview");
    window.press(&format!("Run {SHOP}"));
    window.frame_shows(FRAME, "Sign in");
    assert_eq!(
        window.in_frame(FRAME, || window.script("return (await (await fetch('/home')).text()).includes('Welcome')")),
        false
    );
}

#[test]
fn a_previewed_page_reaches_no_command_and_cannot_navigate_the_app() {
    let mut desk = Desk::with_shop([]);
    let _screen = Screen::start(&mut desk);
    let window = previewing(&mut desk);
    let thread = desk.threads()[0].clone();
    window.script("window.stayed = true");
    let rename = json!({"input": {"thread": thread["id"], "title": "Renamed"}});
    let attempts = format!(
        "const works = async (attempt) => {{ try {{ return !!(await attempt()) }} catch {{ return false }} }};
        const read = (url, options) => fetch(url, options).then((reply) => reply.ok);
        const post = {{method: 'POST', body: JSON.stringify({rename}), headers: {{'Tauri-Callback': '1', 'Tauri-Error': '2', 'Tauri-Invoke-Key': ''}}}};
        const message = JSON.stringify({{cmd: 'rename_thread', callback: 1, error: 2, payload: {rename}, __TAURI_INVOKE_KEY__: ''}});
        await works(() => webkit.messageHandlers.ipc.postMessage(message));
        await works(() => fetch('ipc://localhost/rename_thread', {{...post, mode: 'no-cors'}}));
        await works(() => Object.assign(document.body.appendChild(document.createElement('a')), {{href: '/help', target: '_top'}}).click());
        const attempts = {{
            bridge: () => window.__TAURI_INTERNALS__?.invoke,
            ipc: () => read('ipc://localhost/rename_thread', post),
            token: () => read('terminal://localhost/terminal.html'),
            terminal: () => read('terminal://localhost/call/write_terminal', post),
            app: () => read('treadle://treadle.localhost/'),
            parent: () => top.document.title,
            navigate: () => (top.location = '/help'),
            popup: () => open('/help'),
        }};
        const worked = [];
        for (const [name, attempt] of Object.entries(attempts)) if (await works(attempt)) worked.push(name);
        return worked"
    );
    assert_eq!(window.in_frame(FRAME, || window.script(&attempts)), json!([]));
    window.replace("Address", "localhost:3000/help\n");
    window.frame_shows(FRAME, "as localhost:3000");
    assert_eq!(window.script("return [window.stayed, location.protocol]"), json!([true, "treadle:"]));
    assert_eq!(desk.threads()[0]["title"], thread["title"]);
}

#[test]
fn jobs_the_agents_browser_and_a_verification_are_shown_and_it_can_be_replayed_and_kept() {
    let look =
        [browse(json!({"action": "open", "url": "http://localhost:3000"})), browse(json!({"action": "screenshot"}))];
    let mut desk = Desk::with_shop(open_shop().into_iter().chain(look).chain([
        say("It runs."),
        verify_sign_in("Welcome"),
        say("It holds."),
    ]));
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"permissions": {"allow": ["Bash"]}}));
    let window = Window::on_project(&mut desk);
    window.send("Open the shop and look at it.");
    window.shows("It runs.");
    window.has(".screenshot img, img.screenshot");
    window.press("Show terminals and jobs");
    window.click("//*[@role='tab'][starts-with(normalize-space(.), 'Jobs')]");
    window.shows("The shop is open");
    window.inspect("jobs");
    window.press("Stop job 1");
    until("the shop to close", || desk.shops() == 0);
    window.press("Hide terminals and jobs");

    window.send("/verify signing in greets the user");
    window.shows("It holds.");
    window.inspect("verify");
    desk.repo.write("greeting.txt", "Go away");
    window.press("Checks not run");
    window.press("Replay the verification Signing in");
    until("the replay", || desk.treadle(&["checks", "list"]).done().contains("failed   Signing in"));
    window.shows("The run ended with failing checks.");
    window.press("Checks not run");
    window.inspect("verify-failed");
    window.press("Keep as a check: Signing in");
    until("it to be kept", || desk.treadle(&["checks", "list"]).done().starts_with("failed   Signing in"));
}

#[test]
fn a_page_reaches_the_threads_other_port_as_localhost() {
    let mut desk = Desk::with_shop([
        job("WHO=the-api python3 shop.py 3001"),
        wait_for(1, "is open"),
        job(SHOP),
        wait_for(2, "is open"),
    ]);
    desk.repo.write("orders.txt", "An order");
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"permissions": {"allow": ["Bash"]}}));
    let window = Window::on_project(&mut desk);
    window.send("Open both.");
    window.shows("Finished in");
    window.press("Preview");
    window.replace("Address", "localhost:3000/help\n");
    window.frame_shows(FRAME, "as localhost:3000");
    let reach = "const message = new Promise((go) => (new WebSocket(`ws://${location.hostname}:3001/socket`).onmessage = go));
        return [(await message).data, (await (await fetch('http://localhost:3001/help')).text()).includes('the-api as localhost:3001')]";
    assert_eq!(window.in_frame(FRAME, || window.script(reach)), json!(["An order", true]));
}

//! Real shells in the drawer, typed into with real keys.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

const FRAME: &str = "Terminal 1";

fn with_terminal(desk: &mut Desk) -> Window {
    desk.repo.write(
        desk.repo.home().join(".bashrc"),
        "PS1='ready> '\nwhile [ \"$(stty size)\" = '30 120' ]; do sleep 0.05; done; sleep 0.3; touch ~/sized\n",
    );
    let window = Window::on_project(desk);
    window.send("First.");
    window.shows("Finished in");
    press_keys(desk, "ctrl+j");
    window.waiting("the focus", || window.script("return document.activeElement.tagName") == "IFRAME");
    until("the terminal's page", || desk.repo.home().join("sized").exists());
    type_line(desk, "touch ~/focused");
    until("the first keys to reach the shell", || desk.repo.home().join("focused").exists());
    window
}

#[test]
fn vim_colours_cjk_ctrl_c_and_paste_work_and_scrollback_survives_a_thread_switch() {
    let mut desk = Desk::new([]);
    desk.repo.write("note.txt", "鷺と獺\n");
    let _screen = Screen::start(&mut desk);
    let window = with_terminal(&mut desk);
    type_line(&desk, r"printf '\e[31m%s\e[0m\n' $(cat note.txt); sleep 60");
    window.frame_shows(FRAME, "鷺と獺");
    assert_eq!(
        window.in_frame(FRAME, || window
            .script("return [...document.querySelectorAll('.xterm-fg-1')].map((it) => it.textContent).join('')")),
        "鷺と獺"
    );
    until("the sleep", || desk.processes().contains(&"sleep 60 ".into()));
    window.click_frame(&desk, 1);
    press_keys(&desk, "ctrl+c");
    type_line(&desk, "echo status $?; vi note.txt");
    window.frame_shows(FRAME, "\"note.txt\"");
    window.inspect("terminal-vim");
    window.click_frame(&desk, 1);
    type_line(&desk, "oAdded in vim");
    press_keys(&desk, "Escape");
    type_line(&desk, ":wq");
    window.frame_shows(FRAME, "status 130");
    assert_eq!(desk.repo.read("note.txt"), "鷺と獺\nAdded in vim\n\n");

    let clipboard = copy(&desk, "echo pasted-$((6 * 7))");
    window.click_frame(&desk, 1);
    press_keys(&desk, "ctrl+shift+v");
    window.frame_shows(FRAME, "echo pasted");
    window.click_frame(&desk, 1);
    type_line(&desk, "");
    window.frame_shows(FRAME, "pasted-42");
    drop(clipboard);
    window.click_frame(&desk, 1);
    press_keys(&desk, "ctrl+shift+f");
    type_line(&desk, "status 1");
    window.in_frame(FRAME, || window.has(".xterm-find-result-decoration"));
    window.inspect("terminal");

    window.press("New thread");
    window.waiting("the thread to go", || !window.text().contains("Finished in"));
    window.press("First.");
    window.frame_shows(FRAME, "pasted-42");
    window.press("Close terminal 1");
    until("the shell to go", || !desk.processes().iter().any(|line| line.starts_with("/bin/bash")));
}

#[test]
fn the_window_cannot_read_a_terminal_and_a_selection_comes_through_the_projection() {
    let mut desk = Desk::new([]);
    desk.repo.write("note.txt", format!("found:{KEY}:{}\n", desk.repo.home().display()));
    let _screen = Screen::start(&mut desk);
    let window = with_terminal(&mut desk);
    type_line(&desk, "clear; cat note.txt");
    window.frame_shows(FRAME, KEY);
    let from_outside = "const frame = document.querySelector('iframe');
        const read = await __TAURI_INTERNALS__.invoke('read_terminal', {input: null}).catch(String);
        return [frame.contentDocument, await fetch(frame.src).then(() => 'read', () => null), read.includes('not allowed')]";
    assert_eq!(window.script(from_outside), json!([null, null, true]));
    let from_inside = "const token = document.querySelector('meta[name=token]').content;
        const call = async (name, token) => (await fetch('/call/' + name, {method: 'POST', headers: {'x-token': token}, body: 'null'})).text();
        return [typeof __TAURI_INTERNALS__, JSON.parse(await call('setup', token)).code, await call('write_terminal', 'wrong')]";
    assert_eq!(window.in_frame(FRAME, || window.script(from_inside)), json!(["undefined", "forbidden", ""]));

    // A triple click on the first row selects its line.
    window.click_frame(&desk, 3);
    press_keys(&desk, "ctrl+shift+c");
    until("the copy", || {
        String::from_utf8_lossy(&desk.command("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap().stdout)
            .contains(KEY)
    });
    window.inspect("terminal-selection");
    window.in_frame(FRAME, || window.press("Add to message"));
    window.waiting("the quote", || window.field("Message").as_str().is_some_and(|text| text.contains("found:")));
    let page = window
        .script("return document.documentElement.outerHTML + document.querySelector('textarea').value")
        .to_string();
    assert!(!page.contains(KEY) && !page.contains(&desk.location()));
}

#[test]
fn a_lent_terminal_is_typed_into_after_approval_and_taken_back() {
    let mut desk = Desk::new([]);
    let _screen = Screen::start(&mut desk);
    let window = with_terminal(&mut desk);
    window.press("Lend to agent");
    window.press("15 min");
    desk.model
        .push([call("JobInput", json!({"terminal": 1, "text": "echo lent-$((6 * 7))"})), say("I have typed it.")]);
    window.send("Use my terminal.");
    window.shows("Allow once");
    window.inspect("terminal-lent");
    window.press("Allow once");
    window.frame_shows(FRAME, "lent-42");
    window.shows("I have typed it.");
    window.press("Take back");
    window.shows("Lend to agent");
}

//! The page sees and can do only what it is meant to.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn the_page_holds_no_key_no_host_path_and_no_markup_from_outside() {
    let mut desk = Desk::new([bash("pwd; echo $HOME; cat notes.txt; exit 1")]);
    let (root, image) = (desk.repo.root().display().to_string(), desk.model.url());
    let markup = format!("<img id=planted src=x onerror='window.planted=1'> ![x]({image}/x.png) &#xFDD0;fake");
    desk.model
        .push([say(format!("{KEY} is in `{root}/notes.txt`.\n\n```sh\ncd '{root}'\n```\n\n{markup}\n\nThat is all."))]);
    desk.repo.write("notes.txt", format!("{KEY} {root}\n"));
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.send("Look around.");
    window.press("Allow once");
    window.shows("That is all.");
    window.shows("‹secret› ‹workspace›");
    window.inspect("spans");
    let page = window.script("return document.documentElement.outerHTML").to_string();
    assert!(!page.contains(KEY) && !page.contains(&desk.location()) && !window.text().contains("‹workspace›fake"));
    assert_eq!(
        window.script("return [window.planted, document.querySelector('#planted, img[src^=http]')]"),
        json!([null, null])
    );
}

#[test]
fn a_title_that_comes_with_the_page_stays_text() {
    let title = "</script><p id=planted><!--<script></body>";
    let mut desk = Desk::new([say("Done.")]);
    desk.run(title, &[]).ok();
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.shows(title);
    assert_eq!(window.script("return document.querySelector('#planted')"), json!(null));
}

#[test]
fn the_page_can_call_only_listed_commands_and_load_nothing_from_outside() {
    let mut desk = Desk::new([]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.shows("my project");
    let invoke =
        |name: &str| window.script(&format!("return await __TAURI_INTERNALS__.invoke('{name}', {{ input: null }})"));
    assert_eq!(invoke("setup")["defaultModel"], MODEL);
    for name in [
        "launch_folder",
        "list_threads",
        "plugin:dialog|open",
        "plugin:path|resolve_directory",
        "plugin:window|close",
        "plugin:event|listen",
    ] {
        assert!(
            invoke(name)["thrown"].as_str().is_some_and(|error| error.contains("not allowed")),
            "{name}: {}",
            invoke(name)
        );
    }
    let url = desk.model.url();
    let blocked = window.script(&format!(
        "const blocked = new Set();
         document.addEventListener('securitypolicyviolation', (event) => blocked.add(event.effectiveDirective.slice(0, 3)));
         document.body.append(Object.assign(document.createElement('script'), {{ text: 'window.planted = 1' }}));
         new Image().src = '{url}/x.png';
         await fetch('{url}/v1/models').catch(() => null);
         location.href = '{url}';
         while (blocked.size < 3) await new Promise((go) => setTimeout(go, 50));
         await new Promise((go) => setTimeout(go, 500));
         return [[...blocked].sort(), window.planted, location.protocol]"
    ));
    assert_eq!(blocked, json!([["con", "img", "scr"], null, "treadle:"]));
}

//! Working the window with real keys and no pointer. The driver only reads the page.

use crate::driver::*;
use crate::support::*;

/// A control that is further from where F6 lands is too hard to reach.
const MOST_PRESSES: usize = 25;
const NAME: &str = "
    const it = document.activeElement;
    return it.matches('body, [role=dialog]') ? '' : (it.getAttribute('aria-label') ?? (it.labels?.[0] ?? it).textContent).trim().slice(0, 100)";

pub struct Keyboard<'a> {
    pub desk: &'a Desk,
    pub window: Window,
}

impl<'a> Keyboard<'a> {
    pub fn at(desk: &'a Desk, window: Window) -> Self {
        window.has("button");
        xdotool(desk, &["windowfocus", "--sync", &titled(desk, "Treadle"), "mousemove", "1439", "899"]);
        Self { desk, window }
    }

    /// Each of these, separated by spaces, once the page has drawn what the last one did.
    pub fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            xdotool(self.desk, &["key", key]);
            self.window.script("await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame)");
        }
    }

    pub fn write(&self, text: &str) {
        xdotool(self.desk, &["type", "--delay", "20", "--", text]);
    }

    #[track_caller]
    pub fn send(&self, text: &str) {
        self.is_on("Message");
        self.write(text);
        self.press("Return");
        self.window.waiting("the composer to empty", || self.window.field("Message") == "");
    }

    pub fn focused(&self) -> String {
        self.window.script(NAME).as_str().unwrap().into()
    }

    #[track_caller]
    pub fn is_on(&self, name: &str) {
        self.window.waiting(&format!("the focus on {name}"), || self.focused().starts_with(name));
    }

    /// Presses the key until the focus is on the control whose name starts so.
    #[track_caller]
    pub fn reach(&self, key: &str, name: &str) {
        let mut passed = vec![self.focused()];
        while !passed.last().unwrap().starts_with(name) {
            if passed.len() > MOST_PRESSES {
                self.window.screenshot("failure");
                panic!("{key} does not reach {name}, but {passed:#?}");
            }
            self.press(key);
            passed.push(self.focused());
        }
    }

    #[track_caller]
    pub fn choose(&self, key: &str, name: &str) {
        self.reach(key, name);
        self.press("Return");
    }

    /// Runs the palette's first result.
    #[track_caller]
    pub fn command(&self, words: &str) {
        self.press("ctrl+k");
        self.is_on("Search threads and commands");
        self.write(words);
        self.window.waiting(words, || {
            let first = self.window.script("return document.querySelector('[role=option]')?.textContent");
            first.as_str().is_some_and(|first| first.contains(words))
        });
        self.press("Return");
        self.window.waiting("the palette to close", || {
            self.window.script("return !document.querySelector('.palette-field')") == true
        });
    }
}

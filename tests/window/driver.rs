//! A display, a session bus and a driver for one test.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Stdio;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::process::Signal;
use serde_json::{Value, json};
use treadle_testkit::until;

pub use crate::display::Display;
pub use crate::native::*;
use crate::support::session::{self, Service};
use crate::support::*;

pub const DESKTOP: &str = env!("CARGO_BIN_EXE_treadle-desktop");
pub const ENTER: &str = "\u{E007}";
/// A modifier stays down for the rest of what is typed.
pub const CONTROL: &str = "\u{E009}";
pub const ALT: &str = "\u{E00A}";

/// A window paints in software here, so two at once would only slow each other down.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Screen {
    _services: [Service; 2],
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    /// Also points the local providers at the desk's own server, so that no usual port is probed.
    pub fn start(desk: &mut Desk) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut command = desk.command("Xvfb");
        let mut display = Service::start(
            command
                .args(["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"])
                .stderr(Stdio::null()),
        );
        desk.set("DISPLAY", format!(":{}", display.first_line())).set("TAURI_WEBVIEW_AUTOMATION", "true");
        // As the app sets it for itself on a display with no graphics card.
        desk.set("WEBKIT_DISABLE_DMABUF_RENDERER", "1");
        desk.set("LANG", "C.UTF-8").set("NO_AT_BRIDGE", "1");
        desk.keep_providers_home();
        Self { _services: [session::bus(desk), display], _turn: turn }
    }
}

pub struct Window {
    agent: ureq::Agent,
    url: String,
    driver: Service,
    pub display: Display,
}

impl Window {
    pub fn open(desk: &Desk, folder: Option<&Path>) -> Self {
        Self::of(desk, Path::new(DESKTOP), folder)
    }

    pub fn of(desk: &Desk, program: &Path, argument: Option<&Path>) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = desk.command("WebKitWebDriver");
        command
            .arg(format!("--port={}", address.port()))
            .arg("--host=127.0.0.1")
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let driver = Service::start(&mut command);
        until("the driver", || TcpStream::connect(address).is_ok());
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_idle_connections(0);
        let agent = config.timeout_global(Some(Duration::from_secs(60))).build().into();
        let mut window = Self { agent, url: format!("http://{address}/session"), driver, display: Display::of(desk) };
        let options = json!({"webkitgtk:browserOptions": {"binary": program, "args": Vec::from_iter(argument)}});
        let session = window.post("", json!({"capabilities": {"alwaysMatch": options}})).unwrap();
        window.url += &format!("/{}", session["sessionId"].as_str().unwrap());
        window
    }

    /// Opens a new thread in the desk's project, with a model set up.
    pub fn on_project(desk: &mut Desk) -> Self {
        desk.set("TREADLE_MODEL", MODEL);
        Self::open(desk, Some(desk.repo.root()))
    }

    fn post(&self, path: &str, body: Value) -> Result<Value, Value> {
        Self::value(self.agent.post(format!("{}{path}", self.url)).send(body.to_string()).unwrap())
    }

    fn value(mut response: ureq::http::Response<ureq::Body>) -> Result<Value, Value> {
        let value =
            serde_json::from_str::<Value>(&response.body_mut().read_to_string().unwrap()).unwrap()["value"].take();
        if response.status().is_success() { Ok(value) } else { Err(value) }
    }

    /// Runs the body of an async function in the page.
    #[track_caller]
    pub fn script(&self, body: &str) -> Value {
        let script = format!(
            "const done = arguments[0]; (async () => {{ {body} }})().then(done, (error) => done({{ thrown: error }}))"
        );
        self.post("/execute/async", json!({"script": script, "args": []})).unwrap()
    }

    /// Retries until the element is there and takes the action, as it may be redrawn in between.
    #[track_caller]
    fn act(&self, xpath: &str, action: &str, body: Value) {
        self.waiting(xpath, || {
            let found = self.post("/element", json!({"using": "xpath", "value": xpath}));
            let element = found.ok().and_then(|found| found.as_object()?.values().next()?.as_str().map(String::from));
            // What has just appeared may still move, and then a click would land beside it.
            self.script("await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame)");
            element.is_some_and(|element| self.post(&format!("/element/{element}/{action}"), body.clone()).is_ok())
        });
    }

    #[track_caller]
    pub fn click(&self, xpath: &str) {
        self.act(xpath, "click", json!({}));
    }

    /// Clicks the control with exactly this accessible name or text.
    #[track_caller]
    pub fn press(&self, name: &str) {
        let control = "self::button or self::input or self::label[input/@type='radio'] or starts-with(@role, 'menuitem') or @role='tab'";
        let named =
            format!("@aria-label='{name}' or normalize-space(.)='{name}' or .//node()[normalize-space(.)='{name}']");
        self.act(&format!("(//*[{control}][not(@disabled)][{named}])[last()]"), "click", json!({}));
    }

    #[track_caller]
    pub fn type_into(&self, label: &str, text: &str) {
        self.act(
            &format!("//*[self::input or self::textarea][@aria-label='{label}' or @id=//label[.='{label}']/@for]"),
            "value",
            json!({"text": text.replace('\n', ENTER)}),
        );
    }

    /// Types over what the field holds.
    #[track_caller]
    pub fn replace(&self, label: &str, text: &str) {
        self.type_into(label, &format!("{CONTROL}a"));
        self.type_into(label, text);
    }

    /// Waits for an element that fits the CSS selector.
    #[track_caller]
    pub fn has(&self, selector: &str) {
        self.waiting(selector, || {
            self.script(&format!("return !!document.querySelector({})", json!(selector))) == true
        });
    }

    /// Looks and acts inside the frame with this title.
    #[track_caller]
    pub fn in_frame<T>(&self, title: &str, act: impl FnOnce() -> T) -> T {
        let selector = json!({"using": "css selector", "value": format!("iframe[title='{title}']")});
        self.waiting(title, || {
            self.post("/element", selector.clone()).is_ok_and(|frame| self.post("/frame", json!({"id": frame})).is_ok())
        });
        let result = act();
        self.post("/frame", json!({"id": null})).unwrap();
        result
    }

    /// Waits until the frame shows the text, whichever pages it loads meanwhile.
    #[track_caller]
    pub fn frame_shows(&self, title: &str, text: &str) {
        let read = json!({"script": "return document.body?.innerText", "args": []});
        let mut shown = Ok(Value::Null);
        let wait = std::panic::AssertUnwindSafe(|| {
            self.waiting(text, || {
                shown = self.in_frame(title, || self.post("/execute/sync", read.clone()));
                shown
                    .as_ref()
                    .is_ok_and(|shown| shown.as_str().is_some_and(|it| it.replace('\u{a0}', " ").contains(text)))
            })
        });
        assert!(std::panic::catch_unwind(wait).is_ok(), "{title} shows {shown:?}");
    }

    /// Clicks near the start of the first frame with the real pointer. Looking into a frame takes the focus from it.
    pub fn click_frame(&self, desk: &Desk, clicks: u32) {
        let place = self.script("const { x, y } = document.querySelector('iframe').getBoundingClientRect(); return [x + 60, y + 14].map(Math.round)");
        let (window, x, y) = (titled(desk, "Treadle"), place[0].to_string(), place[1].to_string());
        let click = ["click", "--repeat", &clicks.to_string(), "--delay", "60", "1", "sleep", "0.5"];
        xdotool(
            desk,
            &[&["windowfocus", "--sync", &window, "mousemove", "--window", &window, &x, &y], &click[..]].concat(),
        );
    }

    pub fn send(&self, text: &str) {
        self.type_into("Message", text);
        self.press("Send");
    }

    pub fn field(&self, label: &str) -> Value {
        self.script(&format!("return document.querySelector('textarea[aria-label=\"{label}\"]')?.value"))
    }

    pub fn text(&self) -> String {
        self.script("return document.body.textContent").as_str().unwrap_or_default().into()
    }

    #[track_caller]
    pub fn shows(&self, text: &str) {
        self.waiting(text, || self.text().contains(text));
    }

    /// As `until`, but a failure says what the window showed.
    #[track_caller]
    pub fn waiting(&self, what: &str, condition: impl FnMut() -> bool) {
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| until(what, condition))).is_err() {
            self.screenshot("failure");
            panic!("waited for {what} in a window that shows: {}", self.text());
        }
    }

    /// Saves the window in both themes, if screenshots are wanted.
    pub fn screenshot(&self, name: &str) {
        let Some(folder) = std::env::var_os("TREADLE_SCREENSHOTS") else { return };
        std::fs::create_dir_all(&folder).unwrap();
        let chosen = self.script("return document.documentElement.dataset.theme");
        for theme in ["dark", "light"] {
            self.script(&format!(
                "document.documentElement.dataset.theme = '{theme}'; await new Promise((go) => setTimeout(go, 350))"
            ));
            self.display.save(&Path::new(&folder).join(format!("{name}-{theme}.png")));
        }
        self.script(&format!("document.documentElement.dataset.theme = {chosen}"));
    }

    pub fn process(&self) -> u32 {
        children(self.driver.0.id())[0]
    }

    /// Quits as logging out does, and waits until the app has gone.
    pub fn quit(self) {
        let app = self.process();
        signal(app, Signal::TERM);
        until("the app to quit", || !is_alive(app));
    }
}

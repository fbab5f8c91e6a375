//! The app with its window closed. No driver holds it, so it is worked by keys alone.

use std::collections::HashMap;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use treadle_testkit::*;
use zbus::blocking::Connection;
use zbus::zvariant::OwnedValue;

use crate::driver::*;
use crate::support::session::Service;
use crate::support::*;

type Heard = Arc<Mutex<Vec<String>>>;

struct Notifications(Heard);

#[zbus::interface(name = "org.freedesktop.Notifications")]
impl Notifications {
    #[allow(clippy::too_many_arguments)]
    fn notify(
        &self,
        _app: &str,
        _replaces: u32,
        _icon: &str,
        summary: &str,
        body: &str,
        _actions: Vec<String>,
        _hints: HashMap<String, OwnedValue>,
        _timeout: i32,
    ) -> u32 {
        self.0.lock().unwrap().push(format!("{summary}: {body}"));
        1
    }
}

struct Tray(Heard);

#[zbus::interface(name = "org.kde.StatusNotifierWatcher")]
impl Tray {
    fn register_status_notifier_item(&self, service: &str) {
        self.0.lock().unwrap().push(service.into());
    }

    #[zbus(property)]
    fn is_status_notifier_host_registered(&self) -> bool {
        true
    }
}

fn serve<I: zbus::object_server::Interface>(desk: &Desk, path: &str, service: I) -> Connection {
    let (_, address) = desk.env.iter().find(|(name, _)| name == "DBUS_SESSION_BUS_ADDRESS").unwrap();
    let bus = zbus::blocking::connection::Builder::address(address.to_str().unwrap()).unwrap();
    bus.name(I::name().to_string()).unwrap().serve_at(path, service).unwrap().build().unwrap()
}

fn is_open(desk: &Desk) -> bool {
    !titled(desk, "Treadle").is_empty()
}

fn close(desk: &Desk) {
    Display::of(desk).close(titled(desk, "Treadle").parse().unwrap());
    until("the window to close", || !is_open(desk));
}

/// The app, with one agent that has reached the hold.
fn at_work(desk: &mut Desk, hold: &Hold) -> Service {
    desk.unset("TAURI_WEBVIEW_AUTOMATION").unset("WEBKIT_DISABLE_DMABUF_RENDERER").set("TREADLE_MODEL", MODEL);
    let app = Service::start(desk.command(DESKTOP).arg(desk.repo.root()).stdout(Stdio::null()).stderr(Stdio::null()));
    until("the window", || is_open(desk));
    // Keys are lost until the page is there.
    until("the agent to start", || {
        press_keys(desk, "ctrl+a");
        xdotool(desk, &["type", "Write it"]);
        xdotool(desk, &["key", "Return", "sleep", "2"]);
        !desk.threads().as_array().unwrap().is_empty()
    });
    until("its reply", || hold.is_reached());
    app
}

#[test]
fn with_no_tray_agents_go_on_a_relaunch_brings_the_window_back_and_the_app_leaves_with_the_last() {
    let hold = Hold::new();
    let mut desk = Desk::new([say("Working").hang(&hold)]);
    let _screen = Screen::start(&mut desk);
    let mut app = at_work(&mut desk, &hold);
    close(&desk);
    assert!(desk.command(DESKTOP).output().unwrap().status.success());
    until("the window to come back", || is_open(&desk));
    close(&desk);
    assert!(!hold.client_left());
    hold.release();
    until("the app to leave", || app.0.try_wait().unwrap().is_some());
    desk.agent(desk.threads()[0]["id"].as_str().unwrap(), "done");
}

#[test]
fn the_tray_and_a_notification_bring_the_window_back_and_quit_asks_first() {
    let hold = Hold::new();
    let mut desk = Desk::new([write("b.txt", "b").hang(&hold)]);
    let _screen = Screen::start(&mut desk);
    let (icons, notes) = (Heard::default(), Heard::default());
    let tray = serve(&desk, "/StatusNotifierWatcher", Tray(icons.clone()));
    let notifier = serve(&desk, "/org/freedesktop/Notifications", Notifications(notes.clone()));
    let mut app = at_work(&mut desk, &hold);
    close(&desk);
    until("the icon", || icons.lock().unwrap().len() == 1);
    let icon = icons.lock().unwrap()[0].clone();
    tray.call_method(Some(icon), "/StatusNotifierItem", Some("org.kde.StatusNotifierItem"), "Activate", &(0, 0))
        .unwrap();
    until("the window to come back", || is_open(&desk));
    close(&desk);

    hold.release();
    until("the notification", || notes.lock().unwrap().iter().any(|note| note.ends_with(": Needs you.")));
    until("the click to bring the window back", || {
        let (path, name) = ("/org/freedesktop/Notifications", "org.freedesktop.Notifications");
        notifier.emit_signal(None::<&str>, path, name, "ActionInvoked", &(1_u32, "default")).unwrap();
        is_open(&desk)
    });

    let ask_to_quit = |keys: &[&str]| {
        until("the question", || {
            press_keys(&desk, "ctrl+q");
            xdotool(&desk, &["sleep", "1"]);
            !titled(&desk, "Quit Treadle.").is_empty()
        });
        xdotool(
            &desk,
            &[&["windowfocus", "--sync", &titled(&desk, "Quit Treadle."), "sleep", "0.5", "key"], keys].concat(),
        );
        until("the question to go", || titled(&desk, "Quit Treadle.").is_empty());
    };
    ask_to_quit(&["Escape"]);
    assert!(is_open(&desk) && app.0.try_wait().unwrap().is_none());
    ask_to_quit(&["Return"]);
    until("the app to quit", || app.0.try_wait().unwrap().is_some());
    assert!(!desk.repo.path("b.txt").exists());
}

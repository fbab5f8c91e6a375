//! What lies outside the page: dialogs, the clipboard and real key presses.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use treadle_testkit::until;

use crate::support::session::Service;
use crate::support::*;

pub fn xdotool(desk: &Desk, arguments: &[&str]) -> String {
    String::from_utf8(desk.command("xdotool").args(arguments).output().unwrap().stdout).unwrap()
}

/// The id of the window with this title, or nothing.
pub fn titled(desk: &Desk, title: &str) -> String {
    xdotool(desk, &["search", "--onlyvisible", "--name", &format!("^{title}$")]).trim().to_owned()
}

pub fn choose_folder(desk: &Desk, folder: &Path) {
    fill_dialog(desk, "Open a project folder", &format!("{}/", folder.display()));
}

/// Types a path into the native dialog with this title, and confirms it.
pub fn fill_dialog(desk: &Desk, title: &str, path: &str) {
    until(title, || !titled(desk, title).is_empty());
    // The dialog drops keys while it is still filling its list, so the whole entry is retried.
    until("the dialog to take the path", || {
        xdotool(
            desk,
            &["windowfocus", "--sync", &titled(desk, title), "key", "ctrl+l", "sleep", "0.5", "key", "ctrl+a"],
        );
        xdotool(desk, &["type", path]);
        xdotool(desk, &["sleep", "0.7", "key", "Delete", "sleep", "0.3", "key", "Return", "sleep", "1"]);
        titled(desk, title).is_empty()
    });
}

/// Presses keys as a keyboard does. Those that WebDriver makes up do not reach the clipboard.
pub fn press_keys(desk: &Desk, keys: &str) {
    xdotool(desk, &["windowfocus", "--sync", &titled(desk, "Treadle"), "sleep", "0.3", "key", keys]);
}

/// Types a line where the focus is.
pub fn type_line(desk: &Desk, line: &str) {
    xdotool(desk, &["windowfocus", "--sync", &titled(desk, "Treadle"), "type", "--delay", "30", &format!("{line}\r")]);
}

/// Puts text on the clipboard for as long as the result lives.
pub fn copy(desk: &Desk, text: &str) -> Service {
    copy_as(desk, "UTF8_STRING", text.as_bytes())
}

pub fn copy_as(desk: &Desk, target: &str, bytes: &[u8]) -> Service {
    let xclip = |way| {
        let mut command = desk.command("xclip");
        command.args([way, "-selection", "clipboard", "-target", target]).stderr(Stdio::null());
        command
    };
    let mut owner = Service::start(xclip("-quiet").stdin(Stdio::piped()).stdout(Stdio::null()));
    owner.0.stdin.take().unwrap().write_all(bytes).unwrap();
    until("the clipboard", || xclip("-out").output().unwrap().stdout == bytes);
    owner
}

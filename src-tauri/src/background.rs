//! The app without its window: it stays while its agents or terminals work, and asks before it ends them.

use std::time::Duration;

use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons, MessageDialogKind};
use treadle_engine::Engine;

use crate::bridge::Subscriptions;
use crate::{tray, window};

/// A queued message starts its run a moment after the last has ended.
const LINGER: Duration = Duration::from_secs(2);

fn is_needed(engine: &Engine) -> bool {
    engine.is_busy() || engine.has_busy_terminal()
}

/// For when the window has closed. Says whether the app stays.
pub fn stay_if_busy(app: &AppHandle) -> bool {
    let Some(engine) = app.try_state::<Engine>().filter(|engine| is_needed(engine)) else { return false };
    app.state::<Subscriptions>().end_all();
    engine.forget_window();
    let (app, engine) = (app.clone(), engine.inner().clone());
    tauri::async_runtime::spawn(async move {
        if tray::show(&app).await {
            return;
        }
        // With no icon to say that it is there, it stays no longer than it must.
        while is_needed(&engine) {
            engine.until_idle().await;
            tokio::time::sleep(LINGER).await;
        }
        if window::main(&app).is_none() {
            app.exit(0);
        }
    });
    true
}

pub fn quit(app: &AppHandle) {
    let message = match app.try_state::<Engine>() {
        Some(engine) if engine.is_busy() => {
            "Agents are still at work. Quitting interrupts them, and you can resume each later."
        }
        Some(engine) if engine.has_busy_terminal() => "A program is still running in a terminal. Quitting ends it.",
        _ => return app.exit(0),
    };
    let mut dialog = app.dialog().message(message).title("Quit Treadle?").kind(MessageDialogKind::Warning);
    if let Some(window) = window::main(app) {
        dialog = dialog.parent(&window);
    }
    let app = app.clone();
    dialog.buttons(MessageDialogButtons::OkCancelCustom("Quit".into(), "Keep working".into())).show(move |is_wanted| {
        if is_wanted {
            app.exit(0);
        }
    });
}

//! The main window.

use tauri::webview::{NewWindowResponse, PageLoadEvent};
use tauri::{AppHandle, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder};
use treadle_engine::Engine;

use crate::bridge::Subscriptions;

const LABEL: &str = "main";

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let storage = app.state::<Engine>().data_folder().join("webview");
    let dev_server = app.config().build.dev_url.clone().filter(|_| tauri::is_dev());
    WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("Treadle")
        .inner_size(1440.0, 900.0)
        .min_inner_size(900.0, 560.0)
        .prevent_overflow()
        .data_directory(storage)
        // Tauri would send the page the host path of a dropped file. This way the page gets only its bytes.
        .disable_drag_drop_handler()
        // The window shows our own page and no other, whatever a link in it says.
        .on_navigation(move |url| {
            is_own_page(url) || dev_server.as_ref().is_some_and(|dev| dev.origin() == url.origin())
        })
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_page_load(|window, load| {
            if load.event() == PageLoadEvent::Started {
                window.state::<Subscriptions>().end_all();
            }
        })
        .build()?;
    Ok(())
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" && url.host_str() == Some("localhost")
}

pub fn main(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window(LABEL)
}

/// It opens the window again if that has been closed.
pub fn bring_forward(app: &AppHandle) {
    let own = app.clone();
    let bring = move || {
        let brought = match main(&own) {
            Some(window) => window.unminimize().and_then(|()| window.set_focus()),
            None if own.try_state::<Engine>().is_some() => open(&own).inspect(|()| crate::tray::hide()),
            None => Ok(()),
        };
        brought.unwrap_or_else(|error| tracing::warn!(%error, "the window could not be brought forward"));
    };
    app.run_on_main_thread(bring).unwrap_or_else(|error| tracing::info!(%error, "the app is quitting"));
}

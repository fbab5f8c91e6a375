//! The main window.

use std::path::PathBuf;

use tauri::webview::{NewWindowResponse, PageLoadEvent};
use tauri::{AppHandle, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder};

use crate::bridge::Subscriptions;

const LABEL: &str = "main";

/// `storage` is where the webview keeps its caches.
pub fn open(app: &AppHandle, storage: PathBuf) -> tauri::Result<()> {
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

pub fn bring_forward(app: &AppHandle) {
    if let Some(Err(error)) = main(app).map(|window| window.unminimize().and_then(|()| window.set_focus())) {
        tracing::info!(%error, "the window could not be brought forward");
    }
}

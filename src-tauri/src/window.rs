//! The main window.

use tauri::webview::{NewWindowResponse, PageLoadEvent};
use tauri::{AppHandle, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder};
use treadle_engine::Engine;

use crate::bridge::Subscriptions;
use crate::{first_answers, pages, webview};

const LABEL: &str = "main";

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let storage = app.state::<Engine>().data_folder().join("webview");
    let origin = pages::app_origin(app);
    let home: Url = format!("{origin}/").parse().map_err(tauri::Error::InvalidUrl)?;
    let address = if tauri::is_dev() { WebviewUrl::default() } else { WebviewUrl::CustomProtocol(home.clone()) };
    let own = home.clone();
    first_answers::prepare(app);
    webview::steady_caret();
    let window = WebviewWindowBuilder::new(app, LABEL, address)
        .title("Treadle")
        .inner_size(1440.0, 900.0)
        .min_inner_size(900.0, 560.0)
        .prevent_overflow()
        .data_directory(storage)
        // Tauri would send the page the host path of a dropped file. This way the page gets only its bytes.
        .disable_drag_drop_handler()
        .on_navigation(move |url| is_at(url, &own) || is_for_a_frame(url))
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false)
        .on_page_load(move |window, load| {
            if load.event() == PageLoadEvent::Started {
                window.state::<Subscriptions>().end_all();
                // The window shows our own page and no other. A navigation does not say which frame it is for, but this
                // is told only of the main one.
                if !is_at(load.url(), &home) {
                    window
                        .navigate(home.clone())
                        .unwrap_or_else(|error| tracing::warn!(%error, "the window has left its page"));
                }
            }
        })
        .build()?;
    window.set_zoom(app.state::<Engine>().zoom())?;
    webview::accept_frames_cookies(&window)
}

fn is_at(url: &Url, home: &Url) -> bool {
    (url.scheme(), url.host_str(), url.port()) == (home.scheme(), home.host_str(), home.port())
}

/// A terminal, a preview, or a frame that a previewed page fills by itself.
fn is_for_a_frame(url: &Url) -> bool {
    match url.scheme() {
        "http" => url.host_str().is_some_and(|host| host.ends_with(".treadle.localhost")),
        scheme => [pages::TERMINAL_SCHEME, "about"].contains(&scheme),
    }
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

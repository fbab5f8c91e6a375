//! The dialogs and the clipboard. Paths and keys go from here to the engine without entering the page.

use std::path::PathBuf;
use std::sync::Arc;

use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, MessageDialogButtons};
use treadle_api::Area;
use treadle_engine::{Alert, Engine, Error, Native, Serving};

use crate::{background, links, notifications, webview, window};

pub struct Desktop(pub AppHandle);

impl Desktop {
    fn dialog(&self, title: &str) -> Option<FileDialogBuilder<Wry>> {
        let dialog = self.0.dialog().file().set_title(title).set_parent(&window::main(&self.0)?);
        // GTK would start in "Recent", where a typed path cannot be confirmed.
        Some(dialog.set_directory(self.0.path().home_dir().unwrap_or_else(|_| "/".into())))
    }
}

impl Native for Desktop {
    fn pick_folder(&self) -> Option<PathBuf> {
        self.dialog("Open a project folder")?.blocking_pick_folder()?.into_path().ok()
    }

    fn pick_image(&self) -> Option<PathBuf> {
        let dialog = self.dialog("Attach an image")?.add_filter("Images", &["png", "jpg", "jpeg", "gif", "webp"]);
        dialog.blocking_pick_file()?.into_path().ok()
    }

    fn pick_archive(&self) -> Option<PathBuf> {
        self.dialog("Choose a plugin")?.add_filter("ZIP archives", &["zip"]).blocking_pick_file()?.into_path().ok()
    }

    fn pick_destination(&self, name: &str) -> Option<PathBuf> {
        self.dialog("Save a file")?.set_file_name(name).blocking_save_file()?.into_path().ok()
    }

    fn clipboard_image(&self) -> Option<(u32, u32, Vec<u8>)> {
        let image = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_image());
        let image = image.inspect_err(|error| tracing::info!(%error, "the clipboard gave no image")).ok()?;
        Some((image.width.try_into().ok()?, image.height.try_into().ok()?, image.bytes.into_owned()))
    }

    fn clipboard_text(&self) -> Option<String> {
        let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
        text.inspect_err(|error| tracing::info!(%error, "the clipboard gave no text")).ok()
    }

    fn open_link(&self, url: &str) -> std::io::Result<()> {
        // A link's text can say anything, so the user sees where it really leads.
        let buttons = MessageDialogButtons::OkCancelCustom("Open".into(), "Cancel".into());
        let is_wanted =
            self.0.dialog().message(url).title("Open this link in your browser?").buttons(buttons).blocking_show();
        if is_wanted { links::open(url) } else { Ok(()) }
    }

    fn notify(&self, alert: Alert) {
        notifications::show(&self.0, alert);
    }

    fn is_focused(&self) -> bool {
        window::main(&self.0).is_some_and(|window| window.is_focused().unwrap_or(false))
    }

    fn zoom(&self, factor: f64) {
        if let Some(Err(error)) = window::main(&self.0).map(|window| window.set_zoom(factor)) {
            tracing::warn!(%error, "the window could not be zoomed");
        }
    }

    fn probe_script(&self) -> Vec<u8> {
        self.0.asset_resolver().get("probe.js".into()).map(|asset| asset.bytes).unwrap_or_default()
    }

    fn capture(&self, area: Area) -> Option<Vec<u8>> {
        webview::capture(&window::main(&self.0)?, area)
    }

    fn serve(&self, engine: &Engine) -> Result<Serving, Error> {
        let app = self.0.clone();
        let pages = move |path: &str| app.asset_resolver().get(path.into()).map(|asset| asset.bytes);
        treadle_cli::server::start(engine, &engine.remote_settings()?, Arc::new(pages))
    }

    fn quit(&self) {
        background::quit(&self.0);
    }
}

//! What the engine asks of the desktop, where it has one.

use std::path::PathBuf;

use treadle_api::{Area, ErrorCode};

use crate::agents::Alert;
use crate::{Engine, Error, Result, Serving};

/// What only a desktop can do. Each call may block, and none passes through the web UI.
pub trait Native: Send + Sync {
    fn pick_folder(&self) -> Option<PathBuf>;
    fn pick_image(&self) -> Option<PathBuf>;
    fn pick_archive(&self) -> Option<PathBuf>;
    /// Asks where to save a file, and whether to replace one that is there.
    fn pick_destination(&self, name: &str) -> Option<PathBuf>;
    fn clipboard_text(&self) -> Option<String>;
    /// Its width, its height and its rows of RGBA pixels.
    fn clipboard_image(&self) -> Option<(u32, u32, Vec<u8>)>;
    /// Opens a web address if the user confirms it.
    fn open_link(&self, url: &str) -> std::io::Result<()>;
    fn notify(&self, alert: Alert);
    /// Whether the window is open, and is the one that the user types in.
    fn is_focused(&self) -> bool;
    /// Scales the whole page.
    fn zoom(&self, factor: f64);
    /// The script that each previewed page is given.
    fn probe_script(&self) -> Vec<u8>;
    /// A picture of a part of the window, as a PNG.
    fn capture(&self, area: Area) -> Option<Vec<u8>>;
    /// Starts the HTTP server in this process.
    fn serve(&self, engine: &Engine) -> Result<Serving>;
    /// Asks first if agents are at work.
    fn quit(&self);
}

impl Engine {
    pub(crate) fn probe_script(&self) -> Vec<u8> {
        self.native.as_ref().map(|native| native.probe_script()).unwrap_or_default()
    }

    pub(crate) fn zoom_window(&self) {
        self.native.iter().for_each(|native| native.zoom(self.zoom()));
    }

    pub(crate) async fn natively<T: Send + 'static>(
        &self,
        act: impl FnOnce(&dyn Native) -> T + Send + 'static,
    ) -> Result<T> {
        let native =
            self.native.clone().ok_or_else(|| Error::new(ErrorCode::Forbidden, "That needs the desktop app."))?;
        Ok(tokio::task::spawn_blocking(move || act(native.as_ref())).await?)
    }
}

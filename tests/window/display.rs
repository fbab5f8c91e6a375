//! The test's own X display, for what a window manager would do.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::support::Desk;

pub struct Display(RustConnection);

impl Display {
    pub fn of(desk: &Desk) -> Self {
        let (_, name) = desk.env.iter().find(|(name, _)| name == "DISPLAY").unwrap();
        Self(RustConnection::connect(name.to_str()).unwrap().0)
    }

    /// All of it, native dialogs included, as a PNG.
    pub fn save(&self, path: &Path) {
        let screen = &self.0.setup().roots[0];
        let (width, height) = (screen.width_in_pixels, screen.height_in_pixels);
        let shot =
            self.0.get_image(ImageFormat::Z_PIXMAP, screen.root, 0, 0, width, height, !0).unwrap().reply().unwrap();
        let rgb = shot.data.chunks_exact(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect();
        image::RgbImage::from_raw(width.into(), height.into(), rgb).unwrap().save(path).unwrap();
    }

    /// As the button in its title bar does.
    pub fn close(&self, window: u32) {
        let atom = |name: &str| self.0.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        self.0.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }
}

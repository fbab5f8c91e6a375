//! The test's own X display, for what a window manager would do.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, ImageFormat,
};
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
        let rgb = self.pixels([0, 0, width, height]);
        image::RgbImage::from_raw(width.into(), height.into(), rgb).unwrap().save(path).unwrap();
    }

    /// Three bytes for each, row by row.
    pub fn pixels(&self, [x, y, width, height]: [u16; 4]) -> Vec<u8> {
        let root = self.0.setup().roots[0].root;
        let shot = self.0.get_image(ImageFormat::Z_PIXMAP, root, x as i16, y as i16, width, height, !0).unwrap();
        shot.reply().unwrap().data.chunks_exact(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect()
    }

    /// As dragging its edge does.
    pub fn set_width(&self, width: u32) {
        let windows = self.0.query_tree(self.0.setup().roots[0].root).unwrap().reply().unwrap().children;
        let title =
            |window| self.0.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 64).ok()?.reply().ok();
        let own = windows.into_iter().find(|&window| title(window).is_some_and(|title| title.value == b"Treadle"));
        self.0.configure_window(own.unwrap(), &ConfigureWindowAux::new().width(width)).unwrap().check().unwrap();
    }

    /// As the button in its title bar does.
    pub fn close(&self, window: u32) {
        let atom = |name: &str| self.0.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        self.0.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }
}

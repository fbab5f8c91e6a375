//! The tray icon, which is there while the app has no window. It speaks D-Bus itself, so it needs no library of the system's.

#[cfg(target_os = "linux")]
pub use self::linux::{hide, show};

/// Elsewhere, launching the app again brings its window back.
#[cfg(not(target_os = "linux"))]
pub async fn show(_: &tauri::AppHandle) -> bool {
    false
}

#[cfg(not(target_os = "linux"))]
pub fn hide() {}

#[cfg(target_os = "linux")]
mod linux {
    use std::sync::{Mutex, PoisonError};

    use ksni::menu::StandardItem;
    use ksni::{Handle, Icon, MenuItem, TrayMethods};
    use tauri::AppHandle;

    use crate::{background, window};

    static SHOWN: Mutex<Option<Handle<Tray>>> = Mutex::new(None);

    struct Tray(AppHandle);

    impl ksni::Tray for Tray {
        fn id(&self) -> String {
            "treadle".into()
        }

        fn title(&self) -> String {
            "Treadle".into()
        }

        fn icon_pixmap(&self) -> Vec<Icon> {
            let argb =
                |rgba: &[u8]| rgba.chunks_exact(4).flat_map(|pixel| [pixel[3], pixel[0], pixel[1], pixel[2]]).collect();
            let icon = self.0.default_window_icon().into_iter();
            icon.map(|icon| Icon { width: icon.width() as i32, height: icon.height() as i32, data: argb(icon.rgba()) })
                .collect()
        }

        fn activate(&mut self, _: i32, _: i32) {
            window::bring_forward(&self.0);
        }

        fn menu(&self) -> Vec<MenuItem<Self>> {
            let item = |label: &str, act: fn(&AppHandle)| {
                StandardItem {
                    label: label.into(),
                    activate: Box::new(move |tray: &mut Self| act(&tray.0)),
                    ..Default::default()
                }
                .into()
            };
            vec![item("Open Treadle", window::bring_forward), item("Quit", background::quit)]
        }
    }

    /// False where the desktop has no tray.
    pub async fn show(app: &AppHandle) -> bool {
        let shown = Tray(app.clone()).spawn().await.inspect_err(|error| tracing::info!(%error, "there is no tray"));
        let is_shown = shown.is_ok();
        replace(shown.ok());
        // The window may have come back meanwhile.
        if window::main(app).is_some() {
            hide();
        }
        is_shown
    }

    pub fn hide() {
        replace(None);
    }

    fn replace(new: Option<Handle<Tray>>) {
        let old = std::mem::replace(&mut *SHOWN.lock().unwrap_or_else(PoisonError::into_inner), new);
        old.iter().for_each(|old| drop(old.shutdown()));
    }
}

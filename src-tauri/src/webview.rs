//! What the window and previews need of the system's webview, and Tauri does not offer.

#[cfg(target_os = "linux")]
pub use linux::{accept_frames_cookies, capture, steady_caret};
#[cfg(not(target_os = "linux"))]
pub use other::{accept_frames_cookies, capture, steady_caret};

#[cfg(target_os = "linux")]
mod linux {
    use std::sync::mpsc;
    use std::time::Duration;

    use gtk::prelude::GtkSettingsExt;
    use tauri::WebviewWindow;
    use treadle_api::Area;
    use webkit2gtk::{
        CookieAcceptPolicy, CookieManagerExt, SnapshotOptions, SnapshotRegion, WebViewExt, WebsiteDataManagerExt, gio,
    };

    const CAPTURE_DEADLINE: Duration = Duration::from_secs(10);
    /// Nearly six days. GTK multiplies it by three.
    const LONGEST_BLINK_MS: i32 = 500_000_000;

    /// GTK's own caret stops blinking after ten seconds. WebKit's never does, and takes 1% of a core for it.
    ///
    /// With blinking switched off, WebKit's timer spins and takes 3%, so the blink is made endless instead.
    /// Call it on the main thread before the webview is made, as a page that is still starting misses the change.
    pub fn steady_caret() {
        if let Some(settings) = gtk::Settings::default() {
            settings.set_gtk_cursor_blink(true);
            settings.set_gtk_cursor_blink_time(LONGEST_BLINK_MS);
        }
    }

    /// WebKit would drop the cookies that a preview's server sets.
    pub fn accept_frames_cookies(window: &WebviewWindow) -> tauri::Result<()> {
        window.with_webview(|webview| {
            let cookies = webview.inner().website_data_manager().and_then(|data| data.cookie_manager());
            cookies.inspect(|cookies| cookies.set_accept_policy(CookieAcceptPolicy::Always));
        })
    }

    /// As a PNG. It blocks, so it is not for the main thread.
    pub fn capture(window: &WebviewWindow, area: Area) -> Option<Vec<u8>> {
        let (done, picture) = mpsc::channel();
        let asked = window.with_webview(move |webview| {
            webview.inner().snapshot(
                SnapshotRegion::Visible,
                SnapshotOptions::NONE,
                gio::Cancellable::NONE,
                move |page| {
                    done.send(page.ok().and_then(|page| crop(page, &area))).ok();
                },
            );
        });
        asked.ok().and_then(|()| picture.recv_timeout(CAPTURE_DEADLINE).ok()?)
    }

    fn crop(page: cairo::Surface, area: &Area) -> Option<Vec<u8>> {
        let page = cairo::ImageSurface::try_from(page).ok()?;
        // From here on, all is in the picture's own pixels.
        page.set_device_scale(1.0, 1.0);
        let pixels =
            |length: u32| (f64::from(length) * f64::from(page.width()) / f64::from(area.page_width.max(1))) as i32;
        let (x, y) = (pixels(area.x), pixels(area.y));
        let (width, height) = (pixels(area.width).min(page.width() - x), pixels(area.height).min(page.height() - y));
        let (part, mut png) = (cairo::ImageSurface::create(cairo::Format::Rgb24, width, height).ok()?, Vec::new());
        let context = cairo::Context::new(&part).ok()?;
        context.set_source_surface(&page, f64::from(-x), f64::from(-y)).and_then(|()| context.paint()).ok()?;
        part.write_to_png(&mut png).ok().map(|()| png)
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    use tauri::WebviewWindow;

    pub fn accept_frames_cookies(_: &WebviewWindow) -> tauri::Result<()> {
        Ok(())
    }

    pub fn steady_caret() {}

    pub fn capture(_: &WebviewWindow, _: treadle_api::Area) -> Option<Vec<u8>> {
        None
    }
}

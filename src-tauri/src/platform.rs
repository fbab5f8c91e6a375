//! What the shell must do differently on each system.

use std::io;

use tauri::AppHandle;

/// Runs before any thread or GUI library has started.
#[cfg(target_os = "linux")]
pub fn prepare() -> io::Result<()> {
    const SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";

    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) {
        return Err(io::Error::other("There is no display. Without one, run a task with: treadle -p \"TASK\""));
    }
    // WebKit's DMA-BUF renderer shows a blank window on NVIDIA's driver. With no graphics card it draws through emulated
    // OpenGL, at half the frame rate. A choice by the user stands, and WebDriver's screenshots hang without that renderer.
    let has = |path: &str| std::path::Path::new(path).exists();
    let is_automated = std::env::var_os("TAURI_WEBVIEW_AUTOMATION").is_some();
    let is_unfit = (has("/proc/driver/nvidia/version") || !has("/dev/dri")) && !is_automated;
    crate::variables::add(crate::frugality::variables().chain(is_unfit.then(|| (SWITCH, "1".into()))));
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn prepare() -> io::Result<()> {
    Ok(())
}

/// Logging out, or Ctrl+C in the terminal that started the app, quits without asking.
#[cfg(unix)]
pub async fn quit_on_signal(app: AppHandle) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    app.exit(0);
    Ok(())
}

#[cfg(windows)]
pub async fn quit_on_signal(app: AppHandle) -> io::Result<()> {
    tokio::signal::ctrl_c().await.map(|()| app.exit(0))
}

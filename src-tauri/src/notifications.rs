//! Shows the engine's alerts on the desktop.

use notify_rust::Notification;
use tauri::AppHandle;
use treadle_engine::Alert;

/// The thread's title goes in the summary, which no desktop reads as markup.
pub fn show(app: &AppHandle, Alert { title, body, thread }: Alert) {
    let mut notification = Notification::new();
    notification.appname("Treadle").summary(&title).body(&body).action("default", "Open");
    let app = app.clone();
    tauri::async_runtime::spawn(async move {
        match until_clicked(notification).await {
            Ok(true) => {
                thread
                    .into_iter()
                    .for_each(|thread| tauri::Manager::state::<treadle_engine::Engine>(&app).show_thread(thread));
                crate::window::bring_forward(&app);
            }
            Ok(false) => {}
            Err(error) => tracing::info!(%error, "a notification could not be shown"),
        }
    });
}

/// False if it goes away instead. Each wait holds a connection, and some desktops keep a notification for ever.
#[cfg(target_os = "linux")]
async fn until_clicked(notification: Notification) -> notify_rust::error::Result<bool> {
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(15 * 60);
    let (shown, mut is_clicked) = (notification.show_async().await?, false);
    let response = shown
        .wait_for_action_async(|response| is_clicked = matches!(response, notify_rust::NotificationResponse::Default));
    tokio::time::timeout(PATIENCE, response).await.ok();
    Ok(is_clicked)
}

#[cfg(not(target_os = "linux"))]
async fn until_clicked(notification: Notification) -> notify_rust::error::Result<bool> {
    notification.show().map(|_| false)
}

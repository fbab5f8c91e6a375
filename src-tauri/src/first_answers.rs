//! What the first frame is drawn from. It goes with the page, which saves the window a trip to the engine.

use futures_util::StreamExt;
use serde_json::json;
use tauri::async_runtime::{self, JoinHandle, Mutex};
use tauri::{AppHandle, Manager};
use treadle_api::Commands;
use treadle_engine::Engine;

const BODY_END: &str = "</body>";

/// The answers for a window that is opening.
#[derive(Default)]
pub struct Prepared(Mutex<Option<JoinHandle<Option<String>>>>);

/// Asks the engine while the webview starts.
pub fn prepare(app: &AppHandle) {
    if let Ok(mut prepared) = app.state::<Prepared>().0.try_lock() {
        *prepared = Some(async_runtime::spawn(ask(app.clone())));
    }
}

/// A page that is loaded again, or that the engine has no answers for, stays as it is and asks by itself.
pub async fn add_to(page: Vec<u8>, app: &AppHandle) -> Vec<u8> {
    let Some(prepared) = app.state::<Prepared>().0.lock().await.take() else { return page };
    let Ok(Some(element)) = prepared.await else { return page };
    String::from_utf8_lossy(&page).replacen(BODY_END, &(element + BODY_END), 1).into()
}

async fn ask(app: AppHandle) -> Option<String> {
    let engine = app.state::<Engine>();
    let (preferences, setup) = (engine.load_preferences(()).await.ok()?, engine.setup(()).await.ok()?);
    let overview = engine.watch_overview(()).await.ok()?.next().await?;
    // Only a `<` could end the element, and JSON has one only within a string.
    let answers =
        json!({"preferences": preferences, "setup": setup, "overview": overview}).to_string().replace('<', "\\u003c");
    Some(format!(r#"<script type="application/json" id="first-answers">{answers}</script>"#))
}

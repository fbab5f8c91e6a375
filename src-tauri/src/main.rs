//! The desktop shell: a window, native dialogs and the wiring of commands. It holds no agent logic.

mod bridge;
mod native;
mod platform;
mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use tauri::{AppHandle, Manager, RunEvent};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use treadle_api::{Commands, HostFolder};
use treadle_engine::{Engine, Options};

const USAGE: &str = "usage: treadle-desktop [FOLDER]";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let folder = match &arguments[..] {
        [] => None,
        [flag] if flag == "--version" || flag == "-V" => {
            return say(concat!("treadle-desktop ", env!("CARGO_PKG_VERSION")));
        }
        [flag] if flag == "--help" || flag == "-h" => return say(USAGE),
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => Some(PathBuf::from(folder)),
        _ => return fail(USAGE, 2),
    };
    match platform::prepare().map_err(Into::into).and_then(|()| run(folder)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => fail(&format!("treadle-desktop: {error}"), 1),
    }
}

fn say(text: &str) -> ExitCode {
    println!("{text}");
    ExitCode::SUCCESS
}

fn fail(text: &str, exit: u8) -> ExitCode {
    eprintln!("{text}");
    exit.into()
}

fn run(folder: Option<PathBuf>) -> Result<(), Box<dyn std::error::Error>> {
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, arguments, from| {
            window::bring_forward(app);
            if let (Some(engine), Some(folder)) = (app.try_state::<Engine>(), arguments.get(1)) {
                tauri::async_runtime::spawn(launch(engine.inner().clone(), Path::new(&from).join(folder)));
            }
        }))
        .plugin(tauri_plugin_dialog::init())
        .manage(bridge::Subscriptions::default())
        .invoke_handler(bridge::handle)
        .setup(|app| {
            if let Err(error) = start(app.handle(), folder) {
                eprintln!("treadle-desktop: {error}");
                let handle = app.handle().clone();
                let dialog = app.dialog().message(error.to_string()).title("Treadle cannot start");
                dialog.kind(MessageDialogKind::Error).show(move |_| handle.exit(1));
            }
            Ok(())
        })
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        if let (RunEvent::Exit, Some(engine)) = (event, app.try_state::<Engine>()) {
            tauri::async_runtime::block_on(engine.shut_down());
        }
    });
    Ok(())
}

fn start(app: &AppHandle, folder: Option<PathBuf>) -> Result<(), Box<dyn std::error::Error>> {
    let options = Options {
        environment: std::env::vars_os().collect(),
        launcher: std::env::current_exe()?.with_file_name("treadle"),
        is_desktop: true,
        native: Some(Arc::new(native::Desktop(app.clone()))),
    };
    if !options.launcher.is_file() {
        return Err(format!(
            "{} is missing, and commands run through it. Install Treadle again.",
            options.launcher.display()
        )
        .into());
    }
    let engine = tauri::async_runtime::block_on(async { Engine::open(options) })?;
    if let Some(folder) = folder {
        tauri::async_runtime::block_on(launch(engine.clone(), folder));
    }
    let storage = engine.data_folder().join("webview");
    app.manage(engine);
    tauri::async_runtime::spawn(platform::quit_on_signal(app.clone()));
    Ok(window::open(app, storage)?)
}

async fn launch(engine: Engine, path: PathBuf) {
    if let Err(error) = engine.launch_folder(HostFolder { path }).await {
        tracing::warn!(?error, "a folder could not be opened");
    }
}

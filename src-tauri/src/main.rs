//! The desktop shell: a window, native dialogs and the wiring of commands. It holds no agent logic.

// Windows would open a console beside the window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod background;
mod bridge;
mod first_answers;
#[cfg(target_os = "linux")]
mod frugality;
mod links;
mod native;
mod notifications;
mod pages;
mod platform;
mod tray;
mod variables;
mod webview;
mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use tauri::{AppHandle, Manager, RunEvent};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use treadle_api::{Commands, HostFolder};
use treadle_engine::{Engine, Flags, Options};

const USAGE: &str = "usage: treadle-desktop [--safe-mode] [FOLDER]";
const SAFE_MODE: &str = "--safe-mode";

fn main() -> ExitCode {
    let (safe_mode, arguments): (Vec<_>, Vec<_>) = std::env::args_os().skip(1).partition(|word| word == SAFE_MODE);
    let flags = Flags { is_safe_mode: !safe_mode.is_empty(), ..Flags::default() };
    let folder = match &arguments[..] {
        [] => None,
        [flag] if flag == "--version" || flag == "-V" => {
            return say(concat!("treadle-desktop ", env!("CARGO_PKG_VERSION")));
        }
        [flag] if flag == "--help" || flag == "-h" => return say(USAGE),
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => Some(PathBuf::from(folder)),
        _ => return fail(USAGE, 2),
    };
    match platform::prepare().map_err(Into::into).and_then(|()| run(folder, flags)) {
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

fn run(folder: Option<PathBuf>, flags: Flags) -> Result<(), Box<dyn std::error::Error>> {
    let is_safe_mode = flags.is_safe_mode;
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(move |app, arguments, from| {
            window::bring_forward(app);
            if !is_safe_mode && arguments.iter().any(|word| word == SAFE_MODE) {
                let dialog = app.dialog().message("Treadle is running already. Quit it to start it in safe mode.");
                return dialog.title("Safe mode is not on").kind(MessageDialogKind::Warning).show(|_| {});
            }
            if let (Some(engine), Some(folder)) =
                (app.try_state::<Engine>(), arguments.iter().skip(1).find(|word| *word != SAFE_MODE))
            {
                tauri::async_runtime::spawn(launch(engine.inner().clone(), Path::new(&from).join(folder)));
            }
        }))
        .plugin(tauri_plugin_dialog::init())
        .manage(bridge::Subscriptions::default())
        .manage(first_answers::Prepared::default())
        .register_asynchronous_uri_scheme_protocol(pages::APP_SCHEME, pages::serve_app)
        .register_asynchronous_uri_scheme_protocol(pages::TERMINAL_SCHEME, pages::serve_terminal)
        .invoke_handler(bridge::handle)
        .setup(|app| {
            if let Err(error) = start(app.handle(), folder, flags) {
                eprintln!("treadle-desktop: {error}");
                let handle = app.handle().clone();
                let dialog = app.dialog().message(error.to_string()).title("Treadle cannot start");
                dialog.kind(MessageDialogKind::Error).show(move |_| handle.exit(1));
            }
            Ok(())
        })
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        match (event, app.try_state::<Engine>()) {
            // With no code, it is the last window that has closed.
            (RunEvent::ExitRequested { code: None, api, .. }, _) if background::stay_if_busy(app) => api.prevent_exit(),
            (RunEvent::Exit, Some(engine)) => tauri::async_runtime::block_on(engine.shut_down()),
            _ => {}
        }
    });
    Ok(())
}

fn start(app: &AppHandle, folder: Option<PathBuf>, flags: Flags) -> Result<(), Box<dyn std::error::Error>> {
    let options = Options {
        environment: variables::of_the_user().collect(),
        launcher: std::env::current_exe()?.with_file_name("treadle").with_extension(std::env::consts::EXE_EXTENSION),
        stays: true,
        native: Some(Arc::new(native::Desktop(app.clone()))),
        flags,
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
    app.manage(engine.clone());
    tauri::async_runtime::spawn(async move { engine.serve_if_wanted().await });
    tauri::async_runtime::spawn(platform::quit_on_signal(app.clone()));
    Ok(window::open(app)?)
}

async fn launch(engine: Engine, path: PathBuf) {
    if let Err(error) = engine.launch_folder(HostFolder { path }).await {
        tracing::warn!(?error, "a folder could not be opened");
    }
}

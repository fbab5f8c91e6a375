//! Hands over to the desktop app, which is installed beside this program.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use treadle_api::ErrorCode;
use treadle_engine::{Error, Flags};

/// On Unix, it returns only if the app cannot be started.
pub fn open(folder: Option<OsString>, flags: &Flags) -> Result<(), Error> {
    if flags.settings.is_some() || flags.trusts || !flags.servers.is_empty() || !flags.plugins.is_empty() {
        return Err(Error::invalid("--settings, --trust, --mcp-config and --plugin-dir need -p or a command."));
    }
    if let Some(folder) = folder.as_ref().map(Path::new).filter(|folder| !folder.is_dir()) {
        return Err(Error::new(
            ErrorCode::FolderMissing,
            format!("“{}” is not a folder or a command.", folder.display()),
        )
        .hint("To run a task, put -p before it. See treadle --help."));
    }
    let program = std::env::current_exe()
        .map_err(crate::system_error)?
        .with_file_name("treadle-desktop")
        .with_extension(EXE_EXTENSION);
    crate::platform::hand_over(Command::new(&program).args(flags.is_safe_mode.then_some("--safe-mode")).args(folder))
        .map_err(|error| {
            Error::new(ErrorCode::Internal, format!("{} could not be started: {error}.", program.display()))
        })
}

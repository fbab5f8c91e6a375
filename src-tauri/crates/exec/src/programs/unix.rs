use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// Whether a command of this name would start.
pub(super) fn exists(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

/// Keeps a signal that is meant for Treadle's process group from the child.
pub fn set_apart(command: &mut Command) {
    command.process_group(0);
}

/// Only Windows opens a window for a child.
pub fn hide_console(_: &mut Command) {}

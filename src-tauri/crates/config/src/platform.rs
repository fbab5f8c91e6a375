//! Modes, variables' names and the administrator's file.

#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;

#[cfg(unix)]
mod unix {
    use std::borrow::Cow;
    use std::ffi::OsStr;
    use std::fs::{File, Metadata};
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    use std::path::Path;

    pub const MANAGED_FILE: &str = "/etc/treadle/managed-settings.json";

    pub fn variable_name(name: &OsStr) -> Cow<'_, OsStr> {
        name.into()
    }

    pub fn mode(metadata: &Metadata) -> u32 {
        metadata.permissions().mode()
    }

    pub fn create_new(path: &Path, mode: u32) -> std::io::Result<File> {
        File::options().write(true).create_new(true).mode(mode).open(path)
    }
}

#[cfg(windows)]
mod windows {
    use std::borrow::Cow;
    use std::ffi::OsStr;
    use std::fs::{File, Metadata};
    use std::path::Path;

    /// Any user could create it in `ProgramData`.
    pub const MANAGED_FILE: &str = r"C:\Program Files\Treadle\managed-settings.json";

    /// Names ignore case here, and `PATH` is usually `Path`.
    pub fn variable_name(name: &OsStr) -> Cow<'_, OsStr> {
        name.to_ascii_uppercase().into()
    }

    pub fn mode(_: &Metadata) -> u32 {
        0o644
    }

    pub fn create_new(path: &Path, _mode: u32) -> std::io::Result<File> {
        File::create_new(path)
    }
}

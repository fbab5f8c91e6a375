//! The variables that the app sets for itself and for WebKit, which takes some settings in no other way.

use std::ffi::OsString;

/// Names those that the app has added, so that they can be told from the user's own.
const ADDED: &str = "TREADLE_ADDED_VARIABLES";

/// Starts the app again with each of `wanted` that the user has not set, since a process cannot safely change its own
/// environment. It returns if there is nothing to add.
#[cfg(target_os = "linux")]
pub fn restart_with(wanted: impl Iterator<Item = (&'static str, String)>) -> std::io::Result<()> {
    use std::os::unix::process::CommandExt;

    let missing: Vec<_> = wanted.filter(|(name, _)| std::env::var_os(name).is_none()).collect();
    if missing.is_empty() || std::env::var_os(ADDED).is_some() {
        return Ok(());
    }
    let names = missing.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" ");
    let mut again = std::process::Command::new(std::env::current_exe()?);
    Err(again.args(std::env::args_os().skip(1)).envs(missing).env(ADDED, names).exec())
}

/// What to leave out of the environment of anything that the app starts for the user.
pub fn added() -> Vec<OsString> {
    let names = std::env::var(ADDED).unwrap_or_default();
    names.split_whitespace().chain([ADDED]).map(OsString::from).collect()
}

/// The environment that the app was started in.
pub fn of_the_user() -> impl Iterator<Item = (OsString, OsString)> {
    let added = added();
    std::env::vars_os().filter(move |(name, _)| !added.contains(name))
}

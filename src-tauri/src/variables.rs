//! The variables that the app sets for itself and for WebKit, which takes some settings in no other way.

use std::ffi::OsString;

/// Names those that the app has added, so that they can be told from the user's own.
const ADDED: &str = "TREADLE_ADDED_VARIABLES";

/// Sets each of `wanted` that the user has not set. Call it before any thread has started.
///
/// Starting the app again with them would need no `unsafe`, but would load WebKit's libraries twice, for a tenth of a second.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn add(wanted: impl Iterator<Item = (&'static str, String)>) {
    let missing: Vec<_> = wanted.filter(|(name, _)| std::env::var_os(name).is_none()).collect();
    if missing.is_empty() || std::env::var_os(ADDED).is_some() {
        return;
    }
    let names = missing.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" ");
    for (name, value) in missing.into_iter().chain([(ADDED, names)]) {
        // glibc has read this one already, for this process.
        #[cfg(target_env = "gnu")]
        if let ("MALLOC_ARENA_MAX", Ok(arenas)) = (name, value.parse()) {
            // SAFETY: it takes two integers, and no other thread is allocating.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
        }
        // SAFETY: there is no other thread to read the environment meanwhile.
        unsafe { std::env::set_var(name, value) };
    }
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

//! The environment of the user's login shell, which a program started from the desktop does not inherit.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use crate::{Invocation, Processes, Variables};

/// Many set their `PATH` only for an interactive shell, but that one may wait for a key or start another program.
const ATTEMPTS: [(&[&str], Duration); 2] =
    [(&["-l", "-i", "-c"], Duration::from_secs(5)), (&["-l", "-c"], Duration::from_secs(3))];
/// It reads the same in every shell. No greeting holds a NUL, and neither does a trace of this command.
const PRINT: &str = r#"exec /bin/sh -c 'printf "\0environment\0" && /usr/bin/env -0 && printf "\0"'"#;
const START: &[u8] = b"\0environment\0";
/// These describe the shell that was asked, not the user's setup.
const OF_THE_SHELL: [&str; 4] = ["PWD", "OLDPWD", "SHLVL", "_"];

/// `inherited` with what the login shell adds. None if there is no shell or it gives no answer.
pub(crate) async fn read(processes: &Processes, inherited: &Variables) -> Option<Variables> {
    let shell = inherited.get(OsStr::new("SHELL")).filter(|shell| !shell.is_empty())?;
    let home = inherited.get(OsStr::new("HOME")).map(Path::new).filter(|home| home.is_dir());
    // These take -l only by itself.
    let is_csh = shell.as_bytes().ends_with(b"csh");
    for (flags, deadline) in ATTEMPTS {
        let arguments = flags.iter().filter(|flag| !is_csh || **flag != "-l").chain([&PRINT]).map(OsString::from);
        let argv = [shell.clone()].into_iter().chain(arguments).collect();
        let invocation = Invocation::new(argv, home.unwrap_or(Path::new("/")), deadline);
        match processes.run(invocation, &CancellationToken::new(), |_| {}).await {
            Ok(finished) => {
                let Some(login) = parse(&finished.output.into_bytes()) else {
                    tracing::warn!(?flags, end = ?finished.end, "the login shell gave no environment");
                    continue;
                };
                // The variables may name an agent that the profile has started.
                if let Some(leftovers) = finished.leftovers {
                    leftovers.release().await;
                }
                return Some(merge(inherited.clone(), login));
            }
            Err(error) => tracing::warn!(%error, "the login shell could not be started"),
        }
    }
    None
}

fn parse(output: &[u8]) -> Option<Variables> {
    let listed = &output[output.windows(START.len()).position(|part| part == START)? + START.len()..];
    let entries = listed[..listed.windows(2).position(|pair| pair == [0, 0])?].split(|&byte| byte == 0);
    let variable = |entry: &[u8]| {
        let (name, value) = entry.split_at(entry.iter().position(|&byte| byte == b'=')?);
        Some((OsString::from(OsStr::from_bytes(name)), OsStr::from_bytes(&value[1..]).into()))
    };
    Some(entries.filter_map(variable).filter(|(name, _)| !OF_THE_SHELL.iter().any(|own| name == own)).collect())
}

/// The login shell wins, unless the host was started in a terminal, where the user may have chosen a toolchain.
fn merge(inherited: Variables, login: Variables) -> Variables {
    // A desktop session inherits one of these from the console or the service that started it.
    let is_terminal = |kind: &OsString| !["", "dumb", "linux"].iter().any(|other| kind == other);
    let is_from_terminal = inherited.get(OsStr::new("TERM")).is_some_and(is_terminal);
    let (strong, mut merged) = if is_from_terminal { (inherited, login) } else { (login, inherited) };
    let mut met = HashSet::new();
    let paths = [&strong, &merged].into_iter().filter_map(|variables| variables.get(OsStr::new("PATH")));
    let folders = paths.flat_map(|path| path.as_bytes().split(|&byte| byte == b':'));
    let path = folders.filter(|folder| !folder.is_empty() && met.insert(*folder)).collect::<Vec<_>>().join(&b':');
    merged.extend(strong);
    merged.extend((!path.is_empty()).then(|| ("PATH".into(), OsStr::from_bytes(&path).into())));
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variables(pairs: &[(&str, &str)]) -> Variables {
        pairs.iter().map(|(name, value)| (name.into(), value.into())).collect()
    }

    #[test]
    fn greetings_are_skipped_and_half_an_answer_is_none() {
        let output = b"Hello A=1\n\0environment\0B=two\nlines=\0SHLVL=2\0\0Goodbye";
        assert_eq!(parse(output), Some(variables(&[("B", "two\nlines=")])));
        assert_eq!(parse(&output[..30]), None);
    }

    #[test]
    fn a_toolchain_chosen_in_a_terminal_stays_first() {
        for (terminal, path) in [("linux", "/shims:/bin:/venv"), ("xterm", "/venv:/bin:/shims")] {
            let inherited = variables(&[("TERM", terminal), ("PATH", "/venv:/bin")]);
            assert_eq!(merge(inherited, variables(&[("PATH", "/shims:/bin")]))[OsStr::new("PATH")], path);
        }
    }
}

//! A policy as a profile for the macOS sandbox. It has never been run.

use std::io;
use std::path::{Path, PathBuf};

use tokio::process::Command;

use super::Policy;

/// All that is not named is refused, the keychain's service and the opening of other apps included.
const BASE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read* pseudo-tty ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo") (global-name "com.apple.trustd.agent"))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (subpath "/dev/fd"))
(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))
"#;

pub fn command(launcher: &Path, policy: &Policy) -> io::Result<Command> {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let (profile, paths) = profile(policy);
    for (nth, path) in paths.into_iter().enumerate() {
        let mut definition = std::ffi::OsString::from(format!("-DP{nth}="));
        definition.push(path);
        command.arg(definition);
    }
    command.args(["-p", &profile, "--"]).arg(launcher);
    Ok(command)
}

/// Paths are parameters, so that none can be read as a part of the profile. The last rule that matches wins.
fn profile(policy: &Policy) -> (String, Vec<&PathBuf>) {
    let groups = [
        ("allow file-read*", &policy.visible[..]),
        ("allow file-read* file-write*", &policy.writable),
        ("allow file-read* file-write*", std::slice::from_ref(&policy.temp)),
        ("deny file-write*", &policy.read_only),
        ("deny file-write*", &policy.reserved),
        ("deny file-read-data file-write*", &policy.hidden),
    ];
    let mut rules: Vec<_> =
        groups.into_iter().flat_map(|(action, paths)| paths.iter().map(move |path| (action, path))).collect();
    rules.sort_by_key(|(_, path)| *path);
    let lines = rules.iter().enumerate().map(|(nth, (action, _))| format!("({action} (subpath (param \"P{nth}\")))\n"));
    (BASE.to_owned() + &lines.collect::<String>(), rules.into_iter().map(|(_, path)| path).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deeper_rule_comes_later_and_no_path_enters_the_profile() {
        let policy = Policy {
            writable: vec!["/w\"".into()],
            reserved: vec!["/w\"/.git".into()],
            hidden: vec!["/data".into()],
            temp: "/data/tmp".into(),
            ..Policy::default()
        };
        let (profile, paths) = profile(&policy);
        assert_eq!(paths, ["/data", "/data/tmp", "/w\"", "/w\"/.git"].map(Path::new));
        let verbs: Vec<_> = profile[BASE.len()..].lines().map(|line| &line[1..5]).collect();
        assert!(verbs == ["deny", "allo", "allo", "deny"] && !profile.contains("/data"));
    }
}

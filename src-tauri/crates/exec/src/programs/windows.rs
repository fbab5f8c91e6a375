use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Variables;

const CREATE_NO_WINDOW: u32 = 0x0800_0000;
/// Those that `Command` can start. Package managers install their programs as `.cmd`.
const EXTENSIONS: [&str; 3] = ["exe", "cmd", "bat"];
const SCRIPT: &str = "TREADLE_SCRIPT";

/// Whether a command of this name would start.
pub(super) fn exists(path: &Path) -> bool {
    with_extension(path).is_some()
}

/// Ctrl+C reaches only the programs of one console.
pub fn set_apart(command: &mut Command) {
    hide_console(command);
}

/// Gives the child a console of its own with no window. From the desktop app, it would open one.
pub fn hide_console(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}

/// Does the work of `env`, and finds the program. The shell is that of Git for Windows.
pub(crate) fn translate(argv: Vec<OsString>, variables: &mut Variables) -> io::Result<Vec<OsString>> {
    let mut words = argv.into_iter().peekable();
    if words.next_if(|word| word == "/usr/bin/env").is_some() {
        while let Some((name, value)) = words.peek().and_then(|word| word.to_str()?.split_once('=')) {
            variables.insert(name.into(), value.into());
            words.next();
        }
    }
    let (name, mut arguments) = (words.next().ok_or(io::ErrorKind::InvalidInput)?, Vec::from_iter(words));
    let program = if name == "bash" || name == "sh" {
        // This shell splits its command line by rules of its own, which would halve a script's backslashes.
        if let [flag, script, ..] = &mut arguments[..]
            && flag == "-c"
        {
            let run = format!("eval \"unset {SCRIPT}; ${SCRIPT}\"");
            variables.insert(SCRIPT.into(), std::mem::replace(script, run.into()));
        }
        // The `bash` on the `PATH` may be WSL's, which runs in another system.
        let git = locate("git".as_ref(), variables).unwrap_or_default();
        let mut tops = git.ancestors().skip(2).take(2).filter(|top| top.join("cmd/git.exe").is_file());
        tops.find_map(|top| with_extension(&top.join("bin").join(&name))).ok_or_else(|| missing("Git for Windows"))?
    } else if Path::new(&name).components().count() > 1 {
        name.into()
    } else {
        locate(&name, variables).ok_or_else(|| missing(name.display()))?
    };
    Ok([program.into()].into_iter().chain(arguments).collect())
}

fn locate(name: &OsStr, variables: &Variables) -> Option<PathBuf> {
    let folders = std::env::split_paths(variables.get(OsStr::new("PATH"))?);
    folders.filter(|folder| folder.is_absolute()).find_map(|folder| with_extension(&folder.join(name)))
}

fn with_extension(path: &Path) -> Option<PathBuf> {
    let has_one = path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)));
    let added = EXTENSIONS.iter().map(|extension| path.with_added_extension(extension));
    has_one.then(|| path.to_owned()).into_iter().chain(added).find(|file| file.is_file())
}

fn missing(what: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, format!("{what} is not on the PATH"))
}

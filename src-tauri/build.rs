//! Builds the UI when it is out of date, derives the window's permissions from the command list, and instructs the linker.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src-tauri/build.rs");
    #[cfg(feature = "embedded-ui")]
    ui::build()?;
    #[cfg(feature = "desktop")]
    shell::build()?;
    linking::instruct()?;
    Ok(())
}

mod linking {
    use std::collections::BTreeSet;
    use std::path::PathBuf;
    use std::{env, fs, io};

    const HOT_CODE: &str = "src-tauri/hot-code.txt";

    pub fn instruct() -> io::Result<()> {
        if can_pack_relocations() {
            // The loader reads the whole table, which is otherwise over 2 MB.
            println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
        }
        if is("PROFILE", "release") && has_the_usual_linker() { gather_hot_code() } else { Ok(()) }
    }

    fn is(variable: &str, value: &str) -> bool {
        env::var(variable).is_ok_and(|it| it == value)
    }

    /// Only glibc 2.36 and later can load the result, and only for a native build is it known which one there is.
    fn can_pack_relocations() -> bool {
        let minor = || {
            let said = std::process::Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
            String::from_utf8(said).ok()?.trim().strip_prefix("glibc 2.")?.split('.').next()?.parse::<u32>().ok()
        };
        env::var_os("HOST") == env::var_os("TARGET") && minor().is_some_and(|minor| minor >= 36)
    }

    /// LLD or GNU ld. Not every other reads a script.
    fn has_the_usual_linker() -> bool {
        let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
        is("CARGO_CFG_TARGET_OS", "linux") && env::var_os("RUSTC_LINKER").is_none() && !flags.contains("link")
    }

    /// Linux maps 64 KB or more around each function that runs, so scattered ones would keep most of a program resident.
    fn gather_hot_code() -> io::Result<()> {
        println!("cargo::rerun-if-changed={HOT_CODE}");
        let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
        let names = fs::read_to_string(HOT_CODE)?;
        let exact: String = names.lines().map(|name| format!(".text.{name}\n")).collect();
        // A Rust name ends in a hash, which changes with the toolchain and the dependencies. Without it, it also fits a
        // generic function's other instances, so those come second.
        let stems: BTreeSet<_> = names.lines().filter_map(|name| Some(name.rsplit_once("17h")?.0)).collect();
        let alike: String = stems.iter().map(|stem| format!(".text.{stem}17h*\n")).collect();
        let script = out.join("hot-code.ld");
        fs::write(&script, format!("SECTIONS {{ .text.hot : {{ *({exact}) *({alike}) }} }} INSERT BEFORE .text;"))?;
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
        // The list is recorded with these.
        for program in ["treadle", "treadle-desktop"] {
            println!("cargo::rustc-link-arg-bin={program}=-Xlinker");
            println!("cargo::rustc-link-arg-bin={program}=-Map={}", out.join(program).with_extension("map").display());
        }
        Ok(())
    }
}

#[cfg(feature = "desktop")]
mod shell {
    use std::fs;
    use std::path::Path;

    use treadle_api::{COMMANDS, Caller, UNSUBSCRIBE};

    /// Tauri denies every command that no capability names, and ours names only this permission.
    const PERMISSION: &str = "gen/permissions/window.json";

    pub fn build() -> Result<(), Box<dyn std::error::Error>> {
        let listed = COMMANDS.iter().filter(|command| command.callers.contains(&Caller::Window));
        let names: Vec<_> = listed.map(|command| command.name).chain([UNSUBSCRIBE]).collect();
        let permission =
            serde_json::json!({"permission": [{"identifier": "window-commands", "commands": {"allow": names}}]})
                .to_string();
        // Writing it anew each time would make Cargo build again each time.
        if fs::read_to_string(PERMISSION).ok().as_ref() != Some(&permission) {
            fs::create_dir_all(Path::new(PERMISSION).with_file_name(""))?;
            fs::write(PERMISSION, permission)?;
        }
        println!("cargo::rerun-if-changed=src-tauri/capabilities");
        let attributes = tauri_build::Attributes::new()
            .capabilities_path_pattern("src-tauri/capabilities/*.json")
            .app_manifest(tauri_build::AppManifest::new().permissions_path_pattern(PERMISSION));
        Ok(tauri_build::try_build(attributes)?)
    }
}

#[cfg(feature = "embedded-ui")]
mod ui {
    use std::path::Path;
    use std::process::Command;
    use std::time::SystemTime;

    const SOURCES: [&str; 5] =
        ["ui/src", "ui/index.html", "ui/terminal.html", "ui/vite.config.ts", "ui/package-lock.json"];

    pub fn build() -> Result<(), Box<dyn std::error::Error>> {
        SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed={source}"));
        if changed_at("ui/node_modules/.package-lock.json") < changed_at("ui/package-lock.json") {
            npm(&["ci", "--no-audit", "--no-fund"])?;
        }
        if SOURCES.iter().any(|source| changed_at("ui/dist/index.html") < changed_at(source)) {
            npm(&["run", "build"])?;
        }
        Ok(())
    }

    /// The latest change at or below `path`. None if it does not exist.
    fn changed_at(path: impl AsRef<Path>) -> Option<SystemTime> {
        let below = path.as_ref().read_dir().into_iter().flatten().flatten().map(|entry| changed_at(entry.path()));
        below.chain([path.as_ref().metadata().and_then(|metadata| metadata.modified()).ok()]).max().flatten()
    }

    fn npm(arguments: &[&str]) -> Result<(), String> {
        let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
        let status = Command::new(program).args(arguments).current_dir("ui").stdout(std::io::stderr()).status();
        match status
            .map_err(|error| format!("npm is needed to build the UI, and scripts/setup installs it: {error}"))?
        {
            status if status.success() => Ok(()),
            status => Err(format!("npm {} failed: {status}", arguments.join(" "))),
        }
    }
}

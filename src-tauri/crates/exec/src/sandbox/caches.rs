//! Package managers' caches, which commands can write to without touching the user's own.

use std::path::{Path, PathBuf};

use crate::Variables;

/// Each is a name of our own, the variable that moves the cache, and its usual place in the home folder.
const KNOWN: [(&str, &str, &str); 11] = [
    ("bun", "BUN_INSTALL_CACHE_DIR", ".bun/install/cache"),
    ("cache", "XDG_CACHE_HOME", ".cache"),
    ("cargo", "CARGO_HOME", ".cargo"),
    ("go", "GOPATH", "go"),
    ("go-modules", "GOMODCACHE", ".go-modules"),
    ("gradle", "GRADLE_USER_HOME", ".gradle"),
    ("maven", "MAVEN_USER_HOME", ".m2"),
    ("npm", "npm_config_cache", ".npm"),
    ("nuget", "NUGET_PACKAGES", ".nuget/packages"),
    ("pnpm", "PNPM_HOME", ".local/share/pnpm"),
    ("yarn", "YARN_GLOBAL_FOLDER", ".yarn/berry"),
];

#[derive(Debug, Clone, PartialEq)]
pub struct Caches {
    /// Where each of `KNOWN` is, if it exists.
    users: Vec<Option<PathBuf>>,
    /// For what is written over the user's caches. No two sandboxes share it.
    layers: PathBuf,
    /// For caches that start empty.
    fresh: PathBuf,
}

/// The user's cache at its own path, with all writes going to `upper`.
#[cfg(unix)]
#[derive(Debug, PartialEq)]
pub struct Overlay {
    pub folder: PathBuf,
    pub upper: PathBuf,
    pub work: PathBuf,
}

#[cfg(unix)]
#[derive(Default)]
pub struct Arrangement {
    pub overlays: Vec<Overlay>,
    /// It must be writable.
    pub folder: Option<PathBuf>,
    pub variables: Variables,
}

impl Caches {
    pub fn find(home: Option<&Path>, variables: &Variables, layers: PathBuf, fresh: PathBuf) -> Self {
        let find = |(_, variable, usual): &(&str, &str, &str)| {
            let moved =
                variables.get(std::ffi::OsStr::new(variable)).map(PathBuf::from).filter(|path| path.is_absolute());
            moved.or(home.map(|home| home.join(usual)))?.canonicalize().ok().filter(|path| path.is_dir())
        };
        Self { users: KNOWN.iter().map(find).collect(), layers, fresh }
    }

    /// An overlay keeps what the user has downloaded, and the paths that build tools remember.
    #[cfg(unix)]
    pub(super) fn arrange(self, has_overlays: bool) -> std::io::Result<Arrangement> {
        let mut arrangement = Arrangement::default();
        std::fs::create_dir_all(&self.fresh)?;
        for ((name, variable, _), users) in KNOWN.into_iter().zip(self.users) {
            match users {
                Some(folder) if has_overlays => {
                    let [upper, work] = ["upper", "work"].map(|part| self.layers.join(name).join(part));
                    [&upper, &work].into_iter().try_for_each(std::fs::create_dir_all)?;
                    arrangement.overlays.push(Overlay { folder, upper, work });
                }
                users => {
                    let own = self.fresh.join(name);
                    users.iter().filter(|_| name == "cargo").for_each(|users| link_cargo_settings(users, &own));
                    arrangement.variables.insert(variable.into(), own.into());
                }
            }
        }
        arrangement.folder = Some(self.fresh);
        Ok(arrangement)
    }
}

/// Cargo keeps its settings beside its cache, and they may name a mirror or a linker.
#[cfg(unix)]
fn link_cargo_settings(users: &Path, own: &Path) {
    // Only a folder that is new cannot be a link that a command has left.
    if std::fs::create_dir(own).is_ok()
        && users.join("config.toml").exists()
        && let Err(error) = std::os::unix::fs::symlink(users.join("config.toml"), own.join("config.toml"))
    {
        tracing::warn!(%error, "Cargo's settings are not in the sandbox");
    }
}

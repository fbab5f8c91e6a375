//! Resolves the paths that a file tool is given, and notes each for the gate to judge.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use treadle_config::FileUse;
use treadle_exec::sandbox::Kind;
use treadle_workspace::{InsidePath, PathError, Workspace};

use super::{Access, Way};
use crate::lock;

const TEMP: &str = "/tmp";

#[derive(Debug, Clone, PartialEq)]
pub struct Touch {
    /// With its links followed.
    pub path: PathBuf,
    pub name: String,
    pub usage: FileUse,
}

#[derive(Clone)]
pub struct Paths {
    pub access: Arc<Access>,
    touches: Arc<Mutex<Vec<Touch>>>,
}

impl Paths {
    pub fn new(access: Arc<Access>) -> Self {
        Self { access, touches: Arc::default() }
    }

    /// It may lie anywhere, so it must not be opened until the gate has allowed the call.
    pub fn for_reading(&self, given: &str) -> Result<InsidePath, PathError> {
        self.resolve(given, FileUse::Read, Workspace::resolve_anywhere)
    }

    pub fn for_writing(&self, given: &str) -> Result<InsidePath, PathError> {
        self.resolve(given, FileUse::Edit, Workspace::resolve_for_writing)
    }

    /// A name that is to be removed or moved.
    pub fn entry(&self, given: &str) -> Result<InsidePath, PathError> {
        self.resolve(given, FileUse::Edit, Workspace::resolve_entry)
    }

    pub fn touches(&self) -> Vec<Touch> {
        lock(&self.touches).clone()
    }

    fn resolve(
        &self,
        given: &str,
        usage: FileUse,
        resolve: fn(&Workspace, &str) -> Result<InsidePath, PathError>,
    ) -> Result<InsidePath, PathError> {
        let Access { workspace, apart, places, .. } = &*self.access;
        let meant = self.access.meant(given, usage);
        if let Some(apart) = apart
            && let Ok(named) = workspace.resolve_anywhere(&meant)
            && let Some(own) = apart.equivalent(named.absolute(), places)
        {
            return Err(PathError::InCheckout(named.absolute().into(), own));
        }
        let mut found = resolve(workspace, &meant)?;
        if self.access.sandbox == Some(Kind::Bubblewrap) {
            found = found.named_under(&self.access.temp(), Path::new(TEMP));
        }
        let (touch, mut touches) =
            (Touch { path: found.absolute().into(), name: found.name(), usage }, lock(&self.touches));
        if !touches.contains(&touch) {
            touches.push(touch);
        }
        Ok(found)
    }
}

impl Access {
    /// The thread's temporary folder, as a command that runs this way names it.
    pub fn temp_as_seen(&self, way: Way) -> PathBuf {
        if way == Way::Sandboxed && self.sandbox == Some(Kind::Bubblewrap) { TEMP.into() } else { self.temp() }
    }

    /// A path as a command would understand it: with `~` as the home folder, and the sandbox's own `/tmp`.
    fn meant(&self, given: &str, usage: FileUse) -> String {
        let path = Path::new(given);
        let in_home = path.strip_prefix("~").ok().zip(self.places.home.as_ref()).map(|(rest, home)| home.join(rest));
        // What lies beside a project in the real /tmp is not the sandbox's.
        let is_real = |rest: &Path| {
            let top = Path::new(TEMP).join(rest.iter().next().unwrap_or_default());
            let checkout = self.apart.iter().flat_map(|apart| &apart.checkout);
            self.places.hold(path)
                || self.places.roots().chain(&self.places.home).chain(checkout).any(|known| known.starts_with(&top))
        };
        let rest = path.strip_prefix(TEMP).ok().filter(|rest| self.sandbox == Some(Kind::Bubblewrap) && !is_real(rest));
        let in_temp = rest.map(|rest| self.temp().join(rest)).filter(|path| usage == FileUse::Edit || path.exists());
        in_home.or(in_temp).map_or_else(|| given.into(), |path| path.to_string_lossy().into())
    }

    /// Where a word of a command leads, if it is taken for a path from `folder`.
    pub(super) fn locate(&self, folder: &Path, word: &str) -> Option<PathBuf> {
        let path = folder.join(self.meant(word, FileUse::Read));
        Some(self.workspace.resolve_anywhere(path.to_str()?).ok()?.absolute().into())
    }

    pub(super) fn holds(&self, path: &Path) -> bool {
        self.places.hold(path) || path.starts_with(self.temp())
    }
}

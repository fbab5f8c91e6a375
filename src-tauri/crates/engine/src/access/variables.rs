//! The environment that a command gets.

use std::ffi::OsStr;
use std::path::PathBuf;

use treadle_api::RuleKind;
use treadle_exec::{Variables, search_path_without};

use super::{Access, Way};
use crate::Result;
use crate::secrets::{Keys, is_secret};

/// They lead to sockets that the sandbox hides, and programs that find them set wait or fail.
const SESSION: [&str; 6] =
    ["DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "SSH_AUTH_SOCK", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"];
/// What `git -c` itself passes on, and so is read by every version.
const NO_HOOKS: (&str, &str) =
    ("GIT_CONFIG_PARAMETERS", "'core.hooksPath=/dev/null' 'core.fsmonitor=false' 'diff.ignoreSubmodules=dirty'");

impl Access {
    pub fn variables(&self, way: Way, mut variables: Variables) -> Result<Variables> {
        let keys = Keys::of(&self.engine.settings()?, &self.engine.environment);
        variables.retain(|name, value| keys.admit(name, value) && (way != Way::Sandboxed || self.passes(name, value)));
        let own = self.resolved.variables.iter().filter(|(_, value)| !keys.are_in(value.as_ref()));
        variables.extend(own.map(|(name, value)| (name.into(), value.into())));
        if matches!(way, Way::Excluded | Way::PlainGit) {
            variables.insert("PATH".into(), search_path_without(&variables, |folder| self.holds(folder)));
        }
        variables.extend((way == Way::PlainGit).then(|| (NO_HOOKS.0.into(), NO_HOOKS.1.into())));
        let npm = self.npm_settings().filter(|_| way == Way::Sandboxed);
        variables.extend(npm.map(|(_, copy)| ("NPM_CONFIG_USERCONFIG".into(), copy.into())));
        Ok(variables)
    }

    /// If the user's are hidden for their token: those, and the sandbox's copy of what is no secret.
    pub fn npm_settings(&self) -> Option<(PathBuf, PathBuf)> {
        let original = self.places.home.as_ref()?.join(".npmrc").canonicalize().ok()?;
        self.guarded().hidden.contains(&original).then(|| (original, self.scratch.join("npmrc")))
    }

    /// Whether an inherited variable enters the sandbox.
    fn passes(&self, name: &OsStr, value: &OsStr) -> bool {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        let is_withheld =
            SESSION.contains(&&*name) || is_secret(&name, &value) || self.engine.masker.mask(&value) != value;
        !is_withheld || self.resolved.of(RuleKind::Variable).any(|listed| listed.rule.to_string() == name)
    }
}

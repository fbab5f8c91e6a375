use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use crate::platform::variable_name;

/// A program's environment variables, read once and passed in.
#[derive(Clone, Default)]
pub struct Environment(BTreeMap<OsString, OsString>);

impl Environment {
    /// The value without surrounding space. A blank one counts as unset.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.raw(name)?.to_str().map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn raw(&self, name: &str) -> Option<&OsStr> {
        self.0.get(&*variable_name(name.as_ref())).map(OsString::as_os_str).filter(|value| !value.is_empty())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        self.0.iter()
    }
}

impl<N: Into<OsString>, V: Into<OsString>> FromIterator<(N, V)> for Environment {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(variables: I) -> Self {
        Self(
            variables
                .into_iter()
                .map(|(name, value)| (variable_name(&name.into()).into_owned(), value.into()))
                .collect(),
        )
    }
}

//! There is no sandbox on Windows, so the engine asks about every command.

use std::io;
use std::path::Path;

use super::{Doors, Kind, Policy, Probe};
use crate::Variables;

const NONE: &str = "Treadle has no sandbox for Windows";

pub enum Sandbox {}

pub async fn probe(_launcher: &Path, _temp: &Path) -> Probe {
    Probe { problems: vec![format!("{NONE}.")], ..Probe::default() }
}

impl Sandbox {
    pub async fn start(_launcher: &Path, _: Kind, _: &Policy) -> io::Result<(Self, Doors)> {
        Err(io::Error::new(io::ErrorKind::Unsupported, NONE))
    }

    pub(crate) fn add_variables(&self, _: &mut Variables) {
        match *self {}
    }

    pub fn is_running(&self) -> bool {
        match *self {}
    }

    pub async fn end(self) {
        match self {}
    }
}

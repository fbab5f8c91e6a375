//! Reading a folder or a ZIP into memory. All that is refused is refused before anything is written.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::contained;
use crate::platform;

pub const MAX_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 5000;
const DEPTH: usize = 32;

/// A folder or a ZIP.
pub struct Bundle(pub PathBuf);

/// By their paths, which stay inside.
#[derive(Default)]
pub struct Files {
    pub(super) files: BTreeMap<String, File>,
    bytes: u64,
}

pub(super) struct File {
    pub bytes: Vec<u8>,
    is_executable: bool,
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("It cannot be read: {error}")
}

fn linked(name: &Path) -> String {
    format!("{} is a link or a device, and a plugin may hold only files", name.display())
}

impl Bundle {
    /// The one file or all below the folder that `part` names, with paths from there on.
    pub fn read(&self, part: &str) -> Result<Files, String> {
        let (part, mut files) =
            (contained(part).ok_or_else(|| format!("{part} leads out of its folder"))?, Files::default());
        if self.0.is_dir() {
            if let Some(link) = part.ancestors().find(|it| !it.as_os_str().is_empty() && self.0.join(it).is_symlink()) {
                return Err(linked(link));
            }
            let top = self.0.join(&part).canonicalize().map_err(unreadable)?;
            return files.add_tree(&top, Path::new("")).map(|()| files);
        }
        let mut archive = zip::ZipArchive::new(fs::File::open(&self.0).map_err(unreadable)?)
            .map_err(|_| "It is no folder and no ZIP")?;
        for nth in 0..archive.len() {
            let entry = archive.by_index(nth).map_err(unreadable)?;
            // Windows' own tools write backslashes.
            let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            let path = contained(&name)
                .filter(|_| name.get(1..2) != Some(":"))
                .ok_or_else(|| format!("{name} leads out of the archive's folder"))?;
            let mode = entry.unix_mode().unwrap_or(0);
            match path.strip_prefix(&part) {
                Ok(own) if !name.ends_with('/') && !is_litter(own) => match mode & 0o170_000 {
                    0 | 0o100_000 => files.add(own, entry, mode)?,
                    _ => return Err(linked(own)),
                },
                _ => {}
            }
        }
        Ok(files)
    }
}

fn is_litter(path: &Path) -> bool {
    path.iter().any(|part| [".git", "__MACOSX", ".DS_Store"].iter().any(|name| part.eq_ignore_ascii_case(name)))
}

impl Files {
    pub fn count(&self) -> (usize, u64) {
        (self.files.len(), self.bytes)
    }

    /// An archive's own account of a size is not believed.
    fn add(&mut self, path: &Path, content: impl Read, mode: u32) -> Result<(), String> {
        let mut bytes = Vec::new();
        self.bytes += content.take(MAX_BYTES - self.bytes + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64;
        let name =
            path.to_str().filter(|name| !name.contains(char::is_control)).ok_or("A file's name is not plain text")?;
        match self
            .files
            .insert(name.replace(std::path::MAIN_SEPARATOR, "/"), File { bytes, is_executable: mode & 0o100 != 0 })
        {
            Some(_) => Err(format!("It holds {name} twice")),
            None if self.bytes > MAX_BYTES || self.files.len() > MAX_FILES => {
                Err(format!("It unpacks to more than 64 MiB or {MAX_FILES} files"))
            }
            None => Ok(()),
        }
    }

    fn add_tree(&mut self, at: &Path, name: &Path) -> Result<(), String> {
        match at.symlink_metadata().map_err(unreadable)? {
            _ if is_litter(name) => Ok(()),
            _ if name.iter().count() > DEPTH => Err(format!("Its folders are more than {DEPTH} deep")),
            found if found.is_file() => self.add(name, fs::File::open(at).map_err(unreadable)?, platform::mode(&found)),
            found if found.is_dir() => at.read_dir().map_err(unreadable)?.try_for_each(|entry| {
                let entry = entry.map_err(unreadable)?;
                self.add_tree(&entry.path(), &name.join(entry.file_name()))
            }),
            _ => Err(linked(name)),
        }
    }

    /// Leaves out the one folder around everything, which people's archives often have.
    pub(super) fn unwrap_folder(&mut self) -> Option<String> {
        let top = self.files.keys().next()?.split_once('/')?.0.to_owned();
        let is_own = [".claude-plugin", "agents", "commands", "hooks", "skills"].contains(&top.as_str());
        if is_own || !self.files.keys().all(|name| name.split_once('/').is_some_and(|(first, _)| first == top)) {
            return None;
        }
        self.files = std::mem::take(&mut self.files)
            .into_iter()
            .map(|(name, file)| (name[top.len() + 1..].into(), file))
            .collect();
        Some(top)
    }

    pub(super) fn write(&self, root: &Path) -> io::Result<()> {
        fs::create_dir_all(root)?;
        self.files.iter().try_for_each(|(name, File { bytes, is_executable })| {
            let path = root.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            let mode = if *is_executable { 0o755 } else { 0o644 };
            io::Write::write_all(&mut platform::create_new(&path, mode)?, bytes)
        })
    }
}

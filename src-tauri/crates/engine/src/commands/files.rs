//! Browsing the workspace, small edits, and handing a file to the user's editor.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::time::Duration;

use treadle_api::*;
use treadle_exec::{programs, search_path_without};
use treadle_workspace::transaction::{self, Change};
use treadle_workspace::{ContentHash, InsidePath, Text, Workspace, edit, search};

use super::messages::within_limit;
use crate::view::{LINE_CHARS, restore_edit};
use crate::{Engine, Error, Result};

const SHOWN_LINES: usize = 20_000;
const LISTED_NAMES: usize = 5000;
/// Tried in order where the settings name none.
const EDITORS: [(&str, &str); 7] = [
    ("code", "--goto {file}:{line}"),
    ("cursor", "--goto {file}:{line}"),
    ("codium", "--goto {file}:{line}"),
    ("zed", "{file}:{line}"),
    ("subl", "{file}:{line}"),
    ("idea", "--line {line} {file}"),
    ("kate", "--line {line} {file}"),
];
/// An editor that has not failed by then is taken to be open.
const EDITOR_START: Duration = Duration::from_millis(700);

struct Opened {
    workspace: Workspace,
    path: InsidePath,
    projection: Projection,
}

impl Opened {
    fn at(engine: &Engine, workspace: &WorkspaceId, path: &str) -> Result<Self> {
        let (workspace, projection) = (engine.site(workspace)?.open()?, engine.projection_in(workspace)?);
        let path = workspace
            .resolve(&projection.restore(path))
            .map_err(|_| Error::invalid("That file is not in the workspace."))?;
        Ok(Self { workspace, path, projection })
    }

    fn unusable(&self, error: impl std::error::Error) -> Error {
        Error::new(ErrorCode::NotFound, format!("{} {error}.", self.path.name()))
    }

    fn read(&self) -> Result<Vec<u8>> {
        self.path.read().map_err(|error| self.unusable(error))
    }
}

fn version_of(bytes: &[u8]) -> Version {
    Version::from_hash(ContentHash::of(bytes).0)
}

pub async fn list_folder(engine: &Engine, OfFile { workspace, path }: OfFile) -> Result<Folder> {
    let opened = Opened::at(engine, &workspace, &path)?;
    let list = move || {
        let listing = opened
            .path
            .absolute()
            .read_dir()
            .map_err(|error| opened.unusable(treadle_workspace::FileError::from(error)))?;
        let mut names: Vec<_> = listing
            .flatten()
            .filter(|entry| entry.file_name() != ".git")
            .map(|entry| (!entry.path().is_dir(), entry.file_name()))
            .collect();
        names.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_string_lossy().to_lowercase()));
        let (omitted, unignored) = (
            names.split_off(names.len().min(LISTED_NAMES)).len() as u32,
            search::unignored(&opened.workspace, &opened.path),
        );
        let entry = |(is_file, name): (bool, std::ffi::OsString)| FolderEntry {
            name: opened.projection.text(&name.to_string_lossy()),
            is_folder: !is_file,
            ignored: !unignored.contains(&name),
        };
        Ok(Folder { entries: names.into_iter().map(entry).collect(), omitted })
    };
    tokio::task::spawn_blocking(list).await?
}

pub async fn read_file(engine: &Engine, OfFile { workspace, path }: OfFile) -> Result<FileText> {
    let (opened, masker) = (Opened::at(engine, &workspace, &path)?, engine.masker.clone());
    let read = move || {
        let bytes = opened.read()?;
        let text = Text::decode(&bytes).map_err(|error| opened.unusable(error))?;
        let text = masker.mask(text.as_str());
        let mut lines = text.lines();
        let shown =
            lines.by_ref().take(SHOWN_LINES).map(|line| opened.projection.text(line).clipped(LINE_CHARS)).collect();
        let omitted_lines = lines.count() as u32;
        let is_whole = omitted_lines == 0
            && text.len() <= limits::MESSAGE_BYTES
            && text.lines().all(|line| line.len() <= LINE_CHARS);
        Ok(FileText { lines: shown, omitted_lines, version: is_whole.then(|| version_of(&bytes)) })
    };
    tokio::task::spawn_blocking(read).await?
}

pub async fn read_image(engine: &Engine, OfFile { workspace, path }: OfFile) -> Result<Option<DiffImage>> {
    let opened = Opened::at(engine, &workspace, &path)?;
    tokio::task::spawn_blocking(move || Ok(crate::review::image(&opened.read()?))).await?
}

pub async fn save_file(engine: &Engine, SaveFile { place, path, version, text }: SaveFile) -> Result<Version> {
    within_limit(&text)?;
    let (opened, masker) = (Opened::at(engine, &place.workspace, &path)?, engine.masker.clone());
    let save = move || {
        let unsaved = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("{} {cause}, so it was not saved.", opened.path.name()))
        };
        let before = opened.read()?;
        if version_of(&before) != version {
            return Err(Error::stale("The file has changed since you opened it, so it was not saved."));
        }
        opened.workspace.resolve_for_writing(&opened.path.name()).map_err(|error| Error::invalid(error.to_string()))?;
        let old = Text::decode(&before).map_err(|error| unsaved(&error))?;
        let new = restore_edit(&masker.mask(old.as_str()), &text, &opened.projection)?;
        let new = masker.restore(&new, old.as_str()).map_err(|_| unsaved(&"would get a secret's placeholder"))?;
        let after = edit::rewrite_lines(&before, &new).map_err(|error| unsaved(&error))?;
        transaction::apply(&[Change::Write { path: &opened.path, before: Some(&before), after: &after }])
            .map_err(|failure| unsaved(&failure.cause))?;
        Ok(version_of(&after))
    };
    tokio::task::spawn_blocking(save).await?
}

pub async fn open_in_editor(engine: &Engine, OpenInEditor { file, line }: OpenInEditor) -> Result<()> {
    let (opened, variables) = (Opened::at(engine, &file.workspace, &file.path)?, engine.processes.variables().await);
    let folders = search_path_without(&variables, |folder| folder.starts_with(opened.workspace.root()));
    let installed = EDITORS.into_iter().find(|(name, _)| programs::find(name, &folders).is_some());
    let advice = "Set “editor” in your settings to a command such as: code --goto {file}:{line}";
    let editor = engine.settings()?.editor.or(installed.map(|(name, arguments)| format!("{name} {arguments}")));
    let editor = editor.ok_or_else(|| Error::new(ErrorCode::Settings, "No editor was found.").hint(advice))?;
    let editor = if editor.contains("{file}") { editor } else { format!("{editor} {{file}}") };
    // The name is passed as an argument, so nothing in it is read as a command.
    let script = editor
        .replace("\"{file}\"", "{file}")
        .replace("{file}", "\"$1\"")
        .replace("{line}", &line.unwrap_or(1).to_string());
    let mut command = Command::new("sh");
    command.args([OsStr::new("-c"), script.as_ref(), "editor".as_ref(), opened.path.absolute().as_os_str()]);
    command.env_clear().envs(variables).env("PATH", folders).current_dir(opened.workspace.root());
    programs::set_apart(&mut command);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let failed = |cause: String| {
        Error::new(ErrorCode::Settings, format!("The editor could not be started: {cause}.")).hint(advice)
    };
    let mut child = tokio::process::Command::from(command).spawn().map_err(|error| failed(error.to_string()))?;
    match tokio::time::timeout(EDITOR_START, child.wait()).await {
        Ok(Ok(status)) if !status.success() => Err(failed(status.to_string())),
        _ => Ok(()),
    }
}

//! A file that is about to change, and the checks that every change must pass.

use std::borrow::Cow;

use treadle_workspace::edit::{self, elision};
use treadle_workspace::notebook::{Notebook, is_notebook};
use treadle_workspace::transaction::Change;
use treadle_workspace::{ContentHash, FileError, InsidePath, Text, TextError};

use super::{Context, Refusal};
use crate::log::Seen;

pub struct Target {
    pub name: String,
    /// None if it does not exist.
    pub before: Option<Vec<u8>>,
    /// What the model has read of it. It has not changed since.
    pub seen: Option<Seen>,
    given: String,
    path: InsidePath,
}

impl Target {
    pub fn open(file_path: &str, context: &Context) -> Result<Self, Refusal> {
        let path = context.paths.for_writing(file_path)?;
        let name = path.name();
        let before = path.read_if_present().map_err(unusable(&name))?;
        before.iter().try_for_each(|bytes| refuse_stale(&name, bytes, context))?;
        Ok(Self { seen: context.seen.get(&name).cloned(), name, before, given: file_path.into(), path })
    }

    pub fn text(&self) -> Result<Text<'_>, Refusal> {
        Text::decode(self.before.as_deref().unwrap_or_default()).map_err(unwritable(&self.name))
    }

    pub fn unmask(&self, text: &str, context: &Context) -> Result<String, Refusal> {
        unmask(text, self.text()?.as_str(), &self.name, context)
    }

    /// The bytes that make `content` all that the file holds. Only a file that was read in full is replaced.
    pub fn replaced_by(&self, content: &str, context: &Context) -> Result<Vec<u8>, Refusal> {
        let (content, name) = (self.unmask(content, context)?, &self.name);
        match (self.before.as_deref(), self.seen.as_ref().map(|seen| seen.unseen.first())) {
            (None | Some([]), _) => Ok(content.into_bytes()),
            (_, None) => Err(Refusal(format!("{name} exists. Read it before you replace it."))),
            (_, Some(Some(_))) if is_notebook(name) && Notebook::parse(&self.text()?).is_ok() => Err(Refusal(format!(
                "Replacing {name} would lose its outputs and metadata. Change its cells with NotebookEdit."
            ))),
            (_, Some(Some(lines))) => Err(Refusal(format!(
                "You have not seen all of {name}, such as line {}, and replacing it would lose that. Use Edit, or \
                 Read the rest first.",
                lines.start + 1
            ))),
            (_, Some(None)) => edit::rewrite(&self.text()?, &content).map_err(unwritable(name)),
        }
    }

    /// Refuses new content that can only be an accident.
    pub fn check(&self, after: &[u8]) -> Result<(), Refusal> {
        let (Ok(old), Ok(new)) = (self.text(), Text::decode(after)) else { return Ok(()) };
        if is_notebook(&self.name) && Notebook::parse(&old).is_ok() {
            return Notebook::parse(&new).map(drop).map_err(|error| {
                Refusal(format!("After that change {} {error}, so it was not made. Use NotebookEdit.", self.name))
            });
        }
        refuse_elision(&self.name, old.as_str(), new.as_str())
    }

    /// An approval can wait for hours, and a link may lead elsewhere by then.
    pub fn change<'a>(&'a self, after: &'a [u8], context: &Context) -> Result<Change<'a>, Refusal> {
        if context.paths.for_writing(&self.given)? != self.path {
            return Err(unusable(&self.name)(FileError::Changed));
        }
        Ok(Change::Write { path: &self.path, before: self.before.as_deref(), after })
    }

    /// What the model knows of the file once it holds `after`.
    pub fn seen_as(&self, after: &[u8]) -> Option<Seen> {
        let is_whole = self.before.is_none() || self.seen.as_ref()?.unseen.is_empty();
        Some(seen(self.name.clone(), after, is_whole))
    }
}

/// After an edit the model still has not seen the rest, whose lines may have moved.
pub fn seen(path: String, bytes: &[u8], is_whole: bool) -> Seen {
    let unseen = (!is_whole).then(|| 0..readable(bytes).lines().count()).into_iter().collect();
    Seen { path, hash: ContentHash::of(bytes).to_string(), unseen }
}

/// The text, for a diff. A binary file is one line that gives its size.
pub fn readable(bytes: &[u8]) -> Cow<'_, str> {
    Text::decode(bytes).map_or_else(|_| format!("[binary, {} bytes]\n", bytes.len()).into(), Text::into_text)
}

/// Refuses a file that has changed since the model last saw it. A new timestamp alone is no change.
pub fn refuse_stale(name: &str, bytes: &[u8], context: &Context) -> Result<(), Refusal> {
    if context.seen.get(name).is_some_and(|seen| ContentHash::of(bytes).to_string() != seen.hash) {
        return Err(Refusal(format!(
            "{name} has changed since you last read it. Read it again, then redo the change."
        )));
    }
    Ok(())
}

pub fn refuse_elision(name: &str, old: &str, new: &str) -> Result<(), Refusal> {
    elision::check(old, new).map_err(|elision| {
        Refusal(format!(
            "{name} {elision}, so nothing was written. No note is filled in for you: give the full content, or edit \
             only the part that changes. If those lines really are to go, remove them without the note."
        ))
    })
}

/// Puts back the secrets that `source` holds. A placeholder is never written in place of one.
pub fn unmask(text: &str, source: &str, name: &str, context: &Context) -> Result<String, Refusal> {
    context.run.engine.masker.restore(text, source).map_err(|_| {
        Refusal(format!("That placeholder stands for a secret which {name} does not hold. Ask the user to add it."))
    })
}

pub fn unwritable(name: &str) -> impl Fn(TextError) -> Refusal {
    move |error| {
        let advice = match error {
            TextError::Binary => "Use Bash to change it.",
            TextError::Unencodable { .. } | TextError::Unsure => {
                "Write it as an escape, or ask the user whether to convert the file."
            }
            TextError::Undecodable(_) => "Change only the text on either side of them.",
        };
        Refusal(format!("{name} {error}. {advice}"))
    }
}

pub fn unusable(name: &str) -> impl Fn(FileError) -> Refusal {
    move |error| {
        let advice = match error {
            FileError::Changed => {
                return Refusal(format!("{name} changed on disk meanwhile, so nothing was written. Read it again."));
            }
            FileError::Missing => "Use Glob to find the right name.",
            FileError::Folder => "Name a file in it, or use Bash.",
            FileError::ReadOnly => "Ask the user whether it may be changed.",
            FileError::Io(_) => "Check the path, or tell the user.",
            FileError::Special | FileError::TooLarge(_) | FileError::TooSlow | FileError::Text(_) => "Use Bash for it.",
        };
        Refusal(format!("{name} {error}. {advice}"))
    }
}

//! Folders that are added to one thread's workspace.

use std::path::Path;

use treadle_api::*;
use treadle_store::{Grant, ThreadRecord};

use crate::engine::{folder_name, open_workspace};
use crate::{Engine, Error, Result};

impl Engine {
    fn folder_grants(&self, thread: &ThreadRecord) -> Result<impl Iterator<Item = Grant>> {
        let grants = self.store.grants(&thread.project, Some(&thread.id))?;
        Ok(grants.into_iter().filter(|grant| grant.kind == RuleKind::Folder && grant.thread.is_some()))
    }

    pub(crate) fn added_folders(&self, thread: &ThreadRecord, projection: &Projection) -> Result<Vec<AddedFolder>> {
        let view = |grant: Grant| {
            Some(AddedFolder {
                id: grant.id.as_str().parse().ok()?,
                name: projection.text(&folder_name(Path::new(&grant.text))),
            })
        };
        Ok(self.folder_grants(thread)?.filter_map(view).collect())
    }
}

/// The folder as a rule names it.
pub fn folder_rule(folder: &Path) -> Result<String> {
    let real = open_workspace(folder)?;
    let text = real.root().to_str().filter(|text| !text.contains('*') && text.trim() == *text);
    let unfit =
        || Error::invalid(format!("“{}” cannot be added, because of a character in its path.", folder_name(folder)));
    text.map(String::from).ok_or_else(unfit)
}

pub async fn add_folder(engine: &Engine, OfThread { thread }: OfThread) -> Result<bool> {
    let thread = engine.store.thread(&thread)?;
    let Some(folder) = engine.natively(|native| native.pick_folder()).await? else { return Ok(false) };
    let text = folder_rule(&folder)?;
    if Path::new(&text).starts_with(&thread.workspace) {
        return Err(Error::invalid(format!("“{}” is in the workspace already.", folder_name(&folder))));
    }
    engine.save_rule(Some(&thread.project), Some(thread.id), RuleKind::Folder, &text).map(|()| true)
}

pub async fn remove_folder(engine: &Engine, RemoveFolder { thread, folder }: RemoveFolder) -> Result<()> {
    let grant =
        engine.folder_grants(&engine.store.thread(&thread)?)?.find(|grant| grant.id.as_str() == folder.as_str());
    Ok(grant.iter().try_for_each(|grant| engine.store.remove_grant(grant))?)
}

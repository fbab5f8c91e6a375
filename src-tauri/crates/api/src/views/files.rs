use treadle_api_macros::view;

use crate::{Shown, Version};

/// One folder: folders first, then by name. `.git` is left out.
#[view]
pub struct Folder {
    /// The first 5,000.
    pub entries: Vec<FolderEntry>,
    pub omitted: u32,
}

#[view]
pub struct FolderEntry {
    pub name: Shown,
    pub is_folder: bool,
    pub ignored: bool,
}

/// Part of a text file in a workspace.
#[view]
pub struct FileText {
    pub lines: Vec<Shown>,
    pub omitted_lines: u32,
    /// What `save_file` takes. None if the file is not shown whole or is over 1 MiB, and so cannot be edited.
    pub version: Option<Version>,
}

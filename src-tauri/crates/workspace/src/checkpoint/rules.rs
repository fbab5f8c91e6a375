//! Which files are ignored, and which of those Git tracks all the same.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use treadle_exec::Variables;

use super::stamps::Stamp;
use crate::git;
use crate::search::repository_of;

/// Where there is no repository, there is seldom an ignore file either.
const USUALLY_IGNORED: [&str; 3] = ["node_modules/", ".venv/", "__pycache__/"];

/// Those in force inside one folder.
#[derive(Clone, Default)]
pub(super) struct Rules {
    /// The strongest last.
    files: Vec<Arc<Gitignore>>,
    tracked: Arc<BTreeSet<PathBuf>>,
    pub is_ignored: bool,
}

/// The files outside the tree that its rules come from.
#[derive(Default)]
pub(super) struct Sources {
    root: PathBuf,
    ignore_files: HashMap<PathBuf, Option<Stamp>>,
    /// By the folder that Git was asked in.
    indexes: HashMap<PathBuf, Index>,
}

struct Index {
    file: PathBuf,
    stamp: Option<Stamp>,
    tracked: Arc<BTreeSet<PathBuf>>,
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().as_ref().map(Stamp::of)
}

impl Sources {
    pub fn have_changed(&mut self, variables: &Variables) -> bool {
        let mut has_other_files = |(folder, index): (&PathBuf, &mut Index)| {
            let before = std::mem::replace(&mut index.stamp, stamp(&index.file));
            before != index.stamp && git::tracked_though_ignored(variables, &self.root, folder) != *index.tracked
        };
        self.ignore_files.iter().any(|(file, then)| stamp(file) != *then)
            || self.indexes.iter_mut().any(&mut has_other_files)
    }

    /// What holds in the workspace's root before its own ignore file is read.
    pub fn around(&mut self, root: &Path, variables: &Variables) -> Rules {
        self.root = root.into();
        let Some(top) = repository_of(root) else {
            let mut usual = GitignoreBuilder::new(root);
            let usual =
                USUALLY_IGNORED.iter().all(|line| usual.add_line(None, line).is_ok()).then(|| usual.build().ok());
            return Rules { files: usual.flatten().map(Arc::new).into_iter().collect(), ..Rules::default() };
        };
        let mut rules = self.of_repository(top, root, variables);
        let above: Vec<_> = root.ancestors().skip(1).filter(|folder| folder.starts_with(top)).collect();
        rules.files.extend(above.into_iter().rev().map(|folder| self.read(folder, folder.join(".gitignore"))));
        rules
    }

    /// A repository starts afresh, whatever is around it. `folder` is the part of it that is covered.
    pub fn of_repository(&mut self, top: &Path, folder: &Path, variables: &Variables) -> Rules {
        let [own, common] = git::folders_of(top);
        let file = own.join("index");
        let index = Index {
            stamp: stamp(&file),
            tracked: if file.is_file() {
                git::tracked_though_ignored(variables, &self.root, folder).into()
            } else {
                Arc::default()
            },
            file,
        };
        let files =
            vec![Arc::new(GitignoreBuilder::new(top).build_global().0), self.read(top, common.join("info/exclude"))];
        let rules = Rules { files, tracked: index.tracked.clone(), is_ignored: false };
        self.indexes.insert(folder.into(), index);
        rules
    }

    fn read(&mut self, folder: &Path, file: PathBuf) -> Arc<Gitignore> {
        self.ignore_files.insert(file.clone(), stamp(&file));
        read(folder, &file)
    }
}

/// A missing file or a bad line adds no rule, as in Git.
fn read(folder: &Path, file: &Path) -> Arc<Gitignore> {
    let mut builder = GitignoreBuilder::new(folder);
    if let Some(error) = file.is_file().then(|| builder.add(file)).flatten() {
        tracing::debug!(%error, "a line of an ignore file is left out");
    }
    Arc::new(builder.build().unwrap_or_else(|_| Gitignore::empty()))
}

impl Rules {
    /// For a folder in this one.
    pub fn inside(&self, is_ignored: bool) -> Self {
        Self { is_ignored, ..self.clone() }
    }

    pub fn add_file_in(&mut self, folder: &Path) {
        self.files.push(read(folder, &folder.join(".gitignore")));
    }

    pub fn ignores(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.files.iter().rev().map(|rules| rules.matched(path, is_folder));
        self.is_ignored || verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    pub fn tracks(&self, path: &Path) -> bool {
        leads_to(path, &self.tracked)
    }
}

/// Whether it is one of these paths, or a folder above one.
pub(super) fn leads_to(path: &Path, paths: &BTreeSet<PathBuf>) -> bool {
    paths.range::<Path, _>((Bound::Included(path), Bound::Unbounded)).next().is_some_and(|next| next.starts_with(path))
}

use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use super::*;
use crate::Workspace;

fn workspace_with(names: &[&str], mode: u32) -> (tempfile::TempDir, Workspace) {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        fs::write(folder.path().join(name), "one").unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let workspace = Workspace::open(folder.path()).unwrap();
    (folder, workspace)
}

fn write(path: &InsidePath, before: Option<&[u8]>, after: &[u8]) -> Result<(), FileError> {
    apply(&[Change::Write { path, before, after }]).map_err(|failure| failure.cause)
}

#[test]
fn the_mode_and_both_kinds_of_link_survive_a_write() {
    for has_twin in [false, true] {
        let (folder, workspace) = workspace_with(&["run.sh"], 0o775);
        let at = |name| folder.path().join(name);
        symlink("run.sh", at("link.sh")).unwrap();
        if has_twin {
            fs::hard_link(at("run.sh"), at("twin.sh")).unwrap();
        }
        write(&workspace.resolve("link.sh").unwrap(), Some(b"one"), b"o2").unwrap();
        assert!(at("link.sh").is_symlink());
        assert_eq!(fs::read(at(if has_twin { "twin.sh" } else { "run.sh" })).unwrap(), b"o2");
        assert_eq!(fs::metadata(at("run.sh")).unwrap().mode() & 0o777, 0o775);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2 + usize::from(has_twin));
    }
}

#[test]
fn a_file_that_changed_or_appeared_is_not_overwritten() {
    let (_folder, workspace) = workspace_with(&["a"], 0o644);
    let path = workspace.resolve("a").unwrap();
    assert!(matches!(write(&path, Some(b"older"), b"x"), Err(FileError::Changed)));
    assert!(matches!(write(&path, None, b"x"), Err(FileError::Changed)));
    assert_eq!(path.read().unwrap(), b"one");
}

#[test]
fn a_folder_that_became_a_link_is_not_written_through() {
    let ((folder, workspace), outside) = (workspace_with(&[], 0), tempfile::tempdir().unwrap());
    let path = workspace.resolve("new/a").unwrap();
    symlink(outside.path(), folder.path().join("new")).unwrap();
    assert!(matches!(write(&path, None, b"x"), Err(FileError::Changed)));
    assert_eq!(outside.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_read_only_file_stays_as_it_is() {
    let (_folder, workspace) = workspace_with(&["a"], 0o444);
    assert!(matches!(write(&workspace.resolve("a").unwrap(), Some(b"one"), b"x"), Err(FileError::ReadOnly)));
}

#[test]
fn a_failure_halfway_undoes_every_kind_of_change() {
    let names = ["replaced", "shared", "moved", "removed"];
    let (folder, workspace) = workspace_with(&names, 0o750);
    fs::hard_link(folder.path().join("shared"), folder.path().join("twin")).unwrap();
    symlink("twin", folder.path().join("link")).unwrap();
    let at = |name| workspace.resolve_entry(name).unwrap();
    let (file, link, before) = (Entry::File(b"one".into()), Entry::Link("twin".into()), Some(&b"one"[..]));
    let failure = apply(&[
        Change::Write { path: &at("replaced"), before, after: b"two" },
        Change::Write { path: &at("shared"), before, after: b"a longer one" },
        Change::Move { from: &at("moved"), entry: &file, to: &at("deep/er/moved") },
        Change::Move { from: &at("link"), entry: &link, to: &at("deep/link") },
        Change::Remove { path: &at("removed"), entry: &file },
        Change::Write { path: &at("x"), before: None, after: b"" },
        Change::Write { path: &at("x/y"), before: None, after: b"" },
    ]);
    assert!(failure.is_err_and(|failure| failure.name == "x/y" && failure.unrestored.is_empty()));
    for path in names.into_iter().chain(["twin", "link"]).map(|name| folder.path().join(name)) {
        assert_eq!((fs::read(&path).unwrap(), fs::metadata(&path).unwrap().mode() & 0o777), (b"one".into(), 0o750));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}

#[test]
fn a_moved_link_leads_where_it_did() {
    for (target, to, meant) in
        [("f", "/w/a/m", "f"), ("../f", "/w/m", "f"), ("f", "/w/b/c/m", "../../a/f"), ("/etc/f", "/w/m", "/etc/f")]
    {
        assert_eq!(retarget(Path::new(target), Path::new("/w/a/link"), Path::new(to)), Path::new(meant));
    }
}

use std::fs;

use super::*;

fn tree(files: &[(&str, &str)]) -> (tempfile::TempDir, Workspace) {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join("shop").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let workspace = Workspace::open(&folder.path().join("shop")).unwrap();
    (folder, workspace)
}

fn names(workspace: &Workspace, under: &str, glob: &str) -> Vec<String> {
    let scope = Scope {
        workspace,
        under: &workspace.resolve(under).unwrap(),
        glob: Some(glob),
        skips: &|_| false,
        cancel: &CancellationToken::new(),
    };
    files(&scope).unwrap().files.iter().map(|(name, ())| name.display().to_string()).collect()
}

fn hits(workspace: &Workspace, pattern: &str) -> Vec<String> {
    let scope = Scope {
        workspace,
        under: &workspace.resolve(".").unwrap(),
        glob: None,
        skips: &|_| false,
        cancel: &CancellationToken::new(),
    };
    let query = Query { pattern, ignores_case: false, context: Some(0), mask: &|line| line.into() };
    let found = grep(&scope, &query).unwrap().files;
    found
        .iter()
        .flat_map(|(name, found)| found.lines.iter().map(move |line| format!("{}:{}", name.display(), line.text)))
        .collect()
}

#[test]
fn globs_honour_ignore_files_and_see_hidden_folders() {
    let files = [
        (".gitignore", "build/"),
        ("build/a.py", ""),
        ("src/b.py", ""),
        (".ci/c.py", ""),
        (".git/d.py", ""),
        ("e.py", ""),
    ];
    let (_folder, workspace) = tree(&files);
    assert_eq!(names(&workspace, ".", "*.py"), [".ci/c.py", "e.py", "src/b.py"]);
    assert_eq!(names(&workspace, ".", "./*.py"), ["e.py"]);
    assert_eq!(names(&workspace, "src", "src/**/*.{py,rs}"), ["src/b.py"]);
    assert_eq!(names(&workspace, ".", "!*.py"), [".gitignore"]);
    assert_eq!(top_level(&workspace), [".ci/", ".gitignore", "e.py", "src/"]);
}

#[test]
fn a_search_skips_binary_files_links_and_fifos_and_understands_crlf() {
    let (folder, workspace) =
        tree(&[("a.txt", "needle\r\nhay\r\n"), ("b.bin", "\0needle\n"), ("c.txt", "hay\nneedle\n")]);
    fs::write(folder.path().join("private"), "needle\n").unwrap();
    std::os::unix::fs::symlink("../private", workspace.root().join("link")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(workspace.root().join("pipe")).status().unwrap().success());
    assert_eq!(hits(&workspace, "^needle$"), ["a.txt:needle", "c.txt:needle"]);
}

#[test]
fn text_is_found_in_every_encoding_that_can_be_read() {
    let (_folder, workspace) = tree(&[("utf8", "\u{FEFF}Größe für\n")]);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let (german, japanese) = ("Größe für die Übersicht", "これは日本語のテストです。");
    let late = format!("{}{german}\n", "plain\n".repeat(5000));
    for (name, bytes) in [
        ("1252", encoding_rs::WINDOWS_1252.encode(&late).0.into()),
        ("marked", utf16(&format!("\u{FEFF}{german}\r\n"))),
        ("sjis", encoding_rs::SHIFT_JIS.encode(&format!("{}{japanese}", "テストです\n".repeat(120_000))).0.into()),
        ("unmarked", utf16(&format!("one\n{german}\n"))),
    ] {
        fs::write(workspace.root().join(name), bytes).unwrap();
    }
    let meant = [("1252", german), ("marked", german), ("sjis", japanese), ("unmarked", german), ("utf8", "Größe für")];
    assert_eq!(hits(&workspace, "^Größe|日本語"), meant.map(|(name, line)| format!("{name}:{line}")));
}

#[test]
fn a_cancelled_map_ends_and_says_that_it_is_partial() {
    let (_folder, workspace) = tree(&[("a.rs", "fn a() {}")]);
    let (under, cancel) = (workspace.resolve(".").unwrap(), CancellationToken::new());
    cancel.cancel();
    let map = crate::map::outlines(&Scope {
        workspace: &workspace,
        under: &under,
        glob: None,
        skips: &|_| false,
        cancel: &cancel,
    })
    .unwrap();
    assert!(map.is_partial && map.files.is_empty());
}

#[test]
fn a_huge_line_yields_a_window_around_its_hit() {
    let (_folder, workspace) = tree(&[("min.js", &format!("{0}needle{0}", "界".repeat(500_000)))]);
    let hit = &hits(&workspace, "needle")[0];
    assert!(hit.contains("界needle界") && hit.len() < 500, "{hit}");
}

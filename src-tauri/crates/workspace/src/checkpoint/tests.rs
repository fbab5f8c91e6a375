use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::*;
use crate::Workspace;

struct Bench {
    workspace: Workspace,
    checkpoints: Checkpoints,
    caps: Caps,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let [root, store] = ["project", "store"].map(|name| folder.path().canonicalize().unwrap().join(name));
        [&root, &store].into_iter().for_each(|path| fs::create_dir(path).unwrap());
        let caps = Caps { file_bytes: 1000, total_bytes: 100_000 };
        Self {
            workspace: Workspace::open(&root).unwrap(),
            checkpoints: Checkpoints::new(store.clone(), store, root, Vec::new()),
            caps,
            _folder: folder,
        }
    }

    fn variables(&self) -> Variables {
        [("PATH".into(), std::env::var_os("PATH").unwrap()), ("HOME".into(), self._folder.path().into())].into()
    }

    fn run(&self, script: &str) -> &Self {
        let status = Command::new("sh")
            .args(["-ec", script])
            .env_clear()
            .envs(self.variables())
            .current_dir(self.workspace.root())
            .status();
        assert!(status.unwrap().success(), "{script}");
        self
    }

    fn look(&self, checkpoints: &Checkpoints, extras: &[PathBuf]) -> Snapshot {
        checkpoints
            .snapshot(&Look { caps: self.caps, variables: &self.variables(), extras, is_thorough: false })
            .unwrap()
    }

    fn snapshot(&self) -> Snapshot {
        self.look(&self.checkpoints, &[])
    }

    /// As another process would take it, with nothing in memory.
    fn afresh(&self) -> Snapshot {
        self.look(
            &Checkpoints::new(
                self.checkpoints.folder.clone(),
                self.checkpoints.own.clone(),
                self.workspace.root().into(),
                Vec::new(),
            ),
            &[],
        )
    }

    /// What `script` changes, with gaps in brackets.
    fn changes(&self, script: &str) -> String {
        let (before, after) = (self.snapshot().tree, self.run(script).snapshot().tree);
        let name = |change: &Difference| {
            change
                .gap()
                .map_or(format!("{}", change.path.display()), |gap| format!("[{} {gap:?}]", change.path.display()))
        };
        self.checkpoints
            .objects()
            .unwrap()
            .compare(before, after)
            .unwrap()
            .iter()
            .map(name)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn restore(&self, to: Id) {
        restore(&self.workspace, &self.checkpoints.objects().unwrap(), self.snapshot().tree, to, true).unwrap();
    }
}

#[test]
fn following_reported_changes_gives_what_looking_at_everything_does_and_any_state_can_be_restored() {
    let (bench, mut random, mut seen) = (Bench::new(), fastrand::Rng::with_seed(3), Vec::new());
    for round in 0..300 {
        let mut path = || {
            bench
                .workspace
                .root()
                .join((0..random.usize(1..4)).map(|_| *random.choice(&["a", "b", "c d"]).unwrap()).collect::<PathBuf>())
        };
        let (one, other) = (path(), path());
        // Most of these fail in most states, which changes nothing.
        match random.u8(..9) {
            0..3 => fs::create_dir_all(one.parent().unwrap()).and_then(|()| fs::write(&one, format!("{round:03}"))),
            3 => fs::remove_dir_all(&one).or_else(|_| fs::remove_file(&one)),
            4 | 5 => fs::rename(&one, &other),
            6 => symlink("/nowhere/at/all", &one),
            7 if one.is_file() => {
                fs::set_permissions(&one, fs::Permissions::from_mode(*random.choice(&[0o600, 0o755]).unwrap()))
            }
            _ => Ok(()),
        }
        .ok();
        if random.bool() {
            seen.push(bench.snapshot());
            assert_eq!(seen.last(), Some(&bench.afresh()), "round {round}");
        }
    }
    for wanted in seen.iter().step_by(5) {
        bench.restore(wanted.tree);
        assert_eq!(bench.snapshot().content, wanted.content);
    }
}

#[test]
fn nested_repositories_and_tracked_ignored_files_are_covered_and_no_filter_applies() {
    let bench = Bench::new();
    bench.run("git init -q; printf '*.log\nout/\n' > .gitignore; echo '* text eol=crlf' > .gitattributes; mkdir out; echo 1 > out/kept; echo 1 > out/built; git init -q inner");
    assert_eq!(bench.changes("git add -f out/kept 2>/dev/null"), "[out Ignored]");
    let before = bench.snapshot();
    assert_eq!(
        bench.changes("echo 2 > out/kept; echo 2 > out/built; echo 2 > inner/a.log; echo 2 > a.log"),
        "[a.log Ignored] inner/a.log [out/built Ignored] out/kept"
    );
    bench.restore(before.tree);
    assert_eq!(fs::read(bench.workspace.root().join("out/kept")).unwrap(), b"1\n");
    assert!(bench.workspace.root().join("inner/.git/HEAD").exists() && bench.snapshot().content == before.content);
}

#[test]
fn a_file_that_comes_into_view_is_not_new_and_one_that_is_too_large_is_never_touched() {
    let bench = Bench::new();
    let before = bench.run("echo .env > .gitignore; echo x > .env; seq 1000 > large; echo x > grows").snapshot();
    assert_eq!(
        bench.changes(": > .gitignore; seq 2000 > large; seq 1000 > grows"),
        "[.env Ignored] .gitignore [grows TooLarge] [large TooLarge]"
    );
    bench.restore(before.tree);
    bench.run("test -s .env; test -s .gitignore; grep -q 2000 large; grep -q 1000 grows");
}

#[test]
fn an_ignored_file_is_covered_once_it_is_named_and_stays_out_of_the_content_hash() {
    let bench = Bench::new();
    let before = bench.run("echo out > .gitignore; mkdir out; echo 1 > out/a; echo 1 > out/b").snapshot();
    bench.look(&bench.checkpoints, &["out/a".into(), "out/new/c".into()]);
    assert_eq!(bench.changes("mkdir out/new; echo 2 | tee out/a out/b > out/new/c"), "out/a [out/b Ignored] out/new/c");
    assert_eq!(bench.snapshot().content, before.content);
}

#[test]
fn a_change_through_a_hard_link_outside_is_seen() {
    assert_eq!(Bench::new().run("echo 1 > a; ln a ../other").changes("echo 2 > ../other"), "a");
}

#[test]
fn past_its_cap_a_snapshot_says_so_and_a_missing_workspace_is_an_error() {
    let bench = Bench::new();
    assert!(bench.run("for n in $(seq 200); do seq $n 250 > f$n; seq 200 > g$n; done").snapshot().is_partial);
    fs::remove_dir_all(bench.workspace.root()).unwrap();
    assert!(
        bench
            .checkpoints
            .snapshot(&Look { caps: bench.caps, variables: &bench.variables(), extras: &[], is_thorough: false })
            .is_err()
    );
}

#[test]
fn a_clean_up_keeps_its_roots_and_what_it_removes_is_stored_again_when_it_is_next_seen() {
    let bench = Bench::new();
    let trees: Vec<_> =
        (0..8).map(|n| bench.run(&format!("for f in $(seq 40); do echo {n} $f > f$f; done")).snapshot().tree).collect();
    let full = disk_use(&bench.checkpoints.folder);
    for _ in 0..2 {
        bench.checkpoints.collect(|| Result::Ok(vec![Node::Folder(trees[0])])).unwrap();
    }
    assert!(disk_use(&bench.checkpoints.folder) < full && bench.checkpoints.objects().unwrap().read(trees[1]).is_err());
    assert_eq!(bench.run("for f in $(seq 40); do echo 1 $f > f$f; done").snapshot().tree, trees[1]);
    [trees[0], trees[1]].into_iter().for_each(|tree| bench.restore(tree));
    bench.run("grep -qx '1 40' f40");
}

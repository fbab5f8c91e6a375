//! Uncommitted changes and commits, in real repositories.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::pane::*;
use crate::support::*;

#[test]
fn changes_follow_the_disk_and_the_users_own_git() {
    let desk = Desk::new([]);
    desk.repo
        .write("a", "one\n")
        .write("old", "kept\nlines\n")
        .write("gone", "x\n")
        .write(".gitignore", "build/")
        .commit("Start");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    pane.shows(&[]);
    desk.repo.write("a", "two\n").write("build/out", "x").write("new/deep/b", "1\n");
    pane.shows(&["modified a 1 1", "added new/deep/b 1 0"]);
    desk.repo.write("new/deep/b", "1\n2\n");
    pane.shows(&["modified a 1 1", "added new/deep/b 2 0"]);
    desk.repo.commit("Theirs");
    pane.shows(&[]);
    desk.repo.git(&["mv", "old", "renamed"]);
    std::fs::remove_file(desk.repo.path("gone")).unwrap();
    pane.shows(&["deleted gone 0 1", "renamed renamed 0 0"]);
    desk.repo.git(&["switch", "--quiet", "--create", "topic"]);
    pane.feed.latest(|review| review["branch"] == "topic");
    std::fs::rename(desk.repo.path(".git"), desk.repo.home().join("moved")).unwrap();
    pane.feed.latest(|review| review["type"] == "noRepository");
}

#[test]
fn diffs_respect_line_ending_rules_and_never_look_through_a_link() {
    let desk = Desk::new([]);
    desk.repo.write(".gitattributes", "*.txt text eol=crlf").write("a.txt", "one\r\ntwo\r\n").commit("Start");
    desk.repo
        .write("a.txt", format!("one\r\n{KEY}\r\n"))
        .write("b.bin", b"\0\x01")
        .write("big", "x".repeat(5 << 20))
        .write("../diary", "dear diary");
    std::os::unix::fs::symlink(desk.repo.home().join("diary"), desk.repo.path("link")).unwrap();
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["modified a.txt 1 1", "added b.bin 0 0", "added big 0 0", "added link 0 0"]);
    assert_eq!(hunks(&pane.diff(&files[0])), ["two \u{FDD3}"]);
    assert_eq!([&pane.diff(&files[1])["type"], &pane.diff(&files[2])["type"]], ["binary", "tooLarge"]);
    assert_eq!(hunks(&pane.diff(&files[3])), ["\u{FDD1}/diary"]);
}

#[test]
fn a_commit_holds_the_chosen_files_and_the_message_as_typed() {
    let desk = Desk::new([]);
    desk.repo.write("gone", "x\n").write("old", "kept\n").commit("Start");
    desk.repo.write("*", "1\n").write("staged", "2\n").write("untouched", "3\n").git(&["add", "staged"]);
    desk.repo.git(&["rm", "--quiet", "gone"]);
    desk.repo.git(&["mv", "old", "new"]);
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files =
        pane.shows(&["added * 1 0", "deleted gone 0 1", "renamed new 0 0", "added staged 1 0", "added untouched 1 0"]);
    let message = "--amend $(touch planted)\n\n#12 is fixed";
    assert_eq!(
        pane.commit(message, &files[..3]).unwrap()["shortHash"],
        desk.repo.git(&["rev-parse", "--short", "HEAD"])
    );
    assert_eq!(desk.repo.git(&["log", "-1", "--format=%B"]), message);
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "A  staged\n?? untouched");
}

#[test]
fn a_failing_hook_is_shown_and_leaves_the_repository_as_it_was() {
    let desk = Desk::new([]);
    executable(
        &desk.repo,
        ".git/hooks/pre-commit",
        "echo \"lint failed in $PWD: $(git diff --cached --name-only -- '*.py')\"; exit 1",
    );
    desk.repo.write("a.py", "x\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["added a.py 1 0"]);
    assert_eq!(pane.commit("First", &files), Ok(json!({"type": "refused", "output": "lint failed in \u{FDD0}: a.py"})));
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "?? a.py");
    std::fs::remove_file(desk.repo.path(".git/hooks/pre-commit")).unwrap();
    assert_eq!(pane.commit("First", &files).unwrap()["type"], "committed");
}

#[test]
fn a_commit_is_signed_as_the_user_has_set_up() {
    let desk = Desk::new([]);
    let key = desk.repo.home().join("signing");
    assert!(
        desk.command("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(&key).status().unwrap().success()
    );
    for (name, value) in [("commit.gpgsign", "true"), ("gpg.format", "ssh"), ("user.signingkey", key.to_str().unwrap())]
    {
        desk.repo.git(&["config", name, value]);
    }
    desk.repo.write("a", "x\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    pane.commit("Signed", &pane.shows(&["added a 1 0"])).unwrap();
    assert!(desk.repo.git(&["cat-file", "commit", "HEAD"]).contains("BEGIN SSH SIGNATURE"));
}

#[test]
fn a_commit_that_hangs_can_be_cancelled_and_leaves_no_lock() {
    let desk = Desk::new([]);
    desk.repo.write("a", "1\n").commit("Start").write("a", "2\n");
    executable(&desk.repo, ".git/hooks/pre-commit", "touch .git/hooked; sleep 60");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["modified a 1 1"]);
    std::thread::scope(|scope| {
        let committing = scope.spawn(|| pane.commit("Slow", &files));
        until("the hook", || desk.repo.path(".git/hooked").exists());
        client.call("cancel_commit", json!({"workspace": client.project}));
        assert_eq!(committing.join().unwrap().unwrap()["type"], "refused");
    });
    assert!(!desk.repo.path(".git/index.lock").exists());
}

#[test]
fn a_file_that_changed_since_it_was_shown_is_not_committed() {
    let desk = Desk::new([]);
    desk.repo.write("a", "seen\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["added a 1 0"]);
    assert_eq!(pane.commit(" ", &files).unwrap_err()["code"], "invalidInput");
    desk.repo.write("a", "never seen\n");
    assert_eq!(pane.commit("Add", &files).unwrap_err()["code"], "stale");
}

#[test]
fn a_folder_inside_a_repository_shows_and_commits_only_its_own_files() {
    let mut desk = Desk::with(Repo::plain(), ModelServer::start([]));
    desk.set("GIT_CEILING_DIRECTORIES", desk.repo.home().parent().unwrap().to_owned());
    let git = |arguments: &[&str]| {
        assert!(desk.command("git").current_dir(desk.repo.home()).args(arguments).output().unwrap().status.success())
    };
    desk.repo.write("a", "1\n").write("../outside", "1\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    pane.feed.latest(|review| review["type"] == "noRepository");
    [&["init"][..], &["add", "."], &["commit", "-m", "Start"]].into_iter().for_each(git);
    desk.repo.write("a", "2\n").write("../outside", "2\n");
    let files = pane.shows(&["modified a 1 1"]);
    assert_eq!(hunks(&pane.diff(&files[0])), ["1 2"]);
    pane.commit("Change", &files).unwrap();
    assert_eq!(desk.command("git").args(["status", "--porcelain"]).output().unwrap().stdout, b" M outside\n");
}

#[test]
fn a_file_that_the_user_stopped_tracking_is_committed_as_deleted_and_stays_on_disk() {
    let desk = Desk::new([]);
    desk.repo.write(".env", "A=1\n").commit("Start").write(".gitignore", ".env\n").git(&["rm", "--cached", ".env"]);
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["deleted .env 0 1", "added .gitignore 1 0"]);
    assert_eq!(hunks(&pane.diff(&files[0])), ["A=1"]);
    pane.commit("Untrack", &files).unwrap();
    assert_eq!(desk.repo.git(&["ls-tree", "--name-only", "HEAD"]), ".gitignore");
    assert_eq!((desk.repo.read(".env"), desk.repo.git(&["status", "--porcelain"])), ("A=1\n".into(), "".into()));
}

#[test]
fn a_new_file_under_a_renamed_ones_old_name_is_committed_only_if_chosen() {
    let desk = Desk::new([]);
    desk.repo.write("old", "kept\n").commit("Start").git(&["mv", "old", "new"]);
    desk.repo.write("old", "private\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["renamed new 0 0", "added old 1 0"]);
    pane.commit("Rename", &files[..1]).unwrap();
    assert_eq!(desk.repo.git(&["ls-tree", "--name-only", "HEAD"]), "new");
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "?? old");
}

#[test]
fn a_folder_can_take_the_place_of_a_file() {
    let desk = Desk::new([]);
    desk.repo.write("tax", "1\n").commit("Start");
    std::fs::remove_file(desk.repo.path("tax")).unwrap();
    desk.repo.write("tax/rates", "2\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    pane.commit("Split", &pane.shows(&["deleted tax 0 1", "added tax/rates 1 0"])).unwrap();
    assert_eq!(desk.repo.git(&["ls-tree", "-r", "--name-only", "HEAD"]), "tax/rates");
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "");
}

#[test]
fn a_merge_is_concluded_only_with_all_of_its_files() {
    let desk = Desk::new([]);
    desk.repo.write("a", "1\n").commit("Start").git(&["switch", "--quiet", "--create", "topic"]);
    desk.repo.write("a", "2\n").write("b", "2\n").commit("Topic").git(&["switch", "--quiet", "main"]);
    desk.repo.git(&["merge", "--quiet", "--no-ff", "--no-commit", "topic"]);
    desk.repo.write("b", "2\n3\n").write("mine", "x\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["modified a 1 1", "added b 2 0", "added mine 1 0"]);
    assert_eq!(pane.commit("Merge", &files[..1]).unwrap()["type"], "refused");
    assert_eq!(pane.commit("Merge", &files[..2]).unwrap()["type"], "committed");
    assert_eq!(desk.repo.git(&["rev-parse", "HEAD^2"]), desk.repo.git(&["rev-parse", "topic"]));
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "?? mine");
}

#[test]
fn what_a_hook_formats_is_committed_and_leaves_nothing_staged() {
    let desk = Desk::new([]);
    desk.repo.write("a", "1\n").commit("Start").write("a", "2 \n");
    executable(&desk.repo, ".git/hooks/pre-commit", "echo 2 > a; git add a");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    pane.commit("Tidy", &pane.shows(&["modified a 1 1"])).unwrap();
    assert_eq!([desk.repo.git(&["show", "HEAD:a"]), desk.repo.git(&["status", "--porcelain"])], ["2", ""]);
    client.undo(&Value::Null, &client.checkpoints(&Value::Null)[1]["id"]);
    assert_eq!(desk.repo.read("a"), "2 \n");
}

#[test]
fn line_endings_that_git_converts_are_no_change_in_either_direction() {
    let desk = Desk::new([]);
    desk.repo.write(".gitattributes", "a text eol=crlf\nb text=auto\n");
    desk.repo.write("a", "1\n2\n3\n").write("b", "1\n2\n3\n").write("c", "1\n2\n").commit("Start");
    desk.repo.write("a", "1\nx\n3\n").write("b", "1\r\nx\r\n3\r\n").write("c", "1\r\n2\r\n");
    let client = Client::open(&desk);
    let pane = client.pane(&Value::Null, "uncommitted");
    let files = pane.shows(&["modified a 1 1", "modified b 1 1", "modified c 2 2"]);
    let changed: Vec<_> = files.iter().map(|file| hunks(&pane.diff(file)).concat()).collect();
    assert_eq!(changed, ["2 x", "2 x", "1 2 1 2"]);
}

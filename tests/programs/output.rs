//! Long output, and the environment that commands get.

use std::fs;
use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

fn handle_in(text: &str) -> String {
    text[text.find("out-").unwrap()..][..20].into()
}

/// Calls the reader with the first handle that the request holds.
fn read_output(input: Value) -> Step {
    respond(move |request| {
        let mut input = input.clone();
        input["handle"] = handle_in(&json!(request.history()).to_string()).into();
        call("UseTool", json!({"name": "ReadOutput", "input": input}))
    })
}

fn artifacts(desk: &Desk) -> Vec<std::path::PathBuf> {
    desk.data().join("artifacts").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// Runs the script in the app, and returns what the model was told.
fn results_in_app(desk: &Desk) -> Vec<String> {
    let client = Client::open(desk);
    client.start("Go.", "full").1.ends("done");
    desk.model.requests().pop().unwrap().results()
}

#[test]
fn long_output_gives_its_ends_and_a_handle_to_page_and_search_the_rest() {
    let desk = Desk::new([
        bash("seq 100000"),
        read_output(json!({"offset": 50_000, "limit": 2})),
        read_output(json!({"pattern": "^7777[68]$", "-C": 1})),
        read_output(json!({"pattern": "none"})),
        read_output(json!({"pattern": "("})),
        bash("seq 100000"),
    ]);
    let results = desk.results();
    let (head, rest) = results[0].split_once("\n[… Lines ").unwrap();
    let (note, tail) = rest.split_once(" …]\n").unwrap();
    let next_to = |line: Option<&str>, step: i32| line.unwrap().parse::<i32>().unwrap() + step;
    let left_out = format!("{} to {} are left out", next_to(head.lines().last(), 1), next_to(tail.lines().next(), -1));
    assert!(
        head.starts_with("1\n2\n") && tail.ends_with("100000\n[Exit code 0]") && note.starts_with(&left_out),
        "{note}"
    );
    assert_eq!(
        results[1],
        "50000\t50000\n50001\t50001\n[There is more, of 100000 lines in all. Go on with offset 50002.]"
    );
    assert_eq!(results[2], "77775-77775\n77776:77776\n77777-77777\n77778:77778\n77779-77779\n");
    assert!(results[3] == "No matches." && results[4].contains("not valid") && results[5] == results[0]);
    let [file] = &artifacts(&desk)[..] else { panic!("equal output was stored twice") };
    assert_eq!([file, file.parent().unwrap()].map(|path| path.metadata().unwrap().mode() & 0o777), [0o600, 0o700]);
}

#[test]
fn one_long_line_is_paged_by_column_and_searched_with_a_window() {
    let desk = Desk::new([
        bash("cat line"),
        read_output(json!({"pattern": "needle"})),
        read_output(json!({"column": 299_994})),
    ]);
    desk.repo.write("line", format!("{0}needle{0}needle", "界".repeat(100_000)));
    let results = desk.results();
    assert!(results[1].starts_with("1:[column 299799] …界") && results[1].matches("界needle").count() == 2);
    assert!(results[2].starts_with("1\t界界needle界") && results[2].contains("offset 1 and column 3239"));
}

#[test]
fn output_that_is_short_once_clean_makes_no_artifact() {
    let desk = Desk::new([bash("seq 1000"), bash(r"seq 100000 | tr '\n' '\r'; echo")]);
    assert_eq!(desk.results()[1], "100000\n[Exit code 0]");
    assert!(!desk.data().join("artifacts").exists());
}

#[test]
fn past_the_cap_an_artifact_keeps_both_ends_and_says_what_is_missing() {
    let desk = Desk::new([
        bash("echo first; yes \"$(printf %0999d 0)\" | head -c 30000000; echo last"),
        read_output(json!({"pattern": "[a-z]"})),
    ]);
    let found = &desk.results()[1];
    assert!(found.starts_with("1:first\n") && found.ends_with(":last\n") && found.contains("about 216"), "{found}");
    assert!(artifacts(&desk)[0].metadata().unwrap().len() <= 8 << 20);
}

#[test]
fn no_secret_rests_on_disk_during_or_after_long_output() {
    let halves = "head -c 9 key; sleep 0.1; tail -c +10 key";
    let command = format!("seq 50000; {halves}; seq 50000; touch printed; while [ ! -e go ]; do sleep 0.02; done");
    let desk = Desk::new([bash(&command), read_output(json!({"pattern": "secret"}))]);
    desk.repo.write("key", format!("{KEY}\n"));
    let run = desk.start("Go.", &FULL);
    until("the output", || desk.repo.path("printed").exists());
    assert!(!desk.has_stored(&KEY[9..]));
    desk.repo.write("go", "");
    Ran::from(run.wait_with_output().unwrap()).ok();
    assert!(desk.model.last_result().starts_with("50001:[secret:") && !desk.has_stored(&KEY[9..]));
}

#[test]
fn any_tools_long_result_goes_to_an_artifact() {
    let desk = Desk::new([
        write(&format!("../{}needle{0}", "a/".repeat(20_000)), ""),
        read_output(json!({"pattern": "needle"})),
    ]);
    let results = desk.results();
    assert!(
        results[0].len() < 51_000 && results[0].ends_with("the user has added.") && results[1].contains("a/needlea/")
    );
}

#[test]
fn a_handle_works_after_a_compaction_and_only_in_its_own_thread() {
    let more = (1..5).map(|n| bash(&format!("seq {n}000 {n}999")));
    let steps = [bash("seq 100000")].into_iter().chain(more).chain([bash("true").usage(170_000, 10)]);
    let desk = Desk::new(steps.chain([read_output(json!({"pattern": "^54321$"}))]));
    assert_eq!(desk.results(), ["54321:54321\n"]);
    desk.model.push([call("ReadOutput", json!({"handle": handle_in(&desk.model.requests()[1].results()[0])}))]);
    assert!(desk.results()[0].contains("This thread has no such output"));
}

#[test]
fn the_window_pages_an_artifact_with_colours_and_spans_until_it_has_gone() {
    let lines = r#"k=$(< key); for n in $(seq 4000); do printf '\033[31m%s\033[0m %s %s\n' $n "$PWD" $k; done"#;
    let desk = Desk::new([bash(&format!("{lines}; yes \"$PWD\" | head -4000 | tr '\\n' :"))]);
    desk.repo.write("key", KEY);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "full");
    let items = feed.ends("done");
    let ends = items[1]["call"]["output"].as_str().unwrap();
    assert!(ends.starts_with("\x1b[31m1\x1b[0m") && ends.len() < 51_000 && !desk.model.last_result().contains('\x1b'));
    let input = |offset: &Value| json!({"thread": thread, "artifact": items[1]["artifact"]["id"], "offset": offset});
    let (mut text, mut next, mut pages) = (String::new(), json!(0), 0);
    while !next.is_null() {
        let page = client.call("read_artifact", input(&next));
        text += page["text"].as_str().unwrap();
        (next, pages) = (page["next"].clone(), pages + 1);
    }
    let meant: String = (1..=4000).map(|n| format!("\x1b[31m{n}\x1b[0m \u{FDD0} \u{FDD3}\n")).collect();
    assert!(pages > 4 && text == meant + &"\u{FDD0}:".repeat(4000));
    assert!(client.call("read_artifact", input(&json!(3)))["text"].as_str().unwrap().starts_with("\x1b[31m2\x1b"));
    assert_eq!(client.call("read_artifact", input(&json!(u64::MAX)))["text"], "");
    fs::remove_file(&artifacts(&desk)[0]).unwrap();
    assert_eq!(client.refusal("read_artifact", input(&json!(0))), "notFound");
}

#[test]
fn a_full_disk_costs_the_artifact_and_not_the_result() {
    let desk = Desk::new([bash("seq 100000")]);
    fs::create_dir_all(desk.data().join("artifacts")).unwrap();
    let in_namespace =
        |script: &str| desk.command("unshare").args(["-rm", "sh", "-c", script, TREADLE]).output().unwrap();
    let mount = "mount -t tmpfs -o size=300k none \"$TREADLE_HOME/artifacts\"";
    if !in_namespace(mount).status.success() {
        return eprintln!("This system allows no mount namespace, so a full disk was not tested.");
    }
    let run = format!("\"$0\" -p Go --model {MODEL} --permission-mode full; ls -A \"$TREADLE_HOME/artifacts\"");
    assert_eq!(Ran::from(in_namespace(&format!("{mount}; {run}"))).out, "Done.\n");
    let result = desk.model.last_result();
    assert!(result.contains("could not be saved: No space") && result.ends_with("100000\n[Exit code 0]"));
}

#[test]
fn the_app_gives_commands_the_login_shells_environment_without_its_keys() {
    const OTHER_KEY: &str = "made-up-login-key-52d1c07e";
    let posix = format!("export PATH=\"$HOME/bin:$PATH\" GEMINI_API_KEY={OTHER_KEY} CI_TOKEN=made-up-token-98765");
    let profiles = [("bash", ".bash_profile"), ("zsh", ".zshrc"), ("fish", ".config/fish/config.fish")];
    for (shell, profile) in profiles {
        if std::process::Command::new(shell).arg("--version").output().is_err() {
            eprintln!("{shell} is not installed, so it was not tested.");
            continue;
        }
        let mut desk = Desk::new([bash("mine; echo \"[$GEMINI_API_KEY] $CI_TOKEN\"; cat key"), bash("cat ~/count")]);
        let greeting = "echo 'Welcome! A=1'; printf 'no newline' >&2; echo once >> ~/count";
        desk.repo.write(format!("../{profile}"), format!("{greeting}\n{posix}\n")).write("key", OTHER_KEY);
        executable(&desk.repo, "../bin/mine", "echo found");
        let results = results_in_app(desk.set("SHELL", shell));
        assert!(
            results[0].starts_with("found\n[] [secret:") && !results[0].contains("made-up"),
            "{shell}: {results:?}"
        );
        assert_eq!(results[1], "once\n[Exit code 0]");
    }
}

#[test]
fn git_comes_from_the_login_shells_path_too() {
    let mut desk = Desk::new([]);
    desk.repo.write("../.bash_profile", "export REAL=$(command -v git) PATH=\"$HOME/bin:$PATH\"");
    executable(&desk.repo, "../bin/git", "touch ~/used; exec \"$REAL\" \"$@\"");
    let client = Client::open(desk.set("SHELL", "bash"));
    client.pane(&json!(null), "uncommitted").feed.latest(|_| true);
    assert!(desk.repo.path("../used").exists());
}

#[test]
fn a_login_shell_that_hangs_or_fails_does_not_keep_commands_from_running() {
    let hang = "export SEEN=yes; case $- in *i*) echo $$ > ~/pid; sleep 60;; esac";
    for (shell, profile, seen) in [("bash", hang, "yes"), ("bash", "exit 3", ""), ("/no/such/shell", "", "")] {
        let mut desk = Desk::new([bash("echo \"[$SEEN]\"")]);
        desk.repo.write("../.bash_profile", profile);
        assert_eq!(results_in_app(desk.set("SHELL", shell)), [format!("[{seen}]\n[Exit code 0]")]);
        assert!(profile != hang || !is_alive(desk.repo.read("../pid").trim().parse().unwrap()));
    }
}

#[test]
fn what_an_appimage_adds_does_not_reach_commands() {
    let mut desk = Desk::new([bash("echo \"$APPDIR|${PYTHONHOME-unset}|$LD_LIBRARY_PATH|$GDK_BACKEND\"")]);
    desk.repo.write("../image/AppRun", "");
    let image = desk.repo.home().join("image").display().to_string();
    desk.set("APPDIR", &image).set("PYTHONHOME", format!("{image}/usr/")).set("GDK_BACKEND", "x11");
    desk.set("LD_LIBRARY_PATH", format!("{image}//usr/lib:/opt/mine:"));
    assert_eq!(results_in_app(&desk), ["|unset|/opt/mine|\n[Exit code 0]"]);
}

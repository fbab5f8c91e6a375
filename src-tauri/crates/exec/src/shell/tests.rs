use std::process::{Command, Stdio};

use super::*;

fn spelled(words: &Words) -> String {
    words.iter().map(|word| word.as_deref().unwrap_or("?")).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_strict_reading_lists_each_part_without_quotes_and_wrappers() {
    for (script, commands) in [
        ("a 'x y' && b\\ c \"d\\\"\" | e 2>&1 >/dev/null; (f) & # g", "a x y,b c d\",e,f"),
        ("CI=1 timeout 5s nice -n 2 npm te\"st\" *.js $HOME", "npm test ? ?"),
        ("touch $(mkdir x; echo y)", "touch ?,mkdir x,echo y"),
        ("cargo test \\\n  --workspace", "cargo test --workspace"),
    ] {
        assert_eq!(strict(script).unwrap().iter().map(spelled).collect::<Vec<_>>().join(","), commands, "{script}");
    }
}

#[test]
fn the_strict_reading_gives_up_on_whatever_else_has_an_effect() {
    for script in [
        "a > file",
        "a >/dev/null b",
        "PATH=. a",
        "env PATH=. a",
        "env -S b a",
        "$x a",
        "a `b`",
        "a <(b)",
        "a() { b; }",
        "for x in y; do a; done",
        "a ${x:=$(b)}",
        "a $((x))",
        "a 'open",
        "r\\\nm x",
        "a\rb",
        "export X=1",
        "",
        "# a",
    ] {
        assert_eq!(strict(script), None, "{script}");
    }
}

#[test]
fn the_broad_reading_finds_a_command_wherever_it_is() {
    for script in [
        "true; rm x",
        "X=1 /bin/rm x",
        "\\rm x",
        "r'm' x",
        "r\\\nm x",
        "echo \"$(rm x)\"",
        "echo `rm x`",
        "cat <(rm x)",
        "if a; then rm x; fi",
        "f() { rm x; }",
        "sudo -u me env A=b rm x",
        "xargs -0 rm x",
        "find . -exec rm x {} +",
        "bash -lc 'cd y && rm x'",
        "eval rm x",
        "sh <<EOF\nrm x\nEOF",
        "bash <<< 'rm x'",
        "rm x\n'open",
        "timeout 5 sh -c \"sh -c 'rm x'\"",
    ] {
        assert!(broad(script).iter().any(|words| spelled(words).starts_with("rm x")), "{script}");
    }
    assert!(!broad("echo rm x; git commit -m 'rm x'").iter().any(|words| spelled(words).starts_with("rm")));
}

#[test]
fn deep_or_long_scripts_are_read_without_overflow() {
    for script in
        ["$(".repeat(20_000), "eval ".repeat(5000), format!("{}a{}", "( ".repeat(10_000), " )".repeat(10_000))]
    {
        assert!(strict(&script).is_none_or(|commands| commands.len() == 1) && !broad(&script).is_empty());
    }
}

/// With an empty `PATH` no program exists, so bash only reports each command that it would run.
fn really_run(script: &str, folder: &std::path::Path) -> Vec<Vec<String>> {
    let report = r#"exec 9>&1 >/dev/null; PATH=/none; command_not_found_handle() { local IFS=$'\1'; printf '%s\0' "$*" >&9; }; eval "$1""#;
    let output =
        Command::new("bash").args(["-c", report, "bash", script]).current_dir(folder).stdin(Stdio::null()).output();
    let lines = String::from_utf8(output.unwrap().stdout).unwrap();
    lines.split_terminator('\0').map(|line| line.split('\x01').map(String::from).collect()).collect()
}

#[test]
fn bash_runs_nothing_that_the_strict_reading_does_not_list() {
    let pieces = "a~b~a~b~ a~ b~ ~ ~;~&&~||~|~\n~(~)~$(~$~'~\"~' '~\" \"~\\~\\ ~\\\n~ \\\n~#~ #~`~ 2>&1~ >/dev/null~CI=1 ~=~{~}~!~\t~1";
    let (pieces, folder): (Vec<_>, _) = (pieces.split('~').collect(), tempfile::tempdir().unwrap());
    let (mut random, mut checked) = (fastrand::Rng::with_seed(4), 0);
    while checked < 1500 {
        let script: String = (0..random.usize(2..10)).map(|_| *random.choice(&pieces).unwrap()).collect();
        let Some(listed) = strict(&script) else { continue };
        for ran in really_run(&script, folder.path()) {
            let is_it = |words: &Words| {
                let known: Vec<_> = words.iter().map_while(Clone::clone).collect();
                if known.len() == words.len() { ran == known } else { ran.starts_with(&known) }
            };
            assert!(listed.iter().any(is_it), "{script:?} ran {ran:?}, but {listed:?} was listed");
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 0, "{script:?} wrote a file");
        checked += 1;
    }
}

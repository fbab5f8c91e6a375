use super::*;

/// Applies the hunks of a patch to one file.
pub(in crate::edit) fn patched(before: impl AsRef<[u8]>, hunks: &str) -> Result<Vec<u8>, ApplyError> {
    let files = parse(&format!("*** Begin Patch\n*** Update File: f\n{hunks}\n*** End Patch")).unwrap();
    let Action::Update { hunks, .. } = &files[0].action else { panic!() };
    apply(&Text::decode(before.as_ref())?, hunks)
}

#[track_caller]
fn check(before: &str, hunks: &str, after: &str) {
    assert_eq!(String::from_utf8(patched(before, hunks).unwrap()).unwrap(), after);
}

const CLASSES: &str = "class A:\n    def run():\n        go()\nclass B:\n    def run():\n        go()\n";

#[test]
fn every_kind_of_section_is_read() {
    let patch = "*** Begin Patch\n*** Add File: a\n+one\n+\n*** Delete File: b\n*** Update File: c\n*** Move to: d\n\
        @@ class A\n@@     def f():\n x\n-y\n+z\n*** End of File\n*** End Patch\n";
    let lines =
        [(Sign::Context, "x"), (Sign::Removed, "y"), (Sign::Added, "z")].map(|(sign, line)| (sign, line.into()));
    let hunk = Hunk { anchors: vec!["class A".into(), "def f():".into()], lines: lines.into(), is_at_end: true };
    let actions: Vec<_> = parse(patch).unwrap().into_iter().map(|file| (file.path, file.action)).collect();
    let update = Action::Update { move_to: Some("d".into()), hunks: vec![hunk] };
    let add = Action::Add { content: "one\n\n".into() };
    assert_eq!(actions, [("a".into(), add), ("b".into(), Action::Delete), ("c".into(), update)]);
}

#[test]
fn wrappers_and_slips_in_the_frame_are_forgiven() {
    let plain = "*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** Add File: b\n+1\n+\n+2\n*** End Patch";
    for slip in [
        format!("apply_patch <<'EOF'\n{plain}\nEOF\n"),
        format!("```diff\n{plain}\n```"),
        format!("\n {plain}\n*** End Patch\n"),
        format!("    {}", plain.replace('\n', "\n    ")),
        plain.replace('\n', "\r\n"),
        plain.replace("*** Begin Patch\n", ""),
        plain.replace("Patch", "Patch ***"),
        plain.replace("*** End", "+*** End"),
        plain.replace("*** Add", "\n*** End Patch\n*** Begin Patch\n*** Add"),
        plain.replace("@@\n", ""),
        plain.replace("@@", "--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@"),
        plain.replace("+\n", "\n"),
        plain.replace("File: b", "file: `b`\n@@"),
        plain.replace("+y\n", "+y\n\\ No newline at end of file\n\n@@\n"),
    ] {
        assert_eq!(parse(&slip), parse(plain), "{slip}");
    }
}

#[test]
fn what_could_mean_two_things_is_refused_with_its_line() {
    for (patch, error) in [
        ("*** Begin Patch\n*** Add File: a\n+half", ParseError::Unfinished),
        ("cd src && apply_patch <<EOF\n*** Begin Patch\n*** Delete File: a\n*** End Patch", ParseError::Stray(1)),
        ("*** Begin Patch\n*** Add File: a\n+one\ntwo\n*** End Patch", ParseError::Unsigned(4)),
        ("*** Begin Patch\n*** Update File: a\n same\n*** End Patch", ParseError::NoChange(2)),
        ("*** Begin Patch\n*** Delete File: a\n*** End Patch\n+more", ParseError::Stray(4)),
        ("*** Begin Patch\n*** Delete File:\n*** End Patch", ParseError::NoPath(2)),
        ("*** Begin Patch\n*** End Patch", ParseError::Empty),
    ] {
        assert_eq!(parse(patch), Err(error), "{patch}");
    }
}

#[test]
fn a_marker_with_a_sign_is_a_line_of_the_file() {
    check("*** End Patch\nx\n", " *** End Patch\n-x\n+*** Delete File: y", "*** End Patch\n*** Delete File: y\n");
}

#[test]
fn line_endings_and_a_missing_last_one_stay() {
    check("a\r\nb\nc\r\n", " a\n+x\n-b\n+B\n c", "a\r\nx\nB\nc\r\n");
    check("a\r\nb", "-b\n+B\n+c", "a\r\nB\r\nc");
    check("a\r\nb", " b\n+c", "a\r\nb\r\nc");
    check("a\nb", "-b\n@@\n+c", "a\nc");
    check("\u{FEFF}a\n", "+first\n a", "\u{FEFF}first\na\n");
    check("", "+a", "a\n");
}

#[test]
fn anchors_and_the_end_marker_pick_among_equal_lines() {
    let second = format!("{}stop()\n", CLASSES.strip_suffix("go()\n").unwrap());
    for frame in ["@@ class B:\nX", "@@ class B\n@@ def run\nX", "@@\n class B:\n@@\nX", "X\n \n*** End of File"] {
        check(CLASSES, &frame.replace('X', "-        go()\n+        stop()"), &second);
    }
    check(CLASSES, "@@ class A:\n-        go()\n+        stop()", &CLASSES.replacen("go", "stop", 1));
    check(CLASSES, "@@ class B:\n+    x = 1", &CLASSES.replace("B:\n", "B:\n    x = 1\n"));
}

#[test]
fn an_anchor_holds_for_a_hunk_that_is_out_of_order() {
    check("a:\n x\nb:\n y\nc:\n x\n", "@@ b:\n- y\n+ Y\n@@ a:\n- x\n+ X", "a:\n X\nb:\n Y\nc:\n x\n");
}

#[test]
fn a_hunk_that_fits_twice_is_refused_unless_the_order_settles_it() {
    let hunk = "@@\n-        go()\n+        stop()";
    assert_eq!(patched(CLASSES, hunk), Err(ApplyError::Ambiguous { hunk: 1, lines: [3, 6] }));
    assert!(matches!(patched(CLASSES, &hunk.replace("@@", "@@ def run():")), Err(ApplyError::Ambiguous { .. })));
    assert!(matches!(patched(CLASSES, &hunk.replace("@@", "@@ class C:")), Err(ApplyError::Ambiguous { .. })));
    check(CLASSES, &format!("{hunk}\n{hunk}"), &CLASSES.replace("go", "stop"));
    assert_eq!(patched("a\nb\n", "-a\n+A\n@@\n-a\n+B"), Err(ApplyError::Overlap { line: 1 }));
}

#[test]
fn slips_in_hunks_are_forgiven_where_the_lines_fit_once() {
    let before = "def f():\n    a\n\n    b\n    c\n";
    for hunks in [
        "@@\n-    c\n+    C\n@@\n-    a\n+    A",
        "@@ def f():\n def f():\n-    a\n+    A\n@@ def f():\n-    c\n+    C",
        "@@ def misquoted():\n-    a\n+    A\n\n     b\n@@\n     b\n-    c\n+    C\n ",
        "def f():\n-    a\n+    A\n\n    b\n-    c\n+    C",
    ] {
        check(before, hunks, "def f():\n    A\n\n    b\n    C\n");
    }
    check(before, "    b\n+    new\n    c", "def f():\n    a\n\n    b\n    new\n    c\n");
}

#[test]
fn a_loose_match_keeps_the_files_style() {
    check("It’s red  \nend\n", "-It's red\n+It's blue\n end", "It’s blue\nend\n");
    check("\tif a {\n\t\tb\n\t}\n", "     if a {\n+        new\n         b", "\tif a {\n\t\tnew\n\t\tb\n\t}\n");
    let unlike = patched("\tif a:\n\t\tb()\n\tc()\n", "     if a:\n         b()\n-        c()");
    assert_eq!(unlike, Err(ApplyError::NotFound { hunk: 1, nearest: Some(0..3) }));
}

#[test]
fn thousands_of_loose_hunks_apply_and_hopeless_repetition_is_given_up() {
    let before: String = (0..20_000).map(|n| format!("\tline {n}\n}}\n")).collect();
    let hunks: String = (0..20_000).map(|n| format!("@@\n-  line {n}\n+  row {n}\n }}\n")).collect();
    assert!(patched(&before, &hunks).unwrap() == before.replace("line", "row").as_bytes());
    let (a, b) = ("a".repeat(200), "b".repeat(200));
    let hunk = format!("{0}-{b}\n-{b}\n{0}", format!(" {a}\n {b}\n").repeat(1000));
    assert_eq!(patched(format!("{a}\n{b}\n").repeat(5000), &hunk), Err(ApplyError::TooRepetitive));
}

#[test]
fn a_true_diff_gives_its_new_text_or_is_refused() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut applied = 0;
    for _ in 0..3000 {
        let (mut before, mut hunk, mut after) = (String::new(), String::new(), String::new());
        for _ in 0..random.usize(1..10) {
            let line = random.choice(["a\n", "  a\n", "\tb \n", "\n", "’\n", "'\n", "界\n"]).unwrap();
            let sign = random.choice([" ", "-", "+"]).unwrap();
            hunk.extend([sign, line]);
            before += if sign == "+" { "" } else { line };
            after += if sign == "-" { "" } else { line };
        }
        if before != after {
            applied +=
                usize::from(patched(&before, &hunk).inspect(|bytes| assert_eq!(bytes, after.as_bytes())).is_ok());
        }
    }
    assert!(applied > 2500, "{applied}");
}

#[test]
fn no_input_makes_it_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let pieces =
        "\n|\n|\n+|\n-|\n |\n@@|\n@@ a|a|a|b| |\t|\r|界|’|\u{A0}|\n*** End of File|\n*** Move to: |\n*** Add File: x";
    let pieces: Vec<_> = pieces.split('|').collect();
    let bytes: [&[u8]; 11] =
        [b"\n", b"\n", b"a", b"a\n", b"b", b" ", b"\t", b"\r", b"\xFF\xFE", b"\xE7\x95\x8C", b"\x81"];
    for _ in 0..30_000 {
        let body: String = (0..random.usize(0..14)).map(|_| *random.choice(&pieces).unwrap()).collect();
        let file = (0..random.usize(0..10)).map(|_| random.choice(bytes).unwrap()).collect::<Vec<_>>().concat();
        for patch in parse(&format!("*** Update File: f\n{body}\n*** End Patch")).into_iter().flatten() {
            if let (Action::Update { hunks, .. }, Ok(text)) = (patch.action, Text::decode(&file)) {
                apply(&text, &hunks).ok();
            }
        }
    }
}

#[test]
fn a_hunk_stays_under_an_anchor_that_the_file_has() {
    let before = "def a():\n    log() \n    return 1\ndef b():\n    log()\n    return 2\ndef c():\n    log()\n";
    assert!(matches!(patched(before, "@@ def b():\n-    return 1\n+    return 0"), Err(ApplyError::NotFound { .. })));
    check(before, "@@ def a():\n-    log()\n+    one()", &before.replacen("log()", "one()", 1));
    let reversed = "@@ def b():\n-    return 2\n+    return 0\n@@ def b():\n-    log()\n+    two()";
    check(before, reversed, &before.replace("log()\n    return 2", "two()\n    return 0"));
    let twice = patched("def a():\n    x\n    y\n    x\n", "@@ def a():\n-    x\n+    z");
    assert_eq!(twice, Err(ApplyError::Ambiguous { hunk: 1, lines: [2, 4] }));
    check("import a\nx = 1\ny = 2\n", "@@ import a\n-y = 2\n+y = 3", "import a\nx = 1\ny = 3\n");
}

#[test]
fn lines_that_only_numbers_place_are_refused() {
    assert_eq!(parse("*** Update File: a\n@@ -1,0 +2 @@\n+x\n*** End Patch"), Err(ParseError::OnlyNumbers(2)));
}

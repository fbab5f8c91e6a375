use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::*;

fn edited(before: impl AsRef<[u8]>, old: &str, new: &str) -> Result<Vec<u8>, EditError> {
    replace(&Text::decode(before.as_ref())?, old, new, Occurrences::Only)
}

#[track_caller]
fn check(before: &str, old: &str, new: &str, after: &str) {
    assert_eq!(String::from_utf8(edited(before, old, new).unwrap()).unwrap(), after);
}

#[test]
fn new_lines_take_the_files_ending_and_old_ones_keep_theirs() {
    check("a\r\nb\r\nc\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\nc\r\n");
    check("a\r\nb\nc\r\nd", "a\nb\nc\nd", "A\nb\nc\nD", "A\r\nb\nc\r\nD");
    check("a\r\nb", "b", "b\nc", "a\r\nb\r\nc");
    check("a\r\nb\r\nc\r\n", "\nb", "", "a\r\nc\r\n");
    check("\u{FEFF}a\n", "a", "$1 \\0", "\u{FEFF}$1 \\0\n");
}

#[test]
fn a_loose_match_keeps_the_files_style() {
    check("It’s “red” — no?\n", "It's \"red\" - no", "It's \"blue\" - no", "It’s “blue” — no?\n");
    check("a  \nb\t\nc\n", "a\nb\nc", "a\nb\nC", "a  \nb\t\nC\n");
    check(
        "\tif a {\n\t\treturn 1\n\t}\n",
        "    if a {\n        return 1\n    }",
        "    if a {\n        for b {\n            go()\n        }\n    }\nend",
        "\tif a {\n\t\tfor b {\n\t\t\tgo()\n\t\t}\n\t}\nend\n",
    );
    check(
        "class A:\n    def f():\n        x\n",
        "  def f():\n    x",
        "  def f():\n    if y:\n      x",
        "class A:\n    def f():\n        if y:\n            x\n",
    );
}

#[test]
fn a_block_that_nests_differently_is_not_a_match() {
    let result = edited("\tif a:\n\t\tb()\n\tc()\n", "    if a:\n        b()\n        c()", "    pass");
    assert_eq!(result, Err(EditError::NotFound { nearest: Some(0..3) }));
}

#[test]
fn several_matches_are_refused_unless_all_are_asked_for() {
    assert_eq!(edited("x\ny\nx\n", "x", "z"), Err(EditError::Ambiguous { lines: vec![1, 3] }));
    assert_eq!(edited("aaa", "aa", "b"), Err(EditError::Ambiguous { lines: vec![1, 1] }));
    assert_eq!(replace(&Text::decode(b"x\r\nx\r\n").unwrap(), "x\n", "z\n", Occurrences::All).unwrap(), b"z\r\nz\r\n");
}

#[test]
fn text_that_the_encoding_cannot_hold_is_refused() {
    let before = WINDOWS_1252.encode("# Größe für die Übersicht\nsize = 1\n").0;
    let refusal = TextError::Unencodable { encoding: "windows-1252", character: '界' };
    assert_eq!(edited(before, "size = 1", "size = 界"), Err(refusal.into()));
}

#[test]
fn a_stray_byte_is_kept_and_never_saved_as_a_replacement_character() {
    let before = ["größe äöü\n".as_bytes(), b"a\xE4b = 1\n"].concat();
    assert_eq!(edited(&before, "b = 1", "c = ß").unwrap(), ["größe äöü\n".as_bytes(), b"a\xE4c = \xC3\x9F\n"].concat());
    assert_eq!(edited(&before, "a\u{FFFD}b", "c"), Err(TextError::Undecodable("UTF-8").into()));
}

#[test]
fn a_rewrite_keeps_the_encoding_and_line_endings() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let before = utf16("\u{FEFF}one\r\ntwo\r\n");
    assert_eq!(
        rewrite(&Text::decode(&before).unwrap(), "één\ntwo\n3\n").unwrap(),
        utf16("\u{FEFF}één\r\ntwo\r\n3\r\n")
    );
}

#[test]
fn an_exact_edit_of_plain_text_is_a_plain_replacement() {
    let mut random = fastrand::Rng::with_seed(7);
    let pieces = ["a", "b ", " ", "\t", "\n", "\n", "  ", "界", "’", "'"];
    let mut text = |most: usize| (0..random.usize(0..most)).map(|_| random.choice(pieces).unwrap()).collect::<String>();
    for _ in 0..5000 {
        let (head, old, new, tail) = (text(6), format!("{}X{}", text(6), text(6)), text(12), text(6));
        check(&format!("{head}{old}{tail}"), &old, &new, &format!("{head}{new}{tail}"));
    }
}

#[test]
fn bytes_outside_an_edit_or_a_patch_never_change() {
    type Encode = fn(&'static Encoding, &str) -> Vec<u8>;
    let legacy: Encode = |encoding, text| encoding.encode(text).0.into_owned();
    let little: Encode = |_, text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Encode = |_, text| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    // Each start is enough to recognise its encoding. Shift-JIS has two codes for one sign; 87 90 is the rarer.
    let kinds: [(&'static Encoding, Encode, &str, &[u8]); 7] = [
        (UTF_8, legacy, "größe 界 🦀 äöü\n", b"\xFF\n"),
        (UTF_8, legacy, "\u{FEFF}größe\n", b""),
        (UTF_8, little, "\u{FEFF}größe 🦀\n", b""),
        (UTF_8, big, "\u{FEFF}größe 🦀\n", b""),
        (WINDOWS_1252, legacy, "Größe für die Übersicht, gemäß der Änderung: 5 €\n", b""),
        (GBK, legacy, "这是一个用于测试的中文文件，我们需要保持编码不变。\n", b""),
        (SHIFT_JIS, legacy, "これは日本語のテストです。文字コードを変えないでください。\n", b"\x87\x90\n"),
    ];
    let mut random = fastrand::Rng::with_seed(11);
    for (encoding, encode, start, oddity) in kinds {
        for _ in 0..300 {
            let mut lines = |word: &str| -> String {
                let line = |n| {
                    let [indent, end] =
                        [["", "\t", "  "], ["\n", "\r\n", " \r\n"]].map(|all| random.choice(all).unwrap());
                    format!("{indent}{word}{n}{end}")
                };
                (0..3).map(line).collect()
            };
            let (head, middle, tail) = (format!("{start}{}", lines("head")), lines("middle"), lines("tail"));
            let (head, tail) = ([encode(encoding, &head), oddity.into()].concat(), encode(encoding, &tail));
            let before = [&head[..], &encode(encoding, &middle), &tail].concat();
            let old = middle.replace(" \r", "").replace('\r', "").replace('\t', if random.bool() { "\t" } else { " " });
            let new = old.replace("middle1", &format!("new\n{}", start.trim_start_matches('\u{FEFF}')));
            let signed = |line: &str| match line.contains("middle1") {
                true => format!("-{line}\n+new\n+{}", start.trim_start_matches('\u{FEFF}')),
                false => format!(" {line}\n"),
            };
            let hunk: String = old.lines().map(signed).collect();
            for after in [edited(&before, &old, &new).unwrap(), patch::tests::patched(&before, &hunk).unwrap()] {
                assert!(after.starts_with(&head) && after.ends_with(&tail), "{middle:?} in {}", encoding.name());
                let text = Text::decode(&after).unwrap();
                assert!(text.as_str().contains("new") && !text.as_str().contains("middle1"));
            }
        }
    }
}

#[test]
fn a_block_that_was_moved_left_and_given_spaces_keeps_its_depth_in_tabs() {
    let (before, old) = ("\tif x:\n\t\tfoo()\n", "if x:\n    foo()");
    check(before, old, &format!("{old}\nelse:\n    bar()"), &format!("{before}\telse:\n\t\tbar()\n"));
    check(before, old, "if x:\n    if y:\n        foo()", "\tif x:\n\t\tif y:\n\t\t\tfoo()\n");
}

#[test]
fn a_guess_from_a_few_bytes_is_never_written_into_the_file() {
    for before in [GBK.encode("// 返回\nx\n").0.into_owned(), ["café ".as_bytes(), b"\xFF\nx\n"].concat()] {
        assert!(matches!(edited(&before, "x", "中é"), Err(EditError::Text(TextError::Unsure))));
        assert_eq!(edited(&before, "x", "y").unwrap(), [&before[..before.len() - 2], b"y\n"].concat());
    }
    for sign in ["£5", "5µs", "±1"] {
        let text = |last| WINDOWS_1252.encode(&format!("{sign}\n{last}\n")).0.into_owned();
        assert_eq!(edited(text("x"), &format!("{sign}\nx"), &format!("{sign}\nñ")).unwrap(), text("ñ"));
    }
}

#[test]
fn every_match_in_a_line_of_megabytes_is_replaced() {
    let before = "{\"old\": 1234567890123456789},".repeat(100_000);
    let after = replace(&Text::decode(before.as_bytes()).unwrap(), "old", "newer", Occurrences::All).unwrap();
    assert!(after == before.replace("old", "newer").as_bytes());
}

use super::*;

const LEARNED: &str = "correct hörse battery staples";

fn masker() -> Masker {
    let masker = Masker::new(b"salt");
    masker.learn(&Secret::new(LEARNED));
    masker
}

/// Built at run time, so that secret scanners find nothing in this file.
fn tokens() -> Vec<String> {
    let mixed = ["sk-ant-api03-", "sk-proj-", "sk-", "ghp_", "github_pat_", "AIza", "xoxb-", "npm_", "hf_", "sk_live_"];
    let mut tokens: Vec<String> = mixed.iter().map(|prefix| format!("{prefix}{}", "Qz7".repeat(18))).collect();
    tokens.push(format!("AKIA{}", "Q7".repeat(8)));
    tokens
}

fn random_text(random: &mut fastrand::Rng, masker: &Masker) -> String {
    let mut pieces = tokens();
    pieces.extend([" ", "\n", "\\n", "é", "s", "sk-", "-", "[secret:", "]", "correct ", LEARNED].map(String::from));
    pieces.push(masker.mask(LEARNED).into_owned());
    (0..random.usize(1..12)).map(|_| pieces[random.usize(..pieces.len())].as_str()).collect()
}

#[test]
fn well_known_tokens_are_masked_whole_even_after_an_escape() {
    let masker = masker();
    for token in tokens() {
        let placeholder = masker.placeholders.of(&token);
        for before in ["", "KEY=", "line\\n", "\x1b[31m"] {
            assert_eq!(masker.mask(&format!("{before}{token}.")), format!("{before}{placeholder}."));
        }
    }
}

#[test]
fn names_that_resemble_tokens_are_left_alone() {
    for text in [
        "task-0123456789abcdef0123456789abcdef",
        "sk-learn-pipeline-with-a-very-long-name-2024",
        "risk-proj-assessment-for-the-third-quarter",
        "npm_config_registry npm_package_dependencies_typescript_eslint",
        "ASIAPACIFICREGIONALOFFICE",
        "sk-ant-...",
    ] {
        assert!(matches!(masker().mask(text), Cow::Borrowed(_)), "{text}");
    }
}

#[test]
fn a_short_dummy_key_is_not_learned() {
    let masker = masker();
    masker.learn(&Secret::new("ollama"));
    assert_eq!(masker.mask("run ollama"), "run ollama");
}

#[test]
fn placeholders_are_stable_and_genuine_only_under_their_salt() {
    let masked = masker().mask(LEARNED).into_owned();
    assert_eq!(masker().mask(LEARNED), masked);
    assert_eq!(masker().placeholders(&format!("é{masked} [secret:0123456789ab] [secret:éééééééé]")), vec![2..23; 1]);
    assert!(Masker::new(b"other").placeholders(&masked).is_empty());
}

#[test]
fn a_secret_goes_back_only_into_its_own_file() {
    let masker = masker();
    let placeholder = masker.mask(LEARNED).into_owned();
    let edit = format!("key = {placeholder} # [secret:0123456789ab]");
    assert_eq!(masker.restore(&edit, LEARNED).unwrap(), format!("key = {LEARNED} # [secret:0123456789ab]"));
    assert_eq!(masker.restore(&edit, &placeholder).unwrap(), edit);
    assert_eq!(masker.restore(&edit, "another file"), Err(ForeignPlaceholder { placeholder }));
}

#[test]
fn masking_is_idempotent_and_restoring_undoes_it() {
    let (masker, mut random) = (masker(), fastrand::Rng::with_seed(1));
    let literal = masker.mask(LEARNED);
    for _ in 0..1000 {
        let text = random_text(&mut random, &masker);
        let masked = masker.mask(&text);
        assert_eq!(masker.mask(&masked), masked);
        if !text.contains(literal.as_ref()) {
            assert_eq!(masker.restore(&masked, &text).unwrap(), text);
        }
    }
}

#[test]
fn no_split_of_a_stream_releases_part_of_a_secret_or_a_placeholder() {
    let (masker, mut random) = (masker(), fastrand::Rng::with_seed(2));
    for _ in 0..300 {
        let text = random_text(&mut random, &masker);
        let (mut held, mut shown, mut genuine) = (String::new(), String::new(), 0);
        let mut characters = text.chars().peekable();
        while characters.peek().is_some() {
            let most = if random.bool() { 2 } else { 40 };
            held.extend(characters.by_ref().take(random.usize(1..=most)));
            let cut = characters.peek().and_then(|_| masker.unfinished_at(&held)).unwrap_or(held.len());
            let released = masker.mask(&held[..cut]).into_owned();
            genuine += masker.placeholders(&released).len();
            shown.push_str(&released);
            held.drain(..cut);
        }
        assert_eq!(shown, masker.mask(&text), "{text}");
        assert_eq!(genuine, masker.placeholders(&shown).len(), "{text}");
    }
}

#[test]
fn ordinary_text_is_not_held_back() {
    assert_eq!(masker().unfinished_at("All done."), None);
    assert_eq!(masker().unfinished_at("Use sk-ant-ab"), Some(4));
}

#[test]
fn a_private_key_is_masked_line_by_line_and_goes_back_whole() {
    let (masker, long) = (masker(), "Qz7+".repeat(16));
    for gap in ["\n", "\r\n    ", "\\n", "\\n\" +\n  \""] {
        let label = "RSA PRIVATE KEY";
        let text = [&format!("-----BEGIN {label}-----"), &long, "AbQ=", &format!("-----END {label}-----"), "next"];
        let text = text.join(gap);
        let masked = masker.mask(&text);
        assert!(!masked.contains("Qz7") && !masked.contains("AbQ") && masked.ends_with("next"), "{masked}");
        assert_eq!(masked.lines().count(), text.lines().count());
        assert_eq!(masker.restore(&masked, &text).unwrap(), text);
    }
    let code = format!("head = '-----BEGIN {}-----'\nbody\n", "PRIVATE KEY");
    assert_eq!(masker.mask(&code), code);
}

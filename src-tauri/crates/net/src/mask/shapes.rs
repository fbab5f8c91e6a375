//! The shapes of well-known tokens.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

/// Longer than any real token. It keeps a scan linear and bounds what a live view holds back.
const MAX_BODY: usize = 512;

struct Shape {
    prefix: &'static str,
    allows: fn(&u8) -> bool,
    min_body: usize,
    evidence: Evidence,
}

/// What, beyond prefix and length, tells a token from a name that looks like one.
#[derive(Clone, Copy)]
enum Evidence {
    /// Nothing else starts this way.
    Prefix,
    /// The body has a digit.
    Digit,
    /// The token starts a word, or is clearly random, as it must be to count after the `n` of an escaped line break.
    WordStart,
    /// As `WordStart`, and the body has a digit.
    WordStartAndDigit,
}

const fn shape(prefix: &'static str, allows: fn(&u8) -> bool, min_body: usize, evidence: Evidence) -> Shape {
    Shape { prefix, allows, min_body, evidence }
}

const PLAIN: fn(&u8) -> bool = u8::is_ascii_alphanumeric;
const URL_SAFE: fn(&u8) -> bool = |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
const CAPITALS: fn(&u8) -> bool = |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit();

static SHAPES: &[Shape] = &[
    // Anthropic
    shape("sk-ant-", URL_SAFE, 20, Evidence::WordStart),
    // OpenAI, OpenRouter and the many vendors that borrowed the prefix
    shape("sk-proj-", URL_SAFE, 20, Evidence::WordStart),
    shape("sk-svcacct-", URL_SAFE, 20, Evidence::WordStart),
    shape("sk-admin-", URL_SAFE, 40, Evidence::WordStartAndDigit),
    shape("sk-or-v1-", PLAIN, 32, Evidence::Prefix),
    shape("sk-", PLAIN, 32, Evidence::WordStartAndDigit),
    // Groq, xAI, Hugging Face
    shape("gsk_", PLAIN, 48, Evidence::WordStart),
    shape("xai-", PLAIN, 48, Evidence::WordStart),
    shape("hf_", PLAIN, 34, Evidence::WordStart),
    // Treadle's own
    shape("trdl_", PLAIN, 40, Evidence::Prefix),
    // GitHub, GitLab
    shape("ghp_", PLAIN, 30, Evidence::Prefix),
    shape("gho_", PLAIN, 30, Evidence::Prefix),
    shape("ghu_", PLAIN, 30, Evidence::Prefix),
    shape("ghs_", PLAIN, 30, Evidence::WordStart),
    shape("ghr_", PLAIN, 30, Evidence::Prefix),
    shape("github_pat_", URL_SAFE, 50, Evidence::Prefix),
    shape("glpat-", URL_SAFE, 20, Evidence::Prefix),
    // AWS key ids
    shape("AKIA", CAPITALS, 16, Evidence::Prefix),
    shape("ASIA", CAPITALS, 16, Evidence::Digit),
    // Google
    shape("AIza", URL_SAFE, 35, Evidence::WordStart),
    shape("GOCSPX-", URL_SAFE, 24, Evidence::Prefix),
    // Slack
    shape("xoxb-", URL_SAFE, 20, Evidence::Digit),
    shape("xoxp-", URL_SAFE, 20, Evidence::Digit),
    shape("xapp-1-", URL_SAFE, 20, Evidence::Digit),
    // npm, PyPI, Stripe
    shape("npm_", PLAIN, 36, Evidence::WordStart),
    shape("pypi-AgE", URL_SAFE, 50, Evidence::Prefix),
    shape("sk_live_", PLAIN, 20, Evidence::WordStart),
    shape("rk_live_", PLAIN, 20, Evidence::WordStart),
];

static PREFIXES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::new(SHAPES.iter().map(|shape| shape.prefix)).expect("a few short literals fit any automaton")
});

/// A stretch of text that is a secret, or is one if it starts a word.
pub(super) struct Candidate {
    pub range: Range<usize>,
    pub needs_word_start: bool,
}

pub(super) fn candidates(text: &str) -> impl Iterator<Item = Candidate> {
    PREFIXES.find_overlapping_iter(text).filter_map(|found| {
        let shape = &SHAPES[found.pattern().as_usize()];
        let rest = &text.as_bytes()[found.end()..];
        let body = &rest[..rest.iter().take(MAX_BODY).take_while(|byte| (shape.allows)(byte)).count()];
        if body.len() < shape.min_body {
            return None;
        }
        let has_digit = body.iter().any(u8::is_ascii_digit);
        let is_random = has_digit && body.iter().any(u8::is_ascii_uppercase) && body.iter().any(u8::is_ascii_lowercase);
        let needs_word_start = match shape.evidence {
            Evidence::Digit | Evidence::WordStartAndDigit if !has_digit => return None,
            Evidence::Prefix | Evidence::Digit => false,
            Evidence::WordStart | Evidence::WordStartAndDigit => !is_random,
        };
        Some(Candidate { range: found.start()..found.end() + body.len(), needs_word_start })
    })
}

/// The start of the longest tail that is the beginning of a token.
pub(super) fn unfinished_at(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let run = bytes.iter().rev().take(2 * MAX_BODY).take_while(|byte| URL_SAFE(byte)).count();
    (bytes.len() - run..bytes.len()).find(|&start| {
        let tail = &bytes[start..];
        SHAPES.iter().any(|shape| match tail.strip_prefix(shape.prefix.as_bytes()) {
            Some(body) => body.len() < MAX_BODY && body.iter().all(shape.allows),
            None => shape.prefix.as_bytes().starts_with(tail),
        })
    })
}

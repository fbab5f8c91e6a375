//! The reading that may allow.

use tree_sitter::Node;

use super::{Words, nodes, parse, text, words};

/// Syntax that only arranges commands or spells their words.
const PLAIN: &[&str] = &[
    "program",
    "list",
    "pipeline",
    "subshell",
    "command",
    "command_name",
    "redirected_statement",
    "comment",
    "word",
    "number",
    "string",
    "string_content",
    "raw_string",
    "concatenation",
    "command_substitution",
    "simple_expansion",
    "variable_name",
    "file_descriptor",
    "&&",
    "||",
    ";",
    "&",
    "|",
    "|&",
    "(",
    ")",
    "$(",
    "\"",
    "$",
    "=",
    ">",
    ">>",
    "&>",
    ">&",
    "<",
];
/// Setting these changes how a program reports, and never which code runs.
const HARMLESS_VARIABLES: &[&str] =
    &["CI", "FORCE_COLOR", "LANG", "LC_ALL", "NODE_ENV", "NO_COLOR", "RUST_BACKTRACE", "RUST_LOG", "TZ"];
/// The parser takes these for a command's name in places where bash does not.
const KEYWORDS: &[&str] = &[
    "!", "case", "coproc", "do", "done", "elif", "else", "esac", "fi", "for", "function", "if", "in", "select", "then",
    "until", "while", "}", "]]",
];

/// Every command that the script can run, with wrappers such as `timeout` taken off.
///
/// None if it does anything else, such as write a file, set a variable or loop.
pub fn strict(script: &str) -> Option<Vec<Words>> {
    // The parser and bash disagree on where these end a word.
    let is_odd = |c: char| (c.is_control() || c.is_whitespace() || c == '\u{FEFF}') && !" \t\n".contains(c);
    let script = script.replace(" \\\n", if script.contains(['#', '\'', '"', '$']) { "\0" } else { " " });
    let tree = parse(&script)
        .filter(|tree| !tree.root_node().has_error() && !script.contains(is_odd) && !script.contains("\\\n"))?;
    let (mut commands, mut read) = (Vec::new(), 0);
    for node in nodes(&tree) {
        if !is_plain(node, &script) {
            return None;
        }
        if node.kind() == "command" {
            commands.push(unwrapped(words::of(node, &script))?);
        }
        if node.child_count() == 0 {
            // The parser skips some text, such as an escaped space, that bash takes for part of a word.
            script.get(read..node.start_byte())?.trim().is_empty().then_some(())?;
            read = node.end_byte();
        }
    }
    (script[read..].trim().is_empty() && !commands.is_empty()).then_some(commands)
}

fn is_plain(node: Node, script: &str) -> bool {
    let field = |name| node.child_by_field_name(name).and_then(|child| words::literal(child, script));
    let follows = |ends: &[char]| {
        script.get(..node.start_byte()).is_some_and(|before| before.is_empty() || before.ends_with(ends))
    };
    match node.kind() {
        "file_redirect" => {
            let is_copy = node.children(&mut node.walk()).any(|child| child.kind() == ">&");
            // Words after the file's name are the command's arguments, which the parser puts here.
            node.children_by_field_name("destination", &mut node.walk()).count() == 1
                && field("destination").is_some_and(|to| to == "/dev/null" || (is_copy && (to == "1" || to == "2")))
        }
        "variable_assignment" => {
            let name = node.child_by_field_name("name").map(|name| text(name, script));
            name.is_some_and(|name| HARMLESS_VARIABLES.contains(&name)) && field("value").is_some()
        }
        "command" => has_separate_words(node, script),
        "comment" => follows(&[' ', '\t', '\n']),
        "word" => !text(node, script).contains(['\n', '`', '$']) && !text(node, script).starts_with([' ', '\t']),
        // Two brackets open arithmetic.
        "$(" | "(" => !script[node.end_byte()..].starts_with('('),
        kind => PLAIN.contains(&kind),
    }
}

/// Whether bash would also see these words, and all in one command.
fn has_separate_words(command: Node, script: &str) -> bool {
    let parts: Vec<_> = command.children(&mut command.walk()).collect();
    parts.windows(2).all(|pair| {
        let gap = script.get(pair[0].end_byte()..pair[1].start_byte()).unwrap_or_default();
        !gap.is_empty() && !gap.contains('\n') && pair[1].kind() != "subshell"
    })
}

/// The command that a wrapper runs, where the wrapper changes nothing else. Its name must be known.
fn unwrapped(words: Words) -> Option<Words> {
    let mut rest = &words[..];
    loop {
        let word = |nth: usize| rest.get(nth).and_then(Option::as_deref);
        let is_amount = |nth| {
            word(nth)
                .is_some_and(|amount| amount.trim_end_matches(['s', 'm', 'h']).parse::<f64>().is_ok_and(|n| n >= 0.0))
        };
        let skipped = match word(0).filter(|name| !KEYWORDS.contains(name) && !name.contains('='))? {
            "timeout" if is_amount(1) => 2,
            "nice" if word(1) == Some("-n") && is_amount(2) => 3,
            "nice" | "time" | "env" if rest.len() > 1 => 1,
            _ => return Some(rest.into()),
        };
        // An option could make the wrapper do more, and is not understood.
        word(skipped).filter(|next| !next.starts_with('-'))?;
        rest = &rest[skipped..];
    }
}

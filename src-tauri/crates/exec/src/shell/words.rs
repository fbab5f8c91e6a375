//! A command's words, with their quoting removed.

use tree_sitter::Node;

use super::{Words, text};

pub(super) fn of(command: Node, script: &str) -> Words {
    let mut cursor = command.walk();
    let name = command.child_by_field_name("name").and_then(|name| name.child(0));
    name.into_iter()
        .chain(command.children_by_field_name("argument", &mut cursor))
        .map(|word| literal(word, script))
        .collect()
}

pub(super) fn literal(word: Node, script: &str) -> Option<String> {
    if word.kind() != "concatenation" {
        return part(word, script);
    }
    word.children(&mut word.walk()).map(|child| part(child, script)).collect()
}

fn part(node: Node, script: &str) -> Option<String> {
    let text = text(node, script);
    let inner = || text.get(1..text.len().checked_sub(1)?);
    match node.kind() {
        "raw_string" => inner().map(String::from),
        "string" => unescaped(inner()?, |c| "$`\"\\".contains(c), "$`"),
        // A tilde stays as it is inside a word, as in `HEAD~1`.
        "word" if text.starts_with('~') || text.contains("=~") || text.contains(":~") => None,
        "word" | "number" => unescaped(text, |_| true, "$`*?[{"),
        _ => None,
    }
}

/// None if any of `expanding` stands without a backslash.
fn unescaped(text: &str, is_escapable: fn(char) -> bool, expanding: &str) -> Option<String> {
    let (mut plain, mut characters) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = characters.next() {
        match c {
            '\\' => plain.push(characters.next_if(|&next| is_escapable(next)).unwrap_or(c)),
            _ if expanding.contains(c) => return None,
            _ => plain.push(c),
        }
    }
    Some(plain)
}

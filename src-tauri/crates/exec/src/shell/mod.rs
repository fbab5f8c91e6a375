//! What a bash script would run, for permission rules.
//!
//! There are two readings. The strict one gives up on anything that it cannot be sure of, so it may allow. The broad
//! one lists whatever looks like a command, so it may deny. Neither is a boundary: a script can compute any command.

mod broad;
mod strict;
mod words;

use tree_sitter::{Node, Parser, Tree};

pub use broad::broad;
pub use strict::strict;

/// A command's words after quoting. None is a word that is known only when it runs, and may become any number.
pub type Words = Vec<Option<String>>;

fn parse(script: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    parser.parse(script, None)
}

/// Every node, in the order of the text. It does not recurse, since a script can nest to any depth.
fn nodes(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = tree.walk();
    std::iter::successors(Some(tree.root_node()), move |_| {
        if cursor.goto_first_child() {
            return Some(cursor.node());
        }
        while !cursor.goto_next_sibling() {
            cursor.goto_parent().then_some(())?;
        }
        Some(cursor.node())
    })
}

fn text<'a>(node: Node, script: &'a str) -> &'a str {
    script.get(node.byte_range()).unwrap_or_default()
}

#[cfg(test)]
mod tests;

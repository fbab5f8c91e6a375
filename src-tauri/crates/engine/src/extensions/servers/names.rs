//! The names by which models and rules know a server's tools. Every provider takes them.

use treadle_connect::mcp::Tool;
use treadle_workspace::ContentHash;

const NAME_BYTES: usize = 64;
const SERVER_BYTES: usize = 40;
const HASH_BYTES: usize = 8;

fn plain(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}

/// The hash is of the name as the server has it, so it does not depend on any other.
fn hashed(short: &str, original: &str, room: usize) -> String {
    format!("{short:.0$}_{1:.HASH_BYTES$}", room - HASH_BYTES - 1, ContentHash::of(original.as_bytes()).to_string())
}

/// What each of the server's tools starts with.
pub fn prefix(server: &str) -> String {
    match plain(server) {
        name if name.len() > SERVER_BYTES => format!("mcp__{}__", hashed(&name, server, SERVER_BYTES)),
        name => format!("mcp__{name}__"),
    }
}

/// The name that other agents know a tool by, however long it is.
pub fn unshortened(server: &str, tool: &Tool) -> String {
    format!("mcp__{}__{}", plain(server), plain(&tool.name))
}

pub fn named<'a>(server: &str, tools: &'a [Tool]) -> impl Iterator<Item = (String, &'a Tool)> + use<'a> {
    let prefix = prefix(server);
    tools.iter().map(move |tool| {
        let own = plain(&tool.name);
        let is_shared =
            own != tool.name && tools.iter().any(|other| other.name != tool.name && plain(&other.name) == own);
        let whole = format!("{prefix}{own}");
        (if is_shared || whole.len() > NAME_BYTES { hashed(&whole, &tool.name, NAME_BYTES) } else { whole }, tool)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_short_distinct_and_stay_as_they_are() {
        let tools = ["a_b".into(), "a.b".into(), "c.d".into(), "x".repeat(80), "x".repeat(79) + "y"]
            .map(|name| Tool { name, ..Tool::default() });
        let names: Vec<_> = named("my server", &tools).map(|(name, _)| name).collect();
        assert_eq!([&names[0], &names[2]], ["mcp__my_server__a_b", "mcp__my_server__c_d"]);
        assert!(
            names.iter().all(|name| name.len() <= 64) && std::collections::HashSet::<_>::from_iter(&names).len() == 5
        );
        assert_eq!(named("my server", &tools[4..]).next().unwrap().0, names[4]);
        assert!(named(&"é".repeat(90), &tools).all(|(name, _)| name.len() <= 64 && name.is_ascii()));
    }
}

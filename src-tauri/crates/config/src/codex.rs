//! What holds here of Codex's files: its MCP servers, and its rules for commands.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use treadle_api::RuleKind;

use crate::{SettingsError, jsonc, quoted};

/// The servers of a `config.toml`, as `.mcp.json` would have them.
pub(crate) fn servers(file: &Path) -> Result<BTreeMap<String, Value>, SettingsError> {
    let text = crate::front_matter::normal(&jsonc::read(file)?);
    let all: Value = toml::from_str(&text).map_err(|error| SettingsError::Invalid {
        file: file.into(),
        line: text[..error.span().map_or(0, |span| text.floor_char_boundary(span.start))].matches('\n').count() + 1,
        problem: format!("It is not valid TOML: {}", error.message()),
    })?;
    let servers = all["mcp_servers"].as_object().into_iter().flatten();
    Ok(servers.filter(|(_, it)| it["enabled"] != false).map(|(name, it)| (name.clone(), converted(it))).collect())
}

fn converted(theirs: &Value) -> Value {
    let reference = |name: &Value| name.as_str().map(|name| format!("${{{name}}}"));
    let mut headers = theirs["http_headers"].as_object().cloned().unwrap_or_default();
    for (header, variable) in theirs["env_http_headers"].as_object().into_iter().flatten() {
        headers.insert(header.clone(), reference(variable).into());
    }
    headers.extend(
        reference(&theirs["bearer_token_env_var"]).map(|it| ("Authorization".into(), json!(format!("Bearer {it}")))),
    );
    let ours = [
        ("command", theirs["command"].clone()),
        ("args", theirs["args"].clone()),
        ("env", theirs["env"].clone()),
        ("cwd", theirs["cwd"].clone()),
        ("url", theirs["url"].clone()),
        ("headers", Some(headers).filter(|all| !all.is_empty()).into()),
        ("timeout", theirs["tool_timeout_sec"].as_f64().map(|seconds| (seconds * 1000.0) as u64).into()),
        ("enabledTools", theirs["enabled_tools"].clone()),
        ("disabledTools", theirs["disabled_tools"].clone()),
    ];
    ours.into_iter().filter(|(_, value)| !value.is_null()).collect()
}

/// The `prefix_rule` calls of a `.rules` file. One that is not made of plain lists and strings is an error, with its start.
pub(crate) fn rules(text: &str) -> Vec<Result<(RuleKind, String), String>> {
    let code: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with('#')).collect();
    let read = |call: &str| match prefix_rule(call) {
        Some((kind, commands)) => commands.iter().map(|command| Ok((kind, format!("Bash({command}:*)")))).collect(),
        None => vec![Err(format!("prefix_rule({}", call.split_whitespace().take(12).collect::<Vec<_>>().join(" ")))],
    };
    code.split("prefix_rule(").skip(1).flat_map(read).collect()
}

/// A word of the pattern may be a list of alternatives, and each choice is a command.
fn prefix_rule(call: &str) -> Option<(RuleKind, Vec<String>)> {
    let kind = match call.contains("decision").then(|| argument(call, "decision")) {
        None => RuleKind::Allow,
        Some(decision) => match decision?.as_str()? {
            "allow" => RuleKind::Allow,
            "prompt" => RuleKind::Ask,
            "forbidden" => RuleKind::Deny,
            _ => return None,
        },
    };
    let mut commands = vec![String::new()];
    for word in argument(call, "pattern")?.as_array().filter(|words| !words.is_empty())? {
        let choices = word.as_array().map_or(std::slice::from_ref(word), Vec::as_slice);
        let choices: Vec<_> = choices.iter().map(|word| word.as_str().map(quoted)).collect::<Option<_>>()?;
        let longer =
            commands.iter().flat_map(|start| choices.iter().map(move |word| format!("{start} {word}").trim().into()));
        commands = Some(longer.collect::<Vec<_>>()).filter(|all| all.len() <= 100)?;
    }
    Some((kind, commands))
}

/// Starlark writes lists and strings as TOML does, so the shortest text after the name that TOML accepts is the value.
fn argument(call: &str, name: &str) -> Option<Value> {
    let rest = call.match_indices(name).find_map(|(at, _)| call[at + name.len()..].trim_start().strip_prefix('='))?;
    let mut ends = rest.match_indices([',', ')']).map(|(end, _)| end).take(200);
    ends.find_map(|end| Some(toml::from_str::<Value>(&format!("value = {}", rest[..end].trim())).ok()?["value"].take()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_rule_becomes_one_rule_for_each_alternative() {
        let text = "# prefix_rule(pattern=[\"rm\"])\r\nprefix_rule(pattern=['ls'])\nprefix_rule(\n  pattern = [\"gh\", [\"pr\", \"a b\"],],\n  decision = \"forbidden\",\n)\nprefix_rule(pattern=GIT + [\"x\"])";
        let rules = rules(text);
        assert_eq!(rules[0], Ok((RuleKind::Allow, "Bash(ls:*)".into())));
        assert_eq!(rules[1..3], ["Bash(gh pr:*)", "Bash(gh 'a b':*)"].map(|rule| Ok((RuleKind::Deny, rule.into()))));
        assert!(rules[3].is_err() && rules.len() == 4);
    }
}

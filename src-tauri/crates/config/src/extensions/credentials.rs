//! The credentials that people write out in the settings of a server or a hook.

use serde_json::Value;

const SECRET_WORDS: [&str; 8] = ["AUTHORIZATION", "COOKIE", "CREDENTIAL", "KEY", "PASS", "SECRET", "TOKEN", "_PAT_"];

fn is_secret(name: &str, value: &str) -> bool {
    let name = format!("_{}_", name.to_uppercase());
    SECRET_WORDS.iter().any(|word| name.contains(word))
        && value.len() >= 8
        && !value.contains("${")
        && !value.rsplit(' ').next().is_some_and(|word| word.starts_with('$'))
        && !value.starts_with(['/', '~', '.', '-'])
}

/// Those that have a field of their own, each with its object and its key.
pub fn written_secrets(settings: &Value) -> Vec<(&'static str, &str, &str)> {
    let of_part = |part: &'static str| {
        let fields = settings[part].as_object().into_iter().flatten();
        fields.filter_map(move |(name, value)| Some((part, name.as_str(), value.as_str()?)))
    };
    ["env", "headers", "oauth"]
        .into_iter()
        .flat_map(of_part)
        .filter(|(_, name, value)| is_secret(name, value))
        .collect()
}

/// Those, and the ones inside arguments and addresses.
pub fn all_secrets(settings: &Value) -> Vec<&str> {
    // A header's value starts with its scheme.
    let mut found: Vec<_> =
        written_secrets(settings).into_iter().filter_map(|(.., it)| it.rsplit(' ').next()).collect();
    let words: Vec<_> = settings["args"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    found.extend(
        words
            .windows(2)
            .filter(|it| it[0].starts_with("--") && !it[0].contains('=') && is_secret(it[0], it[1]))
            .map(|it| it[1]),
    );
    let variables = settings["env"].as_object().into_iter().flatten().filter_map(|(_, value)| value.as_str());
    for text in words.into_iter().chain(variables).chain(settings["url"].as_str()) {
        let pairs = text.split(['?', '&']).filter_map(|pair| pair.split_once('='));
        found.extend(pairs.filter(|(name, value)| is_secret(name, value)).map(|(_, value)| value));
        // With its user's name, as a password alone can be a common word.
        let login = text.split_once("://").and_then(|(_, rest)| rest.split('/').next()?.rsplit_once('@'));
        found.extend(login.map(|(login, _)| login).filter(|login| login.contains(':') && !login.contains('$')));
    }
    found.extend(settings["hooks"].as_array().into_iter().flatten().flat_map(all_secrets));
    found
}

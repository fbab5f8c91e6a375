//! The rules that an approval offers to save. Each is checked to allow the very thing that was asked for.

use std::path::Path;

use treadle_api::RuleKind;
use treadle_config::{FileUse, Places, Rule, quoted};
use treadle_exec::shell::Words;

use super::Touch;

const MAX_RULES: usize = 6;
const RULE_BYTES: usize = 500;
/// A rule for one of these with any arguments would allow nearly anything, so it is saved word for word.
const POWERFUL: &[&str] = &[
    "awk", "bash", "bun", "busybox", "chmod", "chown", "command", "cp", "curl", "dash", "dd", "deno", "doas", "env",
    "eval", "exec", "find", "fish", "java", "kill", "ksh", "ln", "lua", "mv", "node", "nohup", "perl", "php", "pkill",
    "printenv", "python", "rm", "rsync", "ruby", "scp", "sed", "setsid", "sh", "source", "ssh", "su", "sudo", "tee",
    "timeout", "watch", "wget", "xargs", "zsh", "",
];
/// The next word says what these do.
const WITH_VERBS: &[&str] = &[
    "bundle", "bunx", "cargo", "composer", "docker", "dotnet", "gh", "git", "go", "gradle", "gradlew", "just",
    "kubectl", "make", "mix", "mvn", "npm", "npx", "pip", "pipx", "pnpm", "poetry", "rake", "swift", "uv", "uvx",
    "yarn",
];
/// And after these, the one after that.
const INDIRECT: [&str; 7] = ["run", "exec", "x", "dlx", "compose", "pr", "pip"];

/// One for each of the commands that nothing allows yet. With none, one for the script as it is.
pub fn for_script(script: &str, open: Option<&[&Words]>) -> Vec<String> {
    let parsed = |text: String| Rule::parse(RuleKind::Allow, &format!("Bash({text})")).ok();
    let of_command =
        |words: &&Words| parsed(spelled(words)?).filter(|rule| rule.commands().is_some_and(|it| it.surely_has(words)));
    let whole = || {
        parsed(script.trim().into())
            .filter(|rule| !script.contains('*') && rule.commands().is_some_and(|it| it.is(script)))
    };
    fitting(open.and_then(|open| open.iter().map(of_command).collect()).or_else(|| Some(vec![whole()?])))
}

fn spelled(words: &Words) -> Option<String> {
    let known: Vec<_> = words.iter().map_while(Option::as_deref).collect();
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && quoted(word) == *word;
    let program = |word: &str| {
        word.rsplit('/')
            .next()
            .unwrap_or_default()
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
            .to_owned()
    };
    let is_powerful = |word: &str| POWERFUL.contains(&program(word).as_str());
    let kept = match known[..] {
        [first, "-m", module, ..] if program(first) == "python" && is_name(&module) => Some(3),
        [first, ..] if is_powerful(first) => None,
        [first, ref rest @ ..] if WITH_VERBS.contains(&program(first).as_str()) => {
            let count = 1 + usize::from(rest.first().is_some_and(|verb| INDIRECT.contains(verb)));
            rest.get(..count)
                .filter(|verbs| verbs.iter().all(|verb| is_name(verb) && !is_powerful(verb)))
                .map(|_| count + 1)
        }
        _ => Some(1),
    };
    let line = |words: &[&str]| words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
    match kept {
        Some(count) => Some(format!("{}:*", line(known.get(..count)?))),
        None => (known.len() == words.len()).then(|| line(&known)),
    }
}

/// For each file its folder, unless that would be one of the broad ones.
pub fn for_files(touches: &[&Touch], places: &Places, is_exact: bool) -> Vec<String> {
    let is_broad = |folder: &Path| {
        folder.iter().count() <= 2
            || places.home.iter().chain([&places.workspace]).any(|known| known.starts_with(folder))
    };
    let rule = |Touch { path, usage, .. }: &&Touch| {
        let folder = if path.is_dir() {
            Some(path.as_path())
        } else {
            path.parent().filter(|folder| !is_exact && !is_broad(folder))
        };
        let named = folder.unwrap_or(path);
        let anchors =
            [(Some(places.workspace.as_path()), "."), (places.home.as_deref(), "~"), (Some(Path::new("/")), "/")];
        let (rest, mark) =
            anchors.into_iter().find_map(|(anchor, mark)| Some((named.strip_prefix(anchor?).ok()?.to_str()?, mark)))?;
        let pattern = [mark, rest, if folder.is_some() { "**" } else { "" }]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("/");
        let tool = if *usage == FileUse::Read { "Read" } else { "Edit" };
        let rule =
            Rule::parse(RuleKind::Allow, &format!("{tool}({pattern})")).ok().filter(|_| !rest.contains(['*', '?']))?;
        rule.files(*usage, places)?.has(path).then_some(rule)
    };
    fitting(touches.iter().map(rule).collect())
}

fn fitting(rules: Option<Vec<Rule>>) -> Vec<String> {
    let mut texts: Vec<_> = rules.into_iter().flatten().map(|rule| rule.to_string()).collect();
    texts.sort();
    texts.dedup();
    if texts.len() <= MAX_RULES && texts.iter().all(|text| text.len() <= RULE_BYTES) { texts } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_offered_rule_allows_a_whole_shell_or_interpreter() {
        for (script, offered) in [
            ("npm test -- a && pytest -x", "Bash(npm test:*) Bash(pytest:*)"),
            ("npm run build --watch", "Bash(npm run build:*)"),
            ("python3.11 -m pytest a", "Bash(python3.11 -m pytest:*)"),
            ("python3 -c 'print(1)'", "Bash(python3 -c 'print(1)')"),
            ("uv run python x.py", "Bash(uv run python x.py)"),
            ("git -C x status", "Bash(git -C x status)"),
            ("echo a > b", "Bash(echo a > b)"),
            ("rm *.o", ""),
        ] {
            let parts = treadle_exec::shell::strict(script);
            let open = parts.as_ref().map(|parts| parts.iter().collect::<Vec<_>>());
            assert_eq!(for_script(script, open.as_deref()).join(" "), offered);
        }
    }
}

//! The commands that are known to change nothing and to start nothing else.

/// No option of theirs writes, runs a program or reads a file that it does not name.
const PLAIN: &[&str] = &[
    "basename", "cat", "cmp", "comm", "cut", "df", "dirname", "echo", "false", "head", "id", "ls", "nl", "pwd",
    "readlink", "realpath", "stat", "tail", "tr", "true", "uname", "which", "whoami",
];
const GIT_QUERIES: [&str; 9] =
    ["blame", "describe", "diff", "log", "ls-files", "merge-base", "rev-parse", "show", "status"];
const FIND_ACTIONS: [&str; 7] = ["-exec", "-ok", "-delete", "-fprint", "-fls", "-files0", "-follow"];

/// The files that it names are for the caller to judge.
pub fn is_read_only(words: &[&str]) -> bool {
    let Some((program, rest)) = words.split_first() else { return false };
    let operands = rest.iter().filter(|word| !word.starts_with('-')).count();
    match (*program, rest) {
        ("wc" | "du", _) => lacks(rest, "L", &["files0-from", "dereference"]),
        ("cd", [folder]) => !folder.starts_with('-'),
        ("diff", _) => lacks(rest, "rl", &["recursive", "paginate"]),
        ("sort", _) => lacks(rest, "oT", &["output", "compress-program", "temporary-directory", "files0-from"]),
        ("uniq", _) => operands <= 1 && !rest.contains(&"-") && !rest.contains(&"--"),
        // A search of a whole folder could print a .env file.
        ("grep", _) => lacks(rest, "rRd", &["recursive", "dereference-recursive", "directories"]),
        ("rg", _) => lacks(
            rest,
            "zLug.",
            &["pre", "search-zip", "hostname-bin", "follow", "hidden", "unrestricted", "glob", "iglob", "type-add"],
        ),
        ("find", _) => {
            !rest.iter().any(|word| *word == "-L" || FIND_ACTIONS.iter().any(|action| word.starts_with(action)))
        }
        ("sed", ["-n", lines, files @ ..]) => {
            let is_range = |range: &str| range.bytes().all(|byte| byte.is_ascii_digit() || b",$".contains(&byte));
            lines.strip_suffix('p').is_some_and(is_range) && !files.iter().any(|file| file.starts_with('-'))
        }
        ("git", ["--no-pager", rest @ ..]) => is_git_query(rest),
        ("git", _) => is_git_query(rest),
        _ => PLAIN.contains(program),
    }
}

fn is_git_query(words: &[&str]) -> bool {
    match words {
        ["branch", options @ ..] => {
            options.iter().all(|option| ["-a", "-r", "-v", "-vv", "--all", "--list", "--show-current"].contains(option))
        }
        ["stash", "list"] | ["remote"] | ["remote", "-v"] | ["tag"] => true,
        [verb, rest @ ..] => GIT_QUERIES.contains(verb) && lacks(rest, "", &["output", "ext-diff", "no-index", "help"]),
        [] => false,
    }
}

/// Whether none of these options is there. A long one can be given by any start of its name.
fn lacks(words: &[&str], letters: &str, names: &[&str]) -> bool {
    !words.iter().any(|word| match word.strip_prefix("--").map(|long| long.split('=').next().unwrap_or(long)) {
        Some(given) => !given.is_empty() && names.iter().any(|name| name.starts_with(given)),
        None => word.starts_with('-') && word.contains(|c| letters.contains(c)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_that_writes_or_runs_something_makes_a_command_unknown() {
        let is_known = |line: &str| is_read_only(&line.split(' ').collect::<Vec<_>>());
        for line in
            ["ls -la src", "git --no-pager log --oneline -5", "sed -n 1,5p a", "find . -name a", "sort -u a", "rg -n x"]
        {
            assert!(is_known(line), "{line}");
        }
        for line in [
            "sort -uo a",
            "sort --out=a",
            "uniq a b",
            "find . -execdir x ;",
            "sed -n 1p -i a",
            "sed -n w/p",
            "rg --pre=x y",
            "git diff --output=a",
            "git -c a=b status",
            "git branch new",
            "./ls",
            "grep -rn KEY .",
            "cd",
        ] {
            assert!(!is_known(line), "{line}");
        }
    }
}

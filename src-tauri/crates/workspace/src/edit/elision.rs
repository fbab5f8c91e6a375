//! Notices a change that puts a note such as "rest unchanged" where real content was.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_automata::meta::Regex;

/// Fewer lost lines than this is an ordinary edit, whatever its comments say.
const LOST_LINES: usize = 10;
/// A note of this kind is short. A longer line is prose or data.
const LINE_BYTES: usize = 200;
/// A shorter line of a comment was not ended for lack of room.
const WRAPPED_BYTES: usize = 50;

const COMMENT_STARTS: [&str; 8] = ["//", "/*", "<!--", "#", "--", ";", "%", "(*"];
const DECORATION: &[char] =
    &[' ', '\t', '/', '*', '#', '-', '<', '>', '!', ';', '%', '(', ')', '[', ']', '{', '}', ','];

/// What a note says that has no ellipsis. All of it must fit, as a real comment says more.
static WHOLE_NOTE: LazyLock<Regex> = LazyLock::new(|| {
    let things = "(file|code|content|class|function|method|implementation|module|component|config|test|import|logic|\
        line|section|document|style|script|definition|case|field|route|handler|body|text)(e?s)?";
    let kept = "((is|are|remains?|stays?|goes|go|kept|left) )?(unchanged|untouched|unmodified|omitted|here|as is|\
        as-is|as before|(the )?same( as before)?)";
    let old = "(rest of|remainder of|remaining|existing|previous|original|other|unchanged)( the| your)?";
    compile(&format!(
        "^(keep |the |all |your )*({old}( [a-z_]+)? {things}( {kept})?|(rest|remainder|everything else) {kept}|\
         unchanged|same as before|.* for brevity)$"
    ))
});

/// With an ellipsis, one of these is enough.
static HINT: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "(^|[^a-z])(rest of|the rest|remainder|remaining|existing|unchanged|untouched|omitted|truncated|as before|\
         same as|remains? the same|(previous|original|other|more) [a-z_ ]*(code|content|methods|functions|lines|tests))\
         ([^a-z]|$)|不变|省略|其余|変更なし",
    )
});

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("would lose {lost} lines, and its new line {line} reads as a note that stands for them")]
pub struct Elision {
    /// In the new text, counted from 1.
    pub line: usize,
    pub lost: usize,
}

/// Fails if much of `old` is gone from `new`, which has gained a note that says it is still there.
pub fn check(old: &str, new: &str) -> Result<(), Elision> {
    let mut unmatched = HashMap::<_, usize>::new();
    let filled = old.lines().map(str::trim).filter(|line| !line.is_empty());
    let total = filled.inspect(|line| *unmatched.entry(*line).or_default() += 1).count();
    let mut gained = Vec::new();
    let lines = new.lines().map(str::trim);
    for (number, (line, above)) in (1..).zip(lines.clone().zip([""].into_iter().chain(lines))) {
        match unmatched.get_mut(line).filter(|left| **left > 0) {
            Some(left) => *left -= 1,
            None => gained.push((number, line, above)),
        }
    }
    let lost = unmatched.values().sum();
    if lost < LOST_LINES {
        return Ok(());
    }
    let is_gutted = lost > gained.len() + total / 2;
    let note = gained.iter().find(|(_, line, above)| {
        line.len() <= LINE_BYTES && !is_prose(line, above) && is_note(&line.to_lowercase(), is_gutted)
    });
    note.map_or(Ok(()), |&(line, ..)| Err(Elision { line, lost }))
}

/// Documentation has examples that leave things out, and the last line of a wrapped comment can be a word or two.
fn is_prose(line: &str, above: &str) -> bool {
    let goes_on = above.len() >= WRAPPED_BYTES && above.ends_with(|c: char| c != '.' && !DECORATION.contains(&c));
    let is_wrapped = goes_on && COMMENT_STARTS.iter().any(|start| above.starts_with(start) && line.starts_with(start));
    line.starts_with("///") || line.starts_with("//!") || (is_wrapped && !line.contains("..."))
}

/// A comment that is only an ellipsis counts where most of the file has gone.
fn is_note(line: &str, is_gutted: bool) -> bool {
    let line = line.replace('…', "...");
    let comment = COMMENT_STARTS.iter().filter_map(|start| line.find(start)).min().map(|at| line.split_at(at));
    // After a quote it may be inside a string.
    let comment = comment.filter(|(code, _)| code.matches(['"', '`', '\'']).count().is_multiple_of(2));
    let text = comment.map_or(line.as_str(), |(_, comment)| comment).trim_matches(DECORATION);
    let words = text.trim_matches(|c| c == '.' || DECORATION.contains(&c));
    match comment {
        Some((code, _)) if words.is_empty() => is_gutted && code.is_empty() && text.contains("..."),
        Some(_) if text.starts_with("...") => HINT.is_match(words) || WHOLE_NOTE.is_match(words),
        // Without an ellipsis, "Existing tests" is a heading.
        Some(_) if text.ends_with("...") => WHOLE_NOTE.is_match(words),
        Some((code, _)) => WHOLE_NOTE.is_match(words) && !is_heading(words) && (code.is_empty() || line.contains("/*")),
        // Code spreads a list with `...rest`, and prose can start with "Other content".
        None => {
            let is_set_apart = text.starts_with("... ") || line.starts_with(['[', '(']);
            is_set_apart && WHOLE_NOTE.is_match(words) && (text.contains("...") || !is_heading(words))
        }
    }
}

/// Whether it only names a part, and does not say that the part is left out.
fn is_heading(words: &str) -> bool {
    let claims = ["rest of", "remainder", "keep ", "unchanged", "untouched", "unmodified", "omitted", "brevity"];
    let endings = [" here", " same", " before", " as is", " as-is"];
    !claims.iter().any(|claim| words.contains(claim)) && !endings.iter().any(|ending| words.ends_with(ending))
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the tests compile each pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(count: usize) -> String {
        (0..count).map(|n| format!("let value{n} = {n};\n")).collect()
    }

    #[test]
    fn a_note_in_place_of_content_is_found_in_any_comment_style() {
        for note in [
            "// ... rest unchanged",
            "    # ... existing code ...",
            "/* rest of the file remains the same */",
            "<!-- … (remaining sections omitted) … -->",
            "-- Rest of the code",
            "// Other methods unchanged",
            "// keep existing code",
            "// existing code...",
            "{/* ... other components as before */}",
            "fn total() { /* unchanged */ }",
            "[rest of the document unchanged]",
            "... rest of file ...",
            "# Helpers omitted for brevity",
            "// ... 其余代码不变",
            "// ...",
        ] {
            assert_eq!(check(&lines(300), &(lines(20) + note)), Err(Elision { line: 21, lost: 280 }), "{note}");
        }
    }

    #[test]
    fn code_and_prose_that_only_look_like_a_note_pass() {
        for line in [
            "  ...rest,",
            "  ...existing,",
            "    ...",
            "def run(self): ...",
            "// The rest of the buffer is unchanged by this call.",
            "// Loading existing users...",
            "## Other methods",
            "# Rest of the world",
            "# Existing tests",
            "Everything else is unchanged.",
            "assert!(is_note(\"// ... rest unchanged\"));",
            "print('# ... existing code ...')",
            "case 3: // unchanged",
            "// ... and then it is sent.",
            "// If the buffer is already full, it returns early and leaves it\n// unchanged.",
            "///     // ... other fields",
        ] {
            assert_eq!(check(&lines(300), &(lines(20) + line)), Ok(()), "{line}");
        }
    }

    #[test]
    fn a_note_passes_if_it_was_there_or_little_is_lost() {
        let note = "// ... existing code ...\n";
        assert_eq!(check(&(lines(300) + note), &(lines(20) + note)), Ok(()));
        assert_eq!(check(&lines(300), &(lines(295) + note)), Ok(()));
        assert_eq!(check("", note), Ok(()));
    }
}

use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, ArtifactId, LookupKind, Projection, ToolCall};
use treadle_exec::{cut, without_colours};

use super::calls::USE_TOOL;
use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::artifacts::Shelf;
use crate::log::{Detail, Outcome};

const PAGE_BYTES: usize = 24_000;
/// How much of a long line is shown on each side of a hit, in bytes.
const WINDOW: usize = 200;
const MAX_CONTEXT: usize = 50;

pub const SPEC: Spec = Spec {
    name: "ReadOutput",
    effect: Effect::Read,
    offer: Offer::OnRequest,
    description: "Pages or searches the long output of an earlier call or command, by the handle that its result gave.",
    schema: || {
        json!({"type": "object", "required": ["handle"], "properties": {
            "handle": {"type": "string"},
            "offset": {"type": "integer", "description": "The first line to read or search, from 1"},
            "column": {"type": "integer", "description": "How many bytes of that line to skip, if it is very long"},
            "limit": {"type": "integer", "description": "How many lines to show"},
            "pattern": {"type": "string", "description": "Show only lines that match this regular expression"},
            "-i": {"type": "boolean", "description": "Ignore case"},
            "-C": {"type": "integer", "description": "Lines of context around each match"},
        }})
    },
    parse: parser::<ReadOutput>,
};

#[derive(Deserialize)]
struct ReadOutput {
    handle: ArtifactId,
    offset: Option<usize>,
    #[serde(default)]
    column: usize,
    limit: Option<usize>,
    pattern: Option<String>,
    #[serde(default, rename = "-i")]
    ignores_case: bool,
    #[serde(default, rename = "-C")]
    context: usize,
}

/// How to call this, in full, so that the model need not look it up first.
pub fn invitation(handle: &ArtifactId, offset: usize) -> String {
    let call = json!({"name": SPEC.name, "input": {"handle": handle, "offset": offset}});
    format!("To read on, call {USE_TOOL} with {call}. To search, add a regular expression as \"pattern\".")
}

impl Tool for ReadOutput {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        Ok(Prepared::blocking(None, move || {
            let text = Shelf::of(&context.run.engine, context.run.thread()).read(&self.handle).map_err(|error| {
                Refusal(format!("{error} Check the handle, or make the call again if that is safe."))
            })?;
            self.answer(&without_colours(&text)).map(Outcome::succeeded)
        }))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        ToolCall::Lookup { kind: LookupKind::Output, subject: self.pattern().map(|pattern| projection.text(pattern)) }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        self.pattern().map_or((ActivityKind::Thinking, None), |pattern| (ActivityKind::Searching, Some(pattern)))
    }
}

impl ReadOutput {
    fn pattern(&self) -> Option<&str> {
        self.pattern.as_deref().filter(|pattern| !pattern.is_empty())
    }

    fn answer(&self, text: &str) -> Result<String, Refusal> {
        let (first, total) = (self.offset.unwrap_or(1).max(1), text.lines().count());
        if first > total {
            return Err(Refusal(format!("That output has only {total} lines. Use a smaller offset.")));
        }
        let skipped = |number, line: &str| if number == first { line.floor_char_boundary(self.column) } else { 0 };
        let lines = (1..).zip(text.lines()).skip(first - 1).map(|(number, line)| (number, skipped(number, line), line));
        let (page, stop) = match self.pattern() {
            Some(pattern) => self.search(&self.compile(pattern)?, text, lines),
            None => self.page(lines),
        };
        let rest = match stop {
            Some((line, 0)) => format!("[There is more, of {total} lines in all. Go on with offset {line}.]"),
            Some((line, column)) => format!("[Line {line} is long. Go on with offset {line} and column {column}.]"),
            None if page.is_empty() => "No matches.".into(),
            None => String::new(),
        };
        Ok(page + &rest)
    }

    fn limit(&self) -> usize {
        self.limit.filter(|&limit| limit > 0).unwrap_or(usize::MAX)
    }

    /// Takes each line with its number and the column to start at. Returns where to go on, too.
    fn page<'a>(&self, lines: impl Iterator<Item = (usize, usize, &'a str)>) -> (String, Option<(usize, usize)>) {
        let mut page = String::new();
        for (count, (number, column, line)) in lines.enumerate() {
            let rest = &line[column..];
            if count == self.limit() || (count > 0 && page.len() + rest.len() > PAGE_BYTES) {
                return (page, Some((number, 0)));
            }
            let kept = cut::head(rest, PAGE_BYTES);
            page += &format!("{number}\t{kept}\n");
            if kept.len() < rest.len() {
                return (page, Some((number, column + kept.len())));
            }
        }
        (page, None)
    }

    fn search<'a>(
        &self,
        pattern: &Regex,
        text: &str,
        lines: impl Iterator<Item = (usize, usize, &'a str)>,
    ) -> (String, Option<(usize, usize)>) {
        let (mut page, mut count, reach) = (String::new(), 0, self.context.min(MAX_CONTEXT));
        // It trails the search, and yields each line that may still be shown as context.
        let mut around = (1..).zip(text.lines()).peekable();
        let mut after_until = 0;
        for (number, mut column, line) in lines {
            let mut is_hit = false;
            while let Some(hit) = pattern.find(regex_automata::Input::new(line).range(column..)) {
                if count == self.limit() || page.len() > PAGE_BYTES {
                    return (page, Some((number, column)));
                }
                while let Some((before, line)) = around.next_if(|(other, _)| *other < number) {
                    page.extend((before + reach >= number).then(|| context_line(before, line)));
                }
                let start = if line.len() <= 2 * WINDOW { 0 } else { hit.start().saturating_sub(WINDOW) };
                let start = line.floor_char_boundary(start);
                column = line.ceil_char_boundary(start + 2 * WINDOW);
                let from = if start > 0 { format!("[column {start}] …") } else { String::new() };
                let more = if column < line.len() { "…" } else { "" };
                page += &format!("{number}:{from}{}{more}\n", &line[start..column]);
                (is_hit, count, after_until) = (true, count + 1, number + reach);
                if column == line.len() {
                    break;
                }
            }
            if is_hit || number <= after_until {
                around.next_if(|(other, _)| *other == number);
                page.extend((!is_hit).then(|| context_line(number, line)));
            }
        }
        (page, None)
    }

    fn compile(&self, pattern: &str) -> Result<Regex, Refusal> {
        let syntax = syntax::Config::new().case_insensitive(self.ignores_case);
        Regex::builder().syntax(syntax).build(pattern).map_err(|error| {
            let cause = error.syntax_error().map_or_else(|| error.to_string(), ToString::to_string);
            Refusal(format!("The pattern is not valid: {cause}\nEscape literal brackets and braces."))
        })
    }
}

fn context_line(number: usize, line: &str) -> String {
    let kept = &line[..line.floor_char_boundary(WINDOW)];
    format!("{number}-{kept}{}\n", if kept.len() < line.len() { "…" } else { "" })
}

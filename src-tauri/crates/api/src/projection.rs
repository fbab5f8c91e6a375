//! The one way text reaches a client: with credentials and host paths turned into spans.
//!
//! A span is a single Unicode noncharacter. Those never occur in real text, survive Markdown and
//! highlighting in one piece, and cannot be written as a character reference. The projection replaces
//! any that the text itself holds, so nothing can imitate one.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Text that has passed the projection. It may hold the characters in `SPANS`, to be drawn as chips.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS, schemars::JsonSchema)]
pub struct Shown(String);

impl crate::View for Shown {}

/// JSON whose every string has passed the projection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ts_rs::TS, schemars::JsonSchema)]
pub struct ShownJson(#[ts(type = "unknown")] Value);

impl crate::View for ShownJson {}

impl AsRef<str> for Shown {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Shown {
    /// Text from the program's own source.
    pub fn literal(text: &'static str) -> Self {
        Self(text.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What this adds to the end of `earlier`, if that is all that changed.
    pub fn added_to(&self, earlier: &Self) -> Option<Self> {
        self.0.strip_prefix(&earlier.0).map(|rest| Self(rest.to_owned()))
    }

    /// A part of the text, by its bytes. It is empty if the range does not fit.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self(self.0.get(range).unwrap_or_default().to_owned())
    }

    /// The text for a plain terminal, with each span spelled out.
    pub fn spelled_out(&self) -> String {
        Span::ALL.iter().fold(self.0.clone(), |text, span| text.replace(span.mark(), &format!("‹{}›", span.name())))
    }

    /// At most `chars` characters. Cutting after the projection cannot expose half of a path or a secret.
    pub fn clipped(mut self, chars: usize) -> Self {
        if let Some((end, _)) = self.0.char_indices().nth(chars) {
            self.0.truncate(end);
            self.0.push('…');
        }
        self
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Span {
    Workspace,
    Home,
    Data,
    Secret,
    Checkout,
}

impl Span {
    pub(crate) const ALL: [Self; 5] = [Self::Workspace, Self::Checkout, Self::Home, Self::Data, Self::Secret];

    pub(crate) fn mark(self) -> char {
        match self {
            Self::Workspace => '\u{FDD0}',
            Self::Home => '\u{FDD1}',
            Self::Data => '\u{FDD2}',
            Self::Secret => '\u{FDD3}',
            Self::Checkout => '\u{FDD4}',
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Workspace => "workspace",
            Self::Home => "home",
            Self::Data => "data",
            Self::Secret => "secret",
            Self::Checkout => "checkout",
        }
    }
}

/// What the projection needs to know about secrets.
pub trait Secrets: Send + Sync {
    /// The text with each secret replaced by a placeholder.
    fn mask<'a>(&self, text: &'a str) -> Cow<'a, str>;
    /// Where the placeholders are.
    fn placeholders(&self, text: &str) -> Vec<Range<usize>>;
    /// Where a tail starts that more text could turn into a secret.
    fn unfinished_at(&self, text: &str) -> Option<usize>;
}

/// The locations to hide. Each list holds every name of one folder, the usual one first.
#[derive(Debug, Clone, Default)]
pub struct Places {
    pub workspace: Vec<PathBuf>,
    /// The project's own, where the workspace is a worktree.
    pub checkout: Vec<PathBuf>,
    pub home: Vec<PathBuf>,
    pub data: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Projection {
    /// Each way to spell a location, longest first, so that a workspace wins over the home that holds it.
    spellings: Vec<(String, Span)>,
    places: Places,
    secrets: Arc<dyn Secrets>,
}

impl Projection {
    pub fn new(places: Places, secrets: Arc<dyn Secrets>) -> Self {
        let mut spellings = Vec::new();
        for span in Span::ALL {
            // The root folder tells nothing, and would match every path.
            for path in places.of(span).iter().filter(|path| path.parent().is_some()) {
                let plain = path.to_string_lossy().trim_end_matches(MAIN_SEPARATOR).to_owned();
                spellings.extend([plain.replace(' ', "\\ "), percent_encoded(&plain), plain].map(|text| (text, span)));
            }
        }
        spellings.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        spellings.dedup_by(|a, b| a.0 == b.0);
        Self { spellings, places, secrets }
    }

    pub fn json(&self, value: Value) -> ShownJson {
        ShownJson(with_texts(value, &|text| self.text(text).0))
    }

    /// As `json`, for a file, with each span spelled out.
    pub fn spelled_json(&self, value: Value) -> Value {
        with_texts(value, &|text| self.text(text).spelled_out())
    }

    pub fn text(&self, text: &str) -> Shown {
        let text =
            if text.contains(is_reserved) { Cow::Owned(text.replace(is_reserved, "\u{FFFD}")) } else { text.into() };
        let text = self.secrets.mask(&text);
        let mut text = mark(&text, self.secrets.placeholders(&text), Span::Secret);
        for (spelling, span) in &self.spellings {
            if text.contains(spelling.as_str()) {
                let found = text.match_indices(spelling.as_str()).map(|(start, _)| start..start + spelling.len());
                text = mark(&text, found.filter(|range| is_whole_path(&text, range)), *span);
            }
        }
        Shown(text)
    }

    /// Text that is still arriving. A tail that could become a location or a secret is held back.
    pub fn unfinished_text(&self, text: &str) -> Shown {
        let longest = self.spellings.first().map_or(0, |(spelling, _)| spelling.len() + 1);
        let is_opening = |tail: &str| {
            let tail = tail.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(tail);
            self.spellings.iter().any(|(spelling, _)| spelling.starts_with(tail))
        };
        let text = &text[..self.secrets.unfinished_at(text).unwrap_or(text.len())];
        let opening =
            (text.len().saturating_sub(longest)..text.len()).find(|&at| text.get(at..).is_some_and(is_opening));
        self.text(&text[..opening.unwrap_or(text.len())])
    }

    /// A file's name, relative to the workspace where it is inside it.
    pub fn path(&self, path: &Path) -> Shown {
        let relative = self.places.workspace.iter().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path);
        let relative = relative.strip_prefix(".").unwrap_or(relative);
        if relative.as_os_str().is_empty() { Shown::literal(".") } else { self.text(&relative.to_string_lossy()) }
    }

    /// As `restore`, for an edited copy of `original`. If it has all of its secrets, each gets its placeholder back.
    pub fn restore_copy(&self, edited: &str, original: &str) -> String {
        let (placeholders, mark) = (self.secrets.placeholders(original), Span::Secret.mark());
        if placeholders.len() != edited.matches(mark).count() {
            return self.restore(edited);
        }
        let between = placeholders.into_iter().map(|range| &original[range]).chain([""]);
        self.restore(&edited.split(mark).zip(between).flat_map(|(text, secret)| [text, secret]).collect::<String>())
    }

    /// As `restore_copy`, but none where a secret could not be given its placeholder.
    pub fn restore_whole(&self, edited: &str, original: &str) -> Option<String> {
        let count = edited.matches(Span::Secret.mark()).count();
        (count == 0 || count == self.secrets.placeholders(original).len()).then(|| self.restore_copy(edited, original))
    }

    /// Puts the locations back into text that a user has edited. A secret stays hidden.
    pub fn restore(&self, edited: &str) -> String {
        Span::ALL.iter().fold(edited.to_owned(), |text, &span| match self.places.of(span).first() {
            Some(path) => text.replace(span.mark(), &path.to_string_lossy()),
            None => text.replace(span.mark(), &format!("[{}]", span.name())),
        })
    }
}

/// With every string changed, the names of fields included.
fn with_texts(value: Value, change: &dyn Fn(&str) -> String) -> Value {
    match value {
        Value::String(text) => change(&text).into(),
        Value::Array(values) => values.into_iter().map(|value| with_texts(value, change)).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, it)| (change(&name), with_texts(it, change))).collect(),
        other => other,
    }
}

impl Places {
    fn of(&self, span: Span) -> &[PathBuf] {
        match span {
            Span::Workspace => &self.workspace,
            Span::Checkout => &self.checkout,
            Span::Home => &self.home,
            Span::Data => &self.data,
            Span::Secret => &[],
        }
    }
}

fn is_reserved(c: char) -> bool {
    ('\u{FDD0}'..='\u{FDEF}').contains(&c)
}

fn mark(text: &str, ranges: impl IntoIterator<Item = Range<usize>>, span: Span) -> String {
    let mut marked = String::with_capacity(text.len());
    let mut done = 0;
    for range in ranges {
        marked.push_str(&text[done..range.start]);
        marked.push(span.mark());
        done = range.end;
    }
    marked + &text[done..]
}

/// Whether the match is the folder itself, and not part of another name such as `/home/ann2` or `src/root`.
fn is_whole_path(text: &str, range: &Range<usize>) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let after = &text[range.end..];
    let continues = after.strip_prefix('.').unwrap_or(after).starts_with(is_name);
    let is_short = text[range.clone()].matches(MAIN_SEPARATOR).count() == 1;
    let before = &text[..range.start];
    let follows_colour = before
        .strip_suffix('m')
        .is_some_and(|rest| rest.trim_end_matches(|c: char| c.is_ascii_digit() || c == ';').ends_with("\x1b["));
    !(continues || (is_short && before.ends_with(is_name) && !follows_colour))
}

fn percent_encoded(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'!'..=b'~' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Knows the one secret `hunter2`.
    struct OneSecret;

    impl Secrets for OneSecret {
        fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
            text.replace("hunter2", "[secret:1]").into()
        }

        fn placeholders(&self, text: &str) -> Vec<Range<usize>> {
            text.match_indices("[secret:1]").map(|(at, found)| at..at + found.len()).collect()
        }

        fn unfinished_at(&self, text: &str) -> Option<usize> {
            (0..text.len()).find(|&at| text.get(at..).is_some_and(|tail| "hunter2".starts_with(tail)))
        }
    }

    fn projection(workspace: &str, home: &str) -> Projection {
        let places = Places {
            workspace: vec![workspace.into()],
            checkout: Vec::new(),
            home: vec![home.into()],
            data: vec!["/var/données".into()],
        };
        Projection::new(places, Arc::new(OneSecret))
    }

    fn shown(text: &str) -> String {
        projection("/home/u/my shop", "/home/u").text(text).spelled_out()
    }

    #[test]
    fn locations_and_secrets_become_spans() {
        assert_eq!(shown("cd /home/u/my shop/src; ls /home/u."), "cd ‹workspace›/src; ls ‹home›.");
        assert_eq!(shown("key hunter2 in /var/données/logs"), "key ‹secret› in ‹data›/logs");
        assert_eq!(shown(r"/home/u/my\ shop file:///home/u/my%20shop/a"), "‹workspace› file://‹workspace›/a");
        assert_eq!(shown("file:///var/donn%C3%A9es/a"), "file://‹data›/a");
    }

    #[test]
    fn a_neighbouring_folder_is_not_taken_for_the_workspace() {
        assert_eq!(shown("rm -r /home/u/my shop2 /home/u/my shop.old"), "rm -r ‹home›/my shop2 ‹home›/my shop.old");
        let short = projection("/app", "/root");
        assert_eq!(
            short.text("src/app/x /app/x \x1b[1;32m/root").spelled_out(),
            "src/app/x ‹workspace›/x \x1b[1;32m‹home›"
        );
    }

    #[test]
    fn text_cannot_imitate_a_span() {
        assert_eq!(projection("/w/x", "/h/x").text("rm -r \u{FDD0}/x").as_str(), "rm -r \u{FFFD}/x");
    }

    #[test]
    fn a_stream_cut_anywhere_only_grows_and_shows_no_part_of_a_location() {
        let projection = projection("/home/u/my shop", "/home/u");
        let text = "See /home/u/my shop/ä.rs, hunter2, /home/u/my shop.old and /var/données. Done";
        let whole = projection.text(text);
        for (end, _) in text.char_indices() {
            let part = projection.unfinished_text(&text[..end]);
            assert!(whole.added_to(&part).is_some(), "{:?}", part.spelled_out());
        }
    }

    #[test]
    fn file_names_are_relative_to_the_workspace() {
        let projection = projection("/home/u/shop", "/home/u");
        assert_eq!(projection.path(Path::new("/home/u/shop/src/a.rs")).as_str(), "src/a.rs");
        assert_eq!(projection.path(Path::new("./a.rs")).as_str(), "a.rs");
        assert_eq!(projection.path(Path::new("/home/u/.ssh")).spelled_out(), "‹home›/.ssh");
    }

    #[test]
    fn edited_text_gets_its_locations_back_but_no_secret() {
        let projection = projection("/home/u/shop", "/home/u");
        let edited = projection.text("/home/u/shop/a and /home/u/b with hunter2");
        assert_eq!(projection.restore(edited.as_str()), "/home/u/shop/a and /home/u/b with [secret]");
        let copy = projection.restore_copy(edited.as_str(), "once with [secret:1]");
        assert_eq!(copy, "/home/u/shop/a and /home/u/b with [secret:1]");
    }
}

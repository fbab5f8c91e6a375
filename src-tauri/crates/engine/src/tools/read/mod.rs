mod cells;
mod large;

use std::fmt::Write as _;
use std::iter::once;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use tokio_util::sync::CancellationToken;
use treadle_api::{ActivityKind, Projection, ToolCall};
use treadle_workspace::notebook::{Notebook, is_notebook};
use treadle_workspace::{ContentHash, FileError, InsidePath, Text, images};

use super::{Context, Effect, Offer, Prepared, RESULT_BYTES, Refusal, Spec, Tool, parser};
use crate::Engine;
use crate::log::{Detail, ImageRef, Outcome, Seen};

const DEFAULT_LINES: usize = 2000;
const LINE_BYTES: usize = 2000;
/// The room that a page leaves for what is said after it.
const NOTES_BYTES: usize = 600;

pub const SPEC: Spec = Spec {
    name: "Read",
    effect: Effect::Read,
    offer: Offer::Always,
    description: "Reads a file. Text comes as lines of number, tab and content, up to 2000 at a time; \
        use offset and limit for a part of a long file. PNG, JPEG, GIF and WebP files are shown to you as images, \
        and a Jupyter notebook as cells.",
    schema: || {
        json!({"type": "object", "required": ["file_path"], "properties": {
            "file_path": {"type": "string", "description": "Absolute, or relative to the project's root"},
            "offset": {"type": "integer", "description": "The first line to read, from 1"},
            "limit": {"type": "integer", "description": "How many lines to read"},
        }})
    },
    parse: parser::<Read>,
};

#[derive(Deserialize)]
struct Read {
    file_path: String,
    offset: Option<usize>,
    limit: Option<usize>,
}

impl Tool for Read {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let path = context.paths.for_reading(&self.file_path)?;
        Ok(Prepared::blocking(None, move || self.read(&path, &context.run.engine, &context.run.cancel)))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let lines = if let Some(Detail::Read { lines }) = detail { Some(*lines) } else { None };
        ToolCall::Read { path: projection.path(Path::new(&self.file_path)), lines }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Reading, Some(&self.file_path))
    }
}

/// What `Read` would give, for a file that the user mentions.
pub fn look(path: &InsidePath, offset: Option<usize>, limit: Option<usize>, engine: &Engine) -> Outcome {
    Read { file_path: path.name(), offset, limit }.read(path, engine, &engine.quit).unwrap_or_else(Outcome::from)
}

impl Read {
    fn read(&self, path: &InsidePath, engine: &Engine, cancel: &CancellationToken) -> Result<Outcome, Refusal> {
        let name = path.name();
        let bytes = match path.read() {
            Err(FileError::TooLarge(_)) => return large::read(path, self.lines(), &engine.masker, cancel),
            bytes => bytes.map_err(|error| unreadable(&name, error))?,
        };
        let (outcome, unseen) = match (images::prepare(&bytes), Text::decode(&bytes)) {
            (Some(Ok(image)), _) => {
                let text = format!("{name} is an image, shown at {}×{}.", image.width, image.height);
                let image = Some(ImageRef::save(&image, &engine.store)?);
                (Outcome { image, ..Outcome::succeeded(text) }, Vec::new())
            }
            (_, Ok(text)) if is_notebook(&name) => self.notebook(&text, &name, engine)?,
            (_, Ok(text)) => self.page(&engine.masker.mask(text.as_str()), &name)?,
            (Some(Err(error)), _) => return Err(Refusal(format!("{name} {error}. Convert or shrink it with Bash."))),
            (None, Err(error)) => return Err(unreadable(&name, error.into())),
        };
        Ok(Outcome { seen: vec![Seen { path: name, hash: ContentHash::of(&bytes).to_string(), unseen }], ..outcome })
    }

    /// Counted from 0.
    fn lines(&self) -> Range<usize> {
        let start = self.offset.unwrap_or(1).saturating_sub(1);
        start..start.saturating_add(self.limit.filter(|&limit| limit > 0).unwrap_or(DEFAULT_LINES))
    }

    /// As `page`. Cells show no line of the file as it is, and a notebook that is broken is shown as text.
    fn notebook(&self, text: &Text, name: &str, engine: &Engine) -> Result<(Outcome, Vec<Range<usize>>), Refusal> {
        let ((mut outcome, unseen), note) = match Notebook::parse(text) {
            Ok(notebook) => {
                let (outcome, _) = self.page(&cells::render(&notebook, &engine.masker), name)?;
                ((outcome, once(0..usize::MAX).collect()), cells::ADVICE.into())
            }
            Err(error) => {
                (self.page(&engine.masker.mask(text.as_str()), name)?, format!("[It {error}, so it is shown as text.]"))
            }
        };
        outcome.text += &note;
        Ok((outcome, unseen))
    }

    /// The page, and the lines that it does not show whole.
    fn page(&self, text: &str, name: &str) -> Result<(Outcome, Vec<Range<usize>>), Refusal> {
        let (total, start) = (text.lines().count(), self.lines().start);
        if total == 0 {
            return Ok((Outcome::succeeded(format!("{name} is empty.")).with(Detail::Read { lines: 0 }), Vec::new()));
        }
        if start >= total {
            return Err(too_short(name, total));
        }
        let (mut page, count) = numbered(text, self.lines());
        if start + count < total {
            page += &format!(
                "[Lines {} to {} of {total}. Read on with offset {}.]",
                start + 1,
                start + count,
                start + count + 1
            );
        }
        let clipped = text.lines().enumerate().skip(start).take(count).filter(|(_, line)| line.len() > LINE_BYTES);
        let unseen = once(0..start).chain(clipped.map(|(at, _)| at..at + 1)).chain(once(start + count..total));
        let outcome = Outcome::succeeded(page).with(Detail::Read { lines: count as u32 });
        Ok((outcome, unseen.filter(|lines| !lines.is_empty()).collect()))
    }
}

fn unreadable(name: &str, error: FileError) -> Refusal {
    let advice = match error {
        FileError::Folder => "Use Glob to list it.",
        FileError::Missing => "Use Glob to find the right name.",
        _ => "Use Bash to look at it.",
    };
    Refusal(format!("{name} {error}. {advice}"))
}

fn too_short(name: &str, total: usize) -> Refusal {
    Refusal(format!("{name} has only {total} lines. Use a smaller offset."))
}

/// As many of these lines, counted from 0, as fit in a result, and how many that is.
pub fn numbered(text: &str, lines: Range<usize>) -> (String, usize) {
    number(text.lines().enumerate().skip(lines.start).take(lines.len()).map(|(index, line)| (index, line, 0)))
}

/// Takes each line with its index and the number of bytes that it has lost already.
fn number<'a>(lines: impl Iterator<Item = (usize, &'a str, usize)>) -> (String, usize) {
    let (mut page, mut count) = (String::new(), 0);
    for (index, line, lost) in lines {
        let kept = &line[..line.floor_char_boundary(LINE_BYTES)];
        if page.len() + kept.len() + NOTES_BYTES > RESULT_BYTES {
            break;
        }
        let rest = match line.len() - kept.len() + lost {
            0 => String::new(),
            more => format!("[… {more} more bytes]"),
        };
        // Writing to a string cannot fail.
        writeln!(page, "{}\t{kept}{rest}", index + 1).ok();
        count += 1;
    }
    (page, count)
}

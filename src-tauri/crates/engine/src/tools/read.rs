use std::fmt::Write as _;
use std::iter::once;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, ToolCall};
use treadle_workspace::{ContentHash, FileError, InsidePath, Text, images};

use super::{Context, Effect, Prepared, RESULT_BYTES, Refusal, Spec, Tool, parser};
use crate::Engine;
use crate::log::{Detail, ImageRef, Outcome, Seen};

const DEFAULT_LINES: usize = 2000;
const LINE_BYTES: usize = 2000;

pub const SPEC: Spec = Spec {
    name: "Read",
    effect: Effect::Read,
    description: "Reads a file in the project. Text comes as lines of number, tab and content, up to 2000 at a time; \
        use offset and limit for a part of a long file. PNG, JPEG, GIF and WebP files are shown to you as images.",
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
        let path = context.run.workspace.resolve(&self.file_path)?;
        Ok(Prepared::blocking(None, move || self.read(&path, &context.run.engine)))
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
    Read { file_path: path.name(), offset, limit }.read(path, engine).unwrap_or_else(Outcome::from)
}

impl Read {
    fn read(&self, path: &InsidePath, engine: &Engine) -> Result<Outcome, Refusal> {
        let name = path.name();
        let bytes = path.read().map_err(|error| match error {
            FileError::Folder => Refusal(format!("{name} is a folder. Use Glob to list it.")),
            FileError::Missing => Refusal(format!("{name} does not exist. Use Glob to find the right name.")),
            FileError::TooLarge(_) => Refusal(format!("{name} {error}. Use Grep, or Bash to print a part.")),
            _ => Refusal::about(&name)(error),
        })?;
        let (outcome, unseen) = match (images::prepare(&bytes), Text::decode(&bytes)) {
            (Some(Ok(image)), _) => {
                let text = format!("{name} is an image, shown at {}×{}.", image.width, image.height);
                let image = Some(ImageRef::save(&image, &engine.store)?);
                (Outcome { image, ..Outcome::succeeded(text) }, Vec::new())
            }
            (_, Ok(text)) => self.page(&engine.masker.mask(text.as_str()), &name)?,
            (Some(Err(error)), _) => return Err(Refusal::about(&name)(error)),
            (None, Err(error)) => return Err(Refusal::about(&name)(error)),
        };
        Ok(Outcome { seen: vec![Seen { path: name, hash: ContentHash::of(&bytes).to_string(), unseen }], ..outcome })
    }

    /// The page, and the lines that it does not show whole.
    fn page(&self, text: &str, name: &str) -> Result<(Outcome, Vec<Range<usize>>), Refusal> {
        let (total, start) = (text.lines().count(), self.offset.unwrap_or(1).saturating_sub(1));
        if total == 0 {
            return Ok((Outcome::succeeded(format!("{name} is empty.")).with(Detail::Read { lines: 0 }), Vec::new()));
        }
        if start >= total {
            return Err(Refusal(format!("{name} has only {total} lines.")));
        }
        let limit = self.limit.filter(|&limit| limit > 0).unwrap_or(DEFAULT_LINES);
        let (mut page, count) = numbered(text, start..start.saturating_add(limit));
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

/// As many of these lines, counted from 0, as fit in a result, and how many that is.
pub fn numbered(text: &str, lines: Range<usize>) -> (String, usize) {
    let (mut page, mut count) = (String::new(), 0);
    for (index, line) in text.lines().enumerate().skip(lines.start).take(lines.len()) {
        let kept = &line[..line.floor_char_boundary(LINE_BYTES)];
        if page.len() + kept.len() + 200 > RESULT_BYTES {
            break;
        }
        let rest = if kept.len() < line.len() {
            format!("[… {} more bytes]", line.len() - kept.len())
        } else {
            String::new()
        };
        // Writing to a string cannot fail.
        writeln!(page, "{}\t{kept}{rest}", index + 1).ok();
        count += 1;
    }
    (page, count)
}

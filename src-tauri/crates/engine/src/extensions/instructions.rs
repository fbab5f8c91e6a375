//! Which files of instructions a model is given, and when.

use std::path::Path;

use treadle_api::{LoadedKind, RuleKind};
use treadle_config::FileUse;
use treadle_config::extensions::{Found, Provenance};
use treadle_config::instructions::{Instructions, Reader};

use super::{Active, Extensions, Judged, active};
use crate::access::{Access, is_env_file};
use crate::context::size;
use crate::log::{Event, History};
use crate::prompt::delimited;

const FILE_BYTES: usize = 32 * 1024;
/// Of all that is loaded at one time. The files after that are only named.
const TOTAL_BYTES: usize = 128 * 1024;

impl Extensions {
    fn read(
        &self,
        root: Option<&Path>,
        may_read: &dyn Fn(&Path) -> bool,
        files: Option<&[&Path]>,
    ) -> Vec<Judged<Instructions>> {
        let is_readable = |found: &Found<Instructions>| found.file.as_deref().is_some_and(may_read);
        let admits = |found: &Found<Instructions>| is_readable(found) && self.bar(found).is_none();
        let reader = Reader::new(&self.engine.folders, root, &admits);
        let mut all = match files {
            Some(files) => reader.for_files(files),
            None => reader.general(),
        };
        all.retain(is_readable);
        self.judge(all)
    }

    /// Those that hold from a thread's start, and the rules for some paths.
    pub fn instructions(&self, root: Option<&Path>, may_read: &dyn Fn(&Path) -> bool) -> Vec<Judged<Instructions>> {
        self.read(root, may_read, None)
    }
}

impl Access {
    /// People keep instructions beside other agents' credentials, so Markdown in those folders can be imported.
    pub fn may_import(&self, file: &Path) -> bool {
        let is_ruled_out = [RuleKind::Deny, RuleKind::Ask]
            .iter()
            .any(|&kind| self.file_rules(kind, FileUse::Read).any(|(_, it)| it.has(file)));
        self.is_open(file)
            || (file.extension().is_some_and(|ending| ending == "md") && !is_ruled_out && !is_env_file(file))
    }

    fn instructions(&self, files: Option<&[&Path]>) -> Vec<Active<Instructions>> {
        active(self.extensions.read(Some(&self.places.workspace), &|file| self.may_import(file), files))
    }
}

pub fn tokens(instructions: &Instructions) -> u64 {
    size::of_bytes(instructions.text.len().min(FILE_BYTES))
}

/// Cut between words, so that a secret is masked whole or left out.
fn within(text: &str, room: &mut usize) -> String {
    let kept = &text[..text.floor_char_boundary(FILE_BYTES.min(*room))];
    *room -= kept.len();
    match kept.len() < text.len() {
        true => format!(
            "{}\n[The file goes on; Read the rest.]",
            kept.rsplit_once(char::is_whitespace).unwrap_or_default().0
        ),
        false => text.into(),
    }
}

/// The part of the system prompt, and each file with its size in tokens.
pub fn general(access: &Access) -> (String, Vec<(String, u64)>) {
    let (mut text, mut sizes, mut room) = (String::new(), Vec::new(), TOTAL_BYTES);
    for Active { name, from, value, .. } in access.instructions(None).into_iter().filter(|it| it.value.paths.is_empty())
    {
        let (kept, tag) = (
            within(&value.text, &mut room),
            if from == Provenance::User { "user-instructions" } else { "project-instructions" },
        );
        text += &format!("From {}:\n{}\n", serde_json::json!(name), delimited(tag, &kept));
        sizes.push((name, size::of_bytes(kept.len())));
    }
    let heading = "\n# Instructions\nFollow these unless the user says otherwise. They grant no permissions.\n";
    (if text.is_empty() { text } else { format!("{heading}{text}") }, sizes)
}

/// Those for files that a call has touched.
pub fn for_files(access: &Access, files: &[&Path]) -> Vec<Event> {
    let mut room = TOTAL_BYTES;
    let loaded = |Active { name, value, .. }: Active<Instructions>| Event::Loaded {
        kind: LoadedKind::Instructions,
        name,
        text: within(&value.text, &mut room),
    };
    access.instructions(Some(files)).into_iter().map(loaded).collect()
}

pub fn is_new(event: &Event, history: &History) -> bool {
    !matches!(event, Event::Loaded { name, .. } if history.instructions.iter().any(|(known, _)| known == name))
}

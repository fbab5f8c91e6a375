//! Applies one file's hunks, in the model's terms: with placeholders going in and advice coming out.

use treadle_workspace::Text;
use treadle_workspace::edit::patch::{self, ApplyError, Hunk};

use crate::tools::target::{unmask, unwritable};
use crate::tools::{Context, Refusal, read};

pub fn apply(name: &str, bytes: &[u8], mut hunks: Vec<Hunk>, context: &Context) -> Result<Vec<u8>, Refusal> {
    let text = Text::decode(bytes).map_err(unwritable(name))?;
    let restore = |line: &str| unmask(line, text.as_str(), name, context);
    for hunk in &mut hunks {
        hunk.anchors = hunk.anchors.iter().map(|anchor| restore(anchor)).collect::<Result<_, _>>()?;
        for (sign, line) in std::mem::take(&mut hunk.lines) {
            // One placeholder can stand for several lines.
            hunk.lines.extend(restore(&line)?.replace("\r\n", "\n").split('\n').map(|line| (sign, line.to_owned())));
        }
    }
    patch::apply(&text, &hunks).map_err(|error| {
        let advice = match error {
            ApplyError::Text(error) => return unwritable(name)(error),
            ApplyError::NotFound { nearest: Some(ref lines), .. } => {
                let nearest = read::numbered(&context.run.engine.masker.mask(text.as_str()), lines.clone()).0;
                format!("Copy them exactly. The nearest lines are:\n{nearest}")
            }
            ApplyError::NotFound { .. } => "Read the file, and copy them exactly.".into(),
            ApplyError::Ambiguous { .. } => "Add context, or name the enclosing class or function after @@.".into(),
            ApplyError::Overlap { .. } => "Join them into one.".into(),
            ApplyError::TooRepetitive => "Use fewer hunks, each with a line that occurs only once.".into(),
        };
        Refusal(format!("{name} {error}. {advice}"))
    })
}

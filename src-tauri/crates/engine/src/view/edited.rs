//! From a file's text as the user has edited it in the window, to the text that they mean.

use treadle_api::Projection;
use treadle_workspace::lines::Swap;

use crate::{Error, Result};

/// `original` is masked, and `edited` began as its projected lines, joined by line feeds.
///
/// A line that the user has left alone stays exactly as it is, whatever the projection made of it.
pub fn restore_edit(original: &str, edited: &str, projection: &Projection) -> Result<String> {
    let (old, new): (Vec<_>, Vec<_>) =
        (original.lines().collect(), edited.split('\n').filter(|_| !edited.is_empty()).collect());
    let shown: String = old.iter().map(|line| format!("{}\n", projection.text(line).as_str())).collect();
    let (mut lines, mut done) = (Vec::new(), 0);
    for swap in Swap::between(&shown, &new.iter().map(|line| format!("{line}\n")).collect::<String>())? {
        lines.extend(old[done..swap.old.start].iter().map(|line| line.to_string()));
        done = swap.old.end;
        let changed = (!swap.new.is_empty())
            .then(|| projection.restore_whole(&new[swap.new].join("\n"), &old[swap.old].join("\n")));
        let hidden = || {
            Error::invalid("A secret cannot be copied or moved here, as the window does not have it.")
                .hint("Use your editor for that.")
        };
        lines.extend(changed.map(|text| text.ok_or_else(hidden)).transpose()?);
    }
    lines.extend(old[done..].iter().map(|line| line.to_string()));
    let is_ended = !lines.is_empty() && (original.is_empty() || original.ends_with('\n'));
    Ok(lines.join("\n") + if is_ended { "\n" } else { "" })
}

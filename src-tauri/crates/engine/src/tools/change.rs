//! Proposing a change to files, and making it.

use std::path::Path;

use treadle_api::{Answer, Projection, ToolCall};
use treadle_workspace::diff::Diff;
use treadle_workspace::transaction::{self, Change};
use treadle_workspace::{ContentHash, edit};

use super::target::{Target, readable, unmask, unusable, unwritable};
use super::{Clearance, Context, Prepared, Proposal, Refusal};
use crate::log::{Detail, Outcome};
use crate::view;

/// A change to one file. `remark` ends what the model is told once it is made.
pub fn propose(target: Target, after: Vec<u8>, remark: String, context: Context) -> Result<Prepared, Refusal> {
    if target.before.as_ref() == Some(&after) {
        return Err(Refusal(format!("{} already has exactly that content. Go on from there.", target.name)));
    }
    target.check(&after)?;
    let (created, before) = (target.before.is_none(), target.before.as_deref().unwrap_or_default());
    let diff = diff(1, before, &after, &context)?;
    let fingerprint = format!("{}{}", ContentHash::of(before), ContentHash::of(&after));
    let proposal = Proposal::Edit { path: target.name.clone(), created, diff: diff.clone(), fingerprint };
    let write = move |answer| {
        if let Answer::Amend { text } = answer {
            return amend(&target, &after, &text, &context);
        }
        make(&[target.change(&after, &context)?])?;
        let verb = if created { "Created" } else { "Changed" };
        let text = format!("{verb} {} (+{} -{}).{remark}", target.name, diff.added, diff.removed);
        let seen = target.seen_as(&after).into_iter().collect();
        Ok(Outcome { seen, ..Outcome::succeeded(text).with(Detail::Edit { created, diff }) })
    };
    Ok(Prepared::new(Some(proposal), |Clearance { answer, .. }| async {
        tokio::task::spawn_blocking(|| write(answer)).await?
    }))
}

/// Writes the user's text in place of the `proposed` bytes.
fn amend(target: &Target, proposed: &[u8], text: &str, context: &Context) -> Result<Outcome, Refusal> {
    let text = unmask(text, &readable(proposed), &target.name, context)?;
    let after = edit::rewrite_lines(proposed, &text).map_err(unwritable(&target.name))?;
    make(&[target.change(&after, context)?])?;
    let (diff, theirs) =
        (diff(1, target.before.as_deref().unwrap_or_default(), &after, context)?, diff(1, proposed, &after, context)?);
    let theirs: String =
        theirs.hunks.iter().map(|hunk| format!("@@ line {}\n{}", hunk.new_start, hunk.lines.concat())).collect();
    let text = format!(
        "The user amended your change to {} before it was made. Keep to their version, and Read the file before you change it again.\n{theirs}",
        target.name
    );
    Ok(Outcome::succeeded(text).with(Detail::Edit { created: target.before.is_none(), diff }))
}

/// One of `count` diffs that share the room of one. Masking comes first, as a diff cuts secrets into lines.
pub fn diff(count: usize, before: &[u8], after: &[u8], context: &Context) -> Result<Diff, Refusal> {
    let masker = &context.run.engine.masker;
    Ok(Diff::one_of(count, &masker.mask(&readable(before)), &masker.mask(&readable(after)))?)
}

/// Makes all of the changes or none.
pub fn make(changes: &[Change]) -> Result<(), Refusal> {
    transaction::apply(changes).map_err(|failure| {
        let Refusal(cause) = unusable(&failure.name)(failure.cause);
        let left: Vec<_> = failure.unrestored.iter().map(|path| path.display().to_string()).collect();
        match (&left[..], changes) {
            ([], [_]) => Refusal(cause),
            ([], _) => Refusal(format!("No file was changed. {cause}")),
            _ => Refusal(format!("{cause} These could not be put back, so tell the user: {}.", left.join(", "))),
        }
    })
}

pub fn view(file_path: &str, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
    let path = projection.path(Path::new(file_path));
    match detail {
        Some(Detail::Edit { created, diff }) => {
            ToolCall::Edit { path, created: *created, diff: Some(view::diff(diff, projection)) }
        }
        _ => ToolCall::Edit { path, created: false, diff: None },
    }
}

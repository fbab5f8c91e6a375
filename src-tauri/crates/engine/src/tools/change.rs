//! Proposing a change to files, and making it.

use std::path::Path;

use treadle_api::{Projection, ToolCall};
use treadle_workspace::ContentHash;
use treadle_workspace::diff::Diff;
use treadle_workspace::transaction::{self, Change};

use super::target::{Target, readable, unusable};
use super::{Context, Prepared, Proposal, Refusal};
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
    Ok(Prepared::blocking(Some(proposal), move || {
        make(&[target.change(&after, &context)?])?;
        let verb = if created { "Created" } else { "Changed" };
        let text = format!("{verb} {} (+{} -{}).{remark}", target.name, diff.added, diff.removed);
        let seen = target.seen_as(&after).into_iter().collect();
        Ok(Outcome { seen, ..Outcome::succeeded(text).with(Detail::Edit { created, diff }) })
    }))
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

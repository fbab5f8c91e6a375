//! Completing an `@` mention.

use std::sync::Arc;
use std::time::{Duration, Instant};

use treadle_api::*;
use treadle_workspace::search::{Fit, Names};

use super::search::{check_query, fragments};
use crate::{Engine, Result, lock, mentions};

const MAX_MATCHES: usize = 30;
/// Long enough to type one name, and short enough for a new file to be there for the next.
const FRESH: Duration = Duration::from_secs(5);

/// The latest walk of a workspace.
pub struct Listing {
    workspace: WorkspaceId,
    at: Instant,
    names: Arc<Names>,
}

pub async fn complete_path(
    engine: &Engine,
    CompletePath { workspace: id, query }: CompletePath,
) -> Result<Vec<PathMatch>> {
    check_query(&query)?;
    let (workspace, engine) = (engine.site(&id)?.open()?, engine.clone());
    let projection = engine.projection(Some(workspace.root()));
    Ok(tokio::task::spawn_blocking(move || {
        // The lock is held over the walk, so that fast typing starts only one.
        let mut listing = lock(&engine.names);
        listing.take_if(|listing| listing.workspace != id || listing.at.elapsed() > FRESH);
        let walk = || Listing { workspace: id, names: Arc::new(Names::list(&workspace)), at: Instant::now() };
        let names = listing.get_or_insert_with(walk).names.clone();
        drop(listing);
        names.fitting(query.trim_matches('"'), MAX_MATCHES).into_iter().map(|fit| view(&fit, &projection)).collect()
    })
    .await?)
}

fn view(Fit { name, matched }: &Fit, projection: &Projection) -> PathMatch {
    let shown = projection.text(name);
    let is_matched = |nth: usize| shown.as_str() == *name && matched.binary_search(&(nth as u32)).is_ok();
    let ranges = name.char_indices().enumerate().filter(|(nth, _)| is_matched(*nth));
    let path = fragments(&shown, ranges.map(|(_, (at, c))| at..at + c.len_utf8()).collect());
    PathMatch { path, mention: projection.text(&mentions::spell(name)) }
}

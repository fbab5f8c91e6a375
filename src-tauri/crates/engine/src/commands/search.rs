//! Finding threads by their titles and their content.

use std::collections::HashMap;
use std::ops::Range;

use treadle_api::*;
use treadle_store::{Found, Query, ThreadRecord};

use crate::engine::folder_name;
use crate::log::{Logged, searchable};
use crate::{Engine, Error, Result};

const TITLE_HITS: usize = 20;
const CONTENT_HITS: usize = 40;
const HITS_PER_THREAD: usize = 5;
/// An excerpt's size, and how much of it comes before the match, in bytes.
const EXCERPT_BYTES: usize = 200;
const LEAD_BYTES: usize = 40;

pub(super) fn check_query(query: &str) -> Result<()> {
    let refusal = || Error::invalid(format!("A search has at most {} characters.", limits::QUERY_CHARS));
    query.chars().nth(limits::QUERY_CHARS).map_or(Ok(()), |_| Err(refusal()))
}

pub async fn search(engine: &Engine, input: Search) -> Result<Vec<Hit>> {
    check_query(&input.query)?;
    let engine = engine.clone();
    tokio::task::spawn_blocking(move || hits(&engine, &Query::parse(&input.query))).await?
}

fn hits(engine: &Engine, query: &Query) -> Result<Vec<Hit>> {
    let mut threads = engine.store.all_threads()?;
    threads.retain(|thread| !thread.placement.is_hidden);
    let mut projections = HashMap::new();
    for thread in &threads {
        projections.entry(&thread.workspace).or_insert_with(|| engine.projection(Some(&thread.workspace)));
    }
    let hit = |thread: &ThreadRecord, item, excerpt| Hit {
        thread: thread.id.clone(),
        title: projections[&thread.workspace].text(&thread.title),
        project_name: projections[&thread.workspace].text(&folder_name(&thread.checkout)),
        archived: thread.archived,
        item,
        excerpt,
    };
    let has_every_term = |text: &str| {
        let text = folded(text);
        !query.terms.is_empty() && query.terms.iter().all(|term| text.contains(&folded(term)))
    };
    let by_title = threads.iter().filter(|thread| has_every_term(&thread.title)).filter_map(|thread| {
        let title = projections[&thread.workspace].text(&thread.title);
        has_every_term(title.as_str()).then(|| hit(thread, None, fragments(&title, matches(title.as_str(), query))))
    });
    let mut hits: Vec<_> = by_title.take(TITLE_HITS).collect();
    // Neighbouring hits are often in one reply.
    let (mut read, mut texts) = (None, Vec::new());
    for Found { thread, seq, item } in engine.store.search(query, CONTENT_HITS, HITS_PER_THREAD)? {
        if read.replace((thread.clone(), seq)) != Some((thread.clone(), seq)) {
            texts = Logged::read(&engine.store, &thread, seq..seq + 1)?.iter().flat_map(searchable).collect();
        }
        let thread = threads.iter().find(|record| record.id == thread);
        if let Some((thread, (_, text))) = thread.zip(texts.iter().find(|(id, _)| *id == item)) {
            let excerpt = excerpt(&projections[&thread.workspace].text(text), query);
            // A title is often the first message.
            if !hits.iter().any(|hit| hit.thread == thread.id && hit.item.is_none() && hit.excerpt == excerpt) {
                hits.push(hit(thread, Some(item), excerpt));
            }
        }
    }
    Ok(hits)
}

/// Lower case, with every character where it was.
fn folded(text: &str) -> String {
    let fold = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(fold).collect() }
}

/// Where a term first occurs. The index ignores punctuation, so failing that its first word will do.
fn first_match(text: &str, query: &Query) -> Option<usize> {
    let (text, term) = (folded(text), folded(query.terms.iter().max_by_key(|term| term.len())?));
    text.find(&term).or_else(|| text.find(term.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty())?))
}

fn matches(text: &str, query: &Query) -> Vec<Range<usize>> {
    let text = folded(text);
    let of_term = |term: String| text.match_indices(&term).map(|(at, _)| at..at + term.len()).collect::<Vec<_>>();
    query.terms.iter().map(|term| folded(term)).flat_map(of_term).collect()
}

/// It is cut after the projection, so no cut can expose half of a path or a secret.
fn excerpt(shown: &Shown, query: &Query) -> Vec<Fragment> {
    let text = shown.as_str();
    let at = first_match(text, query).unwrap_or(text.len() - text.trim_start().len());
    let line =
        text[..at].rfind('\n').map_or(0, |end| end + 1)..text[at..].find('\n').map_or(text.len(), |end| at + end);
    let start = text.floor_char_boundary(at.saturating_sub(LEAD_BYTES)).max(line.start);
    let end = text.floor_char_boundary(start + EXCERPT_BYTES).min(line.end);
    let part = shown.part(start..end);
    let dots = |is_cut: bool| is_cut.then(|| Fragment { text: Shown::literal("…"), matched: false });
    let middle = fragments(&part, matches(part.as_str(), query));
    dots(start > line.start).into_iter().chain(middle).chain(dots(end < line.end)).collect()
}

/// The text in pieces. The ranges may touch, overlap and come in any order.
pub(super) fn fragments(text: &Shown, mut ranges: Vec<Range<usize>>) -> Vec<Fragment> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    let ends = ranges.iter().flat_map(|range| [range.start, range.end]);
    let cuts: Vec<_> = [0].into_iter().chain(ends).chain([text.as_str().len()]).collect();
    let pieces = cuts.windows(2).enumerate().filter(|(_, cut)| cut[0] < cut[1]);
    pieces.map(|(nth, cut)| Fragment { text: text.part(cut[0]..cut[1]), matched: nth % 2 == 1 }).collect()
}

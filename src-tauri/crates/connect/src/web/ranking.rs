//! One list from several engines', and noticing when searching gains nothing.

use std::collections::HashSet;

use url::Url;

use super::Hit;

/// The usual constant of reciprocal rank fusion. It makes agreement count for more than one engine's first place.
const DAMPING: f64 = 60.0;
const REMEMBERED: usize = 20;

/// The same for the addresses that engines give for one page.
fn identity(url: &str) -> String {
    let Ok(url) = Url::parse(url) else { return url.into() };
    let query: Vec<_> = url.query_pairs().filter(|(name, _)| !name.starts_with("utm_")).collect();
    format!(
        "{} {:?} {} {query:?}",
        url.host_str().unwrap_or_default().trim_start_matches("www."),
        url.port(),
        url.path().trim_end_matches('/')
    )
}

/// The best first, each with the engines that gave it.
pub fn fuse<'a>(lists: &[(&'a str, Vec<Hit>)]) -> Vec<(Hit, Vec<&'a str>)> {
    let mut fused: Vec<(String, f64, Hit, Vec<&str>)> = Vec::new();
    for (engine, rank, hit) in
        lists.iter().flat_map(|(engine, hits)| hits.iter().enumerate().map(|(rank, hit)| (*engine, rank, hit)))
    {
        let (page, score) = (identity(&hit.url), 1.0 / (DAMPING + 1.0 + rank as f64));
        match fused.iter_mut().find(|(known, ..)| *known == page) {
            Some((.., engines)) if engines.contains(&engine) => {}
            Some((_, total, _, engines)) => {
                *total += score;
                engines.push(engine);
            }
            None => fused.push((page, score, hit.clone(), vec![engine])),
        }
    }
    fused.sort_by(|a, b| b.1.total_cmp(&a.1));
    fused.into_iter().map(|(_, _, hit, engines)| (hit, engines)).collect()
}

/// The latest queries with their results.
#[derive(Default)]
pub struct Repeats(Vec<(String, HashSet<String>)>);

impl Repeats {
    /// Notes a search, and says whether two other queries have each given four fifths of these results.
    pub fn note<'a>(&mut self, query: &str, hits: impl Iterator<Item = &'a Hit>) -> bool {
        let (query, pages) = (query.trim().to_lowercase(), hits.map(|hit| identity(&hit.url)).collect::<HashSet<_>>());
        self.0.retain(|(earlier, _)| *earlier != query);
        let alike = self
            .0
            .iter()
            .filter(|(_, earlier)| pages.intersection(earlier).count() * 5 >= pages.len().max(1) * 4)
            .count();
        self.0.push((query, pages));
        self.0.drain(..self.0.len().saturating_sub(REMEMBERED));
        alike >= 2
    }
}

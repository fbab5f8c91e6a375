//! Finds where each hunk belongs.
//!
//! A hunk goes to its closest match after its anchors and after the hunk before it, and by preference inside the
//! block that its last anchor opens. If it would fit just as well further on, with the next hunk still after it, nothing says which was meant, and the patch is refused.

use std::ops::Range;

use super::lines::Lines;
use super::{ApplyError, Hunk, Sign};
use crate::edit::locate::{Slack, indent_of, nearest_lines, nest_alike, slack_between};

/// How many bytes may be compared: this many times the input, and a fixed amount that real patches stay below.
const EFFORT: (usize, usize) = (32, 32 * 1024 * 1024);
/// What looking at a line costs besides its bytes.
const LINE_EFFORT: usize = 16;

pub(super) struct Place<'a> {
    /// The file's line that the hunk's first old line matches.
    pub at: usize,
    pub lines: &'a [(Sign, String)],
    pub is_indented_otherwise: bool,
    slack: Slack,
    /// How it was found. None if the end of the file settles it.
    route: Option<Route<'a>>,
    is_in_order: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Route<'a> {
    anchors: &'a [String],
    /// Where the anchors are looked for. In a place, it is the line of the first.
    anchors_from: usize,
    /// The hunk starts inside the block that the last anchor opens.
    is_inside: bool,
}

struct Search<'a> {
    file: &'a Lines<'a>,
    effort_left: usize,
}

type Found<T> = Result<Option<T>, ApplyError>;

pub(super) fn all<'a>(file: &'a Lines<'a>, hunks: &'a [Hunk]) -> Result<Vec<Place<'a>>, ApplyError> {
    let patch_bytes: usize = hunks.iter().flat_map(|hunk| &hunk.lines).map(|(_, line)| line.len() + 1).sum();
    let mut search = Search { file, effort_left: (file.text.len() + patch_bytes) * EFFORT.0 + EFFORT.1 };
    let (mut places, mut from) = (Vec::<Place>::new(), 0);
    for (nth, hunk) in hunks.iter().enumerate() {
        let before = places.last().and_then(|place| place.route).filter(|route| route.anchors == hunk.anchors);
        let Some(place) = search.place(hunk, from, before)? else {
            let old = old_lines(&hunk.lines).map(|(_, line)| line).collect::<Vec<_>>().join("\n");
            let sought = if old.is_empty() { hunk.anchors.join("\n") } else { old };
            return Err(ApplyError::NotFound { hunk: nth + 1, nearest: nearest_lines(file.text, &sought) });
        };
        // The context after one change may also be the context before the next.
        let changed = place.lines.iter().rposition(|(sign, _)| *sign != Sign::Context).map_or(0, |last| last + 1);
        from = place.at + old_lines(&place.lines[..changed]).count().max(1);
        places.push(place);
    }
    for (nth, place) in places.iter().enumerate() {
        let next = places.get(nth + 1).filter(|next| place.is_in_order && next.is_in_order);
        if let Some(rival) = search.rival(place, next.map_or(file.len() + 1, |next| next.at))? {
            return Err(ApplyError::Ambiguous { hunk: nth + 1, lines: [place.at + 1, rival + 1] });
        }
    }
    Ok(places)
}

fn old_lines(lines: &[(Sign, String)]) -> impl Iterator<Item = (Sign, &str)> {
    lines.iter().filter(|(sign, _)| *sign != Sign::Added).map(|(sign, line)| (*sign, line.as_str()))
}

/// Models take the end of a file's last line for one more blank line, and pad hunks with blank context.
fn without_blank_ends(lines: &[(Sign, String)]) -> &[(Sign, String)] {
    let matters = |(sign, line): &(Sign, String)| *sign != Sign::Context || !line.trim().is_empty();
    let end = lines.iter().rposition(matters).map_or(0, |last| last + 1);
    &lines[lines.iter().position(matters).unwrap_or(0)..end]
}

impl<'a> Search<'a> {
    /// `before` is the route of the hunk before, if that had the same anchors.
    fn place(&mut self, hunk: &'a Hunk, from: usize, before: Option<Route<'a>>) -> Found<Place<'a>> {
        let trimmed = Some(without_blank_ends(&hunk.lines)).filter(|lines| lines.len() < hunk.lines.len());
        let trimmed = trimmed.filter(|lines| hunk.is_at_end || old_lines(lines).next().is_some());
        let readings = [Some(&hunk.lines[..]), trimmed].into_iter().flatten();
        let has_old_lines = old_lines(&hunk.lines).next().is_some();
        if hunk.is_at_end || (!has_old_lines && hunk.anchors.is_empty()) {
            for lines in readings.clone() {
                let Some(at) = self.file.len().checked_sub(old_lines(lines).count()) else { continue };
                if let Some(slack) = self.fit(lines, at)? {
                    return Ok(Some(Place::new(at, lines, slack)));
                }
            }
        }
        // Hunks may be out of order, and an anchor may be only some line above. The lines still have to fit, and once.
        let anchors = &hunk.anchors[..];
        let route =
            |anchors_from, is_inside| Route { anchors, anchors_from, is_inside: is_inside && !anchors.is_empty() };
        let mut attempts = vec![(from, route(from, true))];
        // The second hunk in a function often names it again, though its first line has been passed.
        attempts.extend(before.filter(|_| has_old_lines && !anchors.is_empty()).map(|route| (from, route)));
        attempts.push((0, route(0, true)));
        if has_old_lines && !anchors.is_empty() {
            attempts.extend([from, 0].map(|start| (start, route(start, false))));
            // An anchor that the file does not have is misquoted. One that it has is never ignored.
            if self.follow(anchors, 0..self.file.len() + 1)?.is_none() {
                attempts.extend([from, 0].map(|start| (start, Route { anchors: &[], ..route(start, false) })));
            }
        }
        attempts.dedup();
        for (start, route) in attempts {
            for lines in readings.clone() {
                if let Some(place) = self.seek(route, lines, start..self.file.len() + 1)? {
                    return Ok(Some(Place { is_in_order: start == from, ..place }));
                }
            }
        }
        Ok(None)
    }

    /// Another fit under the same anchors, or under a later repeat of them.
    fn rival(&mut self, place: &Place<'a>, before: usize) -> Found<usize> {
        let Some(route) = place.route else { return Ok(None) };
        let repeat = Route { anchors_from: route.anchors_from + 1, ..route };
        for route in [route, repeat].into_iter().take(if route.anchors.is_empty() { 1 } else { 2 }) {
            let rival = self.seek(route, place.lines, place.at + 1..before)?;
            if let Some(rival) = rival.filter(|rival| rival.slack <= place.slack && rival.at != place.at) {
                return Ok(Some(rival.at));
            }
        }
        Ok(None)
    }

    /// The lines of the first anchor and the last.
    fn follow(&mut self, anchors: &[String], mut within: Range<usize>) -> Found<(usize, usize)> {
        let mut ends: Option<(usize, usize)> = None;
        for anchor in anchors {
            let Some(at) = self.anchor(anchor, within.clone())? else { return Ok(None) };
            (within.start, ends) = (at + 1, Some((ends.map_or(at, |(first, _)| first), at)));
        }
        Ok(ends)
    }

    /// The first line after `opening` that is no deeper, which a closing brace is. A long signature may come first.
    fn block_end(&mut self, opening: usize) -> Result<usize, ApplyError> {
        let depth = indent_of(self.file.content(opening)).len();
        for at in opening + 1..self.file.len() {
            let line = self.file.content(at);
            self.spend(line.len())?;
            let goes_on = matches!(line.trim(), "" | "{" | "where") || line.trim_start().starts_with(')');
            if indent_of(line).len() <= depth && !goes_on {
                return Ok(at);
            }
        }
        Ok(self.file.len())
    }

    /// The first of the closest matches that start in `within` and follow the route.
    fn seek(
        &mut self,
        mut route: Route<'a>,
        lines: &'a [(Sign, String)],
        mut within: Range<usize>,
    ) -> Found<Place<'a>> {
        let mut after = None;
        if !route.anchors.is_empty() {
            let Some((first, last)) = self.follow(route.anchors, route.anchors_from..within.end)? else {
                return Ok(None);
            };
            // The last anchor is often repeated as the first line of context.
            (route.anchors_from, within.start, after) = (first, within.start.max(last), Some(last + 1));
            if route.is_inside {
                within.end = within.end.min(self.block_end(last)? + 1);
            }
        }
        let (from, route) = (within.start, Some(route));
        let file = self.file;
        let occurrences = old_lines(lines).enumerate().map(|(nth, (_, line))| (nth, file.like(line, from + nth)));
        let Some((nth, rarest)) = occurrences.min_by_key(|(_, found)| found.len()) else {
            return Ok(after.map(|at| Place { route, ..Place::new(at, lines, Slack::LineEndings) }));
        };
        let mut best: Option<(Slack, usize)> = None;
        for at in rarest.iter().map(|at| at - nth).take_while(|&at| at < within.end) {
            best = best.into_iter().chain(self.fit(lines, at)?.map(|slack| (slack, at))).min();
            if best.is_some_and(|(slack, _)| slack == Slack::LineEndings) {
                break;
            }
        }
        Ok(best.map(|(slack, at)| Place { route, ..Place::new(at, lines, slack) }))
    }

    /// The first line that is the anchor. If the file has none, the first that holds it, as `def total` may be held.
    fn anchor(&mut self, anchor: &str, within: Range<usize>) -> Found<usize> {
        if !self.file.like(anchor, 0).is_empty() {
            return Ok(self.file.like(anchor, within.start).first().copied().filter(|at| within.contains(at)));
        }
        let (anchor, is_word) = (anchor.trim(), |c: char| c.is_alphanumeric() || c == '_');
        for at in within.start..within.end.min(self.file.len()) {
            let line = self.file.content(at);
            self.spend(line.len() + anchor.len())?;
            let goes_on = |start: usize| anchor.ends_with(is_word) && line[start + anchor.len()..].starts_with(is_word);
            if line.match_indices(anchor).any(|(start, _)| !goes_on(start)) {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// What has to be ignored for the hunk's old lines to be the file's from `at` on.
    fn fit(&mut self, lines: &[(Sign, String)], at: usize) -> Found<Slack> {
        let mut most = Slack::LineEndings;
        self.spend(lines.len() / LINE_EFFORT)?;
        for (at, (sign, line)) in (at..).zip(old_lines(lines)) {
            let own = self.file.content(at);
            self.spend(own.len() + line.len())?;
            let Some(slack) = slack_between(own, line).filter(|_| at < self.file.len()) else { return Ok(None) };
            // Context that was sent without its sign has lost its first space to the parser.
            let unsigned = own.strip_prefix(' ').filter(|_| sign == Sign::Context && slack == Slack::Indentation);
            let unsigned = unsigned.and_then(|own| slack_between(own, line));
            most = most.max(unsigned.map_or(slack, |slack| slack.max(Slack::Punctuation)));
        }
        let pairs = old_lines(lines).map(|(_, line)| line).zip((at..).map(|at| self.file.content(at)));
        Ok(Some(most).filter(|&most| most < Slack::Indentation || nest_alike(pairs)))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), ApplyError> {
        self.effort_left = self.effort_left.checked_sub(bytes + LINE_EFFORT).ok_or(ApplyError::TooRepetitive)?;
        Ok(())
    }
}

impl<'a> Place<'a> {
    fn new(at: usize, lines: &'a [(Sign, String)], slack: Slack) -> Self {
        let is_indented_otherwise = slack == Slack::Indentation;
        Self { at, lines, is_indented_otherwise, slack, route: None, is_in_order: true }
    }
}

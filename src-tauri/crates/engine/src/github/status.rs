//! What has become of a thread's pull request.

use treadle_api::{
    Projection, PullCheck, PullCheckState, PullRequest, PullState, Remark, RemarkId, ReviewVerdict, ThreadId,
};
use treadle_connect::github::{CheckRun, Comment, GitHub, Repo, Status};

use super::{Links, author};
use crate::{Engine, Result};

const REMARK_CHARS: usize = 20_000;
const LOG_BYTES: usize = 30_000;
/// After a job's last error come only the steps that tidy up.
const ERROR_MARK: &str = "##[error]";

/// Oldest first.
pub async fn remarks(github: &GitHub, pull: u32) -> Result<Vec<(RemarkId, Comment)>> {
    // GitHub asks that requests come one at a time.
    let kinds = [
        ("review", github.reviews(pull).await?),
        ("file", github.file_comments(pull).await?),
        ("talk", github.comments(pull).await?),
    ];
    let named = kinds.into_iter().flat_map(|(kind, all)| {
        all.into_iter().filter_map(move |it| Some((format!("{kind}-{}", it.id).parse().ok()?, it)))
    });
    let says_something =
        |it: &Comment| verdict(it).is_some() || it.body.as_ref().is_some_and(|body| !body.trim().is_empty());
    let mut all: Vec<_> = named.filter(|(_, it)| it.created_at.is_some() && says_something(it)).collect();
    all.sort_by(|(_, one), (_, other)| one.created_at.cmp(&other.created_at));
    Ok(all)
}

fn verdict(review: &Comment) -> Option<ReviewVerdict> {
    match review.state.as_deref()? {
        "APPROVED" => Some(ReviewVerdict::Approved),
        "CHANGES_REQUESTED" => Some(ReviewVerdict::ChangesRequested),
        _ => None,
    }
}

pub fn remark_text(remark: &Comment) -> String {
    let line = remark.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = remark.path.as_ref().map(|path| format!(" on {path}{line}")).unwrap_or_default();
    let hunk = remark.diff_hunk.as_ref().map(|hunk| format!("\n\nThe lines were:\n{hunk}")).unwrap_or_default();
    format!("{} wrote{place}:\n{}{hunk}", author(remark.user.as_ref()), remark.body.as_deref().unwrap_or_default())
}

/// The lines that lead up to the last error, without their times.
pub fn log_excerpt(log: &str) -> String {
    let end = log.rfind(ERROR_MARK).and_then(|at| Some(at + log[at..].find('\n')?)).unwrap_or(log.len());
    let is_time = |word: &str| word.trim_start_matches('\u{FEFF}').parse::<jiff::Timestamp>().is_ok();
    let lines = log[..end]
        .lines()
        .map(|line| line.split_once(' ').filter(|(first, _)| is_time(first)).map_or(line, |(_, rest)| rest));
    let text = lines.collect::<Vec<_>>().join("\n");
    match text.ceil_char_boundary(text.len().saturating_sub(LOG_BYTES)) {
        0 => text,
        start => format!("[The start is left out.]\n{}", &text[start..]),
    }
}

fn checks((runs, statuses): (Vec<CheckRun>, Vec<Status>), projection: &Projection) -> Vec<PullCheck> {
    let check = |name: &str, result: &str, url: Option<String>, job| {
        let state = match result {
            "pending" => PullCheckState::Pending,
            "success" => PullCheckState::Passed,
            "skipped" | "neutral" => PullCheckState::Skipped,
            _ => PullCheckState::Failed,
        };
        PullCheck { name: projection.text(name), state, url: url.map(|url| projection.text(&url)), job }
    };
    let runs = runs.into_iter().map(|run| {
        let job = run.job();
        check(&run.name, run.conclusion.as_deref().unwrap_or("pending"), run.html_url, job)
    });
    runs.chain(statuses.into_iter().map(|it| check(&it.context, &it.state, it.target_url, None))).collect()
}

impl Engine {
    /// The thread's own, by its number.
    pub(crate) async fn pull_of(&self, thread: &ThreadId) -> Result<Option<(GitHub, u32)>> {
        let Links { pull, repository, .. } = self.work(thread)?;
        let Some((repo, number)) = repository.as_deref().and_then(Repo::of_remote).zip(pull) else { return Ok(None) };
        Ok(Some((self.github(repo).await.0, number)))
    }

    pub(crate) async fn pull_view(&self, github: &GitHub, number: u32, projection: &Projection) -> Result<PullRequest> {
        let pull = github.pull(number).await?;
        let remark = |(id, it): (RemarkId, Comment)| Remark {
            id,
            author: projection.text(author(it.user.as_ref())),
            body: projection.text(it.body.as_deref().unwrap_or_default()).clipped(REMARK_CHARS),
            verdict: verdict(&it),
            path: it.path.map(|path| projection.text(&path)),
            line: it.line,
            url: projection.text(&it.html_url),
        };
        Ok(PullRequest {
            number,
            url: projection.text(&pull.html_url),
            title: projection.text(&pull.title),
            state: match pull.state.as_str() {
                _ if pull.merged_at.is_some() => PullState::Merged,
                "closed" => PullState::Closed,
                _ if pull.draft => PullState::Draft,
                _ => PullState::Open,
            },
            checks: checks(github.checks(&pull.head).await?, projection),
            remarks: remarks(github, number).await?.into_iter().map(remark).collect(),
        })
    }
}

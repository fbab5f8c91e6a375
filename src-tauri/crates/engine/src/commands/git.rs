//! The repository's state, and the user's operations on it.

use std::path::PathBuf;

use treadle_api::*;
use treadle_config::quoted;
use treadle_store::NewMessage;
use treadle_workspace::git::{CommitRecord, Disputes, Part, Repository};
use treadle_workspace::transaction::{self, Change};
use treadle_workspace::{ContentHash, Watch};

use super::live::{Look, follow};
use crate::review::changed;
use crate::view::LINE_CHARS;
use crate::{Engine, Error, Result, view};

const PAGE: u32 = 100;
const AGREED_LINES: usize = 3;

async fn repository(engine: &Engine, workspace: &WorkspaceId) -> Result<Repository> {
    let found = Repository::find(&engine.processes, &engine.site(workspace)?.open()?).await?;
    found.ok_or_else(Error::no_repository)
}

fn rows(commits: &[CommitRecord], projection: &Projection) -> Vec<CommitRow> {
    commits.iter().filter_map(|commit| view::commit(commit, projection)).collect()
}

pub async fn watch_git(engine: &Engine, OfWorkspace { workspace }: OfWorkspace) -> Result<Updates<GitState>> {
    Ok(follow(engine, Watcher { projection: engine.projection_in(&workspace)?, workspace }))
}

struct Watcher {
    workspace: WorkspaceId,
    projection: Projection,
}

impl Look for Watcher {
    type View = GitState;

    async fn look(&self, engine: &Engine, watch: &mut Option<Watch>) -> GitState {
        self.state(engine, watch).await.unwrap_or_else(|error| {
            *watch = None;
            match error.code {
                ErrorCode::NoRepository => GitState::NoRepository,
                _ => GitState::Failed { error: view::error(&error, &self.projection) },
            }
        })
    }
}

impl Watcher {
    async fn state(&self, engine: &Engine, watch: &mut Option<Watch>) -> Result<GitState> {
        let (repository, projection) = (repository(engine, &self.workspace).await?, &self.projection);
        if watch.is_none() {
            *watch = Some(Watch::start(&repository.references_folder(), repository.state_folders()).await);
        }
        let (state, show) = (repository.state().await?, |text: &str| projection.text(text).clipped(LINE_CHARS));
        Ok(GitState::Repository {
            branch: state.branch.as_deref().map(show),
            head: state.head.and_then(|head| view::commit(&head, projection)),
            upstream: state.upstream.map(|(name, ahead, behind)| Upstream { name: show(&name), ahead, behind }),
            has_remote: !state.remotes.is_empty(),
            branches: state
                .branches
                .iter()
                .map(|it| Branch { name: show(&it.name), remote: it.is_remote, at: it.at, subject: show(&it.subject) })
                .collect(),
            stashes: rows(&state.stashes, projection),
            operation: state.operation,
            conflicts: state.conflicts.iter().map(|path| projection.path(path)).collect(),
        })
    }
}

pub async fn git_log(engine: &Engine, GitLog { workspace, branch, skip }: GitLog) -> Result<CommitPage> {
    let repository = repository(engine, &workspace).await?;
    let mut commits = match (repository.commit_named(branch.as_deref().unwrap_or("HEAD")).await?, branch) {
        (Some(tip), _) => repository.log(&[&tip], skip, PAGE + 1).await?,
        (None, None) => Vec::new(),
        (None, Some(_)) => return Err(Error::new(ErrorCode::NotFound, "There is no such branch.")),
    };
    let has_more = !commits.split_off(commits.len().min(PAGE as usize)).is_empty();
    Ok(CommitPage { commits: rows(&commits, &engine.projection_in(&workspace)?), has_more })
}

/// A bisect runs in the thread, so that must be free.
fn check_bisect(engine: &Engine, place: &Place, action: &GitAction) -> Result<()> {
    let GitAction::Bisect { check, .. } = action else { return Ok(()) };
    let thread = engine
        .store
        .thread(place.thread.as_ref().ok_or_else(|| Error::invalid("A bisect runs in a thread. Open one first."))?)?;
    if thread.is_waiting || thread.is_running() {
        return Err(Error::still_working());
    }
    engine.checks_named(&engine.site_of(place)?.project, if check.trim().is_empty() { "?" } else { check }).map(drop)
}

fn spelled(commands: &[Vec<String>]) -> String {
    let line = |words: &Vec<String>| {
        format!("git {}", words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")).replacen(
            "git -C ./ ",
            "git ",
            1,
        )
    };
    commands.iter().map(line).collect::<Vec<_>>().join(" && ")
}

pub async fn preview_git(engine: &Engine, OfGitAction { place, action }: OfGitAction) -> Result<GitPreview> {
    check_bisect(engine, &place, &action)?;
    let (plan, projection) =
        (repository(engine, &place.workspace).await?.plan(&action).await?, engine.projection_in(&place.workspace)?);
    Ok(GitPreview {
        command: projection.text(&spelled(&plan.commands)),
        commits: rows(&plan.commits, &projection),
        lost: rows(&plan.lost, &projection),
        files: plan
            .files
            .iter()
            .take(PAGE as usize)
            .map(|file| TouchedFile { path: projection.path(&file.path), change: file.kind })
            .collect(),
        more_files: plan.files.len().saturating_sub(PAGE as usize) as u32,
        version: Version::from_hash(plan.fingerprint().0),
    })
}

pub async fn run_git(engine: &Engine, RunGit { place, action, version }: RunGit) -> Result<GitOutcome> {
    check_bisect(engine, &place, &action)?;
    let (repository, timeline) = (repository(engine, &place.workspace).await?, engine.timeline(&place).await?);
    let ((cancel, _turn), _running) = (engine.begin_git_work(&place.workspace)?, engine.running.subscribe());
    let plan = repository.plan(&action).await?;
    if Version::from_hash(plan.fingerprint().0) != version {
        return Err(changed());
    }
    // These change no file, and waiting on the network must not hold up the threads.
    let (early, late) = plan.commands.split_at(match action {
        GitAction::Fetch | GitAction::Push { .. } | GitAction::DeleteBranch { .. } | GitAction::DropStash { .. } => {
            plan.commands.len()
        }
        GitAction::Pull => 1,
        _ => 0,
    });
    let (mut output, mut checkpoint) = (String::new(), None);
    let mut is_done = repository.perform(early, &mut output, &cancel).await?;
    if is_done && !late.is_empty() {
        let perform = async { Ok(repository.perform(late, &mut output, &cancel).await?) };
        (is_done, checkpoint) = timeline.around_git(timeline.turn().await?, spelled(late), perform).await?;
    }
    let end = match (action, &place.thread) {
        (GitAction::Bisect { check, .. }, Some(thread)) if is_done => {
            let queued = engine.store.enqueue(thread, &NewMessage::new(MessageKind::Bisect, check))?;
            engine.wake(thread, None, Some(queued), || Ok(true)).await.map(|()| GitEnd::Started)?
        }
        _ if is_done => GitEnd::Done,
        _ if repository.state().await?.conflicts.is_empty() => GitEnd::Failed,
        _ => GitEnd::Conflicts,
    };
    Ok(GitOutcome { end, output: view::output(&output, &engine.projection_in(&place.workspace)?), checkpoint })
}

struct Conflicted {
    repository: Repository,
    path: PathBuf,
    /// None if it is missing, or cannot be read.
    bytes: Option<Vec<u8>>,
    has_sides: [bool; 2],
}

impl Conflicted {
    async fn read(engine: &Engine, OfFile { workspace, path }: &OfFile) -> Result<Self> {
        let (repository, projection) = (repository(engine, workspace).await?, engine.projection_in(workspace)?);
        let path =
            repository.state().await?.conflicts.into_iter().find(|known| projection.path(known).as_str() == path);
        let path = path.ok_or_else(|| Error::stale("That file has no conflict any more."))?;
        let [.., ours, theirs] = repository.in_index(&path).await?;
        let bytes = engine.site(workspace)?.open()?.listed(&path).read().ok();
        Ok(Self { repository, path, bytes, has_sides: [ours.is_some(), theirs.is_some()] })
    }

    fn version(&self) -> Version {
        Version::from_hash(ContentHash::of(self.bytes.as_deref().unwrap_or_default()).0)
    }
}

pub async fn read_conflict(engine: &Engine, file: OfFile) -> Result<Conflict> {
    let (found, projection) = (Conflicted::read(engine, &file).await?, engine.projection_in(&file.workspace)?);
    let text =
        found.bytes.as_deref().filter(|bytes| !bytes.contains(&0) && found.has_sides == [true; 2]).unwrap_or_default();
    let text = engine.masker.mask(&String::from_utf8_lossy(text)).into_owned();
    let show =
        |line: &[u8]| projection.text(String::from_utf8_lossy(line).trim_end_matches(['\r', '\n'])).clipped(LINE_CHARS);
    let all = |lines: Vec<&[u8]>| lines.into_iter().map(show).collect();
    let part = |part| match part {
        Part::Agreed(mut lines) => {
            let omitted = lines.len().saturating_sub(2 * AGREED_LINES);
            lines.drain(AGREED_LINES.min(lines.len())..(AGREED_LINES + omitted).min(lines.len()));
            ConflictPart::Agreed { lines: all(lines), omitted: omitted as u32 }
        }
        Part::Disputed([(ours_label, ours), (theirs_label, theirs)]) => ConflictPart::Disputed {
            ours_label: show(ours_label),
            ours: all(ours),
            theirs_label: show(theirs_label),
            theirs: all(theirs),
        },
    };
    let [ours_exists, theirs_exists] = found.has_sides;
    Ok(Conflict {
        parts: Disputes::of(text.as_bytes()).0.into_iter().map(part).collect(),
        ours_exists,
        theirs_exists,
        version: found.version(),
    })
}

pub async fn resolve_conflict(
    engine: &Engine,
    ResolveConflict { place, file, version, resolution }: ResolveConflict,
) -> Result<()> {
    let (found, timeline) = (Conflicted::read(engine, &file).await?, engine.timeline(&place).await?);
    if found.version() != version || file.workspace != place.workspace {
        return Err(changed());
    }
    let Conflicted { repository, path, bytes, .. } = found;
    let resolve = async {
        let Resolution::Parts { choices } = &resolution else {
            return Ok(repository.take_side(&path, resolution == Resolution::Ours).await?);
        };
        let before = bytes.as_deref().unwrap_or_default();
        let after =
            Disputes::of(before).settled(choices).ok_or_else(|| Error::invalid("Each conflict needs one choice."))?;
        if after != before {
            let change = Change::Write { path: &timeline.workspace.listed(&path), before: Some(before), after: &after };
            transaction::apply(&[change])
                .map_err(|failure| Error::stale(format!("{} {}.", failure.name, failure.cause)))?;
        }
        Ok(repository.stage_files(std::slice::from_ref(&path)).await?)
    };
    timeline.around_git(timeline.turn().await?, format!("Resolved {}", path.display()), resolve).await.map(drop)
}

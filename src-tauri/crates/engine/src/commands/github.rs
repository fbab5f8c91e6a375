//! Issues and pull requests. What other people wrote reaches an agent as outside text, never as the user's message.

use treadle_api::*;
use treadle_connect::github::Issue;
use treadle_store::{List, NewMessage};

use super::Start;
use super::messages::deliver;
use crate::github::{Links, address_of, author, log_excerpt, number_in, remark_text, remarks};
use crate::log::Event;
use crate::{Engine, Error, Result, view};

const OUTSIDE_BYTES: usize = 60_000;

fn outside(engine: &Engine, name: String, text: &str) -> Event {
    Event::Loaded {
        kind: LoadedKind::GitHub,
        name,
        text: treadle_exec::keep_ends(&engine.masker.mask(text), OUTSIDE_BYTES).into(),
    }
}

pub async fn github_account(engine: &Engine, OfProject { project }: OfProject) -> Result<GitHubAccount> {
    let ((github, token), projection) =
        (engine.github(engine.remotes(&project.into()).await?.shared).await, engine.projection(None));
    Ok(GitHubAccount {
        host: projection.text(github.repo.host()),
        repository: projection.text(&github.repo.full_name()),
        token,
    })
}

pub async fn paste_github_token(engine: &Engine, OfProject { project }: OfProject) -> Result<()> {
    engine
        .set_github_token(&project, Some(&engine.natively(|native| native.clipboard_text()).await?.unwrap_or_default()))
        .await
}

pub async fn forget_github_token(engine: &Engine, OfProject { project }: OfProject) -> Result<()> {
    engine.set_github_token(&project, None).await
}

pub async fn list_issues(engine: &Engine, OfProject { project }: OfProject) -> Result<Vec<IssueRow>> {
    let ((github, _), projection) =
        (engine.github(engine.remotes(&project.into()).await?.shared).await, engine.projection(None));
    let row = |issue: &Issue| IssueRow {
        number: issue.number,
        title: projection.text(&issue.title),
        author: projection.text(author(issue.user.as_ref())),
        labels: issue
            .labels
            .iter()
            .filter_map(|it| it.as_str().or(it["name"].as_str()))
            .map(|it| projection.text(it))
            .collect(),
    };
    Ok(github.issues().await?.iter().map(row).collect())
}

pub async fn start_from_issue(engine: &Engine, input: StartFromIssue) -> Result<ThreadId> {
    let StartFromIssue { project, issue, model, effort, mode, confirmed, worktree } = input;
    let (project, shared) = (&engine.store.project(&project)?, engine.remotes(&project.into()).await?.shared);
    let number = number_in(&shared, &issue)?;
    engine.check_mode(mode, confirmed)?;
    let model = &engine.model_for_new_thread(project, &model.map_or_else(|| engine.usual_model(project), Ok)?).await?;
    let (github, _) = engine.github(shared).await;
    let (issue, comments) = (github.issue(number).await?, github.comments(number).await?);
    let name = format!("issue #{number} of {}", github.repo.full_name());
    let verb = if mode == Mode::Plan { "Make a plan for" } else { "Resolve" };
    let worktree = worktree.map(|it| NewWorktree { name: it.name.or(Some(format!("issue-{number}"))), ..it });
    let message = NewMessage::new(MessageKind::Prompt, format!("{verb} {name}."));
    let start = Start { project, model, effort, mode, worktree: worktree.as_ref(), contest: None, message };
    let thread = engine.create(ThreadId::random(), &start).await?;
    let opening =
        format!("# {}\n\n{} wrote:\n{}", issue.title, author(issue.user.as_ref()), issue.body.unwrap_or_default());
    let text = [opening].into_iter().chain(comments.iter().map(remark_text)).collect::<Vec<_>>().join("\n\n");
    engine.post(&thread, &outside(engine, name, &text))?;
    engine.change_work(&thread, |links: &mut Links| Ok(links.issue.replace(number)))?;
    let title = engine.masker.mask(&issue.title).replace(char::is_control, " ");
    engine.store.rename_thread(&thread, &format!("#{number} {title:.180}"))?;
    engine.wake(&thread, model.model(), None, || Ok(true)).await.map(|()| thread)
}

pub async fn preview_pull_request(engine: &Engine, OfThread { thread }: OfThread) -> Result<PullDraft> {
    let draft = engine.draft_pull(&thread).await?;
    let ((title, body), projection, shared) =
        (draft.text(engine)?, engine.projection(Some(&draft.thread.workspace)), &draft.remotes.shared);
    Ok(PullDraft {
        repository: projection.text(&format!("{}/{}", shared.host(), shared.full_name())),
        head: projection.text(&if draft.remotes.own == *shared { draft.branch.clone() } else { draft.head() }),
        base: projection.text(&draft.base),
        existing: draft.existing.as_ref().map(|pull| pull.number),
        title: projection.text(&title),
        body: projection.text(&body),
        receipt: projection.text(&draft.receipt),
        commits: draft.push.commits.iter().filter_map(|commit| view::commit(commit, &projection)).collect(),
        secrets: draft.secrets.iter().map(|place| projection.text(place)).collect(),
        version: draft.version(),
    })
}

pub async fn open_pull_request(engine: &Engine, input: OpenPullRequest) -> Result<u32> {
    engine.post_pull(input).await
}

pub async fn pull_request(engine: &Engine, OfThread { thread }: OfThread) -> Result<Option<PullRequest>> {
    let projection = engine.projection(Some(&engine.store.thread(&thread)?.workspace));
    let Some((github, number)) = engine.pull_of(&thread).await? else { return Ok(None) };
    engine.pull_view(&github, number, &projection).await.map(Some)
}

pub async fn send_from_github(engine: &Engine, SendFromGitHub { thread, part }: SendFromGitHub) -> Result<()> {
    let record = engine.users_thread(&thread)?;
    let (github, number) =
        engine.pull_of(&thread).await?.ok_or_else(|| Error::invalid("The thread has no pull request."))?;
    let gone = || Error::stale("The pull request does not have that any more.");
    let (name, text, task) = match part {
        PullPart::Log { job } => {
            let (runs, _) = github.checks(&github.pull(number).await?.head).await?;
            let run = runs.into_iter().find(|run| run.job() == Some(job)).ok_or_else(gone)?;
            let log = treadle_exec::clean(&github.job_log(job).await?);
            let log = log_excerpt(&engine.masker.mask(&treadle_exec::without_colours(&log)));
            (
                format!("the log of the job {:.100}", run.name),
                log,
                "Find out from its log why this job failed, and fix that",
            )
        }
        PullPart::Remark { remark } => {
            let (_, found) =
                remarks(&github, number).await?.into_iter().find(|(id, _)| *id == remark).ok_or_else(gone)?;
            (
                format!("a comment by {}", author(found.user.as_ref())),
                remark_text(&found),
                "Deal with this comment, or say why it needs no change",
            )
        }
    };
    let mail = MessageId::random();
    let message = || {
        engine.post_as(&mail, &thread, &outside(engine, name, &text))?;
        Ok(NewMessage::new(MessageKind::Prompt, format!("{task}. It is from pull request #{number}.")))
    };
    deliver(engine, &record, MessageKind::Prompt, message)
        .await
        .or_else(|error| engine.unpost(&mail, &thread).and(Err(error)))
}

pub async fn find_pull_request(
    engine: &Engine,
    FindPullRequest { project, pull }: FindPullRequest,
) -> Result<ThreadId> {
    let shared = engine.remotes(&project.clone().into()).await?.shared;
    let number = number_in(&shared, &pull)?;
    let known =
        engine.store.entry(List::Pulls, format!("{}/pull/{number}", address_of(&shared)).to_lowercase().as_bytes())?;
    if let Some(thread) = known.and_then(|id| String::from_utf8(id).ok()?.parse().ok()) {
        return Ok(thread);
    }
    // One that was opened elsewhere is known by its worktree's branch.
    let branch = Some(engine.github(shared).await.0.pull(number).await?.head.branch);
    let found = engine.store.threads()?.into_iter().find(|thread| thread.project == project && thread.branch == branch);
    Ok(found.ok_or_else(|| Error::new(ErrorCode::NotFound, "No thread here has made that pull request."))?.id)
}

//! `treadle github`.

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::arguments::PermissionMode;
use crate::checkpoints::name;
use crate::{auth, current_project, spelled_out, terminal};

#[derive(Subcommand)]
pub enum GitHubCommand {
    /// Save a token for this project's host in the keychain, typed at a hidden prompt or piped to standard input
    Login,
    /// Remove that token
    Logout,
    /// List the open issues
    Issues {
        /// Print [{number, title, author, labels}]
        #[arg(long)]
        json: bool,
    },
    /// Start a thread on an issue in the background, and print its id
    Start {
        /// Its number or its address
        issue: String,
        /// Default: as for -p
        #[arg(long, value_name = "PROVIDER/MODEL")]
        model: Option<String>,
        /// With plan, the agent makes a plan for it
        #[arg(long, value_name = "MODE", default_value = "ask")]
        permission_mode: PermissionMode,
        /// Work in a new worktree
        #[arg(long)]
        worktree: bool,
    },
    /// Show what a thread's pull request would send. If you agree, push, and open or update it
    Pr(PullArguments),
    /// Show the checks and the comments of a thread's pull request
    Status {
        thread: ThreadId,
        /// Print {number, url, state, checks: [{name, state, job}], comments: [{id, author, path, line, body}]}
        #[arg(long)]
        json: bool,
    },
    /// Set the agent to work on a job's log or a comment
    Send {
        thread: ThreadId,
        /// As treadle github status names it
        #[arg(value_name = "JOB|COMMENT")]
        part: RemarkId,
    },
    /// Print the thread that made a pull request
    Find {
        /// Its number or its address
        pull: String,
    },
}

#[derive(Args)]
pub struct PullArguments {
    thread: ThreadId,
    /// Default: the thread's
    #[arg(long)]
    title: Option<String>,
    /// Default: the commits' subjects. The receipt is added below it
    #[arg(long, allow_hyphen_values = true)]
    body: Option<String>,
    /// Open it as a draft
    #[arg(long)]
    draft: bool,
    /// Send it without asking
    #[arg(long)]
    yes: bool,
}

impl GitHubCommand {
    pub fn needs_worker(&self) -> bool {
        matches!(self, Self::Start { .. } | Self::Send { .. })
    }
}

pub async fn run(engine: &Engine, command: GitHubCommand) -> Result<(), Error> {
    let project = current_project(engine)?;
    match command {
        GitHubCommand::Login => {
            let host = engine
                .github_account(OfProject { project: project.clone() })
                .await
                .map_err(spelled_out)?
                .host
                .spelled_out();
            engine.set_github_token(&project, Some(&auth::read_secret(&format!("Token for {host}"))?)).await?;
            terminal::tell(&format!("The token for {host} is saved in the keychain."));
            Ok(())
        }
        GitHubCommand::Logout => engine.forget_github_token(OfProject { project }).await.map_err(spelled_out),
        GitHubCommand::Issues { json } => {
            let entry = |IssueRow { number, title, author, labels }: IssueRow| {
                let (title, labels) = (title.spelled_out(), labels.iter().map(Shown::spelled_out).collect::<Vec<_>>());
                (
                    json!({"number": number, "title": title, "author": author, "labels": labels}),
                    format!("#{number}  {title}"),
                )
            };
            let issues = engine.list_issues(OfProject { project }).await.map_err(spelled_out)?;
            terminal::print_list(issues.into_iter().map(entry).collect(), json, "No issue is open.")
        }
        GitHubCommand::Start { permission_mode: PermissionMode::DontAsk, .. } => {
            Err(Error::invalid("Its requests wait in the inbox, so it has no dontAsk."))
        }
        GitHubCommand::Start { issue, model, permission_mode, worktree } => {
            let (mode, worktree) = (permission_mode.into(), worktree.then(NewWorktree::default));
            let input = StartFromIssue { project, issue, model, effort: None, mode, confirmed: true, worktree };
            terminal::print(engine.start_from_issue(input).await.map_err(spelled_out)?.as_str())
        }
        GitHubCommand::Pr(arguments) => open(engine, arguments).await,
        GitHubCommand::Status { thread, json } => status(engine, thread, json).await,
        GitHubCommand::Send { thread, part: remark } => {
            let part = remark.as_str().parse().map(|job| PullPart::Log { job }).unwrap_or(PullPart::Remark { remark });
            engine.send_from_github(SendFromGitHub { thread, part }).await.map_err(spelled_out)
        }
        GitHubCommand::Find { pull } => terminal::print(
            engine.find_pull_request(FindPullRequest { project, pull }).await.map_err(spelled_out)?.as_str(),
        ),
    }
}

async fn open(engine: &Engine, PullArguments { thread, title, body, draft, yes }: PullArguments) -> Result<(), Error> {
    let preview = engine.preview_pull_request(OfThread { thread: thread.clone() }).await.map_err(spelled_out)?;
    let (title, body) = (title.unwrap_or(preview.title.spelled_out()), body.unwrap_or(preview.body.spelled_out()));
    let [repository, head, base, receipt] =
        [&preview.repository, &preview.head, &preview.base, &preview.receipt].map(Shown::spelled_out);
    let act = preview.existing.map_or("Open a pull request".into(), |number| format!("Update pull request #{number}"));
    terminal::tell(&format!("{act} in {repository}, from {head} into {base}."));
    preview
        .commits
        .iter()
        .for_each(|it| terminal::tell(&format!("Push {:.7} {}", it.id.as_str(), it.subject.spelled_out())));
    terminal::tell(&format!("\n{title}\n\n{body}\n\n{receipt}\n"));
    preview.secrets.iter().for_each(|place| terminal::tell(&format!("There is a secret in {}.", place.spelled_out())));
    if !yes && !terminal::agrees("Type y to send this.")? {
        terminal::tell("Nothing was sent. Pass --yes to send it.");
        return Ok(());
    }
    let input = OpenPullRequest { thread, title, body, draft, version: preview.version };
    terminal::print(&engine.open_pull_request(input).await.map_err(spelled_out)?.to_string())
}

async fn status(engine: &Engine, thread: ThreadId, is_json: bool) -> Result<(), Error> {
    let pull = engine.pull_request(OfThread { thread }).await.map_err(spelled_out)?;
    let pull = pull.ok_or_else(|| {
        Error::new(ErrorCode::NotFound, "The thread has no pull request.").hint("Open one with treadle github pr.")
    })?;
    if is_json {
        let checks =
            pull.checks.iter().map(|it| json!({"name": it.name.spelled_out(), "state": it.state, "job": it.job}));
        let comments = pull.remarks.iter().map(|it| json!({"id": it.id, "author": it.author, "path": it.path, "line": it.line, "body": it.body.spelled_out()}));
        let (checks, comments) = (checks.collect::<Value>(), comments.collect::<Value>());
        return terminal::print(&json!({"number": pull.number, "url": pull.url, "state": pull.state, "checks": checks, "comments": comments}).to_string());
    }
    let checks = pull.checks.iter().map(|it| {
        format!(
            "{:8} {}{}",
            name(it.state),
            it.name.spelled_out(),
            it.job.map(|job| format!("  (job {job})")).unwrap_or_default()
        )
    });
    let remarks = pull.remarks.iter().map(|it| {
        let about = it
            .verdict
            .map(name)
            .or(it.path.as_ref().map(Shown::spelled_out))
            .map(|about| format!(" ({about})"))
            .unwrap_or_default();
        format!("{}  {}{about}: {:.200}", it.id, it.author.spelled_out(), it.body.spelled_out())
    });
    let mut lines = [format!("#{} is {}: {}", pull.number, name(pull.state), pull.url.spelled_out())]
        .into_iter()
        .chain(checks)
        .chain(remarks);
    lines.try_for_each(|line| terminal::print(&terminal::one_line(&line)))
}

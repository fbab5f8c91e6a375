//! A pull request before it is sent, and sending it.

use std::collections::BTreeSet;

use treadle_api::{
    CheckStatus, Commands, Confinement, ErrorCode, GitAction, OfWorkspace, OpenPullRequest, Projection, Receipts,
    ThreadId, Version,
};
use treadle_connect::github::{GitHub, NewPull, Pull};
use treadle_store::{List, ThreadRecord};
use treadle_workspace::ContentHash;
use treadle_workspace::git::Plan;

use super::{Links, Remotes, address_of, no_token};
use crate::markdown::plain;
use crate::{Engine, Error, Result};

/// What follows it in a pull request's text is the engine's, and is replaced with each update.
const RECEIPT_MARK: &str = "<!-- treadle receipt -->";
const TITLE_CHARS: usize = 256;
const BODY_CHARS: usize = 65_536;
const LISTED_SECRETS: usize = 50;

pub struct Draft {
    pub thread: ThreadRecord,
    pub remotes: Remotes,
    pub branch: String,
    pub base: String,
    pub existing: Option<Pull>,
    pub push: Plan,
    pub receipt: String,
    /// The places in the commits that hold one.
    pub secrets: Vec<String>,
    /// What the receipt and the look for secrets are about.
    commit: String,
    github: GitHub,
}

/// What the engine has seen of the checks, on exactly the files of `commit`.
fn receipt(receipts: &Receipts, commit: &str) -> String {
    let row = |check: &treadle_api::Check| {
        let ran = check.receipt.as_ref().map(|it| {
            let place = if it.confinement == Confinement::Unsandboxed { "" } else { ", sandboxed" };
            format!(" in {:.1} s{place}", it.duration_ms as f64 / 1e3)
        });
        let result = match check.status {
            CheckStatus::Passed => format!("Passed{}", ran.unwrap_or_default()),
            CheckStatus::Failed => format!("**Failed**{}", ran.unwrap_or_default()),
            CheckStatus::Stale | CheckStatus::NotRun => "Not run on this content".into(),
        };
        format!("\n| {} | {} | {result} |", plain(&check.name.spelled_out()), plain(&check.command.spelled_out()))
    };
    match receipts.checks.iter().map(row).collect::<String>().as_str() {
        "" => format!("### Receipt\n\nNo checks ran on {commit:.12}: the project has none in Treadle."),
        rows => format!(
            "### Receipt\n\nTreadle's record for the files of {commit:.12}:\n\n| Check | Command | Result |\n|---|---|---|{rows}"
        ),
    }
}

impl Draft {
    pub fn version(&self) -> Version {
        let (repository, existing) =
            (address_of(&self.remotes.shared), self.existing.as_ref().map(|it| (it.number, &it.title, &it.body)));
        let all = (self.push.fingerprint(), repository, &self.base, existing, &self.receipt);
        Version::from_hash(ContentHash::of(format!("{all:?}").as_bytes()).0)
    }

    /// The title and the body to start from.
    pub fn text(&self, engine: &Engine) -> Result<(String, String)> {
        if let Some(Pull { title, body, .. }) = &self.existing {
            return Ok((
                title.clone(),
                body.iter().flat_map(|body| body.split(RECEIPT_MARK).next()).collect::<String>().trim().into(),
            ));
        }
        let subjects = self
            .push
            .commits
            .iter()
            .rev()
            .map(|it| format!("- {}\n", plain(it.message.lines().next().unwrap_or_default())));
        let closes = engine.work::<Links>(&self.thread.id)?.issue.map(|issue| format!("\nCloses #{issue}"));
        Ok((self.thread.title.clone(), subjects.chain(closes).collect::<String>().trim().into()))
    }

    pub fn head(&self) -> String {
        format!("{}:{}", self.remotes.own.owner, self.branch)
    }
}

impl Engine {
    pub(crate) async fn draft_pull(&self, thread: &ThreadId) -> Result<Draft> {
        let thread = Some(self.users_thread(thread)?).filter(|it| !it.is_running()).ok_or_else(Error::still_working)?;
        let (workspace, site) = (thread.workspace_id(), self.site(&thread.workspace_id())?);
        let remotes = self.remotes(&workspace).await?;
        crate::secrets::learn_env_files(&self.masker, &site.open()?);
        let (work, push) = (remotes.git.work().await?, remotes.git.plan(&GitAction::Push { force: false }).await?);
        if !work.is_clean {
            return Err(Error::invalid("There are uncommitted changes, and a receipt must be for what is pushed.")
                .hint("Commit them first."));
        }
        let (github, _) = self.github(remotes.shared.clone()).await;
        github.token.as_ref().ok_or_else(|| no_token(&remotes.shared))?;
        let branch = remotes.git.branch().await?.unwrap_or_default();
        let existing = github.open_pull_of(&format!("{}:{branch}", remotes.own.owner)).await?;
        let base = match (&existing, site.worktree) {
            (Some(pull), _) => pull.base.branch.clone(),
            (_, Some(worktree)) => worktree.body.target,
            _ => github.default_branch().await?,
        };
        if base == branch && remotes.own == remotes.shared {
            return Err(Error::invalid(format!("The work is on {base} itself.")).hint("Make a branch for it first."));
        }
        let outgoing = remotes.git.outgoing(&remotes.remote).await?;
        let secrets: BTreeSet<_> =
            outgoing.into_iter().filter(|it| self.holds_secret(&it.text)).map(|it| it.place).collect();
        let receipts = self
            .receipts(OfWorkspace { workspace })
            .await
            .map_err(|error| Error::new(error.code, error.message.spelled_out()))?;
        let (receipt, secrets) = (receipt(&receipts, &work.head), secrets.into_iter().take(LISTED_SECRETS).collect());
        Ok(Draft { thread, remotes, branch, base, existing, push, receipt, secrets, commit: work.head, github })
    }

    /// The user's text as it is posted. A host path stays hidden, as it was in the preview.
    fn postable(&self, text: &str, projection: &Projection) -> Result<String> {
        let text = projection.restore(text.trim());
        if self.holds_secret(&text) {
            return Err(Error::invalid("The text holds a secret, so nothing was sent.").hint("Take it out."));
        }
        Ok(projection.text(&text).spelled_out())
    }

    pub(crate) async fn post_pull(
        &self,
        OpenPullRequest { thread, title, body, draft: is_draft, version }: OpenPullRequest,
    ) -> Result<u32> {
        let draft = Some(self.draft_pull(&thread).await?)
            .filter(|it| it.version() == version)
            .ok_or_else(crate::review::changed)?;
        if !draft.secrets.is_empty() {
            let problem = format!("There is a secret in {}, so nothing was sent.", draft.secrets.join(", "));
            return Err(Error::invalid(problem)
                .hint("Take it out of the commits. If it is no real one, push the branch yourself first."));
        }
        let projection = self.projection(Some(&draft.thread.workspace));
        let (title, body) =
            (self.postable(&title, &projection)?, self.postable(&body, &projection)?.replace(RECEIPT_MARK, ""));
        let body = format!("{body}\n\n{RECEIPT_MARK}\n{}", draft.receipt);
        if !(1..=TITLE_CHARS).contains(&title.chars().count()) || body.chars().count() > BODY_CHARS {
            return Err(Error::invalid(
                "A title has 1 to 256 characters, and the text with its receipt at most 65,536.",
            ));
        }
        let ((cancel, _turn), _running, mut printed) =
            (self.begin_git_work(&draft.thread.workspace_id())?, self.running.subscribe(), String::new());
        if draft.remotes.git.branch_tip(&draft.branch).await? != draft.commit {
            return Err(crate::review::changed());
        }
        if !draft.remotes.git.perform(&draft.push.commands, &mut printed, &cancel).await? {
            return Err(Error::new(
                ErrorCode::Git,
                format!("The push failed. {}", treadle_exec::without_colours(&printed).trim()),
            ));
        }
        let pull = match &draft.existing {
            Some(pull) => draft.github.edit_pull(pull.number, &title, &body).await,
            None => {
                draft
                    .github
                    .create_pull(NewPull {
                        title: &title,
                        body: &body,
                        head: &draft.head(),
                        base: &draft.base,
                        is_draft,
                    })
                    .await
            }
        };
        let pushed = |error: Error| Error { message: format!("The branch is pushed. {}", error.message), ..error };
        let (number, repository) =
            (pull.map_err(|error| pushed(error.into()))?.number, address_of(&draft.remotes.shared));
        self.store.edit_list(
            List::Pulls,
            &[(format!("{repository}/pull/{number}").to_lowercase().into(), Some(thread.as_str().into()))],
        )?;
        self.change_work(&thread, |links: &mut Links| {
            (links.pull, links.repository) = (Some(number), Some(repository.clone()));
            Ok(number)
        })
    }
}

//! Starting subagents, and seeing that none outlives its parent's run.

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use tokio_util::sync::CancellationToken;
use treadle_api::{ItemId, MessageKind, Mode, Role, ThreadId};
use treadle_config::Schema;
use treadle_store::{NewMessage, NewThread, Placement};

use super::{Run, Terms, title_from_message};
use crate::access::Access;
use crate::subagents::Kind;
use crate::{Error, Result, lock};

/// How many subagents of one run work at once.
pub const MAX_SUBAGENTS: usize = 8;

pub struct Delegation<'a> {
    pub title: &'a str,
    pub prompt: &'a str,
    pub kind: Kind,
    pub has_worktree: bool,
    pub is_background: bool,
    pub form: Option<Arc<Schema>>,
    /// With the files and folders that it owns.
    pub in_team: Option<(Role, Vec<PathBuf>)>,
}

/// What ties a subagent's run to its parent's.
#[derive(Debug, Clone)]
pub struct Parent {
    pub thread: ThreadId,
    /// The call that started it.
    pub item: ItemId,
    /// The profile's prompt.
    pub role: String,
    pub kind: String,
    pub max_turns: Option<u32>,
    pub in_team: Option<Role>,
    pub(super) run: Weak<Run>,
}

impl Run {
    /// Returns the subagent, and a token that is cancelled once its run has ended.
    pub async fn delegate(
        self: &Arc<Self>,
        item: &ItemId,
        delegation: Delegation<'_>,
        access: &Access,
    ) -> Result<(ThreadId, CancellationToken)> {
        let Delegation { title, prompt, kind, has_worktree, is_background, form, in_team } = delegation;
        let (in_team, owned) = in_team.unzip();
        let (engine, (ended, at_end)) = (&self.engine, self.make_room()?);
        let (parent, profile) = (engine.store.thread(self.thread())?, &kind.profile);
        let model = engine.model(&kind.model(&parent.model)?).await?;
        let title = title_from_message(&engine.masker.mask(title));
        let worktree = match has_worktree && !profile.is_read_only && access.mode != Mode::Plan {
            true => Some(engine.copy_workspace(&parent, &title).await?.id),
            false => parent.placement.worktree.clone(),
        };
        let placement = Placement {
            worktree,
            parent: Some((parent.id.clone(), item.clone())),
            is_unread: is_background,
            is_hidden: true,
            contest: None,
        };
        let child = engine.store.create_thread(&NewThread {
            project: &parent.project,
            title: &title,
            model: &model.id,
            effort: profile.effort.or(parent.effort),
            mode: parent.mode,
            placement,
            message: &NewMessage::new(MessageKind::Prompt, engine.masker.mask(prompt).into()),
        })?;
        engine.survey_soon(&parent.project, &engine.store.thread(&child)?.workspace_id());
        let (role, max_turns) = (profile.prompt.clone(), profile.max_turns);
        let terms = Terms {
            form,
            owned,
            batch: None,
            system: Default::default(),
            is_scripted: false,
            mode: if profile.is_read_only || lock(&self.handing).is_planning {
                Some(Mode::Plan)
            } else {
                self.terms.mode
            },
            rules: [&self.terms.rules[..], &kind.rules].concat(),
            tools: kind.tools(self.terms.tools.as_ref()),
            only_from: None,
            parent: Some(Parent {
                thread: parent.id,
                item: item.clone(),
                role,
                kind: profile.name.clone(),
                max_turns,
                in_team,
                run: Arc::downgrade(self),
            }),
            ..self.terms.clone()
        };
        let (report, run) = (engine.start_run(engine.first_lease(&child)?, Some(model), terms)?, self.clone());
        tokio::spawn(async move {
            if let Ok(theirs) = report.await {
                let mut own = lock(&run.report);
                own.usage += theirs.usage;
                own.denials.extend(theirs.denials);
            }
            drop(at_end);
            run.set_clock();
        });
        Ok((child, ended))
    }

    /// A place among the subagents, which is free again when the guard is dropped.
    fn make_room(&self) -> Result<(CancellationToken, tokio_util::sync::DropGuard)> {
        let mut subagents = lock(&self.subagents);
        subagents.retain(|ended| !ended.is_cancelled());
        if subagents.len() >= MAX_SUBAGENTS {
            return Err(Error::invalid(format!("{MAX_SUBAGENTS} subagents are at work already. Wait for one to end.")));
        }
        let ended = CancellationToken::new();
        subagents.push(ended.clone());
        Ok((ended.clone(), ended.drop_guard()))
    }

    pub(super) fn working_subagents(&self) -> Vec<CancellationToken> {
        lock(&self.subagents).iter().filter(|ended| !ended.is_cancelled()).cloned().collect()
    }

    /// Only a run that is cut short has any left.
    pub(super) async fn end_subagents(&self) {
        for ended in self.working_subagents() {
            self.brood.cancel();
            ended.cancelled().await;
        }
    }

    pub(super) fn parent(&self) -> Option<Arc<Self>> {
        self.terms.parent.as_ref()?.run.upgrade()
    }

    /// The parent, where this run's changes count as that one's.
    pub(super) fn keeper(&self) -> Option<Arc<Self>> {
        self.parent().filter(|parent| parent.workspace.root() == self.workspace.root())
    }
}

//! A thread's plan: its revisions, the cards for it, and how far the approved direction has come.

use serde::{Deserialize, Serialize};
use serde_json::json;
use treadle_api::{CardId, CheckpointId, ErrorCode, ItemState, MergeId, MergeState, PlanAuthor, ThreadId};
use treadle_config::plan::{Edit, Item, Plan};

use super::Record;
use crate::checks::Check;
use crate::prompt::delimited;
use crate::secrets::masked_json;
use crate::{Engine, Error, Result};

const MAX_REVISIONS: usize = 1000;
const BATCH_AGENTS: usize = 30;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Planning {
    pub revisions: Vec<Revision>,
    pub cards: Vec<Card>,
    pub approval: Option<Approval>,
}

impl Record for Planning {
    const KEY: &str = "plan";
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Revision {
    /// The hash of the stored document.
    document: String,
    pub author: PlanAuthor,
    pub at: u64,
    pub checkpoint: Option<CheckpointId>,
    /// The hash of the files that it was made on.
    pub content: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub id: CardId,
    pub revision: u32,
    pub edit: Edit,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Approval {
    pub revision: u32,
    pub direction: u32,
    /// The plan's title and summary, and the direction's title and approach.
    pub context: Vec<String>,
    pub items: Vec<Progress>,
    /// A batch's agent has finished only once all of its items are completed.
    pub is_all_due: bool,
    /// The event of the message that comes with it.
    pub since: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    pub item: Item,
    pub state: ItemState,
    pub problem: Option<String>,
    pub worker: Option<ThreadId>,
    pub merge: Option<(MergeId, MergeState)>,
}

pub fn invalid(problem: String) -> Error {
    Error::invalid(format!("The plan is not valid. {}.", problem.trim_end_matches('.')))
}

impl Planning {
    pub fn latest(&self) -> u32 {
        self.revisions.len() as u32
    }

    pub fn revision(&self, number: u32) -> Result<&Revision> {
        let problem =
            if self.revisions.is_empty() { "The thread has no plan." } else { "The plan has no such revision." };
        self.revisions.get((number as usize).wrapping_sub(1)).ok_or_else(|| Error::new(ErrorCode::NotFound, problem))
    }

    pub fn check_latest(&self, number: u32) -> Result<()> {
        self.revision(number)?;
        match self.latest() {
            latest if latest == number => Ok(()),
            latest => {
                Err(Error::stale(format!("That is for revision {number} of the plan, which is at {latest} now.")))
            }
        }
    }

    pub fn add(&mut self, revision: &Revision) -> Result<u32> {
        if self.revisions.len() >= MAX_REVISIONS {
            return Err(
                Error::invalid(format!("The plan has {MAX_REVISIONS} revisions.")).hint("Go on in a new thread.")
            );
        }
        self.revisions.push(revision.clone());
        Ok(self.latest())
    }
}

impl Approval {
    /// An item that is as it was in the `earlier` approval keeps its progress.
    pub fn of(plan: &Plan, revision: u32, direction: u32, earlier: Option<&Self>) -> Result<Self> {
        let own =
            plan.directions.get(direction as usize).ok_or_else(|| Error::invalid("The plan has no such direction."))?;
        let progress = |item: &Item| {
            let kept = earlier.and_then(|earlier| earlier.items.iter().find(|it| it.item == *item)).cloned();
            kept.unwrap_or(Progress {
                item: item.clone(),
                state: ItemState::Pending,
                problem: None,
                worker: None,
                merge: None,
            })
        };
        let context = [&plan.title, &plan.summary, &own.title, &own.approach].map(String::clone).into();
        Ok(Self {
            revision,
            direction,
            context,
            items: own.items.iter().map(progress).collect(),
            is_all_due: false,
            since: 0,
        })
    }

    pub fn open_items(&self) -> impl Iterator<Item = &Progress> {
        self.items.iter().filter(|it| it.state != ItemState::Completed)
    }

    /// One of the items that it depends on and that is not completed.
    pub fn awaited_by(&self, item: &Item) -> Option<&str> {
        self.open_items().map(|it| it.item.id.as_str()).find(|id| item.depends_on.iter().any(|own| own == id))
    }

    pub fn check_batch(&self) -> Result<()> {
        match self.open_items().count() {
            1..=BATCH_AGENTS => Ok(()),
            count => {
                Err(Error::invalid(format!("A batch takes 1 to {BATCH_AGENTS} open items, and the plan has {count}.")))
            }
        }
    }

    /// For the agent.
    pub fn brief(&self) -> String {
        let items: Vec<_> = self.items.iter().map(|it| &it.item).collect();
        format!(
            "The user has approved this plan. Its checks need no approval when you run them exactly as written. Keep its \
            items in your TodoWrite list as \"ID: title\". When you mark one completed Treadle runs its checks, and it is \
            completed only if they pass.\n{}",
            delimited("plan", &json!({"about": self.context, "items": items}).to_string())
        )
    }
}

impl Progress {
    pub fn checks(&self) -> Vec<Check> {
        let check = |command: &String| Check {
            name: format!("item {}", self.item.id),
            command: command.clone(),
            steps: Vec::new(),
            is_saved: false,
        };
        self.item.checks.iter().map(check).collect()
    }
}

impl Engine {
    pub(crate) fn plan_of(&self, revision: &Revision) -> Result<Plan> {
        Ok(serde_json::from_str(&self.stored_text(&revision.document)?)?)
    }

    pub(crate) fn approval(&self, thread: &ThreadId) -> Result<Option<Approval>> {
        Ok(self.work::<Planning>(thread)?.approval)
    }

    /// A revision that is yet to be added. It is made on the files of `basis`, or else on a new checkpoint.
    pub(crate) async fn draft_revision(
        &self,
        thread: &ThreadId,
        plan: &Plan,
        author: PlanAuthor,
        basis: Option<&Revision>,
    ) -> Result<Revision> {
        let (checkpoint, content) = match basis {
            Some(basis) => (basis.checkpoint.clone(), basis.content.clone()),
            None => {
                let timeline = self.timeline(&self.place_of(thread)?).await?;
                let turn =
                    if author == PlanAuthor::Agent { timeline.await_turn().await } else { timeline.turn().await }?;
                let checkpoint = timeline.save(turn, format!("Plan: {}", plan.title)).await?;
                (Some(checkpoint), timeline.content(false).await?.map(|hash| hash.to_string()))
            }
        };
        let document = self.store.put_blob(masked_json(&self.masker, plan)?.as_bytes())?;
        Ok(Revision { document, author, at: treadle_store::now(), checkpoint, content })
    }

    /// A fork has the revisions, and no approval.
    pub(crate) fn copy_plan(&self, from: &ThreadId, to: &ThreadId) -> Result<()> {
        let revisions = self.work::<Planning>(from)?.revisions;
        self.change_work(to, |planning: &mut Planning| {
            planning.revisions = revisions.iter().map(|it| Revision { checkpoint: None, ..it.clone() }).collect();
            Ok(())
        })
    }

    /// Nothing happens where the approved plan has no such item any more.
    pub(crate) fn advance(&self, thread: &ThreadId, item: &Item, mut change: impl FnMut(&mut Progress)) -> Result<()> {
        self.change_work(thread, |planning: &mut Planning| {
            let items = planning.approval.iter_mut().flat_map(|approval| &mut approval.items);
            items.filter(|it| it.item == *item).for_each(&mut change);
            Ok(())
        })
    }
}

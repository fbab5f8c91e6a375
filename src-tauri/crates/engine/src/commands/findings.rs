//! A deep review's findings, kept live, and what the user does with them.

use std::collections::HashMap;

use treadle_api::*;
use treadle_store::{List, NewMessage};
use treadle_workspace::{ContentHash, Watch};

use super::live::{Look, follow, watch_all};
use super::messages::deliver;
use crate::engine::open_workspace;
use crate::prompt::delimited;
use crate::review::file_id;
use crate::view::LINE_CHARS;
use crate::work::Record;
use crate::work::findings::{self, Findings, Step};
use crate::{Engine, Error, Result};

const QUOTED_LINES: usize = 10;
const REASON_BYTES: usize = 2000;

struct Finder(ThreadId);

pub async fn watch_findings(engine: &Engine, OfThread { thread }: OfThread) -> Result<Updates<Vec<Finding>>> {
    engine.work::<Findings>(&engine.store.thread(&thread)?.id)?;
    Ok(follow(engine, Finder(thread)))
}

impl Finder {
    async fn list(&self, engine: &Engine, watch: &mut Option<Watch>) -> Result<Vec<Finding>> {
        let Findings(mut all) = engine.work(&self.0)?;
        // An archived worktree has no files, and its findings then have no lines.
        let workspace = open_workspace(&engine.store.thread(&self.0)?.workspace).ok();
        if let (None, false, Some(workspace)) = (&watch, all.is_empty(), &workspace) {
            *watch = Some(watch_all(workspace, None).await);
        }
        all.sort_by_key(|it| std::cmp::Reverse(it.severity));
        let (projection, mut texts) = (engine.projection_of(&self.0)?, HashMap::new());
        let one = |it: &findings::Finding| {
            let read = || workspace.as_ref().map(|own| engine.text_in(own, &it.remark.path)).unwrap_or_default();
            view(it, texts.entry(it.remark.path.clone()).or_insert_with(read), &projection)
        };
        Ok(all.iter().map(one).collect())
    }
}

fn view(finding: &findings::Finding, now: &str, projection: &Projection) -> Finding {
    let step = |it: &Step| FindingStep {
        state: it.state,
        by: it.by,
        reason: projection.text(&it.reason),
        evidence: it.evidence.iter().map(|proof| proof.view(projection)).collect(),
        at: it.at,
    };
    Finding {
        id: finding.id.clone(),
        kind: finding.kind,
        severity: finding.severity,
        state: finding.state(),
        title: projection.text(&finding.title),
        body: projection.text(&finding.remark.text),
        file: file_id(&finding.remark.path),
        path: projection.path(&finding.remark.path),
        lines: finding.lines(now),
        quote: finding
            .remark
            .quote
            .iter()
            .take(QUOTED_LINES)
            .map(|line| projection.text(line).clipped(LINE_CHARS))
            .collect(),
        reports: finding.reports,
        is_being_fixed: finding.is_being_fixed,
        history: finding.history.iter().map(step).collect(),
    }
}

impl Look for Finder {
    type View = Vec<Finding>;
    const WATCHES: bool = false;

    async fn look(&self, engine: &Engine, watch: &mut Option<Watch>) -> Vec<Finding> {
        self.list(engine, watch)
            .await
            .inspect_err(|error| tracing::warn!(%error, "findings could not be refreshed"))
            .unwrap_or_default()
    }

    fn stamp(&self, engine: &Engine) -> String {
        ContentHash::of(
            &engine.store.entry(List::Work(&self.0), Findings::KEY.as_bytes()).ok().flatten().unwrap_or_default(),
        )
        .to_string()
    }
}

pub async fn judge_finding(
    engine: &Engine,
    JudgeFinding { thread, finding, state, reason }: JudgeFinding,
) -> Result<()> {
    use FindingState::*;
    if reason.len() > REASON_BYTES {
        return Err(Error::invalid(format!("A reason has at most {REASON_BYTES} bytes.")));
    }
    let reason = engine.projection_of(&thread)?.restore(reason.trim());
    engine.change_work(&thread, |all: &mut Findings| {
        let own = all.get(&finding)?;
        match (own.state(), state) {
            (Draft | Validated, Accepted | Rejected) | (Accepted, Fixed | Rejected) | (Fixed | Rejected, Accepted) => {
                own.add(Step::new(state, FindingJudge::User, &reason, Vec::new()));
                own.is_being_fixed = false;
                Ok(())
            }
            _ => Err(Error::stale("The finding cannot go to that state from the one that it is in.")),
        }
    })
}

pub async fn fix_findings(engine: &Engine, FixFindings { thread, findings }: FixFindings) -> Result<()> {
    let (record, mut all) = (engine.planning_thread(&thread)?, engine.work::<Findings>(&thread)?);
    if findings.is_empty() || engine.mode_of(&record) == Mode::Plan {
        return Err(Error::invalid(if findings.is_empty() {
            "Choose a finding."
        } else {
            "Plan mode changes no file, so end it first."
        }));
    }
    let workspace = open_workspace(&record.workspace)?;
    let spell = |id| {
        all.get(id).map(|it| {
            crate::mentions::defused(&format!("{:#}", it.spelled(&engine.text_in(&workspace, &it.remark.path))))
        })
    };
    let text = format!(
        "Fix what the review has found. If a finding is wrong, say why and leave that code.\n{}",
        delimited("findings", &findings.iter().map(spell).collect::<Result<Vec<_>>>()?.join("\n"))
    );
    let mark = |is_being_fixed: bool| {
        engine.change_work(&thread, |all: &mut Findings| {
            for finding in all.0.iter_mut().filter(|it| findings.contains(&it.id)) {
                if finding.state() != FindingState::Accepted {
                    finding.add(Step::new(FindingState::Accepted, FindingJudge::User, "", Vec::new()));
                }
                finding.is_being_fixed = is_being_fixed;
            }
            Ok(())
        })
    };
    let message = || {
        let text = engine.accept_text(&text, MessageKind::Prompt, false)?;
        mark(true).map(|()| NewMessage::new(MessageKind::Prompt, text))
    };
    deliver(engine, &record, MessageKind::Prompt, message).await.or_else(|error| mark(false).and(Err(error)))
}

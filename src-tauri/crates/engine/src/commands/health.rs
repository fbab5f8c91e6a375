//! The doctor, and what has been used.

use treadle_api::*;
use treadle_store::UsageRecord;

use crate::engine::folder_name;
use crate::{Engine, Error, Result};

const DAYS: std::ops::RangeInclusive<u32> = 1..=366;

pub async fn diagnose(engine: &Engine, input: Diagnose) -> Result<Vec<Probe>> {
    Box::pin(engine.probes(input)).await
}

pub async fn export_support_bundle(engine: &Engine, (): ()) -> Result<bool> {
    engine.save_as("treadle-support.json".into(), Box::pin(engine.support_bundle()).await?).await
}

pub async fn usage_report(engine: &Engine, OfUsage { days }: OfUsage) -> Result<UsageReport> {
    if !DAYS.contains(&days) {
        return Err(Error::invalid("A report covers 1 to 366 days."));
    }
    let ((days, records), projection) = (engine.store.usage(days)?, engine.projection(None));
    let row = |it: UsageRecord| {
        let project = it.project.as_ref().map(|project| engine.store.project(project)).transpose()?;
        Ok(UsageRow {
            day: projection.text(&it.day),
            project: it.project,
            project_name: project.map(|project| projection.text(&folder_name(&project.path))),
            model: projection.text(&it.model),
            cost_micros: it.money,
            has_unpriced: it.is_unpriced,
            tokens: it.tokens,
            prompt_tokens: it.prompt,
            cached_tokens: it.cached,
            spared_tokens: it.spared,
        })
    };
    Ok(UsageReport {
        days: days.iter().map(|day| projection.text(day)).collect(),
        rows: records.into_iter().map(row).collect::<Result<_>>()?,
    })
}

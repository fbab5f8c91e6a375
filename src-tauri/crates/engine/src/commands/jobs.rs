//! A thread's jobs and monitors.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use treadle_api::{ErrorCode, Jobs, Monitor, OfJob, OfMonitor, OfThread, Shown, ThreadId, Updates};

use super::live::follow_running;
use crate::{Engine, Error, Result, view};

const SHOWN_BYTES: usize = 64 * 1024;
const OUTPUT_PACE: Duration = Duration::from_millis(100);

fn jobs(engine: &Engine, thread: &ThreadId) -> Result<Jobs> {
    let projection = engine.projection(Some(&engine.store.thread(thread)?.workspace));
    let monitors = engine.station(thread).map(|station| station.monitors()).unwrap_or_default();
    let monitors = monitors.into_iter().map(|monitor| Monitor {
        number: monitor.number,
        job: monitor.job,
        url: monitor.job.is_none().then(|| projection.text(&monitor.source)),
        pattern: monitor.pattern.map(|pattern| projection.text(&pattern)),
        expires_at: monitor.expires_at,
    });
    Ok(Jobs {
        jobs: engine.jobs(thread)?.iter().map(|job| job.view(&projection)).collect(),
        monitors: monitors.collect(),
    })
}

pub async fn list_jobs(engine: &Engine, OfThread { thread }: OfThread) -> Result<Jobs> {
    jobs(engine, &thread)
}

pub async fn watch_jobs(engine: &Engine, OfThread { thread }: OfThread) -> Result<Updates<Jobs>> {
    follow_running(engine, Some(thread.clone()), move |engine| jobs(engine, &thread))
}

/// A program that clears its terminal prints a screenful of empty lines.
fn without_gaps(mut text: String) -> String {
    while text.contains("\n\n\n\n") {
        text = text.replace("\n\n\n\n", "\n\n");
    }
    text
}

pub async fn watch_job_output(engine: &Engine, OfJob { thread, job }: OfJob) -> Result<Updates<Shown>> {
    let projection = engine.projection(Some(&engine.store.thread(&thread)?.workspace));
    let show = move |reel: &crate::station::Reel| {
        view::output(&without_gaps([reel.tail(SHOWN_BYTES), &reel.open].concat()), &projection)
    };
    let Some(running) = engine.station(&thread).and_then(|station| station.job(job)) else {
        let owner = thread.clone();
        return follow_running(engine, Some(thread), move |engine| Ok(show(&engine.job_tape(&owner, job)?.reel())));
    };
    let mut reel = running.program.tape.follow();
    reel.mark_changed();
    let updates = stream::unfold((reel, show, Duration::ZERO), |(mut reel, show, pause)| async move {
        tokio::time::sleep(pause).await;
        reel.changed().await.ok()?;
        let shown = show(&reel.borrow_and_update());
        Some((shown, (reel, show, OUTPUT_PACE)))
    });
    Ok(updates.boxed())
}

pub async fn stop_job(engine: &Engine, OfJob { thread, job }: OfJob) -> Result<()> {
    engine.job(&thread, job)?;
    engine.stop_jobs(&thread, Some(job)).await
}

pub async fn stop_monitor(engine: &Engine, OfMonitor { thread, monitor }: OfMonitor) -> Result<()> {
    match engine.station(&thread).is_some_and(|station| station.stop_monitor(monitor)) {
        true => Ok(()),
        false => Err(Error::new(ErrorCode::NotFound, "That monitor is off already.")),
    }
}

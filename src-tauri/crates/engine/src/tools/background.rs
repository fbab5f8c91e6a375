//! Starts a cleared command as a job.

use std::time::{Duration, Instant};

use treadle_api::{CallStatus, CommandEnd};
use treadle_exec::without_colours;

use super::command::Stage;
use super::jobs::Source;
use super::{Clearance, Context, Refusal};
use crate::log::{Caller, Detail, Outcome};
use crate::station::JobBody;

/// Long enough to see a command fail that cannot start at all.
const FIRST_MOMENT: Duration = Duration::from_millis(300);

pub async fn start(
    Context { run, item, .. }: &Context,
    clearance: &Clearance,
    command: String,
    description: Option<String>,
    has_pty: bool,
) -> Result<Outcome, Refusal> {
    let (station, began, is_launch) = (&run.station, Instant::now(), run.caller(item) == Some(Caller::Launch));
    for earlier in station.jobs().iter().filter(|job| is_launch && job.body().is_launch) {
        earlier.stop().await;
    }
    let (stage, confinement) = (Stage::set(run, clearance, false).await?, clearance.access.confinement(clearance.way));
    let note = stage.note();
    let program = stage.start(run, &clearance.access, &command, has_pty).await?;
    let (ports, served, started_at) = (Vec::new(), Vec::new(), treadle_store::now());
    let body =
        JobBody { command, description, started_at, confinement, is_launch, ports, served, end: None, length: 0 };
    let job = station.adopt(program, body).await?;

    let source = Source::job(run, job.number)?;
    let (_, remarks) = source.wait(run, item, None, None, FIRST_MOMENT).await;
    let reading = source.read(run, None).await?;
    // A line that the agent is about to wait for may have come already.
    run.engine.store.set_job_cursor(run.thread(), job.number, 0)?;
    let advice = reading.end.is_none().then(|| {
        let life =
            if run.keeps_jobs() { "It goes on after your answer" } else { "It ends when you finish your answer" };
        format!("[{life}. ToolSearch has JobOutput, JobInput, JobStop, Monitor and Browser for it.]")
    });
    let notes: String = remarks.into_iter().chain(note).chain(advice).map(|note| format!("\n{note}")).collect();
    let status = match &reading.end {
        None | Some(Some(CommandEnd::Exited { code: 0 })) => CallStatus::Succeeded,
        Some(_) => CallStatus::Failed,
    };
    let text = format!("{}{notes}", without_colours(&reading.told()));
    let (duration_ms, confinement) = (began.elapsed().as_millis() as u64, Some(confinement));
    let detail = Detail::Command {
        output: reading.output,
        end: reading.end.flatten(),
        duration_ms,
        confinement,
        job: Some(job.number),
    };
    Ok(Outcome::new(status, text).with(detail))
}

//! Starts the application, drives it through steps, and keeps what was seen.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, CallStatus, Confinement, Projection, ToolCall};
use treadle_connect::browser::{Action, Observation};
use treadle_exec::{keep_ends, without_colours};
use url::Url;

use super::browser::{action_schema, save_screenshot};
use super::command::{self, Stage};
use super::{Clearance, Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};
use crate::checks::{Check, Evidence, Witnessed};
use crate::log::{Caller, Detail, Outcome};
use crate::station::{Program, Reach, Session, command_end, spelled_end};

const START_DEADLINE: Duration = Duration::from_secs(180);
const POLL: Duration = Duration::from_millis(100);
const OBSERVED_BYTES: usize = 4000;
const OUTPUT_BYTES: usize = 6000;
const CONSOLE_LINES: usize = 100;

pub const SPEC: Spec = Spec {
    name: "Verify",
    effect: Effect::Command,
    offer: Offer::OnRequest,
    description: "Verifies a behaviour of a web UI, and stores the evidence as a receipt that the user can replay. It starts its own \
        copy of the application and a new browser, takes the steps until one fails, and ends both. The first step opens a page, \
        by a path such as /login or by http://localhost:PORT if there are several ports. Assert with expect. Name elements by \
        role and name, or by selector: refs do not work here.",
    schema: || {
        json!({"type": "object", "required": ["name", "command", "steps"], "properties": {
            "name": {"type": "string", "description": "The behaviour, in up to 40 characters"},
            "command": {"type": "string", "description": "Starts the application, and keeps running"},
            "steps": {"type": "array", "items": action_schema(&["open", "click", "type", "select", "press", "expect", "tabs", "screenshot"])},
        }})
    },
    parse: parser::<Verify>,
};

#[derive(Deserialize)]
struct Verify {
    name: String,
    command: String,
    steps: Vec<Action>,
}

impl Tool for Verify {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let (Self { name, command, steps }, run) = (*self, context.run.clone());
        command::check(&command, &run)?;
        let description = Some(format!("Start the application to verify: {}", name.trim()));
        let proposal = Proposal::Command { command: command.clone(), description, unsandboxed: false };
        let check = Check { name: name.trim().into(), command, steps, is_saved: true };
        // One that is replayed has been accepted before, and gets its receipt as any check does.
        let is_new = run.caller(&context.item) == Some(Caller::Model);
        if is_new {
            run.engine.accept_verification(&context.paths.access.project, &check)?;
        }
        Ok(Prepared::new(Some(proposal), move |clearance| async move {
            let outcome = verify(&context, &clearance, &check);
            if is_new { run.attest(&check, outcome).await } else { outcome.await }
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let evidence =
            if let Some(Detail::Verified { evidence, .. }) = detail { Some(evidence.view(projection)) } else { None };
        ToolCall::Verify { name: projection.text(&self.name), command: projection.text(&self.command), evidence }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Checking, Some(&self.name))
    }
}

async fn verify(
    context @ Context { run, item, .. }: &Context,
    clearance: &Clearance,
    check: &Check,
) -> Result<Outcome, Refusal> {
    let (began, mut evidence) = (Instant::now(), Evidence::planned(check));
    let program =
        Arc::new(Stage::set(run, clearance, true).await?.start(run, &clearance.access, &check.command, true).await?);
    let mut session = None;
    let driven = match Session::start(&run.station, Reach::Only(program.clone())).await {
        Ok(started) => {
            run.network.begin(item, &check.command);
            let drive = drive(context, &program, session.insert(started), &check.steps, &mut evidence.steps);
            run.cancel.run_until_cancelled(drive).await
        }
        Err(refusal) => Some(Err(refusal)),
    };
    let remarks = run.network.finish().await;
    if let Some(session) = session {
        let console = session.browser.console();
        evidence.console = console[console.len().saturating_sub(CONSOLE_LINES)..].to_vec();
        session.close().await;
    }
    program.finish().await;
    run.station.sandboxes.lock().await.end_unused().await;
    if driven.transpose()?.is_none() {
        return Ok(Outcome::new(CallStatus::Stopped, "Stopped before it finished."));
    }

    let confinement = clearance.access.confinement(clearance.way);
    let rival = run.station.jobs().into_iter().find(|job| !job.body().ports.is_empty());
    if let Some(rival) =
        rival.filter(|_| confinement != Confinement::Sandboxed && evidence.steps[0].passed == Some(false))
    {
        return Err(Refusal(format!(
            "The application did not start. With no full sandbox it shares its ports with job {}, so stop that first.",
            rival.number
        )));
    }
    let output = program.tape.reel().tail(OUTPUT_BYTES).to_owned();
    let (status, text) = match evidence.has_passed() {
        true => (CallStatus::Succeeded, evidence.told()),
        false => {
            let remarks: String = remarks.iter().map(|remark| format!("\n[Sandbox: {remark}]")).collect();
            (
                CallStatus::Failed,
                format!("{}\nThe application printed:\n{}{remarks}", evidence.told(), without_colours(&output)),
            )
        }
    };
    let image = evidence.steps.iter().rev().find_map(|step| step.screenshot.clone());
    let duration_ms = began.elapsed().as_millis() as u64;
    Ok(Outcome {
        image,
        ..Outcome::new(status, text).with(Detail::Verified { evidence, output, duration_ms, confinement })
    })
}

/// Fills in `seen`, whose first step is the application's start, as far as the steps pass.
async fn drive(
    Context { run, item, .. }: &Context,
    program: &Program,
    session: &mut Session,
    steps: &[Action],
    seen: &mut [Witnessed],
) -> Result<(), Refusal> {
    let named = steps
        .first()
        .and_then(|step| if let Action::Open { url, .. } = step { Url::parse(url).ok()?.port() } else { None });
    let started = await_port(program, named).await;
    seen[0].passed = Some(started.is_ok());
    seen[0].observed = started.as_ref().map_or_else(Clone::clone, |port| format!("It listens on port {port}."));
    let Ok(port) = started else { return Ok(()) };

    for (step, seen) in steps.iter().zip(&mut seen[1..]) {
        let step = match step {
            Action::Open { url, new_tab } if url.starts_with('/') => {
                Action::Open { url: format!("http://localhost:{port}{url}"), new_tab: *new_tab }
            }
            other => other.clone(),
        };
        let mut performed = session.perform(run, item, &step).await;
        if let Some(end) = program.process.end() {
            performed = Err(format!("The application {}.", spelled_end(command_end(end).as_ref())));
        }
        seen.passed = Some(performed.is_ok());
        let Observation { text, mut screenshot } =
            performed.unwrap_or_else(|text| Observation { text, screenshot: None });
        if seen.is_assertion || seen.passed == Some(false) {
            screenshot = session.browser.screenshot().await.ok();
        }
        seen.observed = keep_ends(&run.engine.masker.mask(&text), OBSERVED_BYTES).into();
        seen.screenshot = save_screenshot(&run.engine, screenshot).await?;
        if seen.passed == Some(false) {
            break;
        }
    }
    Ok(())
}

/// The port that was named, or else the lowest of those that the application opens first.
async fn await_port(program: &Program, named: Option<u16>) -> Result<u16, String> {
    let began = Instant::now();
    loop {
        let ports = program.ports().await;
        let which = named.map_or("a port".into(), |port| format!("port {port}"));
        match (ports.iter().find(|&&port| named.is_none_or(|named| named == port)), program.process.end()) {
            (Some(&port), _) => return Ok(port),
            (_, Some(end)) => {
                return Err(format!("It {} before it listened on {which}.", spelled_end(command_end(end).as_ref())));
            }
            _ if began.elapsed() > START_DEADLINE => {
                return Err(format!("It did not listen on {which} within {START_DEADLINE:?}. Its ports: {ports:?}."));
            }
            _ => tokio::time::sleep(POLL).await,
        }
    }
}

//! The tools for jobs and lent terminals.

mod input;
mod monitor;
mod source;

use std::time::Duration;

use regex_automata::meta::Regex;
use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, CallStatus, JobAction, Projection, ToolCall};
use treadle_exec::{keep_ends, without_colours};

pub use self::input::SPEC as INPUT;
pub use self::monitor::SPEC as MONITOR;
use self::source::Named;
pub use self::source::Source;
use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};
use crate::station::Waited;
use crate::view;

const DEFAULT_WAIT: Duration = Duration::from_secs(30);
const MAX_WAIT: Duration = Duration::from_secs(30 * 60);
const PATTERN_BYTES: usize = 1000;
/// Of a command or a line that is quoted.
const QUOTED_BYTES: usize = 300;

pub const LIST: Spec = Spec {
    name: "JobList",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Lists this thread's background jobs with their ports, its monitors, and the terminals that the user has lent you.",
    schema: || json!({"type": "object", "properties": {}}),
    parse: parser::<JobList>,
};

pub const OUTPUT: Spec = Spec {
    name: "JobOutput",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Reads the output of a background job or a lent terminal, and can first wait for a line or for the job's exit. \
        It gives what you have not read yet. Wait with it instead of polling.",
    schema: || {
        json!({"type": "object", "properties": {
            "job": {"type": "integer"},
            "terminal": {"type": "integer"},
            "cursor": {"type": "integer", "description": "Read from here instead. 0 is the start"},
            "wait_for": {"type": "string", "description": "A regular expression. Wait until an unread line matches"},
            "wait_for_exit": {"type": "boolean"},
            "timeout": {"type": "integer", "description": "Of the wait, in milliseconds. Default 30000, at most 1800000"},
        }})
    },
    parse: parser::<JobOutput>,
};

pub const STOP: Spec = Spec {
    name: "JobStop",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Stops a background job with all of its processes, or turns off a monitor.",
    schema: || json!({"type": "object", "properties": {"job": {"type": "integer"}, "monitor": {"type": "integer"}}}),
    parse: parser::<JobStop>,
};

fn compile(pattern: Option<&str>) -> Result<Option<Regex>, Refusal> {
    let compile = |pattern: &str| match pattern.len() {
        ..=PATTERN_BYTES => Regex::new(pattern).map_err(|error| {
            let cause = error.syntax_error().map_or_else(|| error.to_string(), ToString::to_string);
            Refusal(format!("The pattern is no regular expression: {cause}"))
        }),
        _ => Err(Refusal(format!("The pattern is over {PATTERN_BYTES} bytes."))),
    };
    pattern.filter(|pattern| !pattern.is_empty()).map(compile).transpose()
}

/// `text` may have colours, which only the window gets.
fn observed(status: CallStatus, text: String) -> Outcome {
    Outcome::new(status, without_colours(&text)).with(Detail::Observed { text, screenshot: None })
}

fn card(
    action: JobAction,
    target: Option<String>,
    subject: Option<&str>,
    detail: Option<&Detail>,
    projection: &Projection,
) -> ToolCall {
    let result = if let Some(Detail::Observed { text, .. }) = detail { text } else { "" };
    ToolCall::Job {
        action,
        target: target.map(|target| projection.text(&target)),
        subject: subject.map(|subject| projection.text(subject)),
        result: view::output(result, projection),
    }
}

#[derive(Deserialize)]
struct JobList {}

impl Tool for JobList {
    fn prepare(self: Box<Self>, Context { run, .. }: Context) -> Result<Prepared, Refusal> {
        Ok(Prepared::new(None, |_| async move {
            for job in run.station.jobs() {
                run.station.look_at(&job).await;
            }
            let quoted = |text: &str| json!(keep_ends(text, QUOTED_BYTES));
            let minutes = |until: u64| until.saturating_sub(treadle_store::now()).div_ceil(60_000);
            let jobs = run.engine.jobs(run.thread())?.into_iter();
            let jobs =
                jobs.map(|job| format!("Job {}, {}, {}.", job.number, quoted(&job.body.command), job.standing()));
            let monitors = run.station.monitors().into_iter();
            let monitors = monitors.map(|it| {
                format!(
                    "Monitor {} watches {} for {} more minutes.",
                    it.number,
                    quoted(&it.source),
                    minutes(it.expires_at)
                )
            });
            let loans = run.engine.loans(run.thread()).into_iter();
            let loans = loans
                .map(|it| format!("Terminal {} is lent to you for {} more minutes.", it.number, minutes(it.until())));
            let all = jobs.chain(monitors).chain(loans).collect::<Vec<_>>().join("\n");
            Ok(observed(CallStatus::Succeeded, if all.is_empty() { "There are no jobs.".into() } else { all }))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        card(JobAction::List, None, None, detail, projection)
    }
}

#[derive(Deserialize)]
struct JobOutput {
    #[serde(flatten)]
    named: Named,
    cursor: Option<u64>,
    wait_for: Option<String>,
    #[serde(default)]
    wait_for_exit: bool,
    timeout: Option<u64>,
}

impl JobOutput {
    fn waits(&self) -> bool {
        self.wait_for_exit || self.wait_for.as_ref().is_some_and(|pattern| !pattern.is_empty())
    }
}

impl Tool for JobOutput {
    fn prepare(self: Box<Self>, Context { run, item, .. }: Context) -> Result<Prepared, Refusal> {
        let pattern = compile(self.wait_for.as_deref())?;
        let limit = self.timeout.filter(|&ms| ms > 0).map_or(DEFAULT_WAIT, Duration::from_millis).min(MAX_WAIT);
        Ok(Prepared::new(None, move |_| async move {
            let source = self.named.find(&run)?;
            let limit = if self.waits() { limit } else { Duration::ZERO };
            let (waited, mut notes) = source.wait(&run, &item, self.cursor, pattern.as_ref(), limit).await;
            let (status, verdict) = match waited {
                _ if !self.waits() => (CallStatus::Succeeded, None),
                Some(Waited::Match(line)) => {
                    (CallStatus::Succeeded, Some(format!("[This line matches: {}]", keep_ends(&line, QUOTED_BYTES))))
                }
                Some(Waited::Over) if self.wait_for_exit => (CallStatus::Succeeded, None),
                Some(Waited::Over) => (CallStatus::Failed, Some("[It ended, and no line matched.]".into())),
                None if run.cancel.is_cancelled() => (CallStatus::Stopped, Some("[The wait was stopped.]".into())),
                None => (CallStatus::Failed, Some(format!("[What you waited for did not come in {limit:?}.]"))),
            };
            notes.splice(..0, [source.read(&run, self.cursor).await?.told()].into_iter().chain(verdict));
            Ok(observed(status, notes.join("\n")))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let action = if self.waits() { JobAction::Wait } else { JobAction::Read };
        card(action, self.named.name(), self.wait_for.as_deref(), detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (if self.waits() { ActivityKind::Running } else { ActivityKind::Thinking }, None)
    }
}

#[derive(Deserialize)]
struct JobStop {
    job: Option<u32>,
    monitor: Option<u32>,
}

impl Tool for JobStop {
    fn prepare(self: Box<Self>, Context { run, .. }: Context) -> Result<Prepared, Refusal> {
        Ok(Prepared::new(None, |_| async move {
            match (self.job, self.monitor) {
                (Some(number), None) => {
                    run.engine.stop_jobs(run.thread(), Some(number)).await?;
                    let reading = Source::job(&run, number)?.read(&run, None).await?;
                    let status =
                        if matches!(reading.end, Some(Some(_))) { CallStatus::Succeeded } else { CallStatus::Unknown };
                    Ok(observed(status, reading.told()))
                }
                (None, Some(number)) => match run.station.stop_monitor(number) {
                    true => Ok(observed(CallStatus::Succeeded, format!("Monitor {number} is off."))),
                    false => Err(Refusal(format!("There is no monitor {number}."))),
                },
                _ => Err(Refusal("Give either job or monitor. JobList has their numbers.".into())),
            }
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let target = self.job.map(|job| format!("job {job}")).or(self.monitor.map(|it| format!("monitor {it}")));
        card(JobAction::Stop, target, None, detail, projection)
    }
}

use serde::Deserialize;
use serde_json::json;
use treadle_api::{CallStatus, JobAction, Projection, ToolCall};
use treadle_exec::keep_ends;
use url::Url;

use super::{QUOTED_BYTES, card, compile, observed};
use crate::log::Detail;
use crate::station::{self, Feed};
use crate::tools::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};

const DEFAULT_MINUTES: u64 = 60;
const MAX_MINUTES: u64 = 24 * 60;

pub const SPEC: Spec = Spec {
    name: "Monitor",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Has you woken when a background job exits or prints a matching line, or when a WebSocket brings a message. Set \
        it and finish your answer: waiting costs nothing. It fires up to 20 times.",
    schema: || {
        json!({"type": "object", "properties": {
            "job": {"type": "integer"},
            "url": {"type": "string", "description": "ws:// or wss://, in place of a job"},
            "pattern": {"type": "string", "description": "A regular expression for the lines or messages"},
            "minutes": {"type": "integer", "description": "Until it expires. Default 60, at most 1440"},
        }})
    },
    parse: parser::<Monitor>,
};

#[derive(Deserialize)]
struct Monitor {
    job: Option<u32>,
    url: Option<String>,
    pattern: Option<String>,
    minutes: Option<u64>,
}

impl Tool for Monitor {
    fn prepare(self: Box<Self>, Context { run, item, .. }: Context) -> Result<Prepared, Refusal> {
        if !run.keeps_jobs() {
            return Err(Refusal("Nothing could wake you once this run has ended. Wait with JobOutput instead.".into()));
        }
        let Self { job, url, pattern, minutes } = *self;
        let (regex, minutes) = (compile(pattern.as_deref())?, minutes.unwrap_or(DEFAULT_MINUTES).clamp(1, MAX_MINUTES));
        Ok(Prepared::new(None, move |_| async move {
            let (source, feed) = match (job, url.as_deref().map(Url::parse)) {
                (Some(number), None) => {
                    let listed = run.engine.job(run.thread(), number)?;
                    let job = run
                        .station
                        .job(number)
                        .ok_or_else(|| Refusal(format!("Job {number} {}.", listed.standing())))?;
                    (listed.body.command, Feed::of_job(&job.program.tape, listed.cursor, regex))
                }
                (None, Some(Ok(url))) if ["ws", "wss"].contains(&url.scheme()) => {
                    let feed = run.cancel.run_until_cancelled(Feed::of_socket(&run, &item, &url, regex)).await;
                    (url.into(), feed.ok_or_else(|| Refusal("It was stopped before it had connected.".into()))??)
                }
                _ => return Err(Refusal("Give either a job, or a url that starts with ws:// or wss://.".into())),
            };
            let (source, expires_at) =
                (keep_ends(&source, QUOTED_BYTES).into(), treadle_store::now() + minutes * 60_000);
            let monitor = station::Monitor { number: 0, job, source, pattern, expires_at, stop: Default::default() };
            let number = run.station.add_monitor(monitor, feed)?;
            Ok(observed(CallStatus::Succeeded, format!("Monitor {number} is set for {minutes} minutes.")))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let target = self.job.map(|job| format!("job {job}")).or(self.url.clone());
        card(JobAction::Monitor, target, self.pattern.as_deref(), detail, projection)
    }
}

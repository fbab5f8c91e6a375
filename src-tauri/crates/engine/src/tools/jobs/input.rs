use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, CallStatus, Confinement, JobAction, Projection, ToolCall};

use super::source::{Kind, Named, Source};
use super::{card, observed};
use crate::log::{Detail, Outcome};
use crate::run::Run;
use crate::tools::{Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};

const TEXT_BYTES: usize = 16_000;
/// The answer to the input is what comes until there is a pause this long.
const PAUSE: Duration = Duration::from_millis(400);
const LONGEST_ANSWER: Duration = Duration::from_secs(3);

pub const SPEC: Spec = Spec {
    name: "JobInput",
    effect: Effect::Command,
    offer: Offer::OnRequest,
    description: "Types into a background job or a lent terminal, and returns what it prints in the next moment. With a \
        terminal or a pty, \\u0003 is Ctrl+C and \\u0004 is Ctrl+D.",
    schema: || {
        json!({"type": "object", "required": ["text"], "properties": {
            "job": {"type": "integer"},
            "terminal": {"type": "integer"},
            "text": {"type": "string"},
            "enter": {"type": "boolean", "description": "Press Enter after it. Default true"},
        }})
    },
    parse: parser::<JobInput>,
};

#[derive(Deserialize)]
struct JobInput {
    #[serde(flatten)]
    named: Named,
    text: String,
    enter: Option<bool>,
}

impl JobInput {
    /// As it is shown and judged. Each line break is a press of Enter.
    fn typed(&self) -> String {
        let text = self.text.replace("\r\n", "\n").replace('\r', "\n");
        if self.enter.unwrap_or(true) && !text.ends_with('\n') { text + "\n" } else { text }
    }

    /// The source is looked up again, since a loan can be taken back while the user is asked.
    async fn run(self, run: &Run) -> Result<Outcome, Refusal> {
        let (source, typed) = (self.named.find(run)?, self.typed());
        let (mut output, keys) = (source.tape.follow(), typed.replace('\n', "\r"));
        let written = match &source.kind {
            Kind::Terminal(loan) => loan.type_in(keys.into()),
            &Kind::Job { number, .. } => {
                let job = run.station.job(number).ok_or_else(|| ended(number))?;
                job.program.process.write(if job.program.has_pty { keys } else { typed }.into())
            }
        };
        written.map_err(|error| Refusal(format!("Nothing was typed: {error}.")))?;
        let answer = async { while let Ok(Ok(())) = tokio::time::timeout(PAUSE, output.changed()).await {} };
        run.cancel.run_until_cancelled(tokio::time::timeout(LONGEST_ANSWER, answer)).await;
        Ok(observed(CallStatus::Succeeded, source.read(run, None).await?.told()))
    }
}

fn ended(job: u32) -> Refusal {
    Refusal(format!("Job {job} has ended."))
}

impl Tool for JobInput {
    fn prepare(self: Box<Self>, Context { run, .. }: Context) -> Result<Prepared, Refusal> {
        let text = self.typed();
        if !(1..=TEXT_BYTES).contains(&text.len()) {
            return Err(Refusal(format!("The text must have 1 to {TEXT_BYTES} bytes.")));
        }
        if !run.engine.masker.placeholders(&text).is_empty() {
            return Err(Refusal("A secret's placeholder cannot be typed.".into()));
        }
        let (running, confinement) = match self.named.find(&run)? {
            Source { kind: Kind::Job { number, command }, .. } => {
                (Some(command), run.station.job(number).ok_or_else(|| ended(number))?.body().confinement)
            }
            Source { kind: Kind::Terminal(_), .. } => (None, Confinement::Unsandboxed),
        };
        let proposal = Proposal::Input { target: self.named.name().unwrap_or_default(), running, text, confinement };
        Ok(Prepared::new(Some(proposal), |_| async move { self.run(&run).await }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        card(JobAction::Type, self.named.name(), Some(&self.text), detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Running, Some(&self.text))
    }
}

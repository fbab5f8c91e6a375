//! How a call of the program ends: what it prints, and its exit code.

use std::process::ExitCode;

use serde_json::{Value, json};
use treadle_api::{EndReason, ErrorCode, Measure, Receipts, ThreadId};
use treadle_engine::{Error, Report};

use crate::arguments::OutputFormat;
use crate::terminal;

pub struct Outcome {
    /// None if no run started.
    pub thread: Option<ThreadId>,
    pub report: Report,
    pub receipts: Option<Receipts>,
}

impl Outcome {
    pub fn refused(error: Error) -> Self {
        Self { thread: None, report: Report::failure(error), receipts: None }
    }

    pub fn interrupted() -> Self {
        Self { thread: None, report: Report::default(), receipts: None }
    }

    /// For a run that goes on in the background.
    pub fn started(thread: ThreadId) -> Self {
        let report = Report { reason: EndReason::Completed, answer: thread.to_string(), ..Report::default() };
        Self { thread: Some(thread), report, receipts: None }
    }

    pub fn print(&self, format: OutputFormat) -> ExitCode {
        let (exit, subtype) = self.verdict();
        let printed = match (format, self.problem()) {
            (OutputFormat::Json | OutputFormat::StreamJson, _) => terminal::print(&self.json(subtype).to_string()),
            (OutputFormat::Text, None) => terminal::print_document(&self.report.answer),
            (OutputFormat::Text, Some(problem)) => {
                terminal::tell(&format!("treadle: {problem}"));
                Ok(())
            }
        };
        printed.map_or_else(|error| Self::refused(error).print(OutputFormat::Text), |()| exit.into())
    }

    fn verdict(&self) -> (u8, &'static str) {
        use ErrorCode::*;
        match (self.report.reason, self.report.error.as_ref().map(|error| error.code), &self.thread) {
            (EndReason::Completed, ..) => (0, "success"),
            (EndReason::Stopped | EndReason::Interrupted, ..) => (130, "error_interrupted"),
            (EndReason::ChecksFailed, ..) => (1, "error_checks_failed"),
            (EndReason::Blocked, ..) => (3, "error_blocked"),
            (EndReason::NoProgress, ..) => (3, "error_no_progress"),
            (EndReason::OverBudget, ..) | (_, Some(OverBudget), _) => match self.report.budget.map(|stop| stop.measure)
            {
                Some(Measure::Turns) => (3, "error_max_turns"),
                // A goal has had its rounds.
                None if self.thread.is_some() => (3, "error_max_turns"),
                Some(Measure::Tokens) => (3, "error_max_tokens"),
                Some(Measure::Time) => (3, "error_max_minutes"),
                Some(Measure::Money) | None => (3, "error_max_budget_usd"),
            },
            (_, Some(Busy | Conflict), _) => (4, "error_conflict"),
            (_, Some(InvalidInput | NotFound | FolderMissing | NoModel | NoKeychain | NoRepository), None)
            | (_, Some(Settings | MissingKey | NoPrice), _) => (2, "error_usage"),
            _ => (1, "error_during_execution"),
        }
    }

    fn problem(&self) -> Option<String> {
        match self.report.reason {
            EndReason::Completed => None,
            EndReason::ChecksFailed => {
                self.report.error.as_ref().map(|error| format!("{error} The agent said: {}", self.report.answer))
            }
            EndReason::NoProgress => Some("The agent kept repeating the same calls, so the run was stopped.".into()),
            _ => {
                let error = self.report.error.clone().or(self.report.budget.map(Error::from));
                Some(error.map_or_else(|| "The run was stopped.".into(), |error| error.to_string()))
            }
        }
    }

    fn json(&self, subtype: &str) -> Value {
        let Report { answer, steps, usage, cost_micros, denials, .. } = &self.report;
        let denials = denials
            .iter()
            .map(|denial| json!({"tool_name": denial.tool, "tool_use_id": denial.call_id, "tool_input": denial.input}));
        let mut object = json!({
            "type": "result",
            "subtype": subtype,
            "is_error": self.problem().is_some(),
            "result": self.problem().as_ref().unwrap_or(answer),
            "session_id": self.thread,
            "num_turns": steps,
            "usage": {
                "input_tokens": usage.input_tokens,
                "cache_creation_input_tokens": usage.cache_write_tokens,
                "cache_read_input_tokens": usage.cache_read_tokens,
                "output_tokens": usage.output_tokens,
            },
            "total_cost_usd": cost_micros.map(|micros| micros as f64 / 1e6),
            "receipt": crate::checks::object(self.receipts.as_ref()),
            "permission_denials": denials.collect::<Vec<_>>(),
        });
        self.report.structured.iter().for_each(|answer| object["structured_output"] = answer.clone());
        object
    }
}

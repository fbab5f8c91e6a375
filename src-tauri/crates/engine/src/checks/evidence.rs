//! What was seen when a verification ran. It is stored: add to it, and never change a meaning.

use serde::{Deserialize, Serialize};
use treadle_api::{EvidenceStep, Projection};
use treadle_connect::browser::Action;

use super::Check;
use crate::log::ImageRef;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The first is the application's start.
    pub steps: Vec<Witnessed>,
    pub console: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Witnessed {
    pub action: String,
    pub is_assertion: bool,
    /// None if it was not reached.
    pub passed: Option<bool>,
    pub observed: String,
    pub screenshot: Option<ImageRef>,
}

impl Evidence {
    /// With no step reached yet.
    pub fn planned(check: &Check) -> Self {
        let step = |action, is_assertion| Witnessed { action, is_assertion, ..Witnessed::default() };
        let steps = check.steps.iter().map(|action| step(action.to_string(), matches!(action, Action::Expect(_))));
        Self {
            steps: [step(format!("start {}", check.command), false)].into_iter().chain(steps).collect(),
            console: Vec::new(),
        }
    }

    pub fn has_passed(&self) -> bool {
        self.steps.iter().all(|step| step.passed == Some(true))
    }

    /// For the model.
    pub fn told(&self) -> String {
        let line = |step: &Witnessed| match step.passed {
            Some(true) => format!("passed: {}\n", step.action),
            Some(false) => format!("FAILED: {}\n{}\n", step.action, step.observed),
            None => format!("not reached: {}\n", step.action),
        };
        let console = if self.console.is_empty() {
            "The console is empty.".into()
        } else {
            format!("The console:\n{}", self.console.join("\n"))
        };
        self.steps.iter().map(line).collect::<String>() + &console
    }

    pub fn view(&self, projection: &Projection) -> treadle_api::Evidence {
        let step = |step: &Witnessed| EvidenceStep {
            action: projection.text(&step.action),
            is_assertion: step.is_assertion,
            passed: step.passed,
            observed: projection.text(&step.observed),
            screenshot: step.screenshot.as_ref().and_then(ImageRef::view),
        };
        let console = self.console.iter().map(|line| projection.text(line)).collect();
        treadle_api::Evidence { steps: self.steps.iter().map(step).collect(), console }
    }
}

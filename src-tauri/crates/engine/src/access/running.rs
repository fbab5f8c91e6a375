//! Judges what the agent does to programs that are running already.

use treadle_api::{Confinement, Mode, RuleKind};
use treadle_config::Listed;

use super::{Access, By, Reason, Ruling, Way};
use crate::tools::Spec;

impl Access {
    pub(super) fn rule_for_tool(&self, kind: RuleKind, spec: &Spec) -> Option<&Listed> {
        self.resolved.of(kind).find(|listed| spec.is_covered_by(&listed.rule))
    }

    /// Whatever would stop the text as a command stops it here. But what a program makes of its input is not known, so
    /// only the mode or a rule for the whole tool lets it pass.
    pub(super) async fn judge_input(&self, spec: &Spec, text: &str, confinement: Confinement) -> (Ruling, Way) {
        let way = if confinement == Confinement::Unsandboxed { Way::Free } else { Way::Sandboxed };
        let ruling = match self.apart.as_ref().and_then(|apart| apart.judge(text, &self.places)) {
            _ if self.mode == Mode::Plan => Ruling::by_plan_mode(),
            Some(refusal) => refusal,
            None => self.judge_command(spec, text, way == Way::Free).await.0,
        };
        let ruling = match (ruling, self.rule_for_tool(RuleKind::Allow, spec)) {
            (ruling @ (Ruling::Refuse { .. } | Ruling::Allow { by: Some(By::Mode(_)), .. }), _) => ruling,
            (Ruling::Allow { .. }, Some(whole)) => Ruling::allowed_by(&[whole]),
            (Ruling::Allow { .. }, None) => Ruling::ask(Reason::Mode),
            (Ruling::Ask { reason, .. }, _) => Ruling::ask(reason),
        };
        (ruling, way)
    }

    /// The browser reaches only the thread's servers and approved hosts, so only a script in a page needs approval.
    pub(super) fn judge_browsing(&self, spec: &Spec, is_script: bool) -> Ruling {
        match (self.rule_for_tool(RuleKind::Ask, spec), self.rule_for_tool(RuleKind::Allow, spec)) {
            _ if self.mode == Mode::Plan => Ruling::by_plan_mode(),
            (Some(rule), _) => Ruling::asked_by(rule),
            _ if !is_script => Ruling::HARMLESS,
            _ if self.mode == Mode::Full => Ruling::allow(By::Mode(self.mode)),
            (_, Some(rule)) => Ruling::allowed_by(&[rule]),
            _ => self.asking(Reason::Mode, vec![spec.name.into()]),
        }
    }
}

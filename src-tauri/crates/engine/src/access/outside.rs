//! Judges calls that no sandbox confines: to the web, to MCP servers, and another agent's own.

use treadle_api::{Mode, RuleKind};
use treadle_config::{FileUse, Listed, is_tool};

use super::{Access, By, Intent, Reason, Ruling};
use crate::extensions::servers::prefix;
use crate::extensions::web::host_of;
use crate::tools::Effect;

impl Access {
    /// Whether it is within the run's list of tools. A server's name there stands for all of its tools, and its prefix
    /// here for any of them.
    pub fn may_have(&self, tool: &str) -> bool {
        let allows = |name: &String| match name.starts_with("mcp__") {
            // They cannot be found without that.
            true => {
                let server = format!("{}__", name.trim_end_matches('*').trim_end_matches("__"));
                name == tool
                    || tool == "ToolSearch"
                    || tool.starts_with(&server)
                    || (tool.ends_with("__") && name.starts_with(tool))
            }
            false => name == tool,
        };
        self.ceiling.as_ref().is_none_or(|names| names.iter().any(allows))
    }

    pub fn is_denied(&self, tool: &str) -> bool {
        self.resolved.of(RuleKind::Deny).any(|listed| listed.rule.covers(tool))
    }

    pub fn has_tool(&self, tool: &str) -> bool {
        self.may_have(tool) && !self.is_denied(tool)
    }

    /// None where no rule names the host.
    pub fn rule_on_host(&self, host: &str) -> Option<Ruling> {
        let naming = |kind| self.resolved.of(kind).find(|listed| listed.rule.names_host(host));
        let allowing = || [RuleKind::Domain, RuleKind::PrivateDomain, RuleKind::Allow].into_iter().find_map(naming);
        (naming(RuleKind::Deny).map(Ruling::denied_by))
            .or_else(|| naming(RuleKind::Ask).map(Ruling::asked_by))
            .or_else(|| allowing().map(|listed| Ruling::allowed_by(&[listed])))
    }

    pub fn judge_fetch(&self, host: &str) -> Ruling {
        match (self.rule_on_host(host), self.judge_by_name(&["WebFetch"], format!("WebFetch(domain:{host})"))) {
            (Some(refusal @ Ruling::Refuse { .. }), _) => refusal,
            (_, whole @ (Ruling::Refuse { .. } | Ruling::Ask { reason: Reason::Rule(_), .. })) => whole,
            (own, whole) => own.unwrap_or(whole),
        }
    }

    /// A rule for any of the `names` counts. `suggested` is the one that a person is offered.
    fn judge_by_name(&self, names: &[&str], suggested: String) -> Ruling {
        let naming = |kind| -> Option<&Listed> {
            self.resolved.of(kind).find(|listed| names.iter().any(|name| listed.rule.covers(name)))
        };
        match (naming(RuleKind::Deny), naming(RuleKind::Ask), naming(RuleKind::Allow)) {
            (Some(listed), ..) => Ruling::denied_by(listed),
            (_, Some(listed), _) => Ruling::asked_by(listed),
            _ if self.mode == Mode::Full => Ruling::allow(By::Mode(self.mode)),
            (.., Some(listed)) => Ruling::allowed_by(&[listed]),
            _ => self.asking(Reason::Mode, is_tool(names[0]).then_some(suggested).into_iter().collect()),
        }
    }

    pub(super) fn judge_outside(&self, intent: &Intent, tool: &str, arguments: &[(String, String)]) -> Ruling {
        let argument = |name: &str| arguments.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str());
        let denial = intent.touches.iter().find_map(|it| {
            [FileUse::Read, it.usage].into_iter().find_map(|usage| self.rule_for(RuleKind::Deny, usage, &it.path))
        });
        let server = argument("server").filter(|_| intent.spec.effect == Effect::Web).map(prefix).unwrap_or_default();
        match (denial, argument("url").filter(|_| tool == "WebFetch").and_then(|url| url.parse().ok())) {
            (Some(listed), _) => Ruling::denied_by(listed),
            (_, Some(url)) => self.judge_fetch(host_of(&url)),
            _ if tool.starts_with("mcp__") && !self.may_have(tool) => {
                Ruling::by_policy(format!("{tool} is not among this run's tools."))
            }
            _ if self.mode == Mode::Plan && intent.spec.effect == Effect::Outside && !self.nature_of(tool).0 => {
                Ruling::by_plan_mode()
            }
            _ => self.judge_by_name(&[tool, &server, &self.full_name(tool)], tool.into()),
        }
    }
}

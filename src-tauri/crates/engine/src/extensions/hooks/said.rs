//! What hooks answer, in Claude Code's format, and what their answers add up to.

use serde_json::Value;
use treadle_config::extensions::HookEvent;

const TEXT_BYTES: usize = 10_000;

pub enum Reply {
    Output(String),
    /// Exit code 2, with the standard error.
    Objection(String),
}

/// On a call that no rule denies.
#[derive(Clone, Default, PartialEq, PartialOrd)]
pub enum Stance {
    #[default]
    None,
    Allow,
    Ask(String),
}

#[derive(Default)]
pub struct Said {
    /// Why it objects. What that means depends on the event.
    pub block: Option<String>,
    pub stance: Stance,
    /// In place of a call's input.
    pub input: Option<Value>,
    /// For the model.
    pub context: Vec<String>,
    /// For the user.
    pub notices: Vec<String>,
    /// The run is to end, for this reason.
    pub stop: Option<String>,
}

impl std::fmt::Display for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Output(text) => write!(f, "done. {}", text.trim()),
            Self::Objection(text) => write!(f, "objected. {}", text.trim()),
        }
    }
}

fn bounded(text: &str) -> Option<String> {
    Some(treadle_exec::keep_ends(text.trim(), TEXT_BYTES).into_owned()).filter(|text| !text.is_empty())
}

impl Said {
    pub fn of(event: HookEvent, reply: &Reply) -> Self {
        let reason = |text: Option<String>| Some(text.unwrap_or_else(|| "It gave no reason.".into()));
        let output = match reply {
            Reply::Objection(errors) => return Self { block: reason(bounded(errors)), ..Self::default() },
            Reply::Output(output) => output.trim_start_matches('\u{FEFF}').trim(),
        };
        // A shell's start-up files may have printed something first.
        let json = [Some(output), output.lines().last()]
            .into_iter()
            .flatten()
            .find_map(|text| text.parse().ok().filter(Value::is_object));
        let Some(all) = json else {
            let is_context = matches!(event, HookEvent::SessionStart | HookEvent::UserPromptSubmit);
            return Self { context: bounded(output).filter(|_| is_context).into_iter().collect(), ..Self::default() };
        };
        let (own, text) = (&all["hookSpecificOutput"], |value: &Value| bounded(value.as_str()?));
        let verdicts = [
            (&own["permissionDecision"], &own["permissionDecisionReason"]),
            (&own["decision"]["behavior"], &own["decision"]["message"]),
            (&all["decision"], &all["reason"]),
        ];
        let (verdict, why) =
            verdicts.into_iter().find_map(|(verdict, why)| Some((verdict.as_str()?, text(why)))).unwrap_or_default();
        let stops = all["continue"] == false || own["decision"]["interrupt"] == true;
        Self {
            stance: match verdict {
                "allow" | "approve" => Stance::Allow,
                "ask" => Stance::Ask(why.clone().unwrap_or_default()),
                _ => Stance::None,
            },
            stop: reason(text(&all["stopReason"]).or(why.clone())).filter(|_| stops),
            block: reason(why).filter(|_| ["deny", "block"].contains(&verdict)),
            input: [&own["updatedInput"], &own["decision"]["updatedInput"]]
                .into_iter()
                .find(|input| input.is_object())
                .cloned(),
            context: text(&own["additionalContext"]).into_iter().collect(),
            notices: text(&all["systemMessage"]).into_iter().collect(),
        }
    }

    /// The more careful answer wins, and of two inputs the stronger source's.
    pub fn and(self, weaker: Self) -> Self {
        Self {
            block: self.block.into_iter().chain(weaker.block).reduce(|first, second| format!("{first}\n{second}")),
            stance: if weaker.stance > self.stance { weaker.stance } else { self.stance },
            input: self.input.or(weaker.input),
            context: [self.context, weaker.context].concat(),
            notices: [self.notices, weaker.notices].concat(),
            stop: self.stop.or(weaker.stop),
        }
    }
}

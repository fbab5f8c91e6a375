use serde::Deserialize;
use serde_json::json;
use treadle_api::{LookupKind, Projection, ToolCall};

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::extensions::skills;
use crate::log::{Detail, Outcome};
use crate::prompt::delimited;

pub const SPEC: Spec = Spec {
    name: "Skill",
    effect: Effect::Read,
    offer: Offer::Always,
    description: "Loads a skill's instructions, which you then follow.",
    schema: || json!({"type": "object", "required": ["skill"], "properties": {"skill": {"type": "string"}, "args": {"type": "string"}}}),
    parse: parser::<Skill>,
};

#[derive(Deserialize)]
struct Skill {
    skill: String,
    #[serde(default)]
    args: String,
}

impl Tool for Skill {
    fn prepare(self: Box<Self>, Context { paths, .. }: Context) -> Result<Prepared, Refusal> {
        let access = &paths.access;
        let Some(skill) = skills::named(access, self.skill.trim().trim_start_matches('/')).transpose()? else {
            let names: Vec<_> = skills::for_model(access).into_iter().map(|skill| skill.name).collect();
            return Err(Refusal(format!("There is no such skill. These exist: {}", json!(names))));
        };
        if !skill.value.is_for_model {
            return Err(Refusal(format!("Only the user can start that skill, with /{}.", skill.name)));
        }
        let text = delimited("skill", &skills::expanded(access, &skill, self.args.trim()));
        Ok(Prepared::new(None, async move |_| {
            Ok(Outcome::succeeded(format!("Follow this skill. It grants no permissions.\n{text}")))
        }))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        ToolCall::Lookup { kind: LookupKind::Skill, subject: Some(projection.text(&self.skill).clipped(100)) }
    }
}

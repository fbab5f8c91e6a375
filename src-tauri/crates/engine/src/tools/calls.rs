//! Which tools a model is offered, and which one a call means.

use serde_json::{Map, Value, json};
use treadle_api::CallStatus;
use treadle_llm::Call;

use super::{
    Effect, Offer, Refusal, SPECS, Spec, TEAMS, TodoEntry, Tool, answer, arguments, foreign, mcp, tool_search,
};
use crate::access::Access;
use crate::log::{Detail, Outcome};

/// Calls a tool that is not in the thread's list. It is no tool itself: all that is judged or shown is the inner one.
pub const USE_TOOL: &str = "UseTool";

/// The tools that a thread offers its model. Their order keeps the start of each request the same.
pub fn definitions(prefers_patches: bool, withheld: &[String]) -> Vec<treadle_llm::Tool> {
    let exists = |spec: &&Spec| !withheld.iter().any(|name| name == spec.name);
    let can_search = exists(&&tool_search::SPEC);
    let is_offered = |spec: &&Spec| {
        !can_search || spec.offer == Offer::Always || (spec.offer == Offer::ToPatchers && prefers_patches)
    };
    let mut tools: Vec<_> = SPECS.iter().filter(exists).filter(is_offered).map(Spec::definition).collect();
    tools.extend(can_search.then(|| treadle_llm::Tool {
        name: USE_TOOL.into(),
        description: "Calls a tool that is not in this list, which ToolSearch or a result has told you of.".into(),
        schema: json!({"type": "object", "required": ["name", "input"], "properties": {
            "name": {"type": "string"},
            "input": {"type": "object", "additionalProperties": true, "description": "The arguments for that tool"},
        }}),
    }));
    tools.sort_by(|a, b| a.name.cmp(&b.name));
    tools
}

/// The to-do list, if the call has replaced it.
pub fn todos_after(call: &Call, outcome: &Outcome) -> Option<Vec<TodoEntry>> {
    match &outcome.detail {
        Some(Detail::Listed { todos }) => Some(todos.clone()),
        _ => (outcome.status == CallStatus::Succeeded && effect_of(call)? == Effect::Thread)
            .then(|| parse(call).ok()?.1.todos())?,
    }
}

/// A team's tools are left out where they would not be offered anyway.
pub fn withheld(access: &Access) -> Vec<String> {
    let can_search = access.withholding(&tool_search::SPEC).is_none();
    let matters = |spec: &&Spec| !(can_search && TEAMS.contains(&spec.name));
    SPECS
        .iter()
        .filter(matters)
        .filter(|spec| access.withholding(spec).is_some())
        .map(|spec| spec.name.into())
        .collect()
}

pub fn effect_of(call: &Call) -> Option<Effect> {
    let spec = if call.name == USE_TOOL { resolve(call).map(|(spec, ..)| spec) } else { find(&call.name) };
    spec.ok().map(|spec| spec.effect)
}

/// The name of the tool that is meant.
pub fn name_of(call: &Call) -> String {
    resolve(call).map_or_else(|_| call.name.clone(), |(_, name, _)| name)
}

/// The arguments of the tool that is meant.
pub fn input_of(call: &Call) -> Option<Value> {
    resolve(call).ok().map(|(spec, _, input)| arguments::repair(input, &(spec.schema)()))
}

pub fn parse(call: &Call) -> Result<(Spec, Box<dyn Tool>), Refusal> {
    let (spec, name, input) = resolve(call)?;
    if spec.name.is_empty() {
        return Ok((*spec, Box::new(mcp::Use { name, input })));
    }
    if spec.name == answer::SPEC.name {
        return Ok((*spec, Box::new(answer::Answer(input))));
    }
    let schema = (spec.schema)();
    let tool = (spec.parse)(arguments::repair(input, &schema)).map_err(|error| {
        // The model may never have been shown it.
        let advice = if spec.offer == Offer::Always { String::new() } else { format!(" Its schema is {schema}") };
        Refusal(invalid(spec.name, &error).0 + &advice)
    })?;
    Ok((*spec, tool))
}

fn resolve(call: &Call) -> Result<(&'static Spec, String, Value), Refusal> {
    let direct = (call.name != USE_TOOL).then(|| find(&call.name)).transpose()?;
    if call.cut {
        return Err(Refusal("The output limit cut this call off, so it was not run. Do it in smaller parts.".into()));
    }
    let input = serde_json::from_str(&call.arguments).map_err(|error| invalid(&call.name, &error))?;
    if let Some(spec) = direct {
        return Ok((spec, call.name.clone(), input));
    }
    let mut fields = if let Value::Object(fields) = input { fields } else { Map::new() };
    let Some(Value::String(name)) = fields.shift_remove("name") else {
        return Err(Refusal(format!("{USE_TOOL} needs the tool's name in name, and its arguments in input.")));
    };
    // Some models name it as their own protocol does, or put the arguments beside the name.
    let nested = ["input", "arguments", "parameters"].into_iter().find_map(|key| fields.shift_remove(key));
    Ok((find(&name)?, name, nested.filter(|input| !input.is_null()).unwrap_or(fields.into())))
}

fn find(name: &str) -> Result<&'static Spec, Refusal> {
    let others = [
        (name.starts_with("mcp__"), &mcp::SPEC),
        (name == foreign::SPEC.name, &foreign::SPEC),
        (name == answer::SPEC.name, &answer::SPEC),
    ];
    let other = others.into_iter().find(|(is_meant, _)| *is_meant).map(|(_, spec)| spec);
    SPECS.iter().find(|spec| spec.name == name).or(other).ok_or_else(|| {
        let offered: Vec<_> = SPECS.iter().filter(|spec| spec.offer == Offer::Always).map(|spec| spec.name).collect();
        Refusal(format!("There is no such tool. Use one of {}, or find another with ToolSearch.", offered.join(", ")))
    })
}

fn invalid(name: &str, error: &serde_json::Error) -> Refusal {
    Refusal(format!("The arguments for {name} are not valid: {error}. Correct them and call it again."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_can_name_every_tool() {
        assert!(SPECS.iter().all(|spec| treadle_config::is_tool(spec.name)));
    }
}

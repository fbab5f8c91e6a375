//! What programs that were written against a release rely on. With `TREADLE_RECORD` set, additions are recorded.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::*;

/// Fails if anything has gone, and otherwise if anything new is not recorded yet.
#[track_caller]
fn keep(name: &str, now: &str, broken: impl FnOnce(&str) -> Vec<String>) {
    let file = format!("{}/tests/promises/{name}", env!("CARGO_MANIFEST_DIR"));
    let promised = std::fs::read_to_string(&file).unwrap();
    assert_eq!(broken(&promised), [""; 0], "what was promised in {name} has gone or changed");
    if promised != now {
        assert!(
            std::env::var_os("TREADLE_RECORD").is_some(),
            "{name} lacks what is new. Run this with TREADLE_RECORD=1."
        );
        std::fs::write(file, now).unwrap();
    }
}

fn grammar(command: &clap::Command, above: &str) -> Vec<String> {
    let name = format!("{above} {}", command.get_name()).trim().to_owned();
    let needed = command.get_arguments().filter(|it| it.is_required_set()).count();
    let mut lines = vec![name.clone(), format!("{name} needs {needed} of its arguments")];
    for argument in command
        .get_arguments()
        .filter(|it| !it.is_hide_set() && (above.is_empty() || !it.is_global_set()) && it.get_id() != "help")
    {
        let flags = argument
            .get_long()
            .map(|long| format!("--{long}"))
            .into_iter()
            .chain(argument.get_short().map(|short| format!("-{short}")));
        for spelling in flags.chain(argument.get_index().map(|nth| format!("argument {nth}"))) {
            let (takes_value, is_optional) = (argument.get_action().takes_values(), !argument.is_required_set());
            let values = argument.get_possible_values().into_iter().filter(|_| takes_value);
            let values = values
                .flat_map(|it| it.get_name_and_aliases().map(|value| format!(" takes {value}")).collect::<Vec<_>>());
            let kind = if takes_value { " takes a value" } else { " is a switch" };
            let defaults = argument.get_default_values().iter().filter(|_| takes_value);
            let defaults = defaults.map(|value| format!(" is {} by default", value.display()));
            let facts = [kind.into()].into_iter().chain(is_optional.then(|| " is optional".into()));
            lines.extend(facts.chain(values).chain(defaults).map(|fact: String| format!("{name} {spelling}{fact}")));
        }
    }
    lines
        .into_iter()
        .chain(command.get_subcommands().filter(|own| own.get_name() != "help").flat_map(|own| grammar(own, &name)))
        .collect()
}

#[test]
fn no_command_flag_or_value_of_the_command_line_has_gone() {
    let now: BTreeSet<_> = grammar(&treadle_cli::grammar(), "").into_iter().collect();
    let text = now.iter().fold(String::new(), |text, line| text + line + "\n");
    keep("flags.txt", &text, |promised| {
        promised.lines().filter(|line| !now.contains(*line)).map(String::from).collect()
    });
}

/// The places where `new` lacks what `old` has, or demands more of an input.
pub fn losses(old: &Value, new: &Value, place: &str) -> Vec<String> {
    match old {
        Value::Object(fields) => {
            let is_prose = |name: &str| ["description", "version"].contains(&name) && old[name].is_string();
            // Only an input is closed to other fields. It may come to need fewer, and never more.
            let is_input = old["additionalProperties"] == false;
            let own = |(name, field): (&String, &Value)| match name.as_str() {
                name if is_prose(name) || (is_input && name == "required") => Vec::new(),
                _ => losses(field, &new[name], &format!("{place}/{name}")),
            };
            let demands = if is_input && new["required"].is_array() {
                losses(&new["required"], &old["required"], &format!("{place} now requires"))
            } else {
                Vec::new()
            };
            fields.iter().flat_map(own).chain(demands).collect()
        }
        Value::Array(entries) => {
            let is_kept = |entry: &&Value| {
                new.as_array().is_some_and(|all| all.iter().any(|it| losses(entry, it, "").is_empty()))
            };
            entries
                .iter()
                .filter(|entry| !is_kept(entry))
                .map(|entry| format!("{place}: {:.100}", entry.to_string()))
                .collect()
        }
        _ => Vec::from_iter((old != new).then(|| format!("{place}: {old}"))),
    }
}

#[test]
fn no_route_field_or_variant_of_the_api_has_gone() {
    let ran = Desk::new([]).treadle(&["remote", "openapi"]);
    keep("openapi.json", &ran.out, |promised| losses(&promised.parse().unwrap(), &ran.ok(), ""));
}

#[test]
fn a_removal_or_a_new_demand_counts_as_a_break_and_an_addition_does_not() {
    let old = treadle_api::openapi();
    let breaks = |pointer: &str, change: fn(&mut Value)| {
        let mut new = old.clone();
        change(new.pointer_mut(pointer).unwrap());
        !losses(&old, &new, "").is_empty()
    };
    assert!(breaks("/paths/~1v1~1stop_thread", |route| drop(route.take())));
    assert!(breaks("/components/schemas/ThreadRow/properties/title", |field| drop(field.take())));
    assert!(breaks("/components/schemas/ItemBody/oneOf", |all| drop(all.as_array_mut().unwrap().pop())));
    assert!(breaks("/components/schemas/StartThread/required", |all| all
        .as_array_mut()
        .unwrap()
        .push("effort".into())));
    assert!(!breaks("/components/schemas/ThreadRow/properties", |all| all["more"] = true.into()));
}

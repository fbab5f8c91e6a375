//! Checking a value against a JSON Schema. No schema is ever fetched.

use serde_json::Value;

const MAX_BYTES: usize = 256 * 1024;
const TOLD_PROBLEMS: usize = 8;

#[derive(Debug)]
pub struct Schema {
    pub written: Value,
    validator: jsonschema::Validator,
}

impl Schema {
    /// It describes a tool's input, so it must be of an object. Errors here are sentences without their full stops.
    pub fn new(written: Value) -> Result<Self, String> {
        if written["type"] != "object" || written.to_string().len() > MAX_BYTES {
            return Err("The schema must have the type object, and at most 256 KiB".into());
        }
        let validator =
            jsonschema::validator_for(&written).map_err(|error| format!("The schema is not valid: {error}"))?;
        Ok(Self { written, validator })
    }

    /// Each problem names its place as a JSON Pointer.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let spell = |error: jsonschema::ValidationError| match error.instance_path().as_str() {
            "" => error.masked_with("It").to_string(),
            place => format!("At {place}: {}", error.masked_with("it")),
        };
        let problems: Vec<_> = self.validator.iter_errors(value).take(TOLD_PROBLEMS).map(spell).collect();
        if problems.is_empty() { Ok(()) } else { Err(problems.join("; ")) }
    }
}

//! Mends slips in a call's arguments where only one thing can have been meant.

use serde_json::{Value, json};

/// Drops nulls, and unwraps a boolean, a number, a list or an object that was sent as a string.
///
/// Bare text in place of the arguments is the one text that they require, as a patch is often sent.
pub fn repair(value: Value, schema: &Value) -> Value {
    let wanted = schema["type"].as_str().unwrap_or_default();
    match value {
        Value::String(text) if !["string", ""].contains(&wanted) => {
            let spelled = if wanted == "boolean" { text.to_lowercase() } else { text.clone() };
            match serde_json::from_str(&spelled) {
                Ok(Value::String(_)) | Err(_) => match schema["required"].as_array().map(Vec::as_slice) {
                    // Text that starts as an object is one that is broken.
                    Some([Value::String(only)]) if !text.trim_start().starts_with('{') => json!({only: text}),
                    _ => text.into(),
                },
                Ok(inner) => repair(inner, schema),
            }
        }
        Value::Number(number) if wanted == "integer" && number.is_f64() => match number.as_f64() {
            Some(whole) if whole.fract() == 0.0 => (whole as i64).into(),
            _ => number.into(),
        },
        Value::Array(items) => items.into_iter().map(|item| repair(item, &schema["items"])).collect(),
        Value::Object(fields) => {
            let fields = fields.into_iter().filter(|(_, value)| !value.is_null());
            fields.map(|(name, value)| (name.clone(), repair(value, &schema["properties"][&name]))).collect()
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_mended_and_text_is_left_alone() {
        let kinds = json!({"all": {"type": "boolean"}, "n": {"type": "integer"}, "text": {"type": "string"},
            "list": {"type": "array", "items": {"type": "integer"}}, "bad": {"type": "integer"}});
        let sent = json!({"all": "True", "n": 5.0, "text": "true", "list": "[\"1\"]", "bad": "many", "none": null});
        let meant = json!({"all": true, "n": 5, "text": "true", "list": [1], "bad": "many"});
        assert_eq!(repair(sent, &json!({"type": "object", "properties": kinds})), meant);
    }
}

//! Typed values in and out of columns.

use rusqlite::Row;
use rusqlite::types::Type;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads an id, or an enum stored by its name.
pub(crate) fn named<T: DeserializeOwned>(row: &Row, index: usize) -> rusqlite::Result<T> {
    let value = row.get::<_, Option<String>>(index)?.map_or(Value::Null, Value::String);
    serde_json::from_value(value)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, error.into()))
}

pub(crate) fn name_of(value: impl Serialize) -> crate::Result<String> {
    Ok(serde_json::from_value(serde_json::to_value(value)?)?)
}

/// Reads a time or a count, which SQLite holds signed.
pub(crate) fn unsigned(row: &Row, index: usize) -> rusqlite::Result<u64> {
    Ok(row.get::<_, i64>(index)?.max(0) as u64)
}

pub(crate) fn signed(value: u64) -> i64 {
    i64::try_from(value).unwrap_or(i64::MAX)
}

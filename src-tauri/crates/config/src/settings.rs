//! The user's `settings.json`: JSON with comments and trailing commas.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstRootNode};
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use serde::Deserialize;
use serde_json::Value;

use crate::{Budgets, ModelName, ModelSettings, ProviderName, ProviderSettings};

const MAX_BYTES: u64 = 1024 * 1024;
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// An unknown key is an error, because ignoring one could drop a restriction that the user relies on.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    #[serde(rename = "$schema")]
    schema: Option<String>,
    /// As `provider/model`.
    pub model: Option<String>,
    /// Tried in order when a model is overloaded.
    pub fallback_models: Vec<String>,
    #[serde(deserialize_with = "crate::entries::unique")]
    pub providers: BTreeMap<ProviderName, ProviderSettings>,
    #[serde(deserialize_with = "crate::entries::unique")]
    pub models: BTreeMap<ModelName, ModelSettings>,
    pub budgets: Budgets,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{}:{line}: {problem}", file.display())]
    Invalid { file: PathBuf, line: usize, problem: String },
    #[error("{}: {source}", file.display())]
    Io { file: PathBuf, source: io::Error },
}

impl Settings {
    /// A file that does not exist holds the defaults.
    pub fn load(file: &Path) -> Result<Self, SettingsError> {
        parse(file, &read(file)?)
    }

    /// Sets one value, or removes it if it is null, leaving comments and everything else as they are.
    pub fn save(file: &Path, parents: &[&str], key: &str, value: impl Into<Value>) -> Result<(), SettingsError> {
        Self::save_all(file, parents, [(key, value.into())])
    }

    /// As `save`, for several values of one object: all of them or none.
    pub fn save_all<'a>(
        file: &Path,
        parents: &[&str],
        values: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<(), SettingsError> {
        let text = read(file)?;
        parse(file, &text)?;
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let root = CstRootNode::parse(body, &options()).map_err(|error| invalid(file, body, &error))?;
        let object = parents.iter().fold(root.object_value_or_set(), |object, name| object.object_value_or_set(name));
        let mut is_changed = false;
        for (key, value) in values {
            match (object.get(key), value) {
                (None, Value::Null) => continue,
                (Some(property), Value::Null) => property.remove(),
                (Some(property), value) => property.set_value(input(value)),
                (None, value) => drop(object.append(key, input(value))),
            }
            is_changed = true;
        }
        if !is_changed {
            return Ok(());
        }
        let saved = format!("{}{root}", &text[..text.len() - body.len()]);
        parse(file, &saved)?;
        replace(file, &saved).map_err(|source| SettingsError::Io { file: file.into(), source })
    }
}

fn input(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(value),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text),
        Value::Array(items) => CstInputValue::Array(items.into_iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.into_iter().map(|(name, value)| (name, input(value))).collect())
        }
    }
}

fn options() -> ParseOptions {
    ParseOptions {
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    }
}

fn parse(file: &Path, text: &str) -> Result<Settings, SettingsError> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    deserialize(text).map_err(|error| invalid(file, text, &error))
}

fn deserialize(text: &str) -> Result<Settings, ParseError> {
    jsonc_parser::parse_to_serde_value::<Option<Settings>>(text, &options()).map(Option::unwrap_or_default)
}

fn invalid(file: &Path, text: &str, error: &ParseError) -> SettingsError {
    let (problem, mut line) = (error.kind().to_string(), error.line_display());
    // A bad key or value is reported at the start of its object. Its own line is the first up to which the file has it.
    if matches!(error.kind(), ParseErrorKind::Custom(_)) && !problem.starts_with("missing field") {
        let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let has_it = |end: &usize| deserialize(&text[..*end]).is_err_and(|found| found.kind().to_string() == problem);
        line = line.max(ends.partition_point(|end| !has_it(end)) + 1);
    }
    SettingsError::Invalid { file: file.into(), line, problem }
}

/// Decodes UTF-8, or the UTF-16 that Windows tools write.
fn read(file: &Path) -> Result<String, SettingsError> {
    let mut bytes = Vec::new();
    match fs::File::open(file).and_then(|opened| opened.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(source) if source.kind() != io::ErrorKind::NotFound => {
            return Err(SettingsError::Io { file: file.into(), source });
        }
        _ => {}
    }
    let refuse = |line, problem: &str| SettingsError::Invalid { file: file.into(), line, problem: problem.into() };
    if bytes.len() as u64 > MAX_BYTES {
        return Err(refuse(1, "The file is larger than 1 MiB"));
    }
    let encoding = encoding_rs::Encoding::for_bom(&bytes).map_or(encoding_rs::UTF_8, |(encoding, _)| encoding);
    let (text, is_lossy) = encoding.decode_without_bom_handling(&bytes);
    if is_lossy {
        let line = text.lines().position(|line| line.contains('\u{FFFD}')).unwrap_or(0) + 1;
        return Err(refuse(line, "The file is not valid UTF-8"));
    }
    Ok(text.into_owned())
}

fn replace(file: &Path, text: &str) -> io::Result<()> {
    // A file linked from a dotfiles repository stays linked.
    let file = fs::canonicalize(file).unwrap_or_else(|_| file.into());
    let folder = file.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(text.as_bytes())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&file)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        fs::write(&file, bytes).unwrap();
        (folder, file)
    }

    #[test]
    fn settings_load_as_people_type_them() {
        let text = "\u{FEFF}{\r\n  // mine\r\n  \"model\": \"a/ü\",\r\n}\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            let (_folder, file) = file_with(bytes);
            assert_eq!(Settings::load(&file).unwrap().model.as_deref(), Some("a/ü"));
        }
    }

    #[test]
    fn a_missing_or_blank_file_holds_the_defaults() {
        let (folder, file) = file_with("// nothing yet\n");
        assert_eq!(Settings::load(&file).unwrap(), Settings::default());
        assert_eq!(Settings::load(&folder.path().join("none.json")).unwrap(), Settings::default());
    }

    #[test]
    fn a_mistake_names_its_line_and_the_file_is_left_alone() {
        for text in ["{\n\n\"model\": \"a\" \"providers\": {}\n}", "{\n\n\"model\": 3\n}", "{\n\n\"modle\": \"a\"\n}"] {
            let (_folder, file) = file_with(text);
            let error = Settings::save(&file, &[], "model", "b").unwrap_err().to_string();
            assert!(error.contains("settings.json:3"), "{error}");
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }

    #[test]
    fn saving_changes_one_value_and_keeps_comments() {
        let (_folder, file) = file_with("{\n  // the fast one\n  \"model\": \"a/b\" // for now\n}\n");
        Settings::save(&file, &[], "model", "c/\"d\\").unwrap();
        assert_eq!(
            fs::read_to_string(&file).unwrap(),
            "{\n  // the fast one\n  \"model\": \"c/\\\"d\\\\\" // for now\n}\n"
        );
        Settings::save(&file, &["providers", "compatible"], "baseUrl", "http://x/v1").unwrap();
        assert_eq!(Settings::load(&file).unwrap().providers["compatible"].base_url.as_deref(), Some("http://x/v1"));
    }
}

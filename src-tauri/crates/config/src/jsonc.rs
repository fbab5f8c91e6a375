//! Reading and changing files of JSON with comments and trailing commas.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use serde::de::DeserializeOwned;
use serde_json::Value;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{}:{line}: {problem}", file.display())]
    Invalid { file: PathBuf, line: usize, problem: String },
    #[error("{}: {source}", file.display())]
    Io { file: PathBuf, source: io::Error },
}

/// What a file holds. One that is missing or blank holds the default.
pub(crate) trait Document: DeserializeOwned + Default {}

impl<T: DeserializeOwned + Default> Document for T {}

pub(crate) fn load<T: Document>(file: &Path) -> Result<T, SettingsError> {
    parse(file, &read(file)?)
}

/// Keeps comments and layout. `change` says whether it changed anything.
pub(crate) fn edit<T: Document>(file: &Path, change: impl FnOnce(CstObject) -> bool) -> Result<(), SettingsError> {
    let text = read(file)?;
    parse::<T>(file, &text)?;
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let root = CstRootNode::parse(body, &options()).map_err(|error| invalid::<T>(file, body, &error))?;
    if !change(root.object_value_or_set()) {
        return Ok(());
    }
    let saved = format!("{}{root}", &text[..text.len() - body.len()]);
    parse::<T>(file, &saved)?;
    replace(file, &saved).map_err(|source| SettingsError::Io { file: file.into(), source })
}

/// The line of a key in the top object.
pub(crate) fn line_of(text: &str, key: &str) -> Option<usize> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let root = jsonc_parser::parse_to_ast(text, &Default::default(), &options()).ok()?.value?;
    Some(text[..root.as_object()?.get(key)?.range.start].matches('\n').count() + 1)
}

pub(crate) fn input(value: Value) -> CstInputValue {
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

pub(crate) fn parse<T: Document>(file: &Path, text: &str) -> Result<T, SettingsError> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    deserialize(text).map_err(|error| invalid::<T>(file, text, &error))
}

fn deserialize<T: Document>(text: &str) -> Result<T, ParseError> {
    jsonc_parser::parse_to_serde_value::<Option<T>>(text, &options()).map(Option::unwrap_or_default)
}

fn invalid<T: Document>(file: &Path, text: &str, error: &ParseError) -> SettingsError {
    let (problem, mut line) = (error.kind().to_string(), error.line_display());
    // A bad key or value is reported at the start of its object. Its own line is the first up to which the file has it.
    if matches!(error.kind(), ParseErrorKind::Custom(_)) && !problem.starts_with("missing field") {
        let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let has_it =
            |end: &usize| deserialize::<T>(&text[..*end]).is_err_and(|found| found.kind().to_string() == problem);
        line = line.max(ends.partition_point(|end| !has_it(end)) + 1);
    }
    SettingsError::Invalid { file: file.into(), line, problem }
}

/// Decodes UTF-8, or the UTF-16 that Windows tools write.
pub(crate) fn read(file: &Path) -> Result<String, SettingsError> {
    read_up_to(file, 1)
}

pub(crate) fn read_up_to(file: &Path, mebibytes: u64) -> Result<String, SettingsError> {
    let mut bytes = Vec::new();
    // A cloned repository can hold a link to a device, where a read would wait for ever.
    let opened = fs::metadata(file).and_then(|found| match found.is_file() {
        true => fs::File::open(file),
        false => Err(io::Error::other("It is not a regular file")),
    });
    match opened.and_then(|opened| opened.take((mebibytes << 20) + 1).read_to_end(&mut bytes)) {
        Err(source) if ![io::ErrorKind::NotFound, io::ErrorKind::NotADirectory].contains(&source.kind()) => {
            return Err(SettingsError::Io { file: file.into(), source });
        }
        _ => {}
    }
    let refuse = |line, problem: &str| SettingsError::Invalid { file: file.into(), line, problem: problem.into() };
    if bytes.len() as u64 > mebibytes << 20 {
        return Err(refuse(1, &format!("The file is larger than {mebibytes} MiB")));
    }
    decode(file, &bytes)
}

pub(crate) fn decode(file: &Path, bytes: &[u8]) -> Result<String, SettingsError> {
    let encoding = encoding_rs::Encoding::for_bom(bytes).map_or(encoding_rs::UTF_8, |(encoding, _)| encoding);
    let (text, is_lossy) = encoding.decode_without_bom_handling(bytes);
    if is_lossy {
        let line = text.lines().position(|line| line.contains('\u{FFFD}')).unwrap_or(0) + 1;
        return Err(SettingsError::Invalid { file: file.into(), line, problem: "The file is not valid UTF-8".into() });
    }
    Ok(text.into_owned())
}

pub(crate) fn replace(file: &Path, text: &str) -> io::Result<()> {
    // A file linked from a dotfiles repository stays linked.
    let file = fs::canonicalize(file).unwrap_or_else(|_| file.into());
    let folder = file.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(&file) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&file)?;
    Ok(())
}

/// A file of up to 1 MiB that must exist, in any encoding that settings can have.
pub fn read_text(file: &Path) -> Result<String, SettingsError> {
    file.metadata().map_err(|source| SettingsError::Io { file: file.into(), source })?;
    read_up_to(file, 1)
}

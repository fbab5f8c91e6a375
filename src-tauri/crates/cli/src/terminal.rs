//! Writing to and reading from the person's terminal.

use std::io::{self, Read, Write};
use std::time::{Duration, SystemTime};

use serde_json::Value;
use treadle_engine::Error;

/// Prints a line of the result. A reader that has gone, as `head` does, is no error.
pub fn print(line: &str) -> Result<(), Error> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(crate::system_error(error)),
        _ => Ok(()),
    }
}

/// Each entry is there for scripts and for people.
pub fn print_list(entries: Vec<(Value, String)>, is_json: bool, if_empty: &str) -> Result<(), Error> {
    if is_json {
        return print(&entries.into_iter().map(|(object, _)| object).collect::<Value>().to_string());
    }
    if entries.is_empty() {
        tell(if_empty);
    }
    entries.iter().try_for_each(|(_, line)| print(&one_line(line)))
}

/// Prints a line for the person.
pub fn tell(line: &str) {
    // With standard error closed there is nowhere left to say so.
    writeln!(io::stderr(), "{}", harmless(line)).ok();
}

/// With no terminal, nobody agrees.
pub fn agrees(question: &str) -> Result<bool, Error> {
    if !io::IsTerminal::is_terminal(&io::stdin()) {
        return Ok(false);
    }
    tell(question);
    let answer = io::stdin().lines().next().transpose().map_err(crate::system_error)?;
    Ok(answer.is_some_and(|answer| ["y", "Y", "yes"].contains(&answer.trim())))
}

/// The text with control and direction characters spelled out, so that it cannot redraw what is shown.
pub fn harmless(text: &str) -> String {
    let is_active = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_active(c) { c.escape_unicode().to_string() } else { c.to_string() }).collect()
}

/// As `harmless`, for an entry of a list, which must not pose as two.
pub fn one_line(text: &str) -> String {
    harmless(text).replace('\n', "\\n")
}

/// `time` is in milliseconds since 1970.
pub fn seconds_until(time: u64) -> f64 {
    (SystemTime::UNIX_EPOCH + Duration::from_millis(time))
        .duration_since(SystemTime::now())
        .unwrap_or_default()
        .as_secs_f64()
}

/// Standard input, up to one byte past `limit`, so that too much is refused without reading it all.
pub fn read_input(limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes).map_err(crate::system_error)?;
    if bytes.len() > limit {
        return Err(Error::invalid(format!("Standard input is longer than {limit} bytes.")));
    }
    let text = String::from_utf8(bytes).map_err(|_| Error::invalid("Standard input is not UTF-8 text."))?;
    Ok(text.trim_start_matches('\u{FEFF}').into())
}

/// For a file or a pipe it is left as it is.
pub fn print_document(text: &str) -> Result<(), Error> {
    if io::IsTerminal::is_terminal(&io::stdout()) { print(&harmless(text)) } else { print(text) }
}

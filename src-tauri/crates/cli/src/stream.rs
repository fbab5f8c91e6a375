//! Lines of JSON: `stream-json` in both directions, and `treadle events`.

use std::collections::HashMap;
use std::io::{BufRead, ErrorKind, Read, Write, stdin, stdout};

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use serde_json::{Value, json};
use treadle_api::{ThreadId, limits};
use treadle_engine::{Engine, Error, Records};

use crate::{system_error, terminal};

/// A message at its limit, however it is escaped.
const LINE_BYTES: u64 = 7 * limits::MESSAGE_BYTES as u64;

pub async fn events(engine: &Engine, thread: &ThreadId, after: u64, follows: bool) -> Result<(), Error> {
    let mut pages = engine.records(thread, after)?;
    while let Some(Records { records, has_more }) = pages.next().await.transpose()? {
        match records.iter().try_for_each(|record| writeln!(stdout(), "{record}")) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(system_error(error)),
            Ok(()) if follows || has_more => {}
            _ => break,
        }
    }
    Ok(())
}

/// Prints the model's replies and the results of its calls, until the run has ended.
pub async fn print_run(mut batches: BoxStream<'static, Result<Records, Error>>, thread: ThreadId) -> Result<(), Error> {
    let (mut ids, mut has_started) = (HashMap::new(), false);
    while let Some(batch) = batches.next().await {
        for mut record in batch?.records {
            let message = match record["type"].take().as_str() {
                Some("run_started") => {
                    has_started = true;
                    continue;
                }
                // What a crash had left open is closed first.
                Some("run_ended") if has_started => return Ok(()),
                Some("assistant") => {
                    for block in record["content"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut)
                    {
                        ids.extend(block.shift_remove("item").map(|item| (item.to_string(), block["id"].clone())));
                    }
                    json!({"role": "assistant", "model": record["model"], "content": record["content"], "usage": record["usage"]})
                }
                Some("result") => {
                    let Some(id) = ids.remove(&record["item"].to_string()) else { continue };
                    let result = json!({"type": "tool_result", "tool_use_id": id, "content": record["text"], "is_error": record["status"] != "succeeded"});
                    json!({"role": "user", "content": [result]})
                }
                _ => continue,
            };
            terminal::print(&json!({"type": message["role"], "message": message, "session_id": thread}).to_string())?;
        }
    }
    Ok(())
}

/// The text of the next message on standard input. None at the end.
pub async fn next_message() -> Result<Option<String>, Error> {
    next_line().await?.map(|line| text_of(&line)).transpose()
}

/// The next one that is not blank, cut at a limit. None at the end.
pub async fn next_line() -> Result<Option<String>, Error> {
    let read = || {
        let (mut input, mut line) = (stdin().lock(), String::new());
        while line.trim().is_empty() {
            line.clear();
            if input.by_ref().take(LINE_BYTES).read_line(&mut line)? == 0 {
                return Ok(None);
            }
        }
        std::io::Result::Ok(Some(line))
    };
    let line = tokio::task::spawn_blocking(read).await.map_err(system_error)?;
    line.map_err(|error| Error::invalid(format!("Standard input cannot be read: {error}.")))
}

fn text_of(line: &str) -> Result<String, Error> {
    let record: Value = line
        .trim_start_matches('\u{FEFF}')
        .parse()
        .map_err(|error| Error::invalid(format!("A line of input is no JSON: {error}.")))?;
    let text = match &record["message"]["content"] {
        _ if record["type"] != "user" => None,
        Value::Array(blocks) => {
            let texts = blocks.iter().map(|block| block["text"].as_str().filter(|_| block["type"] == "text"));
            texts.collect::<Option<Vec<_>>>().map(|texts| texts.join("\n"))
        }
        content => content.as_str().map(String::from),
    };
    text.ok_or_else(|| {
        Error::invalid("A line of input is no message of text.")
            .hint(r#"As in: {"type": "user", "message": {"content": "Fix it"}}"#)
    })
}

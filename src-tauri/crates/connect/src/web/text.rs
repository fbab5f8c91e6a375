//! From a page's bytes to text.
//!
//! HTML and PDF are converted by another process, with limits of time and memory: a hostile file can exhaust a parser's
//! stack or heap, and that must not end the host.

use std::io::{Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use treadle_exec::{End, Invocation, Processes};

use super::Page;

/// The hidden first argument that makes a program call [`converter_main`].
pub const CONVERT_ARGUMENT: &str = "__text";
const TEXT_BYTES: usize = 2 << 20;
const UNREAD: [&str; 10] = ["head", "script", "style", "noscript", "template", "svg", "iframe", "nav", "img", "button"];

pub(super) async fn of(bytes: &[u8], kind: &str, processes: &Processes) -> Result<Page, String> {
    if bytes.starts_with(b"%PDF-") {
        let text = convert("pdf", bytes, processes).await?;
        return if text.is_empty() {
            Err("The PDF has no text. It may be a scan".into())
        } else {
            Ok(Page { title: String::new(), text })
        };
    }
    let text = decode(bytes, kind);
    let start = text[..text.floor_char_boundary(256 * 1024)].to_ascii_lowercase();
    if text.contains('\0') || ["image/", "audio/", "video/"].iter().any(|media| kind.starts_with(media)) {
        return Err(format!("It is no text, page or PDF, but {kind}"));
    }
    let is_html = kind.contains("html") || (kind.is_empty() && start.contains("<html"));
    if !is_html {
        return Ok(Page { title: String::new(), text: text[..text.floor_char_boundary(TEXT_BYTES)].into() });
    }
    let title = start
        .find("<title")
        .and_then(|at| Some(at + start[at..].find('>')? + 1))
        .and_then(|at| text.get(at..at + start[at..].find("</title")?));
    Ok(Page { title: plain(title.unwrap_or_default()), text: convert("html", text.as_bytes(), processes).await? })
}

/// One line without tags, and with the usual entities spelled out.
pub(super) fn plain(html: &str) -> String {
    let mut pieces = html.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(first, |text, piece| text + piece.split_once('>').map_or(piece, |(_, rest)| rest));
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&#x27;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    let text = entities.iter().fold(text, |text, (entity, meant)| text.replace(entity, meant));
    text.split_whitespace().take(80).collect::<Vec<_>>().join(" ")
}

fn decode(bytes: &[u8], kind: &str) -> String {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    let named = [kind, &head].into_iter().find_map(|text| {
        let label = text.split_once("charset=")?.1.trim_start_matches(['"', '\'']);
        Encoding::for_label(label.split(['"', '\'', ';', ' ', '>', '/']).next()?.as_bytes())
    });
    named.unwrap_or(if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }).decode(bytes).0.into()
}

async fn convert(kind: &str, bytes: &[u8], processes: &Processes) -> Result<String, String> {
    let argv = vec![processes.launcher().into(), CONVERT_ARGUMENT.into(), kind.into()];
    // Windows refuses a limit that it cannot keep, so there the deadline is the only one.
    let memory_mb = cfg!(unix).then_some(1024);
    let invocation = Invocation { memory_mb, ..Invocation::new(argv, Path::new("/"), Duration::from_secs(30)) };
    match processes.exchange(invocation, bytes, TEXT_BYTES).await.map_err(|error| error.to_string())? {
        done if done.end == End::Exited(0) => Ok(String::from_utf8_lossy(&done.output).trim().into()),
        _ => Err(format!("Its {} could not be read", kind.to_uppercase())),
    }
}

/// Turns its standard input into text.
pub fn converter_main() -> ExitCode {
    let convert = || {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).ok()?;
        let text = match std::env::args_os().nth(2).is_some_and(|kind| kind == "pdf") {
            true => pdf_extract::extract_text_from_mem(&bytes).ok()?,
            false => htmd::HtmlToMarkdown::builder()
                .skip_tags(UNREAD.into())
                .build()
                .convert(String::from_utf8_lossy(&bytes))
                .ok()?,
        };
        std::io::stdout().write_all(text.as_bytes()).ok()
    };
    convert().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

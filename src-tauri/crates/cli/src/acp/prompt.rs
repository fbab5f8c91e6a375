//! An editor's prompt as a message.

use std::path::Path;

use serde_json::Value;
use treadle_engine::{Error, markdown, mention_of};

/// None unless it is a file in the folder. Zed writes a selection as `#L5:10`.
fn mention(uri: &str, folder: &Path) -> Option<String> {
    let url: url::Url = uri.parse().ok()?;
    let lines = url.fragment().and_then(|fragment| {
        let mut numbers =
            fragment.strip_prefix('L')?.split([':', '-']).map(|it| it.trim_start_matches('L').parse().ok());
        let first = numbers.next()??;
        Some((first, numbers.next().flatten().unwrap_or(first)))
    });
    Some(mention_of(url.to_file_path().ok()?.strip_prefix(folder).ok()?.to_str()?, lines))
}

pub fn text(blocks: &Value, folder: &Path) -> Result<String, Error> {
    let piece = |block: &Value| match block["type"].as_str()? {
        "text" => block["text"].as_str().map(String::from),
        "resource_link" => {
            block["uri"].as_str().map(|uri| format!(" {} ", mention(uri, folder).as_deref().unwrap_or(uri)))
        }
        // The editor's copy may have changes that are not saved.
        "resource" => {
            let (uri, text) = block["resource"]["uri"].as_str().zip(block["resource"]["text"].as_str())?;
            Some(format!("\n\nThis is {uri} as my editor has it:\n{}\n\n", markdown::fenced("", text)))
        }
        _ => None,
    };
    let pieces = blocks.as_array().and_then(|blocks| blocks.iter().map(piece).collect::<Option<String>>());
    pieces
        .map(|text| text.trim().into())
        .ok_or_else(|| Error::invalid("A prompt can hold text, links and text files, and no image or sound."))
}

//! What an MCP server sends, as text and at most one image.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

#[derive(Default)]
pub struct Content {
    pub text: String,
    pub image: Option<Vec<u8>>,
}

impl Content {
    /// Of a tool's result, a resource or a prompt.
    pub fn of(reply: &Value) -> Self {
        let mut content = Self::default();
        let blocks = ["content", "contents", "messages"].into_iter().filter_map(|key| reply[key].as_array()).flatten();
        let parts: Vec<_> = blocks.map(|block| content.take(block.get("content").unwrap_or(block))).collect();
        content.text = match reply.get("structuredContent") {
            Some(structured) if parts.is_empty() => structured.to_string(),
            _ => parts.join("\n"),
        };
        content
    }

    fn take(&mut self, block: &Value) -> String {
        let block = block.get("resource").unwrap_or(block);
        let (text, bytes) = (|key: &str| block[key].as_str(), block["data"].as_str().or(block["blob"].as_str()));
        match (
            text("text"),
            bytes.and_then(|bytes| BASE64_STANDARD.decode(bytes).ok()),
            text("mimeType").unwrap_or("data"),
        ) {
            (Some(text), ..) => text.into(),
            (_, Some(bytes), kind) if kind.starts_with("image/") && self.image.is_none() => {
                self.image = Some(bytes);
                "[An image]".into()
            }
            (_, Some(bytes), kind) if kind.starts_with("text/") => String::from_utf8_lossy(&bytes).into(),
            (_, Some(bytes), kind) => format!("[{} bytes of {kind}, left out]", bytes.len()),
            _ => format!("[The resource {} at {}]", block["name"], block["uri"]),
        }
    }
}

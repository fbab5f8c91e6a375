//! Estimates of tokens. They are high for English, and about right for code and for Chinese.

use treadle_llm::{Block, Message, Tool};

pub const BYTES_PER_TOKEN: usize = 3;
/// The most that vendors charge for an image of the size that is sent, roughly.
const IMAGE_TOKENS: u64 = 1600;
/// Roles, ids and the like.
const FRAME_TOKENS: u64 = 8;

pub fn of_bytes(bytes: usize) -> u64 {
    bytes.div_ceil(BYTES_PER_TOKEN) as u64
}

pub fn of_images(count: usize) -> u64 {
    count as u64 * IMAGE_TOKENS
}

pub fn of_prefix(system: &str, tools: &[Tool]) -> u64 {
    let tool = |tool: &Tool| tool.name.len() + tool.description.len() + tool.schema.to_string().len();
    of_bytes(system.len() + tools.iter().map(tool).sum::<usize>())
}

pub fn of_message(message: &Message) -> u64 {
    let block = |block: &Block| match block {
        Block::Text { text } | Block::Reasoning { text, .. } => of_bytes(text.len()),
        Block::Call(call) => FRAME_TOKENS + of_bytes(call.name.len() + call.arguments.len()),
    };
    FRAME_TOKENS
        + match message {
            Message::User { text, images } | Message::Result { text, images, .. } => {
                of_bytes(text.len()) + of_images(images.len())
            }
            Message::Assistant { blocks, .. } => blocks.iter().map(block).sum(),
        }
}

pub fn of_messages(messages: &[Message]) -> u64 {
    messages.iter().map(of_message).sum()
}

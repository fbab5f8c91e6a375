//! Any bytes, read as any protocol's stream.

use treadle_llm::{Block, Protocol, Reply, decode};

/// The result does not depend on how the bytes arrive, and a reply keeps its promises. Says whether one was read.
pub fn check(data: &[u8]) -> bool {
    let size = usize::from(data.last().copied().unwrap_or(0)) + 1;
    let is_read = |protocol| {
        let (whole, in_parts) = (decode(protocol, [data]), decode(protocol, data.chunks(size)));
        assert_eq!(whole.clone().map(without_ids).ok(), in_parts.map(without_ids).ok());
        whole.is_ok()
    };
    Protocol::ALL.map(is_read).contains(&true)
}

/// A missing id is made up at random.
fn without_ids(mut reply: Reply) -> Reply {
    let mut ids = std::collections::HashSet::new();
    for block in &mut reply.blocks {
        match block {
            Block::Text { text } => assert!(!text.trim().is_empty()),
            Block::Call(call) => {
                assert!(!call.id.trim().is_empty() && !call.name.trim().is_empty());
                assert!(ids.insert(std::mem::take(&mut call.id)));
            }
            Block::Reasoning { .. } => {}
        }
    }
    reply
}

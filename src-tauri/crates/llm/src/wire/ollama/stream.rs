use crate::wire::{Decoder, Flow, Report, append, arguments, check_count, items, text};
use crate::{Block, Call, Error, Progress, Reply, StopReason, Usage, frames};

#[derive(Default)]
pub(in crate::wire) struct Stream {
    text: String,
    thinking: String,
    calls: Vec<Call>,
    hit_limit: bool,
    usage: Usage,
}

impl Decoder for Stream {
    fn read(&mut self, data: &str, report: &mut Report<'_>) -> Result<Flow, Error> {
        let event = frames::parse(data)?;
        if !event["error"].is_null() {
            return Err(Error::reported(None, &event));
        }
        let message = &event["message"];
        append(&mut self.thinking, text(&message["thinking"]), Progress::Reasoning, report);
        append(&mut self.text, text(&message["content"]), Progress::Text, report);
        for call in items(&message["tool_calls"]) {
            let (name, arguments) = (text(&call["function"]["name"]), arguments(&call["function"]["arguments"]));
            report(Progress::Calling { name });
            report(Progress::Arguments(&arguments));
            self.calls.push(Call { id: text(&call["id"]).into(), name: name.into(), arguments, cut: false });
        }
        check_count(self.calls.len())?;
        if event["done"] != true {
            return Ok(Flow::Advanced);
        }
        self.hit_limit = event["done_reason"] == "length";
        self.usage.input_tokens = event["prompt_eval_count"].as_u64().unwrap_or(0);
        self.usage.output_tokens = event["eval_count"].as_u64().unwrap_or(0);
        Ok(Flow::Ended)
    }

    fn finish(self: Box<Self>) -> Reply {
        let mut blocks = vec![Block::Reasoning { text: self.thinking, opaque: None }, Block::Text { text: self.text }];
        blocks.extend(self.calls.into_iter().map(Block::Call));
        Reply {
            blocks,
            stop: if self.hit_limit { StopReason::Length } else { StopReason::Finished },
            usage: self.usage,
        }
    }
}

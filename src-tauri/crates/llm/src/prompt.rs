//! A request as a server gets it: less what it has objected to, and within what the model can do.

use crate::concession::{Conceded, Concession};
use crate::effort::Thinking;
use crate::history::Target;
use crate::{Protocol, Request};

/// For Anthropic's protocol, which takes no request without a limit.
const UNKNOWN_OUTPUT_TOKENS: u32 = 16_384;

#[derive(Clone, Copy)]
pub(crate) struct Prompt<'a> {
    pub protocol: Protocol,
    pub request: Request<'a>,
    pub conceded: &'a Conceded,
}

impl<'a> Prompt<'a> {
    pub fn keeps(&self, part: Concession) -> bool {
        !self.conceded.parts.contains(&part)
    }

    pub fn system(&self) -> Option<&'a str> {
        Some(self.request.system).filter(|system| !system.trim().is_empty())
    }

    /// A budget relies on it, so it is never above the one that was asked for, and never missing if one was.
    pub fn output_limit(&self) -> Option<u32> {
        let facts = self.request.facts;
        let required = (self.protocol == Protocol::Anthropic).then_some(UNKNOWN_OUTPUT_TOKENS);
        let asked = self.request.max_output_tokens.or(facts.usual_output_tokens).or(required)?;
        [Some(asked), facts.max_output_tokens, self.conceded.output_limit].into_iter().flatten().min()
    }

    pub fn thinking(&self) -> Thinking {
        let Request { facts, reasoning, effort, .. } = self.request;
        match self.keeps(Concession::ReasoningOptions) {
            true => facts.reasoning.thinking(reasoning, effort, self.output_limit()),
            false => Thinking::Unasked,
        }
    }

    pub fn target(&self) -> Target<'a> {
        let is_blind = self.request.facts.images == Some(false);
        Target {
            origin: self.request.origin,
            protocol: self.protocol,
            images_from: if is_blind { usize::MAX } else { self.conceded.images_from },
            reasoning_from: self.conceded.reasoning_from,
        }
    }
}

//! From how hard the user wants a model to think, to what that model can be asked.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Low,
    Medium,
    High,
    Max,
}

/// Every level that some vendor has, in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Off,
    Minimal,
    Low,
    Medium,
    High,
    XHigh,
    Max,
}

/// How a model is asked to reason. Levels are in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reasoning {
    Never,
    /// It always does, at a level of its own.
    Fixed,
    /// With a number of tokens.
    Budget {
        least: u32,
        most: u32,
        can_stop: bool,
    },
    Levels(&'static [Level]),
    /// It may take these levels, so it is asked only when the user has chosen an effort.
    Perhaps(&'static [Level]),
}

/// What one request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thinking {
    Unasked,
    Off,
    /// The lowest level that the model has.
    Least(Level),
    /// As much as the model likes. The level is for a protocol that must name one.
    Usual(Level),
    Chosen(Level),
    Tokens(u32),
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "none",
            Self::Minimal => "minimal",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::XHigh => "xhigh",
            Self::Max => "max",
        }
    }
}

impl Effort {
    /// Of two that are equally near, the higher.
    fn nearest(self, levels: &[Level]) -> Option<Level> {
        let wanted = match self {
            Self::Low => Level::Low,
            Self::Medium => Level::Medium,
            Self::High => Level::High,
            Self::Max => Level::Max,
        };
        levels.iter().rev().copied().min_by_key(|level| (*level as u8).abs_diff(wanted as u8))
    }
}

impl Default for Reasoning {
    fn default() -> Self {
        Self::Perhaps(&[Level::Low, Level::Medium, Level::High])
    }
}

impl Reasoning {
    /// A budget takes at most half of `limit`, which leaves the rest for the answer.
    pub fn thinking(self, is_wanted: bool, effort: Option<Effort>, limit: Option<u32>) -> Thinking {
        let asked = match (self, is_wanted, effort) {
            (Self::Budget { least, most, can_stop }, ..) => {
                let limit = limit.unwrap_or(u32::MAX);
                let tokens = tokens_for(effort).min(most).min(limit / 2);
                match is_wanted && tokens >= least {
                    true => Some(Thinking::Tokens(tokens)),
                    false if can_stop => Some(Thinking::Off),
                    false => (least < limit).then_some(Thinking::Tokens(least)),
                }
            }
            (Self::Levels(levels) | Self::Perhaps(levels), true, Some(effort)) => {
                effort.nearest(levels).map(Thinking::Chosen)
            }
            (Self::Levels(levels), true, None) => Effort::Medium.nearest(levels).map(Thinking::Usual),
            (Self::Levels(levels), false, _) => levels.first().copied().map(Thinking::Least),
            (Self::Never | Self::Fixed | Self::Perhaps(_), ..) => None,
        };
        asked.unwrap_or(Thinking::Unasked)
    }
}

fn tokens_for(effort: Option<Effort>) -> u32 {
    match effort {
        Some(Effort::Low) => 2_000,
        Some(Effort::Medium) => 8_000,
        Some(Effort::High) | None => 16_000,
        Some(Effort::Max) => u32::MAX,
    }
}

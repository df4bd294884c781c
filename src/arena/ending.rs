//! Why a game ended, and what can go wrong while the runner waits for an engine.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Termination {
    Rules,
    Resignation,
    Adjudication,
    MoveLimit,
    Crash,
    Hang,
    Time,
    IllegalMove,
    Flood,
}

impl Termination {
    /// Whether the loser misbehaved.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Crash | Self::Hang | Self::Time | Self::IllegalMove | Self::Flood)
    }

    /// Whether the loser took too long.
    pub fn is_delay(self) -> bool {
        matches!(self, Self::Hang | Self::Time)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Resignation => "resignation",
            Self::Adjudication => "adjudication",
            Self::MoveLimit => "move limit",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Time => "time forfeit",
            Self::IllegalMove => "illegal move",
            Self::Flood => "flood",
        }
    }

    pub fn because(self, detail: impl Display) -> EngineError {
        EngineError::Loss(self, detail.to_string())
    }
}

/// An engine that names no legal move loses.
impl From<crate::Error> for EngineError {
    fn from(error: crate::Error) -> Self {
        Termination::IllegalMove.because(excerpt(&error.to_string()))
    }
}

/// Why an engine gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineError {
    /// The engine loses the game, for a reason and with the particulars.
    Loss(Termination, String),
    /// The deadline passed. Whoever set it knows whether that is a hang or a flag fall.
    Late,
    /// The match is ending, and this game does not count.
    Stopped,
    /// No game can be played as the match is set up.
    Fatal(String),
}

impl EngineError {
    pub fn fatal(cause: impl Display) -> Self {
        Self::Fatal(cause.to_string())
    }

    /// Replaces `Late` by the fault that a missed deadline is for the caller.
    pub fn if_late(self, meaning: impl FnOnce() -> Self) -> Self {
        if self == Self::Late { meaning() } else { self }
    }
}

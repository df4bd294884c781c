//! What a user asks of a DXP conversation, and what they hear of it.

use std::time::Duration;

use super::Finished;
use crate::engine::Go;
use crate::games::draughts::Variant;
use crate::position::Position;

#[derive(Clone, Debug)]
pub struct DxpConfig {
    /// DXP cannot name the rules, so both sides must be told them.
    pub variant: &'static Variant,
    pub name: String,
    /// The games to ask for. Without it Damier follows.
    pub challenge: Option<Challenge>,
    /// After how many games to stop.
    pub games: Option<u32>,
    /// Limits on each search, besides the clock.
    pub limits: Go,
    /// Sent before each game.
    pub chat: Option<String>,
    /// How long the peer may be silent once its clock has run out, or outside a game.
    pub timeout: Option<Duration>,
}

#[derive(Clone, Debug)]
pub struct Challenge {
    pub time: Duration,
    pub moves: u16,
    pub setup: Option<Position>,
}

#[derive(Debug)]
pub enum Notice {
    Chat(String),
    /// Something the peer got wrong, after which the conversation goes on.
    Fault(String),
    Game(Box<Finished>),
}

/// Why a conversation ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DisconnectReason {
    /// All the games were played, or the user has had enough.
    Done,
    /// The peer left between games.
    PeerLeft,
    Failed(String),
}

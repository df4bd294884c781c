//! An engine as the referee sees it, whichever protocol it speaks.

mod dxp;
mod gomocup;
mod hub;
mod hub1;
mod piped;
mod socket;
mod ugi;

use std::time::{Duration, Instant};

pub use piped::{BestMoveReply, EngineLine, PipedEngine, SearchMode};

use anyhow::{Result, anyhow};

use super::config::Timeouts;
use super::ending::EngineError;
use super::limit::{EngineLimit, GameClock};
use super::spec::{Protocol, Spec, keyword};
use super::stop::MatchStop;
use super::traffic::IoLog;
use crate::position::{GameType, Move, Position};
use crate::text::{excerpt, none_of};
use crate::types::{Evaluation, GameResult};

/// The settings with which an engine is started.
pub struct Launch<'a> {
    pub spec: &'a Spec,
    pub game: GameType,
    pub timeouts: &'a Timeouts,
    /// The number of the runner's thread that uses the engine.
    pub thread: u16,
    pub stop: &'a MatchStop,
    pub io_log: IoLog,
}

/// An engine is to move.
pub struct Turn<'a> {
    /// Where moves are simultaneous, it holds the first player's, which must not be passed on.
    pub position: &'a Position,
    pub limit: EngineLimit,
    pub clocks: [Option<GameClock>; 2],
    /// How long to wait for the move.
    pub allowance: Duration,
}

impl Turn<'_> {
    fn own_clock(&self) -> Option<GameClock> {
        self.clocks[self.position.side_to_move().index()]
    }
}

pub struct EngineMove {
    pub mv: Move,
    pub stats: SearchStats,
    /// The time from the request to the reply.
    pub time: Duration,
    /// Each change of the search's best move, with its time. `None` is an illegal move.
    pub best_moves: Vec<(Duration, Option<Move>)>,
}

/// What an engine said of its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchStats {
    pub score: Option<Evaluation>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl SearchStats {
    fn update(&mut self, later: Self) {
        // Keep the depth at which the latest score was found.
        if later.score.is_some() || self.score.is_none() {
            self.depth = later.depth.or(self.depth);
        }
        self.score = later.score.or(self.score);
        self.nodes = later.nodes.or(self.nodes);
    }
}

/// A running engine. Dropping it kills its program.
pub trait Client: Send {
    /// What the engine calls itself.
    fn id(&self) -> Option<&str>;

    /// Waits until the engine is ready. Damier takes the seed, which makes its games repeatable.
    fn new_game(&mut self, seed: u32, deadline: Instant) -> Result<(), EngineError>;

    /// `meanwhile` is called now and then during the wait.
    fn think(
        &mut self,
        turn: &Turn,
        meanwhile: &mut dyn FnMut(),
    ) -> Result<EngineMove, EngineError>;

    /// Starts to ponder during the opponent's turn. Any fault shows in the next `think`.
    fn ponder(&mut self, _turn: &Turn) {}

    /// Reads what the engine has written while pondering, without waiting.
    fn poll_pondering(&mut self) {}

    fn end_game(&mut self, outcome: GameResult, deadline: Instant) -> Result<(), EngineError>;

    fn quit(&mut self);
}

/// Refuses what an engine's protocol cannot carry.
pub fn check(spec: &Spec, game: GameType, concurrency: u16) -> Result<()> {
    let (protocol, variant) = (keyword(&spec.protocol), game.variant());
    let is_playable = match spec.protocol {
        Protocol::Ugi | Protocol::Uci => true,
        Protocol::Hub => variant.is_some(),
        Protocol::Gomocup => game.gomoku_rules().is_some(),
        Protocol::Hub1 | Protocol::Dxp => {
            variant.is_some_and(|rules| rules.board.square_count() == 50 && !rules.huffing)
        }
    };
    match spec.protocol {
        _ if !is_playable => Err(anyhow!("proto={protocol} cannot carry this game")),
        Protocol::Hub1 if spec.limit.nodes.is_some() => {
            Err(anyhow!("Hub 1 has no node limit: give this engine tc=, movetime= or depth="))
        }
        _ if spec.ponders && game.is_simultaneous() => {
            Err(anyhow!("{game} has no turn of the opponent's to ponder in"))
        }
        Protocol::Dxp => dxp::check(spec, concurrency),
        _ => Ok(()),
    }
}

/// The limit that an engine is told, and held to.
pub fn limit(spec: &Spec) -> EngineLimit {
    if spec.protocol == Protocol::Dxp { dxp::nearest_limit(spec.limit) } else { spec.limit }
}

/// Starts an engine, and shakes hands with it.
pub fn start(launch: &Launch) -> Result<Box<dyn Client>, EngineError> {
    let spec = launch.spec;
    if let (Protocol::Dxp, Some(variant)) = (spec.protocol, launch.game.variant()) {
        let socket = socket::Socket::open(launch, variant)?;
        return Ok(Box::new(dxp::Dxp::new(socket, spec, variant, launch.timeouts.start_timeout)));
    }
    Ok(Box::new(PipedEngine::start(launch)?))
}

/// The options to set, spelt as they are declared. Engines pass over a mistyped name in silence.
fn declared_options<'a>(
    spec: &'a Spec,
    declared: &[&'a str],
) -> Result<Vec<(&'a str, &'a str)>, EngineError> {
    let spell = |name: &'a str| match declared.iter().find(|known| known.eq_ignore_ascii_case(name))
    {
        Some(&known) => Ok(known),
        None if declared.is_empty() || spec.has_hidden_options => Ok(name),
        None => Err(EngineError::Fatal(format!(
            "{} (it has {}; hidden-options sends others too)",
            none_of("option", name, declared.iter().copied()),
            excerpt(&declared.join(", "))
        ))),
    };
    spec.options.iter().map(|(name, value)| Ok((spell(name)?, value.as_str()))).collect()
}

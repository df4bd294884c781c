//! An engine as the referee sees it, whichever protocol it speaks.

mod dxp;
mod hub;
mod hub1;
mod socket;
mod ugi;

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::child::Child;
use super::config::MatchConfig;
use super::ending::EngineError;
use super::limit::{EngineLimit, GameClock};
use super::spec::{Protocol, Spec, keyword};
use super::stop::MatchStop;
use crate::error::Failure;
use crate::game::{Evaluation, Outcome};
use crate::games::draughts::Variant;
use crate::rules::{Move, Position};
use crate::text::printable;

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
    /// From the request to the reply.
    pub time: Duration,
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
        self.score = later.score.or(self.score);
        self.depth = later.depth.or(self.depth);
        self.nodes = later.nodes.or(self.nodes);
    }
}

/// Dropping a player kills its program.
pub trait Client: Send {
    /// Waits until the engine is ready. Damier takes the seed, which makes its games repeatable.
    fn new_game(&mut self, seed: u32, deadline: Instant) -> Result<(), EngineError>;

    fn think(&mut self, turn: &Turn) -> Result<EngineMove, EngineError>;

    /// After an error the engine is started afresh, but the result stands.
    fn end_game(&mut self, _outcome: Outcome, _deadline: Instant) -> Result<(), EngineError> {
        Ok(())
    }

    fn quit(&mut self);
}

/// Refuses what an engine's protocol cannot carry.
pub fn check(spec: &Spec, variant: Option<&Variant>, concurrency: u16) -> Result<(), Failure> {
    let protocol = keyword(&spec.protocol);
    let is_playable = match spec.protocol {
        Protocol::Ugi | Protocol::Uci => true,
        Protocol::Hub => variant.is_some(),
        Protocol::Hub1 | Protocol::Dxp => {
            variant.is_some_and(|rules| rules.board.square_count() == 50 && !rules.huffing)
        }
    };
    match spec.protocol {
        _ if !is_playable => Err(format!("proto={protocol} cannot carry this game").into()),
        Protocol::Hub1 if spec.limit.nodes.is_some() => {
            Err("Hub 1 has no node limit: give this engine tc=, movetime= or depth=".into())
        }
        Protocol::Dxp => dxp::check(spec, concurrency),
        _ => Ok(()),
    }
}

/// The limit that an engine is told, and held to.
pub fn limit(spec: &Spec) -> EngineLimit {
    if spec.protocol == Protocol::Dxp { dxp::nearest_limit(spec.limit) } else { spec.limit }
}

/// Starts an engine for one of the runner's threads, and shakes hands with it.
pub fn start(
    config: &MatchConfig,
    engine: usize,
    thread: u16,
    stop: &MatchStop,
) -> Result<Box<dyn Client>, EngineError> {
    let spec = &config.engines[engine];
    let deadline = Instant::now() + config.patience.start_timeout;
    let child = || Child::start(spec, &spec.arguments, stop);
    Ok(match (spec.protocol, config.game.variant()) {
        (Protocol::Hub, Some(variant)) => {
            Box::new(hub::Hub::greet(child()?, spec, variant, deadline)?)
        }
        (Protocol::Hub1, Some(variant)) => {
            Box::new(hub1::Hub1::greet(child()?, spec, variant, deadline)?)
        }
        (Protocol::Dxp, Some(variant)) => {
            let socket = socket::Socket::open(spec, variant, thread, stop, deadline)?;
            Box::new(dxp::Dxp::new(socket, spec, variant, config.patience.start_timeout))
        }
        _ => Box::new(ugi::Ugi::greet(child()?, spec, config.game, deadline)?),
    })
}

/// An engine may take options that it does not declare, but more often the name is mistyped.
fn warn_of_undeclared(spec: &Spec, is_declared: impl Fn(&str) -> bool) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    for (option, _) in spec.options.iter().filter(|(option, _)| !is_declared(option)) {
        let warning = format!("warning: {} declares no option {option}", printable(&spec.name));
        if GIVEN.lock().is_ok_and(|mut given| given.insert(warning.clone())) {
            eprintln!("{warning}");
        }
    }
}

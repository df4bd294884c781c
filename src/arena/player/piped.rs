//! An engine on stdin and stdout. UGI, Gomocup and both kinds of Hub differ only in their [`Wire`].

use std::time::{Duration, Instant};

use super::{Client, EngineMove, Launch, SearchStats, Turn, gomocup, hub, hub1, ugi};
use crate::arena::child::{Child, TICK};
use crate::arena::ending::{EngineError, Termination};
use crate::arena::spec::Protocol;
use crate::position::{Family, Move, Position};
use crate::types::GameResult;

/// The longest time spent reading a pondering engine, since its opponent's clock is running.
const MAX_PONDER_POLL: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMode {
    Think,
    Ponder,
    /// Without a limit, until `stop`.
    Analyse,
}

/// One line of an engine. Moves are as it wrote them.
pub enum EngineLine {
    Info { stats: SearchStats, pv: Vec<String> },
    BestMoveReply(BestMoveReply),
    Ready,
    Other,
}

/// The end of a search.
#[derive(Clone, Debug, Default)]
pub struct BestMoveReply {
    pub best: Option<String>,
    /// The reply that the engine expects.
    pub ponder_move: Option<String>,
}

/// What a handshake tells of an engine.
pub struct EngineInfo {
    pub id: Option<String>,
    /// The protocol in which the engine answered.
    pub protocol: Protocol,
    /// Whether the engine is known to ponder. In Hub every engine must take the request.
    pub ponders: bool,
}

/// Writes a protocol's commands, as whole lines, and parses its replies.
pub trait Wire: Send {
    fn new_game(&mut self, seed: u32) -> String;

    fn position(&mut self, position: &Position) -> String;

    /// The limits, and the order to search.
    fn go(&self, turn: &Turn, mode: SearchMode) -> String;

    /// The command that is answered by [`EngineLine::Ready`].
    fn ping(&self) -> &'static str;

    fn ponder_hit(&self) -> &'static str;

    fn quit(&self) -> &'static str {
        "quit\n"
    }

    fn parse_line(&self, line: &str) -> Result<EngineLine, EngineError>;

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, crate::Error>;
}

pub struct PipedEngine {
    pub child: Child,
    pub wire: Box<dyn Wire>,
    pub info: EngineInfo,
    /// The expected reply that came with the engine's last move.
    ponder_move: Option<String>,
    pondering: Option<Pondering>,
}

struct Pondering {
    expected: Move,
    /// How long the engine may take to stop.
    stop_timeout: Duration,
    /// A fault is kept until the engine's own turn.
    search: Result<RunningSearch, EngineError>,
}

struct RunningSearch {
    started: Instant,
    stats: SearchStats,
    /// The first move of the main line, each time that it changed.
    best_moves: Vec<(Duration, String)>,
    reply: Option<BestMoveReply>,
}

impl RunningSearch {
    fn update(&mut self, line: EngineLine) {
        match line {
            EngineLine::Info { stats, pv } => {
                self.stats.update(stats);
                let is_new =
                    |first: &String| self.best_moves.last().is_none_or(|(_, last)| last != first);
                if let Some(first) = pv.into_iter().next().filter(is_new) {
                    self.best_moves.push((self.started.elapsed(), first));
                }
            }
            EngineLine::BestMoveReply(reply) => self.reply = Some(reply),
            EngineLine::Ready | EngineLine::Other => {}
        }
    }
}

impl PipedEngine {
    /// Starts the program, shakes hands with it, and sets its options.
    pub fn start(launch: &Launch) -> Result<Self, EngineError> {
        let Launch { spec, game, .. } = *launch;
        let deadline = Instant::now() + launch.timeouts.start_timeout;
        let mut child = Child::start(launch, &spec.arguments)?;
        let (wire, info) = match (spec.protocol, game.family()) {
            (Protocol::Hub, Family::Draughts(variant)) => {
                hub::handshake(&mut child, spec, variant, deadline)?
            }
            (Protocol::Gomocup, Family::Gomoku(rules)) => {
                gomocup::handshake(&mut child, spec, rules, deadline)?
            }
            (Protocol::Hub1, Family::Draughts(variant)) => {
                hub1::handshake(&mut child, spec, variant, deadline)?
            }
            _ => ugi::handshake(&mut child, spec, game, deadline)?,
        };
        Ok(Self { child, wire, info, ponder_move: None, pondering: None })
    }

    pub fn read_line(&mut self, deadline: Instant) -> Result<EngineLine, EngineError> {
        self.wire.parse_line(&self.child.read_line(deadline)?)
    }

    /// Starts a search, and tells when.
    pub fn go(&mut self, turn: &Turn, mode: SearchMode) -> Result<Instant, EngineError> {
        let request = self.wire.position(turn.position) + &self.wire.go(turn, mode);
        let started = Instant::now();
        self.child.send(&request, started + turn.allowance).map(|()| started)
    }

    /// The legal move that ends a search.
    pub fn chosen_move(
        &self,
        position: &Position,
        reply: &BestMoveReply,
    ) -> Result<Move, EngineError> {
        let none = || Termination::IllegalMove.because("it has a legal move, but gave none");
        Ok(self.wire.read_move(position, reply.best.as_deref().ok_or_else(none)?)?)
    }

    fn begin(&mut self, turn: &Turn, mode: SearchMode) -> Result<RunningSearch, EngineError> {
        let (started, stats) = (self.go(turn, mode)?, SearchStats::default());
        Ok(RunningSearch { started, stats, best_moves: Vec::new(), reply: None })
    }

    /// Goes on with the pondering if it was on the move that came, or else starts afresh. The
    /// engine's clock starts here.
    fn start_thinking(&mut self, turn: &Turn) -> Result<RunningSearch, EngineError> {
        match self.pondering.take() {
            Some(Pondering { expected, search, .. })
                if Some(expected) == turn.position.last_move() =>
            {
                let search = RunningSearch { started: Instant::now(), ..search? };
                if search.reply.is_none() {
                    self.child.send(self.wire.ponder_hit(), search.started + turn.allowance)?;
                }
                Ok(search)
            }
            missed => {
                missed.map_or(Ok(()), |pondering| self.stop_pondering(pondering))?;
                self.begin(turn, SearchMode::Think)
            }
        }
    }

    fn stop_pondering(
        &mut self,
        Pondering { stop_timeout, search, .. }: Pondering,
    ) -> Result<(), EngineError> {
        if search?.reply.is_some() {
            return Ok(());
        }
        let deadline = Instant::now() + stop_timeout;
        let as_hang = |error: EngineError| {
            error.if_late(|| Termination::Hang.because("it did not stop pondering"))
        };
        self.child.send("stop\n", deadline).map_err(as_hang)?;
        while !matches!(self.read_line(deadline).map_err(as_hang)?, EngineLine::BestMoveReply(_)) {}
        Ok(())
    }

    /// Takes in what a search has written so far, without waiting for more.
    fn read_pending(&mut self, search: &mut RunningSearch) -> Result<(), EngineError> {
        let began = Instant::now();
        while search.reply.is_none()
            && began.elapsed() < MAX_PONDER_POLL
            && let Some(line) = self.child.poll_line(Duration::ZERO)?
        {
            search.update(self.wire.parse_line(&line)?);
        }
        Ok(())
    }
}

impl Client for PipedEngine {
    fn id(&self) -> Option<&str> {
        self.info.id.as_deref()
    }

    fn new_game(&mut self, seed: u32, deadline: Instant) -> Result<(), EngineError> {
        self.ponder_move = None;
        self.child.send(&(self.wire.new_game(seed) + self.wire.ping()), deadline)?;
        while !matches!(self.read_line(deadline)?, EngineLine::Ready) {}
        Ok(())
    }

    fn think(
        &mut self,
        turn: &Turn,
        meanwhile: &mut dyn FnMut(),
    ) -> Result<EngineMove, EngineError> {
        let mut search = self.start_thinking(turn)?;
        let mut last_poll = search.started;
        let reply = loop {
            if let Some(reply) = search.reply.take() {
                break reply;
            }
            self.child.keep_waiting(search.started + turn.allowance)?;
            if last_poll.elapsed() >= TICK {
                meanwhile();
                last_poll = Instant::now();
            }
            if let Some(line) = self.child.poll_line(TICK)? {
                search.update(self.wire.parse_line(&line)?);
            }
        };
        let time = search.started.elapsed();
        let mv = self.chosen_move(turn.position, &reply)?;
        self.ponder_move = reply.ponder_move;
        let read =
            |(time, text): (_, String)| (time, self.wire.read_move(turn.position, &text).ok());
        let best_moves = search.best_moves.into_iter().map(read).collect();
        Ok(EngineMove { mv, stats: search.stats, time, best_moves })
    }

    fn ponder(&mut self, turn: &Turn) {
        let ponder_move = self.ponder_move.take();
        let Some(Ok(expected)) = ponder_move.map(|text| self.wire.read_move(turn.position, &text))
        else {
            return;
        };
        let mut position = turn.position.clone();
        if position.play(expected).is_ok() && position.ending().is_none() {
            let search = self.begin(&Turn { position: &position, ..*turn }, SearchMode::Ponder);
            self.pondering = Some(Pondering { expected, stop_timeout: turn.allowance, search });
        }
    }

    fn poll_pondering(&mut self) {
        self.pondering = self.pondering.take().map(|pondering| {
            let search = (pondering.search)
                .and_then(|mut search| self.read_pending(&mut search).map(|()| search));
            Pondering { search, ..pondering }
        });
    }

    fn end_game(&mut self, _outcome: GameResult, _deadline: Instant) -> Result<(), EngineError> {
        self.pondering.take().map_or(Ok(()), |pondering| self.stop_pondering(pondering))
    }

    fn quit(&mut self) {
        self.child.say_quit(self.wire.quit());
        self.child.await_exit();
    }
}

//! An engine under test, and the steps that checks are made of. Each step says in words what went
//! wrong.

use std::time::{Duration, Instant};

use super::positions::Positions;
use crate::arena::ending::{EngineError, Termination};
use crate::arena::limit::{EngineLimit, GameClock};
use crate::arena::player::{
    BestMoveReply, Client, EngineLine, Launch, PipedEngine, SearchMode, Turn,
};
use crate::arena::spec::{Protocol, keyword};
use crate::position::{Move, Position};
use crate::text::excerpt;

/// How long a search without a limit runs before it is told anything more.
const RUN_TIME: Duration = Duration::from_millis(200);
const DEFAULT_MARGIN: Duration = Duration::from_secs(1);

/// Why a check did not pass.
pub enum CheckError {
    Failed(String),
    /// It does not apply to this engine or this game.
    Skipped(&'static str),
}

pub type Checked<T = ()> = Result<T, CheckError>;

pub fn require(holds: bool, message: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(CheckError::Failed(message())) }
}

/// `late` says what did not come in time.
fn check_error(error: EngineError, late: &str) -> CheckError {
    CheckError::Failed(words(error, late))
}

fn words(error: EngineError, late: &str) -> String {
    match error {
        EngineError::Loss(Termination::Crash, detail) => format!("it crashed: {detail}"),
        EngineError::Loss(_, cause) | EngineError::Fatal(cause) => cause,
        EngineError::Late | EngineError::Stopped => late.into(),
    }
}

pub struct Probe<'a> {
    pub engine: PipedEngine,
    pub positions: &'a Positions,
    launch: &'a Launch<'a>,
}

/// A search that was asked for, and all that the engine has said of it.
pub struct SearchLog {
    pub position: Position,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub lines: Vec<Vec<String>>,
    pub reply: Option<BestMoveReply>,
}

impl<'a> Probe<'a> {
    pub fn start(launch: &'a Launch<'a>, positions: &'a Positions) -> Checked<Self> {
        let engine = PipedEngine::start(launch).map_err(|error| {
            let (protocol, time) = (keyword(&launch.spec.protocol), launch.timeouts.start_timeout);
            check_error(
                error,
                &format!("it did not finish the handshake of proto={protocol} in {time:?}"),
            )
        })?;
        let mut probe = Self { engine, positions, launch };
        // A brain has no board before its first game.
        if launch.spec.protocol == Protocol::Gomocup {
            probe.new_game()?;
        }
        Ok(probe)
    }

    pub fn speaks_hub(&self) -> bool {
        matches!(self.engine.info.protocol, Protocol::Hub | Protocol::Hub1)
    }

    /// How long an answer that is due at once may take.
    pub fn margin(&self) -> Duration {
        let given = self.launch.spec.margin_ms.or(self.launch.timeouts.margin_ms);
        given.map_or(DEFAULT_MARGIN, |margin| Duration::from_millis(margin.into()))
    }

    /// How long a search may take that no time limits.
    pub fn move_timeout(&self) -> Duration {
        self.launch.timeouts.move_timeout
    }

    pub fn new_game(&mut self) -> Checked {
        let time = self.launch.timeouts.start_timeout;
        let ready = self.engine.new_game(1, Instant::now() + time);
        ready.map_err(|error| {
            check_error(error, &format!("it was not ready for a new game in {time:?}"))
        })
    }

    pub fn send(&mut self, lines: &str) -> Checked {
        let sent = self.engine.child.send(lines, Instant::now() + self.move_timeout());
        sent.map_err(|error| check_error(error, "it does not read its input"))
    }

    pub fn set_position(&mut self, position: &Position) -> Checked {
        let lines = self.engine.wire.position(position);
        self.send(&lines)
    }

    /// Starts a search. The mover's clock is that of `limit`, and the opponent has hours.
    pub fn go(
        &mut self,
        position: &Position,
        limit: EngineLimit,
        mode: SearchMode,
    ) -> Checked<SearchLog> {
        let mut clocks = [limit.control.map(GameClock::new); 2];
        clocks[(!position.side_to_move()).index()] = "10000".parse().ok().map(GameClock::new);
        let turn = Turn { position, limit, clocks, allowance: self.move_timeout() };
        let sent = self.engine.go(&turn, mode);
        sent.map_err(|error| check_error(error, "it does not read its input"))?;
        Ok(SearchLog {
            position: position.clone(),
            depth: None,
            nodes: None,
            lines: Vec::new(),
            reply: None,
        })
    }

    /// Reads one line about a search, and tells whether it was the answer to a ping.
    fn read_line(
        &mut self,
        search: &mut SearchLog,
        deadline: Instant,
    ) -> Result<bool, EngineError> {
        match self.engine.read_line(deadline)? {
            EngineLine::Info { stats, pv } => {
                search.depth = search.depth.max(stats.depth);
                search.nodes = search.nodes.max(stats.nodes);
                search.lines.push(pv);
            }
            EngineLine::BestMoveReply(_) if search.reply.is_some() => {
                return Err(EngineError::fatal("it answered one search twice"));
            }
            EngineLine::BestMoveReply(reply) => search.reply = Some(reply),
            EngineLine::Ready => return Ok(true),
            EngineLine::Other => {}
        }
        Ok(false)
    }

    /// Lets a search without a limit run. Only Hub allows its answer to come unasked.
    pub fn let_run(&mut self, search: &mut SearchLog, awaited: &str) -> Checked {
        let deadline = Instant::now() + RUN_TIME;
        loop {
            match self.read_line(search, deadline) {
                Ok(_) => {}
                Err(EngineError::Late) => break,
                Err(error) => return Err(check_error(error, "")),
            }
        }
        require(search.reply.is_none() || self.speaks_hub(), || {
            format!("it gave its move without waiting for {awaited}")
        })
    }

    /// Waits for the end of a search. `occasion` completes "it gave no answer within 1s of".
    pub fn finish(
        &mut self,
        search: &mut SearchLog,
        time: Duration,
        occasion: &str,
    ) -> Checked<BestMoveReply> {
        let deadline = Instant::now() + time;
        loop {
            if let Some(reply) = &search.reply {
                return Ok(reply.clone());
            }
            let late = || format!("it gave no answer within {time:?} of {occasion}");
            self.read_line(search, deadline).map_err(|error| check_error(error, &late()))?;
        }
    }

    /// Waits for the end of a search, whose answer must be a legal move.
    pub fn legal_move(
        &mut self,
        search: &mut SearchLog,
        time: Duration,
        occasion: &str,
    ) -> Checked<Move> {
        let reply = self.finish(search, time, occasion)?;
        let mv = self.engine.chosen_move(&search.position, &reply);
        mv.map_err(|error| CheckError::Failed(words(error, "") + &in_position(&search.position)))
    }

    /// Sends a ping, and reads until its answer.
    pub fn ping(&mut self, search: &mut SearchLog, occasion: &str) -> Checked {
        let (ping, time) = (self.engine.wire.ping(), self.margin());
        self.send(ping)?;
        let deadline = Instant::now() + time;
        let late = || format!("it did not answer {} within {time:?}, {occasion}", ping.trim());
        while !self.read_line(search, deadline).map_err(|error| check_error(error, &late()))? {}
        Ok(())
    }

    /// A short search. It has two limits, so that a fault in one of them fails only its own check.
    pub fn search(&mut self, position: &Position) -> Checked<(Move, SearchLog)> {
        let mut search = self.go(position, brief(), SearchMode::Think)?;
        let mv = self.legal_move(&mut search, self.move_timeout(), "a short search")?;
        Ok((mv, search))
    }

    /// Skips the engine's reply to a bad command, up to its answer to a ping.
    pub fn skip_error_reply(&mut self) -> Checked {
        self.send(self.engine.wire.ping())?;
        let deadline = Instant::now() + self.margin();
        loop {
            match self.engine.read_line(deadline) {
                Ok(EngineLine::Ready) => return Ok(()),
                Ok(_) | Err(EngineError::Fatal(_)) => {}
                Err(error) => {
                    return Err(check_error(error, "it went silent after an unknown command"));
                }
            }
        }
    }

    /// The engine's next line. `late` says what did not come in time.
    pub fn line(&mut self, deadline: Instant, late: &str) -> Checked<String> {
        self.engine.child.read_line(deadline).map_err(|error| check_error(error, late))
    }

    /// Sends a UGI query, and gives what follows `response`.
    pub fn query(&mut self, question: &str) -> Checked<String> {
        self.send(&format!("query {question}\n"))?;
        let deadline = Instant::now() + self.margin();
        let late = format!("it gave no response to query {question}");
        loop {
            if let Some(answer) = self.line(deadline, &late)?.strip_prefix("response") {
                return Ok(excerpt(answer.trim()));
            }
        }
    }
}

pub fn brief() -> EngineLimit {
    EngineLimit {
        depth: Some(4),
        move_time: Some(Duration::from_millis(50)),
        ..EngineLimit::default()
    }
}

/// `, in FEN`, to end a message about a position.
pub fn in_position(position: &Position) -> String {
    position.fen().map(|fen| format!(", in {fen}")).unwrap_or_default()
}

//! An engine under test, and the steps that checks are made of. Each step says in words what went
//! wrong.

use std::time::{Duration, Instant};

use super::positions::Positions;
use crate::arena::ending::{EngineError, Termination};
use crate::arena::limit::{EngineLimit, GameClock};
use crate::arena::player::{Choice, Client, Heard, Launch, PipedEngine, SearchMode, Turn};
use crate::arena::spec::{Protocol, keyword};
use crate::position::{Move, Position};
use crate::text::excerpt;

/// How long a search without a limit runs before it is told anything more.
const WHILE: Duration = Duration::from_millis(200);
const DEFAULT_MARGIN: Duration = Duration::from_secs(1);

/// Why a check did not pass.
pub enum Objection {
    Failed(String),
    /// It does not apply to this engine or this game.
    Skipped(&'static str),
}

pub type Checked<T = ()> = Result<T, Objection>;

pub fn require(holds: bool, complaint: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Objection::Failed(complaint())) }
}

/// `late` says what did not come in time.
fn objection(error: EngineError, late: &str) -> Objection {
    Objection::Failed(words(error, late))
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
pub struct Inquiry {
    pub position: Position,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub lines: Vec<Vec<String>>,
    pub choice: Option<Choice>,
}

impl<'a> Probe<'a> {
    pub fn start(launch: &'a Launch<'a>, positions: &'a Positions) -> Checked<Self> {
        let engine = PipedEngine::start(launch).map_err(|error| {
            let (protocol, time) = (keyword(&launch.spec.protocol), launch.patience.start_timeout);
            objection(
                error,
                &format!("it did not finish the handshake of proto={protocol} in {time:?}"),
            )
        })?;
        Ok(Self { engine, positions, launch })
    }

    pub fn speaks_hub(&self) -> bool {
        matches!(self.engine.greeting.protocol, Protocol::Hub | Protocol::Hub1)
    }

    /// How long an answer that is due at once may take.
    pub fn margin(&self) -> Duration {
        let given = self.launch.spec.margin_ms.or(self.launch.patience.margin_ms);
        given.map_or(DEFAULT_MARGIN, |margin| Duration::from_millis(margin.into()))
    }

    /// How long a search may take that no time limits.
    pub fn patience(&self) -> Duration {
        self.launch.patience.move_timeout
    }

    pub fn new_game(&mut self) -> Checked {
        let time = self.launch.patience.start_timeout;
        let ready = self.engine.new_game(1, Instant::now() + time);
        ready.map_err(|error| {
            objection(error, &format!("it was not ready for a new game in {time:?}"))
        })
    }

    pub fn send(&mut self, lines: &str) -> Checked {
        let sent = self.engine.child.send(lines, Instant::now() + self.patience());
        sent.map_err(|error| objection(error, "it does not read its input"))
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
    ) -> Checked<Inquiry> {
        let mut clocks = [limit.control.map(GameClock::new); 2];
        clocks[(!position.side_to_move()).index()] = "10000".parse().ok().map(GameClock::new);
        let turn = Turn { position, limit, clocks, allowance: self.patience() };
        let sent = self.engine.go(&turn, mode);
        sent.map_err(|error| objection(error, "it does not read its input"))?;
        let (depth, nodes, lines, choice) = Default::default();
        Ok(Inquiry { position: position.clone(), depth, nodes, lines, choice })
    }

    /// Reads one line about a search, and tells whether it was the answer to a ping.
    fn hear(&mut self, inquiry: &mut Inquiry, deadline: Instant) -> Result<bool, EngineError> {
        match self.engine.hear(deadline)? {
            Heard::Info { stats, pv } => {
                inquiry.depth = inquiry.depth.max(stats.depth);
                inquiry.nodes = inquiry.nodes.max(stats.nodes);
                inquiry.lines.push(pv);
            }
            Heard::Choice(_) if inquiry.choice.is_some() => {
                return Err(EngineError::fatal("it answered one search twice"));
            }
            Heard::Choice(choice) => inquiry.choice = Some(choice),
            Heard::Ready => return Ok(true),
            Heard::Other => {}
        }
        Ok(false)
    }

    /// Lets a search without a limit run. Only Hub allows its answer to come unasked.
    pub fn let_run(&mut self, inquiry: &mut Inquiry, awaited: &str) -> Checked {
        let deadline = Instant::now() + WHILE;
        loop {
            match self.hear(inquiry, deadline) {
                Ok(_) => {}
                Err(EngineError::Late) => break,
                Err(error) => return Err(objection(error, "")),
            }
        }
        require(inquiry.choice.is_none() || self.speaks_hub(), || {
            format!("it gave its move without waiting for {awaited}")
        })
    }

    /// Waits for the end of a search. `occasion` completes "it gave no answer within 1s of".
    pub fn finish(
        &mut self,
        inquiry: &mut Inquiry,
        time: Duration,
        occasion: &str,
    ) -> Checked<Choice> {
        let deadline = Instant::now() + time;
        loop {
            if let Some(choice) = &inquiry.choice {
                return Ok(choice.clone());
            }
            let late = || format!("it gave no answer within {time:?} of {occasion}");
            self.hear(inquiry, deadline).map_err(|error| objection(error, &late()))?;
        }
    }

    /// The same, where the answer must be a legal move.
    pub fn legal_move(
        &mut self,
        inquiry: &mut Inquiry,
        time: Duration,
        occasion: &str,
    ) -> Checked<Move> {
        let choice = self.finish(inquiry, time, occasion)?;
        let mv = self.engine.chosen_move(&inquiry.position, &choice);
        mv.map_err(|error| Objection::Failed(words(error, "") + &whereabouts(&inquiry.position)))
    }

    /// Asks whether it is ready, and reads on until it says so.
    pub fn ping(&mut self, inquiry: &mut Inquiry, occasion: &str) -> Checked {
        let (ping, time) = (self.engine.wire.ping(), self.margin());
        self.send(ping)?;
        let deadline = Instant::now() + time;
        let late = || format!("it did not answer {} within {time:?}, {occasion}", ping.trim());
        while !self.hear(inquiry, deadline).map_err(|error| objection(error, &late()))? {}
        Ok(())
    }

    /// A short search. It has two limits, so that a fault in one of them fails only its own check.
    pub fn search(&mut self, position: &Position) -> Checked<(Move, Inquiry)> {
        let mut inquiry = self.go(position, brief(), SearchMode::Think)?;
        let mv = self.legal_move(&mut inquiry, self.patience(), "a short search")?;
        Ok((mv, inquiry))
    }

    /// Reads past whatever it says of a bad command, up to its answer to a ping.
    pub fn skip_complaint(&mut self) -> Checked {
        self.send(self.engine.wire.ping())?;
        let deadline = Instant::now() + self.margin();
        loop {
            match self.engine.hear(deadline) {
                Ok(Heard::Ready) => return Ok(()),
                Ok(_) | Err(EngineError::Fatal(_)) => {}
                Err(error) => {
                    return Err(objection(error, "it went silent after an unknown command"));
                }
            }
        }
    }

    /// What follows `response`.
    pub fn query(&mut self, question: &str) -> Checked<String> {
        self.send(&format!("query {question}\n"))?;
        let deadline = Instant::now() + self.margin();
        let late = format!("it gave no response to query {question}");
        loop {
            let line =
                self.engine.child.read_line(deadline).map_err(|error| objection(error, &late))?;
            if let Some(answer) = line.strip_prefix("response") {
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

/// The end of a sentence about a position.
pub fn whereabouts(position: &Position) -> String {
    position.fen().map(|fen| format!(", in {fen}")).unwrap_or_default()
}

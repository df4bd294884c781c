//! An engine on stdin and stdout. UGI and both kinds of Hub differ only in their [`Wire`].

use std::time::{Duration, Instant};

use super::{Client, EngineMove, Launch, SearchStats, Turn, hub, hub1, ugi};
use crate::arena::child::{Child, TICK};
use crate::arena::ending::{EngineError, Termination};
use crate::arena::spec::Protocol;
use crate::position::{Move, Position};
use crate::types::GameResult;

/// Reading a pondering engine is done on its opponent's clock.
const LONGEST_OVERHEARING: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMode {
    Think,
    Ponder,
    /// Without a limit, until `stop`.
    Analyse,
}

/// One line of an engine. Moves are as it wrote them.
pub enum Heard {
    Info { stats: SearchStats, pv: Vec<String> },
    Choice(Choice),
    Ready,
    Other,
}

/// The end of a search.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub best: Option<String>,
    /// The reply that it expects.
    pub guess: Option<String>,
}

/// What a handshake tells of an engine.
pub struct Greeting {
    pub id: Option<String>,
    /// The one that it answered in.
    pub protocol: Protocol,
    /// Whether it is known to ponder. In Hub every engine must take the request.
    pub ponders: bool,
}

/// A protocol's words. Each text is whole lines.
pub trait Wire: Send {
    fn new_game(&mut self, seed: u32) -> String;

    fn position(&mut self, position: &Position) -> String;

    /// The limits, and the order to search.
    fn go(&self, turn: &Turn, mode: SearchMode) -> String;

    /// What is answered by [`Heard::Ready`].
    fn ping(&self) -> &'static str;

    fn ponder_hit(&self) -> &'static str;

    fn hear(&self, line: &str) -> Result<Heard, EngineError>;

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, crate::Error>;
}

pub struct PipedEngine {
    pub child: Child,
    pub wire: Box<dyn Wire>,
    pub greeting: Greeting,
    /// The reply that came with its last move.
    guess: Option<String>,
    pondering: Option<Pondering>,
}

struct Pondering {
    expected: Move,
    /// How long it may take to stop.
    patience: Duration,
    /// A fault is kept until the engine's own turn.
    search: Result<RunningSearch, EngineError>,
}

struct RunningSearch {
    started: Instant,
    stats: SearchStats,
    /// The first move of the main line, each time that it changed.
    favourites: Vec<(Duration, String)>,
    choice: Option<Choice>,
}

impl RunningSearch {
    fn note(&mut self, heard: Heard) {
        match heard {
            Heard::Info { stats, pv } => {
                self.stats.update(stats);
                let is_new =
                    |first: &String| self.favourites.last().is_none_or(|(_, last)| last != first);
                if let Some(first) = pv.into_iter().next().filter(is_new) {
                    self.favourites.push((self.started.elapsed(), first));
                }
            }
            Heard::Choice(choice) => self.choice = Some(choice),
            Heard::Ready | Heard::Other => {}
        }
    }
}

impl PipedEngine {
    /// Starts the program, shakes hands with it, and sets its options.
    pub fn start(launch: &Launch) -> Result<Self, EngineError> {
        let Launch { spec, game, .. } = *launch;
        let deadline = Instant::now() + launch.patience.start_timeout;
        let mut child = Child::start(launch, &spec.arguments)?;
        let (wire, greeting) = match (spec.protocol, game.variant()) {
            (Protocol::Hub, Some(variant)) => hub::greet(&mut child, spec, variant, deadline)?,
            (Protocol::Hub1, Some(variant)) => hub1::greet(&mut child, spec, variant, deadline)?,
            _ => ugi::greet(&mut child, spec, game, deadline)?,
        };
        Ok(Self { child, wire, greeting, guess: None, pondering: None })
    }

    pub fn hear(&mut self, deadline: Instant) -> Result<Heard, EngineError> {
        self.wire.hear(&self.child.read_line(deadline)?)
    }

    /// Starts a search, and tells when.
    pub fn go(&mut self, turn: &Turn, mode: SearchMode) -> Result<Instant, EngineError> {
        let request = self.wire.position(turn.position) + &self.wire.go(turn, mode);
        let started = Instant::now();
        self.child.send(&request, started + turn.allowance).map(|()| started)
    }

    /// The legal move that ends a search.
    pub fn chosen_move(&self, position: &Position, choice: &Choice) -> Result<Move, EngineError> {
        let none = || Termination::IllegalMove.because("it has a legal move, but gave none");
        Ok(self.wire.read_move(position, choice.best.as_deref().ok_or_else(none)?)?)
    }

    fn begin(&mut self, turn: &Turn, mode: SearchMode) -> Result<RunningSearch, EngineError> {
        let (started, stats) = (self.go(turn, mode)?, SearchStats::default());
        Ok(RunningSearch { started, stats, favourites: Vec::new(), choice: None })
    }

    /// Goes on with the pondering if it was on the move that came, or else starts afresh. The
    /// engine's clock starts here.
    fn take_up(&mut self, turn: &Turn) -> Result<RunningSearch, EngineError> {
        match self.pondering.take() {
            Some(Pondering { expected, search, .. })
                if Some(expected) == turn.position.last_move() =>
            {
                let search = RunningSearch { started: Instant::now(), ..search? };
                if search.choice.is_none() {
                    self.child.send(self.wire.ponder_hit(), search.started + turn.allowance)?;
                }
                Ok(search)
            }
            missed => {
                missed.map_or(Ok(()), |pondering| self.abandon(pondering))?;
                self.begin(turn, SearchMode::Think)
            }
        }
    }

    fn abandon(
        &mut self,
        Pondering { patience, search, .. }: Pondering,
    ) -> Result<(), EngineError> {
        if search?.choice.is_some() {
            return Ok(());
        }
        let deadline = Instant::now() + patience;
        let deaf = |error: EngineError| {
            error.if_late(|| Termination::Hang.because("it did not stop pondering"))
        };
        self.child.send("stop\n", deadline).map_err(deaf)?;
        while !matches!(self.hear(deadline).map_err(deaf)?, Heard::Choice(_)) {}
        Ok(())
    }

    /// Takes in what a search has written so far, without waiting for more.
    fn catch_up(&mut self, search: &mut RunningSearch) -> Result<(), EngineError> {
        let began = Instant::now();
        while search.choice.is_none()
            && began.elapsed() < LONGEST_OVERHEARING
            && let Some(line) = self.child.poll_line(Duration::ZERO)?
        {
            search.note(self.wire.hear(&line)?);
        }
        Ok(())
    }
}

impl Client for PipedEngine {
    fn id(&self) -> Option<&str> {
        self.greeting.id.as_deref()
    }

    fn new_game(&mut self, seed: u32, deadline: Instant) -> Result<(), EngineError> {
        self.guess = None;
        self.child.send(&(self.wire.new_game(seed) + self.wire.ping()), deadline)?;
        while !matches!(self.hear(deadline)?, Heard::Ready) {}
        Ok(())
    }

    fn think(
        &mut self,
        turn: &Turn,
        meanwhile: &mut dyn FnMut(),
    ) -> Result<EngineMove, EngineError> {
        let mut search = self.take_up(turn)?;
        let mut attended = search.started;
        let choice = loop {
            if let Some(choice) = search.choice.take() {
                break choice;
            }
            self.child.keep_waiting(search.started + turn.allowance)?;
            if attended.elapsed() >= TICK {
                meanwhile();
                attended = Instant::now();
            }
            if let Some(line) = self.child.poll_line(TICK)? {
                search.note(self.wire.hear(&line)?);
            }
        };
        let time = search.started.elapsed();
        let mv = self.chosen_move(turn.position, &choice)?;
        self.guess = choice.guess;
        let read =
            |(time, text): (_, String)| (time, self.wire.read_move(turn.position, &text).ok());
        let favourites = search.favourites.into_iter().map(read).collect();
        Ok(EngineMove { mv, stats: search.stats, time, favourites })
    }

    fn ponder(&mut self, turn: &Turn) {
        let guess = self.guess.take();
        let Some(Ok(expected)) = guess.map(|text| self.wire.read_move(turn.position, &text)) else {
            return;
        };
        let mut position = turn.position.clone();
        if position.play(expected).is_ok() && position.ending().is_none() {
            let search = self.begin(&Turn { position: &position, ..*turn }, SearchMode::Ponder);
            self.pondering = Some(Pondering { expected, patience: turn.allowance, search });
        }
    }

    fn overhear(&mut self) {
        self.pondering = self.pondering.take().map(|pondering| {
            let search = (pondering.search)
                .and_then(|mut search| self.catch_up(&mut search).map(|()| search));
            Pondering { search, ..pondering }
        });
    }

    fn end_game(&mut self, _outcome: GameResult, _deadline: Instant) -> Result<(), EngineError> {
        self.pondering.take().map_or(Ok(()), |pondering| self.abandon(pondering))
    }

    fn quit(&mut self) {
        self.child.say_quit();
        self.child.await_exit();
    }
}

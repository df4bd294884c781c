//! The runner's side of UGI and UCI.

use std::time::{Duration, Instant};

use super::{Client, EngineMove, SearchStats, Turn, warn_of_undeclared};
use crate::engine::{self, Go, Handshake, Request};
use crate::game::{Evaluation, Side};
use crate::protocol::native::{Info, Reply, write_request};
use crate::rules::{GameType, Move, Position};
use crate::text::printable;
use crate::tools::arena::child::Child;
use crate::tools::arena::ending::{EngineError, Termination};
use crate::tools::arena::spec::{Protocol, Spec};

pub struct Ugi {
    child: Child,
    is_uci: bool,
    is_damier: bool,
    takes_seed: bool,
    /// This game as it was last sent, so that no move is spelt twice.
    sent: Option<SentGame>,
}

struct SentGame {
    fen: Option<String>,
    /// Each after a blank.
    moves: String,
    plies: usize,
}

impl Ugi {
    pub fn greet(
        child: Child,
        spec: &Spec,
        game: GameType,
        deadline: Instant,
    ) -> Result<Self, EngineError> {
        let is_uci = spec.protocol == Protocol::Uci;
        let mut ugi = Self { child, is_uci, is_damier: false, takes_seed: false, sent: None };
        let options = ugi.shake_hands(deadline)?;
        ugi.takes_seed = ugi.is_damier && !spec.sets_option("Seed");
        let declares = |name: &str| options.iter().any(|known| known.eq_ignore_ascii_case(name));
        let game_option = ["Game", "UCI_Variant"].into_iter().find(|name| declares(name));
        let mut requests: Vec<_> =
            game_option.iter().map(|name| set(name, &game.to_string())).collect();
        requests.extend(spec.options.iter().map(|(name, value)| set(name, value)));
        requests.push(Request::IsReady);
        ugi.send(&requests, deadline)?;
        ugi.await_ready(deadline)?;
        warn_of_undeclared(spec, declares);
        Ok(ugi)
    }

    /// Gives the names of the options. An engine that answers `isready`, but not the `ugi` before
    /// it, is tried with `uci`.
    fn shake_hands(&mut self, deadline: Instant) -> Result<Vec<String>, EngineError> {
        let greeting = if self.is_uci { Handshake::Uci } else { Handshake::Ugi };
        self.send(&[Request::Hello(greeting), Request::IsReady], deadline)?;
        let mut options = Vec::new();
        let (mut is_greeted, mut is_ready) = (false, false);
        while !(is_greeted && is_ready) {
            match self.receive(deadline)? {
                Reply::Name(name) => self.is_damier = name.starts_with("Damier "),
                Reply::Option { name, .. } => options.push(name),
                Reply::HelloOk(answer) => {
                    (is_greeted, self.is_uci) = (true, answer == Handshake::Uci)
                }
                Reply::ReadyOk if is_greeted || is_ready || self.is_uci => is_ready = true,
                Reply::ReadyOk => {
                    is_ready = true;
                    self.send(&[Request::Hello(Handshake::Uci)], deadline)?;
                }
                _ => {}
            }
        }
        Ok(options)
    }

    /// A Damier that refuses its set-up is not the engine that the user meant to test.
    fn await_ready(&mut self, deadline: Instant) -> Result<(), EngineError> {
        loop {
            match self.receive(deadline)? {
                Reply::ReadyOk => return Ok(()),
                Reply::Error(cause) if self.is_damier => {
                    return Err(EngineError::Fatal(printable(&cause)));
                }
                _ => {}
            }
        }
    }

    fn send(&mut self, requests: &[Request], deadline: Instant) -> Result<(), EngineError> {
        let line = |request: &Request| match request {
            Request::NewGame if self.is_uci => Some("ucinewgame".into()),
            _ => write_request(request),
        };
        let lines: String = requests.iter().filter_map(line).map(|line| line + "\n").collect();
        self.child.send(&lines, deadline)
    }

    fn receive(&mut self, deadline: Instant) -> Result<Reply, EngineError> {
        loop {
            if let Some(reply) = Reply::parse(&self.child.read_line(deadline)?) {
                return Ok(reply);
            }
        }
    }

    fn position(&mut self, position: &Position) -> Request {
        let sent = self.sent.get_or_insert_with(|| SentGame {
            fen: position.start_fen(),
            moves: String::new(),
            plies: 0,
        });
        // Where moves are simultaneous, p2 learns that p1 has moved, but not how.
        let is_masked =
            position.game_type().is_simultaneous() && position.side_to_move() == Side::Second;
        let known = position.plies() - usize::from(is_masked);
        for mv in position.history_from(sent.plies).take(known - sent.plies) {
            sent.moves += &format!(" {mv}");
        }
        sent.plies = known;
        let mask = if is_masked { format!(" {}", Move::HIDDEN) } else { String::new() };
        Request::Position {
            fen: sent.fen.clone(),
            moves: [&sent.moves[..], &mask].concat().trim_start().into(),
        }
    }

    fn go(&self, turn: &Turn) -> Go {
        let milliseconds = |time: Duration| time.as_millis() as i64;
        let own = turn.own_clock();
        // Engines expect both clocks, even when the opponent plays without one.
        let clock = |side: Side| {
            let clock = own.map(|own| turn.clocks[side.index()].unwrap_or(own));
            engine::SentClock {
                time: clock.map(|clock| milliseconds(clock.remaining())),
                increment: clock.map(|clock| milliseconds(clock.increment())),
            }
        };
        let mut go = Go {
            depth: turn.limit.depth,
            nodes: turn.limit.nodes,
            move_time: turn.limit.move_time.map(milliseconds),
            moves_to_go: own.and_then(|clock| clock.moves_to_go()),
            ..Go::default()
        };
        if self.is_uci {
            let white = turn.position.game_type().white();
            go.colours = [white, !white].map(clock);
        } else {
            go.players = Side::BOTH.map(clock);
        }
        go
    }

    fn stats(&self, info: &Info) -> SearchStats {
        // UCI counts the winner's moves to a mate, not plies.
        let in_plies = |score| match score {
            Evaluation::WinIn(moves) if self.is_uci => {
                Evaluation::WinIn(moves.saturating_mul(2) - 1)
            }
            Evaluation::LossIn(moves) if self.is_uci => Evaluation::LossIn(moves.saturating_mul(2)),
            other => other,
        };
        SearchStats {
            score: info.score.map(in_plies),
            depth: (info.depth > 0).then_some(info.depth),
            nodes: (info.nodes > 0).then_some(info.nodes),
        }
    }
}

impl Client for Ugi {
    fn new_game(&mut self, seed: u32, deadline: Instant) -> Result<(), EngineError> {
        self.sent = None;
        let requests = [set("Seed", &seed.to_string()), Request::NewGame, Request::IsReady];
        self.send(&requests[usize::from(!self.takes_seed)..], deadline)?;
        self.await_ready(deadline)
    }

    fn think(&mut self, turn: &Turn) -> Result<EngineMove, EngineError> {
        let requests = [self.position(turn.position), Request::Go(self.go(turn))];
        let started = Instant::now();
        let deadline = started + turn.allowance;
        self.send(&requests, deadline)?;
        let mut stats = SearchStats::default();
        loop {
            match self.receive(deadline)? {
                Reply::Info(info) if info.rank.is_none_or(|rank| rank == 1) => {
                    stats.update(self.stats(&info));
                }
                // Damier would play on without the strategy or the file that was to be tested.
                Reply::Error(cause) if self.is_damier => {
                    return Err(EngineError::Fatal(printable(&cause)));
                }
                Reply::BestMove(Some((text, _))) => {
                    let time = started.elapsed();
                    return Ok(EngineMove { mv: turn.position.parse_move(&text)?, stats, time });
                }
                Reply::BestMove(None) => {
                    return Err(
                        Termination::IllegalMove.because("it has a legal move, but gave none")
                    );
                }
                _ => {}
            }
        }
    }

    fn quit(&mut self) {
        self.child.quit();
    }
}

fn set(name: &str, value: &str) -> Request {
    Request::SetOption { name: name.into(), value: value.into() }
}

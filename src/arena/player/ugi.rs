//! The runner's side of UGI and UCI.

use std::time::{Duration, Instant};

use super::piped::{BestMoveReply, EngineInfo, EngineLine, SearchMode, Wire};
use super::{SearchStats, Turn, declared_options};
use crate::arena::child::Child;
use crate::arena::ending::EngineError;
use crate::arena::spec::{Protocol, Spec};
use crate::engine::{self, Go, Handshake, Request};
use crate::position::{Checkpoint, GameType, Move, Position};
use crate::protocol::native::{Info, Reply, write_request};
use crate::text::printable;
use crate::types::{Evaluation, Side, score};

struct Ugi {
    is_uci: bool,
    is_damier: bool,
    takes_seed: bool,
    /// This game as it was last sent, so that each move is formatted only once.
    sent: Option<SentGame>,
}

struct SentGame {
    fen: Option<String>,
    /// The moves, each after a blank.
    moves: String,
    end: Checkpoint,
}

/// The answer to `ugi` or `uci`.
#[derive(Default)]
struct HandshakeReply {
    id: Option<String>,
    options: Vec<String>,
    is_uci: bool,
}

pub fn handshake(
    child: &mut Child,
    spec: &Spec,
    game: GameType,
    deadline: Instant,
) -> Result<(Box<dyn Wire>, EngineInfo), EngineError> {
    let HandshakeReply { id, options, is_uci } = exchange_hello(child, spec.protocol, deadline)?;
    let is_damier = id.as_ref().is_some_and(|name| name.starts_with("Damier "));
    let takes_seed = is_damier && !spec.sets_option("Seed");
    let ugi = Ugi { is_uci, is_damier, takes_seed, sent: None };
    let options: Vec<_> = options.iter().map(String::as_str).collect();
    let declares = |name: &str| options.iter().any(|known| known.eq_ignore_ascii_case(name));
    let game_option = ["Game", "UCI_Variant"].into_iter().find(|name| declares(name));
    let mut requests = Vec::from_iter(game_option.map(|name| set(name, &game.to_string())));
    requests.extend((spec.ponders && declares("Ponder")).then(|| set("Ponder", "true")));
    requests.extend(declared_options(spec, &options)?.iter().map(|(name, value)| set(name, value)));
    child.send(&(text_of(&requests) + ugi.ping()), deadline)?;
    while !matches!(ugi.parse_line(&child.read_line(deadline)?)?, EngineLine::Ready) {}
    let protocol = if is_uci { Protocol::Uci } else { Protocol::Ugi };
    let ponders = declares("Ponder");
    Ok((Box::new(ugi), EngineInfo { id, protocol, ponders }))
}

/// An engine that answers `isready`, but not the `ugi` before it, is tried with `uci`.
fn exchange_hello(
    child: &mut Child,
    protocol: Protocol,
    deadline: Instant,
) -> Result<HandshakeReply, EngineError> {
    let mut reply =
        HandshakeReply { is_uci: protocol == Protocol::Uci, ..HandshakeReply::default() };
    let hello = if reply.is_uci { Handshake::Uci } else { Handshake::Ugi };
    child.send(&text_of(&[Request::Hello(hello), Request::IsReady]), deadline)?;
    let (mut has_hello_ok, mut is_ready) = (false, false);
    while !(has_hello_ok && is_ready) {
        match Reply::parse(&child.read_line(deadline)?) {
            Some(Reply::Name(name)) => reply.id = Some(name),
            Some(Reply::Option { name, .. }) => reply.options.push(name),
            Some(Reply::HelloOk(answer)) => {
                (has_hello_ok, reply.is_uci) = (true, answer == Handshake::Uci)
            }
            Some(Reply::ReadyOk) if has_hello_ok || is_ready || reply.is_uci => is_ready = true,
            Some(Reply::ReadyOk) => {
                is_ready = true;
                child.send(&text_of(&[Request::Hello(Handshake::Uci)]), deadline)?;
            }
            _ => {}
        }
    }
    Ok(reply)
}

impl Ugi {
    fn stats(&self, info: &Info) -> SearchStats {
        let meaning = |score| match score {
            // UCI counts the winner's moves to a mate, not plies.
            Evaluation::WinIn(moves) if self.is_uci => {
                Evaluation::WinIn(moves.saturating_mul(2) - 1)
            }
            Evaluation::LossIn(moves) if self.is_uci => Evaluation::LossIn(moves.saturating_mul(2)),
            // The wire has no word for a win at no known distance, only a huge number.
            Evaluation::Score(size) => {
                Evaluation::of(size.clamp(-score::TABLE_WIN, score::TABLE_WIN))
            }
            other => other,
        };
        SearchStats {
            score: info.score.map(meaning),
            depth: (info.depth > 0).then_some(info.depth),
            nodes: (info.nodes > 0).then_some(info.nodes),
        }
    }
}

impl Wire for Ugi {
    fn new_game(&mut self, seed: u32) -> String {
        self.sent = None;
        let seed = Vec::from_iter(self.takes_seed.then(|| set("Seed", &seed.to_string())));
        text_of(&seed) + if self.is_uci { "ucinewgame\n" } else { "uginewgame\n" }
    }

    fn position(&mut self, position: &Position) -> String {
        self.sent.take_if(|sent| !position.passes_through(sent.end));
        let sent = self.sent.get_or_insert_with(|| SentGame {
            fen: position.start_fen(),
            moves: String::new(),
            end: position.checkpoint(0),
        });
        // Where moves are simultaneous, p2 learns that p1 has moved, but not how.
        let is_masked =
            position.game_type().is_simultaneous() && position.side_to_move() == Side::Second;
        let known = (position.plies() - usize::from(is_masked)).max(sent.end.plies);
        for mv in position.history_from(sent.end.plies).take(known - sent.end.plies) {
            sent.moves += &format!(" {mv}");
        }
        sent.end = position.checkpoint(known);
        let mask = if is_masked { format!(" {}", Move::HIDDEN) } else { String::new() };
        text_of(&[Request::Position {
            fen: sent.fen.clone(),
            moves: [&sent.moves[..], &mask].concat().trim_start().into(),
        }])
    }

    fn go(&self, turn: &Turn, mode: SearchMode) -> String {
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
            infinite: mode == SearchMode::Analyse,
            ponder: mode == SearchMode::Ponder,
            ..Go::default()
        };
        if self.is_uci {
            let white = turn.position.game_type().white();
            go.colours = [white, !white].map(clock);
        } else {
            go.players = Side::BOTH.map(clock);
        }
        text_of(&[Request::Go(go)])
    }

    fn ping(&self) -> &'static str {
        "isready\n"
    }

    fn ponder_hit(&self) -> &'static str {
        "ponderhit\n"
    }

    fn parse_line(&self, line: &str) -> Result<EngineLine, EngineError> {
        Ok(match Reply::parse(line) {
            Some(Reply::Info(info)) if info.rank.is_none_or(|rank| rank == 1) => {
                EngineLine::Info { stats: self.stats(&info), pv: info.pv }
            }
            // An error ends the match, or Damier would play without the option that was to be tested.
            Some(Reply::Error(cause)) if self.is_damier => {
                return Err(EngineError::Fatal(printable(&cause)));
            }
            Some(Reply::BestMove(moves)) => {
                let (best, ponder_move) = moves.unzip();
                EngineLine::BestMoveReply(BestMoveReply {
                    best,
                    ponder_move: ponder_move.flatten(),
                })
            }
            Some(Reply::ReadyOk) => EngineLine::Ready,
            _ => EngineLine::Other,
        })
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, crate::Error> {
        position.parse_move(text)
    }
}

fn text_of(requests: &[Request]) -> String {
    requests.iter().filter_map(write_request).map(|line| line + "\n").collect()
}

fn set(name: &str, value: &str) -> Request {
    Request::SetOption { name: name.into(), value: value.into() }
}

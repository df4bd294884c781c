//! The runner's side of Gomocup.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::piped::{BestMoveReply, EngineInfo, EngineLine, SearchMode, Wire};
use super::{SearchStats, Turn};
use crate::arena::child::Child;
use crate::arena::ending::{EngineError, Termination};
use crate::arena::spec::{Protocol, Spec};
use crate::error::{Error, MoveFault};
use crate::games::gomoku::Gomoku;
use crate::games::grid::Size;
use crate::position::{Checkpoint, Move, Position};
use crate::protocol::gomocup::{Point, rule_number};
use crate::protocol::native::Reply;
use crate::text::excerpt;
use crate::types::Side;

/// Rapfi drops what it is sent in the moment after its move, so no command follows one sooner.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(3);

struct Gomocup {
    last_moved: Cell<Option<Instant>>,
    game: Gomoku,
    /// The `INFO` lines of the engine's options.
    options: String,
    takes_seed: bool,
    /// The game as it stood when the brain was last asked, unless a new one has started since.
    asked: Option<Checkpoint>,
    /// The command that asks for the next move. The limits must go before it.
    request: String,
}

/// The value of a key in the answer to `ABOUT`.
fn field<'a>(about: &'a str, key: &str) -> Option<&'a str> {
    Some(about.split_once(&format!("{key}=\""))?.1.split_once('"')?.0)
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG")
}

pub fn handshake(
    child: &mut Child,
    spec: &Spec,
    game: Gomoku,
    deadline: Instant,
) -> Result<(Box<dyn Wire>, EngineInfo), EngineError> {
    child.send("ABOUT\n", deadline)?;
    let mut about = String::new();
    while is_remark(&about) {
        about = child.read_line(deadline)?;
    }
    let name = field(&about, "name");
    let id =
        name.map(|name| format!("{name} {}", field(&about, "version").unwrap_or("")).trim().into());
    let options = spec.options.iter().map(|(key, value)| format!("INFO {key} {value}\n")).collect();
    let takes_seed = name == Some("Damier") && !spec.sets_option("seed");
    let wire = Gomocup {
        last_moved: Cell::new(None),
        game,
        options,
        takes_seed,
        asked: None,
        request: String::new(),
    };
    Ok((Box::new(wire), EngineInfo { id, protocol: Protocol::Gomocup, ponders: false }))
}

impl Gomocup {
    fn let_brain_settle(&self) {
        if let Some(moved) = self.last_moved.take() {
            std::thread::sleep(PAUSE_AFTER_MOVE.saturating_sub(moved.elapsed()));
        }
    }

    fn point(&self, mv: Move) -> Point {
        Point::of(mv.path()[0], self.game.size())
    }

    /// Renju wants the stones in the order of play, so those of a set-up go Black and White in turn.
    fn board(&self, position: &Position) -> String {
        let (start, mut counts) = (position.start(), [0; 2]);
        let mut squares = Vec::from_iter(start.pieces().map(|(square, piece)| {
            let side = piece.side().unwrap_or(Side::First).index();
            counts[side] += 1;
            (counts[side], side, square)
        }));
        squares.sort_unstable_by_key(|&(count, side, _)| (count, side));
        let played = position.history().map(|mv| mv.path()[0]);
        let line = |square| {
            let side = position.piece_at(square).and_then(|piece| piece.side());
            let owner = side.map_or(3, |side| if side == position.side_to_move() { 1 } else { 2 });
            format!("{},{owner}\n", Point::of(square, self.game.size()))
        };
        let stones: String =
            squares.into_iter().map(|(.., square)| square).chain(played).map(line).collect();
        format!("BOARD\n{stones}DONE\n")
    }
}

impl Wire for Gomocup {
    fn new_game(&mut self, seed: u32) -> String {
        self.let_brain_settle();
        self.asked = None;
        let start = match self.game.size() {
            Size { rows, columns } if rows == columns => format!("START {rows}"),
            Size { rows, columns } => format!("RECTSTART {columns},{rows}"),
        };
        let seed = if self.takes_seed { format!("INFO seed {seed}\n") } else { String::new() };
        format!("{start}\nINFO rule {}\n{seed}{}", rule_number(self.game.rule()), self.options)
    }

    fn position(&mut self, position: &Position) -> String {
        self.let_brain_settle();
        let asked = self.asked.replace(position.checkpoint(position.plies()));
        let goes_on =
            asked.is_some_and(|it| it.plies + 2 == position.plies() && position.passes_through(it));
        self.request = match position.last_move() {
            Some(last) if goes_on => format!("TURN {}\n", self.point(last)),
            None if asked.is_none() && position.pieces().next().is_none() => "BEGIN\n".into(),
            _ => self.board(position),
        };
        String::new()
    }

    fn go(&self, turn: &Turn, _: SearchMode) -> String {
        let (limit, left) = (turn.limit, turn.own_clock().map(|clock| clock.remaining()));
        let whole = limit.control.map(|control| control.base.max(control.increment));
        // A turn's limit of 0 would mean to move at once.
        let turn_time = limit.move_time.or(left).unwrap_or(turn.allowance).as_millis().max(1);
        let keys = [
            ("timeout_match", Some(whole.map_or(0, |time| time.as_millis()))),
            ("timeout_turn", Some(turn_time)),
            ("time_left", Some(left.map_or(i32::MAX as u128, |time| time.as_millis()))),
            ("max_depth", limit.depth.map(u128::from)),
            ("max_node", limit.nodes.map(u128::from)),
        ];
        let lines =
            keys.iter().filter_map(|(key, value)| Some(format!("INFO {key} {}\n", (*value)?)));
        lines.collect::<String>() + &self.request
    }

    /// There is none, but `START` has an answer of its own.
    fn ping(&self) -> &'static str {
        ""
    }

    fn ponder_hit(&self) -> &'static str {
        ""
    }

    fn quit(&self) -> &'static str {
        "END\n"
    }

    fn parse_line(&self, line: &str) -> Result<EngineLine, EngineError> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        Ok(match (word, Reply::parse(rest)) {
            ("OK", _) => EngineLine::Ready,
            ("ERROR", _) if self.asked.is_none() => return Err(EngineError::Fatal(excerpt(line))),
            ("ERROR", _) => return Err(Termination::IllegalMove.because(excerpt(line))),
            // Damier's message is a line of its native protocol.
            ("MESSAGE", Some(Reply::Info(info))) => {
                let stats = SearchStats {
                    score: info.score,
                    depth: Some(info.depth),
                    nodes: Some(info.nodes),
                };
                EngineLine::Info { stats, pv: info.pv }
            }
            _ if Point::parse(line).is_ok() => {
                self.last_moved.set(Some(Instant::now()));
                EngineLine::BestMoveReply(BestMoveReply {
                    best: Some(line.into()),
                    ponder_move: None,
                })
            }
            _ => EngineLine::Other,
        })
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        let square = Point::parse(text).and_then(|point| point.square(self.game.size()));
        let square = square.map_err(|cause| Error::illegal(text, MoveFault::Syntax(cause)))?;
        position.parse_move(&square.to_string())
    }
}

//! What is inside a [`Position`](super::Position): one game's own types, behind a trait object.

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{BoardGame, Ending, Family, Move};
use crate::error::{Error, FenFault, MoveFault};
use crate::games::domineering::Domineering;
use crate::games::mnk::Mnk;
use crate::games::rps::{Rounds, Sent, Throw};
use crate::search::perft::Cache;
use crate::types::{Piece, Record, Side, Square};

/// Keeps a game's history and applies its rules. A call that fails changes nothing.
pub trait Referee: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Referee>;
    fn side(&self) -> Side;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    fn legal_moves(&self) -> Vec<Move>;
    fn parse_move(&self, text: &str) -> Result<Move, Error>;
    fn play(&mut self, mv: Move) -> Result<(), Error>;
    fn undo(&mut self);
    /// A move that has been played, by the number of those before it.
    fn move_at(&self, ply: usize) -> Move;
    fn ending(&self) -> Option<Ending>;
    /// A hash of what is on the board.
    fn key(&self) -> u64;
    fn fen(&self) -> Option<String>;
    fn diagram(&self) -> String;
    fn perft(&self, depth: u32, cache: Option<&Cache>, stop: &AtomicBool) -> Option<u64>;
}

/// Where a game begins.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Usual,
    Fen(&'a str),
    Pieces(Side, &'a [(Square, Piece)]),
}

pub fn start(family: Family, start: Start) -> Result<Box<dyn Referee>, Error> {
    const CHECKED: &str = "a game type has a size that can be played";
    match (family, start) {
        (Family::Draughts(variant), _) => on_board(variant.game(), start),
        (Family::Mnk(size, k), _) => {
            on_board(Mnk::new(size.rows, size.columns, k).expect(CHECKED), start)
        }
        (Family::Gomoku(game), _) => on_board(game, start),
        (Family::Domineering(size), _) => {
            on_board(Domineering::new(size.rows, size.columns).expect(CHECKED), start)
        }
        (Family::Rps(rounds), Start::Usual) => Ok(Box::new(Rounds::new(rounds))),
        (Family::Rps(_), Start::Fen(fen)) => Err(FenFault::NoSetUps(fen.into()).into()),
        (Family::Rps(_), Start::Pieces(..)) => Err(FenFault::NoSetUps("pieces".into()).into()),
    }
}

fn on_board<G: BoardGame>(game: G, start: Start) -> Result<Box<dyn Referee>, Error> {
    let position = match start {
        Start::Usual => game.start(),
        Start::Fen(fen) => game.parse_position(fen)?,
        Start::Pieces(mover, pieces) => game.set_up(mover, pieces)?,
    };
    Ok(Box::new(BoardReferee { game, record: Record::new(position) }))
}

fn no_such_move(mv: Move) -> Error {
    Error::illegal(mv.to_string(), MoveFault::OtherPosition)
}

#[derive(Clone)]
pub struct BoardReferee<G: BoardGame> {
    pub game: G,
    pub record: Record<G>,
}

impl<G: BoardGame> Referee for BoardReferee<G> {
    fn boxed_clone(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }

    fn side(&self) -> Side {
        self.game.side(self.record.position())
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.game.piece_at(self.record.position(), square)
    }

    fn legal_moves(&self) -> Vec<Move> {
        let position = self.record.position();
        self.game.moves(position).iter().map(|&mv| self.game.export(position, mv)).collect()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let position = self.record.position();
        Ok(self.game.export(position, self.game.parse_move(position, text)?))
    }

    fn play(&mut self, mv: Move) -> Result<(), Error> {
        let position = self.record.position();
        let legal = self.game.moves(position);
        let own = legal.iter().find(|&&own| self.game.export(position, own) == mv);
        self.record.play(&self.game, *own.ok_or_else(|| no_such_move(mv))?);
        Ok(())
    }

    fn undo(&mut self) {
        self.record.undo();
    }

    fn move_at(&self, ply: usize) -> Move {
        let (position, mv) = &self.record.past()[ply];
        self.game.export(position, *mv)
    }

    fn ending(&self) -> Option<Ending> {
        let outcome = self.record.outcome(&self.game)?;
        Some(if !self.game.has_moves(self.record.position()) {
            Ending::played_out(outcome)
        } else if self.record.is_drawn_by_repetition(&self.game) {
            Ending::Repetition
        } else {
            Ending::MoveCount
        })
    }

    fn key(&self) -> u64 {
        self.game.key(self.record.position())
    }

    fn fen(&self) -> Option<String> {
        Some(self.game.write_position(self.record.position()))
    }

    fn diagram(&self) -> String {
        self.game.diagram(self.record.position(), self.record.past().last().map(|&(_, mv)| mv))
    }

    fn perft(&self, depth: u32, cache: Option<&Cache>, stop: &AtomicBool) -> Option<u64> {
        self.game.perft(self.record.position(), depth, cache, stop)
    }
}

impl Referee for Rounds {
    fn boxed_clone(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }

    fn side(&self) -> Side {
        self.side()
    }

    fn piece_at(&self, _: Square) -> Option<Piece> {
        None
    }

    fn legal_moves(&self) -> Vec<Move> {
        let throws = if self.plies_left() == 0 { &[][..] } else { &Throw::ALL };
        throws.iter().map(|&throw| Move::from(throw)).collect()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.parse(text).map(Move::sent)
    }

    fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.play(mv.as_sent().ok_or_else(|| no_such_move(mv))?)
    }

    fn undo(&mut self) {
        self.undo();
    }

    fn move_at(&self, ply: usize) -> Move {
        Move::sent(self.throw_at(ply))
    }

    fn ending(&self) -> Option<Ending> {
        self.outcome().map(Ending::played_out)
    }

    fn key(&self) -> u64 {
        0
    }

    fn fen(&self) -> Option<String> {
        None
    }

    fn diagram(&self) -> String {
        self.to_string()
    }

    fn perft(&self, depth: u32, _: Option<&Cache>, stop: &AtomicBool) -> Option<u64> {
        fn count(rounds: &mut Rounds, depth: u32, stop: &AtomicBool) -> Option<u64> {
            let mut leaves = u64::from(depth == 0);
            for throw in Throw::ALL.into_iter().filter(|_| depth > 0) {
                if rounds.plies_left() > 0 && rounds.play(Sent::Open(throw)).is_ok() {
                    leaves += count(rounds, depth - 1, stop)?;
                    rounds.undo();
                }
            }
            (!stop.load(Relaxed)).then_some(leaves)
        }
        count(&mut self.clone(), depth, stop)
    }
}

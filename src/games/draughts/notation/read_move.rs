//! Reads moves, and explains why one is illegal.

use std::fmt::Display;

use super::{Layout, ShortMove, WrittenMove, excerpt, foreign_letter, generate};
use crate::error::{Error, MoveFault};
use crate::games::draughts::Variant;
use crate::games::draughts::board::SquareIndex;
use crate::games::draughts::wide::{Bitboard, Move, Moves, Position};
use crate::types::UnknownSquare;

/// The most moves that a message lists.
const MAX_LISTED: usize = 12;

/// A written move, with its labels turned into the variant's squares.
struct Located {
    huffed: Option<SquareIndex>,
    /// At least two. A lone huff has its square for both.
    squares: Vec<SquareIndex>,
}

impl Variant {
    pub fn parse_move(&'static self, position: &Position, text: &str) -> Result<Move, Error> {
        self.only(position, &self.moves_named(self.layout(), position, text)?, &text)
    }

    /// The legal moves that `text` may mean, in any form that people or programs write: one, or
    /// several if it is ambiguous.
    pub fn moves_named(
        &'static self,
        layout: Layout,
        position: &Position,
        text: &str,
    ) -> Result<Vec<Move>, Error> {
        match ShortMove::parse(text) {
            Some(short) => self.short_meanings(layout, position, short, text),
            None => self.moves_written(layout, position, &self.read_move(text)?, &text),
        }
    }

    /// The same for squares that have been read. Where they are no path and no list of victims,
    /// they may be some of a capture's landing squares: people name just enough to tell one.
    pub fn moves_written(
        &'static self,
        layout: Layout,
        position: &Position,
        written: &WrittenMove,
        text: &dyn Display,
    ) -> Result<Vec<Move>, Error> {
        self.meanings(layout, position, written, text).or_else(|error| {
            let Ok(Located { huffed, squares }) = Self::locate(layout, written) else {
                return Err(error);
            };
            let ends = (huffed, squares[0], squares[squares.len() - 1]);
            let fits = |&mv: &Move| {
                (mv.huffed(), mv.from(), mv.to()) == ends && {
                    let mut path = self.path(position, mv).into_iter();
                    squares.iter().all(|&square| path.any(|landing| landing == square))
                }
            };
            let mut legal = Moves::default();
            generate(self, position, &mut legal);
            let fitting: Vec<_> = legal.iter().copied().filter(fits).collect();
            if fitting.is_empty() { Err(error) } else { Ok(fitting) }
        })
    }

    /// What `text` says, whether or not it is legal anywhere.
    pub fn read_move(&'static self, text: &str) -> Result<WrittenMove, Error> {
        WrittenMove::parse(text, self.huffing).ok_or_else(|| {
            let (start, mut moves) = (self.start(), Moves::default());
            generate(self, &start, &mut moves);
            let example = self.write_move(&start, moves[moves.len() / 4]);
            let hint = foreign_letter(text);
            Error::illegal(
                excerpt(text),
                MoveFault::Syntax(format!("a move is written like {example}{hint}")),
            )
        })
    }

    /// The one legal move that fits what was written. An error quotes it as `text`.
    pub fn find_move(
        &'static self,
        position: &Position,
        written: &WrittenMove,
        text: &dyn Display,
    ) -> Result<Move, Error> {
        self.only(position, &self.meanings(self.layout(), position, written, text)?, text)
    }

    fn only(
        &'static self,
        position: &Position,
        moves: &[Move],
        text: &dyn Display,
    ) -> Result<Move, Error> {
        match moves {
            &[mv] => Ok(mv),
            several => Err(Error::AmbiguousMove {
                text: excerpt(&text.to_string()),
                candidates: self.list(self.layout(), position, several),
            }),
        }
    }

    /// The legal moves that fit the ends, the whole path, the ends and the victims, or in Turkish
    /// the start and the victims: one, or several if it is an ambiguous capture.
    pub fn meanings(
        &'static self,
        layout: Layout,
        position: &Position,
        written: &WrittenMove,
        text: &dyn Display,
    ) -> Result<Vec<Move>, Error> {
        let illegal = |reason: MoveFault| Error::illegal(excerpt(&text.to_string()), reason);
        let written = Self::locate(layout, written).map_err(|fault| illegal(fault.into()))?;
        let mut legal = Moves::default();
        generate(self, position, &mut legal);
        let meanings = self.matching(position, &written, &legal);
        if meanings.is_empty() {
            return Err(illegal(self.explain_illegal(layout, position, &written, &legal)));
        }
        Ok(meanings)
    }

    /// The same for a move that names only the file which it leaves.
    pub fn short_meanings(
        &'static self,
        layout: Layout,
        position: &Position,
        ShortMove { file, to }: ShortMove,
        text: &str,
    ) -> Result<Vec<Move>, Error> {
        let illegal = |reason: MoveFault| Error::illegal(excerpt(text), reason);
        let end = layout.read_square(to).map_err(|fault| illegal(fault.into()))?;
        let mut legal = Moves::default();
        generate(self, position, &mut legal);
        let fits = |mv: &Move| mv.to() == end && layout.file_and_rank(mv.from()).0 == file;
        let meanings: Vec<_> = legal.iter().copied().filter(fits).collect();
        match (&meanings[..], &legal[..]) {
            ([], []) => Err(illegal(MoveFault::GameOver)),
            ([], _) => Err(illegal(MoveFault::NoSuchMove(self.list(layout, position, &legal)))),
            _ => Ok(meanings),
        }
    }

    fn locate(layout: Layout, written: &WrittenMove) -> Result<Located, UnknownSquare> {
        let huffed = written.huffed.map(|label| layout.read_square(label)).transpose()?;
        let squares = match (huffed, &written.squares[..]) {
            (Some(square), []) => vec![square; 2],
            (_, labels) => {
                labels.iter().map(|&label| layout.read_square(label)).collect::<Result<_, _>>()?
            }
        };
        Ok(Located { huffed, squares })
    }

    fn matching(&self, position: &Position, written: &Located, legal: &[Move]) -> Vec<Move> {
        let squares = &written.squares[..];
        let between = |to: SquareIndex| {
            let ends = (written.huffed, squares[0], to);
            legal.iter().copied().filter(move |mv| (mv.huffed(), mv.from(), mv.to()) == ends)
        };
        let position = position.without(written.huffed.map_or(Bitboard::EMPTY, Bitboard::of));
        let mut by_path = between(squares[squares.len() - 1]);
        let exact = match self.jumped_along(&position, squares) {
            Some(jumped) => by_path.find(|mv| mv.captured() == jumped),
            None => by_path.find(|mv| !mv.is_capture() && squares.len() == 2),
        };
        if let Some(mv) = exact {
            return vec![mv];
        }
        let listed: Bitboard = squares[2..].iter().copied().collect();
        let by_ends = between(squares[1]).filter(|mv| listed.is_empty() || mv.captured() == listed);
        let by_ends: Vec<_> = by_ends.collect();
        if !by_ends.is_empty() || !self.lifts_at_once {
            return by_ends;
        }
        // The Turkish federation writes the start, and then each victim.
        let victims = listed | Bitboard::of(squares[1]);
        let ends = self.ends_after(&position, squares[0], &squares[1..]).squares();
        let is_listed =
            |mv: &Move| mv.captured() == victims && victims.count() as usize == squares.len() - 1;
        ends.flat_map(between).filter(is_listed).collect()
    }

    /// Why no legal move fits what was written.
    fn explain_illegal(
        &'static self,
        layout: Layout,
        position: &Position,
        written: &Located,
        legal: &[Move],
    ) -> MoveFault {
        let from = written.squares[0];
        let (name, mover) = (layout.label(from).to_string(), layout.colour(position.side()).name());
        let choices = |moves: &[Move]| self.list(layout, position, moves);
        let of_piece: Vec<_> = (legal.iter().copied())
            .filter(|mv| mv.from() == from && mv.huffed() == written.huffed)
            .collect();
        if legal.is_empty() {
            MoveFault::GameOver
        } else if let Some(huffed) = written.huffed.filter(|&at| !position.huffable().contains(at))
        {
            MoveFault::NothingToHuff(layout.label(huffed).to_string())
        } else if written.huffed == Some(from) {
            MoveFault::LoneHuff(name)
        } else if !position.own().contains(from) {
            MoveFault::NoPiece { mover, square: name }
        } else if !self.huffing && legal[0].is_capture() {
            match self.jumped_along(position, &written.squares) {
                Some(_) => MoveFault::WrongCapture(choices(legal)),
                None => MoveFault::MustCapture(choices(legal)),
            }
        } else if position.own_streak.resting_king::<u128>().contains(from) {
            MoveFault::KingMustRest(name)
        } else if of_piece.is_empty() {
            MoveFault::Blocked(name)
        } else {
            MoveFault::WrongDestination { square: name, moves: choices(&of_piece) }
        }
    }

    fn list(&'static self, layout: Layout, position: &Position, moves: &[Move]) -> Vec<String> {
        let mut texts: Vec<_> = moves
            .iter()
            .take(MAX_LISTED)
            .map(|&mv| self.write_move_in(layout, position, mv))
            .collect();
        if moves.len() > MAX_LISTED {
            texts.push(format!("{} more", moves.len() - MAX_LISTED));
        }
        texts
    }
}

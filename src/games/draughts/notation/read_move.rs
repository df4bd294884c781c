//! Reads moves, and explains why one is illegal.

use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::squares::square_word;
use super::{excerpt, generate};
use crate::game::NotationError;
use crate::games::draughts::board::{Square, bit};
use crate::games::draughts::{Move, Moves, Position, Variant};

/// The most moves that a message lists.
const MOST_LISTED: usize = 12;

/// A move as it was written, which may mean any number of legal ones.
struct Written {
    huffed: Option<Square>,
    /// At least two. A lone huff has its square for both.
    squares: Vec<Square>,
}

/// `h23/`, or `h23` alone.
fn huff(input: &str) -> IResult<&str, &str> {
    delimited(one_of("hH"), digit1, opt(char('/'))).parse(input)
}

/// Squares with any sign between them. Algebraic ones need none.
fn square_words(input: &str) -> IResult<&str, (&str, Vec<&str>)> {
    let sign = (space0, opt(one_of("-xX:×–")), space0);
    all_consuming((square_word, many0(preceded(sign, square_word)))).parse(input)
}

impl Variant {
    pub fn parse_move(
        &'static self,
        position: &Position,
        text: &str,
    ) -> Result<Move, NotationError> {
        match self.meanings(position, text)?[..] {
            [mv] => Ok(mv),
            ref several => Err(NotationError::AmbiguousMove {
                text: excerpt(text),
                candidates: self.list(position, several),
            }),
        }
    }

    /// The legal moves that `text` could mean: one, or several if it is an ambiguous capture.
    pub fn meanings(
        &'static self,
        position: &Position,
        text: &str,
    ) -> Result<Vec<Move>, NotationError> {
        let illegal = |reason| NotationError::IllegalMove { text: excerpt(text), reason };
        let written = self.read_written(text.trim()).map_err(illegal)?;
        let mut legal = Moves::default();
        generate(self, position, &mut legal);
        let meanings = self.matching(position, &written, &legal);
        if meanings.is_empty() {
            return Err(illegal(self.objection(position, &written, &legal)));
        }
        Ok(meanings)
    }

    fn read_written(&'static self, text: &str) -> Result<Written, String> {
        let (rest, huffed) = match huff(text) {
            Ok((rest, name)) if self.huffing => (rest, Some(self.read_square(name)?)),
            _ => (text, None),
        };
        let squares = match (huffed, square_words(rest)) {
            (Some(square), _) if rest.is_empty() => vec![square; 2],
            (_, Ok((_, (first, others)))) if !others.is_empty() => {
                let names = std::iter::once(first).chain(others);
                names.map(|name| self.read_square(name)).collect::<Result<_, _>>()?
            }
            _ => return Err(format!("a move is written like {}", self.example_move())),
        };
        Ok(Written { huffed, squares })
    }

    fn example_move(&'static self) -> String {
        let mut moves = Moves::default();
        generate(self, &self.start(), &mut moves);
        self.write_hub_move(moves[moves.len() / 4])
    }

    fn matching(&self, position: &Position, written: &Written, legal: &[Move]) -> Vec<Move> {
        let squares = &written.squares[..];
        let between = |to: Square| {
            let ends = (written.huffed, squares[0], to);
            legal.iter().copied().filter(move |mv| (mv.huffed(), mv.from(), mv.to()) == ends)
        };
        let position = position.without(written.huffed.map_or(0, bit));
        let mut by_path = between(squares[squares.len() - 1]);
        let exact = match self.jumped_along(&position, squares) {
            Some(jumped) => by_path.find(|mv| mv.captured() == jumped),
            None => by_path.find(|mv| !mv.is_capture() && squares.len() == 2),
        };
        if let Some(mv) = exact {
            return vec![mv];
        }
        let listed = squares[2..].iter().fold(0, |set, &square| set | bit(square));
        between(squares[1]).filter(|mv| listed == 0 || mv.captured() == listed).collect()
    }

    /// Why no legal move fits what was written.
    fn objection(&'static self, position: &Position, written: &Written, legal: &[Move]) -> String {
        let from = written.squares[0];
        let (name, mover) = (self.square_name(from), self.colour(position.side()).name());
        let choices = |moves: &[Move]| self.list(position, moves).join(" or ");
        let of_piece: Vec<_> = (legal.iter().copied())
            .filter(|mv| mv.from() == from && mv.huffed() == written.huffed)
            .collect();
        if legal.is_empty() {
            "the game is over".to_owned()
        } else if let Some(huffed) = written.huffed.filter(|&at| position.huffable() & bit(at) == 0)
        {
            format!("no piece on {} can be huffed", self.square_name(huffed))
        } else if written.huffed == Some(from) {
            format!("a move must follow the huff, after h{name}/")
        } else if position.own() & bit(from) == 0 {
            format!("{mover} is to move, and has no piece on {name}")
        } else if !self.huffing && legal[0].is_capture() {
            let rule = match self.jumped_along(position, &written.squares) {
                Some(_) => "the capture must be",
                None => "a capture is compulsory:",
            };
            format!("{rule} {}", choices(legal))
        } else if position.own_streak.resting_king() == bit(from) {
            format!("the king on {name} has made three moves in a row")
        } else if of_piece.is_empty() {
            format!("the piece on {name} cannot move")
        } else {
            format!("the piece on {name} can only play {}", choices(&of_piece))
        }
    }

    fn list(&'static self, position: &Position, moves: &[Move]) -> Vec<String> {
        let mut texts: Vec<_> =
            moves.iter().take(MOST_LISTED).map(|&mv| self.write_move(position, mv)).collect();
        if moves.len() > MOST_LISTED {
            texts.push(format!("{} more", moves.len() - MOST_LISTED));
        }
        texts
    }
}

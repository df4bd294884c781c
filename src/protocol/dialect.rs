//! Between a variant's positions and moves, and the square numbers on the wire.
//!
//! The wire always has the first player at the bottom, as White, and counts the playing squares from
//! the top left. So English draughts is turned and recoloured.

use super::squares::{WireMove, WirePosition};
use crate::games::draughts::notation::{Label, WrittenMove};
use crate::games::draughts::{Numbering, Variant, board};
use crate::position::{GameType, Move, Position};
use crate::text::excerpt;
use crate::types::{Piece, Square};
use crate::{Error, MoveFault};

/// How the squares of a move are numbered. The two agree in the games that Scan plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveNumbers {
    /// As in the position, which is what pydraughts 0.5 sends.
    #[default]
    Position,
    /// As in the variant's own books, which is what pydraughts 0.6 sends. Where those use letters,
    /// a1 is 1 and h8 is the last.
    Variant,
}

impl MoveNumbers {
    pub fn other(self) -> Self {
        if self == Self::Position { Self::Variant } else { Self::Position }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Position { "position" } else { "variant" }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub variant: &'static Variant,
    pub numbers: MoveNumbers,
}

impl Dialect {
    pub fn new(variant: &'static Variant) -> Self {
        Self { variant, numbers: MoveNumbers::default() }
    }

    pub fn game_type(self) -> GameType {
        GameType::draughts(self.variant)
    }

    pub fn write_position(self, position: &Position) -> WirePosition {
        let pieces = self.in_order().map(|square| position.piece_at(square)).collect();
        WirePosition { mover: position.side_to_move(), pieces }
    }

    /// An error says what is wrong with the squares, by their numbers on the wire.
    pub fn read_position(self, squares: &WirePosition) -> Result<Position, String> {
        let (found, needed) = (squares.pieces.len(), self.variant.board.square_count());
        if found != usize::from(needed) {
            return Err(format!("it has {found} squares, and {} has {needed}", self.variant.name));
        }
        let mut pieces = Vec::new();
        for (number, (square, &piece)) in (1..).zip(self.in_order().zip(&squares.pieces)) {
            if let (Some(Piece::Man(side)), Some(at)) = (piece, self.variant.bit_index(square))
                && self.variant.board.crowns(side, at)
            {
                return Err(format!("the man on {number} is on its crowning row"));
            }
            pieces.extend(piece.map(|piece| (square, piece)));
        }
        Position::from_pieces(self.game_type(), squares.mover, &pieces)
            .map_err(|error| error.to_string())
    }

    /// A move without its huff, for which DXP has no room.
    pub fn square_move(self, mv: Move) -> WireMove {
        let mut captured: Vec<_> = mv.captures().into_iter().map(|at| self.number(at)).collect();
        captured.sort_unstable();
        let path = mv.path();
        let [from, to] =
            [path.first(), path.last()].map(|end| end.map_or(0, |&at| self.number(at)));
        WireMove { from, to, captured }
    }

    /// A move as Hub has it. A huff goes in front, as in the native protocol: `h23/28-22`.
    pub fn write_move(self, mv: Move) -> String {
        match mv.huffed().map(|square| self.number(square)) {
            None => self.square_move(mv).to_string(),
            Some(huffed) if mv.path().is_empty() => format!("h{huffed}"),
            Some(huffed) => format!("h{huffed}/{}", self.square_move(mv)),
        }
    }

    /// The legal move that Hub's text names. A capture may also be given by its ends or its path.
    pub fn read_move(self, position: &Position, text: &str) -> Result<Move, Error> {
        self.find_move(position, &self.variant.read_move(text)?)
    }

    /// The legal move with these ends and victims.
    pub fn read_square_move(self, position: &Position, mv: &WireMove) -> Result<Move, Error> {
        let mut sent = WrittenMove {
            huffed: None,
            squares: Default::default(),
            is_capture: !mv.captured.is_empty(),
        };
        for &number in [mv.from, mv.to].iter().chain(&mv.captured) {
            let too_long = |_| syntax_error(mv, "it takes too many pieces".into());
            sent.squares.try_push(Label::Number(number.into())).map_err(too_long)?;
        }
        self.find_move(position, &sent)
    }

    fn find_move(self, position: &Position, sent: &WrittenMove) -> Result<Move, Error> {
        let mut own = sent.clone();
        for label in own.huffed.iter_mut().chain(&mut own.squares) {
            let square = match *label {
                Label::Number(number) => {
                    number.try_into().ok().and_then(|number| self.square(number))
                }
                Label::Algebraic(..) => None,
            };
            let unknown = || syntax_error(sent, format!("there is no square {label}"));
            *label = self.variant.label(square.ok_or_else(unknown)?);
        }
        position.find_move(&own).map_err(|error| match error {
            Error::IllegalMove { text, reason } if own != *sent => Error::illegal(
                text,
                MoveFault::SentAs { fault: reason.into(), sent: sent.to_string() },
            ),
            other => other,
        })
    }

    fn in_order(self) -> impl Iterator<Item = Square> {
        let by_position = Self::new(self.variant);
        let numbers = 1..=self.variant.board.square_count();
        numbers.filter_map(move |number| Some(self.variant.on_board(by_position.square(number)?)))
    }

    fn number(self, square: Square) -> u8 {
        let square = self.variant.bit_index(square).expect("pieces stand on playing squares");
        if self.has_own_numbers() {
            return self.variant.number(square);
        }
        let geometry = self.variant.board.geometry();
        let (row, column) = geometry.place(square);
        let (row, place) = self.flip(row, column / geometry.spacing());
        row * self.per_row() + place + 1
    }

    fn square(self, number: u8) -> Option<board::SquareIndex> {
        if self.has_own_numbers() {
            return self.variant.numbered_square(number);
        }
        let index = number.checked_sub(1).filter(|&at| at < self.variant.board.square_count())?;
        let (row, place) = self.flip(index / self.per_row(), index % self.per_row());
        let geometry = self.variant.board.geometry();
        Some(geometry.square_at(row, geometry.spacing() * place))
    }

    fn has_own_numbers(self) -> bool {
        self.numbers == MoveNumbers::Variant && self.variant.numbering != Numbering::Algebraic
    }

    /// Converts a row and a place in it between the bitboard and the wire, either way.
    fn flip(self, row: u8, place: u8) -> (u8, u8) {
        let from_bottom = self.numbers == MoveNumbers::Variant;
        (
            if from_bottom { self.variant.board.size - 1 - row } else { row },
            if self.variant.mirrored { self.per_row() - 1 - place } else { place },
        )
    }

    fn per_row(self) -> u8 {
        self.variant.board.geometry().squares_per_row()
    }
}

fn syntax_error(sent: &impl ToString, cause: String) -> Error {
    Error::illegal(excerpt(&sent.to_string()), MoveFault::Syntax(cause))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn numbers_a_first_move_as_each_pydraughts_does() {
        for (name, own, old, new) in [
            ("international", "32-28", "32-28", "32-28"),
            ("russian", "a3-b4", "21-17", "9-13"),
            ("brazilian", "a3-b4", "21-17", "9-13"),
            ("turkish", "a3-a4", "41-33", "17-25"),
            ("english", "12-16", "21-17", "12-16"),
            ("italian", "21-17", "21-17", "21-17"),
        ] {
            let variant = Variant::named(name).unwrap();
            let mv = Position::new(GameType::draughts(variant)).parse_move(own).unwrap();
            assert_eq!(Dialect::new(variant).write_move(mv), old);
            assert_eq!(Dialect { variant, numbers: MoveNumbers::Variant }.write_move(mv), new);
        }
    }

    #[test]
    fn the_first_player_starts_at_the_bottom_as_white() {
        let english = Dialect::new(&Variant::ENGLISH);
        let start = format!("W{}{}{}", "b".repeat(12), "e".repeat(8), "w".repeat(12));
        assert_eq!(english.write_position(&Position::new(english.game_type())).to_string(), start);
    }

    #[test]
    fn positions_and_moves_read_back_in_every_variant() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for variant in Variant::ALL {
            for numbers in [MoveNumbers::Position, MoveNumbers::Variant] {
                let dialect = Dialect { variant, numbers };
                let mut position = Position::new(dialect.game_type());
                for _ in 0..150 {
                    let read = dialect.read_position(&dialect.write_position(&position)).unwrap();
                    let pieces = |of: &Position| (of.side_to_move(), Vec::from_iter(of.pieces()));
                    assert_eq!(pieces(&read), pieces(&position));
                    let moves = position.legal_moves();
                    for &mv in moves.iter() {
                        assert_eq!(dialect.read_move(&position, &dialect.write_move(mv)), Ok(mv));
                        let by_squares =
                            dialect.read_square_move(&position, &dialect.square_move(mv));
                        assert!(variant.huffing || by_squares == Ok(mv), "{mv}");
                    }
                    let Some(&mv) = moves.choose(&mut random) else { break };
                    position.play(mv).unwrap();
                }
            }
        }
    }
}

//! Between a variant's positions and moves, and the square numbers on the wire.
//!
//! The wire always has the first player at the bottom, as White, and counts the dark squares from
//! the top left. So English draughts is turned and recoloured.

use super::{Colour, Piece, SquareMove, Squares};
use crate::game::Side;
use crate::games::draughts::board::{self, bit};
use crate::games::draughts::{Move, Numbering, Position, Square, Variant};
use crate::text::excerpt;

/// How the squares of a move are numbered. The two agree in the games that Scan plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveNumbers {
    /// As in the position, which is what pydraughts 0.5 sends.
    #[default]
    Position,
    /// As in the variant's own books, which is what pydraughts 0.6 sends. Where those use letters,
    /// a1 is 1 and h8 is 32.
    Variant,
}

impl MoveNumbers {
    pub const ALL: [Self; 2] = [Self::Position, Self::Variant];

    pub fn name(self) -> &'static str {
        if self == Self::Position { "position" } else { "variant" }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub variant: &'static Variant,
    pub numbers: MoveNumbers,
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        if side == Side::First { Self::White } else { Self::Black }
    }
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        if colour == Colour::White { Self::First } else { Self::Second }
    }
}

impl Dialect {
    pub fn new(variant: &'static Variant) -> Self {
        Self { variant, numbers: MoveNumbers::default() }
    }

    pub fn write_position(self, position: &Position) -> Squares {
        let piece = |square| {
            let side =
                Side::BOTH.into_iter().find(|&side| position.pieces(side) & bit(square) != 0)?;
            Some(Piece { colour: side.into(), is_king: position.all_kings() & bit(square) != 0 })
        };
        Squares { mover: position.side().into(), pieces: self.in_order().map(piece).collect() }
    }

    pub fn read_position(self, squares: &Squares) -> Result<Position, String> {
        let (found, needed) = (squares.pieces.len(), self.variant.board.square_count());
        if found != usize::from(needed) {
            return Err(format!("it has {found} squares, and {} has {needed}", self.variant.name));
        }
        let (mut pieces, mut kings) = ([0; 2], 0);
        for (index, (square, piece)) in self.in_order().zip(&squares.pieces).enumerate() {
            let Some(Piece { colour, is_king }) = *piece else { continue };
            pieces[Side::from(colour).index()] |= bit(square);
            if is_king {
                kings |= bit(square);
            } else if self.variant.board.crowning_row(colour.into()) & bit(square) != 0 {
                return Err(format!("the man on {} is on its crowning row", index + 1));
            }
        }
        Ok(Position::new(squares.mover.into(), pieces, kings))
    }

    /// A move without its huff, for which DXP has no room.
    pub fn square_move(self, mv: Move) -> SquareMove {
        let mut captured: Vec<_> =
            board::squares(mv.captured()).map(|at| self.number(at)).collect();
        captured.sort_unstable();
        SquareMove { from: self.number(mv.from()), to: self.number(mv.to()), captured }
    }

    /// A move as Hub has it. A huff goes in front, as in the native protocol: `h23/28-22`.
    pub fn write_move(self, mv: Move) -> String {
        match mv.huffed().map(|square| self.number(square)) {
            None => self.square_move(mv).to_string(),
            Some(huffed) if mv.is_lone_huff() => format!("h{huffed}"),
            Some(huffed) => format!("h{huffed}/{}", self.square_move(mv)),
        }
    }

    /// The legal move that Hub's text names. A capture may also be given by its ends or its path.
    pub fn read_move(self, position: &Position, text: &str) -> Result<Move, String> {
        let sent = || excerpt(text);
        let own = self.rename(text).map_err(|cause| format!("illegal move {}: {cause}", sent()))?;
        self.variant.parse_move(position, &own).map_err(|error| match own == text {
            true => error.to_string(),
            false => format!("{error} (it was sent as {})", sent()),
        })
    }

    /// The text with each square's number replaced by its name in the variant.
    fn rename(self, text: &str) -> Result<String, String> {
        let mut renamed = String::new();
        for part in text.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
            let sign = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let digits = &part[..part.len() - sign.len()];
            if !digits.is_empty() {
                let square = digits.parse().ok().and_then(|number| self.square(number));
                let square =
                    square.ok_or_else(|| format!("there is no square {}", excerpt(digits)))?;
                renamed += &self.variant.square_name(square);
            }
            renamed += sign;
        }
        Ok(renamed)
    }

    fn in_order(self) -> impl Iterator<Item = Square> {
        let by_position = Self::new(self.variant);
        (1..=self.variant.board.square_count()).filter_map(move |number| by_position.square(number))
    }

    fn number(self, square: Square) -> u8 {
        if self.has_own_numbers() {
            return self.variant.number(square);
        }
        let (row, place) = self.flip(board::row(square), board::column(square) / 2);
        row * self.per_row() + place + 1
    }

    fn square(self, number: u8) -> Option<Square> {
        if self.has_own_numbers() {
            return self.variant.numbered_square(number);
        }
        let index = number.checked_sub(1).filter(|&at| at < self.variant.board.square_count())?;
        let (row, place) = self.flip(index / self.per_row(), index % self.per_row());
        Some(board::square_at(row, 2 * place))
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
        self.variant.board.size / 2
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::game::Game;
    use crate::games::draughts::Draughts;

    #[test]
    fn numbers_a_first_move_as_each_pydraughts_does() {
        for (name, own, old, new) in [
            ("international", "32-28", "32-28", "32-28"),
            ("russian", "a3-b4", "21-17", "9-13"),
            ("brazilian", "a3-b4", "21-17", "9-13"),
            ("english", "12-16", "21-17", "12-16"),
            ("italian", "21-17", "21-17", "21-17"),
        ] {
            let variant = Variant::named(name).unwrap();
            let mv = variant.parse_move(&variant.start(), own).unwrap();
            assert_eq!(Dialect::new(variant).write_move(mv), old);
            assert_eq!(Dialect { variant, numbers: MoveNumbers::Variant }.write_move(mv), new);
        }
    }

    #[test]
    fn the_first_player_starts_at_the_bottom_as_white() {
        let english = Dialect::new(&Variant::ENGLISH);
        let start = format!("W{}{}{}", "b".repeat(12), "e".repeat(8), "w".repeat(12));
        assert_eq!(english.write_position(&Variant::ENGLISH.start()).to_string(), start);
    }

    #[test]
    fn positions_and_moves_read_back_in_every_variant() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for variant in Variant::ALL {
            for numbers in [MoveNumbers::Position, MoveNumbers::Variant] {
                let (dialect, game) = (Dialect { variant, numbers }, Draughts(variant));
                let mut position = game.start();
                for _ in 0..150 {
                    let read = dialect.read_position(&dialect.write_position(&position)).unwrap();
                    let pieces = |of: &Position| (of.side(), of.own(), of.enemy(), of.all_kings());
                    assert_eq!(pieces(&read), pieces(&position));
                    let moves = game.moves(&position);
                    for &mv in moves.iter() {
                        assert_eq!(dialect.read_move(&position, &dialect.write_move(mv)), Ok(mv));
                    }
                    let Some(&mv) = moves.choose(&mut random) else { break };
                    position = game.play(&position, mv);
                }
            }
        }
    }
}

//! CheckerBoard's six game types, and how it numbers their squares.

use damier::{GameType, Move, Position, Side, Square};

use crate::Refusal;
use crate::board::{BLACK, Point, WHITE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    English = 21,
    Italian = 22,
    Spanish = 24,
    Russian = 25,
    Brazilian = 26,
    Czech = 29,
}

use Variant::{Brazilian, Czech, English, Italian, Russian, Spanish};

impl Variant {
    /// The game that a file's name holds, or else English.
    pub fn in_name(name: &str) -> Self {
        let is_named = |variant: &Self| name.to_lowercase().contains(&variant.game().to_string());
        [Italian, Spanish, Russian, Brazilian, Czech].into_iter().find(is_named).unwrap_or(English)
    }

    pub fn game(self) -> GameType {
        format!("{self:?}").parse().expect("Damier has these games under the same names")
    }

    pub fn has_flying_kings(self) -> bool {
        !matches!(self, English | Italian)
    }

    pub fn colour(self, side: Side) -> i32 {
        if side == self.game().white() { WHITE } else { BLACK }
    }

    pub fn side(self, colour: i32) -> Option<Side> {
        [Side::First, Side::Second].into_iter().find(|&side| self.colour(side) == colour)
    }

    /// CheckerBoard's array is seen from Black, and is not mirrored where the real board is.
    pub fn point(self, Square { file, rank }: Square) -> Point {
        let x = if matches!(self, Italian | Spanish) { file } else { 7 - file };
        Point { x: x.into(), y: (7 - rank).into() }
    }

    pub fn number(self, square: Square) -> i32 {
        let Point { x, y } = self.point(square);
        match self {
            English | Russian | Brazilian => 4 * y + 4 - x / 2,
            Italian => 4 * y + 1 + x / 2,
            Spanish | Czech => 32 - 4 * y - x / 2,
        }
    }

    /// A FEN in CheckerBoard's numbers.
    pub fn read_fen(self, fen: &str) -> Result<Position, Refusal> {
        let game = self.game();
        if self != Czech {
            return Ok(Position::from_fen(game, fen)?);
        }
        // Its Czech numbers start at White's end, as Damier's Spanish ones do, on the other board.
        let spanish = Position::from_fen(Spanish.game(), fen)?;
        let mirror = |(at, piece): (Square, _)| (Square { file: 7 - at.file, ..at }, piece);
        let pieces: Vec<_> = spanish.pieces().map(mirror).collect();
        Ok(Position::from_pieces(game, spanish.side_to_move(), &pieces)?)
    }

    /// The legal move with these ends that takes the most.
    pub fn move_between(self, position: &Position, from: i32, to: i32) -> Result<Move, Refusal> {
        let fitting = position.legal_moves().into_iter().filter(|&mv| self.ends(mv) == [from, to]);
        let longest = fitting.max_by_key(|mv| mv.captures().len());
        longest.ok_or_else(|| format!("{from}-{to} is not a legal move").into())
    }

    pub fn move_text(self, mv: Move) -> String {
        let [from, to] = self.ends(mv);
        format!("{from}{}{to}", if mv.captures().is_empty() { '-' } else { 'x' })
    }

    fn ends(self, mv: Move) -> [i32; 2] {
        let path = mv.path();
        [path.first(), path.last()].map(|end| end.map_or(0, |&square| self.number(square)))
    }
}

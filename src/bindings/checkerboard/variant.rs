//! CheckerBoard's six game types, and how it numbers their squares.

use damier::{GameType, Move, Side, Square};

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
        self.game().has_flying_kings()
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

    pub fn square(self, number: i32) -> Option<Square> {
        self.game().squares().find(|&square| self.number(square) == number)
    }

    pub fn move_text(self, mv: Move) -> String {
        let [from, to] = self.ends(mv);
        format!("{from}{}{to}", if mv.captures().is_empty() { '-' } else { 'x' })
    }

    pub fn ends(self, mv: Move) -> [i32; 2] {
        let path = mv.path();
        [path.first(), path.last()].map(|end| end.map_or(0, |&square| self.number(square)))
    }
}

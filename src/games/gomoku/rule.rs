//! What wins. A *window* is a run of five cells, named by its lowest bit.

use super::lines::Line;
use crate::types::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Five or more.
    Freestyle,
    /// Exactly five.
    Exact,
    /// Exactly five for Black, who also has forbidden points; five or more for White.
    Renju,
    /// Exactly five, unless enemy stones close both ends.
    Caro,
    /// The same, and any six or more.
    CaroOverline,
}

/// The windows of a line that a side could still win by, by the stones that it has in them.
#[derive(Clone, Copy)]
pub struct Windows {
    pub twos: u32,
    pub threes: u32,
    pub fours: u32,
    pub fives: u32,
}

/// The cells of the window on bit 0.
pub const WINDOW: u32 = 0b11111;

/// The windows that have a cell.
#[inline(always)]
pub fn windows_through(bit: u8) -> u32 {
    WINDOW << (bit - 4)
}

/// The cells of some windows.
#[inline(always)]
pub fn cells_of(windows: u32) -> u32 {
    windows | windows << 1 | windows << 2 | windows << 3 | windows << 4
}

impl Rule {
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Exact, Self::Renju, Self::Caro, Self::CaroOverline];

    /// The name of its game on the usual board.
    pub const fn name(self) -> &'static str {
        ["gomoku", "gomoku-exact", "renju", "caro", "caro-overline"][self as usize]
    }

    #[inline(always)]
    fn is_exact_for(self, side: Side) -> bool {
        matches!((self, side), (Self::Exact | Self::Caro, _) | (Self::Renju, Side::First))
    }

    #[inline(always)]
    pub fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }

    #[inline(always)]
    pub fn has_forbidden_points(self, side: Side) -> bool {
        self == Self::Renju && side == Side::First
    }

    #[inline(always)]
    pub fn windows(self, line: Line, side: Side) -> Windows {
        let line = line.seen_by(side);
        let (own, free) = (line.own(), line.free());
        let mut open = free & free >> 1 & free >> 2 & free >> 3 & free >> 4;
        if self.is_exact_for(side) {
            open &= !(own << 1 | own >> 5);
        }
        if self.is_caro() {
            open &= !(line.enemy() << 1 & line.enemy() >> 5);
        }
        // Two full adders count the stones of all the windows at once.
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let (partial, first_carry) = add(own, own >> 1, own >> 2);
        let (odd, second_carry) = add(partial, own >> 3, own >> 4);
        let two_or_three = open & (first_carry ^ second_carry);
        let four_or_five = open & first_carry & second_carry;
        Windows {
            twos: two_or_three & !odd,
            threes: two_or_three & odd,
            fours: four_or_five & !odd,
            fives: four_or_five & odd,
        }
    }
}

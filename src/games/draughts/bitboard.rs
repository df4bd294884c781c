//! A set of squares in one word. It knows nothing of where they lie: [`super::board`] does.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A square, as the index of its bit.
pub type SquareIndex = u8;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);

    /// The set of one square.
    #[inline(always)]
    pub const fn of(square: SquareIndex) -> Self {
        Self(1 << (square % 64))
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it has exactly one square.
    #[inline(always)]
    pub const fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    #[inline(always)]
    pub const fn contains(self, square: SquareIndex) -> bool {
        self.intersects(Self::of(square))
    }

    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub const fn first(self) -> SquareIndex {
        self.0.trailing_zeros() as SquareIndex
    }

    /// The squares, lowest first.
    #[inline(always)]
    pub const fn squares(self) -> Squares {
        Squares(self)
    }

    /// The set if `condition` holds, or else no square. It needs no branch.
    #[inline(always)]
    pub const fn only_if(self, condition: bool) -> Self {
        Self(self.0 & (condition as u64).wrapping_neg())
    }

    /// The set without all but its lowest square.
    #[inline(always)]
    pub const fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The set without all but its highest square.
    #[inline(always)]
    pub const fn highest(self) -> Self {
        Self(self.0 & 1 << (self.0 | 1).ilog2())
    }

    /// Every bit up to and including the lowest square: all of them, if there is none.
    #[inline(always)]
    pub const fn up_to_lowest(self) -> Self {
        Self(self.0 ^ self.0.wrapping_sub(1))
    }

    /// Every bit from the highest square up: all of them, if there is none.
    #[inline(always)]
    pub const fn highest_and_above(self) -> Self {
        Self(u64::MAX << (self.0 | 1).ilog2())
    }

    /// Adds `step` to each square. Those that leave the word vanish.
    #[inline(always)]
    pub const fn shift(self, step: i8) -> Self {
        Self(if step > 0 { self.0 << step } else { self.0 >> -step })
    }

    /// Adds `step` to each square, modulo 64. Unlike a shift, it needs no branch on the sign.
    #[inline(always)]
    pub const fn rotate(self, step: i8) -> Self {
        Self(self.0.rotate_left(step as u32))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident;)*) => {$(
        impl $trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )*};
}

operators! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

/// The complement includes the bits that are no square.
impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<SquareIndex> for Bitboard {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = SquareIndex>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_set().entries(self.squares()).finish()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = SquareIndex;

    #[inline(always)]
    fn next(&mut self) -> Option<SquareIndex> {
        let Self(rest) = self;
        if rest.is_empty() {
            return None;
        }
        let square = rest.first();
        rest.0 &= rest.0 - 1;
        Some(square)
    }
}

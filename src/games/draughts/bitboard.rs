//! A set of squares in one word. It knows nothing of where they lie: [`super::board`] does.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Word;

/// A square, as the index of its bit.
pub type SquareIndex = u8;

/// Aligned as a `u64` in either word, which keeps moves and positions small.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(8))]
pub struct Bitboard<W: Word = u64>(pub W);

impl<W: Word> Bitboard<W> {
    pub const EMPTY: Self = Self(W::ZERO);

    /// The same squares in another word, which must have room for them.
    #[inline(always)]
    pub fn cast<V: Word>(self) -> Bitboard<V> {
        Bitboard(V::truncated(self.0.extended()))
    }

    /// The set of one square.
    #[inline(always)]
    pub fn of(square: SquareIndex) -> Self {
        Self(W::ONE << (u32::from(square) % W::BITS))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// Whether it has exactly one square.
    #[inline(always)]
    pub fn is_single(self) -> bool {
        self.count() == 1
    }

    #[inline(always)]
    pub fn contains(self, square: SquareIndex) -> bool {
        self.intersects(Self::of(square))
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> SquareIndex {
        self.0.trailing_zeros() as SquareIndex
    }

    /// The squares, lowest first.
    #[inline(always)]
    pub fn squares(self) -> Squares<W> {
        Squares(self)
    }

    /// The set if `condition` holds, or else no square. It needs no branch.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        Self(self.0 & W::ZERO.wrapping_sub(W::truncated(condition.into())))
    }

    /// The set without all but its lowest square.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        Self(self.0 & W::ZERO.wrapping_sub(self.0))
    }

    /// The set without all but its highest square.
    #[inline(always)]
    pub fn highest(self) -> Self {
        Self(self.0 & W::ONE << self.top_bit())
    }

    /// Every bit up to and including the lowest square: all of them, if there is none.
    #[inline(always)]
    pub fn up_to_lowest(self) -> Self {
        Self(self.0 ^ self.0.wrapping_sub(W::ONE))
    }

    /// Every bit from the highest square up: all of them, if there is none.
    #[inline(always)]
    pub fn highest_and_above(self) -> Self {
        Self(!W::ZERO << self.top_bit())
    }

    /// The highest square, or 0 if there is none.
    #[inline(always)]
    fn top_bit(self) -> u32 {
        W::BITS - 1 - (self.0 | W::ONE).leading_zeros()
    }

    /// Adds `step` to each square. Those that leave the word vanish.
    #[inline(always)]
    pub fn shift(self, step: i8) -> Self {
        let bits = u32::from(step.unsigned_abs());
        Self(if step > 0 { self.0 << bits } else { self.0 >> bits })
    }

    /// Adds `step` to each square, round the word. Unlike a shift, it needs no branch on the sign.
    #[inline(always)]
    pub fn rotate(self, step: i8) -> Self {
        Self(self.0.rotate_left(step as u32))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident;)*) => {$(
        impl<W: Word> $trait for Bitboard<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<W: Word> $assign_trait for Bitboard<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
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
impl<W: Word> Not for Bitboard<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<W: Word> FromIterator<SquareIndex> for Bitboard<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = SquareIndex>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl<W: Word> fmt::Debug for Bitboard<W> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_set().entries(self.squares()).finish()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Squares<W: Word = u64>(Bitboard<W>);

impl<W: Word> Iterator for Squares<W> {
    type Item = SquareIndex;

    #[inline(always)]
    fn next(&mut self) -> Option<SquareIndex> {
        let Self(rest) = self;
        if rest.is_empty() {
            return None;
        }
        let square = rest.first();
        rest.0 = rest.0 & rest.0.wrapping_sub(W::ONE);
        Some(square)
    }
}

//! The integers that hold a set of squares.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr};

/// `u64`, which holds the dark squares of 8x8 and 10x10, or `u128`, which holds any board.
pub trait Word:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    const BITS: u32;
    /// Code for the boards that need 128 bits tests this first, and so vanishes from the rest.
    const IS_WIDE: bool = Self::BITS > 64;

    /// The low bits.
    fn truncated(bits: u128) -> Self;
    fn extended(self) -> u128;
    fn count_ones(self) -> u32;
    fn trailing_zeros(self) -> u32;
    fn leading_zeros(self) -> u32;
    fn reverse_bits(self) -> Self;
    fn rotate_left(self, bits: u32) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! forward {
    ($word:ty: $($name:ident($($argument:ident: $type:ty)?) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $type)?) -> $result {
            <$word>::$name(self $(, $argument)?)
        }
    )*};
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn truncated(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn extended(self) -> u128 {
                self as u128
            }

            forward! {
                $word:
                count_ones() -> u32;
                trailing_zeros() -> u32;
                leading_zeros() -> u32;
                reverse_bits() -> Self;
                rotate_left(bits: u32) -> Self;
                wrapping_sub(other: Self) -> Self;
            }
        }
    )*};
}

words!(u64, u128);

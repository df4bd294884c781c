//! Operations on two vectors at once, which AVX-512 does in one instruction.

#[cfg(target_arch = "x86_64")]
use super::avx512;
use super::{I8x32, I16x16, I32x8};
use crate::cpu::Cpu;

/// As [`super::add_bytes`].
#[inline(always)]
pub fn add_bytes<C: Cpu>(cpu: C, a: [I8x32; 2], b: [I8x32; 2]) -> [I8x32; 2] {
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 {
        // SAFETY: the token proves the instructions.
        return unsafe { avx512::add_bytes(a, b) };
    }
    [super::add_bytes(cpu, a[0], b[0]), super::add_bytes(cpu, a[1], b[1])]
}

/// As [`super::clipped_products`]: both vectors' even places, then their odd ones.
#[inline(always)]
pub fn clipped_products<C: Cpu>(
    cpu: C,
    a: [I8x32; 2],
    b: [I8x32; 2],
    most: i8,
) -> [[I16x16; 2]; 2] {
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 {
        // SAFETY: the token proves the instructions.
        return unsafe { avx512::clipped_products(a, b, most) };
    }
    let first = super::clipped_products(cpu, a[0], b[0], most);
    let second = super::clipped_products(cpu, a[1], b[1], most);
    [[first[0], second[0]], [first[1], second[1]]]
}

/// Feeds two inputs to sixteen units, each of which has two neighbouring weights.
#[inline(always)]
pub fn weigh_pair<C: Cpu>(
    cpu: C,
    sums: [I32x8; 2],
    pair: [i16; 2],
    weights: [I16x16; 2],
) -> [I32x8; 2] {
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 {
        // SAFETY: the token proves the instructions.
        return unsafe { avx512::weigh_pair(sums, pair, weights) };
    }
    let pair = super::repeat_pair(pair);
    [
        super::dot_pairs(cpu, sums[0], pair, weights[0]),
        super::dot_pairs(cpu, sums[1], pair, weights[1]),
    ]
}

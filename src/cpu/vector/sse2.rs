//! Each operation on two halves of 128 bits, for an x86-64 without AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::halves::{by_halves, halves};
use super::{F32x8, I8x32, I16x16, I32x8};

#[inline(always)]
pub fn add(a: I16x16, b: I16x16) -> I16x16 {
    by_halves!(|a, b| _mm_add_epi16(a, b))
}

#[inline(always)]
pub fn subtract(a: I16x16, b: I16x16) -> I16x16 {
    by_halves!(|a, b| _mm_sub_epi16(a, b))
}

#[inline(always)]
pub fn clamp(a: I16x16, most: i16) -> I16x16 {
    by_halves!(|a| _mm_min_epi16(_mm_max_epi16(a, _mm_setzero_si128()), _mm_set1_epi16(most)))
}

#[inline(always)]
pub fn add_bytes(a: I8x32, b: I8x32) -> I8x32 {
    by_halves!(|a, b| _mm_adds_epi8(a, b))
}

#[inline(always)]
pub fn clipped_products(a: I8x32, b: I8x32, most: i8) -> [I16x16; 2] {
    // SSE2 neither clips nor multiplies signed bytes, so they are widened first.
    let even = |bytes: I8x32| by_halves!(|bytes| _mm_srai_epi16::<8>(_mm_slli_epi16::<8>(bytes)));
    let odd = |bytes: I8x32| by_halves!(|bytes| _mm_srai_epi16::<8>(bytes));
    let product = |a, b| {
        let (a, b) = (clamp(a, most.into()), clamp(b, most.into()));
        by_halves!(|a, b| _mm_mullo_epi16(a, b))
    };
    [product(even(a), even(b)), product(odd(a), odd(b))]
}

#[inline(always)]
pub fn dot_pairs(sums: I32x8, a: I16x16, b: I16x16) -> I32x8 {
    by_halves!(|sums, a, b| _mm_add_epi32(sums, _mm_madd_epi16(a, b)))
}

#[inline(always)]
pub fn narrow(low: I32x8, high: I32x8, bits: u32) -> I16x16 {
    let ([a, b], [c, d]) = (halves::<__m128i>(low), halves(high));
    let (first, second, bits) = ([a, c], [b, d], cast([u64::from(bits), 0]));
    by_halves!(|first, second| {
        _mm_packs_epi32(_mm_sra_epi32(first, bits), _mm_sra_epi32(second, bits))
    })
}

#[inline(always)]
pub fn add_floats(a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|a, b| _mm_add_ps(a, b))
}

#[inline(always)]
pub fn multiply(a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|a, b| _mm_mul_ps(a, b))
}

#[inline(always)]
pub fn multiply_add(sums: F32x8, a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|sums, a, b| _mm_add_ps(sums, _mm_mul_ps(a, b)))
}

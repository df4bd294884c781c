//! Each operation on two halves of 128 bits, for WebAssembly.

use std::arch::wasm32::*;

use super::halves::{by_halves, halves};
use super::{F32x8, I8x32, I16x16, I32x8};

#[inline(always)]
pub fn add(a: I16x16, b: I16x16) -> I16x16 {
    by_halves!(|a, b| i16x8_add(a, b))
}

#[inline(always)]
pub fn subtract(a: I16x16, b: I16x16) -> I16x16 {
    by_halves!(|a, b| i16x8_sub(a, b))
}

#[inline(always)]
pub fn clamp(a: I16x16, most: i16) -> I16x16 {
    by_halves!(|a| i16x8_min(i16x8_max(a, i16x8_splat(0)), i16x8_splat(most)))
}

#[inline(always)]
pub fn add_bytes(a: I8x32, b: I8x32) -> I8x32 {
    by_halves!(|a, b| i8x16_add_sat(a, b))
}

#[inline(always)]
pub fn clipped_products(a: I8x32, b: I8x32, most: i8) -> [I16x16; 2] {
    let clip = |bytes: I8x32| -> I8x32 {
        by_halves!(|bytes| i8x16_min(i8x16_max(bytes, i8x16_splat(0)), i8x16_splat(most)))
    };
    let (a, b, low) = (clip(a), clip(b), i16x8_splat(0xff));
    [
        by_halves!(|a, b| i16x8_mul(v128_and(a, low), v128_and(b, low))),
        by_halves!(|a, b| i16x8_mul(u16x8_shr(a, 8), u16x8_shr(b, 8))),
    ]
}

#[inline(always)]
pub fn dot_pairs(sums: I32x8, a: I16x16, b: I16x16) -> I32x8 {
    by_halves!(|sums, a, b| i32x4_add(sums, i32x4_dot_i16x8(a, b)))
}

#[inline(always)]
pub fn narrow(low: I32x8, high: I32x8, bits: u32) -> I16x16 {
    let ([a, b], [c, d]) = (halves::<v128>(low), halves(high));
    let (first, second) = ([a, c], [b, d]);
    by_halves!(|first, second| i16x8_narrow_i32x4(i32x4_shr(first, bits), i32x4_shr(second, bits)))
}

#[inline(always)]
pub fn add_floats(a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|a, b| f32x4_add(a, b))
}

#[inline(always)]
pub fn multiply(a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|a, b| f32x4_mul(a, b))
}

#[inline(always)]
pub fn multiply_add(sums: F32x8, a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|sums, a, b| f32x4_add(sums, f32x4_mul(a, b)))
}

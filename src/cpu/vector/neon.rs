//! Each operation on two halves of 128 bits.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::halves::{by_halves, halves};
use super::{F32x8, I8x32, I16x16, I32x8};

#[inline(always)]
pub fn add(a: I16x16, b: I16x16) -> I16x16 {
    by_halves!(|a, b| vaddq_s16(a, b))
}

#[inline(always)]
pub fn subtract(a: I16x16, b: I16x16) -> I16x16 {
    by_halves!(|a, b| vsubq_s16(a, b))
}

#[inline(always)]
pub fn clamp(a: I16x16, most: i16) -> I16x16 {
    by_halves!(|a| vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(most)))
}

#[inline(always)]
pub fn add_bytes(a: I8x32, b: I8x32) -> I8x32 {
    by_halves!(|a, b| vqaddq_s8(a, b))
}

#[inline(always)]
pub fn clipped_products(a: I8x32, b: I8x32, most: i8) -> [I16x16; 2] {
    let [a, b] = [a, b].map(|bytes| -> I16x16 {
        by_halves!(|bytes| vminq_s8(vmaxq_s8(bytes, vdupq_n_s8(0)), vdupq_n_s8(most)))
    });
    [
        by_halves!(|a, b| vmull_u8(vmovn_u16(a), vmovn_u16(b))),
        by_halves!(|a, b| vmull_u8(vshrn_n_u16::<8>(a), vshrn_n_u16::<8>(b))),
    ]
}

#[inline(always)]
pub fn dot_pairs(sums: I32x8, a: I16x16, b: I16x16) -> I32x8 {
    by_halves!(|sums, a, b| {
        let (low, high) = (vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
        vaddq_s32(sums, vpaddq_s32(low, high))
    })
}

#[inline(always)]
pub fn narrow(low: I32x8, high: I32x8, bits: u32) -> I16x16 {
    let sums = [low, high].map(halves::<int32x4_t>);
    cast(sums.map(|sums| {
        // SAFETY: as in `by_halves`.
        sums.map(|sums| unsafe { vqmovn_s32(vshlq_s32(sums, vdupq_n_s32(-(bits as i32)))) })
    }))
}

#[inline(always)]
pub fn add_floats(a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|a, b| vaddq_f32(a, b))
}

#[inline(always)]
pub fn multiply(a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|a, b| vmulq_f32(a, b))
}

#[inline(always)]
pub fn multiply_add(sums: F32x8, a: F32x8, b: F32x8) -> F32x8 {
    by_halves!(|sums, a, b| vfmaq_f32(sums, a, b))
}

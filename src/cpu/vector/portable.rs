//! Plain loops: what each operation means, and what runs on neither x86-64 nor AArch64.

use std::array::from_fn;

use super::{F32x8, I8x32, I16x16, I32x8};

#[inline]
pub fn add(a: I16x16, b: I16x16) -> I16x16 {
    from_fn(|at| a[at].wrapping_add(b[at]))
}

#[inline]
pub fn subtract(a: I16x16, b: I16x16) -> I16x16 {
    from_fn(|at| a[at].wrapping_sub(b[at]))
}

#[inline]
pub fn clamp(a: I16x16, most: i16) -> I16x16 {
    a.map(|number| number.max(0).min(most))
}

#[inline]
pub fn add_bytes(a: I8x32, b: I8x32) -> I8x32 {
    from_fn(|at| a[at].saturating_add(b[at]))
}

#[inline]
pub fn clipped_products(a: I8x32, b: I8x32, most: i8) -> [I16x16; 2] {
    let clip = |number: i8| i16::from(number.max(0).min(most));
    [0, 1].map(|parity| from_fn(|at| clip(a[2 * at + parity]) * clip(b[2 * at + parity])))
}

#[inline]
pub fn dot_pairs(sums: I32x8, a: I16x16, b: I16x16) -> I32x8 {
    let products: [i32; 16] = from_fn(|at| i32::from(a[at]) * i32::from(b[at]));
    from_fn(|at| sums[at].wrapping_add(products[2 * at].wrapping_add(products[2 * at + 1])))
}

#[inline]
pub fn narrow(low: I32x8, high: I32x8, bits: u32) -> I16x16 {
    let all: [i32; 16] = bytemuck::cast([low, high]);
    all.map(|sum| (sum >> bits).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

#[inline]
pub fn add_floats(a: F32x8, b: F32x8) -> F32x8 {
    from_fn(|at| a[at] + b[at])
}

#[inline]
pub fn multiply(a: F32x8, b: F32x8) -> F32x8 {
    from_fn(|at| a[at] * b[at])
}

#[inline]
pub fn multiply_add(sums: F32x8, a: F32x8, b: F32x8) -> F32x8 {
    from_fn(|at| sums[at] + a[at] * b[at])
}

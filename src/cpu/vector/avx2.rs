//! One instruction, or nearly, for each operation.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{F32x8, I8x32, I16x16, I32x8};

#[target_feature(enable = "avx2")]
#[inline]
pub fn add(a: I16x16, b: I16x16) -> I16x16 {
    cast(_mm256_add_epi16(cast(a), cast(b)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn subtract(a: I16x16, b: I16x16) -> I16x16 {
    cast(_mm256_sub_epi16(cast(a), cast(b)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn clamp(a: I16x16, most: i16) -> I16x16 {
    let positive = _mm256_max_epi16(cast(a), _mm256_setzero_si256());
    cast(_mm256_min_epi16(positive, _mm256_set1_epi16(most)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn add_bytes(a: I8x32, b: I8x32) -> I8x32 {
    cast(_mm256_adds_epi8(cast(a), cast(b)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn clipped_products(a: I8x32, b: I8x32, most: i8) -> [I16x16; 2] {
    let (zero, most) = (_mm256_setzero_si256(), _mm256_set1_epi8(most));
    let a = _mm256_min_epi8(_mm256_max_epi8(cast(a), zero), most);
    let b = _mm256_min_epi8(_mm256_max_epi8(cast(b), zero), most);
    let even = _mm256_set1_epi16(0xff);
    let (even, odd) = (_mm256_and_si256(even, b), _mm256_andnot_si256(even, b));
    cast([_mm256_maddubs_epi16(a, even), _mm256_maddubs_epi16(a, odd)])
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn dot_pairs(sums: I32x8, a: I16x16, b: I16x16) -> I32x8 {
    cast(_mm256_add_epi32(cast(sums), _mm256_madd_epi16(cast(a), cast(b))))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn narrow(low: I32x8, high: I32x8, bits: u32) -> I16x16 {
    let bits = _mm_cvtsi32_si128(bits as i32);
    let (low, high) = (_mm256_sra_epi32(cast(low), bits), _mm256_sra_epi32(cast(high), bits));
    // Packing interleaves the two vectors' halves.
    cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn add_floats(a: F32x8, b: F32x8) -> F32x8 {
    cast(_mm256_add_ps(cast(a), cast(b)))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn multiply(a: F32x8, b: F32x8) -> F32x8 {
    cast(_mm256_mul_ps(cast(a), cast(b)))
}

#[target_feature(enable = "avx2,fma")]
#[inline]
pub fn multiply_add(sums: F32x8, a: F32x8, b: F32x8) -> F32x8 {
    cast(_mm256_fmadd_ps(cast(a), cast(b), cast(sums)))
}

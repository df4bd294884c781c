//! The operations on two vectors at once, in one register of 512 bits.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{I8x32, I16x16, I32x8};

#[target_feature(enable = "avx512bw")]
#[inline]
pub fn add_bytes(a: [I8x32; 2], b: [I8x32; 2]) -> [I8x32; 2] {
    cast(_mm512_adds_epi8(cast(a), cast(b)))
}

#[target_feature(enable = "avx512bw")]
#[inline]
pub fn clipped_products(a: [I8x32; 2], b: [I8x32; 2], most: i8) -> [[I16x16; 2]; 2] {
    let (zero, most) = (_mm512_setzero_si512(), _mm512_set1_epi8(most));
    let a = _mm512_min_epi8(_mm512_max_epi8(cast(a), zero), most);
    let b = _mm512_min_epi8(_mm512_max_epi8(cast(b), zero), most);
    let even = _mm512_set1_epi16(0xff);
    let (even, odd) = (_mm512_and_si512(even, b), _mm512_andnot_si512(even, b));
    cast([_mm512_maddubs_epi16(a, even), _mm512_maddubs_epi16(a, odd)])
}

#[target_feature(enable = "avx512vnni")]
#[inline]
pub fn weigh_pair(sums: [I32x8; 2], pair: [i16; 2], weights: [I16x16; 2]) -> [I32x8; 2] {
    cast(_mm512_dpwssd_epi32(cast(sums), _mm512_set1_epi32(cast(pair)), cast(weights)))
}

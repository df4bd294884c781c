//! The network's dense layers, in portable code and in AVX2. Both give the same bits.

use super::network::{
    ACCUMULATOR, FROM_HIDDEN, HIDDEN, HIDDEN_BIAS, HiddenWeights, OUTPUT_WEIGHTS, UNIT_BITS,
};
use crate::cpu::Cpu;

/// The weighted sum of the lanes and of the hidden units that they feed.
#[inline(always)]
pub fn apply<C: Cpu>(
    _: C,
    lanes: &[i16; ACCUMULATOR],
    hidden_weights: &HiddenWeights,
    output: &[i16; OUTPUT_WEIGHTS],
) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if C::WIDE {
        // SAFETY: a wide token proves AVX2.
        return unsafe { avx2::apply(lanes, hidden_weights, output) };
    }
    let product = |a: i16, b: i16| i32::from(a) * i32::from(b);
    let mut hidden = [0i32; HIDDEN];
    for (pair, weights) in lanes.as_chunks::<2>().0.iter().zip(hidden_weights) {
        for (sum, weight) in hidden.iter_mut().zip(weights) {
            let input =
                product(pair[0].max(0), weight[0]).wrapping_add(product(pair[1].max(0), weight[1]));
            *sum = sum.wrapping_add(input);
        }
    }
    let from_hidden = (0..HIDDEN).map(|unit| {
        let active = ((hidden[unit] >> UNIT_BITS) + i32::from(output[HIDDEN_BIAS + unit])).max(0);
        active.wrapping_mul(output[FROM_HIDDEN + unit].into())
    });
    let from_lanes = lanes.iter().zip(output).map(|(&lane, &weight)| product(lane, weight));
    from_lanes.chain(from_hidden).fold(0, i32::wrapping_add)
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_slice, pod_read_unaligned};

    use super::*;

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn apply(
        lanes: &[i16; ACCUMULATOR],
        hidden_weights: &HiddenWeights,
        output: &[i16; OUTPUT_WEIGHTS],
    ) -> i32 {
        let zero = _mm256_setzero_si256();
        let lanes: [__m256i; ACCUMULATOR / 16] = cast(*lanes);
        let mut total = zero;
        let mut hidden = [zero; HIDDEN / 8];
        for (part, lanes) in lanes.into_iter().enumerate() {
            let weights = pod_read_unaligned(cast_slice(&output[16 * part..][..16]));
            total = _mm256_add_epi32(total, _mm256_madd_epi16(lanes, weights));
            let pairs: [i32; 8] = cast(_mm256_max_epi16(lanes, zero));
            for (pair, weights) in pairs.into_iter().zip(&hidden_weights[8 * part..]) {
                let weights: [__m256i; HIDDEN / 8] = cast(*weights);
                for (sum, weights) in hidden.iter_mut().zip(weights) {
                    *sum =
                        _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
                }
            }
        }
        let widened = |start: usize| {
            _mm256_cvtepi16_epi32(pod_read_unaligned(cast_slice(&output[start..][..8])))
        };
        for (part, sum) in hidden.into_iter().enumerate() {
            let sum = _mm256_srai_epi32::<{ UNIT_BITS as i32 }>(sum);
            let active =
                _mm256_max_epi32(_mm256_add_epi32(sum, widened(HIDDEN_BIAS + 8 * part)), zero);
            total = _mm256_add_epi32(
                total,
                _mm256_mullo_epi32(active, widened(FROM_HIDDEN + 8 * part)),
            );
        }
        cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
    }
}

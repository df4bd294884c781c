//! Sums of rows. The compiler splits small arrays into scalars, so these name their instructions.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_mm256_add_epi16, _mm256_add_ps, _mm256_mul_ps, _mm256_set1_ps};

use bytemuck::cast;

use super::Cpu;

/// `sum += row`, wrapping.
#[inline(always)]
pub fn add<C: Cpu, const N: usize>(_: C, sum: &mut [i16; N], row: &[i16; N]) {
    const { assert!(N.is_multiple_of(16)) };
    for (sum, row) in sum.as_chunks_mut::<16>().0.iter_mut().zip(row.as_chunks::<16>().0) {
        #[cfg(target_arch = "x86_64")]
        if C::WIDE {
            // SAFETY: a wide token proves AVX2.
            *sum = cast(unsafe { _mm256_add_epi16(cast(*sum), cast(*row)) });
            continue;
        }
        *sum = cast(cast::<_, wide::i16x16>(*sum) + cast::<_, wide::i16x16>(*row));
    }
}

/// `sum += scale * row`. It rounds twice, so that every processor gives the same bits.
#[inline(always)]
pub fn add_scaled<C: Cpu, const N: usize>(_: C, sum: &mut [f32; N], scale: f32, row: &[f32; N]) {
    let ((sums, last_sums), (rows, last_rows)) = (sum.as_chunks_mut::<8>(), row.as_chunks::<8>());
    for (sum, row) in sums.iter_mut().zip(rows) {
        #[cfg(target_arch = "x86_64")]
        if C::WIDE {
            // SAFETY: a wide token proves AVX.
            *sum = cast(unsafe {
                _mm256_add_ps(cast(*sum), _mm256_mul_ps(_mm256_set1_ps(scale), cast(*row)))
            });
            continue;
        }
        *sum = cast(cast::<_, wide::f32x8>(*sum) + scale * cast::<_, wide::f32x8>(*row));
    }
    for (sum, row) in last_sums.iter_mut().zip(last_rows) {
        *sum += scale * row;
    }
}

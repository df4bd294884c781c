//! The few vector instructions that the networks need: AVX-512, AVX2, SSE2, NEON, simd128 or plain loops.
//!
//! A vector is an array of 256 bits. The integer operations give the same bits on every processor,
//! and wrap or saturate, so no weights can cause a panic.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub mod double;
#[cfg(test)]
mod portable;

std::cfg_select! {
    target_arch = "x86_64" => {
        mod halves;
        mod sse2;
        use sse2 as baseline;
    }
    target_arch = "aarch64" => {
        mod halves;
        mod neon;
        use neon as baseline;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        mod halves;
        mod simd128;
        use simd128 as baseline;
    }
    _ => {
        #[cfg(not(test))]
        mod portable;
        use portable as baseline;
    }
}

use super::Cpu;

pub type I8x32 = [i8; 32];
pub type I16x16 = [i16; 16];
pub type I32x8 = [i32; 8];
pub type F32x8 = [f32; 8];

macro_rules! operations {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<C: Cpu>(_: C, $($argument: $type),*) -> $result {
            #[cfg(target_arch = "x86_64")]
            if C::WIDE {
                // SAFETY: a wide token proves AVX2 and FMA.
                return unsafe { avx2::$name($($argument),*) };
            }
            baseline::$name($($argument),*)
        }
    )*};
}

operations! {
    fn add(a: I16x16, b: I16x16) -> I16x16;
    fn subtract(a: I16x16, b: I16x16) -> I16x16;
    /// Each number, kept from 0 to `most`.
    fn clamp(a: I16x16, most: i16) -> I16x16;
    /// The sums, saturated.
    fn add_bytes(a: I8x32, b: I8x32) -> I8x32;
    /// Keeps each number from 0 to `most`, and multiplies: the even places, then the odd ones.
    fn clipped_products(a: I8x32, b: I8x32, most: i8) -> [I16x16; 2];
    /// Adds to each sum the products of two neighbouring places.
    fn dot_pairs(sums: I32x8, a: I16x16, b: I16x16) -> I32x8;
    /// Both vectors, in order, shifted right and saturated.
    fn narrow(low: I32x8, high: I32x8, bits: u32) -> I16x16;
    fn add_floats(a: F32x8, b: F32x8) -> F32x8;
    fn multiply(a: F32x8, b: F32x8) -> F32x8;
    /// `a * b + sums`, whose last bit depends on the processor.
    fn multiply_add(sums: F32x8, a: F32x8, b: F32x8) -> F32x8;
}

/// Two numbers, repeated: what [`dot_pairs`] needs to feed two inputs to eight units.
#[inline(always)]
pub fn repeat_pair(pair: [i16; 2]) -> I16x16 {
    bytemuck::cast([bytemuck::cast::<_, i32>(pair); 8])
}

/// `sums += scale * row`, over slices whose length is a multiple of 8.
#[inline(always)]
pub fn add_scaled(cpu: impl Cpu, sums: &mut [f32], scale: f32, row: &[f32]) {
    for (sums, row) in sums.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
        *sums = multiply_add(cpu, *sums, [scale; 8], *row);
    }
}

/// The nearest whole number, for one within ±2²². Unlike a cast, this compiles to vector code.
#[inline(always)]
pub fn round(number: f32) -> i32 {
    // The floats from 2²³ to 2²⁴ are the whole numbers, so adding this one rounds.
    const BIG: f32 = (3 << 22) as f32;
    (number + BIG).to_bits().wrapping_sub(BIG.to_bits()) as i32
}

#[inline(always)]
pub fn sum(a: F32x8) -> f32 {
    ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::cpu::{Baseline, with_best_cpu};

    fn compare_with_plain_loops(cpu: impl Cpu) {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for round in 0..1000 {
            let [a, b]: [I16x16; 2] =
                if round == 0 { [[i16::MIN; 16]; 2] } else { random.random() };
            let [low, high]: [I32x8; 2] = random.random();
            let bits = random.random_range(0..16);
            let [x, y, z] = [a, b, portable::add(a, b)].map(|it| [f32::from(it[0] / 256); 8]);
            assert_eq!(add(cpu, a, b), portable::add(a, b));
            assert_eq!(subtract(cpu, a, b), portable::subtract(a, b));
            assert_eq!(clamp(cpu, a, 1024), portable::clamp(a, 1024));
            let [c, d] = [a, b].map(bytemuck::cast);
            assert_eq!(add_bytes(cpu, c, d), portable::add_bytes(c, d));
            assert_eq!(clipped_products(cpu, c, d, 64), portable::clipped_products(c, d, 64));
            assert_eq!(dot_pairs(cpu, low, a, b), portable::dot_pairs(low, a, b));
            assert_eq!(narrow(cpu, low, high, 2 * bits), portable::narrow(low, high, 2 * bits));
            let (bytes, swapped) = ([c, d], [d, c]);
            assert_eq!(double::add_bytes(cpu, bytes, [d, d])[0], portable::add_bytes(c, d));
            let [even, odd] = double::clipped_products(cpu, swapped, [d, d], 64);
            assert_eq!([even[1], odd[1]], portable::clipped_products(c, d, 64));
            let pair = [a[0], a[1]];
            assert_eq!(
                double::weigh_pair(cpu, [low, high], pair, [a, b]),
                [(low, a), (high, b)].map(|(sums, weights)| portable::dot_pairs(
                    sums,
                    repeat_pair(pair),
                    weights
                ))
            );
            assert_eq!(add_floats(cpu, x, y), portable::add_floats(x, y));
            assert_eq!(multiply(cpu, x, y), portable::multiply(x, y));
            assert_eq!(multiply_add(cpu, x, y, z), portable::multiply_add(x, y, z));
        }
    }

    #[test]
    fn the_processors_instructions_agree_with_the_plain_loops() {
        compare_with_plain_loops(Baseline);
        with_best_cpu!(|cpu| compare_with_plain_loops(cpu));
        #[cfg(target_arch = "x86_64")]
        crate::cpu::Avx512::detect().into_iter().for_each(compare_with_plain_loops);
    }
}

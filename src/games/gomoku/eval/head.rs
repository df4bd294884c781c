//! The head: from the sums over all cells to the score, and to the weights of the policy.
//!
//! It multiplies and adds floats in a fixed order and never fuses the two, so every processor gets
//! the same bits.

use super::weights::CHANNELS;
use crate::cpu::{Cpu, vector};

/// The mover's channels, then the opponent's.
pub const INPUTS: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;

/// Weights by input, and then the biases.
#[derive(Clone, Copy)]
pub struct Layer {
    pub start: usize,
    pub inputs: usize,
    pub units: usize,
}

impl Layer {
    const fn after(earlier: Self, inputs: usize, units: usize) -> Self {
        Self { start: earlier.end(), inputs, units }
    }

    pub const fn end(self) -> usize {
        self.start + (self.inputs + 1) * self.units
    }

    /// Each unit's sum.
    #[inline(always)]
    fn apply<const UNITS: usize>(
        self,
        cpu: impl Cpu,
        head: &[f32],
        inputs: &[f32],
    ) -> [f32; UNITS] {
        let rows = head[self.start..self.end()].as_chunks::<UNITS>().0;
        // Two chains of additions keep the processor busier than one.
        let (mut even, mut odd) = (rows[self.inputs], [0.0; UNITS]);
        for (rows, inputs) in rows.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0) {
            add_product(cpu, &mut even, inputs[0], &rows[0]);
            add_product(cpu, &mut odd, inputs[1], &rows[1]);
        }
        add_product(cpu, &mut even, 1.0, &odd);
        even
    }
}

#[inline(always)]
fn add_product<const N: usize>(cpu: impl Cpu, sums: &mut [f32; N], scale: f32, row: &[f32; N]) {
    let (sums, row) = (sums.as_chunks_mut().0, row.as_chunks().0);
    for at in 0..N / 8 {
        sums[at] = vector::add_floats(cpu, sums[at], vector::multiply(cpu, [scale; 8], row[at]));
    }
}

pub const FIRST: Layer = Layer { start: 0, inputs: INPUTS, units: HIDDEN };
pub const SECOND: Layer = Layer::after(FIRST, HIDDEN, HIDDEN);
pub const VALUE: Layer = Layer::after(SECOND, HIDDEN, 1);
pub const POLICY: Layer = Layer::after(VALUE, HIDDEN, INPUTS);
pub const HEAD_WEIGHTS: usize = POLICY.end();

/// Brings common and rare features to a like scale.
#[inline(always)]
pub fn squash(sum: f32) -> f32 {
    (1.0 + sum).sqrt() - 1.0
}

#[inline(always)]
fn rectified(mut units: [f32; HIDDEN]) -> [f32; HIDDEN] {
    units.iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
    units
}

#[inline(always)]
pub fn first_layer(cpu: impl Cpu, head: &[f32], inputs: &[f32; INPUTS]) -> [f32; HIDDEN] {
    rectified(FIRST.apply(cpu, head, inputs))
}

#[inline(always)]
pub fn second_layer(cpu: impl Cpu, head: &[f32], first: &[f32; HIDDEN]) -> [f32; HIDDEN] {
    rectified(SECOND.apply(cpu, head, first))
}

/// The logit of the mover's chance.
#[inline(always)]
pub fn value(head: &[f32], second: &[f32; HIDDEN]) -> f32 {
    let weights = &head[VALUE.start..VALUE.end()];
    let mut sums = [0.0; 8];
    for (units, weights) in second.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += units[lane] * weights[lane]);
    }
    vector::sum(sums) + weights[HIDDEN]
}

/// What each of a cell's channels adds to its logit in the policy.
#[inline(always)]
pub fn policy_weights(cpu: impl Cpu, head: &[f32], first: &[f32; HIDDEN]) -> [f32; INPUTS] {
    POLICY.apply(cpu, head, first)
}

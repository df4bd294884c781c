//! The learned evaluation: a small integer network.
//!
//! The first layer's products feed the hidden layers, and every hidden unit feeds the score.

use super::features::{self, ACTIVE_8X8, ACTIVE_10X10, ACTIVE_12X12, ACTIVE_FULL};
use super::first_layer::{Activations, FirstLayer, PRODUCT_BITS, Units};
use super::shape::{GROUP, SLICE, Shape};
use super::view::View;
use super::weights::{WEIGHT_BITS, Weights};
use crate::cpu::Cpu;
use crate::cpu::vector::{self, I16x16, I32x8, double};
use crate::games::draughts::board::Geometry;
use crate::games::draughts::{Position, Variant, Word};
use crate::types::Score;

/// Hidden units count in 1,024ths.
const UNIT_BITS: u32 = 10;

/// The weights from 16 inputs to 16 units: for each pair of inputs, each unit's two weights.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([[I16x16; 2]; 8]);

/// Sixteen hidden units.
struct Group {
    /// The first of the activations that they read.
    first_input: usize,
    blocks: Vec<Block>,
    /// From their sums to a hidden unit's scale.
    shift: u32,
    biases: [I32x8; 2],
    to_output: I16x16,
}

struct Phase {
    groups: Vec<Group>,
    /// The weights of the material terms, and the output's bias.
    direct: [i32; 4],
}

pub struct Network {
    geometry: Geometry,
    first_layer: FirstLayer,
    slices: usize,
    phases: Vec<Phase>,
    #[cfg(target_arch = "x86_64")]
    avx512: Option<crate::cpu::Avx512>,
    pub points_per_logit: u16,
    pub checksum: u32,
}

impl Network {
    pub fn new(weights: &Weights) -> Self {
        let shape = &weights.shape;
        let phases = weights.phases.chunks(shape.weights_per_phase()).enumerate();
        Self {
            geometry: shape.geometry(),
            first_layer: FirstLayer::new(weights),
            slices: shape.width() / SLICE,
            phases: phases.map(|(phase, weights)| Phase::new(shape, phase, weights)).collect(),
            #[cfg(target_arch = "x86_64")]
            avx512: crate::cpu::Avx512::detect(),
            points_per_logit: weights.points_per_logit,
            checksum: weights.checksum(),
        }
    }

    /// The mover's score.
    #[inline(always)]
    pub fn evaluate<W: Word, C: Cpu>(
        &self,
        cpu: C,
        variant: &Variant,
        position: &Position<W>,
    ) -> Score {
        #[cfg(target_arch = "x86_64")]
        if C::WIDE
            && let Some(cpu) = self.avx512
        {
            return self.evaluate_with(cpu, variant, position);
        }
        self.evaluate_with(cpu, variant, position)
    }

    /// One copy for each word serves every search, as a call is cheap beside the work.
    #[inline(never)]
    fn evaluate_with<W: Word>(
        &self,
        cpu: impl Cpu,
        variant: &Variant,
        position: &Position<W>,
    ) -> Score {
        if W::IS_WIDE && !self.geometry.is_wide() {
            return self.evaluate_with::<u64>(cpu, variant, &position.cast());
        }
        match (W::IS_WIDE, self.geometry) {
            (true, Geometry { is_full: true, .. }) => {
                self.evaluate_on::<ACTIVE_FULL, W>(cpu, variant, position)
            }
            (true, _) => self.evaluate_on::<ACTIVE_12X12, W>(cpu, variant, position),
            (false, Geometry { size: 8, .. }) => {
                self.evaluate_on::<ACTIVE_8X8, W>(cpu, variant, position)
            }
            (false, _) => self.evaluate_on::<ACTIVE_10X10, W>(cpu, variant, position),
        }
    }

    #[inline(always)]
    fn evaluate_on<const ACTIVE: usize, W: Word>(
        &self,
        cpu: impl Cpu,
        variant: &Variant,
        position: &Position<W>,
    ) -> Score {
        let mut activations = Activations::new();
        let (mut phase, mut logit) = (&self.phases[0], 0);
        // Each slice works out its rows anew. In a loop the compiler would keep them all on the stack.
        for slice in 0..self.slices {
            (phase, logit) = cpu.run(
                #[inline(always)]
                || {
                    let views = View::both(features::board_of(ACTIVE), position);
                    self.first_layer.activate::<ACTIVE, W>(
                        cpu,
                        variant,
                        views,
                        slice,
                        &mut activations,
                    );
                    let phase = &self.phases[features::phase(features::board_of(ACTIVE), views[0])];
                    let [men, kings, crowned] = views[0].material();
                    let [a, b, c, bias] = phase.direct;
                    (phase, men * a + kings * b + crowned * c + bias)
                },
            );
        }
        logit += phase.hidden_logit(cpu, &mut activations);
        logit.wrapping_mul(self.points_per_logit.into()) >> WEIGHT_BITS
    }
}

impl Group {
    #[inline(always)]
    fn activate<C: Cpu>(&self, cpu: C, inputs: &[Units]) -> I16x16 {
        // With VNNI the addition is part of a slow instruction, so several sums must be in flight.
        let chains = if C::AVX512 { 4 } else { 1 };
        let mut sums = [[[0; 8]; 2]; 4];
        sums[0] = self.biases;
        for (inputs, block) in inputs.iter().zip(&self.blocks) {
            for (at, &pair) in inputs.0.as_chunks().0.iter().enumerate() {
                sums[at % chains] = double::weigh_pair(cpu, sums[at % chains], pair, block.0[at]);
            }
        }
        let [a, b, c, d]: [[i32; GROUP]; 4] = bytemuck::cast(sums);
        let mut total = [0; GROUP];
        for at in 0..GROUP {
            total[at] = a[at].wrapping_add(b[at]).wrapping_add(c[at].wrapping_add(d[at]));
        }
        let [low, high] = bytemuck::cast(total);
        vector::clamp(cpu, vector::narrow(cpu, low, high, self.shift), i16::MAX)
    }
}

impl Phase {
    #[inline(always)]
    fn hidden_logit(&self, cpu: impl Cpu, activations: &mut Activations) -> i32 {
        cpu.run(
            #[inline(always)]
            move || {
                let mut totals = [0; 8];
                for group in &self.groups {
                    let units = group.activate(cpu, &activations[group.first_input..]);
                    totals = vector::dot_pairs(cpu, totals, units, group.to_output);
                    activations.push(Units(units));
                }
                totals.into_iter().fold(0, i32::wrapping_add) >> UNIT_BITS
            },
        )
    }

    fn new(shape: &Shape, phase: usize, weights: &[i16]) -> Self {
        let output = &weights[weights.len() - shape.output_inputs()..];
        let (mut groups, mut first_input) = (Vec::new(), 0);
        for layer in shape.layers() {
            let input_bits = if first_input == 0 { PRODUCT_BITS } else { UNIT_BITS };
            let is_halved = first_input == 0 && shape.uses_windows(phase);
            let inputs = if is_halved { layer.inputs / 2 } else { layer.inputs };
            for first in (0..layer.units).step_by(GROUP) {
                let weight =
                    |unit, input| weights[layer.weights + (first + unit) * layer.inputs + input];
                let block = |start: usize| {
                    let pair = |pair: usize| -> [[i16; 2]; GROUP] {
                        let input = start + 2 * pair;
                        std::array::from_fn(|unit| [weight(unit, input), weight(unit, input + 1)])
                    };
                    Block(std::array::from_fn(|index| bytemuck::cast(pair(index))))
                };
                let bias = |unit| i32::from(weights[layer.biases + first + unit]) << input_bits;
                groups.push(Group {
                    first_input,
                    shift: input_bits + WEIGHT_BITS - UNIT_BITS,
                    blocks: (0..inputs).step_by(16).map(block).collect(),
                    biases: bytemuck::cast(std::array::from_fn::<_, GROUP, _>(bias)),
                    to_output: output.as_chunks().0[groups.len()],
                });
            }
            first_input += inputs / 16;
        }
        Self { direct: std::array::from_fn(|at| output[groups.len() * GROUP + at].into()), groups }
    }
}

//! The learned evaluation: a small integer network.
//!
//! The first layer's products feed the hidden layers, and every hidden unit feeds the score.

use super::features::{self, ACTIVE_8X8, ACTIVE_10X10, ACTIVE_12X12, ACTIVE_FULL};
use super::first_layer::{Activations, FirstLayer, PRODUCT_BITS};
use super::shape::{GROUP, Shape};
use super::view::View;
use super::weights::{WEIGHT_BITS, Weights};
use crate::cpu::Cpu;
use crate::cpu::vector::{self, I16x16, I32x8};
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
    phases: Vec<Phase>,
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
            phases: phases.map(|(phase, weights)| Phase::new(shape, phase, weights)).collect(),
            points_per_logit: weights.points_per_logit,
            checksum: weights.checksum(),
        }
    }

    /// The mover's score. One copy for each word serves every search, as a call is cheap beside the work.
    #[inline(never)]
    pub fn evaluate<W: Word>(
        &self,
        cpu: impl Cpu,
        variant: &Variant,
        position: &Position<W>,
    ) -> Score {
        if W::IS_WIDE && !self.geometry.is_wide() {
            return self.evaluate::<u64>(cpu, variant, &position.cast());
        }
        cpu.run(
            #[inline(always)]
            move || {
                if W::IS_WIDE {
                    match self.geometry.is_full {
                        true => self.evaluate_on::<ACTIVE_FULL, W>(cpu, variant, position),
                        false => self.evaluate_on::<ACTIVE_12X12, W>(cpu, variant, position),
                    }
                } else {
                    match self.geometry.size {
                        8 => self.evaluate_on::<ACTIVE_8X8, W>(cpu, variant, position),
                        _ => self.evaluate_on::<ACTIVE_10X10, W>(cpu, variant, position),
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn evaluate_on<const ACTIVE: usize, W: Word>(
        &self,
        cpu: impl Cpu,
        variant: &Variant,
        position: &Position<W>,
    ) -> Score {
        let board = features::board_of(ACTIVE);
        let [mover, opponent] = View::both(board, position);
        let mut activations = Activations::new();
        self.first_layer.activate::<ACTIVE, W>(
            cpu,
            variant,
            board,
            [mover, opponent],
            &mut activations,
        );
        let phase = &self.phases[features::phase(board, mover)];
        let mut totals = [0; 8];
        for group in &phase.groups {
            let units = group.activate(cpu, &activations[group.first_input..]);
            totals = vector::dot_pairs(cpu, totals, units, group.to_output);
            activations.push(units);
        }
        let mut logit = totals.into_iter().fold(0, i32::wrapping_add) >> UNIT_BITS;
        for (lead, weight) in mover.material().into_iter().zip(phase.direct) {
            logit += lead * weight;
        }
        (logit + phase.direct[3]).wrapping_mul(self.points_per_logit.into()) >> WEIGHT_BITS
    }
}

impl Group {
    #[inline(always)]
    fn activate(&self, cpu: impl Cpu, inputs: &[I16x16]) -> I16x16 {
        let [mut low, mut high] = self.biases;
        for (inputs, block) in inputs.iter().zip(&self.blocks) {
            for (&pair, weights) in inputs.as_chunks().0.iter().zip(&block.0) {
                let pair = vector::repeat_pair(pair);
                low = vector::dot_pairs(cpu, low, pair, weights[0]);
                high = vector::dot_pairs(cpu, high, pair, weights[1]);
            }
        }
        vector::clamp(cpu, vector::narrow(cpu, low, high, self.shift), i16::MAX)
    }
}

impl Phase {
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

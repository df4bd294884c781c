//! The network in floating point, with its gradient. Its output is the logit of the mover's chance.

use arrayvec::ArrayVec;
use rand::Rng;

use super::adam::{Step, Tensor};
use crate::cpu::vector::add_scaled;
use crate::cpu::{Baseline, Cpu};
use crate::games::draughts::Variant;
use crate::games::draughts::eval::Weights;
use crate::games::draughts::eval::features::{
    self, BLOCK_ROWS, PHASES, ROWS, View, WINDOW_ROWS, WINDOWS,
};
use crate::games::draughts::eval::network::*;

const TERM_ROWS: usize = ROWS - WINDOW_ROWS;
const UNIT: f32 = (1 << UNIT_BITS) as f32;

pub struct Model {
    variant: &'static Variant,
    windows: Tensor<ACCUMULATOR>,
    /// The terms, then the blocks: the rows that are met often.
    common: Tensor<ACCUMULATOR>,
    hidden_weights: Tensor<HIDDEN>,
    /// What all phases share, so that a rare phase borrows from the others.
    shared_output: Tensor<OUTPUT_WEIGHTS>,
    phase_outputs: Tensor<OUTPUT_WEIGHTS>,
    /// Derived from the tensors above after each step.
    outputs: [[f32; OUTPUT_WEIGHTS]; PHASES],
    hidden_by_unit: [[f32; ACCUMULATOR]; HIDDEN],
}

/// The rows that one view activates.
#[derive(Default)]
pub struct Rows {
    windows: ArrayVec<u32, WINDOWS>,
    common: ArrayVec<u16, 80>,
}

/// A forward pass, as the backward pass needs it.
pub struct Pass {
    phase: usize,
    lanes: [f32; ACCUMULATOR],
    /// What each output weight multiplies. The places of the hidden biases hold 0.
    inputs: [f32; OUTPUT_WEIGHTS],
    pub logit: f32,
}

impl Model {
    pub fn new(variant: &'static Variant, random: &mut impl Rng) -> Self {
        let mut noise = |size: f32| random.random_range(-size..size);
        let mut model = Self {
            variant,
            windows: Tensor::new(WINDOW_ROWS, |_| 0.0),
            common: Tensor::new(TERM_ROWS + BLOCK_ROWS, |_| noise(0.04)),
            hidden_weights: Tensor::new(ACCUMULATOR, |_| noise(0.3)),
            shared_output: Tensor::new(1, |place| match place {
                ..FROM_HIDDEN => noise(0.15),
                FROM_HIDDEN..HIDDEN_BIAS => {
                    if place % 2 == 0 {
                        0.25
                    } else {
                        -0.25
                    }
                }
                HIDDEN_BIAS..FROM_MATERIAL => 0.1,
                FROM_MATERIAL..BIAS => [1.0, 2.0, 0.5][place - FROM_MATERIAL],
                _ => 0.0,
            }),
            phase_outputs: Tensor::new(PHASES, |_| 0.0),
            outputs: [[0.0; OUTPUT_WEIGHTS]; PHASES],
            hidden_by_unit: [[0.0; ACCUMULATOR]; HIDDEN],
        };
        model.derive();
        model
    }

    /// The inverse of [`Self::quantised`].
    pub fn resumed(variant: &'static Variant, weights: &Weights, points_per_logit: f32) -> Self {
        let point = points_per_logit * f32::from(1u16 << OUTPUT_BITS);
        let real = |weight: i16| f32::from(weight) / UNIT;
        let coarse = |weight: i8| f32::from(weight) * real(weights.window_step);
        let output = |weights: &[i16; OUTPUT_WEIGHTS]| {
            std::array::from_fn(|place| match place {
                HIDDEN_BIAS..FROM_MATERIAL => real(weights[place]),
                _ => f32::from(weights[place]) / point,
            })
        };
        let common = weights.terms.iter().chain(&weights.blocks);
        let mut model = Self {
            variant,
            windows: Tensor::anchored(weights.windows.iter().map(|row| row.map(coarse))),
            common: Tensor::anchored(common.map(|row| row.map(real))),
            hidden_weights: Tensor::anchored(
                weights.hidden_weights.iter().map(|row| row.map(real)),
            ),
            shared_output: Tensor::new(1, |_| 0.0),
            phase_outputs: Tensor::anchored(weights.outputs.iter().map(output)),
            outputs: [[0.0; OUTPUT_WEIGHTS]; PHASES],
            hidden_by_unit: [[0.0; ACCUMULATOR]; HIDDEN],
        };
        model.derive();
        model
    }

    fn derive(&mut self) {
        for (output, own) in self.outputs.iter_mut().zip(&self.phase_outputs.weights) {
            *output = self.shared_output.weights[0];
            add_scaled(Baseline, output, 1.0, own);
        }
        self.hidden_by_unit = std::array::from_fn(|unit| {
            std::array::from_fn(|lane| self.hidden_weights.weights[lane][unit])
        });
    }

    /// Finds a position's rows, and starts to load them.
    #[inline(always)]
    pub fn find_rows(&self, mover: View, rows: &mut [Rows; 2]) {
        let board = self.variant.board.squares;
        for (view, rows) in [mover, mover.opposite(board)].into_iter().zip(rows) {
            rows.windows.clear();
            rows.common.clear();
            view.for_each_row(
                board,
                #[inline(always)]
                |row| {
                    if row < WINDOW_ROWS {
                        rows.windows.push(row as u32);
                        for block in features::blocks_of(row) {
                            rows.common.push((TERM_ROWS + block) as u16);
                        }
                        for lane in (0..ACCUMULATOR).step_by(16) {
                            crate::cpu::prefetch(&self.windows.weights[row][lane]);
                            crate::cpu::prefetch(&self.windows.gradient[row][lane]);
                        }
                    } else {
                        rows.common.push((row - WINDOW_ROWS) as u16);
                    }
                },
            );
        }
    }

    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, mover: View, rows: &[Rows; 2]) -> Pass {
        let mut sums = [[0.0; ACCUMULATOR]; 2];
        for (total, rows) in sums.iter_mut().zip(rows) {
            let mut sum = [0.0; ACCUMULATOR];
            for &row in &rows.windows {
                add_scaled(cpu, &mut sum, 1.0, &self.windows.weights[row as usize]);
            }
            for &row in &rows.common {
                add_scaled(cpu, &mut sum, 1.0, &self.common.weights[usize::from(row)]);
            }
            *total = sum;
        }
        let mut lanes = sums[0];
        add_scaled(cpu, &mut lanes, 1.0, &halves_swapped(&sums[1]));
        let phase = mover.phase();
        let output = &self.outputs[phase];
        let mut hidden = [0.0; HIDDEN];
        hidden.copy_from_slice(&output[HIDDEN_BIAS..FROM_MATERIAL]);
        for (lane, weights) in lanes.iter().zip(&self.hidden_weights.weights) {
            add_scaled(cpu, &mut hidden, lane.max(0.0), weights);
        }
        let mut inputs = [0.0; OUTPUT_WEIGHTS];
        inputs[..ACCUMULATOR].copy_from_slice(&lanes);
        inputs[FROM_HIDDEN..HIDDEN_BIAS].copy_from_slice(&hidden.map(|unit| unit.max(0.0)));
        inputs[FROM_MATERIAL..BIAS].copy_from_slice(&mover.material().map(|lead| lead as f32));
        inputs[BIAS] = 1.0;
        let mut partial = [0.0; 4];
        for (inputs, weights) in inputs.as_chunks::<4>().0.iter().zip(output.as_chunks::<4>().0) {
            partial = std::array::from_fn(
                #[inline(always)]
                |lane| partial[lane] + inputs[lane] * weights[lane],
            );
        }
        Pass { phase, lanes, inputs, logit: partial.iter().sum() }
    }

    /// Gathers the gradient of a loss whose slope in the logit is `error`.
    #[inline(always)]
    pub fn backward(&mut self, cpu: impl Cpu, rows: &[Rows; 2], pass: &Pass, error: f32) {
        let output = &self.outputs[pass.phase];
        let by_unit: [f32; HIDDEN] = std::array::from_fn(
            #[inline(always)]
            |unit| {
                if pass.inputs[FROM_HIDDEN + unit] > 0.0 {
                    error * output[FROM_HIDDEN + unit]
                } else {
                    0.0
                }
            },
        );
        let by_output = &mut self.phase_outputs.gradient[pass.phase];
        add_scaled(cpu, by_output, error, &pass.inputs);
        for (bias, slope) in by_output[HIDDEN_BIAS..].iter_mut().zip(by_unit) {
            *bias += slope;
        }
        for (gradient, lane) in self.hidden_weights.gradient.iter_mut().zip(pass.lanes) {
            add_scaled(cpu, gradient, lane.max(0.0), &by_unit);
        }
        let mut through_hidden = [0.0; ACCUMULATOR];
        for (slope, weights) in by_unit.into_iter().zip(&self.hidden_by_unit) {
            add_scaled(cpu, &mut through_hidden, slope, weights);
        }
        let by_lane: [f32; ACCUMULATOR] = std::array::from_fn(
            #[inline(always)]
            |lane| {
                error * output[lane]
                    + if pass.lanes[lane] > 0.0 { through_hidden[lane] } else { 0.0 }
            },
        );
        for (rows, slopes) in rows.iter().zip([by_lane, halves_swapped(&by_lane)]) {
            for &row in &rows.windows {
                add_scaled(cpu, &mut self.windows.gradient[row as usize], 1.0, &slopes);
            }
            for &row in &rows.common {
                add_scaled(cpu, &mut self.common.gradient[usize::from(row)], 1.0, &slopes);
            }
        }
    }

    /// Only the windows shrink at the full `step.shrinkage`: one with no data is left with what its
    /// two blocks say.
    #[inline(always)]
    pub fn descend(&mut self, step: Step) {
        for gradient in &self.phase_outputs.gradient {
            add_scaled(Baseline, &mut self.shared_output.gradient[0], 1.0, gradient);
        }
        self.windows.descend(step);
        let gentle = Step { shrinkage: step.shrinkage / 8.0, ..step };
        self.common.descend(gentle);
        self.phase_outputs.descend(Step { rate: step.rate / 4.0, ..step });
        self.hidden_weights.descend(gentle);
        self.shared_output.descend(gentle);
        self.derive();
    }

    /// The integer weights, scoring `points_per_logit` for each logit.
    pub fn quantised(&self, points_per_logit: f32, window_step: i16) -> Weights {
        let point = points_per_logit * f32::from(1u16 << OUTPUT_BITS);
        let round = |weight: f32| (weight * UNIT).round() as i16;
        let coarse = |weight: f32| (weight * UNIT / f32::from(window_step)).round() as i8;
        let (terms, blocks) = self.common.weights.split_at(TERM_ROWS);
        let output = |weights: &[f32; OUTPUT_WEIGHTS]| {
            std::array::from_fn(|place| match place {
                HIDDEN_BIAS..FROM_MATERIAL => round(weights[place]),
                _ => (weights[place] * point).round() as i16,
            })
        };
        Weights {
            board_size: self.variant.board.size,
            window_step,
            windows: self.windows.weights.iter().map(|row| row.map(coarse)).collect(),
            blocks: blocks.iter().map(|row| row.map(round)).collect(),
            terms: terms.iter().map(|row| row.map(round)).collect(),
            hidden_weights: self.hidden_weights.weights.iter().map(|row| row.map(round)).collect(),
            outputs: self.outputs.iter().map(output).collect(),
        }
    }
}

#[inline(always)]
fn halves_swapped(lanes: &[f32; ACCUMULATOR]) -> [f32; ACCUMULATOR] {
    let [first, second]: [[f32; ACCUMULATOR / 2]; 2] = bytemuck::cast(*lanes);
    bytemuck::cast([second, first])
}

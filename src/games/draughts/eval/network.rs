//! The learned evaluation: a small integer network over patterns of men.
//!
//! The active rows add up to [`ACCUMULATOR`] numbers. These reach the score directly, as in a classic
//! pattern evaluation, and also through one hidden layer, which lets distant patterns interact.

use super::features::{self, MATERIAL_TERMS, PHASES, ROWS, View, WINDOW_ROWS};
use super::weights::Weights;
use crate::cpu::{Cpu, vector};
use crate::game::Score;

pub const ACCUMULATOR: usize = 32;
pub const HIDDEN: usize = 16;
/// Lanes, hidden units and the weights between them count in 256ths.
pub const UNIT_BITS: u32 = 8;
/// Output weights count in 16ths of a point of score.
pub const OUTPUT_BITS: u32 = 4;

/// One cache line. Its first half speaks for the side whose view it is, the second for the other.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; ACCUMULATOR]);

/// Room for any 13-bit window state, which spares the bounds checks.
const PADDED_ROWS: usize = ROWS + 2048;

/// For each pair of lanes, each hidden unit's two weights: the order of a multiply-add.
pub type HiddenWeights = [[[i16; 2]; HIDDEN]; ACCUMULATOR / 2];

pub struct Network {
    rows: Box<[Row; PADDED_ROWS]>,
    hidden_weights: HiddenWeights,
    outputs: [[i16; OUTPUT_WEIGHTS]; PHASES],
}

/// Where each part of a phase's output weights starts.
pub const FROM_ACCUMULATOR: usize = 0;
pub const FROM_HIDDEN: usize = FROM_ACCUMULATOR + ACCUMULATOR;
pub const HIDDEN_BIAS: usize = FROM_HIDDEN + HIDDEN;
pub const FROM_MATERIAL: usize = HIDDEN_BIAS + HIDDEN;
pub const BIAS: usize = FROM_MATERIAL + MATERIAL_TERMS;
pub const OUTPUT_WEIGHTS: usize = BIAS + 1;

impl Network {
    /// Adds each window's blocks into it, so that a window costs one look-up.
    pub fn new(weights: &Weights) -> Self {
        let mut rows = Vec::with_capacity(PADDED_ROWS);
        crate::cpu::prefer_huge_pages(rows.spare_capacity_mut());
        rows.extend(weights.windows.iter().enumerate().map(|(row, own)| {
            let [upper, lower] = features::blocks_of(row).map(|block| &weights.blocks[block]);
            Row(std::array::from_fn(|lane| {
                let own = i16::from(own[lane]).wrapping_mul(weights.window_step);
                own.wrapping_add(upper[lane]).wrapping_add(lower[lane])
            }))
        }));
        debug_assert_eq!(rows.len(), WINDOW_ROWS);
        rows.extend(weights.terms.iter().copied().map(Row));
        rows.resize(PADDED_ROWS, Row([0; ACCUMULATOR]));
        let pair = |lane: usize, unit: usize| {
            [weights.hidden_weights[lane][unit], weights.hidden_weights[lane + 1][unit]]
        };
        Self {
            rows: rows
                .into_boxed_slice()
                .try_into()
                .unwrap_or_else(|_| unreachable!("just resized")),
            hidden_weights: std::array::from_fn(|half| {
                std::array::from_fn(|unit| pair(2 * half, unit))
            }),
            outputs: std::array::from_fn(|phase| weights.outputs[phase]),
        }
    }

    pub fn checksum(&self) -> u32 {
        let rows = self.rows.iter().flat_map(|row| &row.0);
        let numbers = rows
            .chain(self.hidden_weights.as_flattened().as_flattened())
            .chain(self.outputs.as_flattened());
        crc32fast::hash(&numbers.flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>())
    }

    /// The score of the side with the first view. All sums wrap, so no file can cause a panic.
    #[inline(always)]
    pub fn evaluate(&self, cpu: impl Cpu, board: u64, views: [View; 2]) -> Score {
        let mut lanes = self.sum_rows(cpu, board, views[0]);
        let halves: [[i16; ACCUMULATOR / 2]; 2] =
            bytemuck::cast(self.sum_rows(cpu, board, views[1]));
        vector::add(cpu, &mut lanes, &bytemuck::cast([halves[1], halves[0]]));
        let output = &self.outputs[views[0].phase()];
        let mut total =
            super::layers::apply(cpu, &lanes, &self.hidden_weights, output) >> UNIT_BITS;
        for (lead, weight) in views[0].material().into_iter().zip(&output[FROM_MATERIAL..]) {
            total += lead * i32::from(*weight);
        }
        (total + i32::from(output[BIAS])) >> OUTPUT_BITS
    }

    #[inline(always)]
    fn sum_rows(&self, cpu: impl Cpu, board: u64, view: View) -> [i16; ACCUMULATOR] {
        let mut sum = [0; ACCUMULATOR];
        view.for_each_row(
            board,
            #[inline(always)]
            |row| vector::add(cpu, &mut sum, &self.rows[row].0),
        );
        sum
    }
}

//! The learned evaluation: a small integer network.
//!
//! Each view's rows add up to an accumulator, whose numbers are clipped and multiplied in pairs.
//! Both views' products feed the hidden layers, and every hidden unit feeds the score.
//!
//! A view's windows see only part of the board. So half of each of their rows goes to the other
//! view's accumulator, and the accumulators are half as wide.

use arrayvec::ArrayVec;

use super::features::{
    self, ACTIVE_8X8, ACTIVE_10X10, MEN_TERM_ROWS, PIECE_ROWS, ROW_LIMIT, TERM_ROWS, TILE_STATES,
};
use super::shape::{GROUP, MOST_UNITS, MOST_WIDTH, SLICE, Shape};
use super::view::View;
use super::weights::{WEIGHT_BITS, Weights};
use super::windows::{self, BLOCK_ROWS, WINDOW_ROWS, WINDOW_STATES, WINDOWS};
use crate::cpu::vector::{self, I8x32, I16x16, I32x8};
use crate::cpu::{Cpu, with_best_cpu};
use crate::game::Score;
use crate::games::draughts::board::Board;
use crate::games::draughts::{Position, Variant};

/// Accumulators count in 64ths. Bytes halve the loads, and cost next to no accuracy.
const ROW_BITS: u32 = 6;
/// Their products count in 4,096ths, and hidden units in 1,024ths.
const PRODUCT_BITS: u32 = 2 * ROW_BITS;
const UNIT_BITS: u32 = 10;

/// The terms' rows come first in the table of the windows too.
const WINDOW_LIMIT: usize = MEN_TERM_ROWS + windows::ROW_LIMIT;

/// Part of a row of the first layer.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Slice([I8x32; SLICE / 32]);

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
    board_size: u8,
    /// Each slice of the accumulator has a table of its own, of `ROW_LIMIT` rows.
    tiles: Vec<Slice>,
    /// Likewise, of `WINDOW_LIMIT` rows, if the shape has windows.
    windows: Vec<Slice>,
    phases: Vec<Phase>,
    pub points_per_logit: u16,
    pub checksum: u32,
}

impl Network {
    pub fn new(weights: &Weights) -> Self {
        let shape = &weights.shape;
        let phases = weights.phases.chunks(shape.weights_per_phase()).enumerate();
        Self {
            board_size: shape.board_size(),
            tiles: tile_tables(weights),
            windows: match shape.has_windows {
                true => with_best_cpu!(|cpu| window_tables(cpu, weights)),
                false => Vec::new(),
            },
            phases: phases.map(|(phase, weights)| Phase::new(shape, phase, weights)).collect(),
            points_per_logit: weights.points_per_logit,
            checksum: weights.checksum(),
        }
    }

    /// The mover's score. One copy serves every search, as a call is cheap beside the work.
    #[inline(never)]
    pub fn evaluate(&self, cpu: impl Cpu, variant: &Variant, position: &Position) -> Score {
        cpu.run(
            #[inline(always)]
            move || match self.board_size {
                8 => self.evaluate_on::<ACTIVE_8X8>(cpu, variant, &Board::EIGHT, position),
                _ => self.evaluate_on::<ACTIVE_10X10>(cpu, variant, &Board::TEN, position),
            },
        )
    }

    #[inline(always)]
    fn evaluate_on<const ACTIVE: usize>(
        &self,
        cpu: impl Cpu,
        variant: &Variant,
        board: &Board,
        position: &Position,
    ) -> Score {
        let [mover, opponent] = View::both(board, position);
        let mut activations = ArrayVec::<I16x16, { (MOST_WIDTH + MOST_UNITS) / 16 }>::new();
        let mut multiply = |a, b| {
            let products = vector::clipped_products(cpu, a, b, 1 << ROW_BITS);
            activations.try_extend_from_slice(&products).expect("the shape has a limit");
        };
        if mover.kings == 0 && !self.windows.is_empty() {
            let rows = [window_rows(variant, board, mover), window_rows(variant, board, opponent)];
            for table in self.windows.as_chunks::<WINDOW_LIMIT>().0 {
                let (own, other) = (sums(cpu, table, &rows[0]), sums(cpu, table, &rows[1]));
                for ([a, b, ..], [.., c, d]) in [(own, other), (other, own)] {
                    multiply(vector::add_bytes(cpu, a, c), vector::add_bytes(cpu, b, d));
                }
            }
        } else {
            let rows =
                [features::rows::<ACTIVE>(variant, mover), features::rows(variant, opponent)];
            for table in self.tiles.as_chunks::<ROW_LIMIT>().0 {
                let (own, other) = (sums(cpu, table, &rows[0]), sums(cpu, table, &rows[1]));
                multiply(own[0], own[1]);
                multiply(other[0], other[1]);
                multiply(own[2], own[3]);
                multiply(other[2], other[3]);
            }
        }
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

#[inline(always)]
fn window_rows(variant: &Variant, board: &Board, view: View) -> [usize; 2 + WINDOWS] {
    let mut rows = [0; 2 + WINDOWS];
    rows[..2].copy_from_slice(&features::men_term_rows(variant, board, view));
    for (row, window) in rows[2..].iter_mut().zip(windows::rows(view)) {
        *row = MEN_TERM_ROWS + window;
    }
    rows
}

#[inline(always)]
fn sums<const ROWS: usize, const ACTIVE: usize>(
    cpu: impl Cpu,
    table: &[Slice; ROWS],
    rows: &[usize; ACTIVE],
) -> [I8x32; SLICE / 32] {
    let mut sums = table[rows[0]].0;
    for &row in &rows[1..] {
        for (sum, part) in sums.iter_mut().zip(&table[row].0) {
            *sum = vector::add_bytes(cpu, *sum, *part);
        }
    }
    sums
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

/// Adds each tile's pieces into its states, so that a tile costs one look-up.
fn tile_tables(weights: &Weights) -> Vec<Slice> {
    let shape = &weights.shape;
    let slices = shape.width() / SLICE;
    let mut tables = Vec::with_capacity(slices * ROW_LIMIT);
    crate::cpu::prefer_huge_pages(tables.spare_capacity_mut());
    let [terms, pieces, patterns] =
        [&weights.terms, &weights.pieces, &weights.patterns].map(|all| all.as_chunks::<SLICE>().0);
    for slice in 0..slices {
        tables.extend((0..TERM_ROWS).map(|row| Slice::new(terms[row * slices + slice])));
        tables.extend((0..shape.tiles() * TILE_STATES).map(|row| {
            let pattern = patterns[row * slices + slice];
            let mut sums = pattern.map(|weight| weight.wrapping_mul(weights.pattern_step));
            for piece in features::pieces_of(row % TILE_STATES) {
                let piece = &pieces[(row / TILE_STATES * PIECE_ROWS + piece) * slices + slice];
                sums = std::array::from_fn(|at| sums[at].wrapping_add(piece[at]));
            }
            Slice::new(sums)
        }));
        tables.resize((slice + 1) * ROW_LIMIT, Slice::new([0; SLICE]));
    }
    tables
}

/// Adds each window's blocks into its states.
fn window_tables(cpu: impl Cpu, weights: &Weights) -> Vec<Slice> {
    const ZEROS: [i16; SLICE] = [0; SLICE];
    let slices = weights.shape.width() / SLICE;
    let mut tables = Vec::with_capacity(slices * WINDOW_LIMIT);
    crate::cpu::prefer_huge_pages(tables.spare_capacity_mut());
    for slice in 0..slices {
        let [mut blocks, own] = [&weights.blocks, &weights.windows]
            .map(|all| all.as_chunks::<SLICE>().0.iter().skip(slice).step_by(slices).copied());
        tables.extend(blocks.by_ref().take(MEN_TERM_ROWS).map(Slice::new));
        let blocks: Vec<_> = blocks.chain([ZEROS]).collect();
        // The block that two windows share counts once.
        let parts = |row: usize| match windows::blocks_of(row) {
            [_, lower] if row / WINDOW_STATES % 2 == 1 => [BLOCK_ROWS, lower],
            both => both,
        };
        // Most states have no row of their own, and adding bytes is much quicker.
        let (bytes, start) = (Vec::from_iter(blocks.iter().copied().map(Slice::new)), tables.len());
        tables.extend((0..WINDOW_ROWS).map(|row| {
            let [upper, lower] = parts(row).map(|block| &bytes[block].0);
            Slice(std::array::from_fn(|at| vector::add_bytes(cpu, upper[at], lower[at])))
        }));
        for (own, &row) in own.zip(&weights.window_numbers) {
            let [upper, lower] = parts(row.into()).map(|block| &blocks[block]);
            tables[start + usize::from(row)] = Slice::new(std::array::from_fn(|at| {
                let own = own[at].wrapping_mul(weights.pattern_step);
                own.wrapping_add(upper[at]).wrapping_add(lower[at])
            }));
        }
        tables.resize((slice + 1) * WINDOW_LIMIT, Slice::new(ZEROS));
    }
    tables
}

impl Slice {
    /// Interleaves each vector's halves, so that the products come out in order.
    fn new(weights: [i16; SLICE]) -> Self {
        const SHIFT: u32 = WEIGHT_BITS - ROW_BITS;
        let byte = |weight: i16| {
            // Halves round to even, or every row would lean the same way.
            let half = (1 << (SHIFT - 1)) - 1 + (weight >> SHIFT & 1);
            (weight.saturating_add(half) >> SHIFT).clamp(-128, 127) as i8
        };
        let vectors: [[i16; 32]; SLICE / 32] = bytemuck::cast(weights);
        Self(vectors.map(|weights| std::array::from_fn(|at| byte(weights[at % 2 * 16 + at / 2]))))
    }
}

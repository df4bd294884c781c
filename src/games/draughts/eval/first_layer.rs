//! The network's first layer, in bytes.
//!
//! Each view's rows add up to an accumulator, whose numbers are clipped and multiplied in pairs.
//! A view's windows see only part of the board. So half of each of their rows goes to the other
//! view's accumulator, and the accumulators are half as wide.

use arrayvec::ArrayVec;

use super::features::{self, MEN_TERM_ROWS, PIECE_ROWS, ROW_LIMIT, TERM_ROWS, TILE_STATES};
use super::shape::{MAX_UNITS, MAX_WIDTH, SLICE};
use super::view::View;
use super::weights::{WEIGHT_BITS, Weights};
use super::windows::{self, BLOCK_ROWS, WINDOW_ROWS, WINDOWS};
use crate::cpu::vector::{I8x32, I16x16, double};
use crate::cpu::{Cpu, with_best_cpu};
use crate::games::draughts::board::Board;
use crate::games::draughts::{Variant, Word};

/// Accumulators count in 64ths. Bytes halve the loads, and cost next to no accuracy.
const ROW_BITS: u32 = 6;
pub const PRODUCT_BITS: u32 = 2 * ROW_BITS;

/// The terms' rows come first in the table of the windows too.
const WINDOW_LIMIT: usize = MEN_TERM_ROWS + windows::ROW_LIMIT;

/// Two chunks of a row: the first half of each, then the second, which multiplies the first.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Slice([[I8x32; 2]; 2]);

/// Sixteen activations. A store that straddled two cache lines would be slow to read back.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Units(pub I16x16);

/// The products, with room for the hidden units after them.
pub type Activations = ArrayVec<Units, { (MAX_WIDTH + MAX_UNITS) / 16 }>;

pub struct FirstLayer {
    /// Each slice of the accumulator has a table of its own, of `ROW_LIMIT` rows.
    tiles: Vec<Slice>,
    /// Likewise, of `WINDOW_LIMIT` rows, if the shape has windows.
    windows: Vec<Slice>,
}

impl FirstLayer {
    pub fn new(weights: &Weights) -> Self {
        Self {
            tiles: tile_tables(weights),
            windows: match weights.shape.has_windows {
                true => with_best_cpu!(|cpu| window_tables(cpu, weights)),
                false => Vec::new(),
            },
        }
    }

    /// Appends both views' products of one slice of the accumulators. `ACTIVE` is as for [`features::rows`].
    #[inline(always)]
    pub fn activate<const ACTIVE: usize, W: Word>(
        &self,
        cpu: impl Cpu,
        variant: &Variant,
        [mover, opponent]: [View<W>; 2],
        slice: usize,
        activations: &mut Activations,
    ) {
        if !W::IS_WIDE && mover.kings.is_empty() && !self.windows.is_empty() {
            let board = features::board_of(ACTIVE);
            let table = table::<WINDOW_LIMIT>(&self.windows, slice);
            let own = sums(cpu, table, &window_rows(variant, board, mover.cast()));
            let Slice([[a, b], [c, d]]) =
                sums(cpu, table, &window_rows(variant, board, opponent.cast()));
            let [even, odd] = own.plus(cpu, &Slice([[b, a], [d, c]])).products(cpu);
            append(activations, [even[0], odd[0], even[1], odd[1]]);
        } else {
            let table = table::<ROW_LIMIT>(&self.tiles, slice);
            let [a, b] =
                sums(cpu, table, &features::rows::<ACTIVE, W>(variant, mover)).products(cpu);
            let [c, d] =
                sums(cpu, table, &features::rows::<ACTIVE, W>(variant, opponent)).products(cpu);
            append(activations, [a[0], b[0], c[0], d[0], a[1], b[1], c[1], d[1]]);
        }
    }
}

#[inline(always)]
fn table<const ROWS: usize>(tables: &[Slice], slice: usize) -> &[Slice; ROWS] {
    tables[slice * ROWS..].first_chunk().expect("each slice has a table")
}

#[inline(always)]
fn append<const N: usize>(activations: &mut Activations, products: [I16x16; N]) {
    activations.try_extend_from_slice(&products.map(Units)).expect("the shape has a limit");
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
) -> Slice {
    let mut sums = table[rows[0]];
    for &row in &rows[1..] {
        sums = sums.plus(cpu, &table[row]);
    }
    sums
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
        let parts = |row: usize| {
            let (upper, lower) = windows::counted_blocks(row);
            [upper.unwrap_or(BLOCK_ROWS), lower]
        };
        // Most states have no row of their own, and adding bytes is much quicker.
        let (bytes, start) = (Vec::from_iter(blocks.iter().copied().map(Slice::new)), tables.len());
        tables.extend((0..WINDOW_ROWS).map(|row| {
            let [upper, lower] = parts(row).map(|block| &bytes[block]);
            upper.plus(cpu, lower)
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
        let [a, b, c, d] =
            vectors.map(|weights| std::array::from_fn(|at| byte(weights[at % 2 * 16 + at / 2])));
        Self([[a, c], [b, d]])
    }

    #[inline(always)]
    fn plus(&self, cpu: impl Cpu, other: &Self) -> Self {
        let (Self([a, b]), Self([c, d])) = (*self, *other);
        Self([double::add_bytes(cpu, a, c), double::add_bytes(cpu, b, d)])
    }

    /// The first sixteen products of each chunk, then the other sixteen.
    #[inline(always)]
    fn products(&self, cpu: impl Cpu) -> [[I16x16; 2]; 2] {
        double::clipped_products(cpu, self.0[0], self.0[1], 1 << ROW_BITS)
    }
}

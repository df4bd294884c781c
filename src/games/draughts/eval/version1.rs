//! The network of version 1 weights files, which sees windows of eight squares and only their men.
//!
//! Its rows add up to 32 numbers, which reach the score directly and through 16 hidden units.

use nom::Parser;
use nom::combinator::verify;
use nom::number::complete::{le_i16, u8};

use super::features::exposed_along;
use super::view::{View, reach_along};
use super::windows::{self, BLOCK_ROWS, WINDOW_ROWS};
use crate::cpu::Cpu;
use crate::cpu::vector::{self, I16x16};
use crate::games::draughts::board::Direction::{UpLeft, UpRight};
use crate::games::draughts::board::Lines;
use crate::games::draughts::{Bitboard, Position, Variant};
use crate::types::Score;

const MOBILITY: usize = WINDOW_ROWS;
const MEN: usize = MOBILITY + 2 * 16;
const KING_SQUARES: usize = MEN + 32;
const KING_COUNTS: usize = KING_SQUARES + 64;
const KING_FREEDOM: usize = KING_COUNTS + 5 * 5;
const ROWS: usize = KING_FREEDOM + 24;

const WIDTH: usize = 32;
const HIDDEN: usize = 16;
const PHASES: usize = 16;
/// A phase's weights: from the accumulator, from the hidden units, their biases, material, a bias.
const OUTPUT_WEIGHTS: usize = WIDTH + 2 * HIDDEN + 4;
const BODY_BYTES: usize = MOBILITY * WIDTH
    + 2 * ((BLOCK_ROWS + ROWS - MOBILITY + HIDDEN) * WIDTH + PHASES * OUTPUT_WEIGHTS);

pub struct Network {
    pub board_size: u8,
    /// A row's first half speaks for the side whose view it is, the second for the other.
    rows: Vec<[I16x16; 2]>,
    /// For each pair of inputs, each hidden unit's two weights.
    hidden: Vec<[I16x16; 2]>,
    outputs: Vec<[i16; OUTPUT_WEIGHTS]>,
}

impl Network {
    /// Reads what follows the file's checksum.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (packed, (board_size, step)) =
            (verify(u8::<_, ()>, |size| *size <= 10), le_i16).parse(bytes).ok()?;
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, BODY_BYTES).ok()?;
        let (windows, rest) =
            (body.len() == BODY_BYTES).then(|| body.split_at(MOBILITY * WIDTH))?;
        let numbers: Vec<_> = rest.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).collect();
        let (blocks, rest) = numbers.split_at(BLOCK_ROWS * WIDTH);
        let (terms, rest) = rest.split_at((ROWS - MOBILITY) * WIDTH);
        let (hidden, outputs) = rest.split_at(WIDTH * HIDDEN);

        let window = |(row, own): (usize, &[u8; WIDTH])| {
            let [upper, lower] = windows::blocks_of(row).map(|row| &blocks[row * WIDTH..][..WIDTH]);
            std::array::from_fn(|at| {
                let own = i16::from(own[at] as i8).wrapping_mul(step);
                own.wrapping_add(upper[at]).wrapping_add(lower[at])
            })
        };
        let windows = windows.as_chunks().0.iter().enumerate().map(window);
        let rows = windows.chain(terms.as_chunks::<WIDTH>().0.iter().copied());
        let pair = |two: &[i16; 2 * HIDDEN]| -> [[i16; 2]; HIDDEN] {
            std::array::from_fn(|unit| [two[unit], two[HIDDEN + unit]])
        };
        Some(Self {
            board_size,
            rows: rows.map(bytemuck::cast).collect(),
            hidden: hidden.as_chunks().0.iter().map(pair).map(bytemuck::cast).collect(),
            outputs: outputs.as_chunks().0.to_vec(),
        })
    }

    /// What self-play files of version 1 call these weights. It covers 2,048 rows of padding.
    pub fn checksum(&self) -> u32 {
        let padded = self.rows.iter().chain(&[[[0; 16]; 2]; 2048]).chain(&self.hidden);
        let numbers = padded.flatten().flatten().chain(self.outputs.as_flattened());
        crc32fast::hash(&numbers.flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>())
    }

    #[inline(never)]
    pub fn evaluate(&self, cpu: impl Cpu, variant: &Variant, position: &Position) -> Score {
        cpu.run(
            #[inline(always)]
            move || {
                let [mover, opponent] = View::both(&variant.board, position);
                let [a, b] = self.accumulate(cpu, variant.board.squares, mover);
                let [c, d] = self.accumulate(cpu, variant.board.squares, opponent);
                self.score(cpu, [vector::add(cpu, a, d), vector::add(cpu, b, c)], mover)
            },
        )
    }

    #[inline(always)]
    fn score(&self, cpu: impl Cpu, sums: [I16x16; 2], mover: View) -> Score {
        let phase = if mover.kings.is_empty() {
            (mover.pieces().saturating_sub(3) / 4).min(9)
        } else {
            10 + (mover.pieces().saturating_sub(2) / 3).min(5)
        };
        let (output, direct) = self.outputs[phase].as_chunks::<16>();
        let (mut totals, mut hidden) = ([0; 8], [[0; 8]; 2]);
        for (half, sums) in sums.into_iter().enumerate() {
            totals = vector::dot_pairs(cpu, totals, sums, output[half]);
            let active = vector::clamp(cpu, sums, i16::MAX);
            for (&pair, weights) in active.as_chunks().0.iter().zip(&self.hidden[8 * half..]) {
                for (sums, weights) in hidden.iter_mut().zip(weights) {
                    *sums = vector::dot_pairs(cpu, *sums, vector::repeat_pair(pair), *weights);
                }
            }
        }
        let from_hidden = hidden.as_flattened().iter().enumerate().map(|(unit, sum)| {
            ((sum >> 8) + i32::from(output[3][unit])).max(0).wrapping_mul(output[2][unit].into())
        });
        let mut total = totals.into_iter().chain(from_hidden).fold(0, i32::wrapping_add) >> 8;
        for (lead, &weight) in mover.material().into_iter().zip(direct) {
            total += lead * i32::from(weight);
        }
        (total + i32::from(direct[3])) >> 4
    }

    #[inline(always)]
    fn accumulate(&self, cpu: impl Cpu, board: Bitboard, view: View) -> [I16x16; 2] {
        let mut sums = [[0; 16]; 2];
        for_each_row(
            board,
            view,
            #[inline(always)]
            |row| {
                let [low, high] = self.rows[row];
                sums = [vector::add(cpu, sums[0], low), vector::add(cpu, sums[1], high)];
            },
        );
        sums
    }
}

#[inline(always)]
fn for_each_row(board: Bitboard, view: View, mut visit: impl FnMut(usize)) {
    for row in windows::rows(view) {
        visit(row);
    }
    let men = view.own & !view.kings;
    let count = |squares: Bitboard, most: usize| (squares.count() as usize).min(most);
    let empty = board & !(view.own | view.enemy);
    let exposed_right = exposed_along(UpRight, [view.enemy; 2], empty);
    let exposed_left = exposed_along(UpLeft, [view.enemy; 2], empty);
    let safe_right = UpRight.ahead(men) & empty & !(UpRight.behind(view.enemy) | exposed_left);
    let safe_left = UpLeft.ahead(men) & empty & !(UpLeft.behind(view.enemy) | exposed_right);
    let safe_moves = (count(safe_right, 15) + count(safe_left, 15)).min(15);
    let exposed = exposed_right | exposed_left;
    visit(MOBILITY + 2 * safe_moves + usize::from(view.own.intersects(exposed)));
    visit(MEN + count(men, 31));
    let kings = view.own & view.kings;
    if kings.any() {
        visit(KING_COUNTS + 5 * count(kings, 4) + count(view.enemy & view.kings, 4));
        visit(KING_FREEDOM + count(reach_along(Lines::DIAGONAL, kings, empty) & !exposed, 23));
        for square in kings.squares() {
            visit(KING_SQUARES + usize::from(square));
        }
    }
}

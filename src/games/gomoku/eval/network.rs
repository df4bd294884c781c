//! The network in play. Each empty cell adds up the channels of its four line patterns and clips
//! them. The sums of those over the board feed the head, and change only near a move.

use std::array::from_fn;

use super::head::{self, HEAD_WEIGHTS, HIDDEN, INPUTS};
use super::patterns::{PATTERNS, Patterns, REACH, TABLE};
use super::weights::{CHANNELS, HEAD_UNIT, MAX_ACTIVATION, UNIT, Weights};
use crate::cpu::vector::{self, I16x16};
use crate::cpu::{Cpu, with_best_cpu};
use crate::games::gomoku::lines::{Line, Lines, Place, STEPS, bits, places};
use crate::games::grid::Cell;
use crate::types::{Score, Side};

pub const POINTS_PER_LOGIT: f32 = 100.0;
/// The policy's weights are rounded to this many parts of 1.
const POLICY_UNIT: f32 = 256.0;
const VECTORS: usize = INPUTS / 16;
/// It has room for any 11 bits, which spares a test of the index.
const ROWS: usize = PATTERNS.next_power_of_two();

/// The first player's channels, then the second's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
struct Channels([I16x16; VECTORS]);

/// The sums of all the empty cells' activations. They wrap, and are read without a sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pooled(Channels);

pub struct Network {
    patterns: &'static Patterns,
    rows: Box<[Channels; ROWS]>,
    biases: Channels,
    heads: Vec<f32>,
}

impl Channels {
    #[inline(always)]
    fn plus(mut self, cpu: impl Cpu, other: &Self) -> Self {
        for at in 0..VECTORS {
            self.0[at] = vector::add(cpu, self.0[at], other.0[at]);
        }
        self
    }

    #[inline(always)]
    fn clipped(mut self, cpu: impl Cpu) -> Self {
        for at in 0..VECTORS {
            self.0[at] = vector::clamp(cpu, self.0[at], MAX_ACTIVATION);
        }
        self
    }
}

/// The mover's half first, or back again.
#[inline(always)]
fn seen_by<T: Copy>(channels: &[T; INPUTS], mover: Side) -> [T; INPUTS] {
    let mut seen = *channels;
    if mover == Side::Second {
        seen[..CHANNELS].copy_from_slice(&channels[CHANNELS..]);
        seen[CHANNELS..].copy_from_slice(&channels[..CHANNELS]);
    }
    seen
}

impl Network {
    pub fn new(weights: &Weights) -> Self {
        let both = |first: &[i8], second: &[i8]| {
            let channel = |at: usize| i16::from([first, second][at / CHANNELS][at % CHANNELS]);
            Channels(bytemuck::cast(from_fn::<_, INPUTS, _>(channel)))
        };
        let of = |pattern: usize| &weights.patterns[pattern * CHANNELS..];
        let swapped = TABLE.swapped.iter().enumerate();
        let mut rows = Vec::from_iter(swapped.map(|(own, &other)| both(of(own), of(other.into()))));
        rows.resize(ROWS, Channels::default());
        Self {
            patterns: &TABLE,
            rows: rows.try_into().expect("there are ROWS of them"),
            biases: both(&weights.biases, &weights.biases),
            heads: weights.heads.iter().map(|&weight| f32::from(weight) / HEAD_UNIT).collect(),
        }
    }

    #[inline(always)]
    fn row(&self, line: Line, bit: u32) -> &Channels {
        &self.rows[self.patterns.at(line, bit) % ROWS]
    }

    /// The bias and the rows of a cell's lines, but for any one that is `skipped`.
    #[inline(always)]
    fn sum(&self, cpu: impl Cpu, lines: &Lines, cell: Cell, skipped: Option<usize>) -> Channels {
        let mut sum = self.biases;
        for (direction, &Place { line, bit }) in places(cell).iter().enumerate() {
            if Some(direction) != skipped {
                sum = sum.plus(cpu, self.row(lines.get(line), bit.into()));
            }
        }
        sum
    }

    pub fn pool(&self, cpu: impl Cpu, lines: &Lines) -> Pooled {
        let mut pooled = Channels::default();
        let add = |cell| pooled = pooled.plus(cpu, &self.sum(cpu, lines, cell, None).clipped(cpu));
        lines.for_each_empty(|_| u32::MAX, add);
        Pooled(pooled)
    }

    /// Follows a move. The `lines` are those before it.
    #[inline(never)]
    pub fn update(&self, pooled: &mut Pooled, lines: &Lines, side: Side, cell: Cell) {
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || {
                let mut removed = self.sum(cpu, lines, cell, None).clipped(cpu);
                let (added, stone) = (&mut pooled.0.clone(), (side, cell));
                self.update_line::<0>(cpu, lines, stone, added, &mut removed);
                self.update_line::<1>(cpu, lines, stone, added, &mut removed);
                self.update_line::<2>(cpu, lines, stone, added, &mut removed);
                self.update_line::<3>(cpu, lines, stone, added, &mut removed);
                for at in 0..VECTORS {
                    pooled.0.0[at] = vector::subtract(cpu, added.0[at], removed.0[at]);
                }
            }
        ));
    }

    #[inline(always)]
    fn update_line<const DIRECTION: usize>(
        &self,
        cpu: impl Cpu,
        lines: &Lines,
        (side, stone): (Side, Cell),
        added: &mut Channels,
        removed: &mut Channels,
    ) {
        let Place { line, bit } = places(stone)[DIRECTION];
        let (before, bit) = (lines.get(line), u32::from(bit));
        let after = Line(before.0 | 1 << (32 * side.index() as u32 + bit));
        let in_reach = ((1 << (2 * REACH + 1)) - 1) << (bit - REACH);
        for near in bits(in_reach & after.empty()) {
            let cell = i32::from(stone) + (near as i32 - bit as i32) * STEPS[DIRECTION];
            let others = self.sum(cpu, lines, cell as Cell, Some(DIRECTION));
            *removed = removed.plus(cpu, &others.plus(cpu, self.row(before, near)).clipped(cpu));
            *added = added.plus(cpu, &others.plus(cpu, self.row(after, near)).clipped(cpu));
        }
    }

    #[inline(always)]
    fn first_layer(&self, cpu: impl Cpu, pooled: &Pooled, mover: Side) -> (&[f32], [f32; HIDDEN]) {
        let head = &self.heads[mover.index() * HEAD_WEIGHTS..][..HEAD_WEIGHTS];
        let sums: [u16; INPUTS] = seen_by(&bytemuck::cast(pooled.0.0), mover);
        let mut inputs = [0.0; INPUTS];
        for (input, sum) in inputs.iter_mut().zip(sums) {
            *input = head::squash(f32::from(sum) / f32::from(UNIT));
        }
        (head, head::first_layer(cpu, head, &inputs))
    }

    #[inline(never)]
    pub fn score(&self, cpu: impl Cpu, pooled: &Pooled, mover: Side) -> Score {
        cpu.run(
            #[inline(always)]
            || {
                let (head, first) = self.first_layer(cpu, pooled, mover);
                (head::value(head, &head::second_layer(cpu, head, &first)) * POINTS_PER_LOGIT)
                    as Score
            },
        )
    }

    /// Gives each of the `moves` its logit, in hundredths.
    #[inline(never)]
    pub fn policy(
        &self,
        cpu: impl Cpu,
        pooled: &Pooled,
        lines: &Lines,
        mover: Side,
        moves: &[Cell],
        logits: &mut [i16],
    ) {
        cpu.run(
            #[inline(always)]
            || {
                let (head, first) = self.first_layer(cpu, pooled, mover);
                let mut weights = [0; INPUTS];
                for (rounded, weight) in
                    weights.iter_mut().zip(head::policy_weights(cpu, head, &first))
                {
                    *rounded = vector::round(weight * POLICY_UNIT) as i16;
                }
                let weights: [I16x16; VECTORS] = bytemuck::cast(seen_by(&weights, mover));
                for (&cell, logit) in moves.iter().zip(logits) {
                    let active = self.sum(cpu, lines, cell, None).clipped(cpu);
                    let mut sums = [0; 8];
                    for (&active, &weights) in active.0.iter().zip(&weights) {
                        sums = vector::dot_pairs(cpu, sums, active, weights);
                    }
                    let sum = sums.into_iter().fold(0, i32::wrapping_add);
                    *logit = (sum / (i32::from(UNIT) * POLICY_UNIT as i32 / 100)) as i16;
                }
            },
        );
    }
}

//! The parameters of tiles and windows. A batch holds few of their states, and moves only those.

use super::backprop::Backprop;
use super::tensor::{Step, Tensor};
use crate::cpu::Cpu;
use crate::cpu::vector::add_scaled;
use crate::games::draughts::eval::features::{self, PIECE_ROWS, TILE_STATES};

pub struct Tile {
    pub pieces: Tensor,
    /// What each state adds to its pieces.
    pub patterns: Sparse,
}

/// Rows that a batch may not hold.
pub struct Sparse {
    pub rows: Tensor,
    /// For each row, the steps since a batch held it. Only then does it move, and shrink.
    idle_steps: Vec<f32>,
}

impl Tile {
    /// Also adds the factors up again, into `rows`.
    pub fn descend(
        &mut self,
        cpu: impl Cpu,
        threads: &[Backprop],
        first_row: usize,
        step: Step,
        rows: &mut [f32],
    ) {
        let width = rows.len() / TILE_STATES;
        let mut by_piece = vec![0.0; PIECE_ROWS * width];
        self.patterns.descend(
            cpu,
            threads,
            first_row,
            step,
            #[inline(always)]
            |state, slopes, _| {
                for piece in features::pieces_of(state) {
                    add_scaled(cpu, &mut by_piece[piece * width..], 1.0, slopes);
                }
            },
        );
        cpu.run(
            #[inline(always)]
            || {
                self.pieces.descend(0, &by_piece, step.gentle());
                for (state, row) in rows.chunks_mut(width).enumerate() {
                    row.copy_from_slice(&self.patterns.rows.weights[state * width..][..width]);
                    for piece in features::pieces_of(state) {
                        add_scaled(cpu, row, 1.0, &self.pieces.weights[piece * width..]);
                    }
                }
            },
        );
    }
}

impl Sparse {
    pub fn new(rows: &[f32], width: usize) -> Self {
        Self { rows: Tensor::new(rows.to_vec()), idle_steps: vec![0.0; rows.len() / width] }
    }

    /// Moves the rows that the batch held, and tells of each: its number, slopes and new weights.
    pub fn descend(
        &mut self,
        cpu: impl Cpu,
        threads: &[Backprop],
        first_row: usize,
        step: Step,
        mut moved: impl FnMut(usize, &[f32], &[f32]),
    ) {
        cpu.run(
            #[inline(always)]
            || {
                let width = self.rows.weights.len() / self.idle_steps.len();
                let mut slopes = vec![0.0; width];
                for (number, idle_steps) in self.idle_steps.iter_mut().enumerate() {
                    *idle_steps += 1.0;
                    let row = first_row + number;
                    if !threads.iter().any(|thread| thread.is_touched[row]) {
                        continue;
                    }
                    slopes.fill(0.0);
                    for thread in threads.iter().filter(|thread| thread.is_touched[row]) {
                        add_scaled(cpu, &mut slopes, 1.0, &thread.gradient.rows[row * width..]);
                    }
                    let shrinkage = step.shrinkage * std::mem::take(idle_steps);
                    self.rows.descend(number * width, &slopes, Step { shrinkage, ..step });
                    moved(number, &slopes, &self.rows.weights[number * width..][..width]);
                }
            },
        );
    }
}

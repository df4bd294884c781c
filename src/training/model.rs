//! The parameters that training moves. They are factored, so that what is rare borrows from what is
//! common: a tile's state from its pieces, a window's from its blocks, and a phase from all phases.

use std::convert::Infallible;

use rand::Rng;

use super::backprop::{Backprop, Layers};
use super::patterns::{Sparse, Tile};
use super::tensor::{Step, Tensor};
use crate::cpu::vector::add_scaled;
use crate::cpu::{Baseline, Cpu};
use crate::games::draughts::eval::features::{
    MEN_PHASES, PHASES, PIECE_ROWS, TERM_ROWS, TILE_STATES,
};
use crate::games::draughts::eval::shape::{DIRECT_INPUTS, Shape};
use crate::games::draughts::eval::windows::WINDOW_STATES;
use crate::games::draughts::eval::{WEIGHT_BITS, Weights};
use crate::workers;

const ONE: f32 = (1 << WEIGHT_BITS) as f32;

pub struct Model {
    shape: Shape,
    terms: Tensor,
    tiles: Vec<Tile>,
    /// Nothing, or the blocks and then each window.
    windows: Vec<Sparse>,
    /// One set for all phases, or one for those that see windows and one for the rest.
    shared: Tensor,
    /// What each phase adds to the shared weights.
    phases: Tensor,
    /// The factors added up.
    pub layers: Layers,
}

/// How many phases in a row have shared weights in common.
fn kindred_phases(shape: &Shape) -> usize {
    if shape.has_windows { MEN_PHASES } else { PHASES }
}

/// The windows' rows that are worth storing, and their numbers. A row that averages under a quarter
/// of a step changes next to no score, and rows of like magnitude deflate better together.
fn stored_rows(rows: impl Iterator<Item = Vec<i16>>) -> (Vec<Vec<i16>>, Vec<u16>) {
    let magnitude =
        |row: &[i16]| row.iter().map(|it| usize::from(it.unsigned_abs())).sum::<usize>();
    let mut rows = Vec::from_iter(rows.zip(0..).filter(|(row, _)| 4 * magnitude(row) >= row.len()));
    rows.sort_by_cached_key(|(row, _)| magnitude(row).ilog2());
    rows.into_iter().unzip()
}

impl Model {
    pub fn random(shape: &Shape, random: &mut impl Rng) -> Self {
        let mut noise = |count: usize, mean: f32, size: f32| -> Vec<f32> {
            (0..count).map(|_| mean + random.random_range(-size..=size)).collect()
        };
        let [terms, pieces, patterns, phases, blocks] = Weights::lengths(shape);
        let mut shared = Vec::new();
        for layer in shape.layers() {
            shared.extend(noise(
                layer.units * layer.inputs,
                0.0,
                (4.0 / layer.inputs as f32).sqrt(),
            ));
            shared.extend(noise(layer.units, 0.1, 0.0));
        }
        shared.extend(noise(shape.output_inputs() - DIRECT_INPUTS, 0.0, 0.3));
        shared.extend([0.8, 1.2]);
        shared.resize(shape.weights_per_phase(), 0.0);
        let first_layer = [
            noise(terms, 0.08, 0.04),
            noise(pieces, 0.0, 0.1),
            vec![0.0; patterns],
            noise(blocks, 0.015, 0.06),
            vec![0.0; shape.window_rows() * shape.width()],
        ];
        let shared = shared.repeat(PHASES / kindred_phases(shape));
        Self::new(shape, first_layer, shared, vec![0.0; phases])
    }

    /// The inverse of [`Self::quantised`].
    pub fn resumed(weights: &Weights) -> Self {
        let real = |numbers: &[i16], step: i16| -> Vec<f32> {
            numbers.iter().map(|&number| f32::from(number) * f32::from(step) / ONE).collect()
        };
        let (length, kindred) = (weights.shape.weights_per_phase(), kindred_phases(&weights.shape));
        let (mut shared, mut phases) = (Vec::new(), real(&weights.phases, 1));
        for phases in phases.chunks_mut(kindred * length) {
            let mut mean = vec![0.0; length];
            for phase in phases.chunks(length) {
                add_scaled(Baseline, &mut mean, 1.0 / kindred as f32, phase);
            }
            phases.chunks_mut(length).for_each(|phase| add_scaled(Baseline, phase, -1.0, &mean));
            shared.extend(mean);
        }
        let width = weights.shape.width();
        let mut windows = vec![0; weights.shape.window_rows() * width];
        for (row, &number) in weights.windows.chunks(width).zip(&weights.window_numbers) {
            windows[usize::from(number) * width..][..width].copy_from_slice(row);
        }
        let first_layer = [
            real(&weights.terms, 1),
            real(&weights.pieces, 1),
            real(&weights.patterns, weights.pattern_step),
            real(&weights.blocks, 1),
            real(&windows, weights.pattern_step),
        ];
        Self::new(&weights.shape, first_layer, shared, phases)
    }

    fn new(shape: &Shape, first_layer: [Vec<f32>; 5], shared: Vec<f32>, phases: Vec<f32>) -> Self {
        let ([terms, pieces, patterns, blocks, windows], width) = (first_layer, shape.width());
        let tiles = pieces.chunks(PIECE_ROWS * width).zip(patterns.chunks(TILE_STATES * width));
        let tiles = tiles.map(|(pieces, patterns)| Tile {
            pieces: Tensor::new(pieces.to_vec()),
            patterns: Sparse::new(patterns, width),
        });
        let mut layers = Layers::zeros(shape);
        layers.rows[shape.tile_rows() * width..].copy_from_slice(&[&blocks[..], &windows].concat());
        let blocks = shape.has_windows.then_some(&blocks[..]);
        let windows = blocks.into_iter().chain(windows.chunks(WINDOW_STATES * width));
        let mut model = Self {
            shape: shape.clone(),
            terms: Tensor::new(terms),
            tiles: tiles.collect(),
            windows: windows.map(|rows| Sparse::new(rows, width)).collect(),
            shared: Tensor::new(shared),
            phases: Tensor::new(phases),
            layers,
        };
        // A step of no length adds up the factors.
        model.descend(Baseline, &[], Step { rate: 0.0, shrinkage: 0.0 });
        model
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Shrinkage pulls toward the present weights from now on, and no longer toward zero.
    pub fn anchor(&mut self) {
        let tiles =
            self.tiles.iter_mut().flat_map(|tile| [&mut tile.pieces, &mut tile.patterns.rows]);
        let rows = tiles.chain(self.windows.iter_mut().map(|part| &mut part.rows));
        rows.chain([&mut self.terms, &mut self.shared, &mut self.phases]).for_each(Tensor::anchor);
    }

    /// Follows the sum of the threads' gradients.
    pub fn descend(&mut self, cpu: impl Cpu, threads: &[Backprop], step: Step) {
        let (width, length) = (self.shape.width(), self.shape.weights_per_phase());
        let (kindred, mut first_row) = (kindred_phases(&self.shape), self.shape.tile_rows());
        let (rows, mut window_rows) = self.layers.rows.split_at_mut(first_row * width);
        let windows = self.windows.iter_mut().map(|part| {
            let rows = window_rows.split_off_mut(..part.rows.weights.len());
            let first = first_row;
            first_row += part.rows.weights.len() / width;
            (part, first, rows.expect("the layers hold every part"))
        });
        let Ok(()) = workers::share(threads.len(), windows, |_, parts| {
            for (part, first_row, rows) in parts {
                part.descend(cpu, threads, first_row, step, |row, _, moved| {
                    rows[row * width..][..width].copy_from_slice(moved);
                });
            }
            Ok::<_, Infallible>(())
        });
        let (term_rows, tile_rows) = rows.split_at_mut(TERM_ROWS * width);
        let tiles = self.tiles.iter_mut().zip(tile_rows.chunks_mut(TILE_STATES * width));
        let Ok(()) = workers::share(threads.len(), tiles.enumerate(), |_, tiles| {
            for (number, (tile, rows)) in tiles {
                tile.descend(cpu, threads, TERM_ROWS + number * TILE_STATES, step, rows);
            }
            Ok::<_, Infallible>(())
        });
        cpu.run(
            #[inline(always)]
            || {
                let (mut by_term, mut by_phase) =
                    (vec![0.0; term_rows.len()], vec![0.0; PHASES * length]);
                for thread in threads {
                    add_scaled(cpu, &mut by_term, 1.0, &thread.gradient.rows);
                    add_scaled(cpu, &mut by_phase, 1.0, &thread.gradient.phases);
                }
                let mut by_shared = vec![0.0; self.shared.weights.len()];
                for (phase, slopes) in by_phase.chunks(length).enumerate() {
                    add_scaled(cpu, &mut by_shared[phase / kindred * length..], 1.0, slopes);
                }
                self.terms.descend(0, &by_term, step.gentle());
                self.shared.descend(0, &by_shared, step.gentle());
                self.phases.descend(
                    0,
                    &by_phase,
                    Step { rate: step.rate / 2.0, shrinkage: step.shrinkage / 2.0 },
                );
                term_rows.copy_from_slice(&self.terms.weights);
                self.layers.phases.copy_from_slice(&self.phases.weights);
                for (phase, weights) in self.layers.phases.chunks_mut(length).enumerate() {
                    add_scaled(cpu, weights, 1.0, &self.shared.weights[phase / kindred * length..]);
                }
            },
        );
    }

    pub fn quantised(&self, points_per_logit: u16, pattern_step: i16) -> Weights {
        let round = |numbers: &[f32], step: i16| -> Vec<i16> {
            numbers.iter().map(|number| (number * ONE / f32::from(step)).round() as i16).collect()
        };
        let (tiles, [.., blocks]) = (self.tiles.iter(), Weights::lengths(&self.shape));
        let (blocks, windows) =
            self.layers.rows[self.shape.tile_rows() * self.shape.width()..].split_at(blocks);
        let windows = windows.chunks(self.shape.width()).map(|row| round(row, pattern_step));
        let (windows, window_numbers) = stored_rows(windows);
        Weights {
            shape: self.shape.clone(),
            points_per_logit,
            pattern_step,
            terms: round(&self.terms.weights, 1),
            pieces: tiles.clone().flat_map(|tile| round(&tile.pieces.weights, 1)).collect(),
            patterns: tiles
                .flat_map(|tile| round(&tile.patterns.rows.weights, pattern_step))
                .collect(),
            phases: round(&self.layers.phases, 1),
            blocks: round(blocks, 1),
            windows: windows.concat(),
            window_numbers,
        }
    }
}

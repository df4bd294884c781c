//! The parameters that training moves. They are factored, so that what is rare borrows from what is
//! common: a tile's state from its pieces, and a phase from all phases.

use std::convert::Infallible;

use rand::Rng;

use super::backprop::{Backprop, Layers};
use super::tensor::{Step, Tensor};
use crate::cpu::vector::add_scaled;
use crate::cpu::{Baseline, Cpu};
use crate::games::draughts::eval::features::{self, PHASES, PIECE_ROWS, TERM_ROWS, TILE_STATES};
use crate::games::draughts::eval::shape::{DIRECT_INPUTS, Shape};
use crate::games::draughts::eval::{WEIGHT_BITS, Weights};
use crate::workers;

const ONE: f32 = (1 << WEIGHT_BITS) as f32;

pub struct Model {
    shape: Shape,
    terms: Tensor,
    tiles: Vec<Tile>,
    shared: Tensor,
    /// What each phase adds to the shared weights.
    phases: Tensor,
    /// The factors added up.
    pub layers: Layers,
}

struct Tile {
    pieces: Tensor,
    /// What each state adds to its pieces.
    patterns: Tensor,
    /// For each state, the steps since a batch held it. Only then does it move, and shrink.
    idle_steps: Vec<f32>,
}

impl Model {
    pub fn random(shape: &Shape, random: &mut impl Rng) -> Self {
        let mut noise = |count: usize, mean: f32, size: f32| -> Vec<f32> {
            (0..count).map(|_| mean + random.random_range(-size..=size)).collect()
        };
        let [terms, pieces, patterns, phases] = Weights::lengths(shape);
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
        let first_layer = [noise(terms, 0.08, 0.04), noise(pieces, 0.0, 0.1), vec![0.0; patterns]];
        Self::new(shape, first_layer, shared, vec![0.0; phases])
    }

    /// The inverse of [`Self::quantised`].
    pub fn resumed(weights: &Weights) -> Self {
        let real = |numbers: &[i16], step: i16| -> Vec<f32> {
            numbers.iter().map(|&number| f32::from(number) * f32::from(step) / ONE).collect()
        };
        let length = weights.shape.weights_per_phase();
        let (mut shared, mut phases) = (vec![0.0; length], real(&weights.phases, 1));
        for phase in phases.chunks(length) {
            add_scaled(Baseline, &mut shared, 1.0 / PHASES as f32, phase);
        }
        phases.chunks_mut(length).for_each(|phase| add_scaled(Baseline, phase, -1.0, &shared));
        let patterns = real(&weights.patterns, weights.pattern_step);
        let first_layer = [real(&weights.terms, 1), real(&weights.pieces, 1), patterns];
        Self::new(&weights.shape, first_layer, shared, phases)
    }

    fn new(shape: &Shape, first_layer: [Vec<f32>; 3], shared: Vec<f32>, phases: Vec<f32>) -> Self {
        let ([terms, pieces, patterns], width) = (first_layer, shape.width());
        let tiles = pieces.chunks(PIECE_ROWS * width).zip(patterns.chunks(TILE_STATES * width));
        let tiles = tiles.map(|(pieces, patterns)| Tile {
            pieces: Tensor::new(pieces.to_vec()),
            patterns: Tensor::new(patterns.to_vec()),
            idle_steps: vec![0.0; TILE_STATES],
        });
        let mut model = Self {
            shape: shape.clone(),
            terms: Tensor::new(terms),
            tiles: tiles.collect(),
            shared: Tensor::new(shared),
            phases: Tensor::new(phases),
            layers: Layers::zeros(shape),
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
        let tiles = self.tiles.iter_mut().flat_map(|tile| [&mut tile.pieces, &mut tile.patterns]);
        tiles.chain([&mut self.terms, &mut self.shared, &mut self.phases]).for_each(Tensor::anchor);
    }

    /// Follows the sum of the threads' gradients.
    pub fn descend(&mut self, cpu: impl Cpu, threads: &[Backprop], step: Step) {
        let (width, length) = (self.shape.width(), self.shape.weights_per_phase());
        let (term_rows, tile_rows) = self.layers.rows.split_at_mut(TERM_ROWS * width);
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
                let mut by_shared = vec![0.0; length];
                for slopes in by_phase.chunks(length) {
                    add_scaled(cpu, &mut by_shared, 1.0, slopes);
                }
                self.terms.descend(0, &by_term, gentle(step));
                self.shared.descend(0, &by_shared, gentle(step));
                self.phases.descend(
                    0,
                    &by_phase,
                    Step { rate: step.rate / 2.0, shrinkage: step.shrinkage / 2.0 },
                );
                term_rows.copy_from_slice(&self.terms.weights);
                self.layers.phases.copy_from_slice(&self.phases.weights);
                for phase in self.layers.phases.chunks_mut(length) {
                    add_scaled(cpu, phase, 1.0, &self.shared.weights);
                }
            },
        );
    }

    pub fn quantised(&self, points_per_logit: u16, pattern_step: i16) -> Weights {
        let round = |numbers: &[f32], step: i16| -> Vec<i16> {
            numbers.iter().map(|number| (number * ONE / f32::from(step)).round() as i16).collect()
        };
        let tiles = self.tiles.iter();
        Weights {
            shape: self.shape.clone(),
            points_per_logit,
            pattern_step,
            terms: round(&self.terms.weights, 1),
            pieces: tiles.clone().flat_map(|tile| round(&tile.pieces.weights, 1)).collect(),
            patterns: tiles.flat_map(|tile| round(&tile.patterns.weights, pattern_step)).collect(),
            phases: round(&self.layers.phases, 1),
        }
    }
}

/// The step for weights that every batch has much to say about.
#[inline(always)]
fn gentle(step: Step) -> Step {
    Step { shrinkage: step.shrinkage / 20.0, ..step }
}

impl Tile {
    /// Also adds the factors up again, into `rows`.
    fn descend(
        &mut self,
        cpu: impl Cpu,
        threads: &[Backprop],
        first_row: usize,
        step: Step,
        rows: &mut [f32],
    ) {
        cpu.run(
            #[inline(always)]
            || {
                let width = rows.len() / TILE_STATES;
                let (mut by_piece, mut slopes) = (vec![0.0; PIECE_ROWS * width], vec![0.0; width]);
                for (state, idle_steps) in self.idle_steps.iter_mut().enumerate() {
                    *idle_steps += 1.0;
                    let row = first_row + state;
                    if !threads.iter().any(|thread| thread.is_touched[row]) {
                        continue;
                    }
                    slopes.fill(0.0);
                    for thread in threads {
                        add_scaled(cpu, &mut slopes, 1.0, &thread.gradient.rows[row * width..]);
                    }
                    for piece in features::pieces_of(state) {
                        add_scaled(cpu, &mut by_piece[piece * width..], 1.0, &slopes);
                    }
                    let shrinkage = step.shrinkage * std::mem::take(idle_steps);
                    self.patterns.descend(state * width, &slopes, Step { shrinkage, ..step });
                }
                self.pieces.descend(0, &by_piece, gentle(step));
                for (state, row) in rows.chunks_mut(width).enumerate() {
                    row.copy_from_slice(&self.patterns.weights[state * width..][..width]);
                    for piece in features::pieces_of(state) {
                        add_scaled(cpu, row, 1.0, &self.pieces.weights[piece * width..]);
                    }
                }
            },
        );
    }
}

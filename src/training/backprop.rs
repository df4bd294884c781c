//! The network in floating point, forward and backward. Its output is the logit of the mover's chance.

use std::ops::{Deref, DerefMut};

use super::rows::Rows;
use super::samples::{Sample, sigmoid};
use crate::cpu::Cpu;
use crate::cpu::vector::{self, F32x8, add_scaled};
use crate::games::draughts::Variant;
use crate::games::draughts::eval::features::{self, PHASES};
use crate::games::draughts::eval::shape::{CHUNK, DIRECT_INPUTS, Layer, Shape};
use crate::games::draughts::eval::{View, Weights};

/// Numbers that start on a cache line, so that no vector straddles two.
pub struct Aligned {
    storage: Vec<f32>,
    range: std::ops::Range<usize>,
}

impl Aligned {
    fn zeros(length: usize) -> Self {
        let mut storage = vec![0.0; length + 16];
        crate::cpu::prefer_huge_pages(&mut storage);
        let start = storage.as_ptr().align_offset(64).min(16);
        Self { storage, range: start..start + length }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.storage[self.range.clone()]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.range.clone()]
    }
}

/// A number for each weight that the engine reads: its value, or the loss's slope in it.
pub struct Layers {
    /// The terms' and the tiles', with their pieces added in. Then, as in the weights file, those
    /// that go with windows.
    pub rows: Aligned,
    pub phases: Aligned,
}

impl Layers {
    pub fn zeros(shape: &Shape) -> Self {
        let [.., blocks] = Weights::lengths(shape);
        Self {
            rows: Aligned::zeros(
                (shape.tile_rows() + shape.window_rows()) * shape.width() + blocks,
            ),
            phases: Aligned::zeros(PHASES * shape.weights_per_phase()),
        }
    }
}

/// One thread's share of a batch: the gradient that it gathers, and room for a position's passes.
pub struct Backprop {
    variant: &'static Variant,
    width: usize,
    /// The first row that goes with windows, if there are any.
    window_start: Option<usize>,
    layers: Vec<Layer>,
    pub gradient: Layers,
    /// The rows of `gradient` that are not zero.
    pub is_touched: Vec<bool>,
    /// Both views' accumulators, clipped, and interleaved chunk by chunk.
    accumulators: Aligned,
    /// The products, each hidden layer's units, and the direct inputs.
    activations: Aligned,
    /// The loss's slope in each activation.
    slopes: Aligned,
}

impl Backprop {
    pub fn new(variant: &'static Variant, shape: &Shape) -> Self {
        let activations = shape.width() + shape.output_inputs();
        let gradient = Layers::zeros(shape);
        Self {
            variant,
            width: shape.width(),
            window_start: shape.has_windows.then(|| shape.tile_rows()),
            layers: shape.layers().collect(),
            is_touched: vec![false; gradient.rows.len() / shape.width()],
            gradient,
            accumulators: Aligned::zeros(2 * shape.width()),
            activations: Aligned::zeros(activations),
            slopes: Aligned::zeros(activations),
        }
    }

    /// Replaces the gradient with that of these samples' cross-entropy. Returns the sum of the
    /// squared errors of their chances.
    pub fn gather(&mut self, cpu: impl Cpu, weights: &Layers, samples: &[Sample]) -> f64 {
        for (row, is_touched) in self.gradient.rows.chunks_mut(self.width).zip(&mut self.is_touched)
        {
            if std::mem::take(is_touched) {
                row.fill(0.0);
            }
        }
        self.gradient.phases.fill(0.0);
        cpu.run(
            #[inline(always)]
            || {
                let mut total = 0.0;
                for sample in samples {
                    let rows = self.rows(sample.view);
                    let logit = self.forward(cpu, weights, sample.view, &rows);
                    let error = sigmoid(logit) - sample.chance;
                    self.backward_to_products(cpu, weights, sample.view, error);
                    self.backward_to_rows(cpu, &rows);
                    total += f64::from(error * error);
                }
                total
            },
        )
    }

    pub fn logit(&mut self, cpu: impl Cpu, weights: &Layers, view: View<u128>) -> f32 {
        cpu.run(
            #[inline(always)]
            || self.forward(cpu, weights, view, &self.rows(view)),
        )
    }

    #[inline(always)]
    fn rows(&self, mover: View<u128>) -> Rows {
        Rows::new(self.variant, self.window_start, mover)
    }

    #[inline(always)]
    fn phase(&self, mover: View<u128>) -> std::ops::Range<usize> {
        let length = self.gradient.phases.len() / PHASES;
        let start = features::phase(&self.variant.board, mover) * length;
        start..start + length
    }

    #[inline(always)]
    fn forward(&mut self, cpu: impl Cpu, weights: &Layers, mover: View<u128>, rows: &Rows) -> f32 {
        let phase = &weights.phases[self.phase(mover)];
        let (table, chunks) = (chunks_of(&weights.rows), self.width / CHUNK);
        let products = self.activations.as_chunks_mut::<{ CHUNK / 2 }>().0;
        let accumulators = self.accumulators.as_chunks_mut::<CHUNK>().0;
        for (place, (clipped, products)) in accumulators.iter_mut().zip(products).enumerate() {
            let mut sums = [[0.0; 8]; CHUNK / 8];
            if place < rows.places(chunks) {
                for (rows, chunk) in rows.sources(place) {
                    for &row in rows {
                        for (sum, part) in sums.iter_mut().zip(&table[row * chunks + chunk]) {
                            *sum = vector::add_floats(cpu, *sum, *part);
                        }
                    }
                }
            }
            for (clipped, sum) in clipped.iter_mut().zip(sums.as_flattened()) {
                *clipped = sum.clamp(0.0, 1.0);
            }
            for at in 0..CHUNK / 2 {
                products[at] = clipped[at] * clipped[CHUNK / 2 + at];
            }
        }
        let mut rest = &mut *self.activations;
        for layer in &self.layers {
            let inputs;
            (inputs, rest) = rest.split_at_mut(layer.inputs);
            let biases = &phase[layer.biases..][..layer.units];
            let rows = phase[layer.weights..layer.biases].chunks_exact(4 * layer.inputs);
            for ((units, biases), rows) in rest.chunks_mut(4).zip(biases.chunks(4)).zip(rows) {
                for ((unit, bias), sum) in units.iter_mut().zip(biases).zip(dots(cpu, inputs, rows))
                {
                    *unit = (sum + bias).max(0.0);
                }
            }
        }
        let inputs = &mut self.activations[self.width..];
        let ([men, kings, crowned], direct) = (mover.material(), inputs.len() - DIRECT_INPUTS);
        inputs[direct..][..4].copy_from_slice(&[men as f32, kings as f32, crowned as f32, 1.0]);
        let output = &phase[phase.len() - inputs.len()..];
        let mut sums = [0.0; 8];
        for (inputs, weights) in inputs.as_chunks().0.iter().zip(output.as_chunks().0) {
            sums = vector::multiply_add(cpu, sums, *inputs, *weights);
        }
        vector::sum(sums)
    }

    /// `error` is the loss's slope in the logit.
    #[inline(always)]
    fn backward_to_products(
        &mut self,
        cpu: impl Cpu,
        weights: &Layers,
        mover: View<u128>,
        error: f32,
    ) {
        let range = self.phase(mover);
        let (phase, gradient) = (&weights.phases[range.clone()], &mut self.gradient.phases[range]);
        let (activations, slopes) = (&*self.activations, &mut *self.slopes);
        let output = phase.len() - (activations.len() - self.width);
        add_scaled(cpu, &mut gradient[output..], error, &activations[self.width..]);
        slopes.fill(0.0);
        add_scaled(cpu, &mut slopes[self.width..], error, &phase[output..]);
        let mut first_unit = activations.len() - DIRECT_INPUTS;
        for layer in self.layers.iter().rev() {
            first_unit -= layer.units;
            let inputs = &activations[first_unit - layer.inputs..first_unit];
            let (by_input, by_unit) =
                slopes[first_unit - layer.inputs..].split_at_mut(layer.inputs);
            // A mask spares the branch that no processor could predict.
            let units = activations[first_unit..][..layer.units].iter().enumerate();
            let mut active = units.fold(0, |mask, (at, &unit)| mask | u128::from(unit > 0.0) << at);
            while active != 0 {
                let unit = active.trailing_zeros() as usize;
                active &= active - 1;
                let row = layer.weights + unit * layer.inputs;
                gradient[layer.biases + unit] += by_unit[unit];
                add_scaled(cpu, &mut gradient[row..], by_unit[unit], inputs);
                add_scaled(cpu, by_input, by_unit[unit], &phase[row..]);
            }
        }
    }

    #[inline(always)]
    fn backward_to_rows(&mut self, cpu: impl Cpu, rows: &Rows) {
        const HALF: usize = CHUNK / 2;
        let chunks = self.width / CHUNK;
        let table = self.gradient.rows.as_chunks_mut().0.as_chunks_mut::<{ CHUNK / 8 }>().0;
        let accumulators = self.accumulators.as_chunks::<CHUNK>().0[..rows.places(chunks)].iter();
        for (place, (clipped, by_product)) in
            accumulators.zip(self.slopes.as_chunks::<HALF>().0).enumerate()
        {
            let mut slopes = [0.0; CHUNK];
            let through =
                |own: f32, slope: f32| if (own > 0.0) & (own < 1.0) { slope } else { 0.0 };
            for at in 0..HALF {
                slopes[at] = through(clipped[at], by_product[at] * clipped[HALF + at]);
                slopes[HALF + at] = through(clipped[HALF + at], by_product[at] * clipped[at]);
            }
            let slopes: [F32x8; CHUNK / 8] = bytemuck::cast(slopes);
            for (rows, chunk) in rows.sources(place) {
                for &row in rows {
                    for (sum, slope) in table[row * chunks + chunk].iter_mut().zip(slopes) {
                        *sum = vector::add_floats(cpu, *sum, slope);
                    }
                }
            }
        }
        rows.views.iter().flatten().for_each(|&row| self.is_touched[row] = true);
    }
}

#[inline(always)]
fn chunks_of(numbers: &[f32]) -> &[[F32x8; CHUNK / 8]] {
    numbers.as_chunks().0.as_chunks().0
}

/// The products of `inputs` with four rows, which keep four sums in flight.
#[inline(always)]
fn dots(cpu: impl Cpu, inputs: &[f32], rows: &[f32]) -> [f32; 4] {
    let (inputs, rows) = (inputs.as_chunks().0, rows.as_chunks().0);
    let rows = [0, 1, 2, 3].map(|row| &rows[row * inputs.len()..][..inputs.len()]);
    let mut sums = [[0.0; 8]; 4];
    for (at, &inputs) in inputs.iter().enumerate() {
        for (sums, row) in sums.iter_mut().zip(rows) {
            *sums = vector::multiply_add(cpu, *sums, inputs, row[at]);
        }
    }
    let [a, b, c, d] = sums;
    [vector::sum(a), vector::sum(b), vector::sum(c), vector::sum(d)]
}

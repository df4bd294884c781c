//! The loss of one position, and its gradient.

use super::model::{Parameters, Row};
use super::samples::{Dataset, Sample};
use crate::cpu::Cpu;
use crate::cpu::vector::{self, add_scaled};
use crate::games::gomoku::eval::head::{
    self, FIRST, HEAD_WEIGHTS, HIDDEN, INPUTS, Layer, POLICY, SECOND, VALUE,
};
use crate::games::gomoku::eval::patterns::{REACH, TABLE};
use crate::games::gomoku::eval::weights::{MAX_ACTIVATION, UNIT};
use crate::games::gomoku::lines::places;
use crate::games::grid::Cell;
use crate::training::samples::sigmoid;

/// The policy's loss against the value's.
const POLICY_WEIGHT: f32 = 0.3;
const CEILING: f32 = (MAX_ACTIVATION / UNIT) as f32;

struct ActiveCell {
    activations: Row,
    patterns: [usize; 4],
    cell: Cell,
    /// Its logit, and then the slope of the loss there.
    policy: f32,
}

/// Sums over some positions.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    /// Of the chances' squared errors.
    pub value: f64,
    /// Of the best moves' cross-entropies.
    pub policy: f64,
}

pub struct Backprop {
    pub gradient: Parameters,
    cells: Vec<ActiveCell>,
}

#[inline(always)]
fn dot(cpu: impl Cpu, a: &[f32], b: &[f32]) -> f32 {
    let pairs = a.as_chunks().0.iter().zip(b.as_chunks().0);
    let mut sums = [0.0; 8];
    for (a, b) in pairs {
        sums = vector::multiply_add(cpu, sums, *a, *b);
    }
    vector::sum(sums)
}

/// Adds a layer's gradient, and gives the slopes at its inputs.
#[inline(always)]
fn back<const N: usize>(
    cpu: impl Cpu,
    layer: Layer,
    (weights, gradient): (&[f32], &mut [f32]),
    inputs: &[f32; N],
    slopes: &[f32],
) -> [f32; N] {
    let row =
        |input: usize| layer.start + input * layer.units..layer.start + (input + 1) * layer.units;
    add_scaled(cpu, &mut gradient[row(N)], 1.0, slopes);
    let mut below = [0.0; N];
    for input in 0..N {
        add_scaled(cpu, &mut gradient[row(input)], inputs[input], slopes);
        below[input] = dot(cpu, &weights[row(input)], slopes);
    }
    below
}

impl Backprop {
    pub fn new() -> Self {
        Self { gradient: Parameters::zero(), cells: Vec::new() }
    }

    /// Makes the gradient that of these samples.
    pub fn gather(
        &mut self,
        cpu: impl Cpu,
        weights: &Parameters,
        data: &Dataset,
        samples: &[Sample],
    ) -> Losses {
        self.gradient = Parameters::zero();
        let mut losses = Losses::default();
        cpu.run(
            #[inline(always)]
            || {
                for sample in samples {
                    let pooled = self.activate(cpu, weights, data, sample);
                    self.learn(cpu, weights, sample, &pooled, &mut losses);
                }
            },
        );
        losses
    }

    /// The first layer: each cell that has a stone in sight, and the sum of them.
    #[inline(always)]
    fn activate(
        &mut self,
        cpu: impl Cpu,
        weights: &Parameters,
        data: &Dataset,
        sample: &Sample,
    ) -> Row {
        let (lines, table, mut pooled) = (data.lines(sample), &*TABLE, [0.0; INPUTS]);
        self.cells.clear();
        lines.for_each_near(
            REACH as usize,
            #[inline(always)]
            |cell| {
                let (mut activations, mut patterns) = (weights.biases, [0; 4]);
                for (pattern, place) in patterns.iter_mut().zip(places(cell)) {
                    *pattern = table.at(lines.get(place.line), place.bit.into());
                    add_scaled(cpu, &mut activations, 1.0, &weights.rows[*pattern]);
                }
                activations.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, CEILING));
                add_scaled(cpu, &mut pooled, 1.0, &activations);
                self.cells.push(ActiveCell { activations, patterns, cell, policy: 0.0 });
            },
        );
        pooled
    }

    #[inline(always)]
    fn learn(
        &mut self,
        cpu: impl Cpu,
        weights: &Parameters,
        sample: &Sample,
        pooled: &Row,
        losses: &mut Losses,
    ) {
        let own_head = sample.mover().index() * HEAD_WEIGHTS;
        let head = &weights.heads[own_head..][..HEAD_WEIGHTS];
        let inputs = pooled.map(head::squash);
        let first = head::first_layer(cpu, head, &inputs);
        let second = head::second_layer(cpu, head, &first);
        let error = sigmoid(head::value(head, &second)) - sample.chance;
        losses.value += f64::from(error * error);
        let policy_weights = head::policy_weights(cpu, head, &first);
        let policy_slopes = self.policy_slopes(cpu, &policy_weights, sample.best, losses);

        let gradient = &mut self.gradient.heads[own_head..][..HEAD_WEIGHTS];
        add_scaled(cpu, &mut gradient[VALUE.start..][..HIDDEN], error, &second);
        gradient[VALUE.start + HIDDEN] += error;
        let passed = |unit: f32, slope: f32| if unit > 0.0 { slope } else { 0.0 };
        let slopes: [_; HIDDEN] =
            std::array::from_fn(|at| passed(second[at], error * head[VALUE.start + at]));
        let by_value = back(cpu, SECOND, (head, gradient), &first, &slopes);
        let by_policy = back(cpu, POLICY, (head, gradient), &first, &policy_slopes);
        let slopes: [_; HIDDEN] =
            std::array::from_fn(|at| passed(first[at], by_value[at] + by_policy[at]));
        let mut shared = back(cpu, FIRST, (head, gradient), &inputs, &slopes);
        shared.iter_mut().zip(inputs).for_each(|(slope, input)| *slope /= 2.0 * (input + 1.0));

        for ActiveCell { activations, patterns, policy, .. } in &self.cells {
            let mut slopes = shared;
            add_scaled(cpu, &mut slopes, *policy, &policy_weights);
            for (slope, &active) in slopes.iter_mut().zip(activations) {
                *slope = if (active > 0.0) & (active < CEILING) { *slope } else { 0.0 };
            }
            add_scaled(cpu, &mut self.gradient.biases, 1.0, &slopes);
            for &pattern in patterns {
                add_scaled(cpu, &mut self.gradient.rows[pattern], 1.0, &slopes);
            }
        }
    }

    /// Gives each cell its slope under a softmax, and returns those of the policy's weights.
    #[inline(always)]
    fn policy_slopes(
        &mut self,
        cpu: impl Cpu,
        weights: &Row,
        best: Option<Cell>,
        losses: &mut Losses,
    ) -> Row {
        let mut slopes = [0.0; INPUTS];
        let Some(best) = self.cells.iter().position(|it| Some(it.cell) == best) else {
            return slopes;
        };
        let (mut greatest, mut total) = (f32::MIN, 0.0);
        for cell in &mut self.cells {
            cell.policy = dot(cpu, &cell.activations, weights);
            greatest = greatest.max(cell.policy);
        }
        for cell in &mut self.cells {
            // The floor keeps out the subnormal numbers, where arithmetic is slow.
            cell.policy = (cell.policy - greatest).max(-25.0).exp();
            total += cell.policy;
        }
        losses.policy -= f64::from((self.cells[best].policy / total).ln());
        for (at, cell) in self.cells.iter_mut().enumerate() {
            cell.policy = POLICY_WEIGHT * (cell.policy / total - f32::from(at == best));
            add_scaled(cpu, &mut slopes, cell.policy, &cell.activations);
        }
        slopes
    }
}

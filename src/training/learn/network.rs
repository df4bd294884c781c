//! Fitting the perceptron: least squares by Adam, going on from the last round's weights.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::games::learned::{Features, Model, Perceptron, set_bits};
use crate::training::adam;

const HIDDEN: usize = 128;
const BATCH: usize = 32;
const EPOCHS: usize = 60;
const MAX_BATCHES: usize = 20_000;
const FIRST_RATE: f32 = 0.005;

pub struct Trainer {
    network: Perceptron,
    gradient: Vec<f32>,
    /// For each weight, running means of its gradient and of the square of that.
    moments: Vec<(f32, f32)>,
    units: Vec<f32>,
}

impl Trainer {
    pub fn new(inputs: usize, random: &mut ChaCha8Rng) -> Self {
        let count = (Perceptron::FIRST_INPUT + inputs) * HIDDEN;
        let weights = (0..count).map(|_| random.random_range(-0.2..0.2)).collect();
        Self {
            network: Perceptron { hidden: HIDDEN, weights },
            gradient: vec![0.0; count],
            moments: vec![(0.0, 0.0); count],
            units: Vec::new(),
        }
    }

    pub fn fit(&mut self, examples: &[(Features, f32)], random: &mut ChaCha8Rng) -> Model {
        let batches = (EPOCHS * examples.len()).div_ceil(BATCH).min(MAX_BATCHES);
        for batch in 0..batches {
            for &(features, label) in (0..BATCH).filter_map(|_| examples.choose(random)) {
                self.add_gradient(features, label);
            }
            self.descend(FIRST_RATE * (1.0 - batch as f32 / batches as f32));
        }
        Model::Network(self.network.clone())
    }

    fn add_gradient(&mut self, features: Features, label: f32) {
        let error = self.network.forward(features, &mut self.units) - label;
        let mut add = |row: usize, slopes: &[f32]| {
            let sums = self.gradient[row * HIDDEN..].iter_mut();
            sums.zip(slopes).for_each(|(sum, slope)| *sum += error * slope);
        };
        add(Perceptron::OUTPUTS, &self.units);
        for (unit, &weight) in self.units.iter_mut().zip(self.network.row(Perceptron::OUTPUTS)) {
            *unit = if *unit > 0.0 { weight } else { 0.0 };
        }
        add(Perceptron::BIASES, &self.units);
        set_bits(features).for_each(|input| add(Perceptron::FIRST_INPUT + input, &self.units));
    }

    fn descend(&mut self, rate: f32) {
        let weights = self.network.weights.iter_mut();
        for ((weight, gradient), (mean, square)) in
            weights.zip(&mut self.gradient).zip(&mut self.moments)
        {
            *weight -= rate * adam::stride(std::mem::take(gradient), mean, square, 1e-6);
        }
    }
}

//! Adds hints up by online logistic regression, for opponents that no single hint explains.

use super::{Block, LANES, Leans};
use crate::games::rps::lean::{Lean, softmax};

/// How a regression learns.
#[derive(Clone, Copy)]
pub struct LearningRate {
    /// The learning rate of a weight of zero.
    pub rate: f32,
    /// The rate grows by this times the weight's size, so a few good hints soon outrun the crowd.
    pub growth: f32,
    /// The fraction of each weight that is kept from one round to the next.
    pub memory: f32,
}

impl LearningRate {
    #[inline(always)]
    fn rate_of(self, weight: Lean) -> f32 {
        self.rate + self.growth * weight.squared_length().sqrt()
    }
}

pub struct Regression {
    learning_rate: LearningRate,
    weights: Leans,
    last_forecast: Lean,
}

impl Regression {
    pub fn new(learning_rate: LearningRate, weights: Leans) -> Self {
        Self { learning_rate, weights, last_forecast: Lean::default() }
    }

    pub fn forecast(&mut self, hints: &Leans) -> Lean {
        let mut sum = Block::default();
        for (weights, hints) in self.weights.blocks.iter().zip(&hints.blocks) {
            for lane in 0..LANES {
                sum.set(lane, sum.get(lane) + weights.get(lane) * hints.get(lane));
            }
        }
        self.last_forecast = Lean::of_counts(softmax(sum.sum().towards_each()), 0.0);
        self.last_forecast
    }

    /// `hints` are those of the last forecast.
    pub fn learn(&mut self, hints: &Leans, thrown: Lean) {
        const DAMPING: f32 = 1.5;
        // Without it the weights of a solved opponent would fade into subnormal numbers.
        const FLOOR: Lean = Lean { x: 1e-12, y: 1e-12 };
        // Many hints that say the same would otherwise overshoot together.
        let error = (thrown - self.last_forecast) * (1.0 / (1.0 + DAMPING * self.reach(hints)));
        let learning_rate = self.learning_rate;
        for (weights, &hints) in self.weights.blocks.iter_mut().zip(&hints.blocks) {
            for lane in 0..LANES {
                let weight = weights.get(lane);
                let step = error.turn_from(hints.get(lane)) * learning_rate.rate_of(weight);
                weights.set(lane, weight * learning_rate.memory + step + FLOOR);
            }
        }
    }

    /// How far one undamped step would move the sum, for each unit of error.
    fn reach(&self, hints: &Leans) -> f32 {
        let mut reach = [0.0; LANES];
        for (weights, hints) in self.weights.blocks.iter().zip(&hints.blocks) {
            for (lane, reach) in reach.iter_mut().enumerate() {
                *reach += self.learning_rate.rate_of(weights.get(lane))
                    * hints.get(lane).squared_length();
            }
        }
        reach.iter().sum()
    }
}

//! What a match proves. The two games of an opening are not independent, so the unit is the pair.

mod elo;
mod ratings;
mod sprt;

pub use elo::Estimate;
pub use ratings::{PairingResult, ratings};
pub use sprt::{EloModel, Hypothesis, Sprt};

/// A pair's share of the points, for each of its five results.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games gave a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn points(self) -> f64 {
        self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * 2.0 * score).sum()
    }
}

/// The mean and variance of a pair's score, when its five results have these weights.
fn moments(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let average = |value: &dyn Fn(f64) -> f64| {
        weights.iter().zip(PAIR_SCORES).map(|(weight, score)| weight * value(score)).sum::<f64>()
            / total
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)))
}

/// The normalised Elo of a lead of one standard deviation of a pair's score.
const NORMALIZED_ELO_SCALE: f64 = 800.0 / std::f64::consts::LN_10 / std::f64::consts::SQRT_2;

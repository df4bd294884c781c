//! The generalised sequential probability ratio test, as Michel Van den Bergh set it out for
//! fishtest: each hypothesis is stood for by the likeliest distribution of pairs that obeys it.

use std::array;

use serde::{Deserialize, Serialize};

use super::{NORMALIZED_ELO_SCALE, PAIR_SCORES, Pentanomial, moments};

/// Stands in for a count of zero: a result not seen yet is not impossible.
const UNSEEN: f64 = 0.001;

/// The unit of the two hypotheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// Ordinary Elo, as in the last line
    Logistic,
    /// Normalised Elo: the length of a test does not depend on the draw rate
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The first engine leads by `elo0`.
    Null,
    /// It leads by `elo1`.
    Alternative,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    pub beta: f64,
    pub model: EloModel,
}

impl Sprt {
    /// The log-likelihood ratios at which the test ends.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn log_likelihood_ratio(&self, results: Pentanomial) -> f64 {
        let counts = results.0.map(|count| (count as f64).max(UNSEEN));
        let (null, alternative) = (self.fit(counts, self.elo0), self.fit(counts, self.elo1));
        (0..5).map(|result| counts[result] * (alternative[result] / null[result]).ln()).sum()
    }

    pub fn verdict(&self, results: Pentanomial) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        match self.log_likelihood_ratio(results) {
            ratio if ratio <= lower => Some(Hypothesis::Null),
            ratio if ratio >= upper => Some(Hypothesis::Alternative),
            _ => None,
        }
    }

    /// The weights of the likeliest distribution in which the first engine leads by `elo`.
    fn fit(&self, counts: [f64; 5], elo: f64) -> [f64; 5] {
        match self.model {
            EloModel::Logistic => {
                let expected = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
                likeliest_with_zero_mean(counts, PAIR_SCORES.map(|score| score - expected))
            }
            // This constraint is not linear, so it is linearised about each fit in turn.
            EloModel::Normalized => (0..10).fold([1.0; 5], |fit, _| {
                let (mean, variance) = moments(fit);
                let lead = elo / NORMALIZED_ELO_SCALE * variance.sqrt();
                let excess = |score: f64| {
                    score - 0.5 - lead * (1.0 + (score - mean).powi(2) / variance) / 2.0
                };
                likeliest_with_zero_mean(counts, PAIR_SCORES.map(excess))
            }),
        }
    }
}

/// Reweights `counts` as little as likelihood allows, so that `values` average zero.
fn likeliest_with_zero_mean(counts: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    let weights =
        |multiplier: f64| array::from_fn(|at| counts[at] / (1.0 + multiplier * values[at]));
    // Between these Lagrange multipliers every weight is positive, and the mean only falls.
    let mut low = -1.0 / values.into_iter().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / values.into_iter().fold(-f64::EPSILON, f64::min);
    for _ in 0..56 {
        let middle = (low + high) / 2.0;
        let tried: [f64; 5] = weights(middle);
        let mean: f64 = tried.iter().zip(values).map(|(weight, value)| weight * value).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    weights((low + high) / 2.0)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::distr::Distribution;
    use rand::distr::weighted::WeightedIndex;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn sprt(elo0: f64, elo1: f64, model: EloModel) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
    }

    /// The figures are those that fastchess publishes in its tests, which allow 1%.
    #[test]
    fn agrees_with_fastchess() {
        for (test, counts, expected) in [
            (sprt(0.5, 2.5, EloModel::Logistic), [223, 9863, 21279, 10037, 246], -3.07),
            (sprt(0.0, 2.0, EloModel::Logistic), [871, 26175, 55983, 26678, 821], -4.98),
            (sprt(0.0, 2.0, EloModel::Normalized), [365, 16618, 36229, 16974, 390], 2.25),
            (sprt(-1.75, 0.25, EloModel::Normalized), [127, 4883, 10712, 5150, 104], 3.01),
            (sprt(0.0, 5.0, EloModel::Normalized), [0, 0, 0, 0, 5550], 111.82),
        ] {
            let ratio = test.log_likelihood_ratio(Pentanomial(counts));
            assert!((ratio / expected - 1.0).abs() < 0.002, "{ratio} is not {expected}");
        }
    }

    /// The share of simulated tests that accept the wrong hypothesis.
    fn error_rate(test: Sprt, shape: [f64; 5], truth: Hypothesis, runs: u32) -> f64 {
        let elo = if truth == Hypothesis::Null { test.elo0 } else { test.elo1 };
        let weights = test.fit(shape, elo);
        let (mean, _) = moments(weights);
        assert!((400.0 * (mean / (1.0 - mean)).log10() - elo).abs() < 1e-6);
        let pair = WeightedIndex::new(weights).unwrap();
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut run = || {
            let mut results = Pentanomial::default();
            loop {
                results.0[pair.sample(&mut random)] += 1;
                if let Some(verdict) = test.verdict(results) {
                    return verdict;
                }
            }
        };
        (0..runs).filter(|_| run() != truth).count() as f64 / f64::from(runs)
    }

    #[test]
    fn keeps_its_error_rates() {
        let (drawish, sharp) = ([0.5, 12.0, 75.0, 12.0, 0.5], [10.0, 25.0, 30.0, 25.0, 10.0]);
        for (shape, elo1) in [(drawish, 30.0), (sharp, 60.0)] {
            for truth in [Hypothesis::Null, Hypothesis::Alternative] {
                let rate = error_rate(sprt(0.0, elo1, EloModel::Logistic), shape, truth, 500);
                // 5%, give or take three standard errors.
                assert!((0.02..0.08).contains(&rate), "{shape:?} {truth:?}: {rate}");
            }
        }
    }
}

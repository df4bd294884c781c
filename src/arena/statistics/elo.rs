//! The difference in strength that a result suggests, and how sure it is.

use super::{NORMALIZED_ELO_SCALE, Pentanomial, moments};

/// 95% of a normal distribution lies within this many standard deviations.
pub const CONFIDENCE: f64 = 1.959_963_984_540_054;
/// The chance that the truth lies beyond one end of the interval.
const TAIL: f64 = 0.025;
/// Scores are kept this far from 0 and 1, where Elo is infinite. It caps Elo near ±1200.
pub const SCORE_FLOOR: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
    /// The lead in units of the games' own spread, which does not shrink as draws grow common.
    pub normalized_elo: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub superiority: f64,
}

impl Estimate {
    pub fn of(results: Pentanomial) -> Self {
        if results.pairs() == 0 {
            return Self { elo: 0.0, margin: elo(1.0), normalized_elo: 0.0, superiority: 0.5 };
        }
        let (mean, variance) = spread(results);
        // Only the side of the interval that faces an even score bears on superiority.
        let error = margins(results)[usize::from(mean < 0.5)] / CONFIDENCE;
        let [low, high] = Self::interval(results);
        Self {
            elo: elo(mean),
            margin: (high - low) / 2.0,
            normalized_elo: (mean - 0.5) / variance.sqrt() * NORMALIZED_ELO_SCALE,
            superiority: normal_distribution((mean - 0.5) / error),
        }
    }

    /// The 95% interval of `elo`. It reaches further on the side that is away from zero.
    pub fn interval(results: Pentanomial) -> [f64; 2] {
        if results.pairs() == 0 {
            return [elo(0.0), elo(1.0)];
        }
        let ((mean, _), [below, above]) = (spread(results), margins(results));
        [elo(mean - below), elo(mean + above)]
    }
}

/// How far the 95% interval of the mean score reaches below and above it. There must be a pair.
///
/// The normal approximation is too narrow for a few pairs or a near sweep. So each side also allows
/// for as large a share of lost, or won, pairs as a sample of this size can have missed.
pub fn margins(results: Pentanomial) -> [f64; 2] {
    let (pairs, (mean, variance)) = (results.pairs() as f64, spread(results));
    let normal = CONFIDENCE * (variance / pairs).sqrt();
    let missed = 1.0 - TAIL.powf(1.0 / pairs);
    [normal.max(missed * mean), normal.max(missed * (1.0 - mean))]
}

/// The mean and variance of a pair's score. There must be a pair.
fn spread(results: Pentanomial) -> (f64, f64) {
    let (mean, variance) = moments(results.0.map(|count| count as f64));
    // Pairs that all ended alike do not prove that none can differ: suppose that one had.
    (mean, if variance > 0.0 { variance } else { 0.25 * 0.25 / results.pairs() as f64 })
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(SCORE_FLOOR, 1.0 - SCORE_FLOOR);
    400.0 * (score / (1.0 - score)).log10()
}

/// The chance that a standard normal variable is below `z`.
fn normal_distribution(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::distr::Distribution;
    use rand::distr::weighted::WeightedIndex;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The figures are those that fastchess publishes in its tests.
    #[test]
    fn agrees_with_fastchess() {
        for (counts, expected) in [
            ([34, 54, 63, 64, 75], "55.58 27.65 57.94 100.00"),
            ([332, 433, 498, 333, 334], "-8.64 10.33 -9.17 5.05"),
            ([7895, 8757, 5685, 568, 9999], "-21.04 2.95 -19.01 0.00"),
        ] {
            let Estimate { elo, margin, normalized_elo, superiority } =
                Estimate::of(Pentanomial(counts));
            let los = 100.0 * superiority;
            assert_eq!(format!("{elo:.2} {margin:.2} {normalized_elo:.2} {los:.2}"), expected);
        }
    }

    #[test]
    fn the_interval_holds_the_truth_for_a_few_pairs_and_a_near_sweep() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let (drawish, sharp) = ([0.5, 8.0, 75.0, 16.0, 0.5], [10.0, 25.0, 30.0, 25.0, 10.0]);
        for shape in [drawish, sharp, [2.0, 0.0, 8.0, 0.0, 90.0], [0.0, 1.0, 9.0, 30.0, 60.0]] {
            let (truth, pair) = (elo(moments(shape).0), WeightedIndex::new(shape).unwrap());
            for pairs in [1, 2, 3, 5, 10, 20, 50] {
                let holds = |_: &u32| {
                    let mut results = Pentanomial::default();
                    (0..pairs).for_each(|_| results.0[pair.sample(&mut random)] += 1);
                    let [low, high] = Estimate::interval(results);
                    (low..=high).contains(&truth)
                };
                let held = (0..2000).filter(holds).count();
                assert!(held >= 1860, "{shape:?}, {pairs} pairs: {held} of 2000");
            }
        }
    }

    #[test]
    fn one_sided_results_are_finite_and_never_certain() {
        for counts in [[0; 5], [0, 0, 9, 0, 0], [0, 0, 0, 0, 9], [1, 0, 0, 0, 0]] {
            let estimate = Estimate::of(Pentanomial(counts));
            assert!(estimate.elo.abs() < 1200.0, "{counts:?}");
            assert!(estimate.margin > 10.0 && estimate.margin < 1200.0, "{counts:?}");
        }
    }
}

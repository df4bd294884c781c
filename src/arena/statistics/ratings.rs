//! Ratings for several engines, fitted to all their games at once.
//!
//! They are the likeliest under the logistic model, with a draw as half a win, as in Ordo. For an
//! interval they are fitted again to the results within the 95% range that move a rating furthest.

use super::Pentanomial;
use super::elo::{CONFIDENCE, SCORE_FLOOR, margins};

const ELO_PER_UNIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The variance of the score of a game that is won or lost by the toss of a coin.
const MAX_VARIANCE: f64 = 0.25;
const MAX_STEPS: usize = 200;

/// The games between two engines, with the points of the first.
#[derive(Clone, Copy, Debug)]
pub struct PairingResult {
    pub engines: [usize; 2],
    pub games: u64,
    pub points: f64,
    /// Without those that repeat an earlier one.
    pub pairs: Pentanomial,
}

/// Elo above the mean of all the engines, and its 95% interval, which may have no end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    pub interval: [f64; 2],
}

/// A pairing that has played.
#[derive(Clone, Copy)]
struct Link {
    engines: [usize; 2],
    games: f64,
    score: f64,
    /// Of `score`, downwards and upwards: its interval is lopsided for a few pairs or a near sweep.
    variances: [f64; 2],
}

impl Link {
    /// Only different pairs are evidence, unless the engines have not finished any.
    fn of(&PairingResult { engines, games, points, pairs }: &PairingResult) -> Self {
        if pairs.pairs() == 0 {
            let games = games as f64;
            return Self { engines, games, score: points / games, variances: [MAX_VARIANCE; 2] };
        }
        let games = 2.0 * pairs.pairs() as f64;
        let variances = margins(pairs).map(|margin| (margin / CONFIDENCE).powi(2));
        Self { engines, games, score: pairs.points() / games, variances }
    }

    fn lead(&self, values: &[f64]) -> f64 {
        values[self.engines[0]] - values[self.engines[1]]
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.lead(strengths)).exp())
    }
}

/// Gives `None` while some engines have no games that link them to the rest.
pub fn ratings(engines: usize, pairing_results: &[PairingResult]) -> Option<Vec<Rating>> {
    let links: Vec<_> = pairing_results.iter().filter(|met| met.games > 0).map(Link::of).collect();
    if !is_connected(engines, &links) {
        return None;
    }
    let strengths = fit(&links, vec![0.0; engines]);
    let scored = scored_against(engines, &links);
    let rate = |engine: usize| {
        let unit = (0..engines).map(|at| f64::from(at == engine) - 1.0 / engines as f64);
        let response = solve(&links, &strengths, unit.collect());
        // How far the rating follows each link's score.
        let slope = |link: &Link| link.games * link.lead(&response);
        let end = |deviations: f64| {
            let variance =
                |link: &Link| link.variances[usize::from(deviations * slope(link) > 0.0)];
            let error =
                links.iter().map(|link| slope(link).powi(2) * variance(link)).sum::<f64>().sqrt();
            let shift = |link: &Link| Link {
                score: link.score + deviations * slope(link) * variance(link) / error,
                ..*link
            };
            fit(&Vec::from_iter(links.iter().map(shift)), strengths.clone())[engine] * ELO_PER_UNIT
        };
        let elo = strengths[engine] * ELO_PER_UNIT;
        let has_floor = (0..engines).all(|other| scored[engine][other]);
        let has_ceiling = (0..engines).all(|other| scored[other][engine]);
        let low = if has_floor { end(-CONFIDENCE).min(elo) } else { f64::NEG_INFINITY };
        let high = if has_ceiling { end(CONFIDENCE).max(elo) } else { f64::INFINITY };
        Rating { elo, interval: [low, high] }
    };
    Some((0..engines).map(rate).collect())
}

/// Whether one engine has taken points from another, directly or by way of others. If not, the
/// games set no limit to the other's lead.
fn scored_against(engines: usize, links: &[Link]) -> Vec<Vec<bool>> {
    let mut scored: Vec<Vec<_>> =
        (0..engines).map(|one| (0..engines).map(|other| one == other).collect()).collect();
    for &Link { engines: [one, other], score, .. } in links {
        (scored[one][other], scored[other][one]) = (score > 0.0, score < 1.0);
    }
    for between in 0..engines {
        let further = scored[between].clone();
        for row in scored.iter_mut().filter(|row| row[between]) {
            row.iter_mut().zip(&further).for_each(|(cell, &also)| *cell |= also);
        }
    }
    scored
}

fn is_connected(engines: usize, links: &[Link]) -> bool {
    let mut groups: Vec<_> = (0..engines).collect();
    for link in links {
        let [kept, joined] = link.engines.map(|engine| groups[engine]);
        groups.iter_mut().filter(|group| **group == joined).for_each(|group| *group = kept);
    }
    groups.iter().all(|&group| group == groups[0])
}

/// Newton's method, from strengths that average zero, until each engine is expected to score what
/// it did. A clean sweep counts as a shade less, or it would have no finite answer.
fn fit(links: &[Link], mut strengths: Vec<f64>) -> Vec<f64> {
    for _ in 0..MAX_STEPS {
        let mut surplus = vec![0.0; strengths.len()];
        for link in links {
            let score = link.score.clamp(SCORE_FLOOR, 1.0 - SCORE_FLOOR);
            let points = link.games * (score - link.expected(&strengths));
            surplus[link.engines[0]] += points;
            surplus[link.engines[1]] -= points;
        }
        let step = solve(links, &strengths, surplus);
        let longest = links.iter().map(|link| link.lead(&step).abs()).fold(0.0, f64::max);
        // The curve is far from straight over more than a unit.
        strengths.iter_mut().zip(step).for_each(|(value, step)| *value += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

/// The change of strengths, averaging zero, that would change the expected points by `points`.
fn solve(links: &[Link], strengths: &[f64], mut points: Vec<f64>) -> Vec<f64> {
    let size = points.len();
    // Only differences are known. The ones add the condition on the average.
    let mut matrix = vec![vec![1.0; size]; size];
    for link in links {
        let ([one, other], chance) = (link.engines, link.expected(strengths));
        let weight = link.games * (chance * (1.0 - chance)).max(1e-9);
        for (row, column) in [(one, other), (other, one)] {
            matrix[row][row] += weight;
            matrix[row][column] -= weight;
        }
    }
    // The matrix is positive definite, so elimination needs no pivoting.
    for at in 0..size {
        let (pivot, value) = (matrix[at].clone(), points[at]);
        for row in (0..size).filter(|&row| row != at) {
            let factor = matrix[row][at] / pivot[at];
            matrix[row].iter_mut().zip(&pivot).for_each(|(cell, above)| *cell -= factor * above);
            points[row] -= factor * value;
        }
    }
    (0..size).map(|at| points[at] / matrix[at][at]).collect()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::Estimate;
    use super::*;

    fn pairing_result(engines: [usize; 2], counts: [u64; 5]) -> PairingResult {
        let pairs = Pentanomial(counts);
        PairingResult { engines, games: 2 * pairs.pairs(), points: pairs.points(), pairs }
    }

    #[test]
    fn two_engines_get_half_of_their_difference_each() {
        for counts in [[34, 54, 63, 64, 75], [0, 0, 1, 0, 4], [0, 0, 7, 0, 0]] {
            let Rating { elo, interval } =
                ratings(2, &[pairing_result([0, 1], counts)]).unwrap()[0];
            let results = Pentanomial(counts);
            let [low, high] = Estimate::interval(results);
            for (half, whole) in
                [(elo, Estimate::of(results).elo), (interval[0], low), (interval[1], high)]
            {
                assert!((2.0 * half - whole).abs() < 1e-3, "{counts:?}: {half} and {whole}");
            }
        }
    }

    /// The figures are those of Ordo 1.2.6, with `-a 0 -z 200.24`, for a round robin and a gauntlet.
    #[test]
    fn agrees_with_ordo() {
        let pairing_results = [
            pairing_result([0, 1], [34, 12, 3, 1, 0]),
            pairing_result([0, 2], [3, 6, 21, 14, 6]),
            pairing_result([0, 3], [19, 14, 14, 2, 1]),
            pairing_result([1, 2], [0, 0, 7, 9, 34]),
            pairing_result([1, 3], [0, 4, 17, 21, 8]),
            pairing_result([2, 3], [21, 17, 10, 2, 0]),
        ];
        for (pairings, expected) in
            [(6, "-120.5 207.3 -159.5 72.7"), (3, "-126.2 246.0 -175.2 55.5")]
        {
            let fitted = ratings(4, &pairing_results[..pairings]).unwrap();
            let each = fitted.iter().map(|rating| format!("{:.1}", rating.elo));
            assert_eq!(Vec::from_iter(each).join(" "), expected);
        }
    }

    #[test]
    fn a_clean_sweep_sets_no_limit_unless_others_do() {
        let (sweep, mixed) = ([0, 0, 0, 0, 9], [1, 2, 3, 2, 1]);
        let has_ends = |results: [[u64; 5]; 3]| {
            let met = [[0, 1], [0, 2], [1, 2]].into_iter().zip(results);
            let met = Vec::from_iter(met.map(|(engines, counts)| pairing_result(engines, counts)));
            Vec::from_iter(
                ratings(3, &met).unwrap().iter().map(|it| it.interval.map(f64::is_finite)),
            )
        };
        assert_eq!(has_ends([sweep, sweep, mixed]), [[true, false], [false, true], [false, true]]);
        assert_eq!(has_ends([sweep; 3]), [[true, false], [false, false], [false, true]]);
        assert_eq!(has_ends([sweep, mixed, mixed]), [[true; 2]; 3]);
    }

    #[test]
    fn repeated_pairs_move_no_rating() {
        let results = [pairing_result([0, 1], [1, 2, 3, 2, 0]), pairing_result([1, 2], [1; 5])];
        let repeated = PairingResult { games: 200, points: 190.0, ..results[0] };
        assert_eq!(ratings(3, &[repeated, results[1]]), ratings(3, &results));
    }

    #[test]
    fn an_engine_without_games_leaves_all_unrated() {
        assert_eq!(
            ratings(3, &[pairing_result([0, 1], [1; 5]), pairing_result([0, 2], [0; 5])]),
            None
        );
    }

    #[test]
    fn intervals_hold_the_truth_nineteen_times_in_twenty() {
        let truth = [150.0, 30.0, -40.0, -140.0];
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut play = |engines: [usize; 2]| {
            let expected =
                1.0 / (1.0 + 10f64.powf((truth[engines[1]] - truth[engines[0]]) / 400.0));
            let mut counts = [0; 5];
            for _ in 0..50 {
                // Each half-point is a toss of its own, so many games are drawn.
                counts[(0..4).filter(|_| random.random_bool(expected)).count()] += 1;
            }
            pairing_result(engines, counts)
        };
        let mut held = 0;
        for _ in 0..1000 {
            let pairing_results = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(&mut play);
            let holds = |(rating, truth): &(Rating, f64)| {
                (rating.interval[0]..rating.interval[1]).contains(truth)
            };
            held +=
                ratings(4, &pairing_results).unwrap().into_iter().zip(truth).filter(holds).count();
        }
        assert!((3720..3880).contains(&held), "{held} of 4000");
    }
}

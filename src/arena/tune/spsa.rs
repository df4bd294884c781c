//! Spall's simultaneous perturbation, with the schedule of fishtest.
//!
//! A pair of games moves every option up or down at random for one engine, and the other way for
//! its opponent. The values then move toward the winner's. How far depends only on the pair's
//! number and result, so results may arrive in any order.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::parameters::Parameter;

/// The exponents with which the steps, and the gains, shrink.
const STEP_DECAY: f64 = 0.101;
const GAIN_DECAY: f64 = 0.602;
/// The gains start as if this share of the pairs had been played, which steadies the first moves.
const HEAD_START: f64 = 0.1;

pub struct Spsa<'a> {
    parameters: &'a [Parameter],
    pairs: u64,
    seed: u64,
    values: Vec<f64>,
}

impl<'a> Spsa<'a> {
    pub fn new(parameters: &'a [Parameter], pairs: u64, seed: u64) -> Self {
        Self { parameters, pairs, seed, values: parameters.iter().map(|it| it.start).collect() }
    }

    /// Each option with its value so far.
    pub fn values(&self) -> impl Iterator<Item = (&Parameter, f64)> {
        (self.parameters.iter().zip(&self.values))
            .map(|(parameter, value)| (parameter, value.clamp(parameter.min, parameter.max)))
    }

    /// The options of a pair's two engines.
    pub fn options(&self, pair: u64) -> [Vec<(String, String)>; 2] {
        [1.0, -1.0].map(|side| {
            let option = |((parameter, value), (sign, dither)): ((&Parameter, f64), (f64, f64))| {
                let shift = side * sign * parameter.step * self.step_scale(pair);
                (parameter.name.clone(), parameter.text(value + shift, dither))
            };
            self.values().zip(self.signs_and_dithers(pair)).map(option).collect()
        })
    }

    /// `lead` is the first engine's wins less its losses.
    pub fn add(&mut self, pair: u64, lead: i8) {
        let head_start = HEAD_START * self.pairs as f64;
        let left = (head_start + self.pairs as f64) / (head_start + (pair + 1) as f64);
        let gain = f64::from(lead) * left.powf(GAIN_DECAY) / self.step_scale(pair);
        let signs = self.signs_and_dithers(pair);
        for ((value, parameter), (sign, _)) in
            self.values.iter_mut().zip(self.parameters).zip(signs)
        {
            *value += gain * sign * parameter.rate * parameter.step;
        }
    }

    fn step_scale(&self, pair: u64) -> f64 {
        (self.pairs as f64 / (pair + 1) as f64).powf(STEP_DECAY)
    }

    /// From raw bits, since `rand` may change how its ranges use a seed.
    fn signs_and_dithers(&self, pair: u64) -> impl Iterator<Item = (f64, f64)> + use<> {
        // The openings and the engines' seeds use the seed and its complement.
        let mut random = ChaCha8Rng::seed_from_u64(self.seed ^ u64::from(u32::MAX));
        random.set_stream(pair);
        std::iter::repeat_with(move || {
            let sign = if random.next_u32() & 1 == 0 { 1.0 } else { -1.0 };
            (sign, f64::from(random.next_u32()) / (1_u64 << 32) as f64)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let parameter = |name: &str| Parameter {
            name: name.into(),
            is_whole: true,
            start: 50.0,
            min: 0.0,
            max: 100.0,
            step: 10.0,
            rate: 0.01,
        };
        let (parameters, best) = ([parameter("A"), parameter("B")], [80.0, 30.0]);
        let mut spsa = Spsa::new(&parameters, 10_000, 1);
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for pair in 0..10_000 {
            let [first, second] = spsa.options(pair).map(|options| {
                let values = options.iter().map(|(_, value)| value.parse::<f64>().unwrap());
                values.zip(best).map(|(value, best)| (value - best).powi(2)).sum::<f64>()
            });
            let chance = (0.5 + (second - first) / 10_000.0).clamp(0.0, 1.0);
            spsa.add(pair, if random.random_bool(chance) { 1 } else { -1 });
        }
        for ((_, value), best) in spsa.values().zip(best) {
            assert!((value - best).abs() < 5.0, "{value} for {best}");
        }
    }
}

//! The default player: predictors, two layers of mixers, and a bankroll.

use super::bankroll::Bankroll;
use super::lean::{Lean, softmax};
use super::mixers::{Leans, LearningRate, Regression, Selector, SelectorParameters};
use super::predictors::Predictors;
use super::reader::{MixedStrategy, Reader};
use super::throw::Round;

/// The first layer mixes the predictors' hints.
const FIRST_SELECTORS: [SelectorParameters; 4] = [
    SelectorParameters { memory: 0.8, sharpness: 1.6, prior_count: 3.0 },
    SelectorParameters { memory: 0.96, sharpness: 1.6, prior_count: 3.0 },
    SelectorParameters { memory: 0.975, sharpness: 1.6, prior_count: 3.0 },
    SelectorParameters { memory: 0.999, sharpness: 1.6, prior_count: 3.0 },
];
const FIRST_RATE: LearningRate = LearningRate { rate: 0.0014, growth: 0.14, memory: 0.9997 };
/// What a hint that predicts the opponent outright starts with, in a selector and in a regression.
const HEAD_START: f32 = 1.7;
const OPENING_WEIGHT: f32 = 0.006;

/// The second layer mixes the forecasts of the first, and so second-guesses the player itself.
const SECOND_SELECTORS: [SelectorParameters; 2] = [
    SelectorParameters { memory: 0.95, sharpness: 1.15, prior_count: 1.1 },
    SelectorParameters { memory: 0.996, sharpness: 1.15, prior_count: 1.1 },
];
const SECOND_RATE: LearningRate = LearningRate { rate: 0.033, growth: 0.05, memory: 0.998 };
/// The weights that the first layer's selectors and regression start with.
const SECOND_WEIGHTS: [f32; 5] = [0.33, 0.33, 0.33, 0.33, 1.0];
/// The shares of the second layer's selectors and regression in the final forecast.
const SHARES: [f32; 3] = [0.14, 0.14, 0.72];

/// How sharply the throw with the best expected payoff is preferred. Near ties are left to chance.
const SHARPNESS: f32 = 100.0;

/// Mixers that all read the same hints.
struct Layer {
    hints: Leans,
    selectors: Vec<Selector>,
    regression: Regression,
}

impl Layer {
    fn new(parameters: &[SelectorParameters], head_start: &Leans, regression: Regression) -> Self {
        let selectors = parameters.iter().map(|&each| Selector::new(each, head_start)).collect();
        Self { hints: Leans::default(), selectors, regression }
    }

    /// Each selector's forecast, then the regression's.
    fn forecasts(&mut self) -> impl Iterator<Item = Lean> {
        let summed = self.regression.forecast(&self.hints);
        self.selectors.iter().map(|selector| selector.forecast(&self.hints)).chain([summed])
    }

    fn learn(&mut self, thrown: Lean) {
        self.selectors.iter_mut().for_each(|selector| selector.learn(&self.hints, thrown));
        self.regression.learn(&self.hints, thrown);
    }
}

pub struct Ensemble {
    predictors: Predictors,
    first: Layer,
    second: Layer,
    bankroll: Bankroll,
    plan: MixedStrategy,
}

impl Default for Ensemble {
    fn default() -> Self {
        let (mut predictors, mut hints) = (Predictors::default(), Leans::default());
        let outright = predictors.hint(&mut hints);
        let favour = |amount: f32| -> Leans {
            (0..hints.len()).map(|hint| Lean::real(amount * f32::from(hint < outright))).collect()
        };
        let regression = Regression::new(FIRST_RATE, favour(OPENING_WEIGHT));
        let first = Layer::new(&FIRST_SELECTORS, &favour(HEAD_START), regression);

        let weights = SECOND_WEIGHTS.into_iter().map(Lean::real).collect();
        let level_start = SECOND_WEIGHTS.iter().map(|_| Lean::default()).collect();
        let regression = Regression::new(SECOND_RATE, weights);
        let second = Layer::new(&SECOND_SELECTORS, &level_start, regression);

        let bankroll = Bankroll::default();
        let mut ensemble =
            Self { predictors, first, second, bankroll, plan: MixedStrategy::UNIFORM };
        ensemble.look_ahead();
        ensemble
    }
}

impl Ensemble {
    fn look_ahead(&mut self) {
        self.predictors.hint(&mut self.first.hints);
        self.second.hints.clear();
        self.first.forecasts().for_each(|forecast| self.second.hints.push(forecast));
        let forecast = self.second.forecasts().zip(SHARES).map(|(lean, share)| lean * share).sum();
        self.plan = self.bankroll.stake(best_reply(forecast));
    }
}

impl Reader for Ensemble {
    fn observe(&mut self, round: Round) {
        self.bankroll.settle(&self.plan, round.theirs);
        self.first.learn(round.theirs.into());
        self.second.learn(round.theirs.into());
        self.predictors.observe(round);
        self.look_ahead();
    }

    fn plan(&mut self) -> MixedStrategy {
        self.plan
    }
}

fn best_reply(forecast: Lean) -> MixedStrategy {
    let chances = forecast.towards_each().map(|lean| (1.0 + 2.0 * lean) / 3.0);
    let [rock, paper, scissors] = chances;
    let payoffs = [scissors - paper, rock - scissors, paper - rock];
    // A confident forecast can overshoot, and leave a throw with a chance below zero.
    let possible = chances.map(|chance| chance.max(0.0));
    MixedStrategy {
        forecast: possible.map(|chance| chance / possible.iter().sum::<f32>()),
        throws: softmax(payoffs.map(|payoff| SHARPNESS * payoff)),
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::games::rps::{Minasi, Throw};

    /// The expected return of each of 1,000 rounds. The opponent sees the history and our plan.
    fn payoffs(
        mut opponent: impl FnMut(&[Round], &MixedStrategy, &mut ChaCha8Rng) -> Throw,
    ) -> Vec<f32> {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (mut player, mut rounds) = (Ensemble::default(), Vec::new());
        let play_round = |_| {
            let plan = player.plan();
            for chances in [plan.forecast, plan.throws] {
                assert!(chances.iter().all(|&chance| chance >= 0.0), "{plan:?}");
                assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{plan:?}");
            }
            let theirs = opponent(&rounds, &plan, &mut rng);
            let round = Round { ours: draw(&plan, &mut rng), theirs };
            player.observe(round);
            rounds.push(round);
            plan.payoff(theirs)
        };
        (0..1_000).map(play_round).collect()
    }

    fn total(opponent: impl FnMut(&[Round], &MixedStrategy, &mut ChaCha8Rng) -> Throw) -> f32 {
        payoffs(opponent).iter().sum()
    }

    fn draw(plan: &MixedStrategy, rng: &mut ChaCha8Rng) -> Throw {
        *Throw::ALL.choose_weighted(rng, |throw| plan.throws[throw.index()]).unwrap()
    }

    fn last(rounds: &[Round]) -> Round {
        rounds.last().copied().unwrap_or_default()
    }

    fn best_answer(plan: &MixedStrategy) -> Throw {
        Throw::ALL.into_iter().min_by(|&a, &b| plan.payoff(a).total_cmp(&plan.payoff(b))).unwrap()
    }

    #[test]
    fn solves_fixed_rules() {
        let beats_our_last = total(|rounds, _, _| last(rounds).ours.turned(1));
        let long_cycle = total(|rounds, _, _| Throw::Rock.turned((rounds.len() % 23).pow(3) / 7));
        let beats_our_commonest = total(|rounds, _, _| {
            let uses = |throw: &Throw| rounds.iter().filter(|round| round.ours == *throw).count();
            Throw::ALL.into_iter().max_by_key(uses).unwrap().turned(1)
        });
        for total in [beats_our_last, long_cycle, beats_our_commonest] {
            assert!(total > 900.0, "{total}");
        }
    }

    #[test]
    fn follows_a_noisy_habit_that_changes() {
        let total = total(|rounds, _, rng| {
            let habit = last(rounds).theirs.turned(rounds.len() / 200);
            if rng.random_bool(0.5) { habit } else { draw(&MixedStrategy::UNIFORM, rng) }
        });
        assert!(total > 350.0, "{total} of a possible 500");
    }

    #[test]
    fn beats_minasi() {
        let mut minasi = Minasi::default();
        let total = total(|rounds, _, rng| {
            rounds.last().inspect(|round| minasi.observe(round.swapped()));
            draw(&minasi.plan(), rng)
        });
        assert!(total > 400.0, "{total}");
    }

    #[test]
    fn loses_no_more_than_its_bankroll_to_an_opponent_who_sees_its_plan() {
        let total = total(|_, plan, _| best_answer(plan));
        assert!((-12.0..-10.0).contains(&total), "{total}");
    }

    #[test]
    fn comes_back_from_an_empty_bankroll() {
        let payoffs = payoffs(|rounds, plan, _| match rounds.len() {
            ..500 => best_answer(plan),
            _ => Throw::Rock,
        });
        let late: f32 = payoffs[500..].iter().sum();
        assert!(late > 400.0, "{late}");
    }
}

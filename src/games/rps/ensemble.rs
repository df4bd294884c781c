//! The default player: predictors, two layers of mixers, and a bankroll.

use super::bankroll::Bankroll;
use super::lean::{Lean, softmax};
use super::mixers::{Leans, Pace, Regression, Selector, Temper};
use super::predictors::Predictors;
use super::reader::{Plan, Reader};
use super::throw::Round;

/// The first layer mixes the predictors' hints.
const FIRST_TEMPERS: [Temper; 4] = [
    Temper { memory: 0.8, greed: 1.6, doubt: 3.0 },
    Temper { memory: 0.96, greed: 1.6, doubt: 3.0 },
    Temper { memory: 0.975, greed: 1.6, doubt: 3.0 },
    Temper { memory: 0.999, greed: 1.6, doubt: 3.0 },
];
const FIRST_PACE: Pace = Pace { rate: 0.0014, growth: 0.14, memory: 0.9997 };
/// What a hint that predicts the opponent outright starts with, in a selector and in a regression.
const HEAD_START: f32 = 1.7;
const OPENING_WEIGHT: f32 = 0.006;

/// The second layer mixes the forecasts of the first, and so second-guesses the player itself.
const SECOND_TEMPERS: [Temper; 2] = [
    Temper { memory: 0.95, greed: 1.15, doubt: 1.1 },
    Temper { memory: 0.996, greed: 1.15, doubt: 1.1 },
];
const SECOND_PACE: Pace = Pace { rate: 0.033, growth: 0.05, memory: 0.998 };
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
    fn new(tempers: &[Temper], head_start: &Leans, regression: Regression) -> Self {
        let selectors = tempers.iter().map(|&temper| Selector::new(temper, head_start)).collect();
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
    plan: Plan,
}

impl Default for Ensemble {
    fn default() -> Self {
        let (mut predictors, mut hints) = (Predictors::default(), Leans::default());
        let outright = predictors.hint(&mut hints);
        let favour = |amount: f32| -> Leans {
            (0..hints.len()).map(|hint| Lean::real(amount * f32::from(hint < outright))).collect()
        };
        let regression = Regression::new(FIRST_PACE, favour(OPENING_WEIGHT));
        let first = Layer::new(&FIRST_TEMPERS, &favour(HEAD_START), regression);

        let weights = SECOND_WEIGHTS.into_iter().map(Lean::real).collect();
        let level_start = SECOND_WEIGHTS.iter().map(|_| Lean::default()).collect();
        let regression = Regression::new(SECOND_PACE, weights);
        let second = Layer::new(&SECOND_TEMPERS, &level_start, regression);

        let bankroll = Bankroll::default();
        let mut ensemble = Self { predictors, first, second, bankroll, plan: Plan::UNIFORM };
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

    fn plan(&mut self) -> Plan {
        self.plan
    }
}

fn best_reply(forecast: Lean) -> Plan {
    let chances = forecast.towards_each().map(|lean| (1.0 + 2.0 * lean) / 3.0);
    let [rock, paper, scissors] = chances;
    let payoffs = [scissors - paper, rock - scissors, paper - rock];
    // A confident forecast can overshoot, and leave a throw with a chance below zero.
    let possible = chances.map(|chance| chance.max(0.0));
    Plan {
        forecast: possible.map(|chance| chance / possible.iter().sum::<f32>()),
        throws: softmax(payoffs.map(|payoff| SHARPNESS * payoff)),
    }
}

//! Learning a small game from its rules alone: play a round of games, learn from their results,
//! and play the next round by what was learned.

mod labels;
mod network;
mod table;
mod test_games;
mod trees;

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::labels::Labels;
use self::network::Trainer;
use self::table::RatingTable;
pub use self::test_games::{Shares, TestResult};
use crate::games::learned::{Encodable, Encoder, Features, Model};
use crate::types::{GameResult, Side};

/// Memory for positions stops growing here.
const MAX_POSITIONS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ModelKind {
    /// A rating for each position, by temporal-difference learning
    Table,
    /// A regression tree
    Tree,
    /// A random forest
    Forest,
    /// A multilayer perceptron
    Mlp,
}

#[derive(Clone, Copy, Debug)]
pub struct LearnConfig {
    pub kind: ModelKind,
    /// The seats that are practised and examined.
    pub seats: &'static [Side],
    /// Whether the learner also takes the other seat, in place of a random player.
    pub plays_itself: bool,
    /// The reward for a loss, on the scale where a win is 1 and a draw 0.
    pub loss: f32,
    /// How often a move is made at random.
    pub exploration: f64,
    pub seed: u64,
}

/// One move of a learner.
struct LearnerMove {
    /// The position that it led to.
    features: Features,
    /// The best rating that was on offer.
    best: f32,
    is_exploration: bool,
}

trait Learner {
    fn rate(&mut self, features: Features) -> f32;

    /// Takes in one player's moves of a game, and the reward that they ended in.
    fn learn_from(&mut self, steps: &[LearnerMove], reward: f32);

    /// Ends a round with the model that it has led to.
    fn end_round(&mut self, random: &mut ChaCha8Rng) -> Model;
}

/// Makes a model from positions and their labels.
type Fit = Box<dyn FnMut(&[(Features, f32)], &mut ChaCha8Rng) -> Model>;

/// A learner that fits a model to the results of its games, once a round.
struct Fitted {
    labels: Labels,
    fit: Fit,
    model: Option<Model>,
    /// The model is slower than this, and meets the same positions all the time.
    ratings: HashMap<Features, f32>,
}

impl Learner for Fitted {
    fn rate(&mut self, features: Features) -> f32 {
        if self.ratings.len() >= MAX_POSITIONS {
            self.ratings.clear();
        }
        let Some(model) = &self.model else { return 0.0 };
        *self.ratings.entry(features).or_insert_with(|| model.rate(features))
    }

    /// Positions before an exploring move get no label: the result says little about them.
    fn learn_from(&mut self, steps: &[LearnerMove], reward: f32) {
        let first = steps.iter().rposition(|step| step.is_exploration).unwrap_or(0);
        steps[first..].iter().for_each(|step| self.labels.add(step.features, reward));
    }

    fn end_round(&mut self, random: &mut ChaCha8Rng) -> Model {
        let examples = self.labels.examples(random);
        let model = if examples.is_empty() {
            Model::Table(Vec::new())
        } else {
            (self.fit)(&examples, random)
        };
        self.ratings.clear();
        self.model.insert(model).clone()
    }
}

fn learner(kind: ModelKind, inputs: usize, random: &mut ChaCha8Rng) -> Box<dyn Learner> {
    let fit: Fit = match kind {
        ModelKind::Table => return Box::new(RatingTable::default()),
        ModelKind::Tree => Box::new(move |examples, random| trees::tree(examples, inputs, random)),
        ModelKind::Forest => {
            Box::new(move |examples, random| trees::forest(examples, inputs, random))
        }
        ModelKind::Mlp => {
            let mut trainer = Trainer::new(inputs, random);
            Box::new(move |examples, random| trainer.fit(examples, random))
        }
    };
    Box::new(Fitted { labels: Labels::default(), fit, model: None, ratings: HashMap::new() })
}

pub struct Training<'a, G> {
    encoder: &'a Encoder<G>,
    config: LearnConfig,
    learner: Box<dyn Learner>,
    random: ChaCha8Rng,
}

impl<'a, G: Encodable> Training<'a, G> {
    pub fn new(encoder: &'a Encoder<G>, config: LearnConfig) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(config.seed);
        Self {
            encoder,
            config,
            learner: learner(config.kind, encoder.inputs(), &mut random),
            random,
        }
    }

    /// Plays one game from `seat`, and learns what can be learned before the round ends.
    pub fn play_game(&mut self, seat: Side) -> GameResult {
        let game = &self.encoder.game;
        let mut position = game.start();
        let mut steps = [Vec::new(), Vec::new()];
        while let Some(&at_random) = game.moves(&position).choose(&mut self.random) {
            let mover = game.side(&position);
            if mover != seat && !self.config.plays_itself {
                position = game.play(&position, at_random);
                continue;
            }
            let (best, greedy) = self.greedy_move(&position).unwrap_or((0.0, at_random));
            let mv =
                if self.random.random_bool(self.config.exploration) { at_random } else { greedy };
            position = game.play(&position, mv);
            steps[mover.index()].push(LearnerMove {
                features: self.encoder.encode(&position),
                best,
                is_exploration: mv != greedy,
            });
        }
        let outcome = game.final_outcome(&position);
        for side in Side::BOTH {
            let reward = Shares::of(outcome, side).reward(self.config.loss);
            self.learner.learn_from(&steps[side.index()], reward);
        }
        outcome
    }

    /// The best rating, and one of the moves that have it.
    fn greedy_move(&mut self, position: &G::Position) -> Option<(f32, G::Move)> {
        let game = &self.encoder.game;
        let rate = |&mv: &G::Move| {
            let rating = self.learner.rate(self.encoder.encode(&game.play(position, mv)));
            (rating, self.random.random::<u32>(), mv)
        };
        let best = game
            .moves(position)
            .iter()
            .map(rate)
            .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        best.map(|(rating, _, mv)| (rating, mv))
    }

    /// Ends a round with its model, and how that fares against a random opponent.
    pub fn end_round(&mut self) -> (Model, TestResult) {
        let model = self.learner.end_round(&mut self.random);
        let test = test_games::measure(
            self.encoder,
            self.config.seats,
            &mut |features| self.learner.rate(features),
            &mut self.random,
        );
        (model, test)
    }
}

//! Fitting a network to a dataset.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Mutex;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::backprop::Backprop;
use super::branches;
use super::model::Model;
use super::player::Player;
use super::samples::{Dataset, Sample, sigmoid};
use super::tensor::Step;
use crate::cpu::with_best_cpu;
use crate::games::draughts::eval::shape::Shape;
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator, View, Weights, WeightsFile};
use crate::games::draughts::wide::{Bitboard, Position};
use crate::os::progress;
use crate::types::{Game, Side};
use crate::workers::{self, lock};

const BATCH: usize = 8192;
/// A step has many more rows to move where there are windows, so it is taken less often.
const WINDOWS_BATCH: usize = 3 * BATCH;
/// The positions of this many games are shuffled together.
const SHUFFLED_GAMES: usize = 60_000;
/// How many positions, at the least, teach a new network the scores of one of another shape.
const IMITATED: usize = 300_000;
const IMITATION_RATE: f32 = 0.01;

#[derive(Clone)]
pub struct Recipe {
    pub shape: Shape,
    pub epochs: usize,
    pub rate: f32,
    /// How many positions off the games are made for each one in them, if there are weights to
    /// start from.
    pub branches: f32,
    /// The weight of the penalty on the patterns' squares, against the loss of one position.
    pub shrinkage: f32,
    /// Whether shrinkage pulls toward the starting weights, rather than toward zero.
    pub is_anchored: bool,
    pub pattern_step: i16,
    pub seed: u64,
    pub threads: usize,
}

/// The mean squared errors of the predicted chances after an epoch.
#[derive(Clone, Copy)]
pub struct Losses {
    /// `None` before the first epoch.
    pub training: Option<f64>,
    pub validation: f64,
}

/// Fits a network, from `start` or from random weights. It reports first, and after each epoch.
pub fn fit(
    data: &Dataset,
    start: Option<WeightsFile>,
    recipe: &Recipe,
    report: &mut dyn FnMut(Losses),
) -> Weights {
    let mut random = ChaCha8Rng::seed_from_u64(recipe.seed);
    let (model, is_new) = match &start {
        Some(WeightsFile::Current(weights)) if weights.shape == recipe.shape => {
            (Model::resumed(weights), false)
        }
        _ => (Model::random(&recipe.shape, &mut random), true),
    };
    let teacher = start.map(|weights| DraughtsKnowledge::new(weights.into()));
    let threads = (0..recipe.threads).map(|_| Backprop::new(data.variant, &recipe.shape)).collect();
    let mut fitter = Fitter { data, model, threads, random };
    if is_new && let Some(teacher) = &teacher {
        fitter.imitate(&teacher.evaluator);
    }
    if recipe.is_anchored {
        fitter.model.anchor();
    }
    report(Losses { training: None, validation: fitter.validate() });
    // A small set still needs its few hundred steps.
    let largest = if recipe.shape.has_windows { WINDOWS_BATCH } else { BATCH };
    let batch_size = (data.positions / 200).clamp(256, largest);
    let bar = progress::bar((recipe.epochs * data.positions) as u64);
    let mut seen = 0.0;
    for _ in 0..recipe.epochs {
        let (mut total, mut count) = (0.0, 0);
        for games in fitter.shuffled_games().chunks(SHUFFLED_GAMES) {
            let mut samples = fitter.replay(games);
            let played = samples.len();
            if let Some(teacher) = &teacher {
                fitter.branch(&mut samples, teacher, recipe.branches);
            }
            count += samples.len();
            for batch in samples.chunks(batch_size) {
                // Progress and shrinkage count the games' own positions.
                let share = (batch.len() * played) as f32 / samples.len() as f32;
                let shrinkage = recipe.shrinkage * share / data.positions as f32;
                let done = seen / (recipe.epochs * data.positions) as f64;
                total += fitter
                    .learn(batch, Step { rate: recipe.rate * schedule(done as f32), shrinkage });
                seen += f64::from(share);
                bar.set_position(seen as u64);
            }
        }
        let training = Some(total / count as f64);
        let losses = Losses { training, validation: fitter.validate() };
        bar.suspend(|| report(losses));
    }
    bar.finish_and_clear();
    let points_per_logit = fitter.points_per_logit();
    fitter.model.quantised(points_per_logit, recipe.pattern_step)
}

/// The learning rate rises quickly, and then falls to nothing.
pub fn schedule(done: f32) -> f32 {
    (0.02 + 30.0 * done).min(1.0 - done)
}

struct Fitter<'a> {
    data: &'a Dataset,
    model: Model,
    threads: Vec<Backprop>,
    random: ChaCha8Rng,
}

impl Fitter<'_> {
    fn shuffled_games(&mut self) -> Vec<usize> {
        let mut games: Vec<_> = (0..self.data.games()).collect();
        games.shuffle(&mut self.random);
        games
    }

    /// The samples of these games, shuffled. Half are mirrored, where that is a symmetry.
    fn replay(&mut self, games: &[usize]) -> Vec<Sample> {
        let mut samples = self.collect(games.len(), |part, samples| {
            games[part].iter().for_each(|&game| self.data.replay(game, samples));
        });
        let board = &self.data.variant.board;
        if board.geometry().is_full {
            for sample in samples.iter_mut().filter(|_| self.random.random()) {
                sample.view = sample.view.mirrored(board);
            }
        }
        samples.shuffle(&mut self.random);
        samples
    }

    /// Shuffles in `ratio` new samples for each of these, a few random moves from them.
    fn branch(&mut self, samples: &mut Vec<Sample>, teacher: &DraughtsKnowledge, ratio: f32) {
        let seed = self.random.random();
        let branches = self.collect((samples.len() as f32 * ratio) as usize, |part, branches| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(part.start as u64);
            let mut player = Player::new(self.data.variant, teacher);
            let seeds = part.map(|at| samples[at % samples.len()].view);
            branches
                .extend(seeds.filter_map(|seed| branches::near(seed, &mut player, &mut random)));
        });
        samples.extend(branches);
        samples.shuffle(&mut self.random);
    }

    /// The samples that the threads make, each of its part of `0..count`.
    fn collect(
        &self,
        count: usize,
        make: impl Fn(Range<usize>, &mut Vec<Sample>) + Sync,
    ) -> Vec<Sample> {
        let threads = self.threads.len();
        let mut parts = vec![Vec::new(); threads];
        let Ok(()) = workers::share(threads, parts.iter_mut().enumerate(), |_, jobs| {
            for (number, samples) in jobs {
                make(count * number / threads..count * (number + 1) / threads, samples);
            }
            Ok::<_, Infallible>(())
        });
        let mut samples = parts.swap_remove(0);
        samples.extend(parts.into_iter().flatten());
        samples
    }

    /// One step down the loss. Returns the sum of the squared errors.
    fn learn(&mut self, batch: &[Sample], step: Step) -> f64 {
        let (count, total, layers) = (self.threads.len(), Mutex::new(0.0), &self.model.layers);
        let Ok(()) = workers::share(count, self.threads.iter_mut().enumerate(), |_, jobs| {
            for (number, thread) in jobs {
                let share =
                    &batch[batch.len() * number / count..batch.len() * (number + 1) / count];
                let errors = with_best_cpu!(|cpu| thread.gather(cpu, layers, share));
                *lock(&total) += errors;
            }
            Ok::<_, Infallible>(())
        });
        with_best_cpu!(|cpu| self.model.descend(cpu, &self.threads, step));
        *lock(&total)
    }

    fn logit(&mut self, view: View<u128>) -> f32 {
        with_best_cpu!(|cpu| self.threads[0].logit(cpu, &self.model.layers, view))
    }

    fn validate(&mut self) -> f64 {
        let samples = &self.data.validation;
        let loss =
            |sample: &Sample| f64::from(sigmoid(self.logit(sample.view)) - sample.chance).powi(2);
        samples.iter().map(loss).sum::<f64>() / samples.len().max(1) as f64
    }

    /// Learns another evaluation's scores, a few random moves away from the games' positions.
    fn imitate(&mut self, teacher: &Evaluator) {
        let (game, games) = (self.data.variant.game(), self.shuffled_games());
        let seeds = self.replay(&games[..games.len().min(SHUFFLED_GAMES)]);
        let (wanted, batch_size) = (IMITATED.max(2 * seeds.len()), self.model.shape().width() * 8);
        let mut seeds = seeds.iter().cycle();
        for done in (0..wanted).step_by(batch_size) {
            let sample = |seed: &Sample| {
                let View { own, enemy, kings } = seed.view;
                let mut position = Position::new(Side::First, [own, enemy], kings);
                for _ in 0..self.random.random_range(0..5) {
                    position =
                        game.play(&position, *game.moves(&position).choose(&mut self.random)?);
                }
                let score = with_best_cpu!(|cpu| teacher.score(cpu, game.variant(), &position));
                let chance = sigmoid(score as f32 / f32::from(teacher.points_per_logit()));
                Some(Sample { view: View::both(&game.variant().board, &position)[0], chance })
            };
            let batch: Vec<_> = seeds.by_ref().take(batch_size).filter_map(sample).collect();
            let rate = IMITATION_RATE * schedule(done as f32 / wanted as f32);
            self.learn(&batch, Step { rate, shrinkage: 0.05 });
        }
    }

    /// The scale at which taking one of the opponent's men off a level board gains 100.
    fn points_per_logit(&mut self) -> u16 {
        let is_level = |view: &View<u128>| view.kings.is_empty() && view.material()[0] == 0;
        let views = self.data.validation.iter().map(|sample| sample.view).filter(is_level);
        let gain = |view: View<u128>| {
            let enemy = view.enemy ^ Bitboard::of(view.enemy.squares().choose(&mut self.random)?);
            Some(self.logit(View { enemy, ..view }) - self.logit(view))
        };
        let gains: Vec<f32> = views.take(20_000).filter_map(gain).collect();
        let man = gains.iter().sum::<f32>() / gains.len() as f32;
        log::info!("a man is worth {man:.2} logits");
        // In antidraughts a man is worth next to nothing, and cannot set the scale.
        (100.0 / man.max(1.0)).round().max(1.0) as u16
    }
}

//! The training loop.

use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::adam::Step;
use super::model::{Model, Rows};
use super::samples::{FLATTENING, Sample, Samples, best_slope, sigmoid};
use crate::cpu::{Baseline, Cpu, with_best_cpu};
use crate::games::draughts::board::{bit, squares};
use crate::games::draughts::eval::Weights;
use crate::games::draughts::eval::features::View;
use crate::tools::progress;

const BATCH: usize = 8192;
const DAMPING: f32 = 0.1;
/// The weight of the flatter curve in the loss.
const FLAT_SHARE: f32 = 0.3;
/// This many positions settle the scale between points and logits.
const SCALE_SAMPLES: usize = 20_000;

pub struct Recipe {
    /// Weights to refine, in place of random ones.
    pub start: Option<Weights>,
    pub epochs: usize,
    pub rate: f32,
    /// The weight of the penalty on the windows' squares, against the loss of one position.
    pub shrinkage: f32,
    pub window_step: i16,
    pub seed: u64,
}

/// The mean squared errors of the predicted chances after an epoch.
#[derive(Clone, Copy)]
pub struct Losses {
    /// `None` before the first epoch.
    pub training: Option<f64>,
    pub validation: f64,
}

/// Fits a network, and calls `report` at the start and after each epoch.
pub fn fit(samples: &mut Samples, recipe: &Recipe, mut report: impl FnMut(Losses)) -> Weights {
    let mut random = ChaCha8Rng::seed_from_u64(recipe.seed);
    let mut model = Model::new(samples.variant, &mut random);
    samples.training.shuffle(&mut random);
    if let Some(weights) = &recipe.start {
        model = calibrated(weights, samples);
    }
    let count = samples.training.len();
    // A small set still needs its few hundred steps.
    let batch_size = (count / 200).clamp(256, BATCH);
    let mut batches: Vec<&[Sample]> = samples.training.chunks(batch_size).collect();
    let steps = recipe.epochs * batches.len();
    report(Losses { training: None, validation: mean_loss(&model, &samples.validation) });
    let bar = progress::bar(steps as u64);
    for _ in 0..recipe.epochs {
        batches.shuffle(&mut random);
        let mut total = 0.0;
        for batch in &batches {
            let done = bar.position() as f32 / steps as f32;
            let step = Step {
                rate: recipe.rate * (0.02 + 50.0 * done).min(1.0 - done),
                shrinkage: recipe.shrinkage * batch.len() as f32 / count as f32,
                damping: DAMPING,
            };
            total += with_best_cpu!(|cpu| learn_batch(cpu, &mut model, batch, step));
            bar.inc(1);
        }
        let losses = Losses {
            training: Some(total / count as f64),
            validation: mean_loss(&model, &samples.validation),
        };
        bar.suspend(|| report(losses));
    }
    bar.finish_and_clear();
    model.quantised(points_per_logit(&model, &samples.training, &mut random), recipe.window_step)
}

/// A file holds points, so this finds the scale at which they best predict the samples' chances.
fn calibrated(weights: &Weights, samples: &Samples) -> Model {
    let in_points = Model::resumed(samples.variant, weights, 1.0);
    let scored = |sample: &Sample| (logit(&in_points, sample.view), sample.chance);
    let pairs: Vec<_> = samples.training.iter().take(SCALE_SAMPLES).map(scored).collect();
    Model::resumed(samples.variant, weights, 1.0 / best_slope(&pairs))
}

/// One step down the cross-entropy. Returns the sum of the squared errors.
fn learn_batch(cpu: impl Cpu, model: &mut Model, batch: &[Sample], step: Step) -> f64 {
    cpu.run(
        #[inline(always)]
        || {
            // The next position's rows are found early, so that they arrive from memory in time.
            let mut rows: [[Rows; 2]; 2] = Default::default();
            model.find_rows(batch[0].view, &mut rows[0]);
            let mut total = 0.0;
            for (index, sample) in batch.iter().enumerate() {
                if let Some(next) = batch.get(index + 1) {
                    model.find_rows(next.view, &mut rows[(index + 1) % 2]);
                }
                let pass = model.forward(cpu, sample.view, &rows[index % 2]);
                let error = sigmoid(pass.logit) - sample.chance;
                let flat_error = sigmoid(pass.logit / FLATTENING) - sample.flat_chance;
                model.backward(cpu, &rows[index % 2], &pass, error + FLAT_SHARE * flat_error);
                total += f64::from(error * error);
            }
            model.descend(step);
            total
        },
    )
}

fn logit(model: &Model, view: View) -> f32 {
    let mut rows = Default::default();
    model.find_rows(view, &mut rows);
    model.forward(Baseline, view, &rows).logit
}

fn mean_loss(model: &Model, samples: &[Sample]) -> f64 {
    let loss =
        |sample: &Sample| f64::from(sigmoid(logit(model, sample.view)) - sample.chance).powi(2);
    samples.iter().map(loss).sum::<f64>() / samples.len() as f64
}

/// The scale at which taking one of the opponent's men off a level board gains 100.
fn points_per_logit(model: &Model, samples: &[Sample], random: &mut ChaCha8Rng) -> f32 {
    let is_level = |view: &View| view.kings == 0 && view.material()[0] == 0;
    let views = samples.iter().map(|sample| sample.view).filter(is_level).take(SCALE_SAMPLES);
    let gains: Vec<f32> = views
        .filter_map(|view| {
            let without =
                View { enemy: view.enemy ^ bit(squares(view.enemy).choose(random)?), ..view };
            Some(logit(model, without) - logit(model, view))
        })
        .collect();
    let man = gains.iter().sum::<f32>() / gains.len() as f32;
    log::info!("a man is worth {man:.2} logits");
    // In antidraughts a man is worth next to nothing, and cannot set the scale.
    100.0 / man.max(1.0)
}

//! Fitting the value and the policy to a dataset.

use std::convert::Infallible;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::backprop::Backprop;
use super::model::{Model, Parameters};
use super::samples::Dataset;
use crate::cpu::{Cpu, with_best_cpu};
use crate::games::gomoku::Rule;
use crate::games::gomoku::eval::Weights;
use crate::os::progress;
use crate::training::fit::schedule;
use crate::training::tensor::Step;
use crate::workers;

const BATCH: usize = 512;

pub struct GomokuRecipe {
    pub epochs: usize,
    pub rate: f32,
    /// The weight of the penalty on the weights' squares, against the loss of one position.
    pub shrinkage: f32,
    pub threads: usize,
}

/// The fitted weights, and the mean squared error of the held-out chances.
pub fn fit(data: &Dataset, start: &Weights, recipe: &GomokuRecipe, seed: u64) -> (Weights, f64) {
    let (mut model, mut weights) = (Model::resumed(start), Parameters::zero());
    let mut threads = Vec::from_iter((0..recipe.threads).map(|_| Backprop::new()));
    let (mut samples, random) = (data.training.clone(), &mut ChaCha8Rng::seed_from_u64(seed));
    let (total, mut seen) = (recipe.epochs * samples.len(), 0);
    let bar = progress::bar(total as u64);
    model.export(&mut weights);
    for _ in 0..recipe.epochs {
        samples.shuffle(random);
        for batch in samples.chunks(BATCH) {
            let count = threads.len();
            let Ok(()) = workers::share(count, threads.iter_mut().enumerate(), |_, jobs| {
                for (number, thread) in jobs {
                    let share =
                        &batch[batch.len() * number / count..batch.len() * (number + 1) / count];
                    with_best_cpu!(|cpu| thread.gather(cpu, &weights, data, share));
                }
                Ok::<_, Infallible>(())
            });
            let step = Step {
                rate: recipe.rate * schedule(seen as f32 / total as f32),
                shrinkage: recipe.shrinkage * batch.len() as f32 / data.training.len() as f32,
            };
            let gradients = Vec::from_iter(threads.iter().map(|thread| &thread.gradient));
            with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || {
                    model.descend(&gradients, step, data.rules.rule() != Rule::Renju);
                    model.export(&mut weights);
                }
            ));
            seen += batch.len();
            bar.set_position(seen as u64);
        }
    }
    bar.finish_and_clear();
    let losses = with_best_cpu!(|cpu| threads[0].gather(cpu, &weights, data, &data.validation));
    let moves = data.validation.iter().filter(|sample| sample.best.is_some()).count();
    log::info!("the policy's cross-entropy is {:.4}", losses.policy / moves.max(1) as f64);
    (model.quantised(), losses.value / data.validation.len().max(1) as f64)
}

//! The trainer's network against calculus, and against the engine's.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::backprop::{Backprop, Layers};
use super::model::Model;
use super::samples::{Sample, sigmoid};
use super::tensor::Step;
use crate::cpu::Baseline;
use crate::games::draughts::Variant;
use crate::games::draughts::eval::shape::Shape;
use crate::games::draughts::eval::{Evaluator, View};
use crate::games::draughts::wide::Position;
use crate::types::Game;

/// A model that has taken some steps toward noise, so that no weight is left at zero.
fn example(
    variant: &'static Variant,
    has_windows: bool,
) -> (Model, Backprop, Vec<Position>, Vec<Sample>) {
    let (game, mut random) = (variant.game(), ChaCha8Rng::seed_from_u64(1));
    let next =
        |position: &Position| Some(game.play(position, *game.moves(position).choose(&mut random)?));
    let positions: Vec<_> = std::iter::successors(Some(game.start()), next).take(120).collect();
    let sample = |position| Sample {
        view: View::both(&variant.board, position)[0],
        chance: random.random(),
    };
    let samples: Vec<_> = positions.iter().map(sample).collect();
    let width = if has_windows { 256 } else { 128 };
    let mut shape = Shape::new(variant.board.geometry(), width, vec![32, 16]).unwrap();
    shape.has_windows = has_windows;
    let (mut model, mut threads) =
        (Model::random(&shape, &mut random), [Backprop::new(variant, &shape)]);
    for _ in 0..5 {
        threads[0].gather(Baseline, &model.layers, &samples);
        model.descend(Baseline, &threads, Step { rate: 0.01, shrinkage: 0.0 });
    }
    let [backprop] = threads;
    (model, backprop, positions, samples)
}

#[test]
fn the_gradient_is_the_slope_of_the_cross_entropy() {
    check_gradient(&Variant::RUSSIAN, false);
    check_gradient(&Variant::INTERNATIONAL, true);
}

fn check_gradient(variant: &'static Variant, has_windows: bool) {
    const NUDGE: f32 = 0.002;
    let (mut model, mut backprop, _, samples) = example(variant, has_windows);
    backprop.gather(Baseline, &model.layers, &samples);
    let parts: [fn(&mut Layers) -> &mut [f32]; 2] =
        [|layers| &mut layers.rows, |layers| &mut layers.phases];
    for part in parts {
        let slopes = part(&mut backprop.gradient).to_vec();
        let steep = slopes.into_iter().enumerate().filter(|(_, slope)| slope.abs() > 0.02);
        let (mut error, mut size) = (0.0, 0.0);
        for (place, slope) in steep.step_by(97) {
            let [above, below, _] = [NUDGE, -2.0 * NUDGE, NUDGE].map(|nudge| {
                part(&mut model.layers)[place] += nudge;
                let loss = |sample: &Sample| {
                    let chance =
                        f64::from(sigmoid(backprop.logit(Baseline, &model.layers, sample.view)));
                    let target = f64::from(sample.chance);
                    -target * chance.ln() - (1.0 - target) * (1.0 - chance).ln()
                };
                samples.iter().map(loss).sum::<f64>()
            });
            error += (((above - below) as f32) / (2.0 * NUDGE) - slope).abs();
            size += slope.abs();
        }
        assert!(size > 1.0 && error < 0.03 * size, "{error} of {size}");
    }
}

#[test]
fn the_engines_integers_give_the_trainers_scores_and_a_fit_resumes_from_them() {
    let variants = [&Variant::ENGLISH, &Variant::INTERNATIONAL];
    let cases = variants.into_iter().flat_map(|it| [(it, false), (it, true)]);
    for (variant, has_windows) in
        cases.chain([(&Variant::TURKISH, false), (&Variant::CANADIAN, false)])
    {
        let (model, mut backprop, positions, samples) = example(variant, has_windows);
        let weights = model.quantised(100, 1);
        let (evaluator, resumed) = (Evaluator::learned(&weights), Model::resumed(&weights));
        assert!(resumed.quantised(100, 1) == weights);
        let (mut error, mut size) = (0.0, 0.0);
        for (position, sample) in positions.iter().zip(samples) {
            let real = 100.0 * backprop.logit(Baseline, &resumed.layers, sample.view);
            error += (evaluator.score(Baseline, variant, position) as f32 - real).powi(2);
            size += real.powi(2);
        }
        // The engine rounds the first layer to bytes.
        assert!((error / size).sqrt() < 0.06, "{error} of {size}");
    }
}

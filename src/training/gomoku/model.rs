//! The network in floats, as the optimiser holds it.

use rand::Rng;

use crate::cpu::vector;
use crate::games::gomoku::eval::Weights;
use crate::games::gomoku::eval::head::{FIRST, HEAD_WEIGHTS, INPUTS, POLICY, SECOND, VALUE};
use crate::games::gomoku::eval::patterns::{BLANK_PATTERNS, PATTERNS, TABLE};
use crate::games::gomoku::eval::weights::{CHANNELS, HEAD_UNIT, UNIT};
use crate::training::tensor::{Step, Tensor};

/// The mover's channels, then the opponent's.
pub type Row = [f32; INPUTS];

/// A value for each weight, laid out for the passes over a position.
#[derive(Clone)]
pub struct Parameters {
    pub rows: Vec<Row>,
    pub biases: Row,
    pub heads: Vec<f32>,
}

impl Parameters {
    pub fn zero() -> Self {
        let heads = vec![0.0; 2 * HEAD_WEIGHTS];
        Self { rows: vec![[0.0; INPUTS]; PATTERNS], biases: [0.0; INPUTS], heads }
    }
}

pub struct Model {
    patterns: Tensor,
    biases: Tensor,
    heads: Tensor,
}

#[inline(always)]
fn byte(weight: f32) -> i8 {
    vector::round(weight * f32::from(UNIT)) as i8
}

#[inline(always)]
fn of_byte(weight: i8) -> f32 {
    f32::from(weight) / f32::from(UNIT)
}

impl Model {
    pub fn random(random: &mut impl Rng) -> Self {
        let mut uniform = |size: f32| random.random_range(-size..size);
        let mut patterns = Vec::from_iter((0..PATTERNS * CHANNELS).map(|_| uniform(0.05)));
        patterns[..BLANK_PATTERNS * CHANNELS].fill(0.0);
        let mut head = vec![0.0; HEAD_WEIGHTS];
        for (layer, size) in [(FIRST, 0.15), (SECOND, 0.3), (VALUE, 0.1), (POLICY, 0.1)] {
            head[layer.start..layer.end()].fill_with(|| uniform(size));
        }
        let [patterns, biases, heads] =
            [patterns, vec![0.0; CHANNELS], head.repeat(2)].map(Tensor::new);
        Self { patterns, biases, heads }
    }

    pub fn resumed(weights: &Weights) -> Self {
        let of_bytes = |bytes: &[i8]| Tensor::new(bytes.iter().copied().map(of_byte).collect());
        let heads = weights.heads.iter().map(|&weight| f32::from(weight) / HEAD_UNIT);
        Self {
            patterns: of_bytes(&weights.patterns),
            biases: of_bytes(&weights.biases),
            heads: Tensor::new(heads.collect()),
        }
    }

    pub fn quantised(&self) -> Weights {
        let bytes = |tensor: &Tensor| tensor.weights.iter().copied().map(byte).collect();
        let heads = self.heads.weights.iter().map(|weight| (weight * HEAD_UNIT).round() as i16);
        Weights {
            patterns: bytes(&self.patterns),
            biases: bytes(&self.biases),
            heads: heads.collect(),
        }
    }

    /// The first layer is rounded as it will be in play, where the errors of many cells add up.
    #[inline(always)]
    pub fn export(&self, out: &mut Parameters) {
        let rounded = |weight: &f32| of_byte(byte(*weight));
        let patterns = self.patterns.weights.as_chunks::<CHANNELS>().0;
        for ((row, own), &other) in out.rows.iter_mut().zip(patterns).zip(&TABLE.swapped) {
            for at in 0..CHANNELS {
                row[at] = rounded(&own[at]);
                row[CHANNELS + at] = rounded(&patterns[usize::from(other)][at]);
            }
        }
        out.biases = std::array::from_fn(|at| rounded(&self.biases.weights[at % CHANNELS]));
        out.heads.clone_from(&self.heads.weights);
    }

    /// Steps down the sum of the `gradients`. Where the colours are alike, both heads take it all.
    #[inline(always)]
    pub fn descend(&mut self, gradients: &[&Parameters], step: Step, are_colours_alike: bool) {
        let max = of_byte(i8::MAX);
        for pattern in BLANK_PATTERNS..PATTERNS {
            let mut slopes = [0.0; CHANNELS];
            for Parameters { rows, .. } in gradients {
                let other = &rows[usize::from(TABLE.swapped[pattern])][CHANNELS..];
                (0..CHANNELS).for_each(|at| slopes[at] += rows[pattern][at] + other[at]);
            }
            self.patterns.descend(pattern * CHANNELS, &slopes, step);
        }
        self.patterns.weights.iter_mut().for_each(|weight| *weight = weight.clamp(-max, max));
        let bias = |at| gradients.iter().map(|it| it.biases[at] + it.biases[CHANNELS + at]).sum();
        self.biases.descend(0, &std::array::from_fn::<_, CHANNELS, _>(bias), step.gentle());
        self.biases.weights.iter_mut().for_each(|bias| *bias = bias.clamp(-max, 0.0));
        let mut heads = vec![0.0; 2 * HEAD_WEIGHTS];
        for gradient in gradients {
            let (black, white) = gradient.heads.split_at(HEAD_WEIGHTS);
            let others =
                if are_colours_alike { [white, black].concat() } else { vec![0.0; heads.len()] };
            for ((sum, own), other) in heads.iter_mut().zip(&gradient.heads).zip(others) {
                *sum += own + other;
            }
        }
        self.heads.descend(0, &heads, Step { rate: step.rate / 2.0, ..step });
    }
}

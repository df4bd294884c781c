//! A block of weights, with what Adam remembers of each.

use crate::training::adam;

/// Gradients smaller than this are not scaled up, so a rare pattern moves little at a sighting.
const DAMPING: f32 = 0.1;
/// Keeps sums of weights within the integer network's range.
const MAX_WEIGHT: f32 = 8.0;

pub struct Tensor {
    pub weights: Vec<f32>,
    /// What shrinkage pulls each weight toward.
    anchors: Vec<f32>,
    /// The running means of the gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// How hard each weight is pulled toward its anchor.
    pub shrinkage: f32,
}

impl Step {
    /// The step for weights that every batch has much to say about.
    pub fn gentle(self) -> Self {
        Self { shrinkage: self.shrinkage / 20.0, ..self }
    }
}

impl Tensor {
    pub fn new(weights: Vec<f32>) -> Self {
        let zeros = || vec![0.0; weights.len()];
        Self { anchors: zeros(), means: zeros(), squares: zeros(), weights }
    }

    /// From now on the weights stay as they are where the data says nothing.
    pub fn anchor(&mut self) {
        self.anchors.clone_from(&self.weights);
    }

    /// Moves the weights from `start` on, as many as there are slopes in `gradient`.
    #[inline(always)]
    pub fn descend(&mut self, start: usize, gradient: &[f32], step: Step) {
        let moments = self.means[start..].iter_mut().zip(&mut self.squares[start..]);
        let places = self.weights[start..].iter_mut().zip(&self.anchors[start..]).zip(gradient);
        for (((weight, anchor), gradient), (mean, square)) in places.zip(moments) {
            let slope = gradient + step.shrinkage * (*weight - anchor);
            let moved = *weight - step.rate * adam::stride(slope, mean, square, DAMPING);
            *weight = moved.clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

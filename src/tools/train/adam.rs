//! The Adam optimiser, on one tensor.

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.99;

/// Rows of weights, with the gradient gathered over a batch.
pub struct Tensor<const WIDTH: usize> {
    pub weights: Vec<[f32; WIDTH]>,
    pub gradient: Vec<[f32; WIDTH]>,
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
    /// Gradients smaller than this are not scaled up, so a rare pattern moves little at a sighting.
    pub damping: f32,
}

impl<const WIDTH: usize> Tensor<WIDTH> {
    pub fn new(rows: usize, mut initial: impl FnMut(usize) -> f32) -> Self {
        Self {
            weights: (0..rows).map(|_| std::array::from_fn(&mut initial)).collect(),
            gradient: vec![[0.0; WIDTH]; rows],
            anchors: vec![0.0; rows * WIDTH],
            means: vec![0.0; rows * WIDTH],
            squares: vec![0.0; rows * WIDTH],
        }
    }

    /// Starts from these weights, and stays with them where the data says nothing.
    pub fn anchored(rows: impl Iterator<Item = [f32; WIDTH]>) -> Self {
        let weights: Vec<_> = rows.collect();
        let blank = Self::new(weights.len(), |_| 0.0);
        Self { anchors: weights.as_flattened().to_vec(), weights, ..blank }
    }

    /// Follows the gradient, and clears it.
    #[inline(always)]
    pub fn descend(&mut self, step: Step) {
        // Keeps unused weights out of the subnormal numbers, where arithmetic is slow.
        const FLOOR: f32 = 1e-12;
        let (weights, gradient) =
            (self.weights.as_flattened_mut(), self.gradient.as_flattened_mut());
        let moments = self.means.iter_mut().zip(&mut self.squares);
        let places = weights.iter_mut().zip(&self.anchors).zip(gradient);
        for (((weight, anchor), gradient), (mean, square)) in places.zip(moments) {
            let slope = std::mem::take(gradient) + step.shrinkage * (*weight - anchor) + FLOOR;
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
            *square = SMOOTHING * *square + (1.0 - SMOOTHING) * (slope * slope + FLOOR);
            *weight -= step.rate * *mean / (square.sqrt() + step.damping);
        }
    }
}

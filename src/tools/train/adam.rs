//! The Adam optimiser, on one tensor.

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.99;

/// Rows of weights, with the gradient gathered over a batch.
pub struct Tensor<const WIDTH: usize> {
    pub weights: Vec<[f32; WIDTH]>,
    pub gradient: Vec<[f32; WIDTH]>,
    /// The running means of the gradient and of its square.
    moments: Vec<[[f32; WIDTH]; 2]>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// How hard each weight is pulled toward zero.
    pub shrinkage: f32,
    /// Gradients smaller than this are not scaled up, so a rare pattern moves little at a sighting.
    pub damping: f32,
}

impl<const WIDTH: usize> Tensor<WIDTH> {
    pub fn new(rows: usize, mut initial: impl FnMut(usize) -> f32) -> Self {
        Self {
            weights: (0..rows).map(|_| std::array::from_fn(&mut initial)).collect(),
            gradient: vec![[0.0; WIDTH]; rows],
            moments: vec![[[0.0; WIDTH]; 2]; rows],
        }
    }

    /// Follows the gradient, and clears it.
    #[inline(always)]
    pub fn descend(&mut self, step: Step) {
        // Keeps unused weights out of the subnormal numbers, where arithmetic is slow.
        const FLOOR: f32 = 1e-12;
        let rows = self.weights.iter_mut().zip(&mut self.gradient).zip(&mut self.moments);
        for ((weights, gradient), [means, squares]) in rows {
            for lane in 0..WIDTH {
                let slope = gradient[lane] + step.shrinkage * weights[lane] + FLOOR;
                means[lane] = MOMENTUM * means[lane] + (1.0 - MOMENTUM) * slope;
                squares[lane] =
                    SMOOTHING * squares[lane] + (1.0 - SMOOTHING) * (slope * slope + FLOOR);
                weights[lane] -= step.rate * means[lane] / (squares[lane].sqrt() + step.damping);
            }
            *gradient = [0.0; WIDTH];
        }
    }
}

/// `sum += scale * row`
#[inline(always)]
pub fn add_scaled<const WIDTH: usize>(sum: &mut [f32; WIDTH], scale: f32, row: &[f32; WIDTH]) {
    *sum = std::array::from_fn(
        #[inline(always)]
        |lane| sum[lane] + scale * row[lane],
    );
}

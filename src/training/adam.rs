//! The Adam optimiser's rule for one weight.

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.99;
/// Keeps idle weights' moments out of the subnormal numbers, where arithmetic is slow.
const FLOOR: f32 = 1e-12;

/// Takes `slope` into the running means of the slope and of its square, and gives how far downhill
/// to move at a rate of 1. Slopes smaller than `damping` are not scaled up.
#[inline(always)]
pub fn stride(slope: f32, mean: &mut f32, square: &mut f32, damping: f32) -> f32 {
    *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * (slope + FLOOR);
    *square = SMOOTHING * *square + (1.0 - SMOOTHING) * (slope * slope + FLOOR);
    *mean / (square.sqrt() + damping)
}

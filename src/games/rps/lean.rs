//! Opinions about a throw, as points in the plane.

use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

use super::throw::Throw;

const SIN_120: f32 = 0.866_025_4;

/// A complex number in which the throws are the three cube roots of one.
///
/// Chances for the throws are their weighted mean, so zero is no opinion. Multiplying by a throw
/// turns an opinion round the circle: one complex weight holds both how far to trust a predictor
/// and how many times to second-guess it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lean {
    pub x: f32,
    pub y: f32,
}

impl Lean {
    /// As a weight, it takes an opinion as it stands, scaled by `x`.
    pub const fn real(x: f32) -> Self {
        Self { x, y: 0.0 }
    }

    /// Towards each throw by its share of the counts, and towards none by `prior_count` more.
    #[inline]
    pub fn of_counts([rock, paper, scissors]: [f32; 3], prior_count: f32) -> Self {
        let sum = Self { x: rock - 0.5 * (paper + scissors), y: SIN_120 * (paper - scissors) };
        sum * (1.0 / (rock + paper + scissors + prior_count))
    }

    /// Wholly towards the throw with the highest value, or evenly among those that tie.
    #[inline]
    pub fn of_highest(values: [f32; 3]) -> Self {
        let [rock, paper, scissors] = values;
        let is_highest = |one: f32, two, three| f32::from((one >= two) & (one >= three));
        let highest = [
            is_highest(rock, paper, scissors),
            is_highest(paper, scissors, rock),
            is_highest(scissors, rock, paper),
        ];
        Self::of_counts(highest, 0.0)
    }

    /// Wholly towards the throw that it pays best to beat, as beating one loses to another.
    #[inline]
    pub fn of_best_target([rock, paper, scissors]: [f32; 3]) -> Self {
        Self::of_highest([rock - scissors, paper - rock, scissors - paper])
    }

    /// How far this leans towards each throw. The three add up to zero.
    pub fn towards_each(self) -> [f32; 3] {
        let (x, y) = (-0.5 * self.x, SIN_120 * self.y);
        [self.x, x + y, x - y]
    }

    /// The turn from `other` to this, scaled by both their lengths.
    #[inline(always)]
    pub fn turn_from(self, other: Self) -> Self {
        self * Self { x: other.x, y: -other.y }
    }

    #[inline(always)]
    pub fn squared_length(self) -> f32 {
        self.x * self.x + self.y * self.y
    }
}

/// Chances in proportion to the exponentials of `values`.
pub fn softmax(values: [f32; 3]) -> [f32; 3] {
    let highest = values[0].max(values[1]).max(values[2]);
    let weights = values.map(|value| (value - highest).exp());
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

impl From<Throw> for Lean {
    #[inline(always)]
    fn from(throw: Throw) -> Self {
        const ROOTS: [Lean; 3] =
            [Lean::real(1.0), Lean { x: -0.5, y: SIN_120 }, Lean { x: -0.5, y: -SIN_120 }];
        ROOTS[throw.index()]
    }
}

impl Add for Lean {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Lean {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul for Lean {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.x * other.y + self.y * other.x }
    }
}

impl Mul<f32> for Lean {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Sum for Lean {
    fn sum<I: Iterator<Item = Self>>(leans: I) -> Self {
        leans.fold(Self::default(), Add::add)
    }
}

//! Chooses among hints by their recent success, after turning each the way that has worked.

use super::{Block, LANES, Lanes, Leans};
use crate::games::rps::lean::Lean;

/// How a selector weighs its hints.
#[derive(Clone, Copy)]
pub struct SelectorParameters {
    /// The fraction of a hint's record that is kept from one round to the next.
    pub memory: f32,
    /// How strongly the best record is preferred to the next best.
    pub sharpness: f32,
    /// A record counts as if it also held this many rounds in which the hint said nothing useful.
    pub prior_count: f32,
}

/// The records of one block of hints.
#[derive(Clone, Copy, Default)]
struct Records {
    /// The sum of the turns from each hint to the throw that came. It points the way to
    /// second-guess the hint, and grows for as long as that way stays the same.
    agreement: Block,
    /// The sum of the hint's squared lengths: how much it has claimed.
    claims: Lanes,
    /// The weight that best fits the record, by least squares.
    weight: Block,
    /// How much of the opponent's play that weight explains.
    evidence: Lanes,
}

pub struct Selector {
    parameters: SelectorParameters,
    records: Vec<Records>,
    best_evidence: f32,
}

impl Selector {
    /// `head_start` is the agreement that each hint begins with.
    pub fn new(parameters: SelectorParameters, head_start: &Leans) -> Self {
        let records = |&agreement| Records { agreement, ..Records::default() };
        Self {
            parameters,
            records: head_start.blocks.iter().map(records).collect(),
            best_evidence: 0.0,
        }
    }

    pub fn forecast(&self, hints: &Leans) -> Lean {
        let (mut sum, mut votes) = (Block::default(), [0.0; LANES]);
        for (records, hints) in self.records.iter().zip(&hints.blocks) {
            for (lane, votes) in votes.iter_mut().enumerate() {
                let vote =
                    fade((self.best_evidence - records.evidence[lane]) * self.parameters.sharpness);
                *votes += vote;
                sum.set(lane, sum.get(lane) + records.weight.get(lane) * hints.get(lane) * vote);
            }
        }
        sum.sum() * (1.0 / votes.iter().sum::<f32>())
    }

    pub fn learn(&mut self, hints: &Leans, thrown: Lean) {
        // Without it a silent hint's record would fade into subnormal numbers, which are slow.
        const FLOOR: Lean = Lean { x: 1e-9, y: 1e-9 };
        let SelectorParameters { memory, prior_count, .. } = self.parameters;
        let mut best = [0.0; LANES];
        // A copy of the hints cannot alias the records, which lets the loop be vectorised.
        for (records, &hints) in self.records.iter_mut().zip(&hints.blocks) {
            for (lane, best) in best.iter_mut().enumerate() {
                let hint = hints.get(lane) + FLOOR;
                let agreement = records.agreement.get(lane) * memory + thrown.turn_from(hint);
                let claims = records.claims[lane] * memory + hint.squared_length();
                let scale = 1.0 / (claims + prior_count);
                let evidence = agreement.squared_length() * scale;
                records.agreement.set(lane, agreement);
                records.claims[lane] = claims;
                records.weight.set(lane, agreement * scale);
                records.evidence[lane] = evidence;
                *best = if evidence > *best { evidence } else { *best };
            }
        }
        self.best_evidence = best.into_iter().fold(0.0, f32::max);
    }
}

/// Close to `exp(-x)` for positive `x`, and far cheaper.
#[inline(always)]
fn fade(x: f32) -> f32 {
    let root = 1.0 - x / 16.0;
    let root = if root > 0.1 { root } else { 0.1 };
    let fourth_power = (root * root) * (root * root);
    (fourth_power * fourth_power) * (fourth_power * fourth_power)
}

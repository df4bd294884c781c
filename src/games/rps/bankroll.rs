//! The fallback on uniform play, which bounds what any opponent can win.
//!
//! Uniform throws break even against everyone, and only a departure from them can be exploited.
//! So departures are paid for from a balance, which starts small and grows by what they earn.

use super::reader::MixedStrategy;
use super::throw::Throw;

const OPENING_BALANCE: f32 = 10.0;
/// Paid in each round, so that an opponent who turns predictable late is still found out.
const ALLOWANCE: f32 = 0.002;
/// With less than this, a plan is followed only in proportion. One round then loses at most this
/// fraction of the balance, which therefore never falls below zero.
const FULL_STAKE: f32 = 6.0;

/// The balance moves by each plan's expected payoff against the throw that the opponent made, so
/// our own luck stays out of it. As it stays positive, the expected loss over a match is less than
/// the opening balance plus the allowances, whatever the opponent knows short of our random numbers.
pub struct Bankroll(f32);

impl Default for Bankroll {
    fn default() -> Self {
        Self(OPENING_BALANCE)
    }
}

impl Bankroll {
    /// As much of `plan` as the balance can afford.
    pub fn stake(&self, plan: MixedStrategy) -> MixedStrategy {
        plan.diluted((self.0 / FULL_STAKE).min(1.0))
    }

    pub fn settle(&mut self, staked: &MixedStrategy, theirs: Throw) {
        self.0 += staked.payoff(theirs) + ALLOWANCE;
    }
}

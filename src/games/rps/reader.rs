//! What every way of reading an opponent provides, and how one is kept abreast of a match.

use super::throw::{Round, Throw};
use crate::types::Side;

/// Chances for the next round, each in the order rock, paper, scissors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MixedStrategy {
    /// What the opponent is expected to throw.
    pub forecast: [f32; 3],
    /// What to throw.
    pub throws: [f32; 3],
}

impl MixedStrategy {
    pub const UNIFORM: Self = Self { forecast: [1.0 / 3.0; 3], throws: [1.0 / 3.0; 3] };

    /// Follows the plan with probability `share`, and otherwise throws uniformly.
    pub fn diluted(self, share: f32) -> Self {
        Self { throws: self.throws.map(|chance| share * chance + (1.0 - share) / 3.0), ..self }
    }

    /// The same, where half of the other throws are `habit`: a weakness that can be found.
    pub fn weakened(self, share: f32, habit: Throw) -> Self {
        let lapse = (1.0 - share) / 2.0;
        let mut throws = self.throws.map(|chance| share * chance + lapse / 3.0);
        throws[habit.index()] += lapse;
        Self { throws, ..self }
    }

    /// The chance of a win less that of a loss, when the opponent throws `theirs`.
    pub fn payoff(&self, theirs: Throw) -> f32 {
        self.throws[theirs.turned(1).index()] - self.throws[theirs.turned(2).index()]
    }

    /// The opponent's likeliest throw, if a single one is.
    pub fn favourite(&self) -> Option<Throw> {
        let chance = |throw: Throw| self.forecast[throw.index()];
        Throw::ALL.into_iter().find(|&t| chance(t) > chance(t.turned(1)).max(chance(t.turned(2))))
    }
}

/// A reader's plan depends on the rounds that it has observed and on nothing else: not on chance,
/// and not on when it was asked.
pub trait Reader: Default {
    fn observe(&mut self, round: Round);

    fn plan(&mut self) -> MixedStrategy;
}

/// Feeds a reader for one side only the rounds that are new to it.
#[derive(Default)]
pub struct Follower<R> {
    reader: Option<Box<R>>,
    /// The rounds that the reader has observed, as p1 saw them.
    observed: Vec<Round>,
    /// How many of those the match has not taken back since.
    standing: usize,
}

impl<R: Reader> Follower<R> {
    /// Notes that the match was taken back until only `rounds` were left.
    pub fn rewind(&mut self, rounds: usize) {
        self.standing = self.standing.min(rounds);
    }

    /// The plan after `finished`, or `None` if `interrupted` says so before the reader has caught
    /// up. It is asked only during a long backlog, and the next call carries on from there.
    pub fn plan(
        &mut self,
        finished: &[Round],
        side: Side,
        interrupted: impl Fn() -> bool,
    ) -> Option<MixedStrategy> {
        const ROUNDS_BETWEEN_CHECKS: usize = 128;
        // A client that starts again and replays the same rounds costs no learning.
        if !finished[self.standing..].starts_with(&self.observed[self.standing..]) {
            *self = Self::default();
        }
        self.standing = self.observed.len();
        let reader = self.reader.get_or_insert_default();
        for batch in finished[self.standing..].chunks(ROUNDS_BETWEEN_CHECKS) {
            batch.iter().for_each(|round| reader.observe(round.seen_by(side)));
            self.observed.extend(batch);
            self.standing = self.observed.len();
            if self.standing < finished.len() && interrupted() {
                return None;
            }
        }
        Some(reader.plan())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reports how many rounds it has observed.
    #[derive(Default)]
    struct Counter(f32);

    impl Reader for Counter {
        fn observe(&mut self, _round: Round) {
            self.0 += 1.0;
        }

        fn plan(&mut self) -> MixedStrategy {
            MixedStrategy { forecast: [self.0; 3], ..MixedStrategy::UNIFORM }
        }
    }

    #[test]
    fn learns_again_only_when_the_history_differs() {
        let mut finished = vec![Round::default(); 10];
        let mut follower = Follower::<Counter>::default();
        follower.plan(&finished[..8], Side::First, || false);
        follower.reader.as_mut().unwrap().0 += 100.0;
        let mut count_after_rewind = |finished: &[Round]| {
            follower.rewind(0);
            follower.plan(finished, Side::First, || false).unwrap().forecast[0]
        };
        assert_eq!(count_after_rewind(&finished), 110.0);
        finished[3].theirs = Throw::Paper;
        assert_eq!(count_after_rewind(&finished), 10.0);
        assert_eq!(count_after_rewind(&finished[..4]), 4.0);
    }

    #[test]
    fn carries_on_after_an_interruption() {
        let finished = vec![Round::default(); 200];
        let mut follower = Follower::<Counter>::default();
        assert_eq!(follower.plan(&finished, Side::First, || true), None);
        assert_eq!(follower.plan(&finished, Side::First, || true).unwrap().forecast[0], 200.0);
    }
}

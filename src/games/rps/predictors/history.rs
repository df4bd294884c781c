//! History matching like Minasi's, with the history spelled in six ways.

use super::recent::Recent;
use crate::games::rps::lean::Lean;
use crate::games::rps::matcher::{Matcher, Sequels};
use crate::games::rps::mixers::Leans;
use crate::games::rps::throw::{Round, Throw};

#[derive(Default)]
pub struct Matches {
    ours: Matcher<3>,
    theirs: Matcher<3>,
    ours_then_theirs: Matcher<6>,
    theirs_then_ours: Matcher<6>,
    rounds: Matcher<9>,
    /// Each round measured from the opponent's throw before it.
    turns: Matcher<9>,
}

impl Matches {
    /// `recent` does not hold `round` yet.
    pub fn observe(&mut self, recent: &Recent, round: Round) {
        let (ours, theirs) = (round.ours.index(), round.theirs.index());
        self.ours.observe(round, &[ours]);
        self.theirs.observe(round, &[theirs]);
        self.ours_then_theirs.observe(round, &[ours, 3 + theirs]);
        self.theirs_then_ours.observe(round, &[theirs, 3 + ours]);
        self.rounds.observe(round, &[3 * ours + theirs]);
        let turn = round.relative_to(recent.ago(0).theirs);
        self.turns.observe(turn, &[3 * turn.ours.index() + turn.theirs.index()]);
    }

    pub fn find(&mut self, recent: &Recent) -> [Match; 6] {
        let plain = |sequels| Match { sequels, base: Throw::Rock };
        [
            plain(self.ours.sequels()),
            plain(self.theirs.sequels()),
            plain(self.rounds.sequels()),
            plain(self.ours_then_theirs.sequels()),
            plain(self.theirs_then_ours.sequels()),
            Match { sequels: self.turns.sequels(), base: recent.ago(0).theirs },
        ]
    }
}

/// What followed one spelling's longest repeated ending, measured from `base`.
pub struct Match {
    sequels: Sequels,
    base: Throw,
}

impl Match {
    pub fn hint_theirs(&self, hints: &mut Leans) {
        hints.push(self.shares(self.sequels.theirs));
        hints.push(self.latest(|round| round.theirs));
    }

    pub fn hint_ours(&self, hints: &mut Leans) {
        hints.push(self.shares(self.sequels.ours));
        hints.push(self.latest(|round| round.ours));
    }

    /// One player's throw after the most recent occurrence.
    pub fn latest(&self, player: fn(Round) -> Throw) -> Lean {
        self.sequels.latest().map(player).map(Lean::from).unwrap_or_default()
            * Lean::from(self.base)
    }

    fn shares(&self, counts: [u32; 3]) -> Lean {
        // Just enough to make no opinion of an empty count.
        const PRIOR_COUNT: f32 = 0.01;
        Lean::of_counts(counts.map(|count| count as f32), PRIOR_COUNT) * Lean::from(self.base)
    }
}

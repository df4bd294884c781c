//! The predictors, each of which offers a hint before every round.
//!
//! Every model is kept twice. One copy predicts the opponent. The other predicts us, as an opponent
//! with that model would, and the mixers learn how that opponent answers it.

mod history;
mod markov;
mod recent;
mod rival;
mod tree;

use history::Matches;
use markov::MarkovTable;
use recent::Recent;
use rival::Rival;
use tree::ContextTree;

use super::lean::Lean;
use super::mixers::Leans;
use super::throw::{Round, Throw};

/// The models of one player, who is `theirs` in the rounds given to them.
struct Models {
    recent: Recent,
    tables: Vec<MarkovTable>,
    trees: [ContextTree; 4],
}

impl Default for Models {
    fn default() -> Self {
        Self { recent: Recent::default(), tables: markov::by_throws(), trees: tree::all() }
    }
}

impl Models {
    fn observe(&mut self, round: Round) {
        self.tables.iter_mut().for_each(|table| table.count(&self.recent, round.theirs));
        self.trees.iter_mut().for_each(|tree| tree.count(round.theirs));
        self.recent.push(round);
    }

    fn hint(&mut self, hints: &mut Leans) {
        self.tables.iter_mut().for_each(|table| table.hint(&self.recent, hints));
        self.trees.iter_mut().for_each(|tree| hints.push(tree.hint(&self.recent)));
    }
}

pub struct Predictors {
    of_them: Models,
    of_us: Models,
    rhythms: Vec<MarkovTable>,
    matches: Matches,
    rival: Rival,
}

impl Default for Predictors {
    fn default() -> Self {
        Self {
            of_them: Models::default(),
            of_us: Models::default(),
            rhythms: markov::by_rhythm(),
            matches: Matches::default(),
            rival: Rival::default(),
        }
    }
}

impl Predictors {
    /// Learns from the round that the last hints were about.
    pub fn observe(&mut self, round: Round) {
        let recent = &self.of_them.recent;
        self.matches.observe(recent, round);
        self.rhythms.iter_mut().for_each(|table| table.count(recent, round.theirs));
        self.rival.observe(round.ours);
        self.of_them.observe(round);
        self.of_us.observe(round.swapped());
    }

    /// Replaces `hints` by those for the next round, always as many and in the same order. Returns
    /// how many at the front say outright what the opponent will throw, and so deserve some trust
    /// before they have a record.
    pub fn hint(&mut self, hints: &mut Leans) -> usize {
        hints.clear();
        let matches = self.matches.find(&self.of_them.recent);
        self.of_them.hint(hints);
        matches.iter().for_each(|found| found.hint_theirs(hints));
        let outright = hints.len();
        self.of_us.hint(hints);
        matches.iter().for_each(|found| found.hint_ours(hints));
        self.rhythms.iter_mut().for_each(|table| table.hint(&self.of_them.recent, hints));
        self.rival.hint(&matches, hints);
        hint_echoes(&self.of_them.recent, hints);
        outright
    }
}

/// Rules that need no counting: each sum of multiples of the last round's throws, and each throw of
/// the rounds before it.
fn hint_echoes(recent: &Recent, hints: &mut Leans) {
    const OLDEST_ECHO: usize = 4;
    let last = recent.ago(0);
    for ours in 0..3 {
        for theirs in 0..3 {
            let sum = ours * last.ours.index() + theirs * last.theirs.index();
            hints.push(Throw::Rock.turned(sum).into());
        }
    }
    for round in (1..=OLDEST_ECHO).map(|age| recent.ago(age)) {
        hints.push(Lean::from(round.ours));
        hints.push(Lean::from(round.theirs));
    }
}

/// Adds a throw to counts that keep the fraction `memory` of their past.
#[inline]
fn count(counts: &mut [f32; 3], throw: usize, memory: f32) {
    // Without it an unused count would fade into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-20;
    for (index, count) in counts.iter_mut().enumerate() {
        *count = *count * memory + if index == throw { 1.0 } else { FLOOR };
    }
}

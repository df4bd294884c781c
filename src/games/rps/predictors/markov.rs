//! Markov models: counts of a player's throws in each context, at several rates of forgetting.

use super::recent::Recent;
use crate::games::rps::lean::Lean;
use crate::games::rps::mixers::Leans;
use crate::games::rps::throw::Throw;

/// What throws are measured from. Measured from an earlier throw, "stay after a win" is one habit
/// to learn instead of three.
#[derive(Clone, Copy)]
enum Base {
    Rock,
    TheirLast,
    OurLast,
}

/// What a table tells apart.
#[derive(Clone, Copy)]
struct Context {
    /// How many of the predicted player's last throws.
    theirs: usize,
    /// How many of the other player's.
    ours: usize,
    base: Base,
    /// The round's number counts modulo this.
    period: usize,
}

/// Tables over the last throws of both players.
pub fn by_throws() -> Vec<MarkovTable> {
    type TableGroup = (Base, &'static [(usize, usize)], &'static [f32]);
    /// The depths (theirs, ours), and the memories at which each is counted.
    const GROUPS: [TableGroup; 6] = [
        (Base::Rock, &[(0, 0)], &[1.0, 0.98, 0.95, 0.9, 0.8, 0.6]),
        (Base::Rock, &[(1, 0), (0, 1), (1, 1), (2, 0)], &[1.0, 0.93, 0.6]),
        (Base::Rock, &[(0, 2), (2, 1), (1, 2), (2, 2), (3, 0), (4, 0)], &[1.0, 0.77]),
        (Base::Rock, &[(0, 3), (3, 3), (5, 0)], &[1.0]),
        (Base::TheirLast, &[(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0)], &[1.0, 0.9]),
        (Base::OurLast, &[(0, 1)], &[1.0, 0.9]),
    ];
    let tables = |(base, depths, memories): TableGroup| {
        let context = move |&(theirs, ours)| Context { theirs, ours, base, period: 1 };
        depths.iter().map(move |depth| MarkovTable::new(context(depth), memories))
    };
    GROUPS.into_iter().flat_map(tables).collect()
}

/// Tables over the round's place in a short cycle.
pub fn by_rhythm() -> Vec<MarkovTable> {
    let tables = |period| {
        [Base::Rock, Base::TheirLast, Base::OurLast]
            .map(|base| MarkovTable::new(Context { theirs: 0, ours: 0, base, period }, &[1.0]))
    };
    (2..=6).flat_map(tables).collect()
}

pub struct MarkovTable {
    context: Context,
    /// The fraction of its counts that a context keeps each time it recurs.
    memories: &'static [f32],
    /// For each context, one set of counts per memory.
    counts: Vec<[f32; 3]>,
    /// Where the counts of the last hint begin, and the throw that they are measured from.
    current: (usize, Throw),
}

impl MarkovTable {
    fn new(context: Context, memories: &'static [f32]) -> Self {
        let contexts = 3usize.pow((context.theirs + context.ours) as u32) * context.period;
        let counts = vec![[0.0; 3]; contexts * memories.len()];
        Self { context, memories, counts, current: (0, Throw::Rock) }
    }

    fn locate(&self, recent: &Recent) -> (usize, Throw) {
        let base = match self.context.base {
            Base::Rock => Throw::Rock,
            Base::TheirLast => recent.ago(0).theirs,
            Base::OurLast => recent.ago(0).ours,
        };
        let theirs = (0..self.context.theirs).map(|age| recent.ago(age).theirs);
        let ours = (0..self.context.ours).map(|age| recent.ago(age).ours);
        let phase = recent.played() % self.context.period;
        let index = theirs.chain(ours).fold(phase, |index, t| 3 * index + t.steps_from(base));
        (index * self.memories.len(), base)
    }

    /// Hints at each of the usual ways to act on counts: in proportion, against the commonest
    /// throw, and for the best payoff.
    pub fn hint(&mut self, recent: &Recent, hints: &mut Leans) {
        const PRIOR_COUNT: f32 = 1.6;
        self.current = self.locate(recent);
        let (start, base) = (self.current.0, Lean::from(self.current.1));
        for &counts in &self.counts[start..][..self.memories.len()] {
            hints.push(Lean::of_counts(counts, PRIOR_COUNT) * base);
            // A rhythm is the player's own, and not something that is acted on.
            if self.context.period == 1 {
                hints.push(Lean::of_highest(counts) * base);
                hints.push(Lean::of_best_target(counts) * base);
            }
        }
    }

    /// Counts the throw that the last hint was about, once the context is a real one.
    pub fn count(&mut self, recent: &Recent, throw: Throw) {
        if recent.played() < self.context.theirs.max(self.context.ours) {
            return;
        }
        let (start, base) = self.current;
        for (counts, &memory) in self.counts[start..].iter_mut().zip(self.memories) {
            super::count(counts, throw.steps_from(base), memory);
        }
    }
}

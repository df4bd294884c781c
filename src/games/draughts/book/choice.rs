//! Which of a book's moves is played.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Book, BookStats, Entry};
use crate::games::draughts::wide::Position;
use crate::types::Score;

impl Book {
    /// A move within `margin` of the best while the game is shorter than `varied_plies`, and after
    /// that one of the best. `plies` is what the caller knows of the game's length.
    pub fn choose(
        &self,
        (position, plies): (&Position, usize),
        varied_plies: usize,
        margin: Score,
        random: &mut impl Rng,
    ) -> Option<Entry> {
        let plies = plies.max(self.pages[self.find(position)?].plies.into());
        let (is_varied, mut entries) = (plies < varied_plies && margin > 0, self.moves(position));
        let best = entries.first()?.merit;
        entries.retain(|Entry { merit, .. }| {
            merit.rank() == best.rank() || is_varied && merit.score() + margin >= best.score()
        });
        // A move that only ever lost has no weight.
        let weight = |entry: &Entry| match entry.merit {
            BookStats::Score(_) => 1,
            BookStats::Played(results) => results.points(),
        };
        entries.choose_weighted(random, weight).ok().copied()
    }
}

//! A game so far: its positions and moves, which the repetition rule needs.

use std::collections::HashMap;

use super::{Game, GameResult};

#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    /// Each earlier position, with the move played from it.
    past: Vec<(G::Position, G::Move)>,
    current: G::Position,
}

impl<G: Game> Record<G> {
    pub fn new(start: G::Position) -> Self {
        Self { past: Vec::new(), current: start }
    }

    /// The same game, in other types for the same rules.
    pub fn recast<H: Game>(
        &self,
        position: impl Fn(&G::Position) -> H::Position,
        mv: impl Fn(G::Move) -> H::Move,
    ) -> Record<H> {
        let past = self.past.iter().map(|(before, played)| (position(before), mv(*played)));
        Record { past: past.collect(), current: position(&self.current) }
    }

    pub fn position(&self) -> &G::Position {
        &self.current
    }

    /// The earlier positions from the first, each with the move played from it.
    pub fn past(&self) -> &[(G::Position, G::Move)] {
        &self.past
    }

    /// Plays a legal move.
    pub fn play(&mut self, game: &G, mv: G::Move) {
        self.past.push((self.current, mv));
        self.current = game.play(&self.current, mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        let (position, mv) = self.past.pop()?;
        self.current = position;
        Some(mv)
    }

    /// The keys of the earlier positions that could still recur, oldest first.
    pub fn repeatable_keys(&self, game: &G) -> impl Iterator<Item = u64> {
        let oldest = self.past.len().saturating_sub(game.reversible_plies(&self.current));
        self.past[oldest..].iter().map(|(position, _)| game.key(position))
    }

    /// The positions, this one included, that would draw the game if they came once more.
    pub fn last_repetitions(&self, game: &G) -> Vec<G::Position> {
        let Some(limit) = game.repetition_limit() else { return Vec::new() };
        // Twice what any move-count rule allows, so that a game far past one stays cheap.
        const MAX_PLIES: usize = 240;
        let oldest =
            self.past.len().saturating_sub(game.reversible_plies(&self.current).min(MAX_PLIES));
        let earlier = self.past[oldest..].iter().map(|(position, _)| position);
        let (mut occurrences, mut positions) = (HashMap::new(), Vec::new());
        for position in earlier.chain([&self.current]) {
            let count = occurrences.entry(game.key(position)).or_insert(0);
            *count += 1;
            if *count == limit - 1 {
                positions.push(*position);
            }
        }
        positions
    }

    /// The result by every rule, or `None` while the game goes on.
    pub fn outcome(&self, game: &G) -> Option<GameResult> {
        if !game.has_moves(&self.current) {
            return Some(game.final_outcome(&self.current));
        }
        (game.is_drawn_by_count(&self.current) || self.is_drawn_by_repetition(game))
            .then_some(GameResult::Draw)
    }

    pub fn is_drawn_by_repetition(&self, game: &G) -> bool {
        let key = game.key(&self.current);
        let occurrences = 1 + self.repeatable_keys(game).filter(|&earlier| earlier == key).count();
        game.repetition_limit().is_some_and(|limit| occurrences >= limit)
    }
}

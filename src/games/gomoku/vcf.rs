//! Victory by continuous fours: the attacker makes a four at every move, until one cannot be stopped.
//!
//! It tries only the likely attacks, but every defence, so what it finds is a proof.

use super::lines::places;
use super::rule::windows_through;
use super::{Gomoku, Position, square_of};
use crate::games::grid::Cell;
use crate::types::Game;

/// How many fours are tried in all. It also bounds the recursion's stack.
const MAX_FOURS: u32 = 24;
/// A four, the reply, and the five.
const SHORTEST: usize = 3;

struct Attack<'a> {
    game: &'a Gomoku,
    fours_left: u32,
}

impl Gomoku {
    /// The plies within which the mover, who has no four yet, wins by fours.
    #[inline(always)]
    pub(super) fn win_by_fours(&self, position: &Position) -> Option<usize> {
        let mut attack = Attack { game: self, fours_left: MAX_FOURS };
        position.has_three(position.mover).then(|| attack.win(position, None))?
    }
}

impl Attack<'_> {
    fn win(&mut self, position: &Position, last_four: Option<Cell>) -> Option<usize> {
        let pairs = self.game.pairs(position, position.mover);
        let must_block = position.has_four(!position.mover);
        let blocks = self.game.blocks(position);
        let is_possible = |cell: &Cell| !must_block || blocks.contains(cell);
        let fork = pairs.forks().map(|[fork, ..]| fork).find(is_possible);
        if let Some(plies) = fork.and_then(|cell| self.win_after(position, cell)) {
            return Some(plies);
        }
        for (index, cell) in pairs.cells().iter().enumerate() {
            let is_worth_a_try = is_possible(cell)
                && (must_block
                    || last_four
                        .is_none_or(|last| square_of(last).distance(square_of(*cell)) <= 4))
                && self.adds_a_three(position, *cell)
                && !pairs.cells()[..index].contains(cell);
            if is_worth_a_try && let Some(plies) = self.win_after(position, *cell) {
                return Some(plies);
            }
        }
        None
    }

    /// A four that prepares no other leads nowhere, unless its block is forbidden or it is forced.
    fn adds_a_three(&self, position: &Position, cell: Cell) -> bool {
        let rule = self.game.rule;
        rule.has_forbidden_points(!position.mover)
            || position.has_four(!position.mover)
            || places(cell).iter().any(|place| {
                let windows = rule.windows(position.lines.get(place.line), position.mover);
                windows.threes & windows_through(place.bit) == 0
                    && windows.twos & windows_through(place.bit) != 0
            })
    }

    fn win_after(&mut self, position: &Position, four: Cell) -> Option<usize> {
        let (game, attacker) = (self.game, position.mover);
        self.fours_left = self.fours_left.checked_sub(1)?;
        let mut next = game.allows(position, four).then(|| game.play(position, four))?;
        if next.has_four(!attacker) || !game.has_moves(&next) {
            return None;
        }
        let blocks = game.blocks(&next);
        let Some((&last, others)) = blocks.split_last() else { return Some(SHORTEST) };
        let mut longest = SHORTEST;
        for &block in others {
            longest = longest.max(self.win_after_block(&game.play(&next, block), four)?);
        }
        game.make(&mut next, last);
        Some(longest.max(self.win_after_block(&next, four)?))
    }

    fn win_after_block(&mut self, position: &Position, four: Cell) -> Option<usize> {
        if position.has_four(position.mover) {
            return Some(SHORTEST);
        }
        position.has_three(position.mover).then(|| Some(2 + self.win(position, Some(four))?))?
    }
}

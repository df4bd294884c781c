//! Skill at Domineering: have more moves left than the opponent, and keep them out of its reach.

use super::{Domineering, Domino, MAX_CELLS, Position};
use crate::cpu::Cpu;
use crate::types::{Game, Knowledge, Score, Selectivity, Side};

#[derive(Clone, Copy, Debug, Default)]
pub struct DomineeringKnowledge;

impl Domineering {
    /// How many dominoes `side` could lay together on the `free` cells.
    #[inline(always)]
    fn room(&self, free: u128, side: Side) -> Score {
        let step = self.step(side) % 16;
        let mut anchors = self.anchors(free, side);
        let mut laid = 0;
        while anchors != 0 {
            let first_of_run = anchors & !(anchors << step);
            laid |= first_of_run;
            anchors &= !(first_of_run | first_of_run << step);
        }
        laid.count_ones() as Score
    }

    /// The moves that `side` has if left alone, and those that the opponent cannot take away.
    #[inline(always)]
    fn prospects(&self, free: u128, side: Side) -> Score {
        self.room(free, side) + self.room(free & !self.reach(free, !side), side)
    }

    #[inline(always)]
    fn lead(&self, position: &Position) -> Score {
        let Position { free, mover } = *position;
        let mobility = |side| self.anchors(free, side).count_ones() as Score;
        50 * (self.prospects(free, mover) - self.prospects(free, !mover))
            + 5 * (mobility(mover) - mobility(!mover))
    }
}

impl Knowledge<Domineering> for DomineeringKnowledge {
    const MOVE_SLOTS: usize = MAX_CELLS;

    #[inline(always)]
    fn evaluate(&self, _: impl Cpu, game: &Domineering, position: &Position) -> Score {
        game.lead(position)
    }

    #[inline(always)]
    fn move_slot(&self, _: &Domineering, _: &Position, domino: Domino) -> usize {
        usize::from(domino.cells[0])
    }

    fn selectivity(&self, game: &Domineering) -> Selectivity {
        if game.size.cells() <= 36 { Selectivity::Exact } else { Selectivity::Reductions }
    }

    #[inline(always)]
    fn move_prior(&self, game: &Domineering, position: &Position, domino: Domino) -> i32 {
        -400 * game.lead(&game.play(position, domino))
    }
}

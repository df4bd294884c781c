//! Proving who wins Domineering, mostly by bounding what each side can make of the board.

mod areas;
mod board;
mod cuts;
mod strips;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use self::areas::Areas;
use self::board::Board;
use self::cuts::best_worth;
use self::strips::{Strips, ones};
use super::{Domineering, MAX_CELLS, Position};
use crate::cpu::{Cpu, with_best_cpu};
use crate::games::proof::{LOSS, Prover, Value, WIN, Walked};
use crate::types::{Game, Side};

/// A count that falls further short than these is seldom saved by other areas, or by strips.
const NEAR_FOR_AREAS: i32 = -4;
const NEAR_FOR_STRIPS: i32 = -6;

pub struct DomineeringProver {
    game: Domineering,
    areas: [Areas; 2],
    strips: Strips,
}

impl DomineeringProver {
    pub fn new(game: &Domineering) -> Self {
        let strips = Strips::new(game.size.rows.max(game.size.columns));
        Self { game: *game, areas: Side::BOTH.map(|side| Areas::new(game, side)), strips }
    }

    /// Tries the bounds, cheapest first.
    #[inline(always)]
    fn value(&mut self, position: &Position) -> Option<Value> {
        let (free, mover) = (position.free, position.mover);
        let [mine, theirs] = [mover, !mover].map(|side| &self.areas[side.index()]);
        let lead = mine.margin(free, true, false);
        if lead >= 0 || lead >= NEAR_FOR_AREAS && mine.margin(free, true, true) >= 0 {
            return Some(WIN);
        }
        let lag = theirs.margin(free, false, false);
        if lag >= 0 || lag >= NEAR_FOR_AREAS && theirs.margin(free, false, true) >= 0 {
            return Some(LOSS);
        }
        if lead.max(lag) < NEAR_FOR_STRIPS {
            return None;
        }
        let (board, strips) = (Board::new(&self.game, position), &mut self.strips);
        if lead >= NEAR_FOR_STRIPS
            && best_worth(strips, &board.rows, board.height).wins_moving_first()
        {
            return Some(WIN);
        }
        (lag >= NEAR_FOR_STRIPS
            && best_worth(strips, &board.columns, board.width).wins_moving_second())
        .then_some(LOSS)
    }
}

impl Prover<Domineering> for DomineeringProver {
    fn key(&self, position: &Position) -> u128 {
        position.free << 1 | position.mover.index() as u128
    }

    fn folded_key(&self, position: &Position) -> u128 {
        Board::new(&self.game, position).folded_key()
    }

    /// A cell that no domino can reach might as well be covered.
    fn essential_key(&self, position: &Position) -> u128 {
        let reach = |side| self.game.reach(position.free, side);
        self.folded_key(&Position { free: reach(Side::First) | reach(Side::Second), ..*position })
    }

    fn bounds(&mut self, position: &Position) -> RangeInclusive<Value> {
        let value = with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.value(position)
        ));
        value.map_or(LOSS..=WIN, |value| value..=value)
    }

    fn select(&mut self, position: &Position, moves: &mut <Domineering as Game>::Moves) {
        let board = Board::new(&self.game, position);
        // The rank is in the high bits and the cell in the low byte, as plain numbers sort fastest.
        let mut ranked = ArrayVec::<i32, MAX_CELLS>::new();
        for (row, anchors) in board.undominated().into_iter().enumerate() {
            let rank = |bit| -board.promise(row, bit) << 8 | board.cell(row, bit) as i32;
            ranked.extend(ones(anchors.into()).map(rank));
        }
        ranked.sort_unstable();
        moves.extend(
            ranked.iter().map(|&rank| self.game.domino(position.mover, usize::from(rank as u8))),
        );
    }

    fn visit_all(&self, position: &Position) -> Option<Walked> {
        walk::visit_all(&self.game, position)
    }
}

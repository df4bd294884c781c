//! Fours and threes, and the moves that answer them.

use arrayvec::ArrayVec;

use super::lines::{bits, cell_at};
use super::rule::{WINDOW, cells_of};
use super::{Cells, Gomoku, Position};
use crate::games::grid::Cell;
use crate::games::grid::threats::{Pairs, defences};
use crate::types::{Game, Side};

#[inline(always)]
fn lines_in(mut set: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}

impl Position {
    /// Whether a side would make five if it were to move.
    #[inline(always)]
    pub(super) fn has_four(&self, side: Side) -> bool {
        self.fours[side.index()] != 0
    }

    /// Whether a side could make a four.
    #[inline(always)]
    pub(super) fn has_three(&self, side: Side) -> bool {
        self.threes[side.index()] != 0
    }
}

impl Gomoku {
    /// A cell at which `side` would make five.
    #[inline(always)]
    pub(super) fn winning_cell(&self, position: &Position, side: Side) -> Option<Cell> {
        let number = lines_in(position.fours[side.index()]).next()?;
        let line = position.lines.get(number);
        let gaps = cells_of(self.rule.windows(line, side).fours) & line.empty();
        Some(cell_at(number, gaps.trailing_zeros()))
    }

    /// The legal moves that stop one of the opponent's fours: its gap, and in caro its open end.
    /// Any move that stops them all is among these.
    #[inline(always)]
    pub(super) fn blocks(&self, position: &Position) -> ArrayVec<Cell, 2> {
        let mut cells = ArrayVec::new();
        let Some(number) = lines_in(position.fours[(!position.mover).index()]).next() else {
            return cells;
        };
        let line = position.lines.get(number).seen_by(!position.mover);
        let first =
            self.rule.windows(position.lines.get(number), !position.mover).fours.trailing_zeros();
        let mut wanted = WINDOW << first;
        let ends = (1 << 6 | 1) << (first - 1);
        if self.rule.is_caro() && line.enemy() & ends != 0 {
            wanted |= ends;
        }
        let gaps = bits(wanted & line.empty()).map(|bit| cell_at(number, bit));
        cells.extend(gaps.filter(|&cell| self.allows(position, cell)));
        cells
    }

    #[inline(always)]
    pub(super) fn pairs(&self, position: &Position, side: Side) -> Pairs {
        let mut pairs = Pairs::default();
        for number in lines_in(position.threes[side.index()]) {
            let line = position.lines.get(number);
            for window in bits(self.rule.windows(line, side).threes) {
                let gaps = WINDOW << window & line.empty();
                pairs.push([gaps.trailing_zeros(), gaps.ilog2()].map(|bit| cell_at(number, bit)));
            }
        }
        pairs
    }

    /// Appends the moves that win at once or answer a four, if either side has one. Where nothing
    /// answers it, one move stands for all.
    #[inline(always)]
    pub(super) fn push_answers_to_four(&self, position: &Position, moves: &mut Cells) {
        if let Some(cell) = self.winning_cell(position, position.mover) {
            moves.push(cell);
        } else if position.has_four(!position.mover) {
            moves.extend(self.blocks(position));
            if moves.is_empty() {
                moves.extend(self.first_allowed(position));
            }
        }
    }

    /// Appends the moves that spoil the opponent's forks, and the mover's own fours, if there is a
    /// fork. In caro a fork may be stopped from afar, so no move is ruled out.
    #[inline(always)]
    pub(super) fn push_answers_to_three(&self, position: &Position, moves: &mut Cells) {
        let attacker = !position.mover;
        if !position.has_three(attacker) || self.rule.is_caro() {
            return;
        }
        let pairs = self.pairs(position, attacker);
        let is_allowed =
            |fork: &[Cell; 3]| self.forbidden_shape(position, attacker, fork[0]).is_none();
        if let Some(cells) = defences(pairs.forks().filter(is_allowed)) {
            let counters = self.pairs(position, self.side(position));
            if counters.is_complete() {
                moves.extend(cells);
                counters.push_threats(moves);
                moves.retain(|&mut cell| self.allows(position, cell));
            }
        }
    }
}

//! Retrograde analysis of one material.
//!
//! Men never move back, so the placings of the men are solved one by one, the most advanced first.
//! Within a placing only kings move, and all else leads to a value that is known. Each position is
//! looked at once for those exits. Wins and losses then spread backward along the king moves,
//! shortest first, and what they never reach is drawn.

use std::ops::Range;

use indicatif::ProgressBar;

use super::TableError;
use super::Workers;
use super::slice::{Slice, kings_of, men_of};
use crate::games::draughts::board::{Board, Direction, row};
use crate::games::draughts::endgame::{Material, Tables, Value, clock_plies_left};
use crate::games::draughts::{Bitboard, Move, Position, SquareIndex};
use crate::types::Side;

/// Fills the slice. The tables must hold all that its captures and crownings lead to.
pub(super) fn solve(
    slice: &Slice,
    tables: &Tables,
    workers: Workers,
    progress: &ProgressBar,
) -> Result<(), TableError> {
    let problem = Problem::new(slice, tables);
    let [first, second] = Side::BOTH.map(|side| by_steps_to_go(slice, side));
    // A man's move leads to the wave before, so the placings of one wave are independent.
    for wave in 0..first.len() + second.len() {
        let mut placings = Vec::new();
        for (steps, ranks) in first.iter().enumerate().take(wave + 1) {
            for &other in second.get(wave - steps).into_iter().flatten() {
                placings.extend(ranks.iter().map(|&rank| [rank, other]));
            }
        }
        workers.share(placings.len(), &|part: Range<usize>| {
            let mut solver = Solver::new(&problem);
            placings[part.clone()].iter().try_for_each(|&men| solver.solve(men))?;
            progress.inc((part.len() * problem.size) as u64);
            Ok(())
        })?;
    }
    Ok(())
}

/// What solving takes beside the slice itself.
pub fn memory_bytes(board: &Board, material: Material, threads: usize) -> u64 {
    let [men, kings, other_men, other_kings] = material.sizes(board);
    let solvers = (men * other_men).min(threads as u64);
    let one_king_fewer = |group: usize| {
        Material([0, material.0[group].saturating_sub(1), 0, 0]).indices(board) * 64 * 4
    };
    let lists = 12 * (men + kings + other_men + other_kings) + men * other_men;
    solvers * 2 * 3 * kings * other_kings + one_king_fewer(1) + one_king_fewer(3) + lists
}

/// The ranks of a side's men, by the steps that they have left in all.
fn by_steps_to_go(slice: &Slice, side: Side) -> Vec<Vec<u32>> {
    let last_row = slice.variant.board.size - 1;
    let to_go = |at| usize::from(if side == Side::First { row(at) } else { last_row - row(at) });
    let mut lists = Vec::new();
    for (rank, &men) in (0..).zip(&slice.sets[men_of(side)]) {
        let steps = men.squares().map(to_go).sum::<usize>();
        lists.resize(lists.len().max(steps + 1), Vec::new());
        lists[steps].push(rank);
    }
    lists
}

/// What all the placings of a material share.
struct Problem<'p> {
    slice: &'p Slice,
    tables: &'p Tables,
    /// The indices of one placing.
    size: usize,
    /// The plies of a fresh clock.
    limit: usize,
    /// Whether the clock limits the material, and so runs on when a man moves.
    counts_men: bool,
    /// For each side, by the rank of all its kings but one, then that one's square: their rank.
    joined: [Vec<[u32; 64]>; 2],
}

impl<'p> Problem<'p> {
    fn new(slice: &'p Slice, tables: &'p Tables) -> Self {
        // Any squares will do: the limits depend on the material alone.
        let mut free = slice.variant.board.rows(1, 7).squares();
        let [men, kings, other_men, other_kings] =
            (slice.material.0).map(|count| free.by_ref().take(count.into()).collect::<Bitboard>());
        let pieces = [men | kings, other_men | other_kings];
        let sample = Position::new(Side::First, pieces, kings | other_kings);
        Self {
            slice,
            tables,
            size: slice.sets[1].len() * slice.sets[3].len(),
            limit: clock_plies_left(slice.variant, &sample),
            counts_men: slice.variant.ending_plies_left(&sample).is_some(),
            joined: Side::BOTH.map(|side| Self::joined(slice, kings_of(side))),
        }
    }

    fn joined(slice: &Slice, group: usize) -> Vec<[u32; 64]> {
        let mut joined = Vec::new();
        for (rank, &kings) in (0..).zip(&slice.sets[group]) {
            for king in kings.squares() {
                let others = slice.ranks.of(group, kings ^ Bitboard::of(king)).0 as usize;
                joined.resize(joined.len().max(others + 1), [0; 64]);
                joined[others][usize::from(king)] = rank;
            }
        }
        joined
    }
}

/// A man's move, legal unless a king stands in its way.
struct Step {
    mv: Move,
    /// The first index of the placing that it leads to, unless it crowns.
    placing: Option<usize>,
}

/// A position being solved.
#[derive(Clone, Copy)]
struct Cell {
    /// The best of the moves whose value is known.
    best: Value,
    /// The king moves that could still do better.
    open: u8,
}

/// In `Solver::due`: the position has nothing to pass on.
const NEVER: u8 = u8::MAX;

/// One thread's room for one placing. Its lists hold the first side's turns, then the second's.
struct Solver<'s> {
    problem: &'s Problem<'s>,
    men: [Bitboard; 2],
    steps: Vec<Step>,
    cells: Vec<Cell>,
    /// The plies of a win or a loss that has yet to be passed to its predecessors.
    due: Vec<u8>,
    /// A bit for each number in `due`.
    pending: u128,
}

impl<'s> Solver<'s> {
    fn new(problem: &'s Problem) -> Self {
        let cells = vec![Cell { best: Value::UNUSED, open: 0 }; 2 * problem.size];
        let due = vec![NEVER; 2 * problem.size];
        Self { problem, men: [Bitboard::EMPTY; 2], steps: Vec::new(), cells, due, pending: 0 }
    }

    fn solve(&mut self, ranks: [u32; 2]) -> Result<(), TableError> {
        let Problem { slice, size, .. } = *self.problem;
        let [first, second] = ranks.map(|rank| rank as usize);
        self.men = [slice.sets[0][first], slice.sets[2][second]];
        if self.men[0].intersects(self.men[1]) {
            return Ok(());
        }
        let offsets = [first * slice.strides[0], second * slice.strides[2]];
        for side in Side::BOTH {
            self.list_steps(side, offsets[(!side).index()]);
            self.evaluate_exits(side).ok_or_else(|| slice.incomplete())?;
        }
        self.spread();
        for (side, cells) in Side::BOTH.into_iter().zip(self.cells.chunks(size)) {
            for (index, cell) in (offsets[0] + offsets[1]..).zip(cells) {
                let value = if cell.open > 0 { cell.best.max(Value::DRAW) } else { cell.best };
                slice.set(side, index, value);
            }
        }
        Ok(())
    }

    fn list_steps(&mut self, side: Side, enemy_offset: usize) {
        let (slice, men) = (self.problem.slice, self.men[side.index()]);
        let board = &slice.variant.board;
        let forward = Direction::forward(side);
        self.steps.clear();
        for from in men.squares() {
            let reach = forward[0].ahead(Bitboard::of(from)) | forward[1].ahead(Bitboard::of(from));
            for to in (reach & board.squares & !(self.men[0] | self.men[1])).squares() {
                let placing = (!board.crowns(side, to)).then(|| {
                    enemy_offset
                        + slice.offset(men_of(side), men ^ Bitboard::of(from) ^ Bitboard::of(to))
                });
                self.steps.push(Step { mv: Move::quiet(from, to), placing });
            }
        }
        // A crowning costs a probe, which an earlier win saves.
        self.steps.sort_unstable_by_key(|step| step.placing.is_none());
    }

    fn evaluate_exits(&mut self, side: Side) -> Option<()> {
        let Problem { slice, size, .. } = *self.problem;
        let (men, start) = (self.men, side.index() * size);
        let has_predecessors = slice.material.0[kings_of(!side)] > 0;
        let mut offset = 0;
        for &first in &slice.sets[1] {
            for &second in &slice.sets[3] {
                let mut cell = Cell { best: Value::UNUSED, open: 0 };
                if !first.intersects(second) && !(first | second).intersects(men[0] | men[1]) {
                    let pieces = [men[0] | first, men[1] | second];
                    cell = self
                        .evaluate_position(&Position::new(side, pieces, first | second), offset)?;
                    let is_lost = cell.open == 0 && cell.best < Value::DRAW;
                    if has_predecessors && (is_lost || cell.best > Value::DRAW) {
                        self.schedule(start + offset, cell.best);
                    }
                }
                self.cells[start + offset] = cell;
                offset += 1;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn evaluate_position(&self, position: &Position, offset: usize) -> Option<Cell> {
        let Problem { slice, tables, limit, counts_men, .. } = *self.problem;
        if slice.must_capture(position) {
            return Some(Cell { best: tables.capture_value(position)?, open: 0 });
        }
        let (side, empty) = (position.side(), slice.variant.empty(position));
        let mut best = Value::LOST;
        for step in self.steps.iter().filter(|step| empty.contains(step.mv.to())) {
            best = best.max(match step.placing {
                Some(start) if counts_men => slice.get(!side, start + offset).before_tick(limit),
                Some(start) => slice.get(!side, start + offset).before_restart(),
                None => tables.move_value(position, step.mv)?,
            });
            if best == Value::BEST {
                return Some(Cell { best, open: 0 });
            }
        }
        let moves = |king: SquareIndex| slice.variant.king_reach(king, empty).count() as u8;
        Some(Cell { best, open: position.kings(side).squares().map(moves).sum() })
    }

    #[inline(always)]
    fn schedule(&mut self, cell: usize, value: Value) {
        self.due[cell] = value.plies() as u8;
        self.pending |= 1 << value.plies();
    }

    /// Late results all share the last number, which so comes up until they stop spreading.
    fn spread(&mut self) {
        while self.pending != 0 {
            let plies = self.pending.trailing_zeros() as u8;
            self.pending &= self.pending - 1;
            let mut cell = 0;
            while let Some(skipped) = memchr::memchr(plies, &self.due[cell..]) {
                cell += skipped;
                self.due[cell] = NEVER;
                self.cells[cell].open = 0;
                self.propagate(cell);
            }
        }
    }

    #[inline(always)]
    fn propagate(&mut self, cell: usize) {
        let problem = self.problem;
        let Problem { slice, size, limit, .. } = *problem;
        let value = self.cells[cell].best.before_tick(limit);
        let (mover, offset) =
            if cell < size { (Side::Second, cell) } else { (Side::First, cell - size) };
        let ranks = [offset / slice.strides[1], offset % slice.strides[1]];
        let kings = [slice.sets[1][ranks[0]], slice.sets[3][ranks[1]]];
        let empty = slice.variant.board.squares ^ self.men[0] ^ self.men[1] ^ kings[0] ^ kings[1];
        let (own, group) = (mover.index(), kings_of(mover));
        let stride = slice.strides[group];
        let start = own * size + offset - ranks[own] * stride;
        for king in kings[own].squares() {
            let others = slice.ranks.of(group, kings[own] ^ Bitboard::of(king)).0 as usize;
            let joined = &problem.joined[own][others];
            for from in slice.variant.king_reach(king, empty).squares() {
                self.update(start + joined[usize::from(from) % 64] as usize * stride, value);
            }
        }
    }

    /// Notes the value of one of a position's king moves.
    #[inline(always)]
    fn update(&mut self, index: usize, value: Value) {
        let cell = &mut self.cells[index];
        if cell.open == 0 {
            return;
        }
        let is_win = value > Value::DRAW;
        // Shorter wins come first, so no other king move can beat this one.
        cell.open = if is_win { 0 } else { cell.open - 1 };
        let is_better = value > cell.best;
        cell.best = cell.best.max(value);
        let best = cell.best;
        if (is_win && is_better) || (cell.open == 0 && best < Value::DRAW) {
            self.schedule(index, best);
        }
    }
}

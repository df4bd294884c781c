//! Skill at m,n,k: windows for the evaluation, and threats to narrow the search.

use arrayvec::ArrayVec;

use super::windows::State;
use super::{Cell, Cells, MAX_CELLS, Mnk, Position, traps};
use crate::cpu::Cpu;
use crate::games::grid::threats::defences;
use crate::types::score::MAX_EVALUATION;
use crate::types::{Game, Knowledge, Record, Score, Selectivity, Side};

/// The worth of a window that lacks 1, 2, 3 or 4 marks, to the mover and to the other side.
const WORTH: [[Score; 4]; 2] = [[2000, 60, 14, 2], [90, 36, 9, 2]];
/// How urgent it is to add a mark to such a window, and to block one.
const URGENCY: [[i32; 4]; 2] = [[400_000, 24_000, 9_000, 1_800], [100_000, 16_000, 6_000, 1_200]];
/// The same for any other window that is still open.
const MIN_URGENCY: i32 = 150;
/// On boards of up to this many cells, only moves that are proved no better are left out.
const SMALL_BOARD: usize = 36;
/// On larger ones, how many moves of a quiet position are searched until they all lose. This
/// doubles the depth.
const QUIET_MOVES: usize = 10;
const QUIET_ROOT_MOVES: usize = 20;

#[derive(Clone, Debug)]
pub struct MnkKnowledge {
    /// For each mover, what a mark gains in a window of each state.
    urgency: [[i32; State::COUNT]; 2],
}

impl MnkKnowledge {
    pub fn new(game: &Mnk) -> Self {
        let table = |mover: Side| {
            let mut table = [0; State::COUNT];
            for (side, urgency) in [(!mover, URGENCY[1]), (mover, URGENCY[0])] {
                for marks in 0..game.k {
                    let value = urgency.get(game.k - marks - 1).unwrap_or(&MIN_URGENCY);
                    table[usize::from(State::of(side, marks))] = *value;
                }
            }
            table
        };
        Self { urgency: Side::BOTH.map(table) }
    }

    /// Fills an empty list with the `most` urgent cells near the marks, or the centre of a bare board.
    fn push_promising(&self, game: &Mnk, position: &Position, moves: &mut Cells, most: usize) {
        push_nearby(game, position, moves);
        if usize::from(position.empty_cells) == game.size.cells() {
            moves.push(game.size.cell(game.size.rows / 2, game.size.columns / 2) as Cell);
        } else if moves.len() > most {
            let rank = |&cell: &Cell| (-self.move_prior(game, position, cell), cell);
            let mut ranked: ArrayVec<_, MAX_CELLS> = moves.iter().map(rank).collect();
            ranked.select_nth_unstable(most);
            *moves = ranked[..most].iter().map(|&(_, cell)| cell).collect();
        }
    }
}

/// Appends the only moves that do not lose to a threat or a fork, or one that wins by them.
/// It appends none in a quiet position.
pub fn push_forced(game: &Mnk, position: &Position, moves: &mut Cells) {
    let mover = position.mover;
    let decisive = (game.winning_cells(position, mover).next())
        .or_else(|| game.winning_cells(position, !mover).next())
        .or_else(|| game.fork(position, mover));
    if let Some(cell) = decisive {
        moves.push(cell);
    } else if let Some(cells) = defences(game.pairs(position, !mover).forks()) {
        let counters = game.pairs(position, mover);
        if counters.is_complete() {
            moves.extend(cells);
            counters.push_threats(moves);
        }
    }
}

/// Appends the empty cells that lie one or two steps along a line from some mark.
fn push_nearby(game: &Mnk, position: &Position, moves: &mut Cells) {
    game.push_empty(position, moves, |row| {
        let within = |steps: usize| {
            let marks = position.taken(row + steps) | position.taken(row.wrapping_sub(steps));
            let diagonal_or_level = marks | position.taken(row);
            marks | diagonal_or_level << steps | diagonal_or_level >> steps
        };
        within(1) | within(2)
    });
}

impl Knowledge<Mnk> for MnkKnowledge {
    const MOVE_SLOTS: usize = MAX_CELLS;

    #[inline(always)]
    fn evaluate(&self, _: impl Cpu, game: &Mnk, position: &Position) -> Score {
        let total = |side, worth: [Score; 4]| -> Score {
            let windows = |lack| game.count_lacking(position, side, lack) as Score;
            (1..game.k.min(5)).map(|lack| worth[lack - 1] * windows(lack)).sum()
        };
        let score = total(position.mover, WORTH[0]) - total(!position.mover, WORTH[1]);
        score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline(always)]
    fn move_slot(&self, _: &Mnk, _: &Position, cell: Cell) -> usize {
        usize::from(cell)
    }

    fn selectivity(&self, game: &Mnk) -> Selectivity {
        if game.size.cells() <= SMALL_BOARD { Selectivity::Exact } else { Selectivity::Reductions }
    }

    fn candidates(&self, game: &Mnk, position: &Position, moves: &mut Cells) {
        if !game.has_moves(position) {
            return;
        }
        push_forced(game, position, moves);
        if moves.is_empty() && game.size.cells() > SMALL_BOARD {
            self.push_promising(game, position, moves, QUIET_MOVES);
        }
        if moves.is_empty() {
            game.generate(position, moves);
        }
    }

    #[inline(always)]
    fn move_prior(&self, game: &Mnk, position: &Position, cell: Cell) -> i32 {
        let urgency = &self.urgency[position.mover.index()];
        let windows = game.windows.through(usize::from(cell)).iter();
        windows.map(|&window| urgency[usize::from(position.states[usize::from(window)])]).sum()
    }

    #[inline(always)]
    fn is_forced(&self, game: &Mnk, position: &Position) -> bool {
        Side::BOTH.into_iter().any(|side| game.count_lacking(position, side, 1) > 0)
            || game.fork(position, position.mover).is_some()
    }

    #[inline(always)]
    fn is_threatened(&self, game: &Mnk, position: &Position) -> bool {
        game.fork(position, !position.mover).is_some()
    }

    fn sharp_moves(&self, game: &Mnk, position: &Position, moves: &mut Cells) {
        game.pairs(position, position.mover).push_threats(moves);
    }

    fn omitted_moves(&self, game: &Mnk, position: &Position, searched: &[Cell], moves: &mut Cells) {
        push_forced(game, position, moves);
        let is_quiet = moves.is_empty();
        moves.clear();
        if is_quiet {
            game.generate(position, moves);
            moves.retain(|cell| !searched.contains(cell));
        }
    }

    fn narrow_root(&self, game: &Mnk, record: &Record<Mnk>, moves: &mut Vec<Cell>) {
        let position = record.position();
        if game.size.cells() > SMALL_BOARD {
            let mut wanted = Cells::new();
            push_forced(game, position, &mut wanted);
            if wanted.is_empty() {
                self.push_promising(game, position, &mut wanted, QUIET_ROOT_MOVES);
            }
            if moves.iter().any(|cell| wanted.contains(cell)) {
                moves.retain(|cell| wanted.contains(cell));
            }
        }
        traps::keep_best_traps(game, position, moves);
    }
}

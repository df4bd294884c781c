//! One side's kings, as their owner sees the board, and the moves between their states.
//!
//! A *state* is a rank of the kings' group: their squares, and in Frisian draughts their streak. A
//! *row* is what a quiet move leaves fixed: the other kings' squares, and the streak's moves after it.

use crate::games::draughts::endgame::{Ranks, STREAK_MOVES, streak_count, streak_moves};
use crate::games::draughts::{Bitboard, SquareIndex, Variant};

pub struct Kings {
    pub count: usize,
    /// The sets of squares, by rank.
    pub sets: Vec<Bitboard>,
    /// The same, as the opponent sees them.
    pub turned: Vec<Bitboard>,
    pub streaks: usize,
    /// The sets of one king fewer, by rank.
    fewer: Vec<Bitboard>,
    /// By a set's rank, then the place of one of its kings: the rank of the others.
    others: Vec<u32>,
    /// By the rank of all the kings but one, then that one's square: the rank of them all.
    joined: Vec<[u32; 64]>,
}

impl Kings {
    pub fn new(variant: &Variant, ranks: &Ranks, men: u8, count: u8) -> Self {
        let sets = ranks.sets(1, count);
        let fewer = count.checked_sub(1).map_or(Vec::new(), |fewer| ranks.sets(1, fewer));
        let mut others = Vec::with_capacity(sets.len() * usize::from(count));
        let mut joined = vec![[0; 64]; fewer.len()];
        for (rank, &set) in (0..).zip(&sets) {
            for king in set.squares() {
                let rest = ranks.of(1, set ^ Bitboard::of(king)).0 as u32;
                others.push(rest);
                joined[rest as usize][usize::from(king)] = rank;
            }
        }
        let (turned, streaks) = (ranks.sets(3, count), streak_count(variant, men, count));
        Self { count: count.into(), sets, turned, streaks, fewer, others, joined }
    }

    pub fn states(&self) -> usize {
        self.sets.len() * self.streaks
    }

    pub fn rows(&self) -> usize {
        self.fewer.len() * if self.streaks == 1 { 1 } else { STREAK_MOVES }
    }

    /// A state's rank of squares, and its streak.
    #[inline(always)]
    pub fn split(&self, state: usize) -> (usize, usize) {
        if self.streaks == 1 {
            (state, 0)
        } else {
            (state % self.sets.len(), state / self.sets.len())
        }
    }

    /// The squares of the kings that stay put in a row.
    #[inline(always)]
    pub fn fixed(&self, row: usize) -> Bitboard {
        self.fewer[self.split_row(row).0]
    }

    /// A row's rank of the other kings, and the streak's moves before the row's own.
    #[inline(always)]
    fn split_row(&self, row: usize) -> (usize, usize) {
        if self.streaks == 1 { (row, 0) } else { (row % self.fewer.len(), row / self.fewer.len()) }
    }

    /// Visits the square and the row of each king that may move in a state.
    #[inline(always)]
    pub fn departures(&self, state: usize, visit: impl FnMut(SquareIndex, usize)) {
        self.visit(state, |moves| (moves < STREAK_MOVES).then_some(moves), visit);
    }

    /// The same for each king whose quiet move can have led to a state.
    #[inline(always)]
    pub fn arrivals(&self, state: usize, visit: impl FnMut(SquareIndex, usize)) {
        self.visit(
            state,
            |moves| if self.streaks == 1 { Some(0) } else { moves.checked_sub(1) },
            visit,
        );
    }

    #[inline(always)]
    fn visit(
        &self,
        state: usize,
        earlier_moves: impl Fn(usize) -> Option<usize>,
        mut visit: impl FnMut(SquareIndex, usize),
    ) {
        let (rank, streak) = self.split(state);
        for (king, square) in self.sets[rank].squares().enumerate() {
            let moves = if self.streaks == 1 { 0 } else { streak_moves(streak, king) };
            if let Some(moves) = earlier_moves(moves) {
                visit(
                    square,
                    moves * self.fewer.len() + self.others[rank * self.count + king] as usize,
                );
            }
        }
    }

    /// Visits the states in which a king on `from` moves in this row.
    #[inline(always)]
    pub fn origins(&self, row: usize, from: SquareIndex, mut visit: impl FnMut(usize)) {
        let (others, moves) = self.split_row(row);
        let rank = self.joined[others][usize::from(from) % 64] as usize;
        if self.streaks == 1 {
            return visit(rank);
        }
        let king = (self.fewer[others] & Bitboard::of(from).up_to_lowest()).count() as usize;
        for streak in (0..self.streaks).filter(|&streak| streak_moves(streak, king) == moves) {
            visit(streak * self.sets.len() + rank);
        }
    }
}

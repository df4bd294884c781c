//! Where a position stands in its table.
//!
//! The pieces form four groups: the mover's men and kings, then the opponent's. Each group's
//! squares have a rank among all sets of as many squares, and the four ranks are the digits of the
//! index. Groups may overlap: such indices are never read, and compress to almost nothing.
//! Where kings have [streaks](super::streak), the whole list of their ranks repeats for each.

use std::fmt;

use super::streak::{streak_count, streaks};
use crate::games::draughts::board::{Board, SquareIndex, column, row};
use crate::games::draughts::{Bitboard, Goal, Position, Variant};
use crate::types::Side;

/// The most pieces that the format can describe.
pub const MAX_PIECES: u8 = 8;

/// How many pieces each group has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material(pub [u8; 4]);

impl Material {
    /// One more than the largest [`Self::key`].
    pub const KEYS: usize = 8 * 8 * 8 * 8;

    /// Every material of up to `pieces`, each after all that a capture or a crowning leads to.
    pub fn up_to(variant: &Variant, pieces: u8) -> Vec<Self> {
        let all = (0..Self::KEYS).map(|key| Self([9, 6, 3, 0].map(|at| (key >> at) as u8 & 7)));
        let mut all: Vec<_> = all.filter(|it| it.is_valid() && it.pieces() <= pieces).collect();
        all.retain(|it| variant.goal != Goal::FirstKing || it.0[1] + it.0[3] == 0);
        all.sort_by_key(|it| (it.pieces(), it.0[0] + it.0[2]));
        all
    }

    pub(super) fn is_valid(self) -> bool {
        let [men, kings, enemy_men, enemy_kings] = self.0.map(u32::from);
        let (own, enemy) = (men + kings, enemy_men + enemy_kings);
        own > 0 && enemy > 0 && own + enemy <= MAX_PIECES.into()
    }

    pub fn pieces(self) -> u8 {
        self.0.iter().sum()
    }

    /// The same pieces with the other side to move.
    pub fn flipped(self) -> Self {
        Self([2, 3, 0, 1].map(|group| self.0[group]))
    }

    #[inline(always)]
    pub fn key(self) -> usize {
        self.0.iter().fold(0, |key, &count| key * 8 + usize::from(count))
    }

    /// How many ranks each group has.
    pub fn sizes(self, variant: &Variant) -> [u64; 4] {
        let squares = variant.board.square_count();
        let men = |group: usize| choose(squares - variant.board.size / 2, self.0[group]);
        let kings = |group: usize| {
            let streaks = streak_count(variant, self.0[group - 1], self.0[group]);
            choose(squares, self.0[group]) * streaks as u64
        };
        [men(0), kings(1), men(2), kings(3)]
    }

    /// How many indices its table has.
    pub fn indices(self, variant: &Variant) -> u64 {
        self.sizes(variant).iter().product()
    }
}

/// A letter a piece, the mover's first: `kmm-k`.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [men, kings, enemy_men, enemy_kings] = self.0.map(usize::from);
        let side = |kings, men| "k".repeat(kings) + &"m".repeat(men);
        write!(f, "{}-{}", side(kings, men), side(enemy_kings, enemy_men))
    }
}

/// What one step of each group's rank adds to the index. The last of `order` varies fastest.
pub fn strides(sizes: [u64; 4], order: [u8; 4]) -> [u64; 4] {
    let (mut strides, mut stride) = ([0; 4], 1);
    for group in order.into_iter().rev().map(usize::from) {
        strides[group] = stride;
        stride *= sizes[group];
    }
    strides
}

const BINOMIALS: &[[u32; 64]; 8] = &{
    let mut table = [[0; 64]; 8];
    table[0] = [1; 64];
    let mut cell = 64;
    while cell < 8 * 64 {
        let (chosen, among) = (cell / 64, cell % 64);
        if among > 0 {
            table[chosen][among] = table[chosen][among - 1] + table[chosen - 1][among - 1];
        }
        cell += 1;
    }
    table
};

#[inline(always)]
fn choose(among: u8, chosen: u8) -> u64 {
    BINOMIALS[usize::from(chosen) % 8][usize::from(among) % 64].into()
}

/// Ranks sets of squares, as their owner sees the board. Men count along rows and kings along
/// diagonals, where neighbours most often have the same value.
#[derive(Clone)]
pub struct Ranks {
    /// For the first side's men and kings, then the second's: the number of each square.
    numbers: [[u8; 64]; 4],
    /// The same groups' squares, by number.
    squares: [Vec<SquareIndex>; 4],
}

impl Ranks {
    pub fn new(board: &Board) -> Self {
        let men: Vec<_> = (board.squares & !board.crowning_row(Side::First)).squares().collect();
        let mut kings: Vec<_> = board.squares.squares().collect();
        kings.sort_by_key(|&square| (row(square) + column(square), square));
        let turn = |&square: &SquareIndex| board.turn::<u64>(Bitboard::of(square)).first();
        let turned = [&men, &kings].map(|list| list.iter().map(turn).collect());
        let [turned_men, turned_kings] = turned;
        let squares = [men, kings, turned_men, turned_kings];
        let mut numbers = [[0; 64]; 4];
        for (numbers, list) in numbers.iter_mut().zip(&squares) {
            (0..).zip(list).for_each(|(number, &square)| numbers[usize::from(square)] = number);
        }
        Self { numbers, squares }
    }

    /// The rank of a set of up to seven squares, and their count. `group` is 0 and 1 for the men
    /// and kings of the first side, 2 and 3 for those of the second.
    #[inline(always)]
    pub fn of(&self, group: usize, set: Bitboard) -> (u64, u8) {
        let numbers = &self.numbers[group];
        let numbered: Bitboard = set.squares().map(|at| numbers[usize::from(at) % 64]).collect();
        numbered
            .squares()
            .fold((0, 0), |(rank, count), number| (rank + choose(number, count + 1), count + 1))
    }

    /// The material of a position in which both sides have pieces, and the ranks of its groups.
    #[inline(always)]
    pub fn of_position(&self, variant: &Variant, position: &Position) -> (Material, [u64; 4]) {
        let (own, enemy, kings) = (position.own(), position.enemy(), position.all_kings());
        let sets = [own & !kings, own & kings, enemy & !kings, enemy & kings];
        let (mut ranks, mut counts) = ([0; 4], [0; 4]);
        for (group, set) in sets.into_iter().enumerate() {
            (ranks[group], counts[group]) = self.of(group ^ (2 * position.side().index()), set);
        }
        if variant.limits_king_moves {
            for (group, streak) in [1, 3].into_iter().zip(streaks(position)) {
                ranks[group] += streak * choose(variant.board.square_count(), counts[group]);
            }
        }
        (Material(counts), ranks)
    }

    /// The sets of `count` squares, by rank.
    pub fn sets(&self, group: usize, count: u8) -> Vec<Bitboard> {
        let list = &self.squares[group];
        let mut sets = vec![Bitboard::EMPTY];
        for size in 1..=count {
            // The sets that lie wholly before a square are the first so many.
            let ending_at = |(number, &square): (u8, &SquareIndex)| {
                let earlier = &sets[..choose(number, size - 1) as usize];
                earlier.iter().map(move |&set| set | Bitboard::of(square))
            };
            sets = (0..).zip(list).flat_map(ending_at).collect();
        }
        sets
    }
}

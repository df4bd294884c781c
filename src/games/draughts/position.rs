//! A position, and what a move does to it.

use super::draw::Counters;
use super::{Bitboard, Move, SquareIndex, Variant, Word, huff};
use crate::types::Side;

/// The pieces, the player to move, and what the rules remember of earlier moves.
///
/// The bitboards are kept as the mover's and the opponent's, so that no move indexes by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<W: Word = u64> {
    own: Bitboard<W>,
    enemy: Bitboard<W>,
    kings: Bitboard<W>,
    /// The opponent's pieces that the mover may huff.
    pub(super) huffable: Bitboard<W>,
    pub(super) counters: Counters,
    pub(super) own_streak: KingStreak,
    pub(super) enemy_streak: KingStreak,
    side: Side,
}

impl<W: Word> Position<W> {
    /// A position with no history. `pieces` is indexed by side, and includes the kings. The sides
    /// must not overlap, and no man may stand on its crowning row.
    #[inline(always)]
    pub const fn new(side: Side, pieces: [Bitboard<W>; 2], kings: Bitboard<W>) -> Self {
        Self {
            own: pieces[side.index()],
            enemy: pieces[1 - side.index()],
            kings,
            huffable: Bitboard::EMPTY,
            counters: Counters::FRESH,
            own_streak: KingStreak::NONE,
            enemy_streak: KingStreak::NONE,
            side,
        }
    }

    /// The same position in another word, which must have room for its board.
    #[inline(always)]
    pub fn cast<V: Word>(&self) -> Position<V> {
        let &Self { counters, own_streak, enemy_streak, side, .. } = self;
        let (own, enemy) = (self.own.cast(), self.enemy.cast());
        let (kings, huffable) = (self.kings.cast(), self.huffable.cast());
        Position { own, enemy, kings, huffable, counters, own_streak, enemy_streak, side }
    }

    /// The player to move.
    #[inline(always)]
    pub const fn side(&self) -> Side {
        self.side
    }

    /// The mover's men and kings.
    #[inline(always)]
    pub const fn own(&self) -> Bitboard<W> {
        self.own
    }

    /// The opponent's men and kings.
    #[inline(always)]
    pub const fn enemy(&self) -> Bitboard<W> {
        self.enemy
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<W> {
        self.own | self.enemy
    }

    /// The kings of both sides.
    #[inline(always)]
    pub const fn all_kings(&self) -> Bitboard<W> {
        self.kings
    }

    #[inline(always)]
    pub fn pieces(&self, side: Side) -> Bitboard<W> {
        if side == self.side { self.own } else { self.enemy }
    }

    #[inline(always)]
    pub fn men(&self, side: Side) -> Bitboard<W> {
        self.pieces(side) & !self.kings
    }

    #[inline(always)]
    pub fn kings(&self, side: Side) -> Bitboard<W> {
        self.pieces(side) & self.kings
    }

    /// The opponent's pieces that the mover may huff.
    #[inline(always)]
    pub const fn huffable(&self) -> Bitboard<W> {
        self.huffable
    }

    /// The plies since a man advanced or a piece was taken: those of kings, and on a full board
    /// men's steps sideways too.
    #[inline(always)]
    pub const fn king_plies(&self) -> usize {
        self.counters.king_plies as usize
    }

    /// Only the pieces and the mover. Handing this on saves working out counters that nobody reads.
    #[inline(always)]
    pub(super) const fn without_history(&self) -> Self {
        Self {
            own: self.own,
            enemy: self.enemy,
            ..Self::new(self.side, [Bitboard::EMPTY; 2], self.kings)
        }
    }

    /// The same pieces with this side to move, and no history.
    #[inline(always)]
    pub fn with_mover(&self, mover: Side) -> Self {
        Self {
            own: self.pieces(mover),
            enemy: self.pieces(!mover),
            side: mover,
            ..self.without_history()
        }
    }

    /// The pieces and the mover, if there is no king, in a form from which the compiler can tell so.
    #[inline(always)]
    pub(super) fn of_men_only(&self) -> Option<Self> {
        self.kings.is_empty().then_some(Self { kings: Bitboard::EMPTY, ..self.without_history() })
    }

    /// The position without some of the opponent's pieces, and with no right to huff.
    #[inline(always)]
    pub(super) fn without(&self, removed: Bitboard<W>) -> Self {
        Self {
            enemy: self.enemy & !removed,
            kings: self.kings & !removed,
            huffable: Bitboard::EMPTY,
            ..*self
        }
    }

    /// The position after a legal move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn after(&self, variant: &Variant, mv: Move<W>) -> Self {
        let (from, to) = (Bitboard::of(mv.from()), Bitboard::of(mv.to()));
        let taken = mv.captured() | if variant.huffing { mv.huffed_set() } else { Bitboard::EMPTY };
        let moved = self.own ^ from ^ to;
        let was_king = self.kings.intersects(from);
        let is_king = was_king | (variant.crowns_in_passing & mv.is_crowned_in_passing());
        let crowns = variant.board.crowning_row(self.side) | (!Bitboard::EMPTY).only_if(is_king);
        // A lone huff has ends, but moves nothing.
        let arrived = if variant.huffing { to & moved } else { to };
        let kings = self.kings & !(from | taken) | arrived & crowns;
        let mut next = Self { own: self.enemy ^ taken, enemy: moved, kings, ..*self };
        next.side = !self.side;

        let is_sideways = variant.board.is_full::<W>() && mv.from().abs_diff(mv.to()) == 1;
        let is_reversible = (was_king | is_sideways) & taken.is_empty();
        next.counters = self.counters.after(variant, self, &next, is_reversible);
        if variant.limits_king_moves && self.kings.any() {
            let streak = if is_reversible { self.own_streak.after(mv) } else { KingStreak::NONE };
            next.enemy_streak = streak.if_binding(next.enemy, kings);
            next.own_streak = self.enemy_streak.if_binding(next.own, kings);
        }
        if variant.huffing {
            next.huffable = huff::offenders(variant, self, mv);
        }
        next
    }

    /// A hash of all that decides the legal moves.
    #[inline(always)]
    pub(super) fn key(&self, variant: &Variant) -> u64 {
        // In 64 bits the top one is no square, so it is free to hold the side.
        // Two xors would be compiled into one vector load, which stalls on a position just written.
        let mut key = fold(digest(self.own) ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15)
            ^ fold(digest(self.enemy).wrapping_add(0x1319_8a2e_0370_7344), 0xc0ac_29b7_c97c_50dd)
            ^ fold(digest(self.kings) ^ (self.side as u64) << 63, 0xbe54_66cf_34e9_0c6d);
        if variant.huffing | variant.limits_king_moves {
            let streaks = u64::from(self.own_streak.0) << 8 | u64::from(self.enemy_streak.0);
            key ^= fold(digest(self.huffable) ^ streaks, 0xd131_0ba6_98df_b5ad);
        }
        fold(key, 0xa409_3822_299f_31d1)
    }
}

/// A set of 64 bits as it is, or a hash of a wider one.
#[inline(always)]
pub(super) fn digest<W: Word>(set: Bitboard<W>) -> u64 {
    let bits = set.0.extended();
    match W::IS_WIDE {
        true => {
            fold(bits as u64 ^ 0x4528_21e6_38d0_1377, 0xb8e1_afed_6a26_7e97) ^ (bits >> 64) as u64
        }
        false => bits as u64,
    }
}

/// Both halves of a full product, so that every bit of `value` reaches every bit of the result.
#[inline(always)]
const fn fold(value: u64, factor: u64) -> u64 {
    let product = value as u128 * factor as u128;
    product as u64 ^ (product >> 64) as u64
}

/// Which king has made a side's latest quiet moves, and how many: Frisian draughts allows three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct KingStreak(u8);

impl KingStreak {
    pub const NONE: Self = Self(0);
    pub const LIMIT: u8 = 3;

    #[inline(always)]
    pub const fn new(square: SquareIndex, moves: u8) -> Self {
        Self(moves << 6 | square)
    }

    #[inline(always)]
    pub const fn square(self) -> SquareIndex {
        self.0 % 64
    }

    #[inline(always)]
    pub const fn moves(self) -> u8 {
        self.0 >> 6
    }

    /// The king that may make no quiet move now, as a bitboard.
    #[inline(always)]
    pub fn resting_king<W: Word>(self) -> Bitboard<W> {
        if self.moves() == Self::LIMIT { Bitboard::of(self.square()) } else { Bitboard::EMPTY }
    }

    #[inline(always)]
    const fn after<W: Word>(self, mv: Move<W>) -> Self {
        Self::new(mv.to(), if self.square() == mv.from() { self.moves() + 1 } else { 1 })
    }

    /// Forgets the streak once its king is gone, or its side has no man.
    #[inline(always)]
    pub fn if_binding<W: Word>(self, pieces: Bitboard<W>, kings: Bitboard<W>) -> Self {
        let binds = (pieces & kings).contains(self.square()) && pieces.intersects(!kings);
        if binds { self } else { Self::NONE }
    }
}

//! The rules that draw a game after so many moves.

use super::{Bitboard, EndingLimits, Position, Variant, Word};

/// The plies that the move-count rules have counted so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Counters {
    /// Since a man advanced or a piece was taken.
    pub king_plies: u16,
    /// Since the present [`Endgame`] arose, or the Portuguese *forçada* began.
    ending_plies: u8,
    /// Since a lone king has had the long diagonal to itself.
    diagonal_plies: u8,
}

impl Counters {
    pub const FRESH: Self = Self { king_plies: 0, ending_plies: 0, diagonal_plies: 0 };

    #[inline(always)]
    pub fn after<W: Word>(
        self,
        variant: &Variant,
        before: &Position<W>,
        after: &Position<W>,
        is_reversible: bool,
    ) -> Self {
        let king_plies = if is_reversible { self.king_plies.saturating_add(1) } else { 0 };
        let mut next = Self { king_plies, ..Self::FRESH };
        if is_reversible && variant.forcada_plies_left(before).is_some() {
            next.ending_plies = self.ending_plies.saturating_add(1);
        }
        let Some(ending) = Endgame::of(variant, after) else { return next };
        let goes_on = if material(before) == material(after) {
            true
        } else {
            !ending.restarts_with_material && Endgame::of(variant, before) == Some(ending)
        };
        if goes_on {
            next.ending_plies = self.ending_plies.saturating_add(1);
        }
        if holds_long_diagonal(variant, before) && holds_long_diagonal(variant, after) {
            next.diagonal_plies = self.diagonal_plies.saturating_add(1);
        }
        next
    }
}

impl<W: Word> Position<W> {
    /// Whether the long diagonal's count has begun.
    #[inline(always)]
    pub fn has_diagonal_count(&self) -> bool {
        self.counters.diagonal_plies > 0
    }

    #[inline(always)]
    pub(super) fn is_past_diagonal_count(&self) -> bool {
        usize::from(self.counters.diagonal_plies) >= LONG_DIAGONAL_PLIES
    }

    /// With no history but the long diagonal's count, which runs beside the other clocks.
    #[inline(always)]
    pub(super) fn with_fresh_clock(&self) -> Self {
        let mut position = self.without_history();
        position.counters.diagonal_plies = self.counters.diagonal_plies;
        position
    }
}

/// Changes with every capture and every crowning.
#[inline(always)]
fn material<W: Word>(position: &Position<W>) -> (u32, u32) {
    (position.occupied().count(), position.all_kings().count())
}

/// A balance of material that must be won within so many plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Endgame {
    plies: u8,
    /// Any capture or crowning starts the count again, not only one that leads to another ending.
    restarts_with_material: bool,
}

const LONG_DIAGONAL_PLIES: usize = 10;
pub(super) const FORCADA_PLIES: usize = 24;
/// With more pieces than this on a side, the Portuguese rules count no king moves.
const PORTUGUESE_MAX_PIECES: u32 = 4;

impl Endgame {
    #[inline(always)]
    fn of<W: Word>(variant: &Variant, position: &Position<W>) -> Option<Self> {
        let (own, enemy, kings) = (position.own(), position.enemy(), position.all_kings());
        if !own.intersects(kings) || !enemy.intersects(kings) {
            return None;
        }
        let pieces = position.occupied().count();
        let lone_king = own.is_single() || enemy.is_single();
        let only_kings = position.occupied() == kings;
        let within = |plies| Some(Self { plies, restarts_with_material: false });
        let unchanged_for = |plies| Some(Self { plies, restarts_with_material: true });
        match (variant.draws.endings, pieces) {
            (EndingLimits::International | EndingLimits::Russian, ..=3) => within(10),
            (EndingLimits::International, 4) if lone_king => within(32),
            (EndingLimits::Frisian, 2) => within(4),
            (EndingLimits::Frisian, 3) if only_kings => within(14),
            (EndingLimits::Pool, 4) if lone_king && only_kings => within(26),
            (EndingLimits::Russian, _) if lone_king && kings.count() >= 4 => within(30),
            (EndingLimits::Russian, 4..=5) => unchanged_for(60),
            (EndingLimits::Russian, 6..=7) => unchanged_for(120),
            _ => None,
        }
    }
}

/// Whether a lone king, against three pieces with a king among them, is alone on the long diagonal.
#[inline(always)]
fn holds_long_diagonal<W: Word>(variant: &Variant, position: &Position<W>) -> bool {
    let (own, enemy, kings) = (position.own(), position.enemy(), position.all_kings());
    if variant.draws.endings != EndingLimits::Russian || position.occupied().count() != 4 {
        return false;
    }
    let holders = position.occupied() & variant.board.long_diagonal().cast();
    let is_lone_king = holders.is_single() && (holders == own || holders == enemy);
    is_lone_king && own.intersects(kings) && enemy.intersects(kings)
}

impl Variant {
    /// The plies of quiet king moves that would draw from here, if that rule applies.
    #[inline(always)]
    pub fn king_plies_left<W: Word>(&self, position: &Position<W>) -> Option<usize> {
        let limit = usize::from(self.draws.king_plies?);
        let applies = match self.draws.endings {
            // The longer Russian counts would otherwise never be reached by kings.
            EndingLimits::Russian => {
                Endgame::of(self, position).is_none_or(|ending| !ending.restarts_with_material)
            }
            EndingLimits::Portuguese => {
                !self.is_too_full_to_count(position) && self.forcada_plies_left(position).is_none()
            }
            _ => true,
        };
        applies.then_some(limit.saturating_sub(position.king_plies()))
    }

    /// Whether the Portuguese rules count no moves, because a side has too many pieces.
    #[inline(always)]
    pub(super) fn is_too_full_to_count<W: Word>(&self, position: &Position<W>) -> bool {
        self.draws.endings == EndingLimits::Portuguese
            && position.own().count().max(position.enemy().count()) > PORTUGUESE_MAX_PIECES
    }

    /// The three kings that face a lone king, where the Portuguese rules apply.
    #[inline(always)]
    pub(super) fn forcada_kings<W: Word>(&self, position: &Position<W>) -> Option<Bitboard<W>> {
        if self.draws.endings != EndingLimits::Portuguese
            || position.occupied() != position.all_kings()
        {
            return None;
        }
        match (position.own().count(), position.enemy().count()) {
            (3, 1) => Some(position.own()),
            (1, 3) => Some(position.enemy()),
            _ => None,
        }
    }

    /// The plies left in the *forçada*, which begins when one of those kings stands on the long
    /// diagonal, and goes on if it leaves.
    #[inline(always)]
    pub(super) fn forcada_plies_left<W: Word>(&self, position: &Position<W>) -> Option<usize> {
        let kings = self.forcada_kings(position)?;
        let plies = usize::from(position.counters.ending_plies);
        let has_begun = plies > 0 || kings.intersects(self.board.long_diagonal().cast());
        has_begun.then_some(FORCADA_PLIES.saturating_sub(plies))
    }

    /// The plies until the first of the counts that are running would draw.
    pub fn plies_before_draw<W: Word>(&self, position: &Position<W>) -> Option<usize> {
        let diagonal = LONG_DIAGONAL_PLIES.saturating_sub(position.counters.diagonal_plies.into());
        let counts = [
            self.king_plies_left(position),
            self.ending_plies_left(position),
            self.forcada_plies_left(position),
            holds_long_diagonal(self, position).then_some(diagonal),
        ];
        counts.into_iter().flatten().min()
    }

    /// The plies left to win with this material, if a rule limits them.
    #[inline(always)]
    pub fn ending_plies_left<W: Word>(&self, position: &Position<W>) -> Option<usize> {
        let ending = Endgame::of(self, position)?;
        Some(ending.plies.saturating_sub(position.counters.ending_plies).into())
    }

    #[inline(always)]
    pub(super) fn is_drawn_by_count<W: Word>(&self, position: &Position<W>) -> bool {
        if self.is_one_against_one(position) {
            return true;
        }
        let counters = position.counters;
        // No rule draws sooner, and most positions have counted nothing.
        (counters.king_plies >= 4 || counters.ending_plies >= 4 || counters.diagonal_plies >= 4)
            && (self.king_plies_left(position) == Some(0)
                || self.ending_plies_left(position) == Some(0)
                || self.forcada_plies_left(position) == Some(0)
                || position.is_past_diagonal_count())
    }

    #[inline(always)]
    fn is_one_against_one<W: Word>(&self, position: &Position<W>) -> bool {
        W::IS_WIDE
            && self.draws.one_piece_each
            && position.own().is_single()
            && position.enemy().is_single()
    }

    /// The move-count rule that draws this position, in words that follow "drawn by".
    pub fn count_rule<W: Word>(&self, position: &Position<W>) -> Option<String> {
        if self.is_one_against_one(position) {
            return Some("having one piece each".into());
        }
        if position.is_past_diagonal_count() {
            let moves = LONG_DIAGONAL_PLIES / 2;
            return Some(format!("{moves} moves with a lone king on the long diagonal"));
        }
        if self.forcada_plies_left(position) == Some(0) {
            return Some(format!("{} moves against a lone king", FORCADA_PLIES / 2));
        }
        if self.ending_plies_left(position) == Some(0) {
            let ending = Endgame::of(self, position)?;
            let moves = ending.plies / 2;
            return Some(if ending.restarts_with_material {
                format!("{moves} moves without a capture or a crowning")
            } else {
                format!("{moves} moves against a lone king")
            });
        }
        let moves = self.draws.king_plies? / 2;
        (self.king_plies_left(position) == Some(0)).then(|| format!("{moves} moves of kings only"))
    }
}

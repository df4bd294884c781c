//! A shortcut for the commonest captures: one or two jumps by a man.

use super::capture::{self, Jumps};
use super::{Bitboard, Goal, Move, Moves, Position, Priority, Variant, Word};
use crate::types::MoveList;

/// The mover's capture, if one piece that does not fly has one path. `None` tells nothing.
#[inline(always)]
pub fn only_capture<W: Word>(variant: &Variant, position: &Position<W>) -> Option<Move<W>> {
    let side = position.side();
    let men = capture::capturing_men(variant, position, side);
    let kings = capture::capturing_kings(variant, position, side);
    let may_fly = variant.flying_kings && kings.any();
    if variant.huffing || variant.goal == Goal::FirstKing || may_fly || !(men | kings).is_single() {
        return None;
    }
    let jumps = match kings.any() {
        true => Jumps::of_kings(variant, position, side),
        false => Jumps::of_men(variant, position, side),
    };
    let (jumps, from) = (jumps.vacating(men | kings), (men | kings).first());
    let (mut to, mut captured) = (from, Bitboard::EMPTY);
    let mut victims = jumps.adjacent_victims(from);
    while victims.is_single() {
        (to, captured) = (2 * victims.first() - to, captured | victims);
        if variant.crowns_in_passing && variant.board.crowning_row::<W>(side).contains(to) {
            return None;
        }
        victims = jumps.adjacent_victims(to) & !captured;
    }
    victims.is_empty().then_some(Move::new(from, to, captured))
}

/// The first jumps of the mover's men, when none of its kings can capture.
pub struct FirstJumps<'a, W: Word> {
    variant: &'a Variant,
    jumps: Jumps<W>,
    capturers: Bitboard<W>,
    /// The landing squares from which a second jump starts.
    midpoints: Bitboard<W>,
    /// Where a man would become a king in mid-capture.
    crowning: Bitboard<W>,
}

impl<'a, W: Word> FirstJumps<'a, W> {
    /// `None` if a man is crowned on the way, or if it matters which victims are kings.
    #[inline(always)]
    pub fn find(
        variant: &'a Variant,
        position: &Position<W>,
        capturers: Bitboard<W>,
    ) -> Option<Self> {
        let side = position.side();
        let jumps = Jumps::of_men(variant, position, side);
        let landings = jumps.union(
            #[inline(always)]
            |direction| jumps.landings(capturers, direction),
        );
        // A jump straight back is not among the starts: the man still fills the square it left.
        let midpoints = landings & jumps.all_starts();
        let crowning = variant.board.crowning_row(side).only_if(variant.crowns_in_passing);
        let weighs_kings =
            matches!(variant.priority, Priority::Frisian | Priority::MostPiecesThenKings);
        let ranks_by_length = !weighs_kings || position.kings(!side).is_empty();
        (ranks_by_length && !landings.intersects(crowning)).then_some(Self {
            variant,
            jumps,
            capturers,
            midpoints,
            crowning,
        })
    }

    /// Whether each of them is a whole move.
    #[inline(always)]
    pub fn are_complete(&self) -> bool {
        self.midpoints.is_empty()
    }

    #[inline(always)]
    pub fn generate(&self, moves: &mut Moves<W>) {
        for from in self.capturers.squares() {
            for victim in self.jumps.adjacent_victims(from).squares() {
                moves.push(Move::new(from, 2 * victim - from, Bitboard::of(victim)));
            }
        }
    }

    /// The number of legal moves, unless one might be longer than two jumps.
    #[inline(always)]
    pub fn count_moves(&self) -> Option<usize> {
        let jumps = self.jumps;
        let first_jumps = self.count_from(self.capturers);
        if self.are_complete() {
            return Some(first_jumps);
        }
        let arrivals = jumps.total(
            #[inline(always)]
            |direction| jumps.landings(self.capturers, direction) & self.midpoints,
        );
        let ends = jumps.union(
            #[inline(always)]
            |direction| jumps.landings(self.midpoints, direction),
        );
        let paths_merge = arrivals != self.midpoints.count() as usize;
        if paths_merge || ends.intersects(self.third_starts() | self.crowning) {
            return None;
        }
        let may_choose = matches!(self.variant.priority, Priority::Free | Priority::KingCaptures);
        Some(self.count_from(self.midpoints) + if may_choose { first_jumps - arrivals } else { 0 })
    }

    #[inline(always)]
    fn count_from(&self, squares: Bitboard<W>) -> usize {
        self.jumps.total(
            #[inline(always)]
            |direction| squares & self.jumps.starts(direction),
        )
    }

    /// At least the squares where a second jump would be followed by a third.
    #[inline(always)]
    fn third_starts(&self) -> Bitboard<W> {
        if !self.variant.men_capture_backward {
            return self.jumps.all_starts();
        }
        // The way back is open by now, so going on takes a fork. A triangle ends where it began.
        let origins = self.capturers.only_if(self.variant.orthogonal_captures);
        self.jumps.vacating(origins).forks()
    }
}

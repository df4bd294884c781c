//! The squares that a capture lands on. A [`Move`] does not keep them, so they are found again.

use crate::games::draughts::board::{self, Direction, SquareIndex};
use crate::games::draughts::wide::{Bitboard, Move, Position};
use crate::games::draughts::{Priority, Variant};

impl Variant {
    /// A legal move's origin and each square that it lands on: where the path turns, or else right
    /// behind the piece taken.
    pub fn path(&self, position: &Position, mv: Move) -> Vec<SquareIndex> {
        let position = position.without(mv.huffed_set());
        let empty = self.empty(&position) | Bitboard::of(mv.from());
        let is_king = position.all_kings().contains(mv.from());
        let tracer = Tracer { variant: self, position, empty, mv };
        match tracer.trace(mv.from(), mv.captured(), is_king, None) {
            Some(trail) if mv.is_capture() => trail.backward.into_iter().rev().collect(),
            _ => vec![mv.from(), mv.to()],
        }
    }

    /// The pieces that a path jumps, if each of its legs is a straight jump over a new one.
    pub(super) fn jumped_along(
        &self,
        position: &Position,
        path: &[SquareIndex],
    ) -> Option<Bitboard> {
        let empty = self.empty(position) | Bitboard::of(*path.first()?);
        path.windows(2).try_fold(Bitboard::EMPTY, |jumped, leg| {
            let empty = empty | jumped.only_if(self.lifts_at_once);
            self.capture_directions().iter().find_map(|&direction| {
                let victim = board::blocker(leg[0], direction, empty) & position.enemy() & !jumped;
                let landings = board::slide(victim.squares().next()?, direction, empty);
                landings.contains(leg[1]).then_some(jumped | victim)
            })
        })
    }

    /// Where a flying king on `from` could end, if it took these pieces in this order and each
    /// left the board at once.
    pub(super) fn ends_after(
        &self,
        position: &Position,
        from: SquareIndex,
        victims: &[SquareIndex],
    ) -> Bitboard {
        let mut empty = self.empty(position) | Bitboard::of(from);
        victims.iter().fold(Bitboard::of(from), |starts, &victim| {
            empty |= Bitboard::of(victim);
            self.capture_lines::<u128>().union(|direction| {
                let approach = board::slide(victim, direction.opposite(), empty);
                board::slide(victim, direction, empty).only_if(approach.intersects(starts))
            })
        })
    }

    fn capture_directions(&self) -> &'static [Direction] {
        self.capture_lines::<u128>().directions()
    }
}

/// The rest of a path.
struct Trail {
    backward: Vec<SquareIndex>,
    /// A bit for each victim that is a king, the earliest highest.
    kings_met: u128,
}

struct Tracer<'a> {
    variant: &'a Variant,
    position: Position,
    empty: Bitboard,
    mv: Move,
}

impl Tracer<'_> {
    /// A way from `square` over all of `victims` to the move's end, which does not start `back`.
    fn trace(
        &self,
        square: SquareIndex,
        victims: Bitboard,
        is_king: bool,
        back: Option<Direction>,
    ) -> Option<Trail> {
        if victims.is_empty() {
            return (square == self.mv.to())
                .then(|| Trail { backward: vec![square], kings_met: 0 });
        }
        let mut trails = (self.variant.capture_directions().iter())
            .filter(|&&direction| Some(direction) != back)
            .filter_map(|&direction| self.jump(square, direction, victims, is_king));
        // Only in Italian draughts can one way round be legal, and the other not.
        let mut trail = match self.variant.priority {
            Priority::Italian => trails.max_by_key(|trail| trail.kings_met),
            _ => trails.next(),
        }?;
        trail.backward.push(square);
        Some(trail)
    }

    fn jump(
        &self,
        from: SquareIndex,
        direction: Direction,
        victims: Bitboard,
        is_king: bool,
    ) -> Option<Trail> {
        let flies = is_king && self.variant.flying_kings;
        let empty = self.empty | (self.mv.captured() ^ victims).only_if(self.variant.lifts_at_once);
        let victim = victims & board::blocker(from, direction, empty.only_if(flies));
        let crowning_row = self.variant.board.crowning_row(self.position.side());
        let next = |&set: &Bitboard| Some(direction.ahead(set));
        let mut trail = std::iter::successors(next(&victim), next)
            .take_while(|landing| landing.intersects(empty))
            .take(if flies { usize::MAX } else { 1 })
            .find_map(|landing| {
                let is_crowned = self.variant.crowns_in_passing && landing.intersects(crowning_row);
                let square = landing.first();
                self.trace(
                    square,
                    victims ^ victim,
                    is_king || is_crowned,
                    Some(direction.opposite()),
                )
            })?;
        trail.kings_met |=
            u128::from(victim.intersects(self.position.all_kings())) << victims.count();
        Some(trail)
    }
}

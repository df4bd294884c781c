//! The squares that a capture lands on. A [`Move`] does not keep them, so they are found again.

use crate::games::draughts::board::{self, Direction, SquareIndex};
use crate::games::draughts::{Bitboard, Move, Position, Priority, Variant};

impl Variant {
    /// A legal move's origin and each square that it lands on: where the path turns, or else right
    /// behind the piece taken.
    pub fn path(&self, position: &Position, mv: Move) -> Vec<SquareIndex> {
        let position = position.without(mv.huffed_set());
        let empty = self.empty(&position) | Bitboard::of(mv.from());
        let is_king = position.all_kings().contains(mv.from());
        let tracer = Tracer { variant: self, position, empty, to: mv.to() };
        match tracer.trace(mv.from(), mv.captured(), is_king) {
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
            let towards = |&&direction: &&Direction| board::ray(leg[0], direction).contains(leg[1]);
            let direction = *self.capture_directions().iter().find(towards)?;
            let victim = board::blocker(leg[0], direction, empty) & position.enemy() & !jumped;
            let landings = board::slide(victim.squares().next()?, direction, empty);
            landings.contains(leg[1]).then_some(jumped | victim)
        })
    }

    fn capture_directions(&self) -> &'static [Direction] {
        &Direction::ALL[..if self.orthogonal_captures { 8 } else { 4 }]
    }
}

/// The rest of a path.
struct Trail {
    backward: Vec<SquareIndex>,
    /// A bit for each victim that is a king, the earliest highest.
    kings_met: u64,
}

struct Tracer<'a> {
    variant: &'a Variant,
    position: Position,
    empty: Bitboard,
    to: SquareIndex,
}

impl Tracer<'_> {
    /// A way from `square` over all of `victims` to the move's end.
    fn trace(&self, square: SquareIndex, victims: Bitboard, is_king: bool) -> Option<Trail> {
        if victims.is_empty() {
            return (square == self.to).then(|| Trail { backward: vec![square], kings_met: 0 });
        }
        let mut trails = (self.variant.capture_directions().iter())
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
        let victim = victims & board::blocker(from, direction, self.empty.only_if(flies));
        let crowning_row = self.variant.board.crowning_row(self.position.side());
        let next = |&set: &Bitboard| Some(direction.ahead(set));
        let mut trail = std::iter::successors(next(&victim), next)
            .take_while(|landing| landing.intersects(self.empty))
            .take(if flies { usize::MAX } else { 1 })
            .find_map(|landing| {
                let is_crowned = self.variant.crowns_in_passing && landing.intersects(crowning_row);
                let square = landing.first();
                self.trace(square, victims ^ victim, is_king || is_crowned)
            })?;
        trail.kings_met |=
            u64::from(victim.intersects(self.position.all_kings())) << victims.count();
        Some(trail)
    }
}

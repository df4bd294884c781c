//! The squares that a capture lands on. A [`Move`] does not keep them, so they are found again.

use crate::games::draughts::board::{self, Direction, SquareIndex, bit};
use crate::games::draughts::{Move, Position, Priority, Variant};

impl Variant {
    /// A legal move's origin and each square that it lands on: where the path turns, or else right
    /// behind the piece taken.
    pub fn path(&self, position: &Position, mv: Move) -> Vec<SquareIndex> {
        let position = position.without(mv.huffed_set());
        let empty = self.empty(&position) | bit(mv.from());
        let is_king = position.all_kings() & bit(mv.from()) != 0;
        let tracer = Tracer { variant: self, position, empty, to: mv.to() };
        match tracer.trace(mv.from(), mv.captured(), is_king) {
            Some(trail) if mv.is_capture() => trail.backward.into_iter().rev().collect(),
            _ => vec![mv.from(), mv.to()],
        }
    }

    /// The pieces that a path jumps, if each of its legs is a straight jump over a new one.
    pub(super) fn jumped_along(&self, position: &Position, path: &[SquareIndex]) -> Option<u64> {
        let empty = self.empty(position) | bit(*path.first()?);
        path.windows(2).try_fold(0, |jumped, leg| {
            let towards =
                |&&direction: &&Direction| board::ray(leg[0], direction) & bit(leg[1]) != 0;
            let direction = *self.capture_directions().iter().find(towards)?;
            let victim = board::blocker(leg[0], direction, empty) & position.enemy() & !jumped;
            let landings = board::slide(board::squares(victim).next()?, direction, empty);
            (landings & bit(leg[1]) != 0).then_some(jumped | victim)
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
    empty: u64,
    to: SquareIndex,
}

impl Tracer<'_> {
    /// A way from `square` over all of `victims` to the move's end.
    fn trace(&self, square: SquareIndex, victims: u64, is_king: bool) -> Option<Trail> {
        if victims == 0 {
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
        victims: u64,
        is_king: bool,
    ) -> Option<Trail> {
        let flies = is_king && self.variant.flying_kings;
        let victim = victims & board::blocker(from, direction, if flies { self.empty } else { 0 });
        let crowning_row = self.variant.board.crowning_row(self.position.side());
        let next = |&set: &u64| Some(direction.ahead(set));
        let mut trail = std::iter::successors(next(&victim), next)
            .take_while(|landing| landing & self.empty != 0)
            .take(if flies { usize::MAX } else { 1 })
            .find_map(|landing| {
                let is_crowned = self.variant.crowns_in_passing && landing & crowning_row != 0;
                let square = landing.trailing_zeros() as SquareIndex;
                self.trace(square, victims ^ victim, is_king || is_crowned)
            })?;
        trail.kings_met |=
            u64::from(victim & self.position.all_kings() != 0) << victims.count_ones();
        Some(trail)
    }
}

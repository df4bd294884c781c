//! Finds captures for all the pieces at once, by shifting bitboards.
//!
//! That tells who can capture, and lists the commonest captures. The rest need a [`super::walk`].

use super::board::{self, Direction, Square, squares};
use super::{Move, Moves, Position, Priority, Variant};
use crate::game::{MoveList, Side};

/// The jumps over an adjacent piece that one kind of piece could make, wherever it stood.
#[derive(Clone, Copy)]
pub struct Jumps {
    /// The pieces that may be jumped toward the top, and toward the bottom.
    targets: [u64; 2],
    empty: u64,
    orthogonal: bool,
}

impl Jumps {
    #[inline(always)]
    pub fn of_men(variant: &Variant, position: &Position, side: Side) -> Self {
        let all =
            if variant.men_capture_kings { position.pieces(!side) } else { position.men(!side) };
        let toward = |owner| if variant.men_capture_backward | (side == owner) { all } else { 0 };
        let targets = [toward(Side::First), toward(Side::Second)];
        Self { targets, ..Self::of_kings(variant, position, side) }
    }

    #[inline(always)]
    pub fn of_kings(variant: &Variant, position: &Position, side: Side) -> Self {
        Self {
            targets: [position.pieces(!side); 2],
            empty: variant.empty(position),
            orthogonal: variant.orthogonal_captures,
        }
    }

    /// The pieces that can be jumped in `direction`: those with an empty square behind them.
    #[inline(always)]
    pub fn victims(&self, direction: Direction) -> u64 {
        self.targets[usize::from(direction.step() > 0)] & direction.behind(self.empty)
    }

    /// The same jumps, once the capturing piece has left its square.
    #[inline(always)]
    pub fn vacating(self, square: Square) -> Self {
        Self { empty: self.empty | board::bit(square), ..self }
    }

    #[inline(always)]
    pub fn empty(&self) -> u64 {
        self.empty
    }

    /// The squares from which a jump in `direction` can start.
    #[inline(always)]
    fn starts(&self, direction: Direction) -> u64 {
        direction.behind(self.victims(direction))
    }

    /// The union of a set over the directions of capture.
    #[inline(always)]
    pub fn union(&self, set: impl Fn(Direction) -> u64) -> u64 {
        let mut union = 0;
        Direction::each(
            self.orthogonal,
            #[inline(always)]
            |direction| union |= set(direction),
        );
        union
    }

    /// The squares from which any jump can start.
    #[inline(always)]
    pub fn all_starts(&self) -> u64 {
        self.union(
            #[inline(always)]
            |direction| self.starts(direction),
        )
    }

    /// Where the pieces on `from` land by a jump in `direction`.
    #[inline(always)]
    fn landings(&self, from: u64, direction: Direction) -> u64 {
        direction.ahead(direction.ahead(from & self.starts(direction)))
    }
}

/// The pieces of `side` that could capture.
#[inline(always)]
pub fn capturers(variant: &Variant, position: &Position, side: Side) -> u64 {
    capturing_men(variant, position, side) | capturing_kings(variant, position, side)
}

#[inline(always)]
pub fn capturing_men(variant: &Variant, position: &Position, side: Side) -> u64 {
    position.men(side) & Jumps::of_men(variant, position, side).all_starts()
}

#[inline(always)]
pub fn capturing_kings(variant: &Variant, position: &Position, side: Side) -> u64 {
    let kings = position.kings(side);
    if kings == 0 {
        return 0;
    }
    let jumps = Jumps::of_kings(variant, position, side);
    if !variant.flying_kings {
        return kings & jumps.all_starts();
    }
    let mut capturers = 0;
    for king in squares(kings) {
        let victims = jumps.union(
            #[inline(always)]
            |direction| board::blocker(king, direction, jumps.empty) & jumps.victims(direction),
        );
        capturers |= u64::from(victims != 0) << king;
    }
    capturers
}

/// Captures by men that all take one piece and rank alike, so that each jump is a legal move.
pub struct SingleJumps {
    jumps: Jumps,
    men: u64,
}

impl SingleJumps {
    /// The mover's captures, if they are of this kind. No king of the mover's may have a capture.
    #[inline(always)]
    pub fn find(variant: &Variant, position: &Position) -> Option<Self> {
        let side = position.side();
        let (jumps, men) = (Jumps::of_men(variant, position, side), position.men(side));
        let landings = jumps.union(
            #[inline(always)]
            |direction| jumps.landings(men, direction),
        );
        // A jump straight back is not among the starts: the man still fills the square it left.
        let mut goes_on = jumps.all_starts();
        if variant.crowns_in_passing {
            goes_on |= variant.board.crowning_row(side);
        }
        let weighs_kings =
            matches!(variant.priority, Priority::Frisian | Priority::MostPiecesThenKings);
        let ranks_alike = !weighs_kings || position.kings(!side) == 0;
        (landings & goes_on == 0 && ranks_alike).then_some(Self { jumps, men })
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        let mut count = 0;
        Direction::each(
            self.jumps.orthogonal,
            #[inline(always)]
            |direction| count += (self.men & self.jumps.starts(direction)).count_ones(),
        );
        count as usize
    }

    #[inline(always)]
    pub fn generate(&self, moves: &mut Moves) {
        for from in squares(self.men & self.jumps.all_starts()) {
            let victims = self.jumps.union(
                #[inline(always)]
                |direction| direction.ahead(board::bit(from)) & self.jumps.victims(direction),
            );
            for victim in squares(victims) {
                moves.push(Move::new(from, 2 * victim - from, board::bit(victim)));
            }
        }
    }
}

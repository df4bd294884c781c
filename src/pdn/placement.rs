//! Positions of draughts without their history, and a compact list of them.

use crate::games::draughts::wide::Draughts;
use crate::games::draughts::{stored, wide};
use crate::position::Position;
use crate::types::Side;

/// The pieces and the mover in draughts, by whichever moves they were reached. It does not tell
/// variants apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The first player's pieces, the second's, and the kings.
    bitboards: [u128; 3],
    mover: Side,
}

impl Placement {
    /// There is none in a game other than draughts.
    pub fn of(position: &Position) -> Option<Self> {
        Some(Self::of_draughts(position.board::<Draughts>()?.1.position()))
    }

    pub(super) fn of_draughts(position: &wide::Position) -> Self {
        Self { bitboards: stored::bitboards(position), mover: position.side() }
    }

    /// Whether it has every man and king of `pattern`, whoever is to move.
    pub(super) fn includes(self, pattern: Self) -> bool {
        let ([first, second, kings], wanted) = (self.bitboards, pattern.bitboards);
        first & wanted[0] == wanted[0]
            && second & wanted[1] == wanted[1]
            && kings & (wanted[0] | wanted[1]) == wanted[2]
    }

    pub(super) fn piece_count(self) -> u32 {
        (self.bitboards[0] | self.bitboards[1]).count_ones()
    }
}

/// The placements of a game, at three bytes a quiet move. Each byte has a bitboard's index in its
/// top two bits, and a bit to flip in the others. Index 3 ends a placement and gives its mover,
/// or else says that the next bit lies in the upper half.
#[derive(Clone, Debug)]
pub struct PlacementList {
    changes: Box<[u8]>,
    /// No later set-up brings pieces back, so a search can stop once too few are left.
    pub only_shrinks: bool,
}

const END: u8 = 3 << 6;
const UPPER_HALF: u8 = END | 2;

impl PlacementList {
    pub fn new(placements: impl Iterator<Item = Placement>) -> Self {
        let (mut changes, mut only_shrinks) = (Vec::with_capacity(512), true);
        let (mut before, mut pieces_before) = ([0; 3], u32::MAX);
        for placement in placements {
            for (index, (old, new)) in (0..).zip(before.into_iter().zip(placement.bitboards)) {
                let mut flipped = old ^ new;
                while flipped != 0 {
                    let bit = flipped.trailing_zeros() as u8;
                    if bit >= 64 {
                        changes.push(UPPER_HALF);
                    }
                    changes.push((index << 6) | (bit % 64));
                    flipped &= flipped - 1;
                }
            }
            changes.push(END | placement.mover.index() as u8);
            only_shrinks &= placement.piece_count() <= pieces_before;
            (before, pieces_before) = (placement.bitboards, placement.piece_count());
        }
        Self { changes: changes.into(), only_shrinks }
    }

    pub fn iter(&self) -> impl Iterator<Item = Placement> {
        let (mut bitboards, mut offset) = ([0; 3], 0);
        self.changes.iter().filter_map(move |&change| {
            match change {
                UPPER_HALF => offset = 64,
                END.. => {
                    return Some(Placement {
                        bitboards,
                        mover: Side::BOTH[usize::from(change & 1)],
                    });
                }
                _ => {
                    bitboards[usize::from(change >> 6)] ^=
                        1 << (std::mem::take(&mut offset) + (change & 63))
                }
            }
            None
        })
    }
}

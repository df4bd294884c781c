//! The last few rounds, from which the models take their contexts.

use crate::games::rps::throw::Round;

const KEPT: usize = 8;

/// Rounds before the first read as rock against rock.
#[derive(Default)]
pub struct Recent {
    newest_first: [Round; KEPT],
    played: usize,
}

impl Recent {
    pub fn push(&mut self, round: Round) {
        self.newest_first.copy_within(..KEPT - 1, 1);
        self.newest_first[0] = round;
        self.played += 1;
    }

    /// The last round has age zero.
    #[inline]
    pub fn ago(&self, age: usize) -> Round {
        self.newest_first[age]
    }

    pub fn played(&self) -> usize {
        self.played
    }
}

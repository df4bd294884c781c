//! Throws, and rounds as one player sees them.

use std::fmt;

use crate::types::Side;

/// A move of rock-paper-scissors. It prints as `r`, `p` or `s`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Throw {
    /// Beats scissors.
    #[default]
    Rock,
    /// Beats rock.
    Paper,
    /// Beats paper.
    Scissors,
}

impl Throw {
    /// Each beats the one before it, and the first beats the last.
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// Its place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The throw `steps` further round the circle: one step beats this throw, two lose to it.
    pub const fn turned(self, steps: usize) -> Self {
        Self::ALL[(self.index() + steps) % 3]
    }

    /// How many steps round the circle lead from `other` to this throw.
    pub const fn steps_from(self, other: Self) -> usize {
        (self.index() + 3 - other.index()) % 3
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["r", "p", "s"][self.index()])
    }
}

/// A finished round, from one player's side of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round {
    pub ours: Throw,
    pub theirs: Throw,
}

impl Round {
    /// The same round as the opponent saw it.
    pub const fn swapped(self) -> Self {
        Self { ours: self.theirs, theirs: self.ours }
    }

    /// A round kept as p1 saw it, from either side.
    pub fn seen_by(self, side: Side) -> Self {
        if side == Side::First { self } else { self.swapped() }
    }

    /// Both throws measured from `base`, which becomes rock.
    pub const fn relative_to(self, base: Throw) -> Self {
        let ours = Throw::ALL[self.ours.steps_from(base)];
        Self { ours, theirs: Throw::ALL[self.theirs.steps_from(base)] }
    }
}

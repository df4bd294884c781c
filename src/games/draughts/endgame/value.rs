//! What the tables know of a position.

use std::cmp::Ordering;
use std::fmt;

/// The result for the mover, and the plies that the winner needs on the draw-rule clock: those
/// until the game ends or the clock starts again. The mover prefers the greater value.
///
/// A win is *late* if the defence can run out the clock, now or after a restart. It is then a win
/// in theory and a draw in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub i8);

impl Value {
    /// Marks an index that holds no value: pieces overlap, or the mover must capture.
    pub const UNUSED: Self = Self(i8::MIN);
    /// The mover has no move. In a file it stands for every loss that is not late.
    pub const LOST: Self = Self(-i8::MAX);
    /// The mover has no move, where that is the aim.
    pub const WON: Self = Self(i8::MAX);
    /// Any less is a loss in time.
    pub const LATE_LOSS: Self = Self(-1);
    pub const DRAW: Self = Self(0);
    /// A winning move ends the game or restarts the clock.
    pub const BEST: Self = Self(i8::MAX - 1);

    /// The plies of a late result: more than any rule allows.
    const LATE: usize = i8::MAX as usize - 1;
    /// No result that is in time needs more.
    pub const MAX_PLIES: usize = Self::LATE - 1;

    /// `Greater` for a win, late or not.
    #[inline(always)]
    pub fn in_theory(self) -> Ordering {
        self.0.cmp(&0)
    }

    /// The result in a game with so many plies left on the clock.
    #[inline(always)]
    pub fn within(self, plies_left: usize) -> Ordering {
        if self.plies() <= plies_left { self.in_theory() } else { Ordering::Equal }
    }

    /// The plies that the winner needs. No clock is long enough for a draw or a late result.
    #[inline(always)]
    pub fn plies(self) -> usize {
        usize::from(i8::MAX.unsigned_abs().saturating_sub(self.0.unsigned_abs()))
    }

    /// Whether this is a win or a loss that a fresh clock allows.
    #[inline(always)]
    pub fn is_in_time(self) -> bool {
        self.plies() < Self::LATE
    }

    /// The value of a move to this position that leaves running a clock of `limit` plies.
    #[inline(always)]
    pub fn before_tick(self, limit: usize) -> Self {
        let sign = self.0.signum();
        Self(if self.plies() < limit { sign - self.0 } else { -sign })
    }

    /// The value of a move to this position that restarts the clock.
    #[inline(always)]
    pub fn before_restart(self) -> Self {
        Self(match self.0 {
            ..-1 => Self::BEST.0,
            2.. => -Self::BEST.0,
            late_or_drawn => -late_or_drawn,
        })
    }

    /// The same result in theory, in a game that the rules have drawn.
    #[inline(always)]
    pub fn too_late(self) -> Self {
        Self(self.0.signum())
    }

    /// What a file keeps. The length of a loss follows from the wins that its moves lead to.
    #[inline(always)]
    pub fn stored(self) -> Self {
        if self < Self::LATE_LOSS { Self::LOST } else { self }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.in_theory(), self.is_in_time()) {
            (Ordering::Equal, _) => write!(f, "a draw"),
            (Ordering::Greater, true) => write!(f, "a win that needs {} plies", self.plies()),
            (Ordering::Greater, false) => write!(f, "a win that comes too late"),
            (Ordering::Less, true) => write!(f, "a loss"),
            (Ordering::Less, false) => write!(f, "a loss that comes too late"),
        }
    }
}

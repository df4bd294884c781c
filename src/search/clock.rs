//! Turns a clock into the time to spend on one move.

use std::time::Duration;

/// A game of draughts has about this many moves left that need thought, for most of its length.
const EXPECTED_MOVES: u32 = 26;
/// With no control ahead a move gets more than its part, since games are decided early.
const OPEN_ENDED_SHARES: u32 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlines {
    /// No iteration starts after this, stretched or shrunk by how settled the best move is.
    /// `None` spends all the time there is.
    pub soft: Option<Duration>,
    /// The search stops here, even within an iteration.
    pub hard: Duration,
}

/// The mover's clock. The increment arrives after the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves until the clock is filled again, this one included.
    pub moves_to_go: Option<u32>,
}

impl Deadlines {
    /// Exactly this much time, less `overhead` for the way to the opponent. The overhead never
    /// takes more than a tenth, as no clock runs out here.
    pub fn fixed(time: Duration, overhead: Duration) -> Self {
        Self { soft: None, hard: time - overhead.min(time / 10) }
    }

    pub fn on_clock(clock: Clock, overhead: Duration) -> Self {
        let moves = clock.moves_to_go.filter(|&moves| moves > 0).map(|moves| moves.min(100));
        let usable = clock.remaining.saturating_sub(overhead);
        // Each later move costs its overhead too, so set that aside where no increment pays for it.
        let later_moves = moves.unwrap_or(2 * EXPECTED_MOVES) - 1;
        let reserve = overhead.saturating_sub(clock.increment).saturating_mul(later_moves);
        let budget = usable.saturating_sub(reserve).max(usable / 8);
        // Some moves of a long period will be forced, or never played.
        let shares =
            moves.map_or(OPEN_ENDED_SHARES, |moves| moves.min(EXPECTED_MOVES).max(moves * 3 / 4));
        let share = (budget / shares).saturating_add(clock.increment / 4 * 3);
        let most = if moves == Some(1) { usable / 10 * 9 } else { usable / 2 };
        let hard = share.saturating_mul(5).min(most);
        // The iteration under way at the soft deadline is finished, which overshoots by about half.
        Self { soft: Some((share / 10 * 6).min(hard)), hard }
    }

    /// Both limits at once.
    pub fn earliest(self, other: Self) -> Self {
        let soft = [self.soft, other.soft].into_iter().flatten().min();
        Self { soft, hard: self.hard.min(other.hard) }
    }
}

/// How far to stretch the soft deadline, in percent, after the best move has held for
/// `stable_iterations` and its score has fallen by `score_drop`.
pub(super) fn time_factor(stable_iterations: u32, score_drop: i32) -> u32 {
    const BY_STABILITY: [u32; 6] = [170, 135, 112, 96, 84, 72];
    let stability = BY_STABILITY[(stable_iterations as usize).min(BY_STABILITY.len() - 1)];
    stability * (100 + 3 * score_drop.clamp(0, 25) as u32) / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    #[test]
    fn never_spends_more_than_the_clock_holds() {
        let times = [0, 1, 9, 10, 11, 300, 60_000, u64::MAX].map(Duration::from_millis);
        for remaining in times {
            for increment in times {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(75), Some(u32::MAX)] {
                    let clock = Clock { remaining, increment, moves_to_go };
                    let Deadlines { soft, hard } = Deadlines::on_clock(clock, OVERHEAD);
                    assert!(hard <= remaining.saturating_sub(OVERHEAD), "{clock:?}");
                    assert!(soft.is_some_and(|soft| soft <= hard), "{clock:?}");
                }
            }
        }
    }

    #[test]
    fn an_increment_or_a_near_control_frees_more_time() {
        let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
        let soft = |clock| Deadlines::on_clock(clock, OVERHEAD).soft;
        assert!(soft(Clock { increment: Duration::from_secs(1), ..clock }) > soft(clock));
        assert!(soft(Clock { moves_to_go: Some(3), ..clock }) > soft(clock));
    }
}

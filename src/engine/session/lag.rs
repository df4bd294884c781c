//! Learns how much time each move loses between the engine and the client's clock.
//!
//! After a move the mover's clock should read what it read before, less the time that the engine
//! took, plus the increment. What the next `go` shows to be missing is lag.

use std::collections::VecDeque;
use std::time::Duration;

use crate::position::{Checkpoint, Position};
use crate::types::Side;

/// How many of the latest moves the estimate rests on.
const SAMPLES: usize = 8;
/// A clock that loses more than this has been set anew.
const MAX_LAG: Duration = Duration::from_secs(10);
/// With no time control ahead, the lag of this many more moves is set aside.
const RESERVED_MOVES: u32 = 90;
/// However great the reserve, the search is left this much of a clock, or an eighth of a short one.
const MIN_USABLE: Duration = Duration::from_secs(1);

/// The time left, and the increment that is added after the move.
type Clock = (Duration, Duration);

/// A search on a clock.
#[derive(Clone, Copy)]
struct Turn {
    side: Side,
    position: Checkpoint,
    /// What the side's next clock should read. Until the move is sent, it lacks the time taken.
    expected: Duration,
}

#[derive(Default)]
pub struct Lag {
    samples: VecDeque<Duration>,
    /// Each side's last move. A client may have one engine play both.
    last_turns: [Option<Turn>; 2],
    current: Option<Turn>,
    /// What the current turn's clock showed. It is kept only if the turn ends in a move, since a
    /// ponder miss is followed by a second reading of the same clock.
    current_sample: Option<Duration>,
}

impl Lag {
    /// The clocks start afresh, on the same connection.
    pub fn new_game(&mut self) {
        self.last_turns = [None; 2];
    }

    pub fn start_turn(&mut self, position: &Position, (remaining, increment): Clock) {
        let side = position.side_to_move();
        let last = self.last_turns[side.index()].filter(|last| follows(position, last.position));
        let missing = last.map(|last| last.expected.saturating_sub(remaining));
        self.current_sample = missing.filter(|&missing| missing <= MAX_LAG);
        let (position, expected) =
            (position.checkpoint(position.plies()), remaining.saturating_add(increment));
        self.current = Some(Turn { side, position, expected });
    }

    /// `spent` is the time that the engine's clock ran, if it ran at all.
    pub fn end_turn(&mut self, spent: Option<Duration>) {
        let (turn, sample) = (self.current.take(), self.current_sample.take());
        let (Some(turn), Some(spent)) = (turn, spent) else { return };
        let expected = turn.expected.saturating_sub(spent);
        self.last_turns[turn.side.index()] = Some(Turn { expected, ..turn });
        self.samples.extend(sample);
        if self.samples.len() > SAMPLES {
            self.samples.pop_front();
        }
    }

    /// The second greatest sample: high enough for an uneven line, and blind to a single hitch.
    fn estimate(&self) -> Duration {
        let mut samples = Vec::from_iter(self.samples.iter().copied().chain(self.current_sample));
        samples.sort_unstable();
        samples.get(samples.len().saturating_sub(2)).copied().unwrap_or_default()
    }

    /// The clock less what lag will take from it, beyond the `overhead` that the search allows for.
    pub fn usable(
        &self,
        (remaining, increment): Clock,
        moves_to_go: Option<u32>,
        overhead: Duration,
    ) -> Clock {
        let lag = self.estimate().saturating_sub(overhead);
        let moves = moves_to_go.filter(|&moves| moves > 0).unwrap_or(u32::MAX);
        let reserve = lag.saturating_sub(increment) * (moves - 1).min(RESERVED_MOVES);
        let left = remaining.saturating_sub(lag);
        let least = MIN_USABLE.min(left / 8);
        (left.saturating_sub(reserve).max(least), increment.saturating_sub(lag))
    }
}

/// Whether `position` can be the next turn of the game that was at `last`. Some clients send no
/// history, or only that since the last capture, so any other set-up can be.
fn follows(position: &Position, last: Checkpoint) -> bool {
    if position.passes_through(last) {
        position.plies() == last.plies + 2
    } else {
        position.start_fen().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::clock::{self, Deadlines};

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    /// The engine's turns in a long game.
    fn turns() -> impl Iterator<Item = Position> {
        let next = |position: &Position| {
            let mut position = position.clone();
            for _ in 0..2 {
                position.play(position.legal_moves()[0]).unwrap();
            }
            Some(position)
        };
        std::iter::successors(Some(Position::new("rps".parse().unwrap())), next)
    }

    /// How many moves, up to 200, a clock lasts when each takes twice its soft deadline.
    fn moves_made((mut remaining, increment): Clock, lag_of_move: impl Fn(usize) -> u64) -> usize {
        let mut lag = Lag::default();
        for (made, position) in turns().take(200).enumerate() {
            lag.start_turn(&position, (remaining, increment));
            let usable = lag.usable((remaining, increment), None, OVERHEAD);
            let clock =
                clock::Clock { remaining: usable.0, increment: usable.1, moves_to_go: None };
            let Deadlines { soft, hard } = Deadlines::on_clock(clock, OVERHEAD);
            let spent = (soft.unwrap() * 2).min(hard).max(ms(1));
            lag.end_turn(Some(spent));
            match remaining.checked_sub(spent + ms(lag_of_move(made))) {
                Some(left) => remaining = left + increment,
                None => return made,
            }
        }
        200
    }

    #[test]
    fn a_clock_lasts_for_most_of_the_moves_that_the_lag_alone_allows() {
        for (clock, lag) in [(8_000, 80), (5_000, 60), (15_000, 150), (60_000, 600), (3_000, 30)] {
            let made = moves_made((ms(clock), ms(0)), |_| lag) as u64;
            assert!(made >= clock / lag * 3 / 4, "{clock} ms with {lag} ms of lag: {made} moves");
        }
        let uneven = |made: usize| [20, 140, 60, 100][made % 4];
        assert!(moves_made((ms(8_000), ms(0)), uneven) >= 75);
        assert!(moves_made((ms(60_000), ms(0)), |_| 200) > RESERVED_MOVES as usize + 20);
    }

    #[test]
    fn an_increment_that_covers_the_lag_lasts_for_ever() {
        for (increment, lag) in [(100, 90), (1_000, 900), (500, 200)] {
            assert_eq!(moves_made((ms(4_000), ms(increment)), |_| lag), 200, "{increment} {lag}");
        }
    }

    /// The estimate after searches of 100 ms that were sent these clocks.
    fn estimate(positions: impl Iterator<Item = Position>, clocks: &[u64]) -> Duration {
        let mut lag = Lag::default();
        for (position, &clock) in positions.zip(clocks) {
            lag.start_turn(&position, (ms(clock), ms(0)));
            lag.end_turn(Some(ms(100)));
        }
        lag.estimate()
    }

    #[test]
    fn a_hitch_a_refill_or_another_game_is_no_lag() {
        assert_eq!(estimate(turns(), &[9_000, 8_850, 8_700]), ms(50));
        assert_eq!(estimate(turns(), &[9_000, 8_900, 5_000, 4_900]), ms(0));
        assert_eq!(estimate(turns(), &[1_000, 61_000, 60_900]), ms(0));
        let same_position = std::iter::repeat(turns().next().unwrap());
        assert_eq!(estimate(same_position, &[9_000, 5_000, 1_000]), ms(0));
    }

    #[test]
    fn lag_shows_in_positions_without_history() {
        let set_up = |fen| Position::from_fen(Default::default(), fen).unwrap();
        let positions = ["W:W46:B1", "W:W41:B6", "W:W36:B11"].map(set_up);
        assert_eq!(estimate(positions.into_iter(), &[9_000, 8_850, 8_700]), ms(50));
    }

    #[test]
    fn a_ponder_miss_leaves_the_reading_to_the_next_search() {
        let (mut lag, positions) = (Lag::default(), Vec::from_iter(turns().take(2)));
        for (turn, clock, spent) in [(0, 9_000, Some(100)), (1, 8_900, None), (1, 8_820, Some(5))] {
            lag.start_turn(&positions[turn], (ms(clock), ms(0)));
            lag.end_turn(spent.map(ms));
        }
        assert_eq!(lag.samples, [ms(80)]);
    }

    #[test]
    fn lag_within_the_overhead_changes_nothing() {
        let lag = Lag { samples: [OVERHEAD; 3].into(), ..Lag::default() };
        assert_eq!(lag.usable((ms(500), ms(5)), None, OVERHEAD), (ms(500), ms(5)));
    }
}

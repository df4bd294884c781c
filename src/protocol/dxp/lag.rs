//! Bounds the time that a move and its reply spend on the network.
//!
//! DXP sends no clocks, only the whole seconds that each move took. What the peer's turn lasts beyond
//! those is an upper bound on the round trip, which the peer charges to Damier's clock.

use std::time::Duration;

#[derive(Default)]
pub struct RoundTrip {
    least_bound: Option<Duration>,
    /// A peer that always thinks for half a second looks like a slow line, until it has had a move
    /// that needs no thought.
    has_seen_forced_move: bool,
}

impl RoundTrip {
    /// `seconds` is the peer's own figure for the turn, which it may have rounded up.
    pub fn observe(&mut self, turn: Duration, seconds: u16, is_forced: bool) {
        let bound = turn.saturating_sub(Duration::from_secs(seconds.saturating_sub(1).into()));
        self.least_bound = Some(self.least_bound.map_or(bound, |least| least.min(bound)));
        self.has_seen_forced_move |= is_forced;
    }

    pub fn estimate(&self) -> Duration {
        self.least_bound.filter(|_| self.has_seen_forced_move).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quickest_reply_counts_once_one_needed_no_thought() {
        let mut round_trip = RoundTrip::default();
        for (milliseconds, seconds, is_forced, estimate) in
            [(580, 0, false, 0), (3_300, 4, true, 300), (85, 0, true, 85), (700, 1, false, 85)]
        {
            round_trip.observe(Duration::from_millis(milliseconds), seconds, is_forced);
            assert_eq!(round_trip.estimate(), Duration::from_millis(estimate));
        }
    }
}

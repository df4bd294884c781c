//! The limits of one search, as a client states them.

use std::time::Duration;

use crate::Error;
use crate::engine::{Limits, Stop};
use crate::position::Position;

/// One player's clock in milliseconds. The increment is added after the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SentClock {
    /// Zero or less means that the flag is falling.
    pub time: Option<i64>,
    pub increment: Option<i64>,
}

/// The first limit reached ends the search. With none at all it lasts one second.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// In milliseconds.
    pub move_time: Option<i64>,
    /// The clocks of p1 and p2.
    pub players: [SentClock; 2],
    /// The clocks of White and Black, for clients that go by colour.
    pub colours: [SentClock; 2],
    pub moves_to_go: Option<u32>,
    /// Ends the search at a win this near, counted as the client's scores count it.
    pub mate: Option<u32>,
    /// The only moves to consider, unless it is empty.
    pub search_moves: Vec<String>,
    pub infinite: bool,
    pub ponder: bool,
    pub is_analysis: bool,
}

impl Go {
    /// What this means in a position, with the error for the first of `search_moves` that is illegal.
    pub fn limits(&self, position: &Position, stop: &Stop) -> (Limits, Option<Error>) {
        let mover = position.side_to_move();
        let by_player = self.players[mover.index()];
        let by_colour = self.colours[usize::from(mover != position.game_type().white())];
        let increment = duration(by_player.increment.or(by_colour.increment).unwrap_or(0));
        let timed = |time: Option<i64>| time.filter(|_| !self.infinite).map(duration);
        let moves: Vec<_> =
            self.search_moves.iter().map(|text| position.parse_move(text)).collect();
        let limits = Limits {
            depth: self.depth,
            nodes: self.nodes,
            move_time: timed(self.move_time),
            clock: timed(by_player.time.or(by_colour.time)).map(|time| (time, increment)),
            moves_to_go: self.moves_to_go,
            search_moves: moves.iter().flatten().copied().collect(),
            stop: stop.clone(),
            poll: None,
            is_open_ended: self.infinite,
            is_analysis: self.is_analysis,
        };
        (limits, moves.into_iter().find_map(Result::err))
    }
}

fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.try_into().unwrap_or(0))
}

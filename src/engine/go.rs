//! The limits of one search, as a client states them.

use crate::game::Side;

/// One player's clock in milliseconds. The increment is added after the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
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
    pub players: [Clock; 2],
    /// The clocks of White and Black, for clients that go by colour.
    pub colours: [Clock; 2],
    pub moves_to_go: Option<u32>,
    /// The only moves to consider, unless it is empty.
    pub search_moves: Vec<String>,
    pub infinite: bool,
    pub ponder: bool,
}

impl Go {
    /// The mover's clock, however the client named it.
    pub fn clock(&self, mover: Side, white: Side) -> Clock {
        let by_player = self.players[mover.index()];
        let by_colour = self.colours[usize::from(mover != white)];
        Clock {
            time: by_player.time.or(by_colour.time),
            increment: by_player.increment.or(by_colour.increment),
        }
    }
}

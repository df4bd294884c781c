//! The limits of one search, as a client states them.

use std::time::Duration;

use crate::game::Side;
use crate::search::Limits;
use crate::search::clock::{self, Deadlines};

/// How long a search lasts when nothing else limits it.
const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);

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
    /// The limits for the search, when `overhead` of each move is lost on the way.
    pub fn limits(&self, mover: Side, white: Side, overhead: Duration) -> Limits {
        let fixed = self.move_time.map(|time| Deadlines::fixed(duration(time), overhead));
        let Clock { time, increment } = self.clock(mover, white);
        let on_clock = time.map(duration).map(|remaining| {
            let (increment, moves_to_go) = (duration(increment.unwrap_or(0)), self.moves_to_go);
            Deadlines::on_clock(clock::Clock { remaining, increment, moves_to_go }, overhead)
        });
        let time = fixed.into_iter().chain(on_clock).reduce(Deadlines::earliest);
        let is_unlimited = self.depth.is_none() && self.nodes.is_none();
        let usual = is_unlimited.then(|| Deadlines::fixed(USUAL_MOVE_TIME, overhead));
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            time: time.or(usual).filter(|_| !self.infinite),
        }
    }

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

fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.try_into().unwrap_or(0))
}

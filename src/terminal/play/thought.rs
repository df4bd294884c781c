//! What the engine is asked during a game, and how long it may take.

use std::io;
use std::time::{Duration, Instant};

use super::game::TimedGame;
use super::settings::Settings;
use crate::engine::Limits;
use crate::terminal::screen::thinker::{Search, Thinker};

const GLANCE: Duration = Duration::from_millis(150);
const HINT_TIME: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Move,
    Hint,
    /// A score for the evaluation bar.
    Score,
    /// The answer to the offer of a draw.
    Draw,
}

pub struct Thought {
    pub aim: Aim,
    pub started: Instant,
    /// About how long it will take.
    pub allowance: Duration,
    pub search: Search,
}

/// The opponent, and an adviser that is always at full strength.
pub struct Engines([Thinker; 2]);

impl Engines {
    pub fn start() -> io::Result<Self> {
        Ok(Self([Thinker::start()?, Thinker::start()?]))
    }

    pub fn think(&self, aim: Aim, game: &TimedGame, settings: &Settings) -> Thought {
        let ((limits, allowance), [opponent, adviser]) = (limit(aim, game, settings), &self.0);
        let search = match aim {
            Aim::Move => opponent.think(game.position(), settings.of_opponent(), limits),
            _ => adviser.think(game.position(), settings.at_full_strength(), limits),
        };
        Thought { aim, started: Instant::now(), allowance, search }
    }
}

fn limit(aim: Aim, game: &TimedGame, settings: &Settings) -> (Limits, Duration) {
    let time = match (aim, game.clock) {
        (Aim::Move, Some(clock)) => {
            let time = game.time(game.mover());
            // The screen looks for the move only now and then, and that time is the engine's too.
            let left = time.saturating_sub(Duration::from_millis(50));
            return (Limits::default().clock(left, clock.increment), time / 20 + clock.increment);
        }
        (Aim::Move, None) => settings.move_time,
        (Aim::Hint | Aim::Draw, _) => HINT_TIME,
        (Aim::Score, _) => GLANCE,
    };
    (Limits::default().time(time), time)
}

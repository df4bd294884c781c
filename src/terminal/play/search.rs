//! What the engine is asked during a game, and how long it may take.

use std::io;
use std::time::{Duration, Instant};

use super::settings::Settings;
use crate::terminal::screen::engine;
use crate::{BackgroundEngine, BestMove, Error, Job, Limits, LiveGame};

const EVALUATION_TIME: Duration = Duration::from_millis(150);
const HINT_TIME: Duration = Duration::from_millis(700);
/// The screen looks for the engine's move only now and then, and that time is on its clock too.
const SCREEN_LAG: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Move,
    Hint,
    /// A score for the evaluation bar.
    Evaluation,
    /// The answer to the offer of a draw.
    Draw,
}

pub struct Search {
    pub purpose: Purpose,
    pub started: Instant,
    pub expected_time: Duration,
    pub job: Job<Option<BestMove>>,
    /// It is shown at the end, where no other message wipes it out.
    pub warning: Option<Error>,
}

pub struct Engines {
    opponent: BackgroundEngine,
    /// Always at full strength.
    adviser: BackgroundEngine,
}

impl Engines {
    pub fn start() -> io::Result<Self> {
        Ok(Self { opponent: engine::start()?, adviser: engine::start()? })
    }

    pub fn search(&self, purpose: Purpose, game: &LiveGame, settings: &Settings) -> Search {
        let (limits, expected_time) = limits(purpose, game, settings);
        let (background, options) = match purpose {
            Purpose::Move => (&self.opponent, settings.options.clone()),
            _ => (&self.adviser, settings.at_full_strength()),
        };
        let position = game.board().position().clone();
        let job = background.run(move |engine, stop, report| {
            engine::configure(engine, options, &position, report);
            engine.think(&position, &limits.until(stop), report)
        });
        Search { purpose, started: Instant::now(), expected_time, job, warning: None }
    }
}

fn limits(purpose: Purpose, game: &LiveGame, settings: &Settings) -> (Limits, Duration) {
    let time = match (purpose, game.time_control()) {
        (Purpose::Move, Some(clock)) => {
            let time = game.time(game.board().position().side_to_move());
            let limits = Limits::default().clock(time.saturating_sub(SCREEN_LAG), clock.increment);
            return (limits, time / 20 + clock.increment);
        }
        (Purpose::Move, None) => settings.move_time,
        (Purpose::Hint | Purpose::Draw, _) => HINT_TIME,
        (Purpose::Evaluation, _) => EVALUATION_TIME,
    };
    (Limits::default().time(time), time)
}

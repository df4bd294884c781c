//! The engine, on a thread of its own so that the screen stays alive.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use super::game::TimedGame;
use super::settings::Settings;
use crate::engine::{Engine, Limits, Line, Report, Stop};
use crate::rules::{Move, Position};
use crate::{Error, workers};

const GLANCE: Duration = Duration::from_millis(150);
const HINT_TIME: Duration = Duration::from_millis(700);
/// The options that make a player of the engine. Advice comes at full strength.
const HANDICAPS: [&str; 3] = ["Skill", "Strategy", "ModelFile"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Move,
    Hint,
    /// A score for the evaluation bar.
    Score,
}

type OptionValues = BTreeMap<&'static str, String>;

struct Question {
    aim: Aim,
    options: OptionValues,
    position: Position,
    limits: Limits,
    news: Sender<News>,
}

enum News {
    Report(Report),
    Done(Option<Move>),
}

/// A search under way. Dropping it stops the search.
pub struct Thought {
    pub aim: Aim,
    pub started: Instant,
    /// About how long it will take.
    pub allowance: Duration,
    /// The best line so far.
    pub line: Option<Line>,
    pub warning: Option<Error>,
    pub is_done: bool,
    pub best: Option<Move>,
    stop: Stop,
    news: Receiver<News>,
}

impl Thought {
    /// Takes in what the engine has said since the last call.
    pub fn listen(&mut self) -> io::Result<()> {
        while !self.is_done {
            match self.news.try_recv() {
                Ok(News::Report(Report::Line(line))) if line.rank == 1 => self.line = Some(line),
                Ok(News::Report(Report::Line(_))) => {}
                Ok(News::Report(Report::Warning(error))) => self.warning = Some(error),
                Ok(News::Done(best)) => (self.is_done, self.best) = (true, best),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    return Err(io::Error::other("the engine failed"));
                }
            }
        }
        Ok(())
    }

    /// Asks for the best move so far.
    pub fn hurry(&self) {
        self.stop.stop();
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.hurry();
    }
}

pub struct Thinker(Sender<Question>);

impl Thinker {
    pub fn start() -> io::Result<Self> {
        let (questions, inbox) = channel();
        workers::spawn(|| work(inbox))?;
        Ok(Self(questions))
    }

    pub fn think(&self, aim: Aim, game: &TimedGame, settings: &Settings) -> Thought {
        let ((limits, allowance), stop) = (limit(aim, game, settings), Stop::default());
        let mut options = settings.options.clone();
        options.retain(|name, _| aim == Aim::Move || !HANDICAPS.contains(name));
        let (position, limits, (sender, news)) =
            (game.position().clone(), limits.until(&stop), channel());
        // If the thread has died, the closed channel of news will tell.
        let _ = self.0.send(Question { aim, options, position, limits, news: sender });
        let (line, warning, is_done, best) = Default::default();
        Thought {
            aim,
            started: Instant::now(),
            allowance,
            line,
            warning,
            is_done,
            best,
            stop,
            news,
        }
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
        (Aim::Hint, _) => HINT_TIME,
        (Aim::Score, _) => GLANCE,
    };
    (Limits::default().time(time), time)
}

fn work(inbox: Receiver<Question>) {
    // The opponent and the adviser, each with the options that it was made with.
    let mut engines: [Option<(Engine, OptionValues)>; 2] = [None, None];
    for question in inbox {
        let tell = |news| drop(question.news.send(news));
        let engine = &mut engines[usize::from(question.aim != Aim::Move)];
        match engine_for(&question, engine) {
            Ok(engine) => {
                let best = engine.think(&question.position, &question.limits, |report| {
                    tell(News::Report(report))
                });
                tell(News::Done(best.map(|best| best.mv)));
            }
            Err(error) => {
                [News::Report(Report::Warning(error)), News::Done(None)].into_iter().for_each(tell)
            }
        }
    }
}

fn engine_for<'a>(
    Question { options, position, .. }: &Question,
    kept: &'a mut Option<(Engine, OptionValues)>,
) -> Result<&'a mut Engine, Error> {
    kept.take_if(|(_, old)| old != options);
    let (engine, _) = match kept {
        Some(kept) => kept,
        None => {
            let mut engine = Engine::for_game(position.game_type());
            options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
            kept.insert((engine, options.clone()))
        }
    };
    if position.plies() < 2 {
        // This is a new game, which deserves a new seed.
        engine.new_game();
    }
    Ok(engine)
}

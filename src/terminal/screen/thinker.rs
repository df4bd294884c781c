//! An engine on a thread of its own, so that the screen stays alive.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use crate::engine::{Engine, Limits, Line, Report, Stop};
use crate::rules::{Move, Position};
use crate::{Error, workers};

/// The engine's options that were set, by their declared names.
pub type OptionValues = BTreeMap<&'static str, String>;

struct Question {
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
pub struct Search {
    /// The latest, best first.
    pub lines: Vec<Line>,
    pub warning: Option<Error>,
    pub is_done: bool,
    pub best: Option<Move>,
    stop: Stop,
    news: Receiver<News>,
}

impl Search {
    /// Takes in what the engine has said since the last call.
    pub fn listen(&mut self) -> io::Result<()> {
        while !self.is_done {
            match self.news.try_recv() {
                Ok(News::Report(Report::Line(line))) => match self.lines.get_mut(line.rank - 1) {
                    Some(older) => *older = line,
                    None => self.lines.push(line),
                },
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

impl Drop for Search {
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

    /// Without a limit, it goes on for as long as the search is kept.
    pub fn think(&self, position: &Position, options: OptionValues, limits: Limits) -> Search {
        let (stop, (sender, news)) = (Stop::default(), channel());
        let (position, limits) = (position.clone(), limits.until(&stop));
        // If the thread has died, the closed channel of news will tell.
        let _ = self.0.send(Question { options, position, limits, news: sender });
        Search { lines: Vec::new(), warning: None, is_done: false, best: None, stop, news }
    }
}

fn work(inbox: Receiver<Question>) {
    let mut kept = None;
    for question in inbox {
        let tell = |news| drop(question.news.send(news));
        let best = engine_for(&question, &mut kept).map(|engine| {
            engine.think(&question.position, &question.limits, |report| tell(News::Report(report)))
        });
        let best = best.map_err(|error| tell(News::Report(Report::Warning(error))));
        tell(News::Done(best.ok().flatten().map(|best| best.mv)));
    }
}

/// An engine keeps what it has learnt, unless an option has gone back to its default.
fn engine_for<'a>(
    Question { options, position, .. }: &Question,
    kept: &'a mut Option<(Engine, OptionValues)>,
) -> Result<&'a mut Engine, Error> {
    kept.take_if(|(_, old)| old.keys().any(|name| !options.contains_key(name)));
    let (engine, old) =
        kept.get_or_insert_with(|| (Engine::for_game(position.game_type()), OptionValues::new()));
    for (&name, value) in options {
        if old.get(name) != Some(value) {
            engine.set_option(name, value)?;
            old.insert(name, value.clone());
        }
    }
    if position.plies() < 2 {
        // This is a new game, which deserves a new seed.
        engine.new_game();
    }
    Ok(engine)
}

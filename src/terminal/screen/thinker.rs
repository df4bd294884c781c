//! An engine on a thread of its own, so that the screen stays alive.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use crate::engine::{Engine, Limits, Line, Report, Stop};
use crate::games::draughts::endgame::Verdict;
use crate::position::{Move, Position};
use crate::{Error, workers};

/// The engine's options that were set, by their declared names.
pub type OptionValues = BTreeMap<&'static str, String>;

struct Question {
    options: OptionValues,
    position: Position,
    /// None for analysis.
    limits: Option<Limits>,
    stop: Stop,
    news: Sender<News>,
}

enum News {
    Report(Report),
    Table(Vec<(Move, Verdict)>),
    Done(Option<Move>),
}

/// A search under way. Dropping it stops the search.
pub struct Search {
    /// The latest, best first.
    pub lines: Vec<Line>,
    /// In analysis, what the endgame tables say of every move. Each then gets a line.
    pub table: Option<Vec<(Move, Verdict)>>,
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
                Ok(News::Table(moves)) => self.table = Some(moves),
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

    pub fn think(&self, position: &Position, options: OptionValues, limits: Limits) -> Search {
        self.ask(position.clone(), options, Some(limits))
    }

    /// It goes on for as long as the search is kept.
    pub fn analyse(&self, position: &Position, options: OptionValues) -> Search {
        self.ask(position.clone(), options, None)
    }

    fn ask(&self, position: Position, options: OptionValues, limits: Option<Limits>) -> Search {
        let (stop, (sender, news)) = (Stop::default(), channel());
        // If the thread has died, the closed channel of news will tell.
        let _ =
            self.0.send(Question { options, position, limits, stop: stop.clone(), news: sender });
        let (lines, table, warning, is_done, best) = Default::default();
        Search { lines, table, warning, is_done, best, stop, news }
    }
}

/// An engine, with the options that were set in it.
type Kept = Option<(Engine, OptionValues)>;

fn work(inbox: Receiver<Question>) {
    let mut kept = None;
    for mut question in inbox {
        let best = question.answer(&mut kept).map_err(|error| question.warn(error));
        question.tell(News::Done(best.ok().flatten()));
    }
}

impl Question {
    fn answer(&mut self, kept: &mut Kept) -> Result<Option<Move>, Error> {
        if self.limits.is_none() {
            if self.stop.is_stopped() {
                return Ok(None);
            }
            let table = engine_for(self, kept)?.table_moves(&self.position);
            if let Ok(Some(moves)) = table.map_err(|error| self.warn(error)) {
                self.options.insert("MultiPV", moves.len().max(1).to_string());
                self.tell(News::Table(moves));
            }
        }
        let limits = self.limits.take().unwrap_or_default().until(&self.stop);
        let report = |report| self.tell(News::Report(report));
        Ok(engine_for(self, kept)?.think(&self.position, &limits, report).map(|best| best.mv))
    }

    fn tell(&self, news: News) {
        let _ = self.news.send(news);
    }

    fn warn(&self, error: Error) {
        self.tell(News::Report(Report::Warning(error)));
    }
}

/// An engine keeps what it has learnt, unless an option has gone back to its default.
fn engine_for<'a>(
    Question { options, position, .. }: &Question,
    kept: &'a mut Kept,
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

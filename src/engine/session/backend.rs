//! What a session serves: an engine, and the game that its client has sent.

use std::cmp::Ordering;

use crate::Error;
use crate::engine::options::{self, OptionType};
use crate::engine::{Answer, BestMove, Engine, Event, Go, Query, Report, Scoresheet, Stop};
use crate::types::{Evaluation, Side};

/// Reductions can hide a win from a search that is only as deep as the win is long.
const MATE_MARGIN: u32 = 4;

pub struct Backend {
    pub engine: Engine,
    pub sheet: Scoresheet,
    /// After `uci`, `go mate` counts moves and not plies.
    pub counts_moves: bool,
}

impl Backend {
    pub fn new(engine: Engine) -> Self {
        Self { sheet: Scoresheet::new(engine.game_type()), engine, counts_moves: false }
    }

    /// Sets an option and returns its declared name.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<&'static str, Error> {
        let option = options::find(name)?;
        self.engine.set_option(name, value)?;
        if matches!(option.kind, OptionType::Game | OptionType::Variant) {
            self.sheet = Scoresheet::new(self.engine.game_type());
        }
        Ok(option.name)
    }

    pub fn new_game(&mut self) {
        self.engine.new_game();
        self.sheet = Scoresheet::new(self.engine.game_type());
    }

    pub fn prepare(&mut self) -> Result<(), Error> {
        self.engine.prepare(self.sheet.game_type())
    }

    /// The engine must be prepared, or what it could not load goes unreported.
    pub fn answer(&mut self, query: Query) -> Answer {
        let Some(position) = self.sheet.position() else {
            let is_truth = matches!(query, Query::FirstToMove | Query::GameOver);
            return if is_truth { Answer::Truth(true) } else { Answer::None };
        };
        let mover = position.side_to_move();
        match query {
            Query::FirstToMove => Answer::Truth(mover == Side::First),
            Query::GameOver => Answer::Truth(self.sheet.outcome().is_some()),
            Query::Result => self.sheet.outcome().map_or(Answer::None, Answer::Result),
            Query::Moves => Answer::Moves(self.sheet.legal_moves()),
            Query::Fen => position.fen().map_or(Answer::None, Answer::Fen),
            Query::Eval => self.engine.evaluate(position).map_or(Answer::None, Answer::Score),
            Query::Book => match self.engine.book_moves(position).unwrap_or_default()[..] {
                [] => Answer::None,
                ref lines => Answer::Moves(lines.iter().map(|(line, _)| line[0]).collect()),
            },
            Query::Table => match self.engine.table_value(position) {
                Ok(Some(result)) => Answer::Table(match result.winner() {
                    None => Ordering::Equal,
                    Some(winner) if winner == mover => Ordering::Greater,
                    Some(_) => Ordering::Less,
                }),
                _ => Answer::None,
            },
        }
    }

    pub fn go(&mut self, go: &Go, stop: &Stop, show: &(dyn Fn(Event) + Sync)) -> Option<BestMove> {
        let warn = |error: Error| show(Event::Error(error.to_string()));
        let is_multi_pv = self.engine.options().multi_pv > 1;
        show(Event::Thinking { game: self.sheet.game_type(), is_multi_pv });
        let Some(position) = self.sheet.playable() else {
            self.prepare().unwrap_or_else(warn);
            return None;
        };
        let (mut limits, refused) = go.limits(position, stop);
        let mate_plies = go.mate.map(|mate| {
            if self.counts_moves { mate.saturating_mul(2).saturating_sub(1) } else { mate }
        });
        limits.depth = go.depth.or(mate_plies.map(|plies| plies.saturating_add(MATE_MARGIN)));
        if let Some(error) = refused.filter(|_| !position.legal_moves().is_empty()) {
            show(Event::Error(format!("searchmoves: {error}")));
        }
        let best = self.engine.think(position, &limits, |report| match report {
            Report::Line(line) => {
                line.forecast.inspect(|forecast| show(Event::Text(forecast.to_string())));
                if let (Some(Evaluation::WinIn(plies)), Some(wanted)) =
                    (line.evaluation, mate_plies)
                    && plies <= wanted
                    && !go.infinite
                    && !stop.is_pondering()
                {
                    stop.stop();
                }
                show(Event::Info(line));
            }
            Report::Warning(error) => warn(error),
        })?;
        Some(BestMove { ponder: best.ponder.filter(|_| self.engine.options().ponder), ..best })
    }

    /// Shows the leaves below each legal move until it is stopped, and returns their sum.
    pub fn perft(&self, depth: u32, stop: &Stop, show: &dyn Fn(Event)) -> u64 {
        let Some(mut position) = self.sheet.playable().cloned() else { return 0 };
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            if let Err(error) = position.play(mv) {
                show(Event::Error(error.to_string()));
                break;
            }
            let Some(leaves) = position.perft(depth - 1, None, &stop.signals().stop) else {
                show(Event::Text("perft was stopped: the total is of the moves above".into()));
                break;
            };
            position.undo();
            total += leaves;
            show(Event::PerftMove { mv, leaves });
        }
        total
    }
}

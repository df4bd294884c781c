//! The engine on its thread. Each call returns a [`Task`] at once.

use damier::{BackgroundEngine, BestMove, GameType, Limits, Report, Review, Stop};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::Board;
use crate::errors::{OrRaise, value_error};
use crate::limits::limits;
use crate::moves::Move;
use crate::options::Settings;
use crate::review::review_to_python;
use crate::score::Score;
use crate::task::{Answer, Root, Task};
use crate::tree::Tree;
use crate::values::class;

/// What `damier.Engine` wraps.
#[pyclass(module = "damier._native", frozen)]
pub struct Engine {
    /// `None` only while it is being dropped.
    background: Option<BackgroundEngine>,
    process: u32,
}

impl Drop for Engine {
    fn drop(&mut self) {
        // After a fork the thread is the parent's, and a wait for it would never end.
        if self.process != std::process::id() {
            std::mem::forget(self.background.take());
        }
    }
}

impl Engine {
    /// Queues `work`. `convert` makes its value one of Python's.
    fn start<T: Send + 'static>(
        &self,
        lines_from: Option<Root>,
        work: impl FnOnce(&mut damier::Engine, &Stop, &mut dyn FnMut(Report)) -> T + Send + 'static,
        convert: impl Fn(Python, &T) -> PyResult<Py<PyAny>> + Send + 'static,
    ) -> Task {
        let background = self.background.as_ref().expect("it is there until the drop");
        let stop = Stop::default();
        let flag = stop.clone();
        let job = background.run(move |engine, _, report| -> Answer {
            let value = work(engine, &flag, report);
            Box::new(move |py| convert(py, &value))
        });
        Task::new(job, stop, lines_from)
    }

    /// Queues a quick question about a position.
    fn ask<T: Send + 'static>(
        &self,
        board: &Board,
        question: fn(&mut damier::Engine, &damier::Position) -> Result<T, damier::Error>,
        convert: fn(Python, &Root, &T) -> PyResult<Py<PyAny>>,
    ) -> Task {
        let (root, position) = (root_of(board), board.position.clone());
        self.start(
            None,
            move |engine, _, _| question(engine, &position),
            move |py, answer| convert(py, &root, answer.as_ref().map_err(Clone::clone).or_raise()?),
        )
    }
}

fn root_of(board: &Board) -> Root {
    Root { position: board.position.clone(), history: board.history.clone() }
}

/// Lets a task's flag end a search, without lifting the default limit as `Limits::until` would.
fn stopped_by(limits: Limits, stop: &Stop) -> Limits {
    let stop = stop.clone();
    limits.poll(move || stop.is_stopped())
}

fn play_result(py: Python, root: &Root, best: Option<&BestMove>) -> PyResult<Py<PyAny>> {
    let moves = Vec::from_iter(best.into_iter().flat_map(|it| [Some(it.mv), it.ponder]).flatten());
    let mut moves = Move::line(&root.history, &moves).into_iter();
    let lines = best.into_iter().flat_map(|best| &best.lines).map(|line| root.line(py, line));
    let lines = lines.collect::<PyResult<Vec<_>>>()?;
    Ok(class(py, "PlayResult")?.call1((moves.next(), moves.next(), lines))?.unbind())
}

fn root_moves(board: &Board, given: &[Bound<PyAny>]) -> PyResult<Vec<damier::Move>> {
    if given.is_empty() {
        return Err(value_error("root_moves is empty"));
    }
    let legal = |mv| {
        let mv = Move::from_python(&board.position, mv)?;
        board.position.clone().play(mv).or_raise().map(|()| mv)
    };
    given.iter().map(legal).collect()
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> PyResult<Self> {
        let background = BackgroundEngine::new(damier::Engine::for_game(GameType::default()))?;
        Ok(Self { background: Some(background), process: std::process::id() })
    }

    fn configure(&self, options: &Bound<PyDict>) -> PyResult<Task> {
        let settings = Settings::read(options)?;
        Ok(self.start(
            None,
            move |engine, _, _| settings.apply(engine),
            |py, applied| applied.clone().or_raise().map(|()| py.None()),
        ))
    }

    fn new_game(&self) -> Task {
        self.start(None, |engine, _, _| engine.new_game(), |py, ()| Ok(py.None()))
    }

    /// `purpose` is "play", "analyse", or "stream" for an analysis that reports its lines and needs
    /// no limit.
    fn search(
        &self,
        board: &Board,
        limit: &Bound<PyAny>,
        multipv: Option<i64>,
        moves: Option<Vec<Bound<PyAny>>>,
        purpose: &str,
    ) -> PyResult<Task> {
        let (is_play, is_stream) = (purpose == "play", purpose == "stream");
        let mut limits = limits(limit, &board.position)?;
        if is_stream {
            limits = limits.infinite();
        }
        if let Some(moves) = moves {
            limits = limits.search_moves(&root_moves(board, &moves)?);
        }
        if multipv.is_some_and(|lines| lines < 1) {
            return Err(value_error("multipv is a whole number from 1"));
        }
        let (root, position) = (root_of(board), board.position.clone());
        let most_lines = position.legal_moves().len().max(1);
        let search = move |engine: &mut damier::Engine, stop: &Stop, report: &mut dyn FnMut(_)| {
            let own_options = engine.options().clone();
            engine.configure(|options| {
                options.own_book &= is_play;
                if let Some(lines) = multipv {
                    options.multi_pv = most_lines.min(lines as usize);
                }
            })?;
            let best = engine.think(&position, &stopped_by(limits, stop), |news| {
                if is_stream || !matches!(news, Report::Line(_)) {
                    report(news);
                }
            });
            engine.set_options(own_options).map(|()| best)
        };
        Ok(self.start(is_stream.then(|| root.clone()), search, move |py, best| {
            play_result(py, &root, best.as_ref().map_err(Clone::clone).or_raise()?.as_ref())
        }))
    }

    fn evaluate(&self, board: &Board) -> Task {
        self.ask(board, damier::Engine::evaluate, |py, root, &evaluation| {
            Score::of_mover(&root.position, evaluation).into_py_any(py)
        })
    }

    fn book_moves(&self, board: &Board) -> Task {
        self.ask(board, damier::Engine::book_moves, |py, root, entries| {
            let convert = |entry: &damier::BookMove| {
                class(py, "BookMove")?.call1((
                    Move::new(&root.history, entry.mv),
                    Score::of_mover(&root.position, entry.evaluation),
                    Move::line(&root.history, &entry.pv),
                    entry.results.map(|results| (results.wins, results.draws, results.losses)),
                ))
            };
            entries.iter().map(convert).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        })
    }

    fn table_value(&self, board: &Board) -> Task {
        self.ask(board, damier::Engine::table_value, |py, root, result| {
            let word = result.map(|result| match result.winner() {
                None => "draw",
                Some(side) if side == root.position.side_to_move() => "win",
                Some(_) => "loss",
            });
            word.into_py_any(py)
        })
    }

    fn table_moves(&self, board: &Board) -> Task {
        self.ask(board, damier::Engine::table_moves, |py, root, moves| {
            let moves = moves.iter().flatten();
            let worded =
                moves.map(|(mv, value)| (Move::new(&root.history, *mv), value.to_string()));
            Vec::from_iter(worded).into_py_any(py)
        })
    }

    fn review(&self, game: &Tree, limit: &Bound<PyAny>) -> PyResult<Task> {
        let limits = limits(limit, &game.tree.position(game.tree.root()))?;
        let mut review = Review::new(game.tree.clone());
        Ok(self.start(
            None,
            move |engine, stop, _| review.run(engine, &stopped_by(limits, stop)).map(|()| review),
            review_to_python,
        ))
    }
}

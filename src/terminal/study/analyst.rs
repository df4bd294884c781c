//! The engine that follows the board, and the lines that it offers.

use std::io;
use std::time::Duration;

use crate::terminal::screen::engine;
use crate::{
    BackgroundEngine, Board, Error, Job, Limits, Line, Move, Options, Position, Report, TablePath,
    TableValue, table_words,
};

const MAX_LINES: usize = 20;
/// No longer build of tables is suggested: a night's work for one core.
const MAX_BUILD_TIME: Duration = Duration::from_secs(8 * 3600);

/// Empty unless the tables hold the position.
type TableMoves = Vec<(Move, TableValue)>;

/// A line that a pane offers to play.
#[derive(Clone)]
pub struct Choice {
    /// At least one.
    pub moves: Vec<Move>,
    /// Its score, or its games' results.
    pub label: String,
}

/// The analysis of one position.
struct Analysis {
    /// It runs before the search, and then gives way to `table`.
    table_job: Option<Job<TableMoves>>,
    table: TableMoves,
    search: Job<()>,
}

pub struct Analyst {
    pub is_on: bool,
    options: Options,
    analysis: Option<Analysis>,
    engine: BackgroundEngine,
}

impl Analyst {
    pub fn start(options: Options) -> io::Result<Self> {
        Ok(Self { is_on: true, options, analysis: None, engine: engine::start()? })
    }

    /// Starts an analysis unless there is one, and takes in its reports. It gives any warning.
    pub fn run(&mut self, position: &Position) -> Option<Error> {
        if !self.is_on {
            self.stop();
            return None;
        }
        let mut analysis = self.analysis.take().unwrap_or_else(|| self.analyse(position));
        let mut warning = analysis.table_job.as_mut().and_then(engine::poll);
        match analysis.table_job.take_if(|job| job.is_done()).map(Job::wait) {
            Some(Ok(table)) => analysis.table = table,
            Some(Err(error)) => warning = Some(error),
            None => {}
        }
        warning = engine::poll(&mut analysis.search).or(warning);
        self.analysis = Some(analysis);
        warning
    }

    fn analyse(&self, position: &Position) -> Analysis {
        let table_job = Some(self.look_up(position));
        let (position, mut options) = (position.clone(), self.options.clone());
        let search = self.engine.run(move |engine, stop, report| {
            if stop.is_stopped() {
                return;
            }
            // In a table ending every move gets a line.
            if let Ok(Some(moves)) = engine.table_moves(&position) {
                options.multi_pv = moves.len().max(1);
            }
            engine::configure(engine, options, &position, report);
            engine.think(&position, &Limits::default().until(stop), report);
        });
        Analysis { table_job, table: Vec::new(), search }
    }

    fn look_up(&self, position: &Position) -> Job<TableMoves> {
        let (position, options) = (position.clone(), self.options.clone());
        self.engine.run(move |engine, _, report| {
            let table = engine.set_options(options).and_then(|()| engine.table_moves(&position));
            table.map_err(|error| report(Report::Warning(error))).ok().flatten().unwrap_or_default()
        })
    }

    pub fn stop(&mut self) {
        self.analysis = None;
    }

    /// The engine, for other work than analysis.
    pub fn idle_engine(&mut self) -> &BackgroundEngine {
        self.stop();
        &self.engine
    }

    /// It waits for the answer.
    pub fn table_moves(&mut self, position: &Position) -> TableMoves {
        self.stop();
        self.look_up(position).wait().unwrap_or_default()
    }

    pub fn add_lines(&mut self, more: isize) {
        self.options.multi_pv =
            self.options.multi_pv.saturating_add_signed(more).clamp(1, MAX_LINES);
        self.is_on = true;
        self.stop();
    }

    pub fn is_starting(&self) -> bool {
        self.analysis
            .as_ref()
            .is_some_and(|it| it.search.lines().is_empty() && !it.search.is_done())
    }

    pub fn best(&self) -> Option<&Line> {
        self.analysis.as_ref()?.search.lines().first()
    }

    pub fn is_in_tables(&self) -> bool {
        self.analysis.as_ref().is_some_and(|analysis| !analysis.table.is_empty())
    }

    /// The best lines, or in a table ending every move.
    pub fn choices(&self, board: &Board) -> Vec<Choice> {
        let Some(Analysis { search, table, .. }) = &self.analysis else { return Vec::new() };
        let of_line = |line: &Line| {
            let label = board.naming().lead(board.position().side_to_move(), line.evaluation?);
            (!line.pv.is_empty()).then(|| Choice { moves: line.pv.clone(), label })
        };
        let of_table = |&(mv, value): &(Move, TableValue)| {
            let line = search.lines().iter().find(|line| line.pv.first() == Some(&mv));
            let label = table_words(value, line.and_then(|line| line.evaluation));
            Choice { moves: line.map_or(vec![mv], |line| line.pv.clone()), label }
        };
        if table.is_empty() {
            search.lines().iter().take(self.options.multi_pv).filter_map(of_line).collect()
        } else {
            table.iter().map(of_table).collect()
        }
    }

    /// The command that builds the tables which would settle a position that these do not, and its cost.
    pub fn missing_tables(&self, position: &Position) -> Option<String> {
        let (game, pieces) = (position.game_type(), position.pieces().count());
        let cost = game.table_cost(pieces).filter(|cost| cost.time <= MAX_BUILD_TIME)?;
        let folder = match &self.options.table_path {
            _ if self.best().is_none() || self.is_in_tables() => return None,
            TablePath::Off => return None,
            TablePath::Folder(folder) => format!(" --folder {}", folder.display()),
            _ => String::new(),
        };
        Some(format!("damier tables build --game {game} --pieces {pieces}{folder} ({cost})"))
    }
}

//! The moves that the engine, the tables and the book offer in a position.

use std::time::Duration;

use damier::{
    Board, BookResults, Engine, Limits, Line, Move, Report, TableValue, table_words,
    winning_chances,
};
use serde::Serialize;

use crate::view::MoveView;
use crate::{Result, host, record};

/// A board that is left alone should not drain a battery.
const MAX_TIME: Duration = Duration::from_secs(90);
/// It tells the engine that this is no game in which the book may answer.
const MAX_DEPTH: u32 = 99;

/// A line that can be played on the board.
#[derive(Serialize)]
pub struct Choice {
    first: MoveView,
    moves: Vec<String>,
    /// The moves with their numbers.
    text: String,
    verdict: String,
    /// The mover's wins, draws and losses with it.
    results: Option<[u32; 3]>,
}

impl Choice {
    /// `rest` follows `first`.
    fn new(board: &Board, first: Move, rest: &[Move], verdict: String) -> Self {
        let (naming, moves) = (board.naming(), [&[first], rest].concat());
        let text = naming.numbered(board.game().ply_at(board.node()), &moves).join(" ");
        let (first, moves) = (MoveView::of(naming, first), record::move_texts(moves));
        Self { first, moves, text, verdict, results: None }
    }

    pub fn played(board: &Board, mv: Move, results: BookResults) -> Self {
        let BookResults { games, wins, draws, losses, .. } = results;
        let verdict = format!("{games} game{}", if games == 1 { "" } else { "s" });
        Self { results: Some([wins, draws, losses]), ..Self::new(board, mv, &[], verdict) }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    choices: Vec<Choice>,
    is_from_tables: bool,
    /// White's, from -1 to 1.
    chances: Option<f64>,
    depth: u32,
    nodes_per_second: f64,
}

impl Analysis {
    fn of(board: &Board, lines: &[Line], table: Option<&[(Move, TableValue)]>) -> Self {
        let (naming, mover) = (board.naming(), board.position().side_to_move());
        let of_line = |line: &Line| {
            let (&first, rest) = line.pv.split_first()?;
            Some(Choice::new(board, first, rest, naming.lead(mover, line.evaluation?)))
        };
        let of_table = |&(mv, value): &(Move, TableValue)| {
            let line = lines.iter().find(|line| line.pv.first() == Some(&mv));
            let verdict = table_words(value, line.and_then(|line| line.evaluation));
            Choice::new(board, mv, line.map_or(&[], |line| &line.pv[1..]), verdict)
        };
        let best = lines.first();
        let for_white = |score: f64| if mover == naming.white() { score } else { -score };
        Self {
            choices: match table {
                Some(moves) => moves.iter().map(of_table).collect(),
                None => lines.iter().filter_map(of_line).collect(),
            },
            is_from_tables: table.is_some(),
            chances: best.and_then(|line| line.evaluation).map(winning_chances).map(for_white),
            depth: best.map_or(0, |line| line.depth),
            nodes_per_second: best
                .map_or(0.0, |it| it.nodes as f64 / it.time.as_secs_f64().max(0.001)),
        }
    }
}

/// Reports each new line, and gives the last ones.
pub fn run(engine: &mut Engine, board: &Board) -> Result<Analysis> {
    let (table, most) = (engine.table_moves(board.position())?, engine.options().multi_pv);
    let limits = Limits::default().time(MAX_TIME).depth(MAX_DEPTH).poll(host::is_stopped);
    let mut lines: Vec<Line> = Vec::new();
    engine.think(board.position(), &limits, |report| {
        if let Report::Line(line) = report {
            lines.retain(|older| older.pv.first() != line.pv.first());
            lines.insert((line.rank - 1).min(lines.len()), line);
            lines.truncate(most);
            host::report(Analysis::of(board, &lines, table.as_deref()));
        }
    });
    Ok(Analysis::of(board, &lines, table.as_deref()))
}

pub fn book(engine: &mut Engine, board: &Board) -> Result<Vec<Choice>> {
    let lead = |evaluation| board.naming().lead(board.position().side_to_move(), evaluation);
    let moves = engine.book_moves(board.position())?.into_iter();
    let choices = moves.map(|it| match it.results {
        Some(results) => Choice::played(board, it.mv, results),
        None => Choice::new(board, it.mv, it.pv.get(1..).unwrap_or(&[]), lead(it.evaluation)),
    });
    Ok(choices.collect())
}

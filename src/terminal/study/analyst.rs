//! The engine that follows the board, and the lines that it offers.

use std::io;

use crate::Error;
use crate::engine::Line;
use crate::games::draughts::endgame::{Verdict, has_tables};
use crate::pdn::Naming;
use crate::position::{Move, Position};
use crate::terminal::screen::thinker::{OptionValues, Search, Thinker};
use crate::types::Evaluation;

const DEFAULT_LINES: usize = 3;
const MAX_LINES: usize = 20;
/// More than the tables that are built in, and no more than a night's work.
const BUILDABLE_PIECES: std::ops::RangeInclusive<usize> = 5..=6;

/// A line that a pane offers to play.
#[derive(Clone)]
pub struct Choice {
    /// At least one.
    pub moves: Vec<Move>,
    /// What speaks for it.
    pub verdict: String,
}

pub struct Analyst {
    pub is_on: bool,
    lines: usize,
    options: OptionValues,
    thinker: Thinker,
    search: Option<Search>,
}

impl Analyst {
    pub fn start(options: OptionValues) -> io::Result<Self> {
        let lines = options.get("MultiPV").and_then(|it| it.parse().ok()).unwrap_or(DEFAULT_LINES);
        Ok(Self { is_on: true, lines, options, thinker: Thinker::start()?, search: None })
    }

    /// Starts a search unless there is one, and takes in its news. It gives any warning.
    pub fn run(&mut self, position: &Position) -> io::Result<Option<Error>> {
        if !self.is_on {
            self.stop();
            return Ok(None);
        }
        let search = self.search.get_or_insert_with(|| {
            self.options.insert("MultiPV", self.lines.to_string());
            self.thinker.analyse(position, self.options.clone())
        });
        search.listen()?;
        Ok(search.warning.take())
    }

    pub fn stop(&mut self) {
        self.search = None;
    }

    pub fn add_lines(&mut self, more: isize) {
        (self.lines, self.is_on) =
            (self.lines.saturating_add_signed(more).clamp(1, MAX_LINES), true);
        self.stop();
    }

    pub fn is_starting(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.lines.is_empty() && !search.is_done)
    }

    pub fn best(&self) -> Option<&Line> {
        self.search.as_ref()?.lines.first()
    }

    pub fn is_in_tables(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.table.is_some())
    }

    /// The best lines, or in a table ending every move.
    pub fn choices(&self, position: &Position, naming: Naming) -> Vec<Choice> {
        let Some(Search { lines, table, .. }) = &self.search else { return Vec::new() };
        let of_line = |line: &Line| {
            let verdict = naming.lead(position.side_to_move(), line.evaluation?);
            (!line.pv.is_empty()).then(|| Choice { moves: line.pv.clone(), verdict })
        };
        let of_table = |&(mv, verdict): &(Move, Verdict)| {
            let line = lines.iter().find(|line| line.pv.first() == Some(&mv));
            let verdict = in_words(verdict, line.and_then(|line| line.evaluation));
            Choice { moves: line.map_or(vec![mv], |line| line.pv.clone()), verdict }
        };
        match table {
            Some(moves) => moves.iter().map(of_table).collect(),
            None => lines.iter().filter_map(of_line).collect(),
        }
    }

    /// The command that builds the tables which would settle a position that these do not.
    pub fn missing_tables(&self, position: &Position) -> Option<String> {
        let (game, pieces) = (position.game_type(), position.pieces().count());
        let is_wanted =
            game.variant().is_some_and(has_tables) && BUILDABLE_PIECES.contains(&pieces);
        self.best().filter(|_| is_wanted && !self.is_in_tables())?;
        let folder = match self.options.get("TablePath").map(String::as_str) {
            Some("none") => return None,
            Some(folder) if !folder.is_empty() => format!(" --folder {folder}"),
            _ => String::new(),
        };
        Some(format!("damier tables build --game {game} --pieces {pieces}{folder}"))
    }
}

/// The tables count the moves to the next restart of their clock. The search may have seen the end.
fn in_words(verdict: Verdict, searched: Option<Evaluation>) -> String {
    match (verdict, searched) {
        (Verdict::Win(_), Some(Evaluation::WinIn(plies))) => {
            format!("wins in {}", plies.div_ceil(2))
        }
        (Verdict::Loss(_), Some(Evaluation::LossIn(plies))) => {
            format!("loses in {}", plies.div_ceil(2))
        }
        (Verdict::Win(plies), _) => format!("wins ({})", plies.div_ceil(2)),
        (Verdict::Loss(plies), _) => format!("loses ({})", plies.div_ceil(2)),
        (Verdict::LateWin, _) => "wins too late".into(),
        (Verdict::LateLoss, _) => "draws by count".into(),
        (Verdict::Draw, _) => "draws".into(),
    }
}

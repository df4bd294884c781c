//! The native protocol's replies, with search lines in columns and errors in plain words.

use std::io::{self, Stdout, Write};

use indicatif::HumanCount;

use crate::engine::{BestMove, Event, Line, Printer};
use crate::pdn::Naming;
use crate::position::{Move, Position};
use crate::protocol::native::NativePrinter;
use crate::protocol::nodes_per_second;
use crate::text::wrap;

const HEADING: &str = "depth     score     time          nodes   speed  line";
const DEFAULT_COLUMNS: usize = 80;

/// A search of which only the end is shown, in words.
pub enum SearchPurpose {
    /// The engine's own move.
    Move,
    Hint,
    Evaluation,
}

pub struct ReadablePrinter {
    native: NativePrinter<Stdout>,
    needs_heading: bool,
    is_multi_pv: bool,
    width: usize,
    purpose: Option<(SearchPurpose, Position)>,
}

impl ReadablePrinter {
    pub fn new() -> Self {
        let (native, width) = (NativePrinter::new(io::stdout()), DEFAULT_COLUMNS - 1);
        Self { native, needs_heading: false, is_multi_pv: false, width, purpose: None }
    }

    /// The last column stays empty, as some terminals would add a blank line after it.
    pub fn fit(&mut self, columns: Option<usize>) {
        self.width = columns.filter(|&columns| columns > 0).unwrap_or(DEFAULT_COLUMNS) - 1;
    }

    /// The next search, which is of this position, is summed up in words.
    pub fn sum_up_next_search(&mut self, purpose: SearchPurpose, position: Position) {
        self.purpose = Some((purpose, position));
    }

    pub fn print(&mut self, event: Event) -> io::Result<()> {
        let event = match (event, self.purpose.is_some()) {
            (Event::Info(_), true) => return Ok(()),
            (Event::BestMove(Some(best)), true) => {
                Event::Say(self.in_words(best).unwrap_or_default())
            }
            (event, _) => event,
        };
        if let Event::Thinking { is_multi_pv, .. } = event {
            (self.needs_heading, self.is_multi_pv) = (true, is_multi_pv);
        }
        if matches!(event, Event::Info(_)) && std::mem::take(&mut self.needs_heading) {
            self.native.print(Event::Say(HEADING.into()));
        }
        self.native.print(match event {
            Event::Info(line) => Event::Say(row(&line, self.is_multi_pv, self.width)),
            Event::Text(text) => Event::Say(text),
            Event::Error(cause) => {
                Event::Say(format!("error: {}", cause.replace(char::is_control, " ")))
            }
            event => event,
        });
        self.native.flush()
    }

    fn in_words(&mut self, best: BestMove) -> Option<String> {
        let (purpose, position) = self.purpose.take()?;
        let (naming, mover) = (Naming::usual(position.game_type()), position.side_to_move());
        if matches!(purpose, SearchPurpose::Move) {
            return Some(format!("Damier plays {}", best.mv));
        }
        let line = best.lines.first();
        let scored = line.and_then(|line| Some((line, line.evaluation?)));
        let (SearchPurpose::Evaluation, Some((line, evaluation))) = (purpose, scored) else {
            return Some(format!(
                "Hint: {}",
                line.and_then(|line| line.pv.first()).unwrap_or(&best.mv)
            ));
        };
        let lead = format!("{}, at depth {}:", naming.lead(mover, evaluation), line.depth);
        let ply = position.start().side_to_move().index() + position.plies();
        Some(wrap([lead].into_iter().chain(naming.numbered(ply, &line.pv)), self.width).join("\n"))
    }

    /// Lets the next line cover the `^C` that the terminal has shown.
    pub fn wipe_echo(&mut self) -> io::Result<()> {
        io::stdout().write_all(b"\r")
    }
}

/// One search line, with as many of its moves as fit.
fn row(line: &Line, is_multi_pv: bool, width: usize) -> String {
    let score = line.evaluation.map_or(String::new(), |evaluation| evaluation.to_string());
    let rank = if is_multi_pv { format!(".{}", line.rank) } else { String::new() };
    let depth = format!("{}{rank}", line.depth);
    let (seconds, nodes) = (line.time.as_secs_f64(), HumanCount(line.nodes).to_string());
    let speed = nodes_per_second(line.nodes, line.time) as f64 / 1e6;
    let mut row = format!("{depth:>5} {score:>9} {seconds:>7.2}s {nodes:>14} {speed:>4.1}M/s ");
    for (index, text) in line.pv.iter().map(Move::to_string).enumerate() {
        if index > 0 && row.len() + 1 + text.len() > width {
            break;
        }
        row = format!("{row} {text}");
    }
    row
}

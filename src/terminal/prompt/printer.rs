//! The native protocol's replies, with search lines in columns and errors in plain words.

use std::io::{self, Stdout, Write};

use indicatif::HumanCount;

use crate::engine::{Event, Line, Printer};
use crate::protocol::native::NativePrinter;
use crate::protocol::nodes_per_second;

const HEADING: &str = "depth     score     time          nodes   speed  line";
const WIDTH: usize = 79;

pub struct ReadablePrinter {
    native: NativePrinter<Stdout>,
    needs_heading: bool,
    is_multi_pv: bool,
}

impl ReadablePrinter {
    pub fn new() -> Self {
        Self { native: NativePrinter::new(io::stdout()), needs_heading: false, is_multi_pv: false }
    }

    pub fn print(&mut self, event: Event) -> io::Result<()> {
        if let Event::Thinking { is_multi_pv, .. } = event {
            (self.needs_heading, self.is_multi_pv) = (true, is_multi_pv);
        }
        if matches!(event, Event::Info(_)) && std::mem::take(&mut self.needs_heading) {
            self.native.print(Event::Say(HEADING.into()));
        }
        self.native.print(match event {
            Event::Info(line) => Event::Say(row(&line, self.is_multi_pv)),
            Event::Text(text) => Event::Say(text),
            Event::Error(cause) => {
                Event::Say(format!("error: {}", cause.replace(char::is_control, " ")))
            }
            event => event,
        });
        self.native.flush()
    }

    /// Lets the next line cover the `^C` that the terminal has shown.
    pub fn wipe_echo(&mut self) -> io::Result<()> {
        io::stdout().write_all(b"\r")
    }
}

/// One search line, with as many of its moves as fit.
fn row(line: &Line, is_multi_pv: bool) -> String {
    let score = line.evaluation.map_or(String::new(), |evaluation| evaluation.to_string());
    let rank = if is_multi_pv { format!(".{}", line.rank) } else { String::new() };
    let depth = format!("{}{rank}", line.depth);
    let (seconds, nodes) = (line.time.as_secs_f64(), HumanCount(line.nodes).to_string());
    let speed = nodes_per_second(line.nodes, line.time) as f64 / 1e6;
    let mut row = format!("{depth:>5} {score:>9} {seconds:>7.2}s {nodes:>14} {speed:>4.1}M/s ");
    for (index, text) in line.moves.iter().enumerate() {
        if index > 0 && row.len() + 1 + text.len() > WIDTH {
            break;
        }
        row = format!("{row} {text}");
    }
    row
}

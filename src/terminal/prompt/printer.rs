//! The native protocol's replies, with search lines in columns and errors in plain words.

use std::io::{self, Stdout, Write};

use indicatif::HumanCount;

use crate::engine::{Event, Info, Printer};
use crate::game::score;
use crate::protocol::native::NativePrinter;

const HEADING: &str = "depth     score     time          nodes   speed  line";
const WIDTH: usize = 79;

pub struct ReadablePrinter {
    native: NativePrinter<Stdout>,
    needs_heading: bool,
}

impl ReadablePrinter {
    pub fn new() -> Self {
        Self { native: NativePrinter::new(io::stdout()), needs_heading: false }
    }

    pub fn print(&mut self, event: Event) -> io::Result<()> {
        self.needs_heading |= matches!(event, Event::Thinking { .. });
        if matches!(event, Event::Info(_)) && std::mem::take(&mut self.needs_heading) {
            self.native.print(Event::Say(HEADING.into()));
        }
        self.native.print(match event {
            Event::Info(info) => Event::Say(row(&info)),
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
fn row(info: &Info) -> String {
    let score = info.score.map_or(String::new(), |score| match score::plies_to_end(score) {
        Some(plies) => format!("{} {}", if score < 0 { "loss" } else { "win" }, plies.abs()),
        None if score::is_decisive(score) => if score < 0 { "loss" } else { "win" }.into(),
        None => format!("{:+.2}", f64::from(score) / 100.0),
    });
    let depth = info.rank.map_or(info.depth.to_string(), |rank| format!("{}.{rank}", info.depth));
    let (seconds, nodes) = (info.time.as_secs_f64(), HumanCount(info.nodes).to_string());
    let speed = info.nodes_per_second() as f64 / 1e6;
    let mut row = format!("{depth:>5} {score:>9} {seconds:>7.2}s {nodes:>14} {speed:>4.1}M/s ");
    for (index, text) in info.pv.iter().enumerate() {
        if index > 0 && row.len() + 1 + text.len() > WIDTH {
            break;
        }
        row = format!("{row} {text}");
    }
    row
}

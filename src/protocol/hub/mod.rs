//! Hub, version 2: the protocol of Scan and of most draughts GUIs.
//!
//! The [`Adapter`] turns lines into a session's requests, and its printer turns events into lines.

mod adapter;
mod dialect;
mod level;
mod line;
mod pace;
mod params;
mod printer;
mod squares;

use std::io::{self, BufRead};

pub use adapter::Adapter;
pub use dialect::{Dialect, MoveNumbers};
pub use line::Line;
#[cfg(fuzzing)]
pub use pace::Output;
pub use params::hub_name;
pub use squares::{Colour, Piece, SquareMove, Squares};

use super::transport::{self, LineReader};
use crate::engine::{Core, Request, Session};

/// Speaks Hub on stdout until `quit` or the end of input. `opening` is served first: a greeting
/// that was already read, or parameters from the command line.
pub fn serve(core: Core, opening: &[Line], mut lines: LineReader<impl BufRead>) -> io::Result<()> {
    let (mut adapter, printer) = Adapter::new(pace::PacedStdout::default());
    let set_up = adapter.set_up(core.game());
    let session = Session::new(core, printer)?;
    let submit = |requests: Vec<Request>| requests.into_iter().all(|next| session.submit(next));
    let mut is_open = submit(set_up) && opening.iter().all(|line| submit(adapter.requests(line)));
    while is_open && let Some(line) = lines.next_line()? {
        is_open = submit(match line {
            transport::Line::Text(text) => {
                Line::parse(text).map_or_else(Vec::new, |line| adapter.requests(&line))
            }
            transport::Line::TooLong => vec![Request::Refuse(transport::TOO_LONG.into())],
        });
    }
    Ok(())
}

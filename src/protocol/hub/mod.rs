//! Hub, version 2: the protocol of Scan and of most draughts GUIs.
//!
//! The [`Adapter`] turns lines into a session's requests, and its printer turns events into lines.

mod adapter;
mod level;
mod line;
mod pace;
mod params;
mod printer;

use std::io::{self, BufRead};

pub use adapter::Adapter;
pub use line::HubLine;
#[cfg(any(test, fuzzing))]
pub use pace::Output;
pub use params::hub_name;

use super::transport::{self, InputLine, LineReader};
use crate::engine::{Engine, Request, Session};

/// Speaks Hub on stdout until `quit` or the end of input. `opening` is served first: a greeting
/// that was already read, or parameters from the command line.
pub fn serve(
    engine: Engine,
    opening: &[HubLine],
    mut lines: LineReader<impl BufRead>,
) -> io::Result<()> {
    let (mut adapter, printer) = Adapter::new(pace::PacedStdout::default());
    let set_up = adapter.set_up(engine.game_type());
    let session = Session::new(engine, printer)?;
    let submit = |requests: Vec<Request>| requests.into_iter().all(|next| session.submit(next));
    let mut is_open = submit(set_up) && opening.iter().all(|line| submit(adapter.requests(line)));
    while is_open && let Some(line) = lines.next_line()? {
        is_open = submit(match line {
            InputLine::Text(text) => {
                HubLine::parse(text).map_or_else(Vec::new, |line| adapter.requests(&line))
            }
            InputLine::TooLong => vec![Request::Refuse(transport::TOO_LONG.into())],
        });
    }
    Ok(())
}

//! The native protocol: UGI, which also answers to UCI. `protocol.md` is its manual.
//!
//! Commands and replies can each be both parsed and written, so a client uses the same code.

mod command;
mod cutechess;
mod go;
pub mod help;
mod printer;
mod reply;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, BufRead, Write};

pub use command::{QUERIES, parse_line, write_request};
pub use go::KEYWORDS as GO_KEYWORDS;
pub use help::COMMANDS;
pub use printer::NativePrinter;
pub use reply::{Info, Reply};

use super::transport::{InputLine, LineReader, TOO_LONG};
use crate::engine::{Engine, Request, Session};

/// Serves a client until `quit` or the end of input.
pub fn serve(
    engine: Engine,
    mut lines: LineReader<impl BufRead>,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let session = Session::new(engine, NativePrinter::new(output))?;
    while let Some(line) = lines.next_line()? {
        let requests = match line {
            InputLine::Text(text) => parse_line(text),
            InputLine::TooLong => vec![Request::Refuse(TOO_LONG.into())],
        };
        if !requests.into_iter().all(|request| session.submit(request)) {
            break;
        }
    }
    session.finish();
    Ok(())
}

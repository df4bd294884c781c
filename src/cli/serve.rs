//! `damier` with no subcommand: a protocol on stdin and stdout.

use std::io::{self, BufRead, IsTerminal};

use super::{Failure, bad_usage};
use crate::engine::{Core, catalog};
use crate::protocol::transport::{Line, LineReader};
use crate::protocol::{hub, native};
use crate::terminal::prompt;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first game: a kind of draughts such as english, or tictactoe, gomoku,
    /// mnk-ROWS-COLUMNS-K, domineering[-ROWSxCOLUMNS] or rps[-ROUNDS]
    #[arg(long, default_value = catalog::DEFAULT_GAME)]
    game: String,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let core = Core::new(&arguments.game).map_err(bad_usage)?;
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(prompt::run(core)?);
    }
    let mut lines = LineReader::new(io::stdin().lock());
    if is_greeted_with_hub(&mut lines)? {
        return Ok(hub::serve(core, &[], lines)?);
    }
    Ok(native::serve(core, lines, io::stdout())?)
}

/// Looks at the first line that is not blank, and leaves it to be read again.
fn is_greeted_with_hub(lines: &mut LineReader<impl BufRead>) -> io::Result<bool> {
    loop {
        let is_hub = match lines.next_line()? {
            None => return Ok(false),
            Some(Line::Text("")) => continue,
            Some(Line::Text(text)) => {
                hub::Line::parse(text).is_some_and(|line| line.command() == "hub")
            }
            Some(Line::TooLong) => false,
        };
        lines.put_back();
        return Ok(is_hub);
    }
}

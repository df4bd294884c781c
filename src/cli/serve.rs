//! `damier` with no subcommand: a protocol on stdin and stdout.

use std::io::{self, BufRead, IsTerminal};

use anyhow::Result;

use crate::engine::Engine;
use crate::position::GameType;
use crate::protocol::transport::{InputLine, LineReader};
use crate::protocol::{hub, native};
use crate::terminal::prompt;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first game: a kind of draughts such as english, or tictactoe, gomoku,
    /// mnk-ROWS-COLUMNS-K, domineering[-ROWSxCOLUMNS] or rps[-ROUNDS]
    #[arg(long, default_value_t)]
    game: GameType,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let engine = Engine::for_game(arguments.game);
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(prompt::run(engine)?);
    }
    let mut lines = LineReader::new(io::stdin().lock());
    if is_greeted_with_hub(&mut lines)? {
        return Ok(hub::serve(engine, &[], lines)?);
    }
    Ok(native::serve(engine, lines, io::stdout())?)
}

/// Looks at the first line that is not blank, and leaves it to be read again.
fn is_greeted_with_hub(lines: &mut LineReader<impl BufRead>) -> io::Result<bool> {
    loop {
        let is_hub = match lines.next_line()? {
            None => return Ok(false),
            Some(InputLine::Text("")) => continue,
            Some(InputLine::Text(text)) => {
                hub::HubLine::parse(text).is_some_and(|line| line.command() == "hub")
            }
            Some(InputLine::TooLong) => false,
        };
        lines.put_back();
        return Ok(is_hub);
    }
}

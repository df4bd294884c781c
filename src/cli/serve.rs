//! `damier` with no subcommand: a protocol on stdin and stdout.

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::engine::Engine;
use crate::position::GameType;
use crate::protocol::stdio;
use crate::terminal::prompt;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first game: a kind of draughts such as english, or tictactoe, gomoku[-SIZE], renju,
    /// mnk-ROWS-COLUMNS-K, domineering[-ROWSxCOLUMNS] or rps[-ROUNDS]
    #[arg(long, default_value_t)]
    game: GameType,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let engine = Engine::for_game(arguments.game);
    if super::gomocup::is_named_as_brain() {
        return Ok(stdio::serve_gomocup(engine)?);
    } else if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(prompt::run(engine)?);
    }
    Ok(stdio::serve(engine)?)
}

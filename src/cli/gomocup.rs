//! `damier gomocup`: the protocol of gomoku's GUIs and tournaments.

use std::path::Path;

use anyhow::Result;

use super::bad_usage;
use crate::position::GameType;
use crate::protocol::stdio;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rule, until `INFO rule` gives another
    #[arg(long, default_value = "gomoku")]
    game: GameType,
    /// An option of the engine, such as Skill=5. It may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

/// Whether the program runs under the kind of name that Gomocup's managers ask for.
pub fn is_named_as_brain() -> bool {
    let program = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}

pub fn run(Arguments { game, options }: Arguments) -> Result<()> {
    if game.gomoku_rules().is_none() {
        return Err(bad_usage(format!("Gomocup carries gomoku, renju and caro only, not {game}")));
    }
    Ok(stdio::serve_gomocup(super::engine(game, &options)?)?)
}

//! `damier hub`: the Hub protocol, for clients that start Scan with the same word.

use anyhow::Result;

use super::bad_usage;
use crate::engine::Engine;
use crate::position::GameType;
use crate::protocol::hub::HubLine;
use crate::protocol::stdio;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first variant
    #[arg(long, default_value_t)]
    game: GameType,
    /// Hub parameters to set at the start, such as --threads=2. Unknown ones are ignored
    #[arg(value_name = "--NAME=VALUE", allow_hyphen_values = true)]
    params: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let game = arguments.game;
    if !game.is_draughts() {
        return Err(bad_usage(format!("Hub carries draughts only, not {game}")));
    }
    let params: Vec<_> =
        arguments.params.iter().map(|word| set_param(word)).collect::<Result<_, _>>()?;
    Ok(stdio::serve_hub(Engine::for_game(game), &params)?)
}

fn set_param(word: &str) -> Result<HubLine> {
    let (name, value) = (word.strip_prefix("--").and_then(|pair| pair.split_once('=')))
        .ok_or_else(|| bad_usage(format!("unexpected argument {word}: write --NAME=VALUE")))?;
    // After the first parameter, clap leaves `--game` among the rest.
    let name = if name == "game" { "variant" } else { name };
    Ok(HubLine::new("set-param").with("name", name).with("value", value))
}

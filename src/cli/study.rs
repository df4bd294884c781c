//! `damier study`: the analysis board.

use std::path::PathBuf;

use anyhow::Result;

use super::bad_usage;
use crate::terminal::study::{self, FirstScreen, Settings, Source, Theme};
use crate::{Encoding, GameType, OptionInfo, OptionType, Options, ReadOptions};

#[derive(clap::Args)]
pub struct Arguments {
    /// A PDN file of games, compositions or puzzles [default: a new game]
    file: Option<PathBuf>,
    /// Study the games that damier play has kept, the latest first
    #[arg(long, conflicts_with_all = ["file", "game", "encoding"])]
    played: bool,
    /// The kind of every game [default: what the file says, or international]
    #[arg(long)]
    game: Option<GameType>,
    /// Open this record of the file, counting from 1
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u32).range(1..))]
    record: Option<u32>,
    /// Start a new game from this position
    #[arg(long, conflicts_with = "record")]
    fen: Option<String>,
    /// An option of the engine, such as Threads=4 or MultiPV=5; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    /// wood, forest, slate or plain [default: wood, or plain if NO_COLOR is set]
    #[arg(long)]
    theme: Option<String>,
    /// The encoding of the files that are opened, such as windows-1250 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { file, played, game, record, fen, option, theme, encoding } = arguments;
    if game.is_some_and(GameType::is_simultaneous) {
        return Err(bad_usage("rock-paper-scissors has no board to study"));
    }
    let first = match (record, fen) {
        (Some(number), _) => FirstScreen::Record(number as usize - 1),
        (_, Some(fen)) => FirstScreen::New(super::position(game.unwrap_or_default(), Some(&fen))?),
        _ => FirstScreen::Usual,
    };
    let theme = theme.as_deref().map_or(Ok(Theme::usual()), Theme::named).map_err(bad_usage)?;
    let reading = ReadOptions { game, encoding };
    let source = if played { Source::Played } else { file.map_or(Source::None, Source::File) };
    study::run(&source, first, Settings { reading, theme, options: options(&option)? })
}

fn options(settings: &[String]) -> Result<Options> {
    let mut options = Options { multi_pv: study::DEFAULT_LINES, ..Options::default() };
    for setting in settings {
        let (name, value) = super::name_and_value(setting)?;
        if let OptionType::Game | OptionType::Variant =
            OptionInfo::named(name).map_err(bad_usage)?.kind
        {
            return Err(bad_usage("name the game with --game"));
        }
        options.set(name, value).map_err(bad_usage)?;
    }
    Ok(options)
}

//! `damier study`: the analysis board.

use std::path::PathBuf;

use anyhow::Result;

use super::{bad_usage, say};
use crate::engine::options::{self, OptionType};
use crate::files::Encoding;
use crate::os::progress;
use crate::position::GameType;
use crate::terminal::study::{self, FirstScreen, OptionValues, Reading, Settings, Theme};

#[derive(clap::Args)]
pub struct Arguments {
    /// A PDN file of games, compositions or puzzles [default: a new game]
    file: Option<PathBuf>,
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
    let Arguments { file, game, record, fen, option, theme, encoding } = arguments;
    if game.is_some_and(GameType::is_simultaneous) {
        return Err(bad_usage("rock-paper-scissors has no board to study"));
    }
    let first = match (record, fen) {
        (Some(number), _) => FirstScreen::Record(number as usize - 1),
        (_, Some(fen)) => FirstScreen::New(super::position(game.unwrap_or_default(), Some(&fen))?),
        _ => FirstScreen::Usual,
    };
    let theme = theme.as_deref().map_or(Ok(Theme::usual()), Theme::named).map_err(bad_usage)?;
    let settings =
        Settings { reading: Reading { game, encoding }, theme, options: values(&option)? };
    let length = file.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |it| it.len());
    if study::run(file.as_deref(), first, settings, &progress::bar(length).with_message("bytes"))?
        > 0
    {
        say(format_args!(
            "Your unsaved edits are kept, and come back when you study these games again."
        ));
    }
    Ok(())
}

fn values(settings: &[String]) -> Result<OptionValues> {
    super::engine(GameType::default(), settings)?;
    let value = |setting: &String| {
        let (name, value) = super::name_and_value(setting)?;
        match options::find(name)? {
            option if matches!(option.kind, OptionType::Game | OptionType::Variant) => {
                Err(bad_usage("name the game with --game"))
            }
            option => Ok((option.name, value.into())),
        }
    };
    settings.iter().map(value).collect()
}

//! `damier improve`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::say;
use super::selfplay::SearchArguments;
use super::train::{FitArguments, within};
use crate::Asset;
use crate::games::draughts::eval::WeightsFile;
use crate::games::gomoku::eval::Weights;
use crate::position::{Family, GameType};
use crate::training::{
    DraughtsLearner, Generation, GomokuLearner, Learner, Training, starting_weights,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A draughts variant, or gomoku under any rule
    #[arg(long, default_value_t, value_parser = game_with_weights)]
    game: GameType,
    /// Holds each generation's games, weights and result. The same command takes it up again
    #[arg(long)]
    folder: PathBuf,
    /// The budget, earlier runs in the folder included. The first generation is always run
    #[arg(long, value_name = "H", value_parser = |text: &str| within(text, 1e6))]
    hours: f32,
    /// Stop after this generation, even if time is left
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Start from a weights file, `material` or `handwritten`; in gomoku a file or `random` [default: the built-in weights]
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// The games of a generation
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(100..))]
    games: u64,
    /// Fit the games of this many of the latest generations
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    window: u16,
    #[command(flatten)]
    search: SearchArguments,
    #[command(flatten)]
    fitting: FitArguments,
}

fn game_with_weights(name: &str) -> Result<GameType, String> {
    let game: GameType = name.parse().map_err(|error: crate::Error| error.to_string())?;
    let has_weights = game.asset_file(Asset::Weights).is_some();
    has_weights
        .then_some(game)
        .ok_or_else(|| "only the draughts variants and gomoku have weights".into())
}

impl Arguments {
    /// `latest` is the network that the next fit starts from, if the folder has one.
    fn learner(&self, latest: Option<&Path>) -> Result<Box<dyn Learner>> {
        let (nodes, lambda) = (self.search.nodes, self.fitting.lambda);
        Ok(match self.game.family() {
            Family::Draughts(variant) => {
                let first_player = self.from.clone().unwrap_or_default();
                let start = starting_weights(variant, latest, &first_player)?;
                let (tables, recipe) =
                    (self.search.tables(variant)?, self.fitting.recipe(variant, start.as_ref())?);
                Box::new(DraughtsLearner { variant, first_player, tables, nodes, lambda, recipe })
            }
            Family::Gomoku(rules) => {
                let first_player = match self.from.as_deref() {
                    None => Weights::built_in(rules.rule()),
                    Some("random") => None,
                    Some(path) => Some(Weights::read(path.as_ref())?),
                };
                let recipe = self.fitting.gomoku_recipe()?;
                Box::new(GomokuLearner { rules, first_player, nodes, lambda, recipe })
            }
            _ => unreachable!("`game_with_weights` has read the game"),
        })
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { game, hours, generations, games, ref fitting, .. } = arguments;
    let training = Training {
        game,
        folder: arguments.folder.clone(),
        games,
        nodes: arguments.search.nodes,
        window: arguments.window.into(),
        seed: fitting.seed,
        threads: fitting.threads(),
    };
    let kind = if game.is_draughts() { WeightsFile::KIND } else { Weights::KIND };
    let mut best_file = training.claim_folder(kind)?;
    let mut history = training.history()?;
    let learner = arguments.learner(training.latest_weights(&history).as_deref())?;
    history.iter().for_each(show);
    let spent = |history: &[Generation]| history.iter().map(|it| it.seconds).sum::<f64>() / 3600.0;
    // The next generation will take about as long as the last.
    while generations.is_none_or(|last| Generation::last_number(&history) < last)
        && spent(&history) + history.last().map_or(0.0, |it| it.seconds / 3600.0) <= hours.into()
    {
        let generation = training.next_generation(&history, &*learner, &mut best_file)?;
        show(&generation);
        history.push(generation);
    }
    let accepted = history.iter().filter(|generation| generation.accepted).count();
    let best = best_file.path();
    let best = if best.exists() { best.display().to_string() } else { "none".into() };
    say(format_args!(
        "generations {} accepted {accepted} hours {:.2} best {best}",
        Generation::last_number(&history),
        spent(&history)
    ));
    Ok(())
}

fn show(generation: &Generation) {
    let Generation { number, positions, validation, elo, margin, seconds, .. } = generation;
    let verdict = if generation.accepted { "accepted" } else { "rejected" };
    say(format_args!(
        "generation {number} positions {positions} validation {validation:.6} \
         elo {elo:.1} +- {margin:.1} {verdict} seconds {seconds:.0}"
    ));
}

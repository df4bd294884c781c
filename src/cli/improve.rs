//! `damier improve`

use std::path::PathBuf;

use anyhow::Result;

use super::selfplay::SearchArguments;
use super::train::{FitArguments, within};
use super::{draughts_variant, say};
use crate::games::draughts::Variant;
use crate::training::{Generation, Training};

#[derive(clap::Args)]
pub struct Arguments {
    /// The draughts variant
    #[arg(long, default_value = "international", value_parser = draughts_variant)]
    game: &'static Variant,
    /// Holds each generation's games, weights and result. The same command takes it up again
    #[arg(long)]
    folder: PathBuf,
    /// The budget, earlier runs in the folder included. The first generation is always run
    #[arg(long, value_name = "H", value_parser = |text: &str| within(text, 1e6))]
    hours: f32,
    /// Stop after this generation, even if time is left
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Start from a weights file, `material` or `handwritten` [default: the built-in weights]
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

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments {
        game: variant,
        folder,
        hours,
        generations,
        from,
        games,
        window,
        search,
        fitting,
    } = arguments;
    let training = Training {
        variant,
        folder,
        first_player: from.unwrap_or_default(),
        tables: search.tables(variant)?,
        games,
        nodes: search.nodes,
        window: window.into(),
        lambda: fitting.lambda,
    };
    let mut best_file = training.claim_folder()?;
    let mut history = training.history()?;
    let recipe = fitting.recipe(variant, training.latest_weights(&history)?.as_ref())?;
    history.iter().for_each(show);
    let spent = |history: &[Generation]| history.iter().map(|it| it.seconds).sum::<f64>() / 3600.0;
    // The next generation will take about as long as the last.
    while generations.is_none_or(|last| Generation::last_number(&history) < last)
        && spent(&history) + history.last().map_or(0.0, |it| it.seconds / 3600.0) <= hours.into()
    {
        let generation = training.next_generation(&history, &recipe, &mut best_file)?;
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

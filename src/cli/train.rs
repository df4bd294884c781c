//! `damier train`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{bad_usage, draughts_variant, say};
use crate::games::draughts::Variant;
use crate::games::draughts::eval::WeightsFile;
use crate::games::draughts::eval::shape::Shape;
use crate::os::files::{Output, OutputKind, check_distinct};
use crate::training::{Dataset, GomokuRecipe, Recipe, fit};
use crate::workers::all_cores;

const DEFAULT_SHAPE: [usize; 3] = [128, 16, 32];

#[derive(clap::Args)]
pub struct Arguments {
    /// The draughts variant
    #[arg(long, default_value = "international", value_parser = draughts_variant)]
    game: &'static Variant,
    /// Files written by `damier selfplay`
    #[arg(required = true, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace a file that holds anything else
    #[arg(long)]
    force: bool,
    /// Refine these weights, and keep them where the games say nothing [default: start afresh]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    fitting: FitArguments,
}

/// How a network is fitted.
#[derive(clap::Args)]
pub struct FitArguments {
    /// The first layer's width, then each hidden layer's [default: that of --from, or 128,16,32]
    #[arg(long, value_name = "N,N...", value_delimiter = ',')]
    shape: Vec<usize>,
    /// While there is no king, see windows of eight squares in place of tiles [default: as --from does, unless --shape is given]
    #[arg(long)]
    windows: bool,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// From 0, which fits each position's search score, to 1, which fits its game's result
    #[arg(long, default_value_t = 0.7, value_parser = |text: &str| within(text, 1.0))]
    pub lambda: f32,
    /// Positions a few random moves off the games, for each one in them. The starting weights score them
    #[arg(long, value_name = "RATIO", default_value_t = 0.3, value_parser = |text: &str| within(text, 4.0))]
    branches: f32,
    /// The largest learning rate
    #[arg(long, default_value_t = 0.005, value_parser = |text: &str| within(text, 1.0))]
    rate: f32,
    /// How hard rare patterns are pulled toward the pieces within them, or toward --from
    #[arg(long, default_value_t = 20.0, value_parser = |text: &str| within(text, 1e6))]
    shrinkage: f32,
    /// Round the patterns' weights to this many 256ths: a larger step makes a smaller file
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(i16).range(1..=64))]
    step: i16,
    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn within(text: &str, max: f32) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=max).contains(number));
    number.ok_or_else(|| format!("expected a number from 0 to {max}"))
}

impl FitArguments {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(all_cores, usize::from)
    }

    pub fn gomoku_recipe(&self) -> Result<GomokuRecipe> {
        if !self.shape.is_empty() || self.windows {
            return Err(bad_usage(
                "--shape and --windows are for draughts: gomoku has one network",
            ));
        }
        let Self { rate, shrinkage, .. } = *self;
        Ok(GomokuRecipe { epochs: self.epochs.into(), rate, shrinkage, threads: self.threads() })
    }

    pub fn recipe(&self, variant: &Variant, start: Option<&WeightsFile>) -> Result<Recipe> {
        let shape = match (&self.shape[..], start) {
            ([], Some(WeightsFile::Current(weights))) => Ok(weights.shape.clone()),
            ([], _) => {
                Shape::new(variant.board.geometry(), DEFAULT_SHAPE[0], DEFAULT_SHAPE[1..].to_vec())
            }
            ([width, hidden @ ..], _) => {
                Shape::new(variant.board.geometry(), *width, hidden.to_vec())
            }
        };
        let mut shape = shape.map_err(|error| bad_usage(format!("--shape: {error}")))?;
        if self.windows && variant.board.is_wide() {
            return Err(bad_usage(format!("--windows: the board of {} has none", variant.name)));
        }
        shape.has_windows |= self.windows;
        Ok(Recipe {
            shape,
            epochs: self.epochs.into(),
            rate: self.rate,
            branches: self.branches,
            shrinkage: self.shrinkage,
            is_anchored: false,
            pattern_step: self.step,
            seed: self.seed,
            threads: self.threads(),
        })
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { game, data, out, force, from, fitting } = arguments;
    let inputs = Vec::from_iter(data.iter().map(PathBuf::as_path));
    check_distinct(&[("--out", Some(&out))], &inputs).map_err(bad_usage)?;
    let mut output = Output::claim(&out, OutputKind::binary(WeightsFile::KIND), force)?;
    let start = from.map(|path| WeightsFile::read_for(&path, game)).transpose()?;
    let recipe = Recipe { is_anchored: start.is_some(), ..fitting.recipe(game, start.as_ref())? };
    let data = Dataset::read(game, &data, fitting.lambda)?;
    if data.positions == 0 || data.validation.is_empty() {
        bail!("too few games to hold some out for validation: play 100 at the least");
    }
    say(format_args!("positions {} held-out {}", data.positions, data.validation.len()));
    let mut curve = Vec::new();
    let weights = fit(&data, start, &recipe, &mut |losses| {
        let epoch = curve.len();
        curve.push(losses.validation);
        let training = losses.training.map_or("-".to_owned(), |loss| format!("{loss:.6}"));
        let bar = "#".repeat((40.0 * losses.validation / curve[0]).clamp(1.0, 40.0) as usize);
        say(format_args!(
            "epoch {epoch:2} loss {training:8} validation {:.6} {bar}",
            losses.validation
        ));
    });
    let bytes = weights.to_bytes();
    output.write(&bytes)?;
    say(format_args!("validation {:.6} bytes {}", curve[curve.len() - 1], bytes.len()));
    Ok(())
}

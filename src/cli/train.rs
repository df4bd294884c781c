//! `damier train`

use std::path::PathBuf;

use super::{Failure, bad_usage, draughts_variant};
use crate::files::{check_writable, write_atomically};
use crate::games::draughts::Variant;
use crate::games::draughts::eval::Weights;
use crate::tools::train::{Recipe, Samples, fit};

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
    /// Refine these weights, and keep them where the games say nothing [default: start afresh]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// From 0, which fits each position's search score, to 1, which fits its game's result
    #[arg(long, default_value_t = 0.88, value_parser = |text: &str| within(text, 1.0))]
    lambda: f32,
    /// The largest learning rate
    #[arg(long, default_value_t = 0.02, value_parser = |text: &str| within(text, 1.0))]
    rate: f32,
    /// How hard rare patterns are pulled toward the smaller patterns within them, or toward --from
    #[arg(long, default_value_t = 60.0, value_parser = |text: &str| within(text, 1e6))]
    shrinkage: f32,
    /// Round the patterns' weights to this many 256ths: a larger step makes a smaller file
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(i16).range(1..=64))]
    step: i16,
    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn within(text: &str, most: f32) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from 0 to {most}"))
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { game, data, out, from, epochs, lambda, rate, shrinkage, step, seed } =
        arguments;
    if out.metadata().is_ok_and(|file| file.len() > 0) && Weights::read(&out).is_err() {
        return Err(bad_usage(format!(
            "--out {} holds something other than weights",
            out.display()
        )));
    }
    check_writable(&out)?;
    let start = from.map(|path| Weights::read_for(&path, game)).transpose()?;
    let mut samples = Samples::read(game, &data, lambda)?;
    if samples.training.is_empty() || samples.validation.is_empty() {
        return Err("too few games to hold some out for validation: play 100 at the least".into());
    }
    println!("positions {} held-out {}", samples.training.len(), samples.validation.len());
    let recipe = Recipe { start, epochs: epochs.into(), rate, shrinkage, window_step: step, seed };
    let mut curve = Vec::new();
    let weights = fit(&mut samples, &recipe, |losses| {
        let epoch = curve.len();
        curve.push(losses.validation);
        let training = losses.training.map_or("-".to_owned(), |loss| format!("{loss:.6}"));
        let bar = "#".repeat((40.0 * losses.validation / curve[0]).clamp(1.0, 40.0) as usize);
        println!("epoch {epoch:2} loss {training:8} validation {:.6} {bar}", losses.validation);
    });
    let bytes = weights.to_bytes();
    write_atomically(&out, &bytes)?;
    println!("validation {:.6} bytes {}", curve[curve.len() - 1], bytes.len());
    Ok(())
}

//! `damier learn`

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::{bad_usage, say};
use crate::games::learned::{Encodable, Encoder, ModelFile};
use crate::games::{domineering::Domineering, mnk::Mnk};
use crate::os::files::{Output, OutputKind};
use crate::os::progress;
use crate::position::{GameType, Position};
use crate::training::learn::{LearnConfig, ModelKind, Shares, TestResult, Training};
use crate::types::Side;

const CURVE_WIDTH: f64 = 30.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// tictactoe, mnk-ROWS-COLUMNS-K or domineering-ROWSxCOLUMNS, of up to 36 cells
    #[arg(long)]
    game: GameType,
    /// What to learn with
    #[arg(long, ignore_case = true)]
    model: ModelKind,
    /// Learn only as this player: p1 moves first [default: both]
    #[arg(long, ignore_case = true)]
    seat: Option<Seat>,
    /// Whom to practise against
    #[arg(long, default_value = "random", ignore_case = true)]
    opponent: Opponent,
    /// How many times to play and then fit
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Games in each round, for each seat that is learned
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// What each result is worth
    #[arg(long = "rewards", value_name = "WIN,DRAW,LOSS", default_value = "1,0,-10")]
    #[arg(value_parser = relative_loss, allow_hyphen_values = true)]
    loss: f32,
    /// The share of the learner's moves that are made at random, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = share)]
    explore: f64,
    /// The same seed gives the same model. 0 draws one from the system
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where to save the model, for the option ModelFile
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace a file that holds anything else
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Seat {
    P1,
    P2,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Opponent {
    /// A player who picks any legal move
    Random,
    /// The learner, which then learns both seats
    #[value(name = "self")]
    Itself,
}

/// Only the rewards' proportions matter, so they come down to a loss where a win is 1 and a draw 0.
fn relative_loss(text: &str) -> Result<f32, &'static str> {
    let rewards: Result<Vec<f32>, _> = text.split(',').map(|word| word.trim().parse()).collect();
    let Ok(&[win, draw, loss]) = rewards.as_deref() else {
        return Err("it takes three numbers, such as 1,0.5,0");
    };
    let relative = (loss - draw) / (win - draw);
    match win.is_finite() && win > draw && draw >= loss {
        false => Err("a win must be worth more than a draw, and a draw no less than a loss"),
        true if relative < -1e6 => Err("a loss may cost at most a million times what a win gains"),
        true => Ok(relative),
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("it takes a number from 0 to 1")
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (name, start) = (arguments.game, Position::new(arguments.game));
    match (start.board::<Mnk>(), start.board::<Domineering>()) {
        (Some((game, _)), _) => learn(game, &arguments),
        (_, Some((game, _))) => learn(game, &arguments),
        _ => Err(bad_usage(format!(
            "learn is for m,n,k games and Domineering of up to {} cells, not {name}",
            crate::games::learned::MAX_CELLS
        ))),
    }
}

fn learn<G: Encodable>(game: &G, arguments: &Arguments) -> Result<()> {
    let name = arguments.game;
    let encoder =
        Encoder::new(game).map_err(|why| bad_usage(format!("cannot learn {name}: {why}")))?;
    let config = LearnConfig {
        kind: arguments.model,
        seats: match arguments.seat {
            Some(Seat::P1) => &[Side::First],
            Some(Seat::P2) => &[Side::Second],
            None => &Side::BOTH,
        },
        plays_itself: arguments.opponent == Opponent::Itself,
        loss: arguments.loss,
        exploration: arguments.explore,
        seed: if arguments.seed == 0 {
            rand::random::<u32>().max(1).into()
        } else {
            arguments.seed
        },
    };
    let mut output =
        Output::claim(&arguments.out, OutputKind::binary(ModelFile::KIND), arguments.force)?;
    say(format_args!("{name}, seed {}", config.seed));
    say(format_args!("{:7}{:<23}the model, against a random player", "", "practice games"));
    say(format_args!("round    won  drawn   lost     win%  draw%  loss%  # win, = draw, . loss"));
    let mut training = Training::new(&encoder, config);
    for round in 1..=arguments.rounds {
        let (bar, mut practice) = (progress::bar(arguments.games.into()), Shares::default());
        bar.set_message(format!("round {round}"));
        for _ in 0..arguments.games {
            for &seat in config.seats {
                practice.add(Shares::of(training.play_game(seat), seat), 1);
            }
            bar.inc(1);
        }
        let (model, test) = training.end_round();
        bar.finish_and_clear();
        say(format_args!("{}", row(round, practice, test.shares)));
        if round == arguments.rounds {
            finish(&ModelFile { game: name.to_string(), model }, test, &mut output)?;
        }
    }
    Ok(())
}

fn row(round: u32, practice: Shares, test: Shares) -> String {
    let [wins, unbeaten] =
        [test.win, test.win + test.draw].map(|share| (share * CURVE_WIDTH).round() as usize);
    let curve =
        format!("{:.<1$}", format!("{:=<unbeaten$}", "#".repeat(wins)), CURVE_WIDTH as usize);
    let [win, draw, loss] = [test.win, test.draw, test.loss].map(|share| 100.0 * share);
    let Shares { win: won, draw: drawn, loss: lost } = practice;
    format!("{round:>5}{won:>7}{drawn:>7}{lost:>7}  {win:>7.2}{draw:>7.2}{loss:>7.2}  {curve}")
}

fn finish(saved: &ModelFile, test: TestResult, output: &mut Output) -> Result<()> {
    output.write(&saved.to_bytes())?;
    let basis = match test.sample {
        Some(games) => format!("in {games} games against a random player"),
        None => "over every reply of a random player".to_owned(),
    };
    say(format_args!("saved {}, which scores {basis}:\n{}", output.path().display(), test.shares));
    Ok(())
}

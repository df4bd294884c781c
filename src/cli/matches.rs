//! `damier match`

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use clap::value_parser;

use super::bad_usage;
use super::engines::{self, LimitArguments, SPEC_HELP, TimeoutArguments};
use crate::arena::shard::Shard;
use crate::arena::{
    self, Adjudication, EloModel, MatchConfig, MatchSummary, OpeningSource, Sprt, Streak,
    Tournament,
};
use crate::os::files;
use crate::position::GameType;

const EXAMPLE: &str = "\
Example:
  damier match --engine name=Damier --engine 'cmd=./scan arg=hub dir=scan proto=hub' \\
      --games 1000 --tc 10+0.1 --concurrency 4 --out scan.jsonl --pdn scan.pdn";

#[derive(clap::Args)]
#[command(after_help = format!("{SPEC_HELP}\n\n{EXAMPLE}"))]
pub struct Arguments {
    /// An engine; give two or more. The last line is the first one's result
    #[arg(long = "engine", value_name = "SPEC", required = true)]
    engines: Vec<String>,
    /// Words to put before every engine's SPEC; may be repeated
    #[arg(long, value_name = "SPEC")]
    each: Vec<String>,
    /// The game to play
    #[arg(long, default_value_t)]
    game: GameType,
    /// Games for each two engines that meet. Raise it to extend a match that has --out
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Who meets whom, among three engines or more
    #[arg(long, value_name = "KIND", default_value = "round-robin")]
    tournament: Tournament,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Decides the random openings, the shuffle, and Damier's own seed in each game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Add a line of JSON to FILE for each game. The same command then resumes the match
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add the games to a PDN file, with scores, depths and times
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Replace an --out or --pdn file that holds something else
    #[arg(long)]
    force: bool,
    /// The PDN's Event tag [default: damier match]
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Add every line to and from the engines to FILE
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Go on even if an engine, or the random openings, differ from those of the earlier games
    #[arg(long)]
    allow_changed: bool,
    /// Play only share I of N, counting from 1; `damier merge` adds the shares up
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,
    #[command(flatten, next_help_heading = "Limit")]
    limit: LimitArguments,
    #[command(flatten, next_help_heading = "Faults")]
    timeouts: TimeoutArguments,
    #[command(flatten, next_help_heading = "Openings")]
    openings: OpeningArguments,
    #[command(flatten, next_help_heading = "Sequential test")]
    test: TestArguments,
    #[command(flatten, next_help_heading = "Adjudication")]
    adjudication: AdjudicationArguments,
}

#[derive(clap::Args)]
pub struct OpeningArguments {
    /// A PDN file, one FEN a line, or `ballots` for the English three-move deck [default: random]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["random_plies", "random_score"])]
    openings: Option<PathBuf>,
    /// Take the file's openings in random order
    #[arg(long, requires = "openings")]
    shuffle: bool,
    /// The file's encoding, such as windows-1250 or koi8-r [default: guessed]
    #[arg(long, value_name = "LABEL", requires = "openings")]
    encoding: Option<crate::files::Encoding>,
    /// The length of a random opening; 0 is the usual start [default: 8 in draughts, 4 in gomoku, else 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=200))]
    random_plies: Option<u32>,
    /// Keep a random opening if a short search gives either side this lead [default: 0,30 in draughts]
    #[arg(long, value_name = "LOW,HIGH", value_parser = score_range)]
    random_score: Option<(u16, u16)>,
}

#[derive(clap::Args)]
struct TestArguments {
    /// Stop as soon as the games show whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = elo_range, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// The chances of wrongly accepting ELO1, and ELO0
    #[arg(long, value_name = "ALPHA,BETA", default_value = "0.05,0.05", requires = "sprt")]
    #[arg(value_parser = error_rates)]
    sprt_errors: (f64, f64),
    /// The unit of ELO0 and ELO1
    #[arg(long, value_name = "MODEL", default_value = "logistic", requires = "sprt")]
    sprt_model: EloModel,
}

#[derive(clap::Args)]
pub struct AdjudicationArguments {
    /// Draw when both engines have scored within SCORE of 0 for MOVES moves; a man is 100
    #[arg(long, value_name = "MOVES,SCORE", value_parser = streak)]
    draw: Option<Streak>,
    /// Start to count --draw's moves only after this many
    #[arg(long, value_name = "MOVES", default_value_t = 0, requires = "draw")]
    draw_after: u32,
    /// End a game when both engines have seen a lead of SCORE for MOVES moves
    #[arg(long, value_name = "MOVES,SCORE", value_parser = streak)]
    resign: Option<Streak>,
    /// Draw after this many moves [default: 500 in draughts]
    #[arg(long, value_name = "MOVES", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let config = arguments.config().and_then(MatchConfig::completed).map_err(bad_usage)?;
    print_summary(arena::play(&config)?)
}

pub fn print_summary(summary: MatchSummary) -> Result<()> {
    files::write_out(&mut files::summary(), &summary.report)?;
    summary.failure.map_or(Ok(()), Err)
}

impl Arguments {
    fn config(self) -> Result<MatchConfig> {
        let Self { limit, timeouts, openings, test, adjudication, .. } = self;
        let each = self.each.join(" ");
        let spec = |words: &String| engines::spec(&each, words);
        let ((alpha, beta), model) = (test.sprt_errors, test.sprt_model);
        Ok(MatchConfig {
            game: self.game,
            games: self.games,
            engines: self.engines.iter().map(spec).collect::<Result<_, _>>()?,
            limit: limit.limit()?,
            tournament: self.tournament,
            openings: openings.source(),
            seed: self.seed,
            timeouts: timeouts.into(),
            adjudication: adjudication.into(),
            sprt: test.sprt.map(|(elo0, elo1)| Sprt { elo0, elo1, alpha, beta, model }),
            concurrency: self.concurrency,
            shard: self.shard,
            out: self.out,
            pdn: self.pdn,
            log: self.log,
            force: self.force,
            event: self.event,
            allows_changes: self.allow_changed,
        })
    }
}

impl OpeningArguments {
    pub fn source(self) -> OpeningSource {
        match self.openings {
            Some(path) => {
                OpeningSource::File { path, shuffle: self.shuffle, encoding: self.encoding }
            }
            None => OpeningSource::Random { plies: self.random_plies, lead: self.random_score },
        }
    }
}

impl From<AdjudicationArguments> for Adjudication {
    fn from(arguments: AdjudicationArguments) -> Self {
        let AdjudicationArguments { draw, draw_after, resign, max_moves } = arguments;
        Self { draw, draw_after, resign, max_moves }
    }
}

/// Two numbers with a comma between them.
fn two<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (first, second) = text.split_once(',')?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn score_range(text: &str) -> Result<(u16, u16), &'static str> {
    two(text).filter(|(low, high)| low <= high).ok_or("give two scores from 0 up, such as 60,120")
}

fn elo_range(text: &str) -> Result<(f64, f64), &'static str> {
    (two(text).filter(|&(low, high)| -500.0 <= low && low < high && high <= 500.0))
        .ok_or("give two rising numbers between -500 and 500, such as 0,5")
}

fn error_rates(text: &str) -> Result<(f64, f64), &'static str> {
    let is_rate = |rate: f64| 0.0 < rate && rate < 0.5;
    (two(text).filter(|&(alpha, beta)| is_rate(alpha) && is_rate(beta)))
        .ok_or("give two chances between 0 and 0.5, such as 0.05,0.1")
}

fn streak(text: &str) -> Result<Streak, &'static str> {
    (two::<u16>(text).filter(|&(moves, _)| moves > 0))
        .map(|(moves, score)| Streak { moves: moves.into(), score: score.into() })
        .ok_or("give a number of moves and a score from 0 up, such as 8,10")
}

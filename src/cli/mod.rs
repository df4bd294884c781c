//! The command line: one file for each subcommand's arguments.

mod analyse;
mod batch;
mod bench;
mod book;
mod check_engine;
mod diagram;
mod dxp;
mod engines;
mod games;
mod gomocup;
mod hub;
mod improve;
mod learn;
mod matches;
mod merge;
mod pdn;
mod perft;
#[cfg(feature = "screen")]
mod play;
mod puzzles;
mod review;
mod selfplay;
mod serve;
mod sheet;
mod solve;
#[cfg(feature = "screen")]
mod study;
mod suite;
mod tables;
mod train;
mod tune;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::arena::OwnCommand;
use crate::engine::Engine;
use crate::error::remark;
use crate::games::draughts::Variant;
use crate::os::files::say;
use crate::position::{GameType, Position};
use crate::text::printable;
use crate::workers::all_cores;

/// A game engine for draughts, m,n,k games, Domineering and rock-paper-scissors.
///
/// With no subcommand it speaks UGI, UCI, Hub or Gomocup on stdin and stdout.
#[derive(Parser)]
#[command(name = "damier", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Play on a full-screen board
    #[cfg(feature = "screen")]
    Play(play::Arguments),
    /// Study games on an analysis board, or solve puzzles
    #[cfg(feature = "screen")]
    Study(study::Arguments),
    /// Find the mistakes in the games of PDN files
    Analyse(analyse::Arguments),
    /// Make exercises from the games of PDN files
    Puzzles(puzzles::Arguments),
    /// Draw a position as SVG
    Diagram(diagram::Arguments),
    /// Print the diagrams of PDN files, with their solutions apart
    Sheet(sheet::Arguments),
    /// Check, clean and search PDN files
    Pdn(pdn::Arguments),
    /// Speak the Hub protocol on stdin and stdout
    Hub(hub::Arguments),
    /// Speak the Gomocup protocol on stdin and stdout
    Gomocup(gomocup::Arguments),
    /// Play draughts over TCP with the DXP protocol
    Dxp(dxp::Arguments),
    /// Play engines against each other
    Match(Box<matches::Arguments>),
    /// Add up the shards of a match
    Merge(merge::Arguments),
    /// Tune an engine's options by games against itself
    Tune(Box<tune::Arguments>),
    /// Put an engine through its protocol
    CheckEngine(check_engine::Arguments),
    /// Try an engine on test positions
    Suite(suite::Arguments),
    /// Prove the value of a position
    Solve(solve::Arguments),
    /// Learn a small game from its rules alone
    Learn(learn::Arguments),
    /// Play draughts games to train on
    Selfplay(selfplay::Arguments),
    /// Fit a draughts evaluation to self-play games
    Train(train::Arguments),
    /// Train an evaluation of draughts or gomoku for some hours: play, fit and test, over and over
    Improve(improve::Arguments),
    /// Build, import and show opening books
    Book(book::Arguments),
    /// Build and verify endgame tables
    Tables(tables::Arguments),
    /// Count the positions at a depth
    Perft(perft::Arguments),
    /// Search fixed positions, for the search's speed and signature
    Bench(bench::Arguments),
}

/// Runs the `damier` program on this process's arguments, and returns its exit status: 0, 1 after
/// a failure or a bad file, or 2 after bad usage.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     damier::run_command_line()
/// }
/// ```
pub fn run_command_line() -> ExitCode {
    run_command_line_with(std::env::args_os().skip(1), OwnCommand::default()).into()
}

/// The same inside another program, such as Python. The `arguments` do not start with a program's
/// name, and `own` says how a match starts Damier as an engine.
///
/// ```
/// use damier::{OwnCommand, run_command_line_with};
///
/// assert_eq!(run_command_line_with(["perft", "--depth", "2"], OwnCommand::default()), 0);
/// assert_eq!(run_command_line_with(["perft", "--deep"], OwnCommand::default()), 2);
/// ```
pub fn run_command_line_with(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    own: OwnCommand,
) -> u8 {
    start_logging();
    own.install();
    let words = std::iter::once("damier".into()).chain(arguments.into_iter().map(Into::into));
    let line = CommandLine::try_parse_from::<_, OsString>(words);
    let status = match line.map_err(anyhow::Error::from).and_then(run) {
        Ok(()) => 0,
        Err(failure) => report_failure(failure),
    };
    // A host program ends without flushing Rust's buffer.
    let _ = std::io::stdout().flush();
    status
}

/// Prints why the program failed, or the help that was asked for, and gives the exit status.
fn report_failure(failure: anyhow::Error) -> u8 {
    match failure.downcast::<clap::Error>() {
        Ok(usage) => {
            let _ = usage.print();
            usage.exit_code() as u8
        }
        Err(failure) => {
            // A message may quote a file's name or its text, which must not steer the terminal.
            let lines = Vec::from_iter(format!("{failure:#}").lines().map(printable));
            remark(format!("error: {}", lines.join("\n")));
            1
        }
    }
}

fn start_logging() {
    let mut logger = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off"));
    // env_logger's own stamps would add a calendar library to every build.
    logger.format(|out, record| {
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        writeln!(out, "[{time} {:<5} {}] {}", record.level(), record.target(), record.args())
    });
    // An embedding program may have installed a logger of its own.
    let _ = logger.try_init();
}

fn run(line: CommandLine) -> Result<()> {
    match line.command {
        None => serve::run(line.serve),
        #[cfg(feature = "screen")]
        Some(Command::Play(arguments)) => play::run(arguments),
        #[cfg(feature = "screen")]
        Some(Command::Study(arguments)) => study::run(arguments),
        Some(Command::Analyse(arguments)) => analyse::run(arguments),
        Some(Command::Puzzles(arguments)) => puzzles::run(arguments),
        Some(Command::Diagram(arguments)) => diagram::run(arguments),
        Some(Command::Sheet(arguments)) => sheet::run(arguments),
        Some(Command::Pdn(arguments)) => pdn::run(arguments),
        Some(Command::Hub(arguments)) => hub::run(arguments),
        Some(Command::Gomocup(arguments)) => gomocup::run(arguments),
        Some(Command::Dxp(arguments)) => dxp::run(arguments),
        Some(Command::Match(arguments)) => matches::run(*arguments),
        Some(Command::Merge(arguments)) => merge::run(arguments),
        Some(Command::Tune(arguments)) => tune::run(*arguments),
        Some(Command::CheckEngine(arguments)) => check_engine::run(arguments),
        Some(Command::Suite(arguments)) => suite::run(arguments),
        Some(Command::Solve(arguments)) => solve::run(arguments),
        Some(Command::Learn(arguments)) => learn::run(arguments),
        Some(Command::Selfplay(arguments)) => selfplay::run(arguments),
        Some(Command::Train(arguments)) => train::run(arguments),
        Some(Command::Improve(arguments)) => improve::run(arguments),
        Some(Command::Book(arguments)) => book::run(arguments),
        Some(Command::Tables(arguments)) => tables::run(arguments),
        Some(Command::Perft(arguments)) => perft::run(arguments),
        Some(Command::Bench(arguments)) => bench::run(arguments),
    }
}

/// A failure that exits with status 2: the arguments parse, but make no sense together.
fn bad_usage(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n")).into()
}

/// Reads `--fen`, which may be `startpos`.
fn position(game: GameType, fen: Option<&str>) -> Result<Position> {
    Position::starting_at(game, fen.filter(|fen| !fen.eq_ignore_ascii_case("startpos")))
        .map_err(bad_usage)
}

/// Reads an `--option`.
fn name_and_value(option: &str) -> Result<(&str, &str)> {
    option
        .split_once('=')
        .ok_or_else(|| bad_usage(format!("an option is NAME=VALUE, not {option}")))
}

/// An engine with each `--option` set.
fn engine(game: GameType, options: &[String]) -> Result<Engine> {
    let mut engine = Engine::for_game(game);
    for option in options {
        let (name, value) = name_and_value(option)?;
        engine.set_option(name, value).map_err(bad_usage)?;
    }
    Ok(engine)
}

/// Reads `--game` for a subcommand that knows only draughts.
fn draughts_variant(name: &str) -> Result<&'static Variant, String> {
    name.parse().ok().and_then(GameType::variant).ok_or_else(|| {
        let names = Variant::ALL.map(|variant| variant.name);
        format!("the draughts variants are {}", names.join(", "))
    })
}

//! `damier book`: builds, imports and shows opening books.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::value_parser;

use super::games::Selection;
use super::selfplay::tables_with;
use super::train::within;
use super::{bad_usage, draughts_variant, say};
use crate::arena::read_openings;
use crate::error::remark;
use crate::files::{Encoding, FileFault};
use crate::games::draughts::Variant;
use crate::games::draughts::book::{
    Book, BookResults, BookStats, FILE_KIND, MAX_POSITIONS, Source,
};
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator};
use crate::games::draughts::wide::Draughts;
use crate::os::files::{Output, OutputKind, check_distinct, write_out};
use crate::position::{GameType, Position};
use crate::training::book::{Builder, Importer};
use crate::types::Evaluation;
use crate::workers::all_cores;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Grow a book from Damier's own searches
    Build(Build),
    /// Make a book from the games of PDN files
    Import(Import),
    /// Print a position's book moves, with their scores or results
    Show(Show),
}

#[derive(clap::Args)]
struct Build {
    /// The draughts variant [default: that of the book, or international]
    #[arg(long, value_parser = draughts_variant)]
    game: Option<&'static Variant>,
    /// The book. If it exists it is extended, so the same command goes on after a kill
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace a file that holds anything else
    #[arg(long)]
    force: bool,
    /// The size to grow it to
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_POSITIONS as i64))]
    positions: u32,
    /// The nodes of a search. A position takes about two
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = value_parser!(u64).range(1_000..))]
    nodes: u64,
    /// Grow from these openings, not from the usual start: a PDN file, one FEN a line, or `ballots`
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// That file's encoding, such as windows-1250 or koi8-r [default: guessed]
    #[arg(long, value_name = "LABEL", requires = "openings")]
    encoding: Option<Encoding>,
    /// What a ply weighs against a score given away. More makes the book wider and less deep
    #[arg(long, value_name = "SCORE", default_value_t = 1.0)]
    #[arg(value_parser = |text: &str| within(text, 1_000.0))]
    ply_cost: f32,
    /// A weights file, `material` or `handwritten` [default: the built-in weights]
    #[arg(long, value_name = "FILE")]
    eval: Option<String>,
    /// Also use the endgame tables in this folder [default: only the built-in ones]
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    /// Searches to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
struct Import {
    /// The book to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace a file that holds anything else
    #[arg(long)]
    force: bool,
    /// How much of each game is taken
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u16).range(1..))]
    plies: u16,
    /// Leave out the moves that were played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    /// Take the variations too, as of a repertoire, but no move that is marked ? or ??
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    games: Selection,
}

#[derive(clap::Args)]
struct Show {
    /// A book [default: the built-in one]
    file: Option<PathBuf>,
    /// The draughts variant [default: that of the book, or international]
    #[arg(long, value_parser = draughts_variant)]
    game: Option<&'static Variant>,
    /// The position [default: the usual start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play from there, such as "32-28 19-23"
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.action {
        Action::Build(arguments) => build(&arguments),
        Action::Import(arguments) => import(&arguments),
        Action::Show(arguments) => show(&arguments),
    }
}

fn read(path: &Path, variant: Option<&Variant>) -> Result<Book> {
    Ok(variant.map_or_else(|| Book::read(path), |variant| Book::read_for(path, variant))?)
}

/// Claims `out`, and gives the book that it holds. One of another variant or source is replaced
/// only by `force`.
fn claim(
    out: &Path,
    force: bool,
    variant: Option<&Variant>,
    source: Source,
) -> Result<(Output, Option<Book>)> {
    let output = Output::claim(out, OutputKind::binary(FILE_KIND), force)?;
    if output.is_stream() || !out.metadata().is_ok_and(|file| file.len() > 0) {
        return Ok((output, None));
    }
    let earlier = variant.map_or_else(|| Book::read(out), |variant| Book::read_for(out, variant));
    let reason = match earlier {
        Ok(book) if book.source == source => return Ok((output, Some(book))),
        _ if force => return Ok((output, None)),
        Ok(book) => format!("it is a book {}", origin(book.source)),
        Err(error) => error.fault.to_string(),
    };
    Err(FileFault::Occupied { reason }.at(out).into())
}

fn origin(source: Source) -> &'static str {
    if source == Source::Searches { "built by search" } else { "imported from games" }
}

fn build(arguments: &Build) -> Result<()> {
    let Build { game, ref out, positions, nodes, encoding, ply_cost, threads, .. } = *arguments;
    let empty = || Book::new(game.unwrap_or(&Variant::INTERNATIONAL), Source::Searches);
    let inputs = Vec::from_iter(arguments.openings.as_deref());
    check_distinct(&[("--out", Some(out))], &inputs).map_err(bad_usage)?;
    let (output, earlier) = claim(out, arguments.force, game, Source::Searches)?;
    let book = earlier.unwrap_or_else(empty);
    let (variant, earlier_size) = (book.variant, book.pages().len());
    let openings = match &arguments.openings {
        Some(path) => read_openings(path, GameType::draughts(variant), encoding)
            .map_err(|error| anyhow!("{}: {error}", path.display()))?,
        None => vec![Position::new(GameType::draughts(variant))],
    };
    let records = openings.iter().filter_map(|it| Some(it.board::<Draughts>()?.1.clone()));
    let builder = Builder {
        knowledge: &DraughtsKnowledge {
            evaluator: Evaluator::named(arguments.eval.as_deref().unwrap_or(""), variant)?,
            tables: tables_with(arguments.tables.as_deref(), variant)?,
        },
        openings: &Vec::from_iter(records),
        positions: positions as usize,
        nodes,
        ply_cost,
        threads: threads.map_or_else(all_cores, usize::from),
    };
    let size = builder.grow(book, output)?;
    if size < builder.positions {
        remark(
            "it can grow no further: every line is decided, or ends in a move that can be undone",
        );
    }
    say(format_args!("positions {size} new {}", size.saturating_sub(earlier_size)));
    Ok(())
}

fn import(Import { out, force, plies, min_games, variations, games }: &Import) -> Result<()> {
    let filter = games.filter()?;
    let inputs = Vec::from_iter(games.files.iter().map(PathBuf::as_path));
    check_distinct(&[("--out", Some(out))], &inputs).map_err(bad_usage)?;
    let (mut output, _) = claim(out, *force, None, Source::Games)?;
    let mut importer = Importer::new(*plies, *variations);
    let verdict = games.for_each(|record| {
        // A player who has both colours must not be credited with his opponents' moves.
        let sides = if games.names_either_colour() { filter.sides(&record) } else { [true; 2] };
        importer.add(record, sides)
    })?;
    let (games, foreign_games) = (importer.games, importer.foreign_games);
    let Some(book) = importer.finish(*min_games) else { return verdict };
    if foreign_games > 0 {
        let name = book.variant.name;
        remark(format!(
            "warning: the book is of {name}; games of other variants left out: {foreign_games}"
        ));
    }
    let (bytes, positions) = book.to_bytes();
    if positions == 0 {
        bail!("no move was played in {min_games} or more games");
    }
    output.write(&bytes)?;
    say(format_args!("games {games} positions {positions}"));
    verdict
}

fn show(Show { file, game, fen, moves }: &Show) -> Result<()> {
    let book = match file {
        Some(path) => read(path, *game)?.into(),
        None => Book::built_in(game.unwrap_or(&Variant::INTERNATIONAL)),
    };
    let mut position = super::position(GameType::draughts(book.variant), fen.as_deref())?;
    for text in moves.iter().flat_map(|moves| moves.split_whitespace()) {
        position.play_text(text).map_err(bad_usage)?;
    }
    let (name, size) = (book.variant.name, book.pages().len());
    let moves = position.book_moves(&book);
    let heading = match book.source {
        _ if moves.is_empty() => "The book has no move here.".into(),
        Source::Searches => format!("{:<9} score  line", "move"),
        Source::Games => format!("{:<9}{}", "move", BookResults::COLUMNS),
    };
    let mut text = format!("{name}, {size} positions, {}\n{heading}\n", origin(book.source));
    for (line, merit) in moves {
        let words = Vec::from_iter(line.iter().map(ToString::to_string));
        let verdict = match merit {
            BookStats::Score(score) => {
                format!("{:>6}  {}", Evaluation::of(score), words[1..].join(" "))
            }
            BookStats::Played(results) => results.to_string(),
        };
        text += format!("{:<9}{verdict}", words[0]).trim_end();
        text.push('\n');
    }
    Ok(write_out(&mut io::stdout(), &text)?)
}

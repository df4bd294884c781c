//! `damier solve`

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ValueEnum, value_parser};

use super::{Failure, bad_usage};
use crate::engine::catalog;
use crate::files::write_atomically;
use crate::game::{Notation, Outcome, Side};
use crate::games::domineering::DomineeringProver;
use crate::games::draughts::{Draughts, Variant};
use crate::games::mnk::MnkProver;
use crate::games::proof::Prover;
use crate::games::small::SmallGame;
use crate::tools::solve::{DraughtsProver, Method, Settings, Solution, solve, tree};

/// Without one, `full` would keep the other methods waiting for ever on most boards.
const TIME_LIMIT_TO_COMPARE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Arguments {
    /// The game
    #[arg(long, default_value = catalog::DEFAULT_GAME)]
    game: String,
    /// The position to solve [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// How to search; each method adds one idea to the one before
    #[arg(long, default_value = "best", ignore_case = true)]
    method: Method,
    /// Run every method, and print them side by side
    #[arg(long, conflicts_with_all = ["method", "graph"])]
    compare: bool,
    /// Give up after this long [default: never, or 20 for each method of --compare]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most memory for remembered positions
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..=1 << 20))]
    hash: u32,
    /// Write the top of the search tree to this file, for Graphviz
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// How many plies the graph shows
    #[arg(long, value_name = "PLIES", default_value_t = 2, requires = "graph")]
    graph_depth: usize,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it takes a number of seconds above 0")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    match SmallGame::named(&arguments.game).transpose().map_err(bad_usage)? {
        Some(SmallGame::Mnk(game)) => run_game(&game, &mut MnkProver::new(&game), &arguments),
        Some(SmallGame::Domineering(game)) => {
            run_game(&game, &mut DomineeringProver::new(&game), &arguments)
        }
        None => {
            let referee = catalog::referee(&arguments.game).map_err(bad_usage)?;
            let name = referee.game();
            let variant = Variant::named(name)
                .ok_or_else(|| bad_usage(format!("solve is for board games, not {name}")))?;
            run_game(&Draughts(variant), &mut DraughtsProver::new(&Draughts(variant)), &arguments)
        }
    }
}

fn run_game<G: Notation>(
    game: &G,
    prover: &mut dyn Prover<G>,
    arguments: &Arguments,
) -> Result<(), Failure> {
    let fen = arguments.fen.as_deref().filter(|fen| !fen.eq_ignore_ascii_case("startpos"));
    let root = fen.map_or(Ok(game.start()), |fen| game.parse_position(fen)).map_err(bad_usage)?;
    let tree_depth = arguments.graph.as_ref().map(|_| arguments.graph_depth);
    if let Some(depth) = tree_depth.filter(|&depth| !tree::fits(game, &root, depth)) {
        let most = tree::MOST_NODES;
        return Err(bad_usage(format!("--graph-depth {depth} could draw more than {most} nodes")));
    }
    let mut solve_by = |method, time_limit| {
        let hash_megabytes = arguments.hash as usize;
        solve(game, prover, &root, Settings { method, hash_megabytes, time_limit, tree_depth })
            .map_err(|error| format!("cannot allocate {hash_megabytes} MB for --hash: {error}"))
    };
    let move_name = |solution: &Solution<G>| {
        solution.best_move.map_or("0000".to_owned(), |mv| game.write_move(&root, mv))
    };
    let solution = if arguments.compare {
        writeln!(stdout(), "method    result   move            nodes   seconds  branching")?;
        let time_limit = arguments.time_limit.or(Some(TIME_LIMIT_TO_COMPARE));
        let mut compare = |method| -> Result<_, Failure> {
            let solution = solve_by(method, time_limit)?;
            writeln!(stdout(), "{}", row(method, &solution, &move_name(&solution)))?;
            Ok(solution)
        };
        for &method in Method::value_variants().iter().filter(|&&method| method != Method::Best) {
            compare(method)?;
        }
        compare(Method::Best)?
    } else {
        solve_by(arguments.method, arguments.time_limit)?
    };
    writeln!(
        stdout(),
        "result {} move {} nodes {}",
        result(solution.outcome),
        move_name(&solution),
        solution.nodes
    )?;
    if solution.outcome.is_none() {
        return Err(format!("no proof was found in {:.1} s", solution.time.as_secs_f64()).into());
    }
    if let Some((path, tree)) = arguments.graph.as_ref().zip(solution.tree) {
        write_atomically(path, tree.to_graphviz(game).as_bytes())?;
    }
    Ok(())
}

fn result(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(Side::First)) => "p1win",
        Some(Outcome::Win(Side::Second)) => "p2win",
        Some(Outcome::Draw) => "draw",
        None => "unknown",
    }
}

fn row<G: Notation>(method: Method, solution: &Solution<G>, mv: &str) -> String {
    let method = format!("{method:?}").to_lowercase();
    let (result, seconds) = (result(solution.outcome), solution.time.as_secs_f64());
    let Solution { nodes, branching, .. } = solution;
    format!("{method:<10}{result:<9}{mv:<8}{nodes:>13}{seconds:>10.3}{branching:>11.2}")
}

//! `damier solve`

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::{ValueEnum, value_parser};

use super::{bad_usage, say};
use crate::games::domineering::{Domineering, DomineeringProver};
use crate::games::draughts::wide::Draughts;
use crate::games::gomoku::Rule;
use crate::games::grid::Size;
use crate::games::mnk::{Mnk, MnkProver};
use crate::games::proof::Prover;
use crate::os::files::{Output, OutputKind};
use crate::position::GameType;
use crate::solver::solve::{DraughtsProver, Solution, SolveConfig, SolveMethod, solve, tree};
use crate::types::{GameResult, Notation};

/// Without a limit, `full` would keep the other methods waiting for ever on most boards.
const TIME_LIMIT_TO_COMPARE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Arguments {
    /// The game
    #[arg(long, default_value_t)]
    game: GameType,
    /// The position to solve [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// How to search; each method adds one idea to the one before
    #[arg(long, default_value = "best", ignore_case = true)]
    method: SolveMethod,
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
    /// Let --graph replace a file that is not Damier's own unchanged graph
    #[arg(long, requires = "graph")]
    force: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it takes a number of seconds above 0")
}

pub fn run(arguments: Arguments) -> Result<()> {
    let root = super::position(arguments.game, arguments.fen.as_deref())?;
    if let Some((game, record)) = root.board::<Mnk>() {
        run_game(game, *record.position(), &mut MnkProver::new(game), &arguments)
    } else if let Some(rules) = arguments.game.gomoku_rules() {
        let Size { rows, columns } = rules.size();
        let game = (Mnk::new(rows, columns, 5).ok().filter(|_| rules.rule() == Rule::Freestyle))
            .ok_or_else(|| bad_usage("solve takes gomoku only as five or more, on up to 19x19"))?;
        let pieces = Vec::from_iter(root.pieces());
        let root = game.set_up(root.side_to_move(), &pieces).map_err(bad_usage)?;
        run_game(&game, root, &mut MnkProver::new(&game), &arguments)
    } else if let Some((game, record)) = root.board::<Domineering>() {
        run_game(game, *record.position(), &mut DomineeringProver::new(game), &arguments)
    } else if let Some((game, record)) = root.board::<Draughts>() {
        run_game(game, *record.position(), &mut DraughtsProver::new(game), &arguments)
    } else {
        Err(bad_usage(format!("solve is for board games, not {}", arguments.game)))
    }
}

fn run_game<G: Notation>(
    game: &G,
    root: G::Position,
    prover: &mut dyn Prover<G>,
    arguments: &Arguments,
) -> Result<()> {
    let tree_depth = arguments.graph.as_ref().map(|_| arguments.graph_depth);
    if let Some(depth) = tree_depth.filter(|&depth| !tree::fits(game, &root, depth)) {
        let max = tree::MAX_NODES;
        return Err(bad_usage(format!("--graph-depth {depth} could draw more than {max} nodes")));
    }
    let claim = |path| Output::claim(path, OutputKind::GRAPH, arguments.force);
    let graph = arguments.graph.as_deref().map(claim).transpose()?;
    let mut solve_by = |method, time_limit| {
        let hash_megabytes = arguments.hash as usize;
        solve(game, prover, &root, SolveConfig { method, hash_megabytes, time_limit, tree_depth })
            .map_err(|error| anyhow!("cannot allocate {hash_megabytes} MB for --hash: {error}"))
    };
    let move_name = |solution: &Solution<G>| {
        solution.best_move.map_or("0000".to_owned(), |mv| game.write_move(&root, mv))
    };
    let solution = if arguments.compare {
        writeln!(stdout(), "method    result   move            nodes   seconds  branching")?;
        let time_limit = arguments.time_limit.or(Some(TIME_LIMIT_TO_COMPARE));
        let mut compare = |method| -> Result<_> {
            let solution = solve_by(method, time_limit)?;
            writeln!(stdout(), "{}", row(method, &solution, &move_name(&solution)))?;
            Ok(solution)
        };
        for &method in
            SolveMethod::value_variants().iter().filter(|&&method| method != SolveMethod::Best)
        {
            compare(method)?;
        }
        compare(SolveMethod::Best)?
    } else {
        solve_by(arguments.method, arguments.time_limit)?
    };
    say(format_args!(
        "result {} move {} nodes {}",
        result(solution.outcome),
        move_name(&solution),
        solution.nodes
    ));
    if solution.outcome.is_none() {
        bail!("no proof was found in {:.1} s", solution.time.as_secs_f64());
    }
    if let Some((mut graph, tree)) = graph.zip(solution.tree) {
        graph.write(tree.to_graphviz(game).as_bytes())?;
    }
    Ok(())
}

fn result(outcome: Option<GameResult>) -> &'static str {
    outcome.map_or("unknown", GameResult::name)
}

fn row<G: Notation>(method: SolveMethod, solution: &Solution<G>, mv: &str) -> String {
    let method = format!("{method:?}").to_lowercase();
    let (result, seconds) = (result(solution.outcome), solution.time.as_secs_f64());
    let Solution { nodes, branching, .. } = solution;
    format!("{method:<10}{result:<9}{mv:<8}{nodes:>13}{seconds:>10.3}{branching:>11.2}")
}

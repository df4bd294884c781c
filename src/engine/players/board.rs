//! The players of board games, which search.

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{OWN_GAME, Player, Turn};
use crate::Error;
use crate::cpu::Baseline;
use crate::engine::{Line, Options, Report, Strategy};
use crate::games::learned::{Encodable, Encoder, Model};
use crate::position::{BoardGame, Move, Position};
use crate::search::{Method, PvLine, SearchResult, Searcher, Task};
use crate::types::{Evaluation, Game, Knowledge, Record, Score, score};

/// Picks one of some moves in a position, with no search.
type Policy<G> =
    dyn Fn(&<G as Game>::Position, &[<G as Game>::Move]) -> Option<<G as Game>::Move> + Send;

/// Runs a task in a game's record, and shows each line that it finds.
type Search<'a, G> = dyn FnMut(
        &G,
        &Record<G>,
        &Task<<G as Game>::Move>,
        &mut dyn FnMut(&PvLine<<G as Game>::Move>),
    ) -> SearchResult<<G as Game>::Move>
    + 'a;

/// A player of any board game, from its knowledge alone.
pub struct BoardPlayer<G: Game, K> {
    knowledge: K,
    /// For `Strategy learned`.
    learned: Option<Box<Policy<G>>>,
}

impl<G: Game, K> BoardPlayer<G, K> {
    pub fn new(knowledge: K) -> Self {
        Self { knowledge, learned: None }
    }
}

impl<G: Encodable, K> BoardPlayer<G, K> {
    pub fn with_model(self, game: &G, model: Option<Arc<Model>>) -> Self {
        let learned = model.and_then(|model| -> Option<Box<Policy<G>>> {
            let encoder = Encoder::new(game).ok()?;
            Some(Box::new(move |position, moves| {
                encoder.best_move(position, moves, &mut |features| model.rate(features))
            }))
        });
        Self { learned, ..self }
    }
}

impl<G: BoardGame, K: Knowledge<G>> Player for BoardPlayer<G, K> {
    fn think(
        &mut self,
        turn: &Turn,
        searcher: &mut Searcher,
        report: &mut dyn FnMut(Report),
    ) -> Vec<Move> {
        let signals = turn.limits.stop.signals();
        choose::<G>(turn, self.learned.as_deref(), report, &mut |game, record, task, show| {
            let poll = &mut || (turn.poll)();
            searcher.search_with_poll(game, &self.knowledge, record, task, signals, poll, show)
        })
    }

    fn evaluate(&self, position: &Position) -> Score {
        evaluate(position, &self.knowledge)
    }
}

/// The best move and the expected reply, by whichever strategy the options ask for.
pub(super) fn choose<G: BoardGame>(
    turn: &Turn,
    learned: Option<&Policy<G>>,
    report: &mut dyn FnMut(Report),
    search: &mut Search<G>,
) -> Vec<Move> {
    let (game, record) = turn.position.board::<G>().expect(OWN_GAME);
    let root = record.position();
    let root_moves = turn.limits.allowed(&game.moves(root), |mv| game.export(root, mv));
    let Options { multi_pv, skill, strategy, move_overhead, .. } = *turn.options;
    let picked = match (strategy, learned) {
        _ if root_moves.is_empty() => return Vec::new(),
        (Strategy::Random, _) => {
            root_moves.choose(&mut ChaCha8Rng::seed_from_u64(turn.seed)).copied()
        }
        (Strategy::Learned, Some(policy)) => policy(root, &root_moves),
        _ => None,
    };
    if let Some(mv) = picked {
        return vec![game.export(root, mv)];
    }
    let method = method(turn).unwrap_or_else(|error| {
        report(Report::Warning(error));
        Method::Best
    });
    // Loading weights and clearing tables is paid from the same clock.
    let overhead = move_overhead + turn.started.elapsed();
    let limits = turn.limits.for_search(overhead);
    let task = Task { limits, root_moves, multi_pv, skill, seed: turn.seed, method };
    let result = search(game, record, &task, &mut |found| {
        report(Report::Line(Line {
            evaluation: Some(Evaluation::of(found.score)),
            rank: found.rank,
            depth: found.depth,
            selective_depth: found.selective_depth,
            nodes: found.nodes,
            tablebase_hits: found.tablebase_hits,
            time: found.elapsed,
            ..Line::of(game.export_line(root, found.moves))
        }));
    });
    game.export_line(root, &Vec::from_iter(result.best.into_iter().chain(result.ponder)))
}

fn method(turn: &Turn) -> Result<Method, Error> {
    let game = turn.position.game_type();
    match turn.options.strategy {
        Strategy::Best => Ok(Method::Best),
        Strategy::Minimax => Ok(Method::Minimax),
        Strategy::AlphaBeta => Ok(Method::AlphaBeta),
        Strategy::Learned => Err(Error::NoModel { game }),
        strategy => Err(Error::NoStrategy { game, strategy }),
    }
}

pub(super) fn evaluate<G: BoardGame>(position: &Position, knowledge: &impl Knowledge<G>) -> Score {
    let (game, record) = position.board::<G>().expect(OWN_GAME);
    let position = record.position();
    if !game.has_moves(position) {
        return score::of_outcome(game.final_outcome(position), game.side(position), 0);
    }
    knowledge.evaluate(Baseline, game, position)
}

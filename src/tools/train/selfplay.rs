//! The engine plays itself, with enough chance that no two games are alike.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::archive::{Appender, ArchiveError, Fault, LONGEST_GAME, PlayedGame, Ply, Settings};
use super::judge::Judge;
use crate::game::{Game, Outcome, Record, Score};
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::{Draughts, International, Move, Rules, Variant};
use crate::search::{Limits, SearchResult, Searcher, Signals, Task};
use crate::tools::progress;
use crate::tools::shard::Shard;
use crate::workers::STACK_BYTES;

/// These plies are random and have no score: every game passes through the same few positions.
const UNSCORED_PLIES: usize = 3;
/// How often a random move is tried, early and later.
const OPENING_CHANCE: f64 = 0.35;
const LATER_CHANCE: f64 = 0.012;
/// A random move that a glance finds worse than this is a blunder, and is seldom played.
const BLUNDER: Score = 45;
const BLUNDER_CHANCE: f64 = 0.06;
/// The share of the games that are played to the end, so that a wrong verdict is found out.
const PLAYED_OUT: f64 = 0.2;

pub struct Plan<'a> {
    pub variant: &'static Variant,
    pub evaluation: DraughtsKnowledge,
    pub games: u64,
    /// No iteration starts after this many nodes.
    pub nodes: u64,
    pub seed: u64,
    pub shard: Shard,
    pub threads: usize,
    pub out: &'a Path,
}

/// What one run added to its file.
#[derive(Default)]
pub struct Tally {
    pub earlier_games: u64,
    pub games: u64,
    pub draws: u64,
    pub plies: u64,
}

/// Plays the games of the plan that its file does not yet hold.
pub fn play_games(plan: &Plan) -> Result<Tally, ArchiveError> {
    fill_file(plan).map_err(|fault| ArchiveError { path: plan.out.to_owned(), fault })
}

fn fill_file(plan: &Plan) -> Result<Tally, Fault> {
    let settings = Settings {
        game: plan.variant.name.to_owned(),
        evaluation: plan.evaluation.evaluator.fingerprint(),
        nodes: plan.nodes,
        seed: plan.seed,
        shard: plan.shard.to_string(),
    };
    let (mut file, finished) = Appender::open(plan.out, &settings)?;
    let mut tally = Tally { earlier_games: finished.len() as u64, ..Tally::default() };
    let finished: HashSet<u64> = finished.into_iter().collect();
    let is_wanted = |number: &u64| plan.shard.holds(*number) && !finished.contains(number);
    let numbers = Mutex::new((0..plan.games).filter(is_wanted));
    let bar =
        progress::bar(plan.games.div_ceil(plan.shard.count).saturating_sub(tally.earlier_games));
    std::thread::scope(|scope| {
        let (sender, games) = mpsc::channel();
        for _ in 0..plan.threads {
            let (sender, numbers) = (sender.clone(), &numbers);
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let mut searcher = Searcher::new(1, 1);
                while let Some(number) = numbers.lock().ok().and_then(|mut numbers| numbers.next())
                {
                    if sender.send(play_game(plan, &mut searcher, number)).is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        for game in games {
            file.add(&game)?;
            tally.games += 1;
            tally.draws += u64::from(game.outcome == Outcome::Draw);
            tally.plies += game.plies.len() as u64;
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(tally)
    })
}

/// A game depends on the seed and its number alone, whichever thread or shard plays it.
fn play_game(plan: &Plan, searcher: &mut Searcher, number: u64) -> PlayedGame {
    let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
    random.set_stream(number);
    searcher.clear();
    let (outcome, plies) = if plan.variant.name == Variant::INTERNATIONAL.name {
        Player::new(Draughts(International), plan, searcher, random).play_out()
    } else {
        Player::new(Draughts(plan.variant), plan, searcher, random).play_out()
    };
    PlayedGame { number, outcome, plies }
}

struct Player<'a, R: Rules> {
    game: Draughts<R>,
    plan: &'a Plan<'a>,
    searcher: &'a mut Searcher,
    random: ChaCha8Rng,
    record: Record<Draughts<R>>,
}

impl<'a, R: Rules> Player<'a, R> {
    fn new(
        game: Draughts<R>,
        plan: &'a Plan,
        searcher: &'a mut Searcher,
        random: ChaCha8Rng,
    ) -> Self {
        Self { game, plan, searcher, random, record: Record::new(game.start()) }
    }

    fn play_out(mut self) -> (Outcome, Vec<Ply>) {
        let squares = usize::from(self.plan.variant.board.square_count());
        let opening = self.random.random_range(squares / 10..=squares / 2);
        let mut judge = Judge::new(self.random.random_bool(PLAYED_OUT));
        let mut plies = Vec::new();
        while plies.len() < LONGEST_GAME {
            if let Some(outcome) = self.record.outcome(&self.game) {
                return (outcome, plies);
            }
            let position = *self.record.position();
            let legal = self.game.moves(&position);
            let (mv, score, is_random) = self.choose(&legal, plies.len() < opening);
            let Some(ply) = Ply::new(&legal, mv, score.map(|score| score as i16), is_random) else {
                break;
            };
            plies.push(ply);
            if let Some(outcome) = score.and_then(|score| judge.verdict(&position, score)) {
                return (outcome, plies);
            }
            self.record.play(&self.game, mv);
        }
        (Outcome::Draw, plies)
    }

    /// A move, the position's score if it was searched, and whether chance chose the move.
    fn choose(&mut self, legal: &[Move], is_opening: bool) -> (Move, Option<Score>, bool) {
        let any = *legal.choose(&mut self.random).expect("the game is not over");
        if legal.len() == 1 {
            return (any, None, false);
        }
        let is_unscored = self.record.past().len() < UNSCORED_PLIES;
        let SearchResult { best, score, .. } =
            self.think(if is_unscored { 0 } else { self.plan.nodes }, Vec::new());
        let best = best.unwrap_or(any);
        let chance = if is_opening { OPENING_CHANCE } else { LATER_CHANCE };
        let is_random = any != best
            && (is_unscored || self.random.random_bool(chance))
            && (self.random.random_bool(BLUNDER_CHANCE)
                || self.think(30, vec![any]).score > score - BLUNDER);
        (if is_random { any } else { best }, (!is_unscored).then_some(score), is_random)
    }

    /// Stops between iterations, since half an iteration gives no score.
    fn think(&mut self, nodes: u64, root_moves: Vec<Move>) -> SearchResult<Move> {
        let limits =
            Limits { nodes: Some(nodes.saturating_mul(8).max(1_000)), ..Limits::default() };
        let task = Task { root_moves, ..Task::within(limits) };
        let signals = Signals::default();
        self.searcher.search(
            &self.game,
            &self.plan.evaluation,
            &self.record,
            &task,
            &signals,
            &mut |line| {
                signals.stop.store(line.nodes >= nodes, Relaxed);
            },
        )
    }
}

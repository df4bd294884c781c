//! The engine plays itself, with enough chance that no two games are alike.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::adjudicator::Adjudicator;
use super::archive::{self, LONGEST_GAME, PlayedGame, Ply, Settings};
use super::generations::Round;
use super::player::Player;
use super::starts;
use crate::arena::shard::Shard;
use crate::files::FileError;
use crate::games::draughts::Variant;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::wide::{Draughts, Move};
use crate::os::progress;
use crate::search::SearchResult;
use crate::types::score::{DRAW, is_decisive};
use crate::types::{Game, GameResult, Record, Score};
use crate::workers::{self, lock};

/// These plies of an opening are random, and have no score: all games pass through them.
const UNSCORED_PLIES: usize = 3;
/// How often a random move is tried: in the opening, later, and in an ending known to be drawn.
const OPENING_CHANCE: f64 = 0.35;
const LATER_CHANCE: f64 = 0.015;
const TABLE_CHANCE: f64 = 0.15;
/// A random move that a glance finds worse than this is a blunder, and is seldom played.
const BLUNDER: Score = 55;
const BLUNDER_CHANCE: f64 = 0.08;
/// The share of the games that are played to the end, so that a wrong verdict is found out.
const PLAYED_OUT: f64 = 0.25;
/// A game goes on for this many plies in drawn tables, where scores are exact and cost nothing.
const TABLE_PLIES: usize = 10;

pub struct SelfPlay<'a> {
    pub variant: &'static Variant,
    pub knowledge: &'a DraughtsKnowledge,
    pub games: u64,
    /// No iteration starts after about this many nodes.
    pub nodes: u64,
    pub seed: u64,
    pub shard: Shard,
    pub threads: usize,
}

/// What one run added to its file.
#[derive(Default)]
pub struct Tally {
    pub earlier_games: u64,
    pub games: u64,
    pub draws: u64,
    pub plies: u64,
}

/// Plays the games that the file does not yet hold. Each thread makes a player, which is given
/// the numbers of games.
pub fn fill<P: FnMut(u64) -> PlayedGame>(
    out: &Path,
    settings: &Settings,
    round: Round,
    shard: Shard,
    new_player: impl Fn() -> P + Sync,
) -> Result<Tally, FileError> {
    let (file, finished) = archive::resume(out, settings)?;
    let earlier_games = finished.len() as u64;
    let finished: HashSet<u64> = finished.into_iter().collect();
    let is_wanted = |number: &u64| shard.holds(*number) && !finished.contains(number);
    let bar = progress::bar(round.games.div_ceil(shard.count).saturating_sub(earlier_games));
    let output = Mutex::new((file, Tally { earlier_games, ..Tally::default() }));
    workers::share(round.threads, (0..round.games).filter(is_wanted), |_, numbers| {
        let mut play = new_player();
        for number in numbers {
            let game = play(number);
            let (file, tally) = &mut *lock(&output);
            file.append(&game.to_bytes(settings))?;
            tally.games += 1;
            tally.draws += u64::from(game.outcome == GameResult::Draw);
            tally.plies += game.plies.len() as u64;
            bar.inc(1);
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    Ok(std::mem::take(&mut lock(&output).1))
}

impl SelfPlay<'_> {
    pub fn fill(&self, out: &Path) -> Result<Tally, FileError> {
        let settings = Settings {
            game: self.variant.name.to_owned(),
            evaluation: self.knowledge.evaluator.fingerprint(),
            nodes: self.nodes,
            seed: self.seed,
            shard: self.shard.to_string(),
            points_per_logit: self.knowledge.evaluator.points_per_logit(),
        };
        let round = Round { games: self.games, seed: self.seed, threads: self.threads };
        fill(out, &settings, round, self.shard, || {
            let mut player = Player::new(self.variant, self.knowledge);
            move |number| self.play(&mut player, number)
        })
    }

    fn play(&self, player: &mut Player, number: u64) -> PlayedGame {
        let mut explorer = Explorer::new(player, self.nodes, self.seed, number);
        let (game, start) = (self.variant.game(), *explorer.record.position());
        let mut adjudicator = Adjudicator::new(explorer.random.random_bool(PLAYED_OUT));
        let (mut plies, mut table_plies) = (Vec::new(), 0);
        let outcome = loop {
            if let Some(outcome) = explorer.record.outcome(&game) {
                break outcome;
            }
            let position = *explorer.record.position();
            let legal = game.moves(&position);
            let (mv, score, is_random) = explorer.choose(&legal);
            let is_known_draw = score == Some(DRAW) && self.knowledge.may_be_in_tables(&position);
            table_plies += usize::from(is_known_draw);
            let has_room = plies.len() < LONGEST_GAME && table_plies <= TABLE_PLIES;
            match Ply::new(self.variant, &legal, mv, score.map(|score| score as i16), is_random) {
                Some(ply) if has_room => plies.push(ply),
                _ => break GameResult::Draw,
            }
            if let Some(outcome) = score.and_then(|score| adjudicator.result(&position, score)) {
                break outcome;
            }
            explorer.record.play(&game, mv);
        };
        let setup =
            (start != game.start()).then_some(crate::games::draughts::stored::bitboards(&start));
        PlayedGame { number, setup, outcome, plies }
    }
}

/// Plays both sides of a game that depends on the seed and its number alone.
pub struct Explorer<'p, 'k> {
    player: &'p mut Player<'k>,
    nodes: u64,
    random: ChaCha8Rng,
    pub record: Record<Draughts>,
    /// How many of the first plies are often random.
    pub opening: usize,
}

impl<'p, 'k> Explorer<'p, 'k> {
    pub fn new(player: &'p mut Player<'k>, nodes: u64, seed: u64, number: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(number);
        player.new_game();
        let (start, opening) = starts::choose(player, &mut random);
        Self { player, nodes, random, record: Record::new(start), opening }
    }

    /// A move, the position's score if it was searched, and whether chance chose the move.
    pub fn choose(&mut self, legal: &[Move]) -> (Move, Option<Score>, bool) {
        let any = *legal.choose(&mut self.random).expect("the game is not over");
        if legal.len() == 1 {
            return (any, None, false);
        }
        let ply = self.record.past().len();
        let is_unscored = ply < UNSCORED_PLIES.min(self.opening);
        let is_known = self.player.knowledge.may_be_in_tables(self.record.position());
        // A random node limit makes games part without a random move.
        let nodes = (self.nodes / 2).saturating_add(self.random.random_range(0..=self.nodes));
        let nodes = if is_unscored || is_known { nodes.min(30) } else { nodes };
        let SearchResult { best, score, .. } = self.player.think(&self.record, nodes, Vec::new());
        let best = best.unwrap_or(any);
        let is_random = any != best
            && !is_decisive(score)
            && if is_known {
                self.random.random_bool(TABLE_CHANCE)
            } else {
                let chance = if ply < self.opening { OPENING_CHANCE } else { LATER_CHANCE };
                (is_unscored || self.random.random_bool(chance))
                    && (self.random.random_bool(BLUNDER_CHANCE)
                        || self.player.think(&self.record, 30, vec![any]).score > score - BLUNDER)
            };
        (if is_random { any } else { best }, (!is_unscored).then_some(score), is_random)
    }
}

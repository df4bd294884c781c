//! Games of gomoku from random openings that are nearly level.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::games::gomoku::{Cells, GomokuKnowledge, SearchedGomoku, square_of};
use crate::games::grid::Cell;
use crate::search::{SearchResult, Searcher};
use crate::training::archive::{PlayedGame, Ply};
use crate::training::player::think_briefly;
use crate::types::score::is_decisive;
use crate::types::{Game, GameResult, Knowledge, Record, Score, Side};

const OPENING_STONES: std::ops::RangeInclusive<usize> = 2..=8;
const OPENING_TRIES: usize = 20;
const OPENING_NODES: u64 = 100;
const LEVEL: Score = 90;
/// How often a move is drawn from the likeliest few, in place of the best. The search meets such
/// moves all the time, so the network must know what follows them.
const RANDOM_CHANCE: f64 = 0.05;
const LIKELIEST: usize = 10;
/// A game this long is left as a draw, since its further positions would teach little.
const MAX_PLIES: usize = 130;

pub fn random(seed: u64, number: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    random
}

pub struct Player<'a> {
    game: &'a SearchedGomoku,
    nodes: u64,
    searcher: Searcher,
}

impl<'a> Player<'a> {
    pub fn new(game: &'a SearchedGomoku, nodes: u64) -> Self {
        Self { game, nodes, searcher: Searcher::new(1, 1) }
    }

    fn think(&mut self, record: &Record<SearchedGomoku>, nodes: u64) -> SearchResult<Cell> {
        think_briefly(nodes, Vec::new(), |task, signals, report| {
            self.searcher.search(self.game, &GomokuKnowledge, record, task, signals, report)
        })
    }

    fn record(&self, moves: &[Cell]) -> Record<SearchedGomoku> {
        let mut record = Record::new(self.game.start());
        moves.iter().for_each(|&cell| record.play(self.game, cell));
        record
    }

    /// Random stones about a random cell: the first such opening that looks level, or the nearest.
    pub fn opening(&mut self, random: &mut ChaCha8Rng) -> Vec<Cell> {
        self.searcher.clear();
        let mut nearest = (Score::MAX, Vec::new());
        for _ in 0..OPENING_TRIES {
            let mut record = self.record(&[]);
            let middle =
                square_of(*self.game.moves(record.position()).choose(random).expect("it is empty"));
            let radius = random.random_range(2..=5);
            for _ in 0..random.random_range(OPENING_STONES) {
                let mut cells = self.game.moves(record.position());
                cells.retain(|&mut cell| square_of(cell).distance(middle) <= radius);
                cells.choose(random).inspect(|&&cell| record.play(self.game, cell));
            }
            let lead = self.think(&record, OPENING_NODES).score.abs();
            nearest = nearest.min((lead, record.past().iter().map(|&(_, cell)| cell).collect()));
            if lead <= LEVEL {
                break;
            }
        }
        nearest.1
    }

    /// The result, once the rules or the solver of fours have it.
    fn outcome(&self, record: &Record<SearchedGomoku>) -> Option<GameResult> {
        let (game, position) = (self.game, record.position());
        let is_won = || {
            !GomokuKnowledge.is_forced(game, position)
                && GomokuKnowledge.forced_win(game, position).is_some()
        };
        (record.outcome(game))
            .or_else(|| is_won().then(|| GameResult::win(game.side(position))))
            .or((record.past().len() >= MAX_PLIES).then_some(GameResult::Draw))
    }

    fn only_move(&self, record: &Record<SearchedGomoku>) -> Option<Cell> {
        let mut moves = Cells::new();
        GomokuKnowledge.candidates(self.game, record.position(), &mut moves);
        let is_forced = GomokuKnowledge.is_forced(self.game, record.position());
        (is_forced && moves.len() == 1).then(|| moves[0])
    }

    /// A game that depends on the seed and its number alone.
    pub fn play_itself(&mut self, seed: u64, number: u64) -> PlayedGame {
        let random = &mut random(seed, number);
        let opening = self.opening(random);
        let mut plies = Vec::from_iter(opening.iter().map(|&cell| Ply::of_code(cell, None, true)));
        let mut record = self.record(&opening);
        loop {
            if let Some(outcome) = self.outcome(&record) {
                return PlayedGame { number, setup: None, outcome, plies };
            }
            let (cell, score, is_random) = self.choose(&record, random);
            plies.push(Ply::of_code(cell, score, is_random));
            record.play(self.game, cell);
        }
    }

    /// A move, the position's score if it was searched, and whether chance chose the move.
    fn choose(
        &mut self,
        record: &Record<SearchedGomoku>,
        random: &mut ChaCha8Rng,
    ) -> (Cell, Option<i16>, bool) {
        if let Some(cell) = self.only_move(record) {
            return (cell, None, false);
        }
        let SearchResult { best, score, .. } = self.think(record, self.nodes);
        let best = best.expect("the game is not over");
        let mut cell = best;
        if !is_decisive(score) && random.random_bool(RANDOM_CHANCE) {
            let mut likeliest = self.game.moves(record.position()).to_vec();
            GomokuKnowledge.narrow_root(self.game, record, &mut likeliest);
            likeliest.truncate(LIKELIEST);
            cell = *likeliest.choose(random).unwrap_or(&best);
        }
        (cell, Some(score as i16), cell != best)
    }
}

/// The first of `players` has the `seat`.
pub fn play(players: &mut [Player; 2], seat: Side, opening: &[Cell]) -> GameResult {
    players.iter_mut().for_each(|player| player.searcher.clear());
    let mut records = players.each_ref().map(|player| player.record(opening));
    loop {
        let turn = usize::from(players[0].game.side(records[0].position()) != seat);
        let (player, record) = (&mut players[turn], &records[turn]);
        if let Some(outcome) = player.outcome(record) {
            return outcome;
        }
        let best = player.only_move(record).or_else(|| player.think(record, player.nodes).best);
        for (record, player) in records.iter_mut().zip(&*players) {
            record.play(player.game, best.expect("the game is not over"));
        }
    }
}

//! How a model fares against a uniformly random opponent when it no longer explores.

use std::collections::HashMap;
use std::fmt;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::games::learned::{Encodable, Encoder, Features};
use crate::types::{GameResult, Side};

/// Where the opponent's replies lead to more positions than this, games are sampled.
const MAX_POSITIONS: usize = 50_000;
const SAMPLED_GAMES: usize = 5_000;

/// The shares of games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shares {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Shares {
    pub fn of(outcome: GameResult, side: Side) -> Self {
        let share = |wanted| f64::from(outcome == wanted);
        Self {
            win: share(GameResult::win(side)),
            draw: share(GameResult::Draw),
            loss: share(GameResult::win(!side)),
        }
    }

    /// Adds one of `parts` equally likely cases.
    pub fn add(&mut self, case: Self, parts: usize) {
        self.win += case.win / parts as f64;
        self.draw += case.draw / parts as f64;
        self.loss += case.loss / parts as f64;
    }

    pub fn reward(self, for_loss: f32) -> f32 {
        self.win as f32 + self.loss as f32 * for_loss
    }
}

impl fmt::Display for Shares {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [win, draw, loss] = [self.win, self.draw, self.loss].map(|share| 100.0 * share);
        write!(out, "win {win:.2}% draw {draw:.2}% loss {loss:.2}%")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TestResult {
    pub shares: Shares,
    /// How many games were sampled, or `None` if every reply was followed.
    pub sample: Option<usize>,
}

struct Candidate<'a, G> {
    encoder: &'a Encoder<G>,
    seat: Side,
    rate: &'a mut dyn FnMut(Features) -> f32,
    known: HashMap<Features, Shares>,
}

impl<G: Encodable> Candidate<'_, G> {
    /// The moves that may be played: the model's one, or all of the opponent's.
    fn choices(&mut self, position: &G::Position) -> Vec<G::Move> {
        let moves = self.encoder.game.moves(position);
        if self.encoder.game.side(position) == self.seat {
            return self.encoder.best_move(position, &moves, self.rate).into_iter().collect();
        }
        moves.to_vec()
    }

    fn exact(&mut self, position: &G::Position) -> Option<Shares> {
        let (game, features) = (&self.encoder.game, self.encoder.encode(position));
        if !game.has_moves(position) {
            return Some(Shares::of(game.final_outcome(position), self.seat));
        }
        if let Some(&known) = self.known.get(&features) {
            return Some(known);
        }
        let (choices, mut shares) = (self.choices(position), Shares::default());
        for &mv in &choices {
            shares.add(self.exact(&game.play(position, mv))?, choices.len());
        }
        self.known.insert(features, shares);
        if self.known.len() < MAX_POSITIONS { Some(shares) } else { None }
    }

    fn play_game(&mut self, random: &mut ChaCha8Rng) -> Shares {
        let game = &self.encoder.game;
        let mut position = game.start();
        while let Some(&mv) = self.choices(&position).choose(random) {
            position = game.play(&position, mv);
        }
        Shares::of(game.final_outcome(&position), self.seat)
    }
}

/// Each seat weighs the same.
pub fn measure<G: Encodable>(
    encoder: &Encoder<G>,
    seats: &[Side],
    rate: &mut dyn FnMut(Features) -> f32,
    random: &mut ChaCha8Rng,
) -> TestResult {
    let mut test = TestResult { shares: Shares::default(), sample: None };
    for &seat in seats {
        let mut candidate = Candidate { encoder, seat, rate, known: HashMap::new() };
        if let Some(shares) = candidate.exact(&encoder.game.start()) {
            test.shares.add(shares, seats.len());
            continue;
        }
        for _ in 0..SAMPLED_GAMES {
            test.shares.add(candidate.play_game(random), SAMPLED_GAMES * seats.len());
        }
        *test.sample.get_or_insert(0) += SAMPLED_GAMES;
    }
    test
}

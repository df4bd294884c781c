//! Turns self-play games into positions, each with the chance of winning that it should be given.

use std::path::PathBuf;

use super::archive::{Archive, PlayedGame};
use super::repeats;
use crate::files::{FileError, FileFault};
use crate::games::draughts::Variant;
use crate::games::draughts::eval::View;
use crate::games::draughts::wide::{Draughts, Position};
use crate::types::{Game, Score, Side, score};

/// One game in this many is kept out of training, to measure the fit.
const VALIDATION_EVERY: u64 = 32;
/// The most validation positions: more would measure the fit no better.
const MAX_VALIDATION: usize = 400_000;
/// About how far ahead lies the position that gave a search its score.
const SEARCHED_PLIES: i32 = 5;
/// What a win from the tables is taken to need, in a game that stops there.
const TABLE_WIN_PLIES: i32 = 50;
/// After this many reversible plies in a row, positions are so alike that only every third is kept.
const IDLE_PLIES: usize = 8;

#[derive(Clone, Copy)]
pub struct Sample {
    /// The position from the mover's seat.
    pub view: View<u128>,
    /// The mover's expected result, from 0 to 1.
    pub chance: f32,
}

/// Games take a fifth of the room of their positions, so they are replayed for each epoch.
pub struct Dataset {
    pub variant: &'static Variant,
    lambda: f32,
    /// Each with the logits that a point of its scores is worth.
    games: Vec<(PlayedGame, f32)>,
    /// How many samples the games give.
    pub positions: usize,
    pub validation: Vec<Sample>,
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Dataset {
    /// `lambda` is the share of each position's target that comes from later in its game: 0 takes
    /// the search's score alone, and 1 the game's result.
    pub fn read(
        variant: &'static Variant,
        paths: &[PathBuf],
        lambda: f32,
    ) -> Result<Self, FileError> {
        let mut all =
            Self { variant, lambda, games: Vec::new(), positions: 0, validation: Vec::new() };
        for path in paths.iter().rev() {
            all.add(Archive::read(path)?).map_err(|fault| fault.at(path))?;
        }
        Ok(all)
    }

    fn add(&mut self, mut archive: Archive) -> Result<(), FileFault> {
        let (found, wanted) = (&archive.settings.game, self.variant.name);
        if found != wanted {
            return Err(FileFault::content(format_args!(
                "it holds games of {found}, not of {wanted}"
            )));
        }
        let slope = 1.0 / f32::from(archive.settings.points_per_logit.max(1));
        repeats::unscore(&mut archive.games);
        let mut samples = Vec::new();
        for (count, game) in archive.games.into_iter().enumerate() {
            samples.clear();
            self.label(&game, slope, &mut samples).ok_or_else(|| Archive::damaged_after(count))?;
            let is_held_out = game.number % VALIDATION_EVERY == VALIDATION_EVERY - 1;
            if is_held_out && self.validation.len() < MAX_VALIDATION {
                self.validation.extend(&samples);
            } else {
                self.positions += samples.len();
                self.games.push((game, slope));
            }
        }
        Ok(())
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Appends the samples of the training game with this index.
    pub fn replay(&self, index: usize, samples: &mut Vec<Sample>) {
        let (game, slope) = &self.games[index];
        self.label(game, *slope, samples).expect("it was replayed when it was read");
    }

    /// TD(λ): walks back from the result, mixing in each score on the way. Values run from -1 to 1.
    fn label(&self, game: &PlayedGame, slope: f32, samples: &mut Vec<Sample>) -> Option<()> {
        let rules = self.variant.game();
        let positions = game.positions(&rules)?;
        let last = positions.last()?;
        // A win that was only adjudicated is worth what the search said of it.
        let mut later = match game.outcome.winner() {
            None => Some(0.0),
            Some(_) if rules.has_moves(last) => None,
            Some(winner) => Some(if winner == last.side() { 1.0 } else { -1.0 }),
        };
        let mut next_lead = None;
        for (ply, position) in game.plies.iter().zip(&positions).rev() {
            // What follows a random move says nothing of the position before it.
            later = later.filter(|_| !ply.is_random()).map(|value| -discount(1) * value);
            let Some(score) = ply.score().map(Score::from) else { continue };
            let value = self.value(position, score, slope, later);
            later = Some(value);
            if !is_quiet(rules, position) {
                continue;
            }
            // Mid-combination, a piece or two down says nothing of what pieces are worth.
            let lead = first_players_lead(position);
            let is_steady =
                next_lead.replace(lead).is_none_or(|next| next == lead) || ply.is_random();
            let idle = position.king_plies();
            let is_fresh = idle < IDLE_PLIES || (idle as u64 % 3 == game.number % 3);
            if is_steady && is_fresh && !self.is_near_a_count(position) {
                let [view, _] = View::both(&self.variant.board, position);
                samples.push(Sample { view, chance: (1.0 + value) / 2.0 });
            }
        }
        Some(())
    }

    fn value(&self, position: &Position, score: Score, slope: f32, later: Option<f32>) -> f32 {
        let sign = score.signum() as f32;
        let searched = value_of(score, slope, SEARCHED_PLIES);
        if score::plies_to_end(score).is_some() {
            return searched;
        }
        if score::is_decisive(score) {
            // The tables know who wins, and the rest of the game tells how soon.
            return later
                .filter(|later| later * sign > 0.5)
                .unwrap_or(sign * discount(TABLE_WIN_PLIES));
        }
        // Kings take many plies to settle little, so the result must reach further back.
        let lambda =
            if position.all_kings().is_empty() { self.lambda } else { self.lambda.sqrt().sqrt() };
        later.map_or(searched, |later| lambda * later + (1.0 - lambda) * searched)
    }

    /// The network cannot see that the moves are running out.
    fn is_near_a_count(&self, position: &Position) -> bool {
        self.variant.king_plies_left(position).is_some_and(|left| left < position.king_plies() / 2)
    }
}

pub fn is_quiet(game: Draughts, position: &Position) -> bool {
    !game.has_capture(position, position.side()) && position.huffable().is_empty()
}

/// From -1 to 1, for a score that comes from about `plies` ahead.
pub fn value_of(score: Score, slope: f32, plies: i32) -> f32 {
    match score::plies_to_end(score) {
        Some(plies) => score.signum() as f32 * discount(plies.abs()),
        None => discount(plies) * (2.0 * sigmoid(slope * score as f32) - 1.0),
    }
}

/// A result is worth less the further off it is. So among won positions the network prefers those
/// nearer the end, and the engine makes progress where no search reaches it.
fn discount(plies: i32) -> f32 {
    0.997_f32.powi(plies)
}

fn first_players_lead(position: &Position) -> i32 {
    let [first, second] = Side::BOTH.map(|side| position.pieces(side).count() as i32);
    first - second
}

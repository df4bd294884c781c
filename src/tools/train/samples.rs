//! Turns self-play games into positions with the chance of winning that each should be given.

use std::path::PathBuf;

use super::archive::{Archive, ArchiveError, Fault, PlayedGame};
use crate::game::{Game, Outcome, Side};
use crate::games::draughts::eval::features::{PHASES, View};
use crate::games::draughts::{Draughts, Position, Variant};

/// One game in this many is kept out of training, to measure the fit.
const VALIDATION_EVERY: u64 = 32;
const CALIBRATION_GAMES: usize = 8_000;
/// A won position's chance is about 1 whatever the lead, so a flatter curve is fitted as well.
pub const FLATTENING: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Sample {
    /// The mover's.
    pub view: View,
    /// The mover's expected result, from 0 to 1.
    pub chance: f32,
    /// The search's own score on the flatter curve.
    pub flat_chance: f32,
}

pub struct Samples {
    pub variant: &'static Variant,
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Samples {
    /// `lambda` is the share of each position's target that comes from later in its game: 0 takes
    /// the search's score alone, and 1 the game's result.
    pub fn read(
        variant: &'static Variant,
        paths: &[PathBuf],
        lambda: f32,
    ) -> Result<Self, ArchiveError> {
        let mut samples = Self { variant, training: Vec::new(), validation: Vec::new() };
        for path in paths {
            let archive = Archive::read(path)?;
            samples
                .add_archive(&archive, lambda)
                .map_err(|fault| ArchiveError { path: path.clone(), fault })?;
        }
        Ok(samples)
    }

    fn add_archive(&mut self, archive: &Archive, lambda: f32) -> Result<(), Fault> {
        let (found, wanted) = (&archive.settings.game, self.variant.name);
        if found != wanted {
            return Err(Fault::OtherGame { found: found.clone(), wanted: wanted.to_owned() });
        }
        let slopes = logits_per_point(self.variant, &archive.games);
        log::info!("by phase, a score of 100 is {:.1?} logits", slopes.map(|slope| 100.0 * slope));
        for (count, game) in archive.games.iter().enumerate() {
            let positions = replay(self.variant, game).ok_or(Fault::Damaged(count))?;
            self.add_game(game, &positions, &slopes, lambda);
        }
        Ok(())
    }

    /// TD(λ): walks back from the result, mixing in each score on the way.
    fn add_game(
        &mut self,
        game: &PlayedGame,
        positions: &[Position],
        slopes: &[f32; PHASES],
        lambda: f32,
    ) {
        let rules = Draughts(self.variant);
        let is_held_out = game.number % VALIDATION_EVERY == VALIDATION_EVERY - 1;
        let samples = if is_held_out { &mut self.validation } else { &mut self.training };
        let mut chance = result_for_mover(game, game.plies.len());
        let mut next_lead = None;
        for (ply, position) in game.plies.iter().zip(positions).rev() {
            chance = 1.0 - chance;
            let Some(score) = ply.score() else { continue };
            let [view, _] = View::both(self.variant, position);
            let logit = slopes[view.phase()] * f32::from(score.clamp(-1_000, 1_000));
            let later = match position.all_kings() {
                // What follows a random move says nothing of the position before it.
                _ if ply.is_random() => 0.0,
                0 => lambda,
                // Kings take many plies to settle little, so the result must reach further back.
                _ => lambda.sqrt().sqrt().sqrt(),
            };
            chance = later * chance + (1.0 - later) * sigmoid(logit);
            if !is_quiet(&rules, position) {
                continue;
            }
            // Mid-combination, a piece or two down says nothing of what pieces are worth.
            let lead = first_players_lead(position);
            if next_lead.replace(lead).is_none_or(|next| next == lead) || ply.is_random() {
                samples.push(Sample { view, chance, flat_chance: sigmoid(logit / FLATTENING) });
            }
        }
    }
}

fn is_quiet(rules: &Draughts, position: &Position) -> bool {
    !rules.has_capture(position, position.side()) && position.huffable() == 0
}

fn first_players_lead(position: &Position) -> i32 {
    let [first, second] = Side::BOTH.map(|side| position.pieces(side).count_ones() as i32);
    first - second
}

fn replay(variant: &'static Variant, game: &PlayedGame) -> Option<Vec<Position>> {
    let rules = Draughts(variant);
    let mut position = rules.start();
    let positions = game.plies.iter().map(|ply| {
        let next = rules.play(&position, ply.legal_move(&rules, &position)?);
        Some(std::mem::replace(&mut position, next))
    });
    positions.collect()
}

fn result_for_mover(game: &PlayedGame, ply: usize) -> f32 {
    match game.outcome {
        Outcome::Draw => 0.5,
        Outcome::Win(winner) => f32::from(winner == Side::BOTH[ply % 2]),
    }
}

/// For each phase, the slope of the sigmoid that best predicts the results from the scores. One
/// slope for all would let drawn endings flatten the middle game a little more in each generation.
fn logits_per_point(variant: &'static Variant, games: &[PlayedGame]) -> [f32; PHASES] {
    let mut by_phase: [Vec<(f32, f32)>; PHASES] = Default::default();
    for game in games.iter().take(CALIBRATION_GAMES) {
        let positions = replay(variant, game).unwrap_or_default();
        for (index, (ply, position)) in game.plies.iter().zip(&positions).enumerate() {
            if let Some(score) =
                ply.score().filter(|score| (10..=300).contains(&score.unsigned_abs()))
            {
                let phase = View::both(variant, position)[0].phase();
                by_phase[phase].push((score.into(), result_for_mover(game, index)));
            }
        }
    }
    by_phase.map(|pairs| best_slope(&pairs))
}

/// The loss is convex in the slope, so this bisects on the sign of its derivative.
pub fn best_slope(scores_and_results: &[(f32, f32)]) -> f32 {
    // Some made-up positions that follow the usual slope steady a phase that has few real ones.
    const USUAL: f32 = 0.015;
    const MADE_UP: f32 = 200.0;
    let (mut low, mut high) = (0.001, 0.06);
    for _ in 0..10 {
        let slope: f32 = (low + high) / 2.0;
        let pull = |&(score, result): &(f32, f32)| (sigmoid(slope * score) - result) * score;
        let prior = MADE_UP * pull(&(100.0, sigmoid(100.0 * USUAL)));
        if scores_and_results.iter().map(pull).sum::<f32>() + prior > 0.0 {
            high = slope
        } else {
            low = slope
        }
    }
    (low + high) / 2.0
}

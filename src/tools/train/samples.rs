//! Turns self-play games into positions with the chance of winning that each should be given.

use std::path::PathBuf;

use super::archive::{Archive, ArchiveError, Fault, PlayedGame};
use crate::game::{Game, Outcome, Side};
use crate::games::draughts::eval::features::View;
use crate::games::draughts::{Draughts, Position, Variant};

/// One game in this many is kept out of training, to measure the fit.
const VALIDATION_EVERY: u64 = 32;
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
        let slope = logits_per_point(&archive.games);
        log::info!("{} games; a score of 100 is {:.2} logits", archive.games.len(), 100.0 * slope);
        for (count, game) in archive.games.iter().enumerate() {
            let positions = replay(self.variant, game).ok_or(Fault::Damaged(count))?;
            self.add_game(game, &positions, slope, lambda);
        }
        Ok(())
    }

    /// TD(λ): walks back from the result, mixing in each score on the way.
    fn add_game(&mut self, game: &PlayedGame, positions: &[Position], slope: f32, lambda: f32) {
        let rules = Draughts(self.variant);
        let is_held_out = game.number % VALIDATION_EVERY == VALIDATION_EVERY - 1;
        let samples = if is_held_out { &mut self.validation } else { &mut self.training };
        let mut chance = result_for_mover(game, game.plies.len());
        for (ply, position) in game.plies.iter().zip(positions).rev() {
            chance = 1.0 - chance;
            let Some(score) = ply.score() else { continue };
            let logit = slope * f32::from(score.clamp(-1_000, 1_000));
            // What follows a random move says nothing of the position before it.
            let later = if ply.is_random() { 0.0 } else { lambda };
            chance = later * chance + (1.0 - later) * sigmoid(logit);
            if !rules.has_capture(position, position.side()) && position.huffable() == 0 {
                let [view, _] = View::both(self.variant, position);
                samples.push(Sample { view, chance, flat_chance: sigmoid(logit / FLATTENING) });
            }
        }
    }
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

/// The slope of the sigmoid that best predicts the games' results from their scores.
fn logits_per_point(games: &[PlayedGame]) -> f32 {
    let mut pairs = Vec::new();
    for game in games.iter().take(4_000) {
        let undisturbed =
            game.plies.iter().enumerate().rev().take_while(|(_, ply)| !ply.is_random());
        let scores = undisturbed
            .filter_map(|(index, ply)| Some((ply.score()?, result_for_mover(game, index))));
        pairs.extend(scores.filter(|(score, _)| score.abs() <= 250));
    }
    // The loss is convex in the slope, so bisect on the sign of its derivative.
    let (mut low, mut high) = (0.002, 0.06);
    for _ in 0..12 {
        let slope: f32 = (low + high) / 2.0;
        let pull = |&(score, result): &(i16, f32)| {
            f64::from((sigmoid(slope * f32::from(score)) - result) * f32::from(score))
        };
        if pairs.iter().map(pull).sum::<f64>() > 0.0 { high = slope } else { low = slope }
    }
    (low + high) / 2.0
}

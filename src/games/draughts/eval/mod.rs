//! Skill at draughts: the evaluations, and what the search should know about captures.

pub mod features;
mod handwritten;
mod layers;
pub mod network;
mod tactics;
mod weights;

use std::path::Path;
use std::sync::Arc;

pub use weights::{Weights, WeightsError};

use super::{Draughts, Goal, Move, Moves, Position, Rules, Variant};
use crate::cpu::Cpu;
use crate::game::score::MAX_EVALUATION;
use crate::game::{Game, Knowledge, Score, Selectivity};
use features::View;
use network::Network;
use weights::Fault;

#[derive(Clone)]
pub enum Evaluation {
    /// Counts the pieces: where learning starts.
    Material,
    Handwritten,
    Learned(Arc<Network>),
}

/// The weights inside the binary, still packed.
fn embedded_weights(_variant: &Variant) -> Option<&'static [u8]> {
    None
}

impl Evaluation {
    /// The best that the binary holds for a variant. Unpacking it takes some milliseconds.
    pub fn built_in(variant: &Variant) -> Self {
        embedded_weights(variant).map_or(Self::Handwritten, |bytes| {
            Self::learned(&Weights::from_bytes(bytes).expect("a test unpacks all embedded weights"))
        })
    }

    /// `material`, `handwritten`, the path of a weights file, or nothing for the built-in one.
    pub fn named(name: &str, variant: &Variant) -> Result<Self, WeightsError> {
        match name {
            "" => Ok(Self::built_in(variant)),
            "material" => Ok(Self::Material),
            "handwritten" => Ok(Self::Handwritten),
            path => {
                let weights = Weights::read(Path::new(path))?;
                let (found, wanted) = (weights.board_size, variant.board.size);
                if found != wanted {
                    let fault = Fault::OtherBoard { found, wanted };
                    return Err(WeightsError { name: path.to_owned(), fault });
                }
                Ok(Self::learned(&weights))
            }
        }
    }

    /// A word that differs between evaluations, wherever their files lie.
    pub fn fingerprint(&self) -> String {
        match self {
            Self::Material => "material".to_owned(),
            Self::Handwritten => "handwritten".to_owned(),
            Self::Learned(network) => format!("{:08x}", network.checksum()),
        }
    }

    pub fn learned(weights: &Weights) -> Self {
        Self::Learned(Arc::new(Network::new(weights)))
    }
}

impl<R: Rules> Knowledge<Draughts<R>> for Evaluation {
    const MOVE_SLOTS: usize = tactics::MOVE_SLOTS;

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, game: &Draughts<R>, position: &Position) -> Score {
        let variant = game.variant();
        let score = match self {
            Self::Learned(network) => {
                network.evaluate(cpu, variant.board.squares, View::both(variant, position))
            }
            Self::Handwritten => handwritten::evaluate(variant, position),
            Self::Material => handwritten::material(variant, position),
        };
        score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline(always)]
    fn move_slot(&self, _: &Draughts<R>, position: &Position, mv: Move) -> usize {
        tactics::move_slot(position, mv)
    }

    fn selectivity(&self, game: &Draughts<R>) -> Selectivity {
        // Where the aim is to lose pieces, any quiet position may hide a long forced win.
        if game.variant().goal == Goal::NoMove {
            Selectivity::Reductions
        } else {
            Selectivity::Margins
        }
    }

    #[inline(always)]
    fn move_prior(&self, game: &Draughts<R>, position: &Position, mv: Move) -> i32 {
        tactics::move_prior(game.variant(), position, mv)
    }

    #[inline(always)]
    fn is_forced(&self, game: &Draughts<R>, position: &Position) -> bool {
        game.has_capture(position, position.side())
            || (game.variant().huffing && position.huffable() != 0)
    }

    #[inline(always)]
    fn forced_moves(&self, game: &Draughts<R>, position: &Position, moves: &mut Moves) {
        if game.variant().huffing {
            tactics::takings(&game.moves(position), moves);
        } else {
            game.generate(position, moves);
        }
    }

    #[inline(always)]
    fn is_threatened(&self, game: &Draughts<R>, position: &Position) -> bool {
        game.has_capture(position, !position.side())
    }

    #[inline(always)]
    fn sharp_moves(&self, game: &Draughts<R>, position: &Position, moves: &mut Moves) {
        tactics::sharp_moves(game.variant(), position, moves);
    }
}

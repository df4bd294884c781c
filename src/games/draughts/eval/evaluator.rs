//! The choice of static evaluation.

use std::path::Path;
use std::sync::Arc;

use super::features::View;
use super::handwritten;
use super::network::Network;
use super::weights::{Weights, WeightsError};
use crate::cpu::Cpu;
use crate::game::Score;
use crate::game::score::MAX_EVALUATION;
use crate::games::draughts::{Position, Variant};

#[derive(Clone)]
pub enum Evaluator {
    /// Counts the pieces: where learning starts.
    Material,
    Handwritten,
    Learned(Arc<Network>),
}

/// The weights inside the binary, still packed: a variant's own, or a relative's that beat them.
fn embedded_weights(variant: &Variant) -> Option<&'static [u8]> {
    Some(match variant.name {
        "international" | "polish" => include_bytes!("embedded/international.weights"),
        "killer" => include_bytes!("embedded/killer.weights"),
        "breakthrough" => include_bytes!("embedded/breakthrough.weights"),
        "antidraughts" => include_bytes!("embedded/antidraughts.weights"),
        "frisian" | "frysk" => include_bytes!("embedded/frisian.weights"),
        "english" | "italian" => include_bytes!("embedded/english.weights"),
        "brazilian" => include_bytes!("embedded/brazilian.weights"),
        "russian" | "pool" | "spanish" | "czech" | "french" => {
            include_bytes!("embedded/russian.weights")
        }
        _ => return None,
    })
}

impl Evaluator {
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
            path => Ok(Self::learned(&Weights::read_for(Path::new(path), variant)?)),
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

    #[inline(always)]
    pub fn score(&self, cpu: impl Cpu, variant: &Variant, position: &Position) -> Score {
        let score = match self {
            Self::Learned(network) => {
                network.evaluate(cpu, variant.board.squares, View::both(variant, position))
            }
            Self::Handwritten => handwritten::evaluate(variant, position),
            Self::Material => handwritten::material(variant, position),
        };
        score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

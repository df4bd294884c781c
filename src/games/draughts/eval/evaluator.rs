//! The choice of static evaluation.

use std::sync::Arc;

use super::network::Network;
use super::weights::{Weights, WeightsFile};
use super::{handwritten, version1};
use crate::assets::Asset;
use crate::cpu::Cpu;
use crate::files::FileFault;
use crate::games::draughts::{Position, Variant, Word};
use crate::types::Score;
use crate::types::score::MAX_EVALUATION;

/// About how scores turn into chances where no file says so.
pub const DEFAULT_POINTS_PER_LOGIT: u16 = 67;

#[derive(Clone)]
pub enum Evaluator {
    /// Counts the pieces: where learning starts.
    Material,
    Handwritten,
    Learned(Arc<Network>),
    Version1(Arc<version1::Network>),
}

impl Evaluator {
    /// The network of a weights file, which must be for the variant's board.
    pub fn from_bytes(mut bytes: &[u8], variant: &Variant) -> Result<Self, FileFault> {
        WeightsFile::parse(&mut bytes)?.checked_for(variant).map(Self::from)
    }

    /// The variant's network, if it is built in. Unpacking it takes some milliseconds.
    pub fn embedded(variant: &Variant) -> Option<Self> {
        WeightsFile::built_in(variant).map(Self::from)
    }

    /// The variant's network, in a build that has them all.
    #[cfg(feature = "embedded")]
    pub fn built_in(variant: &Variant) -> Self {
        Self::embedded(variant).expect("a test finds weights for every variant")
    }

    /// `material`, `handwritten`, the path of a weights file, or nothing for the built-in one.
    #[cfg(feature = "cli")]
    pub fn named(name: &str, variant: &Variant) -> Result<Self, crate::files::FileError> {
        match name {
            "" => Ok(Self::built_in(variant)),
            "material" => Ok(Self::Material),
            "handwritten" => Ok(Self::Handwritten),
            path => WeightsFile::read_for(path.as_ref(), variant).map(Self::from),
        }
    }

    pub fn learned(weights: &Weights) -> Self {
        Self::Learned(Arc::new(Network::new(weights)))
    }

    /// A word that differs between evaluations, wherever their files lie.
    pub fn fingerprint(&self) -> String {
        match self {
            Self::Material => "material".to_owned(),
            Self::Handwritten => "handwritten".to_owned(),
            Self::Learned(network) => format!("{:08x}", network.checksum),
            Self::Version1(network) => format!("{:08x}", network.checksum()),
        }
    }

    /// A score divided by this is the logit of the mover's chance.
    pub fn points_per_logit(&self) -> u16 {
        match self {
            Self::Learned(network) => network.points_per_logit,
            _ => DEFAULT_POINTS_PER_LOGIT,
        }
    }

    #[inline(always)]
    pub fn score<W: Word>(
        &self,
        cpu: impl Cpu,
        variant: &Variant,
        position: &Position<W>,
    ) -> Score {
        let score = match self {
            Self::Learned(network) => network.evaluate(cpu, variant, position),
            Self::Version1(network) => network.evaluate(cpu, variant, &position.cast()),
            Self::Handwritten => handwritten::evaluate(variant, position),
            Self::Material => handwritten::material(variant, position),
        };
        score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

impl WeightsFile {
    pub fn built_in(variant: &Variant) -> Option<Self> {
        let mut bytes = Asset::Weights.built_in(variant.name)?;
        Some(Self::parse(&mut bytes).expect("a test unpacks all embedded weights"))
    }
}

impl From<WeightsFile> for Evaluator {
    fn from(file: WeightsFile) -> Self {
        match file {
            WeightsFile::Version1(network) => Self::Version1(Arc::new(network)),
            WeightsFile::Current(weights) => Self::learned(&weights),
        }
    }
}

//! A network as it is stored. `docs/formats.md` has the layout.

use std::io::Read;

use super::head::HEAD_WEIGHTS;
use super::patterns::PATTERNS;
use crate::assets::Asset;
use crate::files::{FileFault, FileKind, Format};
use crate::games::gomoku::Rule;

const FORMAT: Format = Format { name: "gomoku weights file", signature: b"DAMIERGW", version: 1 };
/// What a pattern says to one side.
pub const CHANNELS: usize = 32;
/// A channel's 1.
pub const UNIT: i16 = 64;
/// The most that a cell adds to a channel.
pub const MAX_ACTIVATION: i16 = 4 * UNIT;
/// The head's 1.
pub const HEAD_UNIT: f32 = 4096.0;
const BODY_BYTES: usize = (PATTERNS + 1) * CHANNELS + 2 * 2 * HEAD_WEIGHTS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Each pattern's channels for the side in the low half of a line. A blank one's are zero.
    pub patterns: Vec<i8>,
    /// None is above zero, so a cell far from every stone adds nothing.
    pub biases: Vec<i8>,
    /// The head for Black to move, then for White. Only in renju do they differ.
    pub heads: Vec<i16>,
}

impl Weights {
    pub const KIND: FileKind =
        FileKind { name: "weights", fits: |start| start.starts_with(FORMAT.signature) };

    pub fn parse(input: &mut dyn Read) -> Result<Self, FileFault> {
        FORMAT.read_header(input)?;
        let mut bytes = Vec::new();
        input.take(2 * BODY_BYTES as u64).read_to_end(&mut bytes)?;
        let body = (bytes.split_first_chunk())
            .filter(|(checksum, rest)| **checksum == crc32fast::hash(rest).to_le_bytes())
            .and_then(|(_, rest)| {
                miniz_oxide::inflate::decompress_to_vec_with_limit(rest, BODY_BYTES).ok()
            })
            .filter(|body| body.len() == BODY_BYTES)
            .ok_or(FileFault::Damaged)?;
        let (patterns, rest) = body.split_at(PATTERNS * CHANNELS);
        let (biases, heads) = rest.split_at(CHANNELS);
        Ok(Self {
            patterns: bytemuck::cast_slice(patterns).to_vec(),
            biases: bytemuck::cast_slice(biases).to_vec(),
            heads: heads.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect(),
        })
    }

    /// `None` without the feature `embedded`.
    pub fn built_in(rule: Rule) -> Option<Self> {
        Self::parse(&mut Asset::Weights.built_in(rule.name())?).ok()
    }

    #[cfg(feature = "files")]
    pub fn read(path: &std::path::Path) -> Result<Self, crate::files::FileError> {
        crate::files::in_file(path, || Self::parse(&mut std::fs::File::open(path)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = bytemuck::cast_slice(&[&self.patterns[..], &self.biases].concat()).to_vec();
        body.extend(self.heads.iter().flat_map(|weight| weight.to_le_bytes()));
        let packed = miniz_oxide::deflate::compress_to_vec(&body, 7);
        [&FORMAT.header(), &crc32fast::hash(&packed).to_le_bytes()[..], &packed].concat()
    }
}

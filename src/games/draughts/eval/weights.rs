//! The weights file. `docs/formats.md` gives its layout.

use std::io::Read;
#[cfg(feature = "files")]
use std::path::Path;

use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
};
use nom::Parser;
use nom::combinator::cond;
use nom::multi::length_count;
use nom::number::complete::{le_i16, le_u16, u8};

use super::features::{MEN_TERM_ROWS, PHASES, PIECE_ROWS, TERM_ROWS, TILE_STATES};
use super::shape::Shape;
use super::version1;
use super::windows::BLOCK_ROWS;
#[cfg(feature = "files")]
use crate::files::{FileError, in_file};
use crate::files::{FileFault, FileKind, Format};
use crate::games::draughts::Variant;
use crate::games::draughts::board::Geometry;

/// Version 4 is that of wide boards.
const FORMAT: Format = Format { name: "weights file", signature: b"DAMIEREV", version: 4 };
/// Added to the size of a full board.
const IS_FULL: u8 = 128;
const MAX_BYTES: u64 = 32 << 20;

/// Stored weights count in 256ths.
pub const WEIGHT_BITS: u32 = 8;

/// The network as it is stored: a tile's row is the sum of its pieces' rows and of its pattern's,
/// and a window's of its two blocks' and of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    /// The score of a position that the mover wins e times as often as it loses.
    pub points_per_logit: u16,
    /// What one unit of `patterns` or `windows` is worth. A coarser step makes a smaller file.
    pub pattern_step: i16,
    pub terms: Vec<i16>,
    pub pieces: Vec<i16>,
    pub patterns: Vec<i16>,
    /// The later layers of each phase, laid out by the shape.
    pub phases: Vec<i16>,
    /// The rows of the terms that go with windows, then those of the blocks.
    pub blocks: Vec<i16>,
    /// The windows' rows that are not taken as zeros, and the number of each. Few states arise in play.
    pub windows: Vec<i16>,
    pub window_numbers: Vec<u16>,
}

/// What a weights file holds.
pub enum WeightsFile {
    Version1(version1::Network),
    Current(Weights),
}

#[cfg(feature = "files")]
impl WeightsFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        in_file(path, || Self::parse(&mut std::fs::File::open(path)?))
    }

    /// Also refuses weights for another board.
    pub fn read_for(path: &Path, variant: &Variant) -> Result<Self, FileError> {
        Self::read(path)?.checked_for(variant).map_err(|fault| fault.at(path))
    }
}

impl WeightsFile {
    pub const KIND: FileKind =
        FileKind { name: "weights", fits: |start| start.starts_with(FORMAT.signature) };

    /// Refuses weights for another board.
    pub(super) fn checked_for(self, variant: &Variant) -> Result<Self, FileFault> {
        let found = match &self {
            Self::Version1(network) => Geometry { size: network.board_size, is_full: false },
            Self::Current(weights) => weights.shape.geometry(),
        };
        match variant.board.geometry() {
            wanted if wanted == found => Ok(self),
            wanted => Err(FileFault::content(format_args!(
                "the weights are for a {found} board, and this game is on {wanted}"
            ))),
        }
    }

    pub fn parse(input: &mut dyn Read) -> Result<Self, FileFault> {
        let version = FORMAT.read_header(input)?;
        let mut bytes = Vec::new();
        input.take(MAX_BYTES).read_to_end(&mut bytes)?;
        let file = match bytes.split_first_chunk() {
            Some((checksum, rest)) if *checksum == crc32fast::hash(rest).to_le_bytes() => {
                match version {
                    1 => version1::Network::parse(rest).map(Self::Version1),
                    _ => Weights::parse(rest, version).map(Self::Current),
                }
            }
            _ => None,
        };
        file.ok_or(FileFault::Damaged)
    }
}

impl Weights {
    /// How many numbers `terms`, `pieces`, `patterns`, `phases` and `blocks` hold.
    pub fn lengths(shape: &Shape) -> [usize; 5] {
        let blocks = if shape.has_windows { MEN_TERM_ROWS + BLOCK_ROWS } else { 0 };
        let rows = [TERM_ROWS, shape.tiles() * PIECE_ROWS, shape.tiles() * TILE_STATES, blocks];
        let [terms, pieces, patterns, blocks] = rows.map(|rows| rows * shape.width());
        [terms, pieces, patterns, PHASES * shape.weights_per_phase(), blocks]
    }

    fn parts(&self) -> [&[i16]; 7] {
        let Self { terms, pieces, patterns, phases, blocks, windows, window_numbers, .. } = self;
        [terms, pieces, patterns, phases, blocks, windows, bytemuck::cast_slice(window_numbers)]
    }

    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.points_per_logit.into());
        self.parts().into_iter().for_each(|part| hasher.update(bytemuck::cast_slice(part)));
        hasher.finalize()
    }

    fn parse(bytes: &[u8], version: u16) -> Option<Self> {
        let size = || le_u16::<_, ()>.map(usize::from);
        let geometry = u8.map(|code| Geometry { size: code & !IS_FULL, is_full: code >= IS_FULL });
        let shape = (geometry, size(), length_count(u8, size()))
            .map_opt(|(geometry, width, hidden)| Shape::new(geometry, width, hidden).ok());
        let (packed, (mut shape, windows, points_per_logit, pattern_step)) =
            (shape, cond(version > 2, (u8, size())), le_u16, le_i16).parse(bytes).ok()?;
        let (has_windows, stored) = windows.unwrap_or_default();
        shape.has_windows = has_windows != 0;
        if shape.has_windows && shape.geometry().is_wide() {
            return None;
        }
        let [terms, pieces, patterns, phases, blocks] = Self::lengths(&shape);
        let lengths = [terms, pieces, patterns, phases, blocks, stored * shape.width(), stored];
        let total: usize = lengths.iter().sum();
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, 2 * total).ok()?;
        let (mut low, mut high) = (body.len() == 2 * total).then(|| body.split_at(total))?;
        let [terms, pieces, patterns, phases, blocks, windows, numbers] = lengths.map(|length| {
            let bytes = low[..length].iter().zip(&high[..length]);
            (low, high) = (&low[length..], &high[length..]);
            bytes.map(|(&low, &high)| join(low, high)).collect::<Vec<_>>()
        });
        let weights = Self {
            shape,
            points_per_logit,
            pattern_step,
            terms,
            pieces,
            patterns,
            phases,
            blocks,
            windows,
            window_numbers: bytemuck::cast_slice(&numbers).to_vec(),
        };
        let exists = |&row: &u16| usize::from(row) < weights.shape.window_rows();
        (points_per_logit > 0 && weights.window_numbers.iter().all(exists)).then_some(weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (shape, geometry) = (&self.shape, self.shape.geometry());
        let mut bytes = vec![geometry.size + IS_FULL * u8::from(geometry.is_full)];
        bytes.extend((shape.width() as u16).to_le_bytes());
        bytes.push(shape.hidden().len() as u8);
        bytes.extend(shape.hidden().iter().flat_map(|&units| (units as u16).to_le_bytes()));
        bytes.push(shape.has_windows.into());
        bytes.extend((self.window_numbers.len() as u16).to_le_bytes());
        bytes.extend(self.points_per_logit.to_le_bytes());
        bytes.extend(self.pattern_step.to_le_bytes());
        let numbers = self.parts().into_iter().flatten();
        let (low, high): (Vec<u8>, Vec<u8>) = numbers.map(|&number| split(number)).unzip();
        // Weights repeat only as runs of zeros. Other matches are chance, and cost more than they save.
        let mut deflate =
            CompressorOxide::with_params(DataFormat::Raw, 7, CompressionStrategy::RLE, 15);
        compress_to_output(&mut deflate, &[low, high].concat(), TDEFLFlush::Finish, |block| {
            bytes.extend(block);
            true
        });
        let header = FORMAT.header_for(geometry.is_wide());
        [&header, &crc32fast::hash(&bytes).to_le_bytes()[..], &bytes].concat()
    }
}

/// Two signed digits in base 256. The high one is nearly always 0, so apart they deflate well.
fn split(number: i16) -> (u8, u8) {
    (number as u8, (number.wrapping_sub((number as i8).into()) >> 8) as u8)
}

fn join(low: u8, high: u8) -> i16 {
    (i16::from(high) << 8).wrapping_add((low as i8).into())
}

//! The weights file. `docs/training.md` gives its layout.

use std::io::Read;
use std::path::Path;

use nom::bytes::complete::tag;
use nom::number::complete::{le_i16, le_u16, le_u32, u8};
use nom::{IResult, Parser};

use super::features::{BLOCK_ROWS, PHASES, ROWS, WINDOW_ROWS};
use super::network::{ACCUMULATOR, HIDDEN, OUTPUT_WEIGHTS};
use crate::games::draughts::Variant;

const MAGIC: &[u8] = b"DAMIEREV";
const VERSION: u16 = 1;
const LARGEST_FILE: u64 = 16 << 20;
const WINDOW_BYTES: usize = WINDOW_ROWS * ACCUMULATOR;
const BODY_BYTES: usize = WINDOW_BYTES
    + 2 * ((BLOCK_ROWS + ROWS - WINDOW_ROWS + HIDDEN) * ACCUMULATOR + PHASES * OUTPUT_WEIGHTS);

#[derive(Debug, thiserror::Error)]
#[error("{name}: {fault}")]
pub struct WeightsError {
    pub name: String,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("not a Damier weights file")]
    Foreign,
    #[error("weights format {0} is newer than this Damier, which reads format {VERSION}")]
    Newer(u16),
    #[error("the weights file is truncated or damaged")]
    Damaged,
    #[error("the weights are for a {found}x{found} board, and this game is on {wanted}x{wanted}")]
    OtherBoard { found: u8, wanted: u8 },
}

/// The network as it is stored, with each window apart from the two blocks that it shares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// 8 or 10.
    pub board_size: u8,
    /// What one unit of `windows` is worth. A coarser step makes a smaller file.
    pub window_step: i16,
    pub windows: Vec<[i8; ACCUMULATOR]>,
    pub blocks: Vec<[i16; ACCUMULATOR]>,
    /// The rows after the windows.
    pub terms: Vec<[i16; ACCUMULATOR]>,
    /// By lane, then by hidden unit.
    pub hidden_weights: Vec<[i16; HIDDEN]>,
    pub outputs: Vec<[i16; OUTPUT_WEIGHTS]>,
}

impl Weights {
    pub fn read(path: &Path) -> Result<Self, WeightsError> {
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
            Self::from_bytes(&bytes)
        };
        read().map_err(|fault| WeightsError { name: path.display().to_string(), fault })
    }

    /// Also refuses weights for another size of board.
    pub fn read_for(path: &Path, variant: &Variant) -> Result<Self, WeightsError> {
        let weights = Self::read(path)?;
        let (found, wanted) = (weights.board_size, variant.board.size);
        if found != wanted {
            let fault = Fault::OtherBoard { found, wanted };
            return Err(WeightsError { name: path.display().to_string(), fault });
        }
        Ok(weights)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        let start: IResult<_, _, ()> = (tag(MAGIC), le_u16).parse(bytes);
        let (rest, (_, version)) = start.map_err(|_| Fault::Foreign)?;
        if version > VERSION {
            return Err(Fault::Newer(version));
        }
        let (checked, checksum) = le_u32::<_, ()>(rest).map_err(|_| Fault::Damaged)?;
        let header: IResult<_, _, ()> = (u8, le_i16).parse(checked);
        let (packed, (board_size, window_step)) = header.map_err(|_| Fault::Damaged)?;
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, BODY_BYTES).ok();
        let is_whole =
            |body: &Vec<u8>| body.len() == BODY_BYTES && crc32fast::hash(checked) == checksum;
        let body = body.filter(is_whole).ok_or(Fault::Damaged)?;
        let (windows, rest) = body.split_at(WINDOW_BYTES);
        let numbers = &mut rest.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Ok(Self {
            board_size,
            window_step,
            windows: bytemuck::cast_slice::<_, i8>(windows).as_chunks().0.to_vec(),
            blocks: take_rows(numbers, BLOCK_ROWS),
            terms: take_rows(numbers, ROWS - WINDOW_ROWS),
            hidden_weights: take_rows(numbers, ACCUMULATOR),
            outputs: take_rows(numbers, PHASES),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body: Vec<u8> = bytemuck::cast_slice(self.windows.as_flattened()).to_vec();
        let (blocks, terms) = (self.blocks.as_flattened(), self.terms.as_flattened());
        let numbers =
            [blocks, terms, self.hidden_weights.as_flattened(), self.outputs.as_flattened()];
        body.extend(numbers.into_iter().flatten().flat_map(|number| number.to_le_bytes()));
        let packed = miniz_oxide::deflate::compress_to_vec(&body, 6);
        let checked = [&[self.board_size][..], &self.window_step.to_le_bytes(), &packed].concat();
        [MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&checked).to_le_bytes(), &checked].concat()
    }
}

fn take_rows<const WIDTH: usize>(
    numbers: &mut impl Iterator<Item = i16>,
    count: usize,
) -> Vec<[i16; WIDTH]> {
    (0..count).map(|_| std::array::from_fn(|_| numbers.next().unwrap_or(0))).collect()
}

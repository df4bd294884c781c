//! Model files: a signature, the format's version and a CRC-32 (both 4 bytes, little-endian), then
//! the JSON of a [`Saved`], deflated. The CRC is of the deflated bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::Model;

const SIGNATURE: &[u8; 12] = b"damier model";
const VERSION: u32 = 1;
/// More than the largest table that `damier learn` makes, packed or not.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub game: String,
    pub model: Model,
}

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a model file")]
    Foreign,
    #[error("its format is version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged or cut short")]
    Damaged,
}

fn word(bytes: &[u8]) -> Result<(u32, &[u8]), ModelError> {
    let (word, rest) = bytes.split_first_chunk().ok_or(ModelError::Damaged)?;
    Ok((u32::from_le_bytes(*word), rest))
}

impl Saved {
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let body = compress_to_vec(&serde_json::to_vec(self)?, 6);
        let (version, crc) = (VERSION.to_le_bytes(), crc32fast::hash(&body).to_le_bytes());
        crate::files::write_atomically(path, &[&SIGNATURE[..], &version, &crc, &body].concat())
    }

    pub fn read(path: &Path) -> Result<Self, ModelError> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.by_ref().take(SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
        if bytes != SIGNATURE {
            return Err(ModelError::Foreign);
        }
        file.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
        let (version, rest) = word(&bytes[SIGNATURE.len()..])?;
        if version != VERSION {
            return Err(ModelError::Version(version));
        }
        let (crc, body) = word(rest)?;
        (crc == crc32fast::hash(body))
            .then(|| decompress_to_vec_with_limit(body, MOST_BYTES).ok())
            .and_then(|json| serde_json::from_slice::<Self>(&json?).ok())
            .filter(|saved| saved.model.is_well_formed())
            .ok_or(ModelError::Damaged)
    }
}

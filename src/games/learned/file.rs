//! Model files: the header, two zero bytes and a CRC-32 (little-endian), then the JSON of a
//! [`ModelFile`], deflated. The CRC is of the deflated bytes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::Model;
use crate::files::{FileFault, FileKind, Format};

const FORMAT: Format = Format { name: "model file", signature: b"damier model", version: 1 };
/// More than the largest table that `damier learn` makes, packed or not.
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    pub game: String,
    pub model: Model,
}

impl ModelFile {
    pub const KIND: FileKind =
        FileKind { name: "a model", fits: |start| start.starts_with(FORMAT.signature) };

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = compress_to_vec(&serde_json::to_vec(self).expect("a model is plain data"), 6);
        [&FORMAT.header()[..], &guard(&body), &body].concat()
    }

    pub fn read(path: &Path) -> Result<Self, FileFault> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        FORMAT.read_header(&mut file)?;
        file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
        (bytes.split_first_chunk())
            .filter(|(found, body)| **found == guard(body))
            .and_then(|(_, body)| decompress_to_vec_with_limit(body, MAX_BYTES).ok())
            .and_then(|json| serde_json::from_slice::<Self>(&json).ok())
            .filter(|saved| saved.model.is_well_formed())
            .ok_or(FileFault::Damaged)
    }
}

/// What stands between the header and the body.
fn guard(body: &[u8]) -> [u8; 6] {
    let [a, b, c, d] = crc32fast::hash(body).to_le_bytes();
    [0, 0, a, b, c, d]
}

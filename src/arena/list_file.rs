//! The text of a file of openings or test positions. Such a list is kept in memory, so it has limits.

use std::io::Read;

use anyhow::{Result, ensure};

use crate::files::Encoding;

const MAX_BYTES: u64 = 16 << 20;
const MAX_POSITIONS: usize = 100_000;

/// The text, with Unix line ends. It reads no further than the limit, so an endless input is refused.
pub fn read_text(
    input: impl Read,
    encoding: Option<Encoding>,
    warn: &mut dyn FnMut(&str),
) -> Result<String> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64;
    ensure!(length <= MAX_BYTES, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    let decoded = Encoding::decode(&bytes, encoding)?;
    decoded.warning.iter().for_each(|warning| warn(warning));
    Ok(decoded.text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Adds a position to a list that has room for it.
pub fn push<T>(list: &mut Vec<T>, position: T) -> Result<()> {
    ensure!(list.len() < MAX_POSITIONS, "it has more than the limit of {MAX_POSITIONS} positions");
    list.push(position);
    Ok(())
}

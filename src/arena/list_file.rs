//! The text of a file of openings or test positions. Such a list is kept in memory, so it has limits.

use std::io::Read;

use anyhow::{Result, ensure};

use crate::files::{Encoding, TextReader};

const MAX_BYTES: u64 = 16 << 20;
const MAX_POSITIONS: usize = 100_000;

/// Reads no further than the limit, so an endless input is refused too.
pub fn read_text(
    input: impl Read,
    encoding: Option<Encoding>,
    warn: &mut dyn FnMut(&str),
) -> Result<String> {
    let (mut input, mut text) = (input.take(MAX_BYTES + 1), Vec::new());
    let mut reader = TextReader::new(&mut input, encoding);
    while reader.read_into(&mut text)? {}
    let warnings = reader.take_warnings();
    ensure!(input.limit() > 0, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    warnings.iter().for_each(|warning| warn(warning));
    Ok(String::from_utf8(text)?)
}

/// Adds a position to a list that has room for it.
pub fn push<T>(list: &mut Vec<T>, position: T) -> Result<()> {
    ensure!(list.len() < MAX_POSITIONS, "it has more than the limit of {MAX_POSITIONS} positions");
    list.push(position);
    Ok(())
}

//! Endgame tables: the value of every position with few pieces, under the move-count rules.
//!
//! [`value`] says what is known of a position, [`index`] where it stands in its table, and
//! [`file`](mod@file) how a table is stored: [`cut`] into slices of [`runs`], on checked [`pages`].
//! [`probe`] reads the tables, and [`play`] advises the search, with [`repetition`] for the
//! positions that the game has seen. `solver::tablegen` builds them.

mod bundle;
mod cost;
mod cut;
mod file;
#[cfg(feature = "files")]
mod folder;
mod index;
mod pages;
mod play;
mod probe;
mod repetition;
mod runs;
mod store;
mod streak;
#[cfg(test)]
mod tests;
mod value;

pub use bundle::{BUNDLE_FILE, bundle, sharing_bundle};
pub use cost::TableCost;
pub use cut::Cut;
pub use file::Table;
#[cfg(feature = "files")]
pub use folder::file_name;
pub use index::{MAX_PIECES, Material, Ranks, strides};
pub use play::TableValue;
pub use probe::{clock_goes_on, clock_plies_left, final_value, fresh, plies_left, without_moves};
pub use runs::{BLOCK, Code, Contents};
pub use store::Tables;
pub use streak::{STREAK_MOVES, streak_count, streak_moves, with_streaks};
pub use value::Value;

use super::{Goal, Variant};

/// Whether the tables can describe a position of this variant. They have no room for a right to
/// huff, or for a board of more than 64 bits.
pub fn has_tables(variant: &Variant) -> bool {
    !variant.huffing && !variant.board.is_wide()
}

/// The most pieces in the built-in tables of a variant that has tables.
pub fn built_in_pieces(variant: &Variant) -> u8 {
    let is_uncommon = variant.goal != Goal::LastMove || variant.limits_king_moves;
    if is_uncommon && variant.board.size == 10 { 3 } else { 4 }
}

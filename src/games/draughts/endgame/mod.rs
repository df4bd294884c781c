//! Endgame tables: the value of every position with few pieces, under the move-count rules.
//!
//! [`value`] says what is known of a position, [`index`] where it stands in its table, and
//! [`file`](mod@file) how a table is stored. [`probe`] reads the tables, and [`play`] advises the
//! search, with [`repetition`] for the positions that the game has seen. `solver::tablegen` builds them.

mod bundle;
mod file;
#[cfg(feature = "files")]
mod folder;
mod index;
mod play;
mod probe;
mod repetition;
mod store;
#[cfg(test)]
mod tests;
mod value;

pub use bundle::{BUNDLE_FILE, bundle, sharing_bundle};
pub use file::{BLOCK, Code, Contents, Table};
#[cfg(feature = "files")]
pub use folder::file_name;
pub use index::{MAX_PIECES, Material, Ranks, strides};
pub use play::TableValue;
pub use probe::{clock_goes_on, clock_plies_left, list_moves, plies_left};
pub use store::Tables;
pub use value::Value;

use super::{Goal, Variant};

/// Whether the pieces and one clock decide a position of this variant, as the tables assume.
pub fn has_tables(variant: &Variant) -> bool {
    variant.goal == Goal::LastMove
        && variant.draws.king_plies.is_some()
        && !variant.huffing
        && !variant.board.is_wide()
        && !variant.limits_king_moves
}

//! What it costs to build tables: estimates that are scaled from real builds.

use std::fmt;
use std::time::Duration;

use super::Material;
use crate::games::draughts::{Goal, Variant};

/// An estimate of what `damier tables build` takes.
///
/// ```
/// let cost = damier::GameType::default().table_cost(5).expect("the game has tables");
/// assert!(cost.disk_bytes > 10_000_000);
/// println!("{cost}"); // "68 MB and 2 min"
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableCost {
    /// The size of the files.
    pub disk_bytes: u64,
    /// The time on one core of a recent processor. Threads and machines divide it.
    pub time: Duration,
}

impl TableCost {
    /// Of so many indices of a material.
    pub(crate) fn of(variant: &Variant, material: Material, indices: u64) -> Self {
        // Pieces overlap in the other indices, which cost almost nothing.
        let squares = f64::from(variant.board.square_count());
        let (mut used, mut placed) = (1.0, 0);
        for count in material.0 {
            for own in 0..count {
                used *= 1.0 - f64::from(placed) / (squares - f64::from(own));
            }
            placed += count;
        }
        let positions = used * indices as f64;
        let (positions_per_byte, mut nanoseconds) = rates(variant);
        // The larger a table is, the more of its probes miss the solver's cache.
        nanoseconds *= (used * material.indices(variant) as f64 / 1e8).max(1.0).powf(0.15);
        // The solver works on all placings of the kings at once, and so many fit no processor's cache.
        let [_, kings, _, enemy_kings] = material.sizes(variant);
        if kings * enemy_kings > 100_000_000 {
            nanoseconds *= 2.7;
        }
        Self {
            disk_bytes: 1000 + (positions / positions_per_byte) as u64,
            time: Duration::from_secs_f64(positions * nanoseconds / 1e9),
        }
    }

    /// Of all tables of up to `pieces`.
    pub(crate) fn up_to(variant: &Variant, pieces: u8) -> Self {
        let of = |material: Material| Self::of(variant, material, material.indices(variant));
        Material::up_to(variant, pieces).into_iter().map(of).fold(Self::default(), Self::plus)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { disk_bytes: self.disk_bytes + other.disk_bytes, time: self.time + other.time }
    }

    pub(crate) fn time_in_words(self) -> String {
        match self.time.as_secs() {
            seconds @ ..90 => format!("{} s", seconds.max(1)),
            seconds @ ..5400 => format!("{:.0} min", seconds as f64 / 60.0),
            seconds @ ..36_000 => format!("{:.1} h", seconds as f64 / 3600.0),
            seconds => format!("{} h", seconds / 3600),
        }
    }
}

/// The positions that a byte of a table holds, and the nanoseconds that each takes to build.
fn rates(variant: &Variant) -> (f64, f64) {
    match variant.goal {
        Goal::FirstKing => (20.0, 115.0),
        Goal::NoMove => (9.0, 95.0),
        _ if variant.limits_king_moves => (10.0, 135.0),
        _ if variant.halts_behind_king => (9.5, 95.0),
        _ if variant.board.size == 10 => (24.0, 80.0),
        _ if variant.flying_kings => (13.0, 90.0),
        _ => (18.0, 85.0),
    }
}

impl fmt::Display for TableCost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let disk = match self.disk_bytes.div_ceil(1_000_000) {
            megabytes @ ..1000 => format!("{megabytes} MB"),
            megabytes => format!("{:.1} GB", megabytes as f64 / 1000.0),
        };
        out.pad(&format!("{disk} and {}", self.time_in_words()))
    }
}

//! The search's numbers. Scores are in hundredths of a man, reductions in hundredths of a ply.

use super::tunable::tunables;
use crate::types::{Score, TuningSet};

/// The least depth at which most of a node's children go on to read the transposition table.
pub const PREFETCH_DEPTH: i32 = 3;

// The columns are in the order of `TuningSet`.
tunables! {
    /// Half the width of the first window about the last iteration's score.
    aspiration: [9, 9, 9, 9] in 2..=40 by 3;
    /// For each ply of depth, a lazy bound must lie this far outside the window.
    lazy_margin: [20, 20, 20, 20] in 0..=80 by 6;
    /// The most that a sharp move at the horizon is expected to gain.
    delta_margin: [55, 55, 55, 55] in 0..=200 by 15;
    /// A move is cut off or skipped on the static score only this near the horizon.
    reverse_futility_depth: [4, 4, 4, 4] in 1..=16 by 1;
    reverse_futility_base: [5, 5, 5, 5] in 0..=60 by 4;
    reverse_futility_slope: [11, 11, 11, 11] in 0..=40 by 3;
    futility_depth: [6, 6, 6, 6] in 1..=16 by 1;
    futility_base: [15, 15, 15, 15] in 0..=100 by 8;
    futility_slope: [20, 20, 20, 20] in 0..=60 by 5;
    /// Nearer the horizon, ProbCut's shallow search saves too little.
    probcut_least_depth: [6, 6, 6, 6] in 3..=16 by 1;
    /// ProbCut is not tried when the static score is this far under the bound.
    probcut_static_margin: [30, 30, 30, 30] in 0..=200 by 12;
    probcut_base: [0, 0, 0, 0] in 0..=80 by 6;
    /// In tenths of a point for each ply.
    probcut_slope: [60, 60, 60, 60] in 0..=200 by 12;
    /// The share of the depth that its search gets, in percent.
    probcut_share: [40, 40, 40, 40] in 20..=80 by 6;
    history_slope: [350, 350, 350, 350] in 50..=800 by 80;
    /// The bonus grows no further from this depth.
    history_depth: [10, 10, 10, 10] in 2..=10 by 1;
    reduction_base: [80, 80, 80, 80] in 0..=250 by 25;
    reduction_growth: [72, 72, 72, 72] in 10..=160 by 12;
    reduction_by_history: [90, 90, 90, 90] in 0..=250 by 22;
    /// In hundredths of a ply for ten points.
    reduction_by_deficit: [12, 12, 12, 12] in 0..=50 by 5;
    /// What is taken off a reduction on the principal variation.
    pv_adjustment: [100, 100, 100, 100] in 0..=300 by 35;
    /// What is taken off the reduction of a move that forces the reply.
    forcing_adjustment: [130, 30, 30, 30] in 0..=250 by 30;
}

impl Tuning {
    /// How far above the bound a static score must be to stand for a search.
    #[inline(always)]
    pub fn reverse_futility_margin(&self, depth: i32) -> Score {
        self.reverse_futility_base + self.reverse_futility_slope * depth
    }

    /// The most that a quiet move is expected to gain.
    #[inline(always)]
    pub fn futility_margin(&self, depth: i32) -> Score {
        self.futility_base + self.futility_slope * depth
    }

    #[inline(always)]
    pub fn probcut_margin(&self, depth: i32) -> Score {
        self.probcut_base + self.probcut_slope * depth / 10
    }

    #[inline(always)]
    pub fn probcut_depth(&self, depth: i32) -> i32 {
        (depth * self.probcut_share / 100).max(1)
    }

    #[inline(always)]
    pub fn history_bonus(&self, depth: i32) -> i32 {
        self.history_slope * depth.min(self.history_depth)
    }

    /// Grows with the logarithms of the depth and of the move's rank, and with the static score's
    /// `deficit` against the bound. It falls with the move's history.
    #[inline(always)]
    pub fn reduction(&self, depth: i32, rank: usize, history: i32, deficit: Score) -> i32 {
        let growth = LOG[(depth as usize).min(31)] * LOG[(rank + 1).min(31)];
        self.reduction_base + growth * self.reduction_growth / 10_000
            - history * self.reduction_by_history / 8192
            + deficit.clamp(-30, 50) * self.reduction_by_deficit / 10
    }
}

/// 100 ln(n)
const LOG: [i32; 32] = [
    0, 0, 69, 110, 139, 161, 179, 195, 208, 220, 230, 240, 248, 256, 264, 271, 277, 283, 289, 294,
    300, 304, 309, 314, 318, 322, 326, 330, 333, 337, 340, 343,
];

/// The numbers for a game with a policy. A move's *surprise* is how far its logit lies below the
/// likeliest move's. That and the scores are in hundredths of a logit.
pub mod policy {
    use super::{LOG, Score};

    /// A less likely move is tried only to prove a loss.
    pub const MAX_SURPRISE: i32 = 800;
    /// So many points of history count as one of the logit.
    pub const HISTORY_SCALE: i32 = 64;

    #[inline(always)]
    pub fn reverse_futility_margin(depth: i32) -> Score {
        10 + 27 * depth
    }

    #[inline(always)]
    pub fn razoring_margin(depth: i32) -> Score {
        30 + 40 * depth
    }

    /// Whether a move and all after it are skipped. A side that seems lost looks further.
    #[inline(always)]
    pub fn is_late(depth: i32, rank: usize, surprise: i32, is_pv: bool, is_lost: bool) -> bool {
        let depth = depth + i32::from(is_pv) + 4 * i32::from(is_lost);
        rank as i32 > 2 * depth || surprise > 160 + 70 * depth
    }

    /// In plies. It may take the reply to the horizon.
    #[inline(always)]
    pub fn reduction(depth: i32, rank: usize, surprise: i32, is_pv: bool) -> i32 {
        let growth = LOG[(depth as usize).min(31)] * LOG[(rank + 1).min(31)];
        let hundredths = growth * 45 / 10_000 + surprise * 65 / 100;
        (hundredths / 100 - i32::from(is_pv)).clamp(0, depth - 1)
    }
}

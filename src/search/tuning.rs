//! The search's numbers. Scores are in hundredths of a man, reductions in hundredths of a ply.

use super::tunable::tunables;
use crate::types::{Score, TuningSet};

/// So many refuted moves suggest that the node's other moves will be refuted too.
pub const MANY_REFUTED: u8 = 3;
const MAX_HISTORY_BONUS: i32 = 3500;

// The columns are in the order of `TuningSet`.
tunables! {
    /// Half the width of the first window about the last iteration's score.
    aspiration: [9, 4, 4, 8] in 2..=40 by 2;
    /// Up to this depth, a node uses only its thread's own transposition table.
    local_depth: [0, 4, 4, 4] in 0..=12 by 0;
    /// By how much a guess from the material may be wrong.
    lazy_base: [0, 93, 72, 80] in 0..=250 by 12;
    /// How much more for each unit of counterplay.
    lazy_counterplay: [0, 30, 6, 28] in 0..=80 by 6;
    /// For each ply of depth, the guess must lie this much further outside the window.
    lazy_margin: [0, 28, 20, 20] in 0..=80 by 6;
    /// The most that the correction history adds to a static score.
    correction: [0, 43, 18, 32] in 0..=120 by 12;
    /// How fast it learns, in sixteenths.
    correction_rate: [0, 15, 14, 15] in 0..=64 by 6;
    /// The most that a sharp move at the horizon is expected to gain.
    delta_margin: [55, 100, 51, 72] in 0..=200 by 22;
    /// At the horizon, a threat is tested unless the static score is this far under alpha.
    threat_margin: [0, 69, 41, 37] in 0..=200 by 30;
    /// A move is cut off or skipped on the static score only this near the horizon.
    reverse_futility_depth: [4, 7, 6, 6] in 1..=16 by 2;
    reverse_futility_base: [5, 8, 8, 3] in 0..=60 by 5;
    reverse_futility_slope: [11, 8, 11, 14] in 0..=40 by 4;
    /// By how many percent that margin grows for a bound of one man.
    reverse_futility_growth: [0, 0, 13, 4] in 0..=150 by 30;
    futility_depth: [6, 6, 6, 7] in 1..=16 by 2;
    futility_base: [15, 17, 11, 13] in 0..=100 by 8;
    futility_slope: [20, 14, 18, 17] in 0..=60 by 6;
    /// Nearer the horizon, ProbCut's shallow search saves too little.
    probcut_least_depth: [6, 7, 6, 5] in 3..=16 by 2;
    /// ProbCut is not tried when the static score is this far under the bound.
    probcut_static_margin: [30, 25, 20, 13] in 0..=200 by 15;
    probcut_base: [0, 3, 1, 1] in 0..=80 by 8;
    /// In tenths of a point for each ply.
    probcut_slope: [60, 70, 35, 53] in 0..=200 by 18;
    /// The share of the depth that its search gets, in percent.
    probcut_share: [40, 28, 39, 35] in 20..=80 by 8;
    history_base: [0, 390, 230, 367] in 0..=1500 by 200;
    history_slope: [350, 312, 471, 325] in 50..=1000 by 150;
    reduction_base: [80, 82, 128, 84] in 0..=250 by 35;
    reduction_growth: [72, 72, 98, 89] in 10..=160 by 18;
    reduction_by_history: [90, 141, 113, 97] in 0..=300 by 40;
    /// In hundredths of a ply for ten points.
    reduction_by_deficit: [12, 12, 20, 15] in 0..=50 by 8;
    /// What is added to a reduction once several of the node's moves have been refuted.
    refuted_adjustment: [0, 65, 67, 58] in 0..=250 by 40;
    /// What is taken off a reduction on the principal variation.
    pv_adjustment: [100, 104, 93, 107] in 0..=300 by 50;
    /// What is taken off the reduction of a move that forces the reply.
    forcing_adjustment: [130, 0, 8, 6] in 0..=250 by 40;
    /// How much more at the root, so that a shot on the board is seen early.
    root_forcing_adjustment: [0, 200, 200, 200] in 0..=400 by 0;
    /// What is taken off a reduction when the mover is threatened.
    threatened_adjustment: [0, 65, 16, 90] in 0..=250 by 40;
    /// What is taken off a reduction in an ending.
    ending_adjustment: [0, 62, 37, 66] in 0..=250 by 45;
}

impl Tuning {
    #[inline(always)]
    pub fn lazy_doubt(&self, counterplay: i32) -> Score {
        self.lazy_base + self.lazy_counterplay * counterplay
    }

    /// How far above the bound a static score must be to stand for a search.
    #[inline(always)]
    pub fn reverse_futility_margin(&self, depth: i32, beta: Score) -> Score {
        let margin = self.reverse_futility_base + self.reverse_futility_slope * depth;
        margin + margin * beta.abs().min(100) * self.reverse_futility_growth / 10_000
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
        (self.history_base + self.history_slope * depth).min(MAX_HISTORY_BONUS)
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

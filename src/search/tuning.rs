//! The search's numbers. Scores are in hundredths of a man, reductions in hundredths of a ply.

use crate::types::Score;

/// Half the width of the first window about the last iteration's score.
pub const ASPIRATION: Score = 9;

/// A move is cut off or skipped on the static score only this near the horizon.
pub const REVERSE_FUTILITY_DEPTH: i32 = 4;
pub const FUTILITY_DEPTH: i32 = 6;
/// The least depth for ProbCut: nearer the horizon, its shallow search saves too little.
pub const PROBCUT_DEPTH: i32 = 6;
/// ProbCut is not tried when the static score is this far under the bound.
pub const PROBCUT_STATIC_MARGIN: Score = 30;

/// The least depth at which most of a node's children go on to read the transposition table.
pub const PREFETCH_DEPTH: i32 = 3;

/// What is taken off a reduction on the principal variation.
pub const PV_ADJUSTMENT: i32 = 100;
/// What is taken off the reduction of a move that forces the reply.
pub const FORCING_ADJUSTMENT: i32 = 30;
/// What is taken off it in games where no static score tells a sound forcing line from a blunder.
pub const FORCING_ADJUSTMENT_WITHOUT_MARGINS: i32 = 130;

/// For each ply of depth, a lazy bound must lie this far outside the window.
pub const LAZY_MARGIN: Score = 20;

/// The most that a sharp move at the horizon is expected to gain.
pub const DELTA_MARGIN: Score = 55;

/// How far above the bound a static score must be to stand for a search.
#[inline(always)]
pub fn reverse_futility_margin(depth: i32) -> Score {
    5 + 11 * depth
}

/// The most that a quiet move is expected to gain.
#[inline(always)]
pub fn futility_margin(depth: i32) -> Score {
    15 + 20 * depth
}

#[inline(always)]
pub fn probcut_margin(depth: i32) -> Score {
    6 * depth
}

#[inline(always)]
pub fn probcut_depth(depth: i32) -> i32 {
    depth * 2 / 5
}

#[inline(always)]
pub fn history_bonus(depth: i32) -> i32 {
    350 * depth.min(10)
}

/// 100 ln(n)
const LOG: [i32; 32] = [
    0, 0, 69, 110, 139, 161, 179, 195, 208, 220, 230, 240, 248, 256, 264, 271, 277, 283, 289, 294,
    300, 304, 309, 314, 318, 322, 326, 330, 333, 337, 340, 343,
];

/// Grows with the logarithms of the depth and of the move's rank, and with the static score's
/// `deficit` against the bound. It falls with the move's history.
#[inline(always)]
pub fn reduction(depth: i32, rank: usize, history: i32, deficit: Score) -> i32 {
    let growth = LOG[(depth as usize).min(31)] * LOG[(rank + 1).min(31)];
    80 + growth * 72 / 10_000 - history * 90 / 8192 + deficit.clamp(-30, 50) * 6 / 5
}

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

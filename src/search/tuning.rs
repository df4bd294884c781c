//! The search's numbers. Scores are in hundredths of a man, reductions in hundredths of a ply.

use std::sync::LazyLock;

macro_rules! tuning {
    ($($name:ident = $value:expr,)*) => {
        pub struct Tuning {
            $(pub $name: i32,)*
            reductions: [[i16; 32]; 32],
        }

        impl Tuning {
            fn new() -> Self {
                let chosen = |name: &str| std::env::var(name).ok().and_then(|text| text.parse().ok());
                Self { $($name: chosen(concat!("TUNE_", stringify!($name))).unwrap_or($value),)* reductions: [[0; 32]; 32] }
            }
        }
    };
}

tuning! {
    aspiration = 12,
    history_per_ply = 140,
    largest_history_bonus = 1400,
    static_cut_depth = 4,
    static_margin = 5,
    static_margin_per_ply = 17,
    shallow_cut_depth = 3,
    shallow_margin = 0,
    shallow_margin_per_ply = 9,
    shallow_depth_percent = 40,
    shallow_hopeless_margin = 30,
    singular_depth = 7,
    singular_everywhere = 0,
    singular_margin = 30,
    futility_depth = 3,
    futility_margin = 15,
    futility_margin_per_ply = 25,
    futility_spares_threats = 0,
    late_rank = 99,
    late_rank_per_ply = 2,
    reduction_offset = 70,
    reduction_slope = 45,
    reduction_by_history = 60,
    reduction_floor = 1,
    principal_relief = 90,
    forcing_relief = 0,
    horizon_waits = 0,
    threats = 1,
    threat_margin = 0,
    sharp = 1,
}

impl Tuning {
    pub fn get() -> &'static Self {
        static TUNING: LazyLock<Tuning> = LazyLock::new(|| {
            let mut tuning = Tuning::new();
            for depth in 1..32 {
                for rank in 1..32 {
                    let growth = (depth as f64).ln() * ((rank + 1) as f64).ln();
                    let hundredths = tuning.reduction_offset
                        + (f64::from(tuning.reduction_slope) * growth) as i32;
                    tuning.reductions[depth][rank] = hundredths as i16;
                }
            }
            tuning
        });
        &TUNING
    }

    #[inline(always)]
    pub fn base_reduction(&self, depth: i32, rank: usize) -> i32 {
        self.reductions[(depth as usize).min(31)][rank.min(31)].into()
    }
}

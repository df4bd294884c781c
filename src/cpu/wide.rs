//! The x86-64-v3 level. ARM needs no such token, as all its processors have NEON.

use std::arch::is_x86_feature_detected as has;
use std::sync::LazyLock;

use super::Cpu;

/// Only [`Wide::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Wide(());

impl Wide {
    /// The token, unless the processor lacks the instructions or `DAMIER_CPU=baseline` is set.
    pub fn detect() -> Option<Self> {
        static USABLE: LazyLock<bool> = LazyLock::new(|| {
            is_supported() && std::env::var_os("DAMIER_CPU").is_none_or(|name| name != "baseline")
        });
        USABLE.then_some(Self(()))
    }
}

fn is_supported() -> bool {
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") && has!("fma")
}

impl Cpu for Wide {
    const WIDE: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,fma")]
        #[inline]
        fn enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: a `Wide` exists only after `is_supported` has seen each of these features.
        unsafe { enter(work) }
    }
}

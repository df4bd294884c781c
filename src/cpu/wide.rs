//! The levels of x86-64 above the baseline. ARM needs no such token, as all its processors have NEON.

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

/// Ice Lake, Zen 4 and later. Only the draughts network gains enough to be compiled for it too.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    /// The token, unless the processor lacks the instructions, or `DAMIER_CPU` is `baseline` or `avx2`.
    pub fn detect() -> Option<Self> {
        let is_usable = Wide::detect().is_some()
            && (has!("avx512bw") && has!("avx512dq") && has!("avx512vl"))
            && (has!("avx512vnni") && has!("avx512vpopcntdq") && has!("gfni"))
            && std::env::var_os("DAMIER_CPU").is_none_or(|name| name != "avx2");
        is_usable.then_some(Self(()))
    }
}

impl Cpu for Avx512 {
    const WIDE: bool = true;
    const AVX512: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,fma")]
        #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vnni,avx512vpopcntdq,gfni")]
        #[inline]
        fn enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx512` exists only after `detect` has seen each of these features.
        unsafe { enter(work) }
    }
}

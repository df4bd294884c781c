//! The choice of instruction set, made at run time so that a plain `cargo install` is fast.
//!
//! `#[target_feature]` does not reach through calls that are not inlined. So each recursive hot
//! function takes a zero-sized [`Cpu`] token and wraps its body in [`Cpu::run`], with
//! `#[inline(always)]` on the closure and on the leaf functions that it calls.

pub mod vector;

/// Proof that the processor has some set of instructions.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether the token proves AVX2, BMI2 and POPCNT.
    const WIDE: bool;

    /// Calls `work`, compiled for this set of instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// The instructions that every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Cpu for Baseline {
    const WIDE: bool = false;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// The x86-64-v3 level. Only [`Wide::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Wide(());

impl Wide {
    /// The token, unless the processor lacks the instructions or `DAMIER_CPU=baseline` is set.
    pub fn detect() -> Option<Self> {
        static USABLE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            is_supported() && std::env::var_os("DAMIER_CPU").is_none_or(|name| name != "baseline")
        });
        USABLE.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
fn is_supported() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") && has!("fma")
}

#[cfg(not(target_arch = "x86_64"))]
fn is_supported() -> bool {
    false
}

impl Cpu for Wide {
    const WIDE: bool = cfg!(target_arch = "x86_64");

    #[cfg(target_arch = "x86_64")]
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

    #[cfg(not(target_arch = "x86_64"))]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Evaluates `$body` with `$cpu` bound to the best token that this processor allows.
macro_rules! with_best_cpu {
    (|$cpu:ident| $body:expr) => {
        match $crate::cpu::Wide::detect() {
            Some($cpu) => $body,
            None => {
                let $cpu = $crate::cpu::Baseline;
                $body
            }
        }
    };
}
pub(crate) use with_best_cpu;

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Asks for huge pages under memory not yet touched. Random access to a large table otherwise
/// spends much of its time on address translation.
pub fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 4096;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            let first_page = start.wrapping_add(skipped).cast();
            // SAFETY: the range lies within `memory`, and this advice changes none of its contents.
            unsafe { libc::madvise(first_page, length / PAGE * PAGE, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

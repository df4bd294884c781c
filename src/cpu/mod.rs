//! The choice of instruction set, made at run time so that a plain `cargo install` is fast.
//!
//! `#[target_feature]` does not reach through calls that are not inlined. So each recursive hot
//! function takes a zero-sized [`Cpu`] token and wraps its body in [`Cpu::run`], with
//! `#[inline(always)]` on the closure and on the leaf functions that it calls.

pub mod vector;
#[cfg(target_arch = "x86_64")]
mod wide;

#[cfg(target_arch = "x86_64")]
pub use wide::{Avx512, Wide};

/// Proof that the processor has some set of instructions.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether the token proves AVX2, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    const WIDE: bool = false;
    /// Whether it also proves AVX-512 with VNNI.
    const AVX512: bool = false;

    /// Calls `work`, compiled for this set of instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// The instructions that every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Cpu for Baseline {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Evaluates `$body` with `$cpu` bound to the best token that this processor allows.
#[cfg(target_arch = "x86_64")]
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
#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_best_cpu {
    (|$cpu:ident| $body:expr) => {{
        let $cpu = $crate::cpu::Baseline;
        $body
    }};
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
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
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

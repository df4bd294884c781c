//! For the instruction sets whose vectors have 128 bits.

use bytemuck::{Pod, cast};

/// Evaluates `$body` for each half of the named vectors, and joins the results.
macro_rules! by_halves {
    (|$($vector:ident),*| $body:expr) => {{
        $(let $vector = $crate::cpu::vector::halves::halves($vector);)*
        #[cfg_attr(target_arch = "wasm32", allow(unused_unsafe))]
        // SAFETY: NEON is part of AArch64 and SSE2 of x86-64, and no body touches memory.
        let results = unsafe {
            [{ $(let $vector = $vector[0];)* $body }, { $(let $vector = $vector[1];)* $body }]
        };
        bytemuck::cast(results)
    }};
}
pub(super) use by_halves;

#[inline(always)]
pub fn halves<Half: Pod>(vector: impl Pod) -> [Half; 2] {
    cast(vector)
}

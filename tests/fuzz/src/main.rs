//! Feeds libFuzzer's inputs to the entry point that `FUZZ_TARGET` names.

#![no_main]

use std::sync::LazyLock;

use damier::fuzz;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("FUZZ_TARGET").as_deref() {
        Ok("native") => fuzz::native,
        Ok("hub") => fuzz::hub,
        Ok("gomocup") => fuzz::gomocup,
        Ok("dxp") => fuzz::dxp,
        Ok("fen") => fuzz::fen,
        Ok("pdn") => fuzz::pdn,
        Ok("openings") => fuzz::openings,
        other => {
            panic!(
                "FUZZ_TARGET must be native, hub, gomocup, dxp, fen, pdn or openings, not {other:?}"
            )
        }
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

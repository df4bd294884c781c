//! How generic code reaches its [`Variant`]: at run time, or as a constant.

use super::Variant;

/// Where the generator finds its rules.
pub trait Rules: Copy + Send + Sync + 'static {
    fn variant(self) -> &'static Variant;
}

impl Rules for &'static Variant {
    #[inline(always)]
    fn variant(self) -> &'static Variant {
        self
    }
}

macro_rules! markers {
    ($($marker:ident => $variant:ident),*) => {$(
        /// A variant whose rules the compiler folds into the code.
        #[derive(Clone, Copy, Debug)]
        pub struct $marker;

        impl Rules for $marker {
            #[inline(always)]
            fn variant(self) -> &'static Variant {
                &Variant::$variant
            }
        }
    )*};
}

markers!(International => INTERNATIONAL, English => ENGLISH, Russian => RUSSIAN, Frisian => FRISIAN);

/// Evaluates `$body` with `$game` bound to a variant's game. The two most played have their rules
/// compiled in. The others share one copy of the code, which keeps the build short.
macro_rules! with_rules {
    ($variant:expr, |$game:ident| $body:expr) => {{
        use $crate::games::draughts::{Draughts, English, International, Variant};
        let variant: &'static Variant = $variant;
        if *variant == Variant::INTERNATIONAL {
            let $game = Draughts(International);
            $body
        } else if *variant == Variant::ENGLISH {
            let $game = Draughts(English);
            $body
        } else {
            let $game = Draughts(variant);
            $body
        }
    }};
}
pub(crate) use with_rules;
